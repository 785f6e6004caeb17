/* The properties that children inherit. As in CSS, a value that makes no sense is passed over, but with a warning. */
#include "import/svg/svg.h"

#include <string.h>
#include <strings.h>

svg_style keel_svg_initial_style(keel_vec2 viewport)
{
    return (svg_style){.fill = {KEEL_BLACK, .opacity = 1.0f},
                       .stroke = {.opacity = 1.0f},
                       .color = KEEL_BLACK,
                       .pen = {.width = 1.0f, .miter_limit = 4.0f},
                       .viewport = viewport};
}

/* NULL if the element leaves it as inherited. */
static const char *specified(svg_reader *svg, const svg_element *element, svg_key key)
{
    const char *text = keel_svg_get(svg, element, key);
    return text && strcmp(text, "inherit") != 0 && strcmp(text, "unset") != 0 ? text : NULL;
}

static void pass_over(svg_reader *svg, svg_element *element, svg_key key, const char *text)
{
    keel_svg_warn(svg, element, key, "its %s, \"%.60s\", is not understood, and is ignored", keel_svg_key_name(key),
                  text);
}

static float read_number(svg_reader *svg, svg_element *element, svg_key key, float whole, float otherwise)
{
    const char *text = specified(svg, element, key);
    float number;
    if (text && keel_svg_parse_length(text, whole, &number)) {
        return number;
    }
    if (text) {
        pass_over(svg, element, key, text);
    }
    return otherwise;
}

float keel_svg_opacity(svg_reader *svg, svg_element *element, svg_key key, float otherwise)
{
    return keel_clamp(read_number(svg, element, key, 1.0f, otherwise), 0.0f, 1.0f);
}

/* The place of its value among `words`, which end in NULL. */
static int read_choice(svg_reader *svg, svg_element *element, svg_key key, const char *const *words, int otherwise)
{
    const char *text = specified(svg, element, key);
    for (int i = 0; text && words[i]; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            return i;
        }
    }
    if (text) {
        pass_over(svg, element, key, text);
    }
    return otherwise;
}

static bool parse_plain_paint(const char *text, svg_paint *paint)
{
    svg_paint found = {.is_current_color = strcasecmp(text, "currentColor") == 0, .opacity = paint->opacity};
    if (found.is_current_color || strcasecmp(text, "none") == 0 || keel_svg_parse_color(text, &found.color)) {
        *paint = found;
        return true;
    }
    return false;
}

static void read_paint(svg_reader *svg, svg_element *element, svg_key key, svg_paint *paint)
{
    const char *text = specified(svg, element, key);
    if (!text || parse_plain_paint(text, paint)) {
        return;
    }
    if (strncasecmp(text, "url(", 4) != 0 || !strchr(text, ')')) {
        pass_over(svg, element, key, text);
        return;
    }
    svg_element *server = keel_svg_follow(svg, element, key);
    *paint = (svg_paint){.opacity = paint->opacity};
    if (server && (server->tag == SVG_TAG_LINEAR_GRADIENT || server->tag == SVG_TAG_RADIAL_GRADIENT)) {
        paint->gradient = server;
        paint->color = KEEL_WHITE;
        return;
    }
    if (server) {
        keel_svg_warn(svg, element, key,
                      "its %s is the <%.40s> on line %d, which is not drawn; use a colour or gradient",
                      keel_svg_key_name(key), keel_svg_string(svg, server->name), (int)server->line);
    }
    const char *fallback = strchr(text, ')') + 1;
    parse_plain_paint(fallback + strspn(fallback, KEEL_SVG_BLANKS), paint);
}

keel_color keel_svg_color(svg_reader *svg, svg_element *element, svg_key key, keel_color current, keel_color otherwise)
{
    const char *text = specified(svg, element, key);
    if (text && strcasecmp(text, "currentColor") == 0) {
        return current;
    }
    if (text && !keel_svg_parse_color(text, &otherwise)) {
        pass_over(svg, element, key, text);
    }
    return otherwise;
}

static void read_pen(svg_reader *svg, svg_element *element, svg_style *style)
{
    static const char *const joins[] = {"miter", "round", "bevel", NULL};
    static const char *const caps[] = {"butt", "round", "square", NULL};
    keel_stroke *pen = &style->pen;
    float whole = keel_svg_diagonal(style->viewport);
    pen->width = read_number(svg, element, SVG_STROKE_WIDTH, whole, pen->width);
    pen->miter_limit = read_number(svg, element, SVG_MITER_LIMIT, 1.0f, pen->miter_limit);
    pen->join = (keel_stroke_join)read_choice(svg, element, SVG_JOIN, joins, (int)pen->join);
    pen->cap = (keel_stroke_cap)read_choice(svg, element, SVG_CAP, caps, (int)pen->cap);
    style->dash_offset = read_number(svg, element, SVG_DASH_OFFSET, whole, style->dash_offset);
    const char *dashes = specified(svg, element, SVG_DASHES);
    if (dashes) {
        style->dashes = strcmp(dashes, "none") == 0 ? NULL : dashes;
    }
    const char *order = specified(svg, element, SVG_PAINT_ORDER);
    if (order) {
        const char *stroke = strstr(order, "stroke"), *fill = strstr(order, "fill");
        style->stroke_first = stroke && (!fill || stroke < fill);
    }
}

void keel_svg_apply_style(svg_reader *svg, svg_element *element, svg_style *style)
{
    static const char *const rules[] = {"nonzero", "evenodd", NULL};
    static const char *const visibilities[] = {"visible", "hidden", "collapse", NULL};
    style->color = keel_svg_color(svg, element, SVG_COLOR, style->color, style->color);
    read_paint(svg, element, SVG_FILL, &style->fill);
    read_paint(svg, element, SVG_STROKE, &style->stroke);
    style->fill.opacity = keel_svg_opacity(svg, element, SVG_FILL_OPACITY, style->fill.opacity);
    style->stroke.opacity = keel_svg_opacity(svg, element, SVG_STROKE_OPACITY, style->stroke.opacity);
    style->fill_rule = (keel_fill_rule)read_choice(svg, element, SVG_FILL_RULE, rules, (int)style->fill_rule);
    style->clip_rule = (keel_fill_rule)read_choice(svg, element, SVG_CLIP_RULE, rules, (int)style->clip_rule);
    style->hidden = read_choice(svg, element, SVG_VISIBILITY, visibilities, style->hidden) > 0;
    read_pen(svg, element, style);
}

svg_style keel_svg_style_in_place(svg_reader *svg, svg_element *element, keel_vec2 viewport)
{
    svg_style style = element == keel_svg_element(svg, 0)
                          ? keel_svg_initial_style(viewport)
                          : keel_svg_style_in_place(svg, keel_svg_element(svg, element->parent), viewport);
    svg->work += 8 * KEEL_SVG_STEP_COST;
    keel_svg_apply_style(svg, element, &style);
    return style;
}
