/* The commands that every console has. They are registered as any other is. */
#include "base/tunable_range.h"
#include "keel/format.h"
#include "runtime/console_state.h"

#include <string.h>

static const char *const level_names[] = {"debug", "info", "warning", "error", NULL};

static bool is_changed(const keel_tunable_entry *entry)
{
    return keel_tunable_get(entry) != entry->initial;
}

static void show_value(keel_console *console, const keel_tunable_entry *entry)
{
    char value[KEEL_TUNABLE_TEXT_SIZE], initial[KEEL_TUNABLE_TEXT_SIZE], range[200];
    keel_tunable_format(entry, keel_tunable_get(entry), value, sizeof value);
    keel_tunable_format(entry, entry->initial, initial, sizeof initial);
    keel_tunable_format_range(entry, range, sizeof range);
    keel_console_log(console, KEEL_LOG_INFO, "%s = %s  (%s%s%s)", entry->name, value, range,
                     is_changed(entry) ? "; default " : "", is_changed(entry) ? initial : "");
}

void keel_console_describe(keel_console *console, const keel_tunable_entry *entry)
{
    show_value(console, entry);
    if (entry->tunable->help) {
        keel_console_log(console, KEEL_LOG_INFO, "  %s", entry->tunable->help);
    }
}

static void show_command(keel_console *console, const keel_console_command *command)
{
    keel_console_log(console, KEEL_LOG_INFO, "%s%s%s%s%s", command->name, command->usage ? " " : "",
                     command->usage ? command->usage : "", command->help ? " - " : "",
                     command->help ? command->help : "");
}

static keel_status run_help(const keel_console_call *call, keel_error *error)
{
    keel_console *console = call->console;
    if (call->count == 0) {
        for (int32_t i = 0; i < console->command_count; i++) {
            show_command(console, &console->commands[i]);
        }
        keel_console_log(console, KEEL_LOG_INFO, "A tunable's NAME shows it, and NAME VALUE sets it. Tab completes.");
        return KEEL_OK;
    }
    const keel_console_command *command = keel_console_find_command(console, call->arguments[0]);
    const keel_tunable_entry *entry = keel_config_find(console->registries, call->arguments[0], NULL);
    if (command) {
        show_command(console, command);
    } else if (entry) {
        keel_console_describe(console, entry);
    }
    return command || entry ? KEEL_OK : keel_console_unknown(console, call->arguments[0], error);
}

static keel_status run_list(const keel_console_call *call, keel_error *error)
{
    (void)error;
    const char *part = call->count > 0 ? call->arguments[0] : "";
    bool any = false;
    for (int32_t i = 0; keel_console_tunable(call->console, i); i++) {
        const keel_tunable_entry *entry = keel_console_tunable(call->console, i);
        if (strcmp(part, "changed") == 0 ? is_changed(entry) : strstr(entry->name, part) != NULL) {
            show_value(call->console, entry);
            any = true;
        }
    }
    if (!any) {
        keel_console_log(call->console, KEEL_LOG_INFO, "No tunable matches.");
    }
    return KEEL_OK;
}

static keel_status run_reset(const keel_console_call *call, keel_error *error)
{
    keel_console *console = call->console;
    if (strcmp(call->arguments[0], "all") != 0) {
        const keel_tunable_entry *entry = keel_config_find(console->registries, call->arguments[0], error);
        return entry ? keel_console_store(console, entry, entry->initial, error) : KEEL_NOT_FOUND;
    }
    keel_status status = KEEL_OK;
    for (int32_t i = 0; status == KEEL_OK && keel_console_tunable(console, i); i++) {
        const keel_tunable_entry *entry = keel_console_tunable(console, i);
        status = is_changed(entry) ? keel_console_store(console, entry, entry->initial, error) : KEEL_OK;
    }
    return status;
}

static keel_status run_toggle(const keel_console_call *call, keel_error *error)
{
    const keel_tunable_entry *entry = keel_config_find(call->console->registries, call->arguments[0], error);
    if (!entry) {
        return KEEL_NOT_FOUND;
    }
    int32_t next = 0;
    if (entry->tunable->kind == KEEL_TUNABLE_FLAG) {
        next = keel_tunable_get(entry) == 0;
    } else if (entry->tunable->kind == KEEL_TUNABLE_CHOICE) {
        next = (int32_t)keel_tunable_get(entry) + 1;
        next = entry->tunable->choices[next] ? next : 0;
    } else {
        return keel_fail(error, KEEL_INVALID, "%s is a number, and only flags and choices toggle", entry->name);
    }
    return keel_console_store(call->console, entry, next, error);
}

static keel_status run_save(const keel_console_call *call, keel_error *error)
{
    keel_console *console = call->console;
    if (!console->files.write) {
        return keel_fail(error, KEEL_UNSUPPORTED, "this host cannot write files");
    }
    keel_tunables *saved[KEEL_CONSOLE_MAX_REGISTRIES + 1] = {0};
    for (int32_t i = 0, count = 0; console->registries[i]; i++) {
        if (!console->owners[i].unsaved) {
            saved[count++] = console->registries[i];
        }
    }
    size_t size = 0, length = 0;
    char *text = keel_console_free_memory(console, &size);
    keel_status status = keel_config_write(saved, text, size, &length, error);
    if (status == KEEL_OK) {
        status = console->files.write(console->files.user, call->arguments[0], text, length, error);
    }
    if (status == KEEL_OK) {
        keel_console_log(console, KEEL_LOG_INFO, "Saved the changed tunables to %s", call->arguments[0]);
    }
    return status;
}

static keel_status run_exec(const keel_console_call *call, keel_error *error)
{
    enum { MOST_FILES = 256 }; /* or eight small files that each run the next many times would never end */
    keel_console *console = call->console;
    const char *name = call->arguments[0];
    if (!console->files.read) {
        return keel_fail(error, KEEL_UNSUPPORTED, "this host cannot read files");
    }
    if (console->depth == KEEL_CONSOLE_MAX_NESTING) {
        return keel_fail(error, KEEL_LIMIT, "files are nested more than %d deep; does %s run itself?",
                         KEEL_CONSOLE_MAX_NESTING, name);
    }
    console->files_run = console->depth == 0 ? 1 : console->files_run + 1;
    if (console->files_run > MOST_FILES) {
        return keel_fail(error, KEEL_LIMIT, "one exec is past the limit of %d files; join some", MOST_FILES);
    }
    size_t capacity = 0, size = 0;
    char *text = keel_console_free_memory(console, &capacity);
    keel_status status = console->files.read(console->files.user, name, text, capacity, &size, error);
    if (status == KEEL_FULL) {
        return keel_fail(error, KEEL_LIMIT, "%s: the file is over the %zu bytes that there is room for; split it", name,
                         capacity);
    }
    if (status != KEEL_OK) {
        return status;
    }
    keel_console_script *script = &console->scripts[console->depth + 1];
    status = keel_config_open(&script->reader, text, size, error);
    if (status != KEEL_OK) {
        keel_error_locate(error, name, script->reader.line);
        return status;
    }
    keel_format(script->name, sizeof script->name, "%s", name);
    script->line[0] = '\0';
    script->cursor = script->line;
    console->depth++;
    return KEEL_OK;
}

/* The arguments from `first` on as one line. With `requote`, it splits into the same words again. */
static void join(const keel_console_call *call, int32_t first, bool requote, char *line, size_t size)
{
    size_t length = keel_format(line, size, "%s", "");
    for (int32_t i = first; i < call->count; i++) {
        const char *quote = requote ? keel_config_quote_for(call->arguments[i]) : "";
        length += keel_format(line + length, size - length, "%s%s%s%s", i > first ? " " : "", quote, call->arguments[i],
                              quote);
    }
}

static void show_binds(keel_console *console, keel_control only)
{
    bool any = false;
    for (int32_t i = 0; i < KEEL_CONSOLE_MAX_BINDS; i++) {
        const keel_console_key *key = &console->keys[i];
        if (key->control && (!only || key->control == only)) {
            keel_console_log(console, KEEL_LOG_INFO, "%s: %s", keel_control_name(key->control), key->line);
            any = true;
        }
    }
    if (!any) {
        keel_console_log(console, KEEL_LOG_INFO, "Nothing is bound.");
    }
}

static keel_status run_bind(const keel_console_call *call, keel_error *error)
{
    keel_control control = call->count > 0 ? keel_control_find(call->arguments[0], error) : KEEL_NO_CONTROL;
    if (call->count > 0 && !control) {
        return KEEL_NOT_FOUND;
    }
    if (call->count < 2) {
        show_binds(call->console, control);
        return KEEL_OK;
    }
    char line[KEEL_CONSOLE_LINE_SIZE + 2 * KEEL_CONSOLE_MAX_ARGUMENTS];
    join(call, 1, call->count > 2, line, sizeof line);
    keel_status status = keel_console_bind(call->console, control, line);
    if (status == KEEL_INVALID) {
        return keel_fail(error, status, "%s cannot be bound; use another key or button", call->arguments[0]);
    }
    if (status == KEEL_FULL) {
        return keel_fail(error, status, "%d keys are bound already; unbind one", KEEL_CONSOLE_MAX_BINDS);
    }
    return status;
}

static keel_status run_unbind(const keel_console_call *call, keel_error *error)
{
    keel_control control = keel_control_find(call->arguments[0], error);
    return control ? keel_console_bind(call->console, control, NULL) : KEEL_NOT_FOUND;
}

static keel_status run_log(const keel_console_call *call, keel_error *error)
{
    keel_console *console = call->console;
    if (call->count > 0) {
        const keel_tunable levels = {.kind = KEEL_TUNABLE_CHOICE, .choices = level_names};
        double level = 0;
        keel_status status =
            keel_tunable_parse(&(keel_tunable_entry){"the level", &levels}, call->arguments[0], &level, error);
        if (status != KEEL_OK) {
            return status;
        }
        console->level = (keel_log_level)(int32_t)level;
    }
    keel_console_log(console, KEEL_LOG_INFO, "The log shows level %s and above.", level_names[console->level]);
    return KEEL_OK;
}

static keel_status run_echo(const keel_console_call *call, keel_error *error)
{
    (void)error;
    char text[KEEL_CONSOLE_LINE_SIZE];
    join(call, 0, false, text, sizeof text);
    keel_console_log(call->console, KEEL_LOG_INFO, "%s", text);
    return KEEL_OK;
}

static keel_status run_clear(const keel_console_call *call, keel_error *error)
{
    (void)error;
    call->console->log_used = 0;
    return KEEL_OK;
}

static const char *complete_name(void *user, int32_t argument, int32_t index)
{
    (void)argument;
    return keel_console_name(user, index);
}

static const char *complete_tunable(void *user, int32_t argument, int32_t index)
{
    (void)argument;
    const keel_tunable_entry *entry = keel_console_tunable(user, index);
    return entry ? entry->name : NULL;
}

static const char *complete_bind(void *user, int32_t argument, int32_t index)
{
    for (int32_t control = 0; argument == 0 && control < KEEL_CONTROL_LIMIT; control++) {
        const char *name = keel_control_name((keel_control)control);
        if (name && index-- == 0) {
            return name;
        }
    }
    return argument == 1 ? keel_console_name(user, index) : NULL;
}

static const char *complete_level(void *user, int32_t argument, int32_t index)
{
    (void)user, (void)argument;
    return level_names[index];
}

void keel_console_add_builtins(keel_console *console)
{
    static const keel_console_command builtins[] = {
        {"help", "[NAME]", "List the commands, or explain a name", 0, 1, run_help, complete_name},
        {"list", "[PART|changed]", "List tunables", 0, 1, run_list, complete_tunable},
        {"reset", "NAME|all", "Put tunables back to their defaults", 1, 1, run_reset, complete_tunable},
        {"toggle", "NAME", "Flip a flag, or step through a choice", 1, 1, run_toggle, complete_tunable},
        {"save", "FILE", "Write the changed tunables as a config", 1, 1, run_save},
        {"exec", "FILE", "Run a file's lines", 1, 1, run_exec},
        {"bind", "[KEY [LINE]]", "Make a key run a line", 0, KEEL_CONSOLE_MAX_ARGUMENTS, run_bind, complete_bind},
        {"unbind", "KEY", "Free a key", 1, 1, run_unbind, complete_bind},
        {"log", "[LEVEL]", "Show debug, info, warning or error and up", 0, 1, run_log, complete_level},
        {"echo", "TEXT", "Print text", 0, KEEL_CONSOLE_MAX_ARGUMENTS, run_echo},
        {"clear", NULL, "Empty the log", 0, 0, run_clear},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(builtins); i++) {
        keel_console_command command = builtins[i];
        command.user = console;
        keel_console_add_command(console, &command);
    }
}
