#include "cli/cli.h"

#include "keel/format.h"

#include <stdio.h>
#include <string.h>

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

/* Adds a space and the words, unless they are NULL. */
static void add_words(char line[KEEL_CLI_LINE_SIZE], const char *prefix, const char *words)
{
    size_t used = strlen(line);
    if (words) {
        keel_format(line + used, KEEL_CLI_LINE_SIZE - used, " %s%s", prefix, words);
    }
}

static void begin_line(const keel_cli *cli, char line[KEEL_CLI_LINE_SIZE], const char *game)
{
    keel_format(line, KEEL_CLI_LINE_SIZE, "%s %s", cli->program, cli->command->name);
    add_words(line, "", cli->command->game_use != KEEL_CLI_NO_GAME && !cli->own_game ? game : NULL);
}

const char *keel_cli_usage(const keel_cli *cli, char line[KEEL_CLI_LINE_SIZE])
{
    const keel_cli_command *command = cli->command;
    begin_line(cli, line, command->game_use == KEEL_CLI_MAY_NAME_GAME ? "[GAME]" : "GAME");
    add_words(line, "", command->operands);
    for (const keel_cli_option *option = command->options; option && option->name; option++) {
        if (option->required) {
            add_words(line, "--", option->name);
            add_words(line, "", option->value);
        }
    }
    add_words(line, "", command->options ? "[OPTION...]" : NULL);
    return line;
}

const char *keel_cli_example(const keel_cli *cli, char line[KEEL_CLI_LINE_SIZE])
{
    begin_line(cli, line, cli->games[0]->name);
    add_words(line, "", cli->command->example);
    return line;
}

void keel_cli_print_help(const keel_cli *cli)
{
    const keel_cli_command *command = cli->command;
    char line[KEEL_CLI_LINE_SIZE];
    printf("usage: %s\n\n%s\n\n", keel_cli_usage(cli, line), command->summary);
    print_options(command->options);
    print_options(command->game_use == KEEL_CLI_RUNS_GAME ? keel_launch_options : NULL);
    printf("%sexample: %s\n", command->options ? "\n" : "", keel_cli_example(cli, line));
}
