/* What the files of the console share. */
#ifndef KEEL_RUNTIME_CONSOLE_STATE_H
#define KEEL_RUNTIME_CONSOLE_STATE_H

#include "keel/console.h"
#include "runtime/config_text.h"

enum { KEEL_CONSOLE_LINE_SIZE = KEEL_CONFIG_LINE_SIZE, KEEL_CONSOLE_HISTORY = 32, KEEL_CONSOLE_QUEUE_SIZE = 4096 };

/* Beyond the log's levels, and shown whatever level is set: a line that was typed, and a command's answer. */
enum { KEEL_CONSOLE_ECHO = KEEL_LOG_ERROR + 1, KEEL_CONSOLE_REPLY };

/* In the scrollback, each line is this plus its level, then its text, then a zero. */
enum { KEEL_CONSOLE_FIRST_MARK = '0' };

typedef struct keel_console_key {
    keel_control control;
    char line[KEEL_CONSOLE_LINE_SIZE];
} keel_console_key;

/* A file that `exec` is part of the way through. */
typedef struct keel_console_script {
    char name[KEEL_CONSOLE_LINE_SIZE];
    char line[KEEL_CONSOLE_LINE_SIZE];
    char *cursor; /* the rest of `line` */
    keel_config_reader reader;
} keel_console_script;

struct keel_console {
    keel_console_desc desc;
    keel_files files;

    keel_console_command commands[KEEL_CONSOLE_MAX_COMMANDS]; /* in order of name */
    int32_t command_count;
    keel_console_tunables owners[KEEL_CONSOLE_MAX_REGISTRIES];
    keel_tunables *registries[KEEL_CONSOLE_MAX_REGISTRIES + 1]; /* one for each owner, then NULL */
    keel_console_key keys[KEEL_CONSOLE_MAX_BINDS];

    char queue[KEEL_CONSOLE_QUEUE_SIZE]; /* lines, each with its zero */
    size_t queued;
    bool running;
    keel_console_script scripts[KEEL_CONSOLE_MAX_NESTING + 1]; /* the first holds the queued line, and no file */
    int32_t depth;
    int32_t files_run; /* by the outermost `exec`, its own included */
    char *file_memory;

    char *log;
    size_t log_used;
    keel_log_level level;
    int32_t scroll, page; /* in rows on screen */

    bool open;
    bool tilde_down;
    uint32_t modifiers; /* a bit for each key from left Ctrl on */
    char line[KEEL_CONSOLE_LINE_SIZE];
    size_t cursor;
    char history[KEEL_CONSOLE_HISTORY + 1][KEEL_CONSOLE_LINE_SIZE]; /* the unfinished line, then the newest first */
    int32_t history_count, recalled;
};

void keel_console_add_builtins(keel_console *console);

/* Adds `text` to the scrollback at a level, KEEL_CONSOLE_ECHO or KEEL_CONSOLE_REPLY. */
void keel_console_print(keel_console *console, int32_t level, const char *text);

const keel_console_command *keel_console_find_command(const keel_console *console, const char *name);

/* Fails with the name of the nearest command or tunable. */
keel_status keel_console_unknown(const keel_console *console, const char *name, keel_error *error);

/* Every registry's tunables in turn; NULL past the last. */
const keel_tunable_entry *keel_console_tunable(const keel_console *console, int32_t index);

/* The name of each command and then of each tunable; NULL past the last. */
const char *keel_console_name(const keel_console *console, int32_t index);

/* Changes a tunable through its owner. */
keel_status keel_console_store(keel_console *console, const keel_tunable_entry *entry, double value, keel_error *error);

/* Logs a tunable's value, range, default and help. */
void keel_console_describe(keel_console *console, const keel_tunable_entry *entry);

/* The part of the file memory that no open script is using. */
char *keel_console_free_memory(const keel_console *console, size_t *size);

/* Replaces the bytes of the prompt from `from` to the cursor with as much of `text` as fits. */
void keel_console_replace(keel_console *console, size_t from, const char *text, size_t length);

void keel_console_complete(keel_console *console);

/* What is typed at the prompt. */
const char *keel_console_line(const keel_console *console);

#endif
