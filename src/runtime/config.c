#include "keel/format.h"
#include "runtime/config_text.h"

#include <string.h>

const keel_tunable_entry *keel_config_find(keel_tunables *const *registries, const char *name, keel_error *error)
{
    for (int32_t i = 0; registries[i]; i++) {
        const keel_tunable_entry *entry = keel_tunables_find(registries[i], name, NULL);
        if (entry) {
            return entry;
        }
    }
    keel_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; error && registries[i]; i++) {
        for (int32_t j = 0; j < registries[i]->count; j++) {
            keel_suggestion_offer(&suggestion, registries[i]->entries[j].name);
        }
    }
    keel_fail(error, KEEL_NOT_FOUND, "there is no tunable '%.60s'", name);
    if (suggestion.nearest) {
        keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
    }
    return NULL;
}

keel_status keel_config_parse_value(const keel_tunable_entry *entry, const keel_config_words *words, double *value,
                                    keel_error *error)
{
    if (words->count < 2) {
        char text[KEEL_TUNABLE_TEXT_SIZE];
        keel_tunable_format(entry, entry->initial, text, sizeof text);
        return keel_fail(error, KEEL_INVALID, "%s has no value; write it as '%s = %s'", entry->name, entry->name, text);
    }
    if (words->count > 2) {
        return keel_fail(error, KEEL_INVALID,
                         "%s takes one value, but '%.40s' follows '%.40s'; remove it, or put both in quotes",
                         entry->name, words->items[2], words->items[1]);
    }
    return keel_tunable_parse(entry, words->items[1], value, error);
}

static keel_status read_statement(keel_tunables *const *registries, char **cursor, bool store, keel_error *error)
{
    keel_config_words words;
    keel_status status = keel_config_split(cursor, &words, error);
    if (status != KEEL_OK || words.count == 0) {
        return status;
    }
    double value = 0;
    const keel_tunable_entry *entry = keel_config_find(registries, words.items[0], error);
    status = entry ? keel_config_parse_value(entry, &words, &value, error) : KEEL_NOT_FOUND;
    return status == KEEL_OK && store ? keel_tunable_put(entry, value, error) : status;
}

static keel_status read_lines(keel_tunables *const *registries, keel_config_reader *reader, bool store,
                              keel_error *error)
{
    keel_status status = KEEL_OK;
    char line[KEEL_CONFIG_LINE_SIZE];
    while (status == KEEL_OK && keel_config_next_line(reader, line)) {
        for (char *cursor = line; status == KEEL_OK && *cursor;) {
            status = read_statement(registries, &cursor, store, error);
        }
    }
    return status;
}

keel_status keel_config_read(keel_tunables *const *registries, const char *file, const void *bytes, size_t size,
                             keel_error *error)
{
    keel_config_reader rehearsal;
    keel_status status = keel_config_open(&rehearsal, bytes, size, error);
    keel_config_reader reader = rehearsal;
    status = status == KEEL_OK ? read_lines(registries, &rehearsal, false, error) : status;
    if (status != KEEL_OK) {
        keel_error_locate(error, file ? file : "config", rehearsal.line);
        return status;
    }
    return read_lines(registries, &reader, true, error);
}

/* Counts all of `text`, but copies it only if it fits. */
static void put(char *buffer, size_t size, size_t *length, const char *text)
{
    size_t added = strlen(text);
    if (*length + added < size) {
        memcpy(buffer + *length, text, added + 1);
    }
    *length += added;
}

static void put_entry(char *buffer, size_t size, size_t *length, const keel_tunable_entry *entry)
{
    char value[KEEL_TUNABLE_TEXT_SIZE], initial[KEEL_TUNABLE_TEXT_SIZE], line[KEEL_CONFIG_LINE_SIZE];
    keel_tunable_format(entry, keel_tunable_get(entry), value, sizeof value);
    keel_tunable_format(entry, entry->initial, initial, sizeof initial);
    const char *quote = keel_config_quote_for(value);
    keel_format(line, sizeof line, "%s = %s%s%s  # default %s\n", entry->name, quote, value, quote, initial);
    put(buffer, size, length, line);
}

keel_status keel_config_write(keel_tunables *const *registries, char *buffer, size_t size, size_t *length,
                              keel_error *error)
{
    char header[32];
    keel_format(header, sizeof header, KEEL_CONFIG_MAGIC " %d\n", KEEL_CONFIG_VERSION);
    size_t needed = 0;
    put(buffer, size, &needed, header);
    for (int32_t i = 0; registries[i]; i++) {
        for (int32_t j = 0; j < registries[i]->count; j++) {
            const keel_tunable_entry *entry = &registries[i]->entries[j];
            if (keel_tunable_get(entry) != entry->initial) {
                put_entry(buffer, size, &needed, entry);
            }
        }
    }
    put(buffer, size, &needed, KEEL_CONFIG_MAGIC " end\n");
    *length = needed < size ? needed : 0;
    return needed < size ? KEEL_OK
                         : keel_fail(error, KEEL_FULL, "the config needs %zu bytes, and has %zu", needed + 1, size);
}
