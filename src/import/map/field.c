#include "import/map/field.h"

#include "keel/format.h"

#include <string.h>

const char *keel_value_text(const json_t *value, char written[KEEL_FIELD_TEXT_SIZE])
{
    if (json_is_integer(value)) {
        keel_format(written, KEEL_FIELD_TEXT_SIZE, "%lld", (long long)json_integer_value(value));
        return written;
    }
    if (json_is_real(value)) {
        keel_format(written, KEEL_FIELD_TEXT_SIZE, "%g", json_real_value(value));
        return written;
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    if (json_is_array(value) || json_is_object(value)) {
        return json_is_array(value) ? "[...]" : "{...}";
    }
    return json_is_string(value) ? json_string_value(value) : "";
}

static void refuse(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                   const char *wanted)
{
    char written[KEEL_FIELD_TEXT_SIZE];
    keel_builder_fail(builder, node, KEEL_MALFORMED, "\"%.60s\" is \"%.60s\"; use %s", name,
                      keel_value_text(value, written), wanted);
}

double keel_value_number(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                         double low, double high)
{
    double number = json_number_value(value);
    if (!json_is_number(value) && !(json_is_string(value) && keel_parse_number(json_string_value(value), &number))) {
        refuse(builder, node, name, value, "a number, such as 12 or -0.5");
        return low;
    }
    if (number < low || number > high) {
        char written[KEEL_FIELD_TEXT_SIZE];
        bool is_low = number < low;
        keel_builder_fail(builder, node, is_low ? KEEL_RANGE : KEEL_LIMIT,
                          "\"%.60s\" is %.60s, past the limit; use at %s %.0f", name, keel_value_text(value, written),
                          is_low ? "least" : "most", is_low ? low : high);
        return low;
    }
    return number + 0.0; /* never -0, which editors write on a whim */
}

int64_t keel_value_whole(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                         int64_t low, int64_t high)
{
    double number = keel_value_number(builder, node, name, value, (double)low, (double)high);
    if (number != (double)(int64_t)number) {
        refuse(builder, node, name, value, "a whole number");
    }
    return (int64_t)number;
}

int32_t keel_value_int(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                       int32_t low, int32_t high)
{
    return (int32_t)keel_value_whole(builder, node, name, value, low, high);
}

bool keel_value_flag(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value)
{
    char written[KEEL_FIELD_TEXT_SIZE];
    const char *text = keel_value_text(value, written);
    bool is_true = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
    if (!is_true && strcmp(text, "false") != 0 && strcmp(text, "0") != 0) {
        refuse(builder, node, name, value, "true or false");
    }
    return is_true;
}

keel_color keel_value_color(keel_map_builder *builder, const json_t *node, const char *name, const json_t *value,
                            keel_color fallback)
{
    char written[KEEL_FIELD_TEXT_SIZE];
    const char *text = keel_value_text(value, written);
    if (*text && !keel_map_parse_color(text, &fallback)) {
        refuse(builder, node, name, value, "a colour such as #ff8800");
    }
    return fallback;
}

const json_t *keel_field(const json_t *node, const char *key)
{
    const json_t *value = json_object_get(node, key);
    return json_is_null(value) ? NULL : value;
}

const char *keel_field_text(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

bool keel_field_is(const json_t *node, const char *key, const char *text)
{
    return strcmp(keel_field_text(node, key), text) == 0;
}

const json_t *keel_field_nodes(keel_map_builder *builder, const json_t *node, const char *key)
{
    const json_t *array = keel_field(node, key);
    bool fits = !array || json_is_array(array);
    for (size_t i = 0; i < json_array_size(array); i++) {
        fits &= json_is_object(json_array_get(array, i));
    }
    if (!fits) {
        refuse(builder, node, key, array, "a list of {...}");
    }
    return keel_builder_ok(builder) ? array : NULL;
}

void keel_field_require(keel_map_builder *builder, const json_t *node, const char *key)
{
    if (!keel_field(node, key)) {
        keel_builder_fail(builder, node, KEEL_MALFORMED, "\"%s\" is missing; add it, or save the file again", key);
    }
}

keel_map_text keel_field_stored_text(keel_map_builder *builder, const json_t *node, const char *key)
{
    return keel_builder_text(builder, keel_field_text(node, key));
}

int32_t keel_field_int(keel_map_builder *builder, const json_t *node, const char *key, int32_t fallback, int32_t low,
                       int32_t high)
{
    const json_t *value = keel_field(node, key);
    return value ? keel_value_int(builder, node, key, value, low, high) : fallback;
}

float keel_field_float(keel_map_builder *builder, const json_t *node, const char *key, float fallback)
{
    const json_t *value = keel_field(node, key);
    return value ? (float)keel_value_number(builder, node, key, value, -KEEL_MAP_MAX_POSITION, KEEL_MAP_MAX_POSITION)
                 : fallback;
}

keel_vec2 keel_field_vec2(keel_map_builder *builder, const json_t *node, const char *x, const char *y,
                          keel_vec2 fallback)
{
    fallback.x = keel_field_float(builder, node, x, fallback.x);
    fallback.y = keel_field_float(builder, node, y, fallback.y);
    return fallback;
}

float keel_field_opacity(keel_map_builder *builder, const json_t *node, const char *key)
{
    return keel_clamp(keel_field_float(builder, node, key, 1), 0, 1);
}

bool keel_field_flag(keel_map_builder *builder, const json_t *node, const char *key, bool fallback)
{
    const json_t *value = keel_field(node, key);
    return value ? keel_value_flag(builder, node, key, value) : fallback;
}

keel_color keel_field_color(keel_map_builder *builder, const json_t *node, const char *key, keel_color fallback)
{
    return keel_value_color(builder, node, key, keel_field(node, key), fallback);
}

uint32_t keel_field_choice(keel_map_builder *builder, const json_t *node, const char *key, const char *const *choices)
{
    if (!keel_field(node, key)) {
        return 0;
    }
    keel_suggestion suggestion = {.typed = keel_field_text(node, key)};
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcmp(suggestion.typed, choices[i]) == 0) {
            return i;
        }
        keel_suggestion_offer(&suggestion, choices[i]);
    }
    keel_builder_fail(builder, node, KEEL_UNSUPPORTED, "Keel knows no %s \"%.60s\"; did you mean \"%s\"?", key,
                      suggestion.typed, suggestion.nearest);
    return 0;
}
