/* Gradients, which take whatever they leave unsaid from the one that their href names. */
#include "import/svg/svg.h"

typedef struct lineage {
    svg_reader *svg;
    svg_element *members[KEEL_SVG_CHAIN_LIMIT];
    int32_t count;
} lineage;

static lineage trace_lineage(svg_reader *svg, svg_element *gradient)
{
    lineage family = {svg};
    while (gradient && (gradient->tag == SVG_TAG_LINEAR_GRADIENT || gradient->tag == SVG_TAG_RADIAL_GRADIENT)) {
        if (family.count == KEEL_SVG_CHAIN_LIMIT) {
            keel_svg_fail(svg, family.members[0], KEEL_LIMIT,
                          "its href leads round in a circle, or past the limit of %d gradients; give it its own stops",
                          KEEL_SVG_CHAIN_LIMIT);
            break;
        }
        family.members[family.count++] = gradient;
        gradient = keel_svg_follow(svg, gradient, SVG_HREF);
    }
    return family;
}

/* The nearest that has the attribute, or else the first. */
static const svg_element *owner(const lineage *family, svg_key key)
{
    for (int32_t i = 0; i < family->count; i++) {
        if (keel_svg_get(family->svg, family->members[i], key)) {
            return family->members[i];
        }
    }
    return family->members[0];
}

static float length(const lineage *family, svg_key key, float whole, float otherwise)
{
    return keel_svg_length(family->svg, owner(family, key), key, whole, otherwise);
}

static bool says(const lineage *family, svg_key key, const char *value)
{
    return keel_svg_is(family->svg, owner(family, key), key, value);
}

static void thin_stops(svg_reader *svg, svg_element *gradient)
{
    keel_svg_warn(svg, gradient, SVG_KEY_COUNT, "only %d of its %d stops are kept", KEEL_GRADIENT_MAX_STOPS,
                  (int)gradient->stop_count);
    keel_gradient_stop *stops = SVG_ITEMS(svg->stops, keel_gradient_stop) + gradient->first_stop;
    for (int32_t i = 0; i < KEEL_GRADIENT_MAX_STOPS; i++) {
        stops[i] = stops[i * (gradient->stop_count - 1) / (KEEL_GRADIENT_MAX_STOPS - 1)];
    }
    gradient->stop_count = KEEL_GRADIENT_MAX_STOPS;
    svg->stops.size = (size_t)(gradient->first_stop + gradient->stop_count) * sizeof *stops;
}

/* Once, however many shapes share them. */
static void store_stops(svg_reader *svg, svg_element *gradient)
{
    if (gradient->stops_stored) {
        return;
    }
    keel_color current = keel_svg_style_in_place(svg, gradient, (keel_vec2){0}).color;
    gradient->stops_stored = true;
    gradient->first_stop = SVG_COUNT(svg->stops, keel_gradient_stop);
    for (svg_element *child = keel_svg_link(svg, gradient->first_child); child;
         child = keel_svg_link(svg, child->next)) {
        if (child->tag == SVG_TAG_STOP) {
            keel_color own = keel_svg_color(svg, child, SVG_COLOR, current, current);
            keel_color color = keel_svg_color(svg, child, SVG_STOP_COLOR, own, KEEL_BLACK);
            keel_gradient_stop stop = {keel_svg_length(svg, child, SVG_OFFSET, 1.0f, 0.0f),
                                       keel_color_fade(color, keel_svg_opacity(svg, child, SVG_STOP_OPACITY, 1.0f))};
            keel_buffer_add(&svg->stops, &stop, sizeof stop);
        }
    }
    gradient->stop_count = SVG_COUNT(svg->stops, keel_gradient_stop) - gradient->first_stop;
    if (gradient->stop_count > KEEL_GRADIENT_MAX_STOPS) {
        thin_stops(svg, gradient);
    }
}

/* `whole` is what 100% is. */
static keel_paint geometry_of(const lineage *family, keel_vec2 whole)
{
    if (family->members[0]->tag == SVG_TAG_LINEAR_GRADIENT) {
        keel_vec2 from = {length(family, SVG_X1, whole.x, 0.0f), length(family, SVG_Y1, whole.y, 0.0f)};
        keel_vec2 to = {length(family, SVG_X2, whole.x, whole.x), length(family, SVG_Y2, whole.y, 0.0f)};
        return keel_paint_linear(from, to, NULL, 0);
    }
    keel_vec2 center = {length(family, SVG_CX, whole.x, whole.x / 2), length(family, SVG_CY, whole.y, whole.y / 2)};
    keel_vec2 focus = {length(family, SVG_FX, whole.x, center.x), length(family, SVG_FY, whole.y, center.y)};
    float radius = length(family, SVG_R, keel_svg_diagonal(whole), keel_svg_diagonal(whole) / 2);
    keel_paint paint = keel_paint_radial(center, keel_max(radius, 0.0f), NULL, 0);
    if (radius > 0.0f) {
        paint.focus = keel_vec2_scale(keel_vec2_sub(focus, center), 1.0f / radius);
    }
    if (length(family, SVG_FR, 1.0f, 0.0f) > 0.0f) {
        keel_svg_warn(family->svg, family->members[0], SVG_FR, "its fr is ignored; move its first stop out instead");
    }
    return paint;
}

int32_t keel_svg_add_gradient(svg_reader *svg, svg_element *gradient, keel_rect bounds, keel_transform transform,
                              keel_vec2 viewport)
{
    lineage family = trace_lineage(svg, gradient);
    const svg_element *with_stops = NULL;
    for (int32_t i = 0; i < family.count && !with_stops; i++) {
        store_stops(svg, family.members[i]);
        with_stops = family.members[i]->stop_count > 0 ? family.members[i] : NULL;
    }
    if (!with_stops) {
        return -1;
    }
    if (!says(&family, SVG_GRADIENT_UNITS, "userSpaceOnUse")) {
        keel_vec2 size = keel_vec2_sub(bounds.max, bounds.min);
        if (size.x == 0.0f || size.y == 0.0f) {
            return -1;
        }
        transform = keel_transform_then((keel_transform){{size.x, 0.0f}, {0.0f, size.y}, bounds.min}, transform);
        viewport = (keel_vec2){1.0f, 1.0f};
    }
    transform = keel_transform_then(
        keel_svg_transform(svg, owner(&family, SVG_GRADIENT_TRANSFORM), SVG_GRADIENT_TRANSFORM), transform);
    keel_paint paint = geometry_of(&family, viewport);
    keel_stored_gradient stored = {keel_transform_then(paint.placement, transform),
                                   paint.focus,
                                   (uint16_t)paint.kind,
                                   KEEL_SPREAD_PAD,
                                   with_stops->first_stop,
                                   with_stops->stop_count};
    if (says(&family, SVG_SPREAD, "repeat")) {
        stored.spread = KEEL_SPREAD_REPEAT;
    } else if (says(&family, SVG_SPREAD, "reflect")) {
        stored.spread = KEEL_SPREAD_REFLECT;
    }
    keel_buffer_add(&svg->gradients, &stored, sizeof stored);
    return SVG_COUNT(svg->gradients, keel_stored_gradient) - 1;
}
