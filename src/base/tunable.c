#include "keel/tunable.h"

#include "base/tunable_range.h"
#include "keel/format.h"

#include <string.h>

static int32_t count_choices(const keel_tunable *tunable)
{
    int32_t count = 0;
    while (tunable->choices && tunable->choices[count]) {
        count++;
    }
    return count;
}

static bool allows(const keel_tunable *tunable, double value)
{
    if (tunable->kind == KEEL_TUNABLE_NUMBER) {
        /* As floats, or a limit of 0.1 would refuse the float nearest to 0.1. */
        return value > -1e38 && value < 1e38 && (float)value >= (float)tunable->min &&
               (float)value <= (float)tunable->max;
    }
    double max = tunable->kind == KEEL_TUNABLE_CHOICE ? count_choices(tunable) - 1 : tunable->max;
    return value >= tunable->min && value <= max && value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value;
}

static keel_status refuse(const keel_tunable_entry *entry, keel_status status, const char *text, keel_error *error)
{
    char range[200];
    keel_tunable_format_range(entry, range, sizeof range);
    keel_tunable_kind kind = entry->tunable->kind;
    const char *what = kind == KEEL_TUNABLE_NUMBER    ? "a number from "
                       : kind == KEEL_TUNABLE_INTEGER ? "a whole number from "
                                                      : "";
    keel_fail(error, status, "%s cannot be '%.60s'; it takes %s%s", entry->name, text, what, range);
    if (kind == KEEL_TUNABLE_NUMBER && strchr(text, ',')) {
        keel_error_append(error, ", written with a decimal point and no commas");
    }
    return status;
}

static keel_status add_one(keel_tunables *tunables, const char *prefix, void *object, const keel_tunable *tunable)
{
    if (tunables->count >= tunables->capacity) {
        return KEEL_FULL;
    }
    keel_tunable_entry entry = {.tunable = tunable, .field = (uint8_t *)object + tunable->offset};
    size_t length =
        keel_format(entry.name, sizeof entry.name, "%s%s%s", prefix ? prefix : "", prefix ? "." : "", tunable->name);
    if (length == sizeof entry.name - 1 || keel_tunables_find(tunables, entry.name, NULL)) {
        return KEEL_INVALID;
    }
    entry.initial = keel_tunable_get(&entry);
    if (!allows(tunable, entry.initial)) {
        return KEEL_RANGE;
    }
    tunables->entries[tunables->count++] = entry;
    return KEEL_OK;
}

keel_status keel_tunables_add(keel_tunables *tunables, const char *prefix, void *object, const keel_tunable *table)
{
    int32_t count_before = tunables->count;
    for (; table->name; table++) {
        keel_status status = add_one(tunables, prefix, object, table);
        if (status != KEEL_OK) {
            tunables->count = count_before;
            tunables->status = tunables->status == KEEL_OK ? status : tunables->status;
            return status;
        }
    }
    return KEEL_OK;
}

void keel_tunables_remove(keel_tunables *tunables, const void *object, size_t size)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < tunables->count; i++) {
        if ((uintptr_t)tunables->entries[i].field - (uintptr_t)object >= size) {
            tunables->entries[kept++] = tunables->entries[i];
        }
    }
    tunables->count = kept;
}

const keel_tunable_entry *keel_tunables_find(const keel_tunables *tunables, const char *name, keel_error *error)
{
    for (int32_t i = 0; i < tunables->count; i++) {
        if (strcmp(tunables->entries[i].name, name) == 0) {
            return &tunables->entries[i];
        }
    }
    keel_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; error && i < tunables->count; i++) {
        keel_suggestion_offer(&suggestion, tunables->entries[i].name);
    }
    keel_fail(error, KEEL_NOT_FOUND, "there is no tunable '%.60s'", name);
    if (suggestion.nearest) {
        keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
    }
    return NULL;
}

keel_status keel_tunables_set(keel_tunables *tunables, const char *name, const char *text, keel_error *error)
{
    const keel_tunable_entry *entry = keel_tunables_find(tunables, name, error);
    double value = 0;
    keel_status status = entry ? keel_tunable_parse(entry, text, &value, error) : KEEL_NOT_FOUND;
    return status == KEEL_OK ? keel_tunable_put(entry, value, error) : status;
}

/* The index of `text` among `words`, whatever its case, or -1. */
static int32_t find_word(const char *const *words, const char *text)
{
    for (int32_t i = 0; words && words[i]; i++) {
        keel_suggestion match = {.typed = text};
        keel_suggestion_offer(&match, words[i]);
        if (match.distance == 0) {
            return i;
        }
    }
    return -1;
}

keel_status keel_tunable_parse(const keel_tunable_entry *entry, const char *text, double *value, keel_error *error)
{
    static const char *const flag_words[] = {"off", "on", "false", "true", "no", "yes", NULL};
    const keel_tunable *tunable = entry->tunable;
    int32_t word = find_word(tunable->kind == KEEL_TUNABLE_FLAG ? flag_words : tunable->choices, text);
    double parsed = tunable->kind == KEEL_TUNABLE_FLAG ? word % 2 : word;
    if (word < 0 && (tunable->kind == KEEL_TUNABLE_CHOICE || !keel_parse_number(text, &parsed))) {
        return refuse(entry, KEEL_INVALID, text, error);
    }
    if (!allows(tunable, parsed)) {
        return refuse(entry, KEEL_RANGE, text, error);
    }
    *value = tunable->kind == KEEL_TUNABLE_NUMBER ? (float)parsed : parsed;
    return KEEL_OK;
}

double keel_tunable_get(const keel_tunable_entry *entry)
{
    if (entry->tunable->kind == KEEL_TUNABLE_NUMBER) {
        return *(const float *)entry->field;
    }
    return *(const int32_t *)entry->field;
}

keel_status keel_tunable_put(const keel_tunable_entry *entry, double value, keel_error *error)
{
    if (!allows(entry->tunable, value)) {
        char text[KEEL_TUNABLE_TEXT_SIZE];
        keel_format(text, sizeof text, "%g", value);
        return refuse(entry, KEEL_RANGE, text, error);
    }
    if (entry->tunable->kind == KEEL_TUNABLE_NUMBER) {
        /* Adding zero turns -0, which would hash differently from the "0" that it prints as, into 0. */
        *(float *)entry->field = (float)value + 0.0f;
    } else {
        *(int32_t *)entry->field = (int32_t)value;
    }
    return KEEL_OK;
}

void keel_tunable_format(const keel_tunable_entry *entry, double value, char *buffer, size_t size)
{
    const keel_tunable *tunable = entry->tunable;
    if (tunable->kind == KEEL_TUNABLE_CHOICE && allows(tunable, value)) {
        keel_format(buffer, size, "%s", tunable->choices[(int32_t)value]);
    } else {
        keel_format(buffer, size, tunable->kind == KEEL_TUNABLE_NUMBER ? "%g" : "%.0f", value);
    }
}

void keel_tunable_format_range(const keel_tunable_entry *entry, char *buffer, size_t size)
{
    const keel_tunable *tunable = entry->tunable;
    if (tunable->kind != KEEL_TUNABLE_CHOICE) {
        const char *format = tunable->kind == KEEL_TUNABLE_NUMBER ? "%g to %g"
                             : tunable->kind == KEEL_TUNABLE_FLAG ? "%.0f or %.0f"
                                                                  : "%.0f to %.0f";
        keel_format(buffer, size, format, tunable->min, tunable->max);
        return;
    }
    size_t length = 0;
    for (int32_t i = 0, count = count_choices(tunable); i < count; i++) {
        const char *joint = i == 0 ? "" : i == count - 1 ? " or " : ", ";
        length += keel_format(buffer + length, size - length, "%s%s", joint, tunable->choices[i]);
    }
}
