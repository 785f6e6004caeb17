#include "cli/cli.h"

#include "keel/format.h"

#include <stdio.h>

void keel_cli_print_overview(const keel_cli *cli)
{
    printf("usage: %s COMMAND [OPTION...]\n\n", cli->program);
    for (const keel_cli_command *const *command = keel_cli_commands; *command; command++) {
        printf("  %-17s%s\n", (*command)->name, (*command)->summary);
    }
    printf("\nEvery command has --help.\n\nexample: %s play %s\n", cli->program, cli->games[0]->name);
}

static void print_options(const keel_cli_option *options)
{
    for (const keel_cli_option *option = options; option && option->name; option++) {
        char form[64];
        keel_format(form, sizeof form, "--%s %s", option->name, option->value ? option->value : "");
        printf("  %-26s %s\n", form, option->help);
    }
}

void keel_cli_print_help(const keel_cli *cli)
{
    const keel_cli_command *command = cli->command;
    bool names_game = command->game_use != KEEL_CLI_NO_GAME && !cli->own_game;
    printf("usage: %s %s", cli->program, command->name);
    if (names_game) {
        fputs(command->game_use == KEEL_CLI_MAY_NAME_GAME ? " [GAME]" : " GAME", stdout);
    }
    if (command->operands) {
        printf(" %s", command->operands);
    }
    for (const keel_cli_option *option = command->options; option && option->name; option++) {
        if (option->required) {
            printf(" --%s %s", option->name, option->value);
        }
    }
    printf("%s\n\n%s\n\n", command->options ? " [OPTION...]" : "", command->summary);
    print_options(command->options);
    print_options(command->game_use == KEEL_CLI_RUNS_GAME ? keel_launch_options : NULL);
    printf("%sexample: %s %s%s%s%s%s\n", command->options ? "\n" : "", cli->program, command->name,
           names_game ? " " : "", names_game ? cli->games[0]->name : "", command->example ? " " : "",
           command->example ? command->example : "");
}
