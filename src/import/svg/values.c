/* Numbers, lengths, transforms and view boxes. */
#include "import/svg/svg.h"
#include "keel/format.h"

#include <string.h>
#include <strings.h>

static const char *past_blanks(const char *text)
{
    while (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
        text++;
    }
    return text;
}

static const char *past_comma(const char *text)
{
    text = past_blanks(text);
    return *text == ',' ? past_blanks(text + 1) : text;
}

static const char *past_sign(const char *text)
{
    return text + (*text == '+' || *text == '-');
}

static const char *past_digits(const char *text)
{
    while (*text >= '0' && *text <= '9') {
        text++;
    }
    return text;
}

/* A number ends wherever it can go on no further, so "1.5.5-2" is three. */
bool keel_svg_scan_number(const char **text, double *number)
{
    const char *start = past_blanks(*text), *end = past_digits(past_sign(start));
    if (*end == '.') {
        end = past_digits(end + 1);
    }
    if ((*end == 'e' || *end == 'E') && past_digits(past_sign(end + 1)) > past_sign(end + 1)) {
        end = past_digits(past_sign(end + 1));
    }
    char digits[400];
    size_t length = (size_t)(end - start);
    if (length == 0 || length >= sizeof digits) {
        return false;
    }
    memcpy(digits, start, length);
    digits[length] = 0;
    if (!keel_parse_number(digits, number)) {
        return false;
    }
    *text = past_comma(end);
    return true;
}

bool keel_svg_scan_word(const char **text, const char *word)
{
    if (strncasecmp(*text, word, strlen(word)) != 0) {
        return false;
    }
    *text = past_comma(*text + strlen(word));
    return true;
}

typedef struct unit {
    const char *name;
    double size;
} unit;

static bool scan_measure(const char **text, const unit *units, int32_t count, float *value)
{
    double number;
    if (!keel_svg_scan_number(text, &number)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        if (keel_svg_scan_word(text, units[i].name)) {
            number *= units[i].size;
            break;
        }
    }
    *value = fabs(number) < 1e30 ? (float)number : 0.0f;
    return fabs(number) < 1e30;
}

bool keel_svg_scan_length(const char **text, float whole, float *length)
{
    const unit units[] = {{"%", (double)whole / 100}, {"px", 1},  {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
                          {"pt", 96 / 72.0},          {"pc", 16}, {"em", 16}, {"rem", 16},       {"ex", 8}};
    return scan_measure(text, units, KEEL_COUNT_OF(units), length);
}

bool keel_svg_parse_length(const char *text, float whole, float *length)
{
    return keel_svg_scan_length(&text, whole, length) && !*text;
}

float keel_svg_length(svg_reader *svg, const svg_element *element, svg_key key, float whole, float otherwise)
{
    const char *text = keel_svg_get(svg, element, key);
    float length;
    if (!text || strcmp(text, "auto") == 0) {
        return otherwise;
    }
    if (keel_svg_parse_length(text, whole, &length)) {
        return length;
    }
    keel_svg_fail(svg, element, KEEL_MALFORMED, "its %s, \"%.40s\", is not a length; write one such as 12.5 or 4mm",
                  keel_svg_key_name(key), text);
    return otherwise;
}

float keel_svg_diagonal(keel_vec2 viewport)
{
    return keel_vec2_length(viewport) / sqrtf(2.0f);
}

/* Right angles come out exact, so that a rectangle that is turned by one is still upright. */
static keel_vec2 direction_of(float degrees)
{
    float within_turn = fmodf(degrees, 360.0f);
    keel_vec2 direction = keel_vec2_from_angle(within_turn * (KEEL_PI / 180));
    return fmodf(within_turn, 90.0f) == 0.0f ? (keel_vec2){roundf(direction.x), roundf(direction.y)} : direction;
}

/* Reads "NAME(...)" with up to six numbers, which in a style have units. Returns how many, or 0. */
static int32_t scan_call(const char **text, const char *name, float values[6])
{
    static const unit units[] = {{"px", 1}, {"deg", 1}, {"rad", 180 / (double)KEEL_PI}, {"turn", 360}};
    const char *at = *text;
    int32_t count = 0;
    if (!keel_svg_scan_word(&at, name) || !keel_svg_scan_word(&at, "(")) {
        return 0;
    }
    while (count < 6 && scan_measure(&at, units, KEEL_COUNT_OF(units), &values[count])) {
        count++;
    }
    if (count == 0 || !keel_svg_scan_word(&at, ")")) {
        return 0;
    }
    *text = at;
    return count;
}

static bool scan_transform(const char **text, keel_transform *step)
{
    float v[6] = {0};
    int32_t count;
    *step = keel_transform_identity();
    if ((count = scan_call(text, "matrix", v))) {
        *step = (keel_transform){{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
        return count == 6;
    }
    if ((count = scan_call(text, "translate", v))) {
        step->origin = (keel_vec2){v[0], v[1]};
        return count <= 2;
    }
    if ((count = scan_call(text, "scale", v))) {
        *step = keel_transform_scale((keel_vec2){v[0], v[count > 1]});
        return count <= 2;
    }
    if ((count = scan_call(text, "rotate", v))) {
        keel_vec2 turn = direction_of(v[0]), pivot = {v[1], v[2]};
        *step = (keel_transform){turn, keel_vec2_right(turn), keel_vec2_sub(pivot, keel_vec2_rotate(pivot, turn))};
        return count == 1 || count == 3;
    }
    float *shear = &step->y_axis.x;
    if (!(count = scan_call(text, "skewX", v))) {
        count = scan_call(text, "skewY", v);
        shear = &step->x_axis.y;
    }
    *shear = direction_of(v[0]).y / direction_of(v[0]).x;
    return count == 1;
}

keel_transform keel_svg_transform(svg_reader *svg, const svg_element *element, svg_key key)
{
    keel_transform whole = keel_transform_identity();
    const char *text = keel_svg_get(svg, element, key);
    while (text && *text && !keel_svg_scan_word(&text, "none")) {
        const char *start = text;
        keel_transform step;
        if (!scan_transform(&text, &step)) {
            keel_svg_fail(svg, element, KEEL_MALFORMED,
                          "its %s is broken at \"%.40s\"; use matrix, translate, scale, rotate, skewX or skewY",
                          keel_svg_key_name(key), start);
            break;
        }
        svg->work += 4 * KEEL_SVG_STEP_COST;
        whole = keel_transform_then(step, whole);
    }
    return whole;
}

bool keel_svg_view_box(svg_reader *svg, const svg_element *element, keel_rect *box)
{
    const char *text = keel_svg_get(svg, element, SVG_VIEW_BOX), *at = text;
    float v[4];
    int32_t count = 0;
    while (text && count < 4 && scan_measure(&at, NULL, 0, &v[count])) {
        count++;
    }
    if (count == 4 && !*at && v[0] + v[2] > v[0] && v[1] + v[3] > v[1]) {
        *box = (keel_rect){{v[0], v[1]}, {v[0] + v[2], v[1] + v[3]}};
        return true;
    }
    if (text) {
        keel_svg_fail(svg, element, KEEL_MALFORMED,
                      "its viewBox, \"%.60s\", is broken; give x, y, and a width and height above 0", text);
    }
    return false;
}

keel_transform keel_svg_fit(svg_reader *svg, const svg_element *element, keel_rect box, keel_rect port)
{
    const char *aspect = keel_svg_get(svg, element, SVG_ASPECT);
    aspect = aspect ? aspect : "";
    keel_vec2 from = keel_vec2_sub(box.max, box.min), to = keel_vec2_sub(port.max, port.min);
    keel_vec2 scale = {to.x / from.x, to.y / from.y};
    if (!strstr(aspect, "none")) {
        scale.x = scale.y = strstr(aspect, "slice") ? keel_max(scale.x, scale.y) : keel_min(scale.x, scale.y);
    }
    keel_vec2 align = {strstr(aspect, "xMin")   ? 0.0f
                       : strstr(aspect, "xMax") ? 1.0f
                                                : 0.5f,
                       strstr(aspect, "YMin")   ? 0.0f
                       : strstr(aspect, "YMax") ? 1.0f
                                                : 0.5f};
    keel_transform fit = keel_transform_scale(scale);
    fit.origin = (keel_vec2){port.min.x + (to.x - from.x * scale.x) * align.x - box.min.x * scale.x,
                             port.min.y + (to.y - from.y * scale.y) * align.y - box.min.y * scale.y};
    return fit;
}
