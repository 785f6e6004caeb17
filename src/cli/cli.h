/* What every command is made from. A command is one keel_cli_command in a file of its own, listed in commands.c. */
#ifndef KEEL_CLI_CLI_H
#define KEEL_CLI_CLI_H

#include "keel/game.h"
#include "keel/import.h"

enum { KEEL_EXIT_OK, KEEL_EXIT_FAILED, KEEL_EXIT_USAGE };

typedef struct keel_cli keel_cli;
typedef struct keel_script_folder keel_script_folder;

/* A table of these ends with {0}. */
typedef struct keel_cli_option {
    const char *name;  /* without the dashes */
    const char *value; /* what it takes, such as "FILE"; NULL for a flag */
    const char *help;
    bool required;
} keel_cli_option;

typedef enum keel_cli_game_use {
    KEEL_CLI_NO_GAME,
    KEEL_CLI_MAY_NAME_GAME,
    KEEL_CLI_NAMES_GAME,
    KEEL_CLI_RUNS_GAME /* needs one, and takes keel_launch_options */
} keel_cli_game_use;

typedef struct keel_cli_command {
    const char *name;     /* one word or two: "map info" */
    const char *operands; /* those after GAME, for the usage line; may be NULL */
    const char *summary;
    const char *example; /* what follows the name and GAME */
    keel_cli_game_use game_use;
    int32_t min_operands, max_operands; /* not counting GAME */
    const keel_cli_option *options;
    int (*run)(keel_cli *cli); /* returns the exit status */
    bool waits_for_fix;        /* in a window, when a game in Lua does not load */
} keel_cli_command;

typedef struct keel_cli_given {
    const keel_cli_option *option;
    const char *value;
} keel_cli_given;

/* One parsed command line. */
struct keel_cli {
    const char *program;
    const keel_game *const *games; /* ends with NULL */
    bool own_game;                 /* the program is one user's game, which need not be named */
    const keel_cli_command *command;
    const keel_game *game;
    keel_script_folder *script; /* NULL unless the game is a folder with main.lua */
    const char **operands;
    int32_t operand_count;
    keel_cli_given *given; /* in the order typed */
    int32_t given_count;
};

/* Ends with NULL. */
extern const keel_cli_command *const keel_cli_commands[];
extern const keel_cli_option keel_launch_options[];

/* Prints each warning to standard error. */
extern const keel_importer keel_cli_importer;

int keel_cli_main(int argc, char **argv, const keel_game *const *games, bool own_game);

/* The option's last value, "" for a flag, or NULL if it was not given. */
const char *keel_cli_value(const keel_cli *cli, const char *name);

/* Each value of a repeatable option in turn, then NULL. `*place` starts at 0. */
const char *keel_cli_next_value(const keel_cli *cli, const char *name, int32_t *place);

/* Leaves `*value` alone if the option was not given. False, having said why, if it is not a whole number in range. */
bool keel_cli_integer(const keel_cli *cli, const char *name, int64_t min, int64_t max, int64_t *value);

/* NULL if there is none, and then the error names the nearest. */
const keel_game *keel_cli_find_game(const keel_cli *cli, const char *name, keel_error *error);

/* Each prints to standard error, and returns the exit status that goes with it. */
int keel_cli_fail(const keel_cli *cli, const keel_error *error);
int keel_cli_misuse(const keel_cli *cli, const char *format, ...) KEEL_PRINTF(2);

enum { KEEL_CLI_LINE_SIZE = 256 };

/* Each fills `line` for `cli->command`, and returns it. */
const char *keel_cli_usage(const keel_cli *cli, char line[KEEL_CLI_LINE_SIZE]);
const char *keel_cli_example(const keel_cli *cli, char line[KEEL_CLI_LINE_SIZE]);

void keel_cli_print_overview(const keel_cli *cli);
void keel_cli_print_help(const keel_cli *cli);

#endif
