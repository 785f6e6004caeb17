/* A drop-down console on the tilde key: commands, tunables, key bindings and the log.
 *
 *     keel_console *console = keel_console_init(memory, keel_console_size(&desc), &desc);
 *     keel_console_add_command(console, &(keel_console_command){.name = "heal", .run = heal, .user = hero});
 *     keel_console_add_tunables(console, &(keel_console_tunables){.tunables = &tunables});
 *
 *     keel_console_feed(console, &event); // for each event
 *     keel_console_run(console);          // once a frame
 *     keel_console_draw(canvas, console);
 *
 * Built in: help, list, reset, toggle, save, exec, bind, unbind, log, echo and clear. See docs/console.md. */
#ifndef KEEL_CONSOLE_H
#define KEEL_CONSOLE_H

#include "keel/controls.h"
#include "keel/files.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_canvas keel_canvas;
typedef struct keel_console keel_console;

typedef enum keel_log_level { KEEL_LOG_DEBUG, KEEL_LOG_INFO, KEEL_LOG_WARNING, KEEL_LOG_ERROR } keel_log_level;

enum {
    KEEL_CONSOLE_MAX_COMMANDS = 96, /* the built-in ones included */
    KEEL_CONSOLE_MAX_REGISTRIES = 8,
    KEEL_CONSOLE_MAX_ARGUMENTS = 16,
    KEEL_CONSOLE_MAX_BINDS = 32,
    KEEL_CONSOLE_MAX_NESTING = 8 /* of `exec` */
};

typedef struct keel_console_desc {
    const keel_files *files; /* for `exec` and `save`; may be NULL; copied */
    void *user;
    void (*mirror)(void *user, keel_log_level level, const char *text); /* sees every message; may be NULL */
    size_t log_size;                                                    /* bytes of scrollback; 0 means 32 KB */
    size_t file_size; /* bytes for the files that `exec` and `save` have open at once; 0 means 64 KB */
} keel_console_desc;

/* One use of a command. */
typedef struct keel_console_call {
    keel_console *console;
    void *user;
    const char *name; /* of the command, so that several can share a function */
    const char *const *arguments;
    int32_t count;
} keel_console_call;

/* The struct is copied, but its strings must last until the command is removed. */
typedef struct keel_console_command {
    const char *name;  /* one word */
    const char *usage; /* its arguments, such as "NAME [on|off]"; may be NULL */
    const char *help;
    int32_t min_arguments, max_arguments; /* any other count is refused with the usage */
    keel_status (*run)(const keel_console_call *call, keel_error *error);
    /* May be NULL. Gives the words that an argument can be, by `index`, then NULL. Both count from 0. */
    const char *(*complete)(void *user, int32_t argument, int32_t index);
    void *user;
} keel_console_command;

typedef struct keel_console_tunables {
    keel_tunables *tunables;
    void *user;
    /* If given, it makes each change in place of keel_tunable_put. The value is already known to be allowed. */
    keel_status (*store)(void *user, const keel_tunable_entry *entry, double value, keel_error *error);
    bool unsaved; /* `save` leaves these out: for switches that a config file should not hold */
} keel_console_tunables;

/* 0 if a size is above 1 GB, or `log_size` below 1 KB. */
size_t keel_console_size(const keel_console_desc *desc);

/* NULL if `size` is too small. The console points into itself, so it cannot be moved. */
keel_console *keel_console_init(void *memory, size_t size, const keel_console_desc *desc);

/* KEEL_FULL without room; KEEL_INVALID without `run`, or for a name that is taken or is not one word. */
keel_status keel_console_add_command(keel_console *console, const keel_console_command *command);
/* A command may remove itself. */
void keel_console_remove_command(keel_console *console, const char *name);

/* The registry itself is not copied, so tunables that come and go in it do so here too. KEEL_FULL without room. */
keel_status keel_console_add_tunables(keel_console *console, const keel_console_tunables *tunables);
void keel_console_remove_tunables(keel_console *console, const keel_tunables *tunables);

/* As the `bind` command; a NULL `line` unbinds. KEEL_FULL without room, KEEL_LIMIT for a line over 255 bytes, and
 * KEEL_INVALID for a control that is not a button, or is tilde. */
keel_status keel_console_bind(keel_console *console, keel_control control, const char *line);

/* True if the console took the event: tilde, a bound key, or typing while it is open. It takes no release. */
bool keel_console_feed(keel_console *console, const keel_control_event *event);

/* Keeps a line for the next keel_console_run. KEEL_FULL or KEEL_LIMIT, also logged, if it does not fit. */
keel_status keel_console_queue(keel_console *console, const char *line);

/* Runs the lines queued so far; any that they queue wait for the next call. Logs each failure, and returns the first.
 */
keel_status keel_console_run(keel_console *console);

/* Adds a message of up to 511 bytes, formatted by keel_format. Does nothing to a NULL console. */
void keel_console_log(keel_console *console, keel_log_level level, const char *format, ...) KEEL_PRINTF(3);

bool keel_console_is_open(const keel_console *console);
void keel_console_set_open(keel_console *console, bool open);

/* Draws nothing while closed. */
void keel_console_draw(keel_canvas *canvas, keel_console *console);

KEEL_END_DECLS

#endif
