/* The build-time program that writes the man page and the shell completion from the table of commands. */
#include "cli/builtin_games.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static const keel_cli_option *launch_options(const keel_cli_command *command)
{
    return command->game_use == KEEL_CLI_RUNS_GAME ? keel_launch_options : NULL;
}

/* As roff's plain text. */
static void put_text(const char *text)
{
    fputs(*text == '.' || *text == '\'' ? "\\&" : "", stdout);
    for (; *text; text++) {
        const char *escape = *text == '-' ? "\\-" : *text == '\\' ? "\\e" : *text == '\'' ? "\\(aq" : NULL;
        fputs(escape ? escape : (char[]){*text, 0}, stdout);
    }
}

static void put_line(const char *markup, const char *text)
{
    fputs(markup, stdout);
    put_text(text);
    fputc('\n', stdout);
}

static void put_manual_options(const keel_cli_option *options)
{
    for (const keel_cli_option *option = options; option && option->name; option++) {
        fputs(".TP\n\\fB\\-\\-", stdout);
        put_text(option->name);
        put_line(option->value ? " \\fI" : "", option->value ? option->value : "");
        put_line("\\fR", option->help);
    }
}

static void put_manual_command(const keel_cli *cli)
{
    char line[KEEL_CLI_LINE_SIZE];
    put_line(".SS ", keel_cli_usage(cli, line));
    put_line("", cli->command->summary);
    put_manual_options(cli->command->options);
    fputs(launch_options(cli->command) ? ".PP\nIt also takes the GAME OPTIONS below.\n" : "", stdout);
    put_line(".PP\nExample:\n.B ", keel_cli_example(cli, line));
}

static void put_manual(void)
{
    fputs(".TH KEEL 1 \"\" \"Keel " KEEL_VERSION_STRING "\"\n.nh\n.ad l\n"
          ".SH NAME\nkeel \\- play, test, balance and ship 2D games\n"
          ".SH SYNOPSIS\n.B keel\n.I COMMAND\n.RI [ OPTION ...]\n"
          ".SH DESCRIPTION\nKeel is a deterministic 2D game engine.\n"
          "Results go to standard output and messages to standard error. A file is written whole or not at all.\n"
          "Every command has\n.BR \\-\\-help .\n"
          ".SH GAMES\nGAME is a folder with a\n.IR main.lua ,\nor one of these:\n",
          stdout);
    for (const keel_game *const *game = keel_builtin_games; *game; game++) {
        put_line(".TP 12\n.B ", (*game)->name);
        put_line("", (*game)->summary);
    }
    fputs(".SH COMMANDS\n", stdout);
    for (const keel_cli_command *const *command = keel_cli_commands; *command; command++) {
        put_manual_command(&(keel_cli){.program = "keel", .games = keel_builtin_games, .command = *command});
    }
    fputs(".SH GAME OPTIONS\n", stdout);
    put_manual_options(keel_launch_options);
    fputs(".SH EXIT STATUS\n0 for success, 1 for bad input or a failed check, and 2 for wrong usage.\n"
          ".SH ENVIRONMENT\n.TP\n.B KEEL_SIMD\nSet it to\n.B off\nto use no vector instructions.\n"
          ".SH FILES\n.TP\n.I $XDG_DATA_HOME/keel\nSaves and settings, by default under\n.IR \\(ti/.local/share .\n"
          ".TP\n.I $XDG_CACHE_HOME/keel\nWhat exports have compiled, by default under\n.IR \\(ti/.cache .\n"
          ".SH SEE ALSO\nThe manual is installed in\n.IR share/doc/keel .\n",
          stdout);
}

/* An option that takes a value ends with "=" and what it takes. */
static void put_option_words(const keel_cli_option *options)
{
    for (const keel_cli_option *option = options; option && option->name; option++) {
        const char *value = option->value ? option->value : "";
        const char *takes = strstr(value, "FILE") || strstr(value, "DIR") ? "=path" : *value ? "=word" : "";
        printf(" --%s%s", option->name, takes);
    }
}

/* The tables that cmake/install/completion.sh reads. */
static void put_completion_tables(void)
{
    fputs("_keel_games='", stdout);
    for (const keel_game *const *game = keel_builtin_games; *game; game++) {
        printf(" %s", (*game)->name);
    }
    fputs("'\n_keel_commands=(\n", stdout);
    for (const keel_cli_command *const *command = keel_cli_commands; *command; command++) {
        printf("    '%s:%s%s:", (*command)->name, (*command)->game_use == KEEL_CLI_NO_GAME ? "" : " game",
               (*command)->max_operands > 0 ? " path" : "");
        put_option_words((*command)->options);
        put_option_words(launch_options(*command));
        fputs(" --help'\n", stdout);
    }
    fputs(")\n", stdout);
}

int main(int argc, char **argv)
{
    bool manual = argc == 2 && strcmp(argv[1], "manual") == 0;
    if (!manual && (argc != 2 || strcmp(argv[1], "completion") != 0)) {
        fputs("usage: keel_describe manual|completion\n", stderr);
        return KEEL_EXIT_USAGE;
    }
    (manual ? put_manual : put_completion_tables)();
    return fflush(stdout) == 0 && !ferror(stdout) ? KEEL_EXIT_OK : KEEL_EXIT_FAILED;
}
