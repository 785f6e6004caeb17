/* From a command line to a command. */
#include "keel/main.h"

#include "cli/script_folder.h"
#include "keel/format.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* How many of `words` spell the command's name; 0 if they do not. */
static int words_in_name(const keel_cli_command *command, char **words, int count)
{
    size_t first = strcspn(command->name, " ");
    if (strlen(words[0]) != first || strncmp(words[0], command->name, first) != 0) {
        return 0;
    }
    return !command->name[first] ? 1 : count > 1 && strcmp(words[1], command->name + first + 1) == 0 ? 2 : 0;
}

static int unknown_command(const keel_cli *cli, char **words, int count)
{
    char typed[128];
    keel_format(typed, sizeof typed, "%s ", words[0]);
    bool is_family = false;
    for (const keel_cli_command *const *command = keel_cli_commands; *command; command++) {
        is_family |= strncmp((*command)->name, typed, strlen(typed)) == 0;
    }
    if (is_family && count > 1 && asks_for_help(words[1])) {
        keel_cli_print_overview(cli);
        return KEEL_EXIT_OK;
    }
    keel_format(typed, sizeof typed, is_family && count > 1 ? "%s %s" : "%s", words[0], count > 1 ? words[1] : "");
    if (keel_cli_find_game(cli, typed, NULL) || (!cli->own_game && keel_script_folder_is(typed))) {
        return keel_cli_misuse(cli, "there is no command '%s'; did you mean 'play %s'?", typed, typed);
    }
    keel_suggestion suggestion = {.typed = typed};
    for (const keel_cli_command *const *command = keel_cli_commands; *command; command++) {
        keel_suggestion_offer(&suggestion, (*command)->name);
    }
    return keel_cli_misuse(cli, "there is no command '%s'; did you mean '%s'?", typed, suggestion.nearest);
}

static const keel_cli_option *find_option(const keel_cli_command *command, keel_suggestion *name)
{
    const keel_cli_option *tables[] = {command->options,
                                       command->game_use == KEEL_CLI_RUNS_GAME ? keel_launch_options : NULL};
    for (int32_t i = 0; i < KEEL_COUNT_OF(tables); i++) {
        for (const keel_cli_option *option = tables[i]; option && option->name; option++) {
            if (strcmp(option->name, name->typed) == 0) {
                return option;
            }
            keel_suggestion_offer(name, option->name);
        }
    }
    return NULL;
}

/* Takes "--name", "--name=value" or "--name value" from the front of `*words`. */
static int take_option(keel_cli *cli, char ***words)
{
    const char *word = *(*words)++, *equals = strchr(word, '=');
    const char *bare = word + (word[1] == '-' ? 2 : 1);
    char name[64];
    keel_format(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    keel_suggestion suggestion = {.typed = name};
    const keel_cli_option *option = find_option(cli->command, &suggestion);
    if (!option || word[1] != '-') {
        const char *nearest = option ? option->name : suggestion.nearest ? suggestion.nearest : "help";
        return keel_cli_misuse(cli, "there is no option '%s'; did you mean '--%s'?", word, nearest);
    }
    if (!option->value && equals) {
        return keel_cli_misuse(cli, "--%s takes no value", name);
    }
    if (option->value && !equals && (!**words || strncmp(**words, "--", 2) == 0)) {
        return keel_cli_misuse(cli, "--%s needs a value: --%s %s", name, name, option->value);
    }
    const char *value = !option->value ? "" : equals ? equals + 1 : *(*words)++;
    cli->given[cli->given_count++] = (keel_cli_given){option, value};
    return KEEL_EXIT_OK;
}

/* A built-in name comes first; "./racer" is a folder. */
static int open_game(keel_cli *cli, const char *typed)
{
    keel_error error;
    cli->game = keel_cli_find_game(cli, typed, &error);
    bool is_path = !cli->game && (strchr(typed, '/') || access(typed, F_OK) == 0);
    if (cli->game || (is_path && keel_script_folder_open(cli, typed, NULL, &error) == KEEL_OK)) {
        return KEEL_EXIT_OK;
    }
    int status = keel_cli_fail(cli, &error);
    return cli->script && cli->command->waits_for_fix && keel_script_folder_wait(cli, &error) ? KEEL_EXIT_OK : status;
}

static int take_game(keel_cli *cli)
{
    bool named = cli->operand_count > 0 && (!cli->own_game || strcmp(cli->operands[0], cli->games[0]->name) == 0);
    if (!named) {
        cli->game = cli->own_game ? cli->games[0] : NULL;
        return cli->game || cli->command->game_use == KEEL_CLI_MAY_NAME_GAME
                   ? KEEL_EXIT_OK
                   : keel_cli_misuse(cli, "name a game; '%s list' shows them", cli->program);
    }
    const char *typed = cli->operands[0];
    memmove(cli->operands, cli->operands + 1, (size_t)--cli->operand_count * sizeof *cli->operands);
    return open_game(cli, typed);
}

static int check_counts(const keel_cli *cli)
{
    const keel_cli_command *command = cli->command;
    if (cli->operand_count < command->min_operands) {
        return keel_cli_misuse(cli, "%s needs %s", command->name, command->operands);
    }
    if (cli->operand_count > command->max_operands) {
        return keel_cli_misuse(cli, "'%s' was not expected", cli->operands[command->max_operands]);
    }
    for (const keel_cli_option *option = command->options; option && option->name; option++) {
        if (option->required && !keel_cli_value(cli, option->name)) {
            return keel_cli_misuse(cli, "%s needs --%s %s", command->name, option->name, option->value);
        }
    }
    return KEEL_EXIT_OK;
}

/* `words` ends with NULL. */
static int run_command(keel_cli *cli, char **words)
{
    int status = KEEL_EXIT_OK;
    for (bool options_ended = false; *words && status == KEEL_EXIT_OK;) {
        if (options_ended || (*words)[0] != '-' || !(*words)[1]) {
            cli->operands[cli->operand_count++] = *words++;
        } else if (asks_for_help(*words)) {
            keel_cli_print_help(cli);
            return KEEL_EXIT_OK;
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
            words++;
        } else {
            status = take_option(cli, &words);
        }
    }
    if (status == KEEL_EXIT_OK && cli->command->game_use != KEEL_CLI_NO_GAME) {
        status = take_game(cli);
    }
    status = status == KEEL_EXIT_OK ? check_counts(cli) : status;
    return status == KEEL_EXIT_OK ? cli->command->run(cli) : status;
}

static int dispatch(keel_cli *cli, char **words, int count)
{
    if (count > 0 && strcmp(words[0], "--version") == 0) {
        puts("Keel " KEEL_VERSION_STRING);
        return KEEL_EXIT_OK;
    }
    char help_option[] = "--help";
    if (count > 1 && strcmp(words[0], "help") == 0) {
        memmove(words, words + 1, (size_t)(count - 1) * sizeof *words);
        words[count - 1] = help_option;
    }
    if (count > 0 ? asks_for_help(words[0]) || strcmp(words[0], "help") == 0 : !cli->own_game) {
        keel_cli_print_overview(cli);
        return count > 0 ? KEEL_EXIT_OK : KEEL_EXIT_USAGE;
    }
    bool just_play = cli->own_game && (count == 0 || words[0][0] == '-');
    for (const keel_cli_command *const *command = keel_cli_commands; *command; command++) {
        int used = just_play ? 0 : words_in_name(*command, words, count);
        if (just_play ? strcmp((*command)->name, "play") == 0 : used > 0) {
            cli->command = *command;
            return run_command(cli, words + used);
        }
    }
    return unknown_command(cli, words, count);
}

int keel_cli_main(int argc, char **argv, const keel_game *const *games, bool own_game)
{
    keel_cli cli = {.program = own_game ? games[0]->name : "keel", .games = games, .own_game = own_game};
    size_t count = argc > 1 ? (size_t)argc - 1 : 0;
    char **words = calloc(count + 1, sizeof *words);
    cli.operands = calloc(count + 1, sizeof *cli.operands);
    cli.given = calloc(count + 1, sizeof *cli.given);
    int status = KEEL_EXIT_FAILED;
    if (words && cli.operands && cli.given) {
        memcpy(words, argv + 1, count * sizeof *words);
        status = dispatch(&cli, words, (int)count);
    }
    keel_script_folder_free(cli.script);
    free(words);
    free(cli.operands);
    free(cli.given);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write the output: %s\n", cli.program, strerror(errno));
        return KEEL_EXIT_FAILED;
    }
    return status;
}

/* It goes into paths, a replay's heading, a browser's storage and a Playdate's bundle ID. */
static bool is_plain_name(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return length > 0 && length < KEEL_REPLAY_NAME_SIZE && !name[length];
}

int keel_main(int argc, char **argv, const keel_game *game)
{
    if (!game || !game->name) {
        fputs("keel_main: a game needs a name\n", stderr);
        return KEEL_EXIT_FAILED;
    }
    if (!is_plain_name(game->name)) {
        fprintf(stderr,
                "keel_main: a game's name is 1 to %d lower-case letters, digits, '-' and '_', not '%s'; its title may "
                "be any text\n",
                KEEL_REPLAY_NAME_SIZE - 1, game->name);
        return KEEL_EXIT_FAILED;
    }
    return keel_cli_main(argc, argv, (const keel_game *const[]){game, NULL}, true);
}
