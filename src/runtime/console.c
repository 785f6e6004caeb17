/* The console's registries, its log, and the running of lines. */
#include "keel/format.h"
#include "runtime/console_state.h"

#include <string.h>

enum { DEFAULT_LOG_SIZE = 32768, DEFAULT_FILE_SIZE = 65536, SMALLEST_LOG = 1024, LARGEST_SIZE = 1 << 30 };

_Static_assert(KEEL_CONFIG_MAX_WORDS == KEEL_CONSOLE_MAX_ARGUMENTS + 1, "a statement is a name and its arguments");

static keel_console_desc with_defaults(keel_console_desc desc)
{
    desc.log_size = desc.log_size ? desc.log_size : DEFAULT_LOG_SIZE;
    desc.file_size = desc.file_size ? desc.file_size : DEFAULT_FILE_SIZE;
    return desc;
}

size_t keel_console_size(const keel_console_desc *desc)
{
    keel_console_desc full = with_defaults(*desc);
    bool valid = full.log_size >= SMALLEST_LOG && full.log_size <= LARGEST_SIZE && full.file_size <= LARGEST_SIZE;
    return valid ? sizeof(keel_console) + full.log_size + full.file_size : 0;
}

keel_console *keel_console_init(void *memory, size_t size, const keel_console_desc *desc)
{
    size_t needed = keel_console_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_console *console = memset(memory, 0, sizeof *console);
    console->desc = with_defaults(*desc);
    console->files = desc->files ? *desc->files : (keel_files){0};
    console->log = (char *)(console + 1);
    console->file_memory = console->log + console->desc.log_size;
    console->level = KEEL_LOG_INFO;
    console->page = 1;
    keel_console_add_builtins(console);
    return console;
}

const keel_console_command *keel_console_find_command(const keel_console *console, const char *name)
{
    for (int32_t i = 0; i < console->command_count; i++) {
        if (strcmp(console->commands[i].name, name) == 0) {
            return &console->commands[i];
        }
    }
    return NULL;
}

keel_status keel_console_add_command(keel_console *console, const keel_console_command *command)
{
    if (!command->run || !command->name || *keel_config_quote_for(command->name) || strchr(command->name, '=') ||
        keel_console_find_command(console, command->name)) {
        return KEEL_INVALID;
    }
    if (console->command_count == KEEL_CONSOLE_MAX_COMMANDS) {
        return KEEL_FULL;
    }
    int32_t place = console->command_count++;
    for (; place > 0 && strcmp(console->commands[place - 1].name, command->name) > 0; place--) {
        console->commands[place] = console->commands[place - 1];
    }
    console->commands[place] = *command;
    return KEEL_OK;
}

void keel_console_remove_command(keel_console *console, const char *name)
{
    const keel_console_command *command = keel_console_find_command(console, name);
    if (command) {
        console->command_count--;
        for (ptrdiff_t i = command - console->commands; i < console->command_count; i++) {
            console->commands[i] = console->commands[i + 1];
        }
    }
}

/* The registry's place, or else the first free one. */
static int32_t find_registry(const keel_console *console, const keel_tunables *tunables)
{
    int32_t place = 0;
    while (console->registries[place] && console->registries[place] != tunables) {
        place++;
    }
    return place;
}

keel_status keel_console_add_tunables(keel_console *console, const keel_console_tunables *tunables)
{
    int32_t place = find_registry(console, tunables->tunables);
    if (!tunables->tunables || place == KEEL_CONSOLE_MAX_REGISTRIES) {
        return tunables->tunables ? KEEL_FULL : KEEL_INVALID;
    }
    console->owners[place] = *tunables;
    console->registries[place] = tunables->tunables;
    return KEEL_OK;
}

void keel_console_remove_tunables(keel_console *console, const keel_tunables *tunables)
{
    for (int32_t i = find_registry(console, tunables); console->registries[i]; i++) {
        console->registries[i] = console->registries[i + 1];
        console->owners[i] = console->registries[i] ? console->owners[i + 1] : (keel_console_tunables){0};
    }
}

const keel_tunable_entry *keel_console_tunable(const keel_console *console, int32_t index)
{
    for (int32_t i = 0; console->registries[i]; i++) {
        if (index < console->registries[i]->count) {
            return &console->registries[i]->entries[index];
        }
        index -= console->registries[i]->count;
    }
    return NULL;
}

const char *keel_console_name(const keel_console *console, int32_t index)
{
    if (index < console->command_count) {
        return console->commands[index].name;
    }
    const keel_tunable_entry *entry = keel_console_tunable(console, index - console->command_count);
    return entry ? entry->name : NULL;
}

keel_status keel_console_unknown(const keel_console *console, const char *name, keel_error *error)
{
    keel_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; keel_console_name(console, i); i++) {
        keel_suggestion_offer(&suggestion, keel_console_name(console, i));
    }
    keel_fail(error, KEEL_NOT_FOUND, "there is no command or tunable '%.60s'", name);
    if (suggestion.nearest) {
        keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
    }
    return KEEL_NOT_FOUND;
}

keel_status keel_console_store(keel_console *console, const keel_tunable_entry *entry, double value, keel_error *error)
{
    for (int32_t i = 0; console->registries[i]; i++) {
        const keel_console_tunables *owner = &console->owners[i];
        if (owner->store && keel_tunables_find(owner->tunables, entry->name, NULL) == entry) {
            return owner->store(owner->user, entry, value, error);
        }
    }
    return keel_tunable_put(entry, value, error);
}

/* Forgets the oldest lines, a quarter of the log at least, so that it seldom has to. */
static void make_room(keel_console *console, size_t needed)
{
    size_t dropped = 0;
    while (dropped < console->log_used && (dropped < needed || dropped < console->desc.log_size / 4)) {
        dropped += strlen(console->log + dropped) + 1;
    }
    console->log_used -= dropped;
    memmove(console->log, console->log + dropped, console->log_used);
}

void keel_console_print(keel_console *console, int32_t level, const char *text)
{
    do {
        size_t length = strcspn(text, "\n");
        if (console->log_used + length + 2 > console->desc.log_size) {
            make_room(console, length + 2);
        }
        char *line = console->log + console->log_used;
        line[0] = (char)(KEEL_CONSOLE_FIRST_MARK + level);
        for (size_t i = 0; i < length; i++) {
            line[i + 1] = (char)((uint8_t)text[i] < ' ' ? ' ' : text[i]);
        }
        line[length + 1] = '\0';
        console->log_used += length + 2;
        text += length + (text[length] == '\n');
    } while (*text);
}

void keel_console_log(keel_console *console, keel_log_level level, const char *format, ...)
{
    if (!console) {
        return;
    }
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    level = (uint32_t)level > KEEL_LOG_ERROR ? KEEL_LOG_ERROR : level;
    keel_console_print(console, console->running && level == KEEL_LOG_INFO ? KEEL_CONSOLE_REPLY : (int32_t)level, text);
    if (console->desc.mirror) {
        console->desc.mirror(console->desc.user, level, text);
    }
}

keel_status keel_console_queue(keel_console *console, const char *line)
{
    size_t size = strlen(line) + 1;
    if (size > KEEL_CONSOLE_LINE_SIZE) {
        keel_console_log(console, KEEL_LOG_ERROR, "'%.40s...' is over %d bytes; split it", line,
                         KEEL_CONSOLE_LINE_SIZE - 1);
        return KEEL_LIMIT;
    }
    if (size > sizeof console->queue - console->queued) {
        keel_console_log(console, KEEL_LOG_ERROR, "'%.40s' was dropped, as too many lines are waiting to run", line);
        return KEEL_FULL;
    }
    memcpy(console->queue + console->queued, line, size);
    console->queued += size;
    return KEEL_OK;
}

char *keel_console_free_memory(const keel_console *console, size_t *size)
{
    size_t used = 0;
    for (int32_t i = 1; i <= console->depth; i++) {
        used += console->scripts[i].reader.size;
    }
    *size = console->desc.file_size - used;
    return console->file_memory + used;
}

/* `command` is a copy, as running it may add or remove others. */
static keel_status run_command(keel_console *console, keel_console_command command, const keel_config_words *words,
                               keel_error *error)
{
    keel_console_call call = {console, command.user, words->items[0], words->items + 1, words->count - 1};
    if (call.count < command.min_arguments || call.count > command.max_arguments) {
        return keel_fail(error, KEEL_INVALID, "usage: %s%s%s", command.name, command.usage ? " " : "",
                         command.usage ? command.usage : "");
    }
    return command.run(&call, error);
}

static keel_status run_statement(keel_console *console, char **cursor, keel_error *error)
{
    keel_config_words words;
    keel_status status = keel_config_split(cursor, &words, error);
    if (status != KEEL_OK || words.count == 0) {
        return status;
    }
    const keel_console_command *command = keel_console_find_command(console, words.items[0]);
    if (command) {
        return run_command(console, *command, &words, error);
    }
    const keel_tunable_entry *entry = keel_config_find(console->registries, words.items[0], NULL);
    if (!entry) {
        return keel_console_unknown(console, words.items[0], error);
    }
    if (words.count == 1) {
        keel_console_describe(console, entry);
        return KEEL_OK;
    }
    double value = 0;
    status = keel_config_parse_value(entry, &words, &value, error);
    return status == KEEL_OK ? keel_console_store(console, entry, value, error) : status;
}

/* Runs the line in the first script, and the files that it opens, up to the first failure. `exec` only pushes a
 * script, so nesting costs no stack. */
static keel_status run_scripts(keel_console *console)
{
    for (console->depth = 0; console->depth >= 0;) {
        keel_console_script *script = &console->scripts[console->depth];
        if (!*script->cursor) {
            script->cursor = script->line;
            console->depth -= !keel_config_next_line(&script->reader, script->line);
            continue;
        }
        keel_error error;
        error.message[0] = '\0';
        keel_status status = run_statement(console, &script->cursor, &error);
        if (status != KEEL_OK) {
            const char *cause = error.message[0] ? error.message : keel_status_name(status);
            if (script == console->scripts) {
                keel_console_log(console, KEEL_LOG_ERROR, "%s", cause);
            } else {
                keel_console_log(console, KEEL_LOG_ERROR, "%s:%d: %s", script->name, (int)script->reader.line, cause);
            }
            return status;
        }
    }
    return KEEL_OK;
}

keel_status keel_console_run(keel_console *console)
{
    if (console->running) {
        return KEEL_OK;
    }
    console->running = true;
    keel_status first_failure = KEEL_OK;
    for (size_t due = console->queued; due > 0;) {
        size_t size = strlen(console->queue) + 1;
        console->scripts[0].cursor = memcpy(console->scripts[0].line, console->queue, size);
        due -= size;
        console->queued -= size;
        memmove(console->queue, console->queue + size, console->queued);
        keel_status status = run_scripts(console);
        first_failure = first_failure == KEEL_OK ? status : first_failure;
    }
    console->running = false;
    return first_failure;
}
