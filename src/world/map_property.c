#include "keel/map.h"

#include "keel/format.h"
#include "world/map_format.h"

#include <string.h>

keel_status keel_map_fail(const keel_map *map, keel_map_source where, keel_error *error, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = KEEL_MALFORMED;
        keel_format_list(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        keel_error_locate(error, keel_map_string(map, where.file), where.line);
    }
    return KEEL_MALFORMED;
}

const keel_map_property *keel_map_property_at(const keel_map *map, keel_map_span properties, int32_t index)
{
    return keel_map_entry(map, map->all_properties, sizeof(keel_map_property), keel_map_span_index(properties, index));
}

const keel_map_property *keel_map_find_property(const keel_map *map, keel_map_span properties, const char *name)
{
    const keel_map_property *found = NULL;
    for (int32_t i = 0; i < properties.count; i++) {
        const keel_map_property *property = keel_map_property_at(map, properties, i);
        /* An exact spelling wins over one in another case. */
        if (property && keel_map_is(map, property->name, name) &&
            (!found || strcmp(keel_map_string(map, property->name), name) == 0)) {
            found = property;
        }
    }
    return found;
}

const char *keel_map_get_string(const keel_map *map, keel_map_span properties, const char *name, const char *fallback)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    return property ? keel_map_string(map, property->text) : fallback;
}

/* Begins an error, to which the caller may append what would do. */
static keel_status refuse(const keel_map *map, const keel_map_property *property, const char *mend, keel_error *error)
{
    const char *quote = property->type == KEEL_MAP_STRING || property->type == KEEL_MAP_FILE ? "\"" : "";
    const char *value = property->type == KEEL_MAP_LIST     ? "a list"
                        : property->type == KEEL_MAP_OBJECT ? "a reference to an object"
                                                            : keel_map_string(map, property->text);
    return keel_map_fail(map, property->source, error, "\"%.60s\" is %s%.60s%s; %s",
                         keel_map_string(map, property->name), quote, value, quote, mend);
}

static keel_status out_of_range(keel_error *error)
{
    if (error) {
        error->status = KEEL_RANGE;
    }
    return KEEL_RANGE;
}

static bool read_number(const keel_map *map, const keel_map_property *property, double *number)
{
    bool may_be_number =
        property->type == KEEL_MAP_INT || property->type == KEEL_MAP_FLOAT || property->type == KEEL_MAP_STRING;
    return may_be_number && keel_parse_number(keel_map_string(map, property->text), number);
}

keel_status keel_map_get_int(const keel_map *map, keel_map_span properties, const char *name, int32_t low, int32_t high,
                             int32_t *value, keel_error *error)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    if (!property) {
        return KEEL_OK;
    }
    double number;
    bool is_number = read_number(map, property, &number);
    bool in_range = is_number && number >= low && number <= high;
    if (in_range && number == (int32_t)number) {
        *value = (int32_t)number;
        return KEEL_OK;
    }
    refuse(map, property, "use a whole number", error);
    keel_error_append(error, " from %d to %d", (int)low, (int)high);
    return is_number && !in_range ? out_of_range(error) : KEEL_MALFORMED;
}

keel_status keel_map_get_float(const keel_map *map, keel_map_span properties, const char *name, float low, float high,
                               float *value, keel_error *error)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    if (!property) {
        return KEEL_OK;
    }
    double number;
    bool is_number = read_number(map, property, &number);
    if (is_number && (float)number >= low && (float)number <= high) {
        *value = (float)number;
        return KEEL_OK;
    }
    refuse(map, property, "use a number", error);
    keel_error_append(error, " from %g to %g", (double)low, (double)high);
    return is_number ? out_of_range(error) : KEEL_MALFORMED;
}

keel_status keel_map_get_bool(const keel_map *map, keel_map_span properties, const char *name, bool *value,
                              keel_error *error)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    if (!property) {
        return KEEL_OK;
    }
    bool is_true = keel_map_is(map, property->text, "true") || keel_map_is(map, property->text, "1");
    bool is_false = keel_map_is(map, property->text, "false") || keel_map_is(map, property->text, "0");
    if (property->type > KEEL_MAP_BOOL || (!is_true && !is_false)) {
        return refuse(map, property, "use true or false", error);
    }
    *value = is_true;
    return KEEL_OK;
}

bool keel_map_parse_color(const char *text, keel_color *color)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    text += *text == '#';
    size_t length = strlen(text);
    if ((length != 6 && length != 8) || strspn(text, digits) != length) {
        return false;
    }
    *color = 0xFF;
    for (; *text; text++) {
        *color = *color << 4 | (keel_color)(strchr(digits, *text) - digits) % 16;
    }
    return true;
}

keel_status keel_map_get_color(const keel_map *map, keel_map_span properties, const char *name, keel_color *value,
                               keel_error *error)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    if (!property || (property->type == KEEL_MAP_COLOR && !property->text)) { /* Tiled saves an unset colour as "" */
        return KEEL_OK;
    }
    bool may_be_color = property->type == KEEL_MAP_COLOR || property->type == KEEL_MAP_STRING;
    if (!may_be_color || !keel_map_parse_color(keel_map_string(map, property->text), value)) {
        return refuse(map, property, "use a colour such as #ff8800", error);
    }
    return KEEL_OK;
}

keel_status keel_map_get_choice(const keel_map *map, keel_map_span properties, const char *name,
                                const char *const *choices, int32_t *value, keel_error *error)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    if (!property) {
        return KEEL_OK;
    }
    for (int32_t i = 0; choices[i]; i++) {
        if (keel_map_is(map, property->text, choices[i])) {
            *value = i;
            return KEEL_OK;
        }
    }
    refuse(map, property, "use", error);
    for (int32_t i = 0; choices[i]; i++) {
        keel_error_append(error, "%s %s", i == 0 ? "" : choices[i + 1] ? "," : " or", choices[i]);
    }
    return KEEL_MALFORMED;
}

static const keel_map_object *find_named(const keel_map *map, const char *name)
{
    const keel_map_object *object = keel_map_next_object(map, NULL, NULL);
    while (object && !keel_map_is(map, object->name, name)) {
        object = keel_map_next_object(map, NULL, object);
    }
    return object;
}

keel_status keel_map_get_object(const keel_map *map, keel_map_span properties, const char *name,
                                const keel_map_object **value, keel_error *error)
{
    const keel_map_property *property = keel_map_find_property(map, properties, name);
    if (!property || !property->text || (property->type == KEEL_MAP_OBJECT && property->integer == 0)) {
        return KEEL_OK;
    }
    bool by_id = property->type == KEEL_MAP_OBJECT || property->type == KEEL_MAP_INT;
    const keel_map_object *object =
        by_id ? keel_map_find_object(map, property->integer) : find_named(map, keel_map_string(map, property->text));
    if (!object) {
        return refuse(map, property, "this level has no such object, so choose another", error);
    }
    *value = object;
    return KEEL_OK;
}

/* keel_suggestion counts two for each wrong letter. A short word is close to too many others to allow it as many. */
static bool is_slip(const keel_suggestion *suggestion)
{
    size_t length = strlen(suggestion->typed);
    return suggestion->nearest && suggestion->distance <= (length >= 6 ? 4 : length >= 4 ? 2 : 0);
}

static bool is_among(const keel_map *map, keel_map_text text, const char *const *names)
{
    while (*names && !keel_map_is(map, text, *names)) {
        names++;
    }
    return *names != NULL;
}

keel_status keel_map_check_spelling(const keel_map *map, keel_map_span properties, const char *const *known,
                                    keel_error *error)
{
    const keel_map_property *property;
    for (int32_t i = 0; (property = keel_map_property_at(map, properties, i)); i++) {
        if (is_among(map, property->name, known)) {
            continue;
        }
        keel_suggestion suggestion = {.typed = keel_map_string(map, property->name)};
        for (int32_t name = 0; known[name]; name++) {
            keel_suggestion_offer(&suggestion, known[name]);
        }
        if (is_slip(&suggestion) && !keel_map_find_property(map, properties, suggestion.nearest)) {
            return keel_map_fail(map, property->source, error, "there is no property \"%s\"; did you mean \"%s\"?",
                                 suggestion.typed, suggestion.nearest);
        }
    }
    return KEEL_OK;
}
