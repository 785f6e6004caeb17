/* What a command asks of its command line, and how it reports. */
#include "cli/cli.h"

#include "keel/format.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_warning(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "warning: %s\n", message);
}

const keel_importer keel_cli_importer = {.warn = print_warning};

const char *keel_cli_next_value(const keel_cli *cli, const char *name, int32_t *place)
{
    while (*place < cli->given_count) {
        const keel_cli_given *given = &cli->given[(*place)++];
        if (strcmp(given->option->name, name) == 0) {
            return given->value;
        }
    }
    return NULL;
}

const char *keel_cli_value(const keel_cli *cli, const char *name)
{
    const char *last = NULL;
    int32_t place = 0;
    for (const char *value; (value = keel_cli_next_value(cli, name, &place));) {
        last = value;
    }
    return last;
}

bool keel_cli_integer(const keel_cli *cli, const char *name, int64_t min, int64_t max, int64_t *value)
{
    const char *text = keel_cli_value(cli, name);
    if (!text) {
        return true;
    }
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (end == text || *end || errno || parsed < min || parsed > max) {
        keel_cli_misuse(cli, "--%s cannot be '%s'; it takes a whole number from %lld to %lld", name, text,
                        (long long)min, (long long)max);
        return false;
    }
    *value = parsed;
    return true;
}

const keel_game *keel_cli_find_game(const keel_cli *cli, const char *name, keel_error *error)
{
    keel_suggestion suggestion = {.typed = name};
    for (const keel_game *const *game = cli->games; *game; game++) {
        if (strcmp((*game)->name, name) == 0) {
            return *game;
        }
        keel_suggestion_offer(&suggestion, (*game)->name);
    }
    keel_fail(error, KEEL_NOT_FOUND, "there is no game '%s' here; did you mean '%s'?", name, suggestion.nearest);
    return NULL;
}

int keel_cli_fail(const keel_cli *cli, const keel_error *error)
{
    fprintf(stderr, "%s: %s\n", cli->program, error->message);
    return KEEL_EXIT_FAILED;
}

int keel_cli_misuse(const keel_cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", cli->program);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry '%s%s%s --help'.\n", cli->program, cli->command ? " " : "",
            cli->command ? cli->command->name : "");
    return KEEL_EXIT_USAGE;
}
