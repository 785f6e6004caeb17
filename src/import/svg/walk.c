/* Goes through the tree in drawing order, into each <use> and clip path as it comes to them. */
#include "import/svg/svg.h"

#include <string.h>

/* What an element gets from those around it. */
typedef struct context {
    svg_style style;
    keel_transform transform; /* to the drawing */
    int32_t depth;
    const svg_element *copier; /* the innermost <use> that this is a copy for */
    svg_clip *clip;            /* if set, shapes join it and are not drawn */
} context;

static void visit(svg_reader *svg, svg_element *element, context inside, svg_output *outer);

static void visit_children(svg_reader *svg, const svg_element *parent, const context *inside, svg_output *output)
{
    for (svg_element *child = keel_svg_link(svg, parent->first_child); child && svg->error.status == KEEL_OK;
         child = keel_svg_link(svg, child->next)) {
        svg->work += KEEL_SVG_STEP_COST;
        /* Illustrator puts its own data first in a <switch>, under an extension that only it has. */
        if (child->tag < SVG_TAG_UNSUPPORTED || child->tag == SVG_TAG_SYMBOL ||
            keel_svg_get(svg, child, SVG_EXTENSIONS)) {
            continue;
        }
        visit(svg, child, *inside, output);
        if (parent->tag == SVG_TAG_SWITCH) {
            break;
        }
    }
}

static bool crops(svg_reader *svg, const svg_element *element)
{
    return !keel_svg_is(svg, element, SVG_OVERFLOW, "visible") && !keel_svg_is(svg, element, SVG_OVERFLOW, "auto");
}

static void enter_view_box(svg_reader *svg, const svg_element *element, keel_rect port, context *inside)
{
    keel_rect box = {.max = keel_vec2_sub(port.max, port.min)};
    keel_transform view =
        keel_svg_view_box(svg, element, &box) ? keel_svg_fit(svg, element, box, port) : keel_transform_move(port.min);
    inside->transform = keel_transform_then(view, inside->transform);
    inside->style.viewport = keel_vec2_sub(box.max, box.min);
}

static keel_vec2 position_of(svg_reader *svg, const svg_element *element, keel_vec2 viewport)
{
    return (keel_vec2){keel_svg_length(svg, element, SVG_X, viewport.x, 0.0f),
                       keel_svg_length(svg, element, SVG_Y, viewport.y, 0.0f)};
}

static keel_vec2 size_of(svg_reader *svg, const svg_element *element, keel_vec2 viewport, keel_vec2 otherwise)
{
    return (keel_vec2){keel_svg_length(svg, element, SVG_WIDTH, viewport.x, otherwise.x),
                       keel_svg_length(svg, element, SVG_HEIGHT, viewport.y, otherwise.y)};
}

/* A <symbol> or an inner <svg>, whose size the <use> that names it may set. */
static void visit_viewport(svg_reader *svg, svg_element *element, context inside, svg_output *output)
{
    const keel_transform outside = inside.transform;
    const keel_vec2 viewport = inside.style.viewport;
    keel_vec2 corner = position_of(svg, element, viewport), size = size_of(svg, element, viewport, viewport);
    if (inside.copier && keel_svg_find(svg, keel_svg_get(svg, inside.copier, SVG_HREF)) == element) {
        size = size_of(svg, inside.copier, viewport, size);
    }
    if (size.x <= 0.0f || size.y <= 0.0f) {
        return;
    }
    keel_rect port = {corner, keel_vec2_add(corner, size)};
    enter_view_box(svg, element, port, &inside);
    visit_children(svg, element, &inside, output);
    if (!inside.clip && crops(svg, element)) {
        keel_svg_crop(svg, element, port, outside, output);
    }
}

static void visit_use(svg_reader *svg, svg_element *use, context inside, svg_output *output)
{
    svg_element *target = keel_svg_follow(svg, use, SVG_HREF);
    if (target && target->is_open) {
        keel_svg_fail(svg, use, KEEL_MALFORMED, "it copies \"%.60s\", which holds this same copy; break the circle",
                      keel_svg_get(svg, use, SVG_HREF));
    } else if (target) {
        inside.copier = use;
        visit(svg, target, inside, output);
    }
}

static void visit_content(svg_reader *svg, svg_element *element, const context *inside, svg_output *output)
{
    if (element->tag == SVG_TAG_USE) {
        visit_use(svg, element, *inside, output);
    } else if (element->tag == SVG_TAG_SYMBOL || (element->tag == SVG_TAG_SVG && inside->depth > 1)) {
        visit_viewport(svg, element, *inside, output);
    } else if (element->tag < SVG_TAG_PATH) {
        visit_children(svg, element, inside, output);
    } else if (!inside->clip) {
        keel_svg_add_shape(svg, element, &inside->style, inside->transform, output);
    } else if (!inside->style.hidden) {
        keel_outline outline = keel_svg_outline(svg, element, inside->style.viewport);
        keel_svg_add_to_clip(svg, element, inside->clip, &outline, inside->transform, inside->style.clip_rule);
    }
}

/* A clip path may have a clip path of its own. */
static void apply_clip_paths(svg_reader *svg, svg_element *element, const context *inside, svg_output *output)
{
    svg_element *path = element;
    for (int32_t count = 0; keel_svg_may_go_on(svg, element) && (path = keel_svg_follow(svg, path, SVG_CLIP_PATH));
         count++) {
        if (count == KEEL_SVG_CHAIN_LIMIT) {
            keel_svg_fail(svg, element, KEEL_LIMIT,
                          "its clip-path leads round in a circle, or past the limit of %d; release some",
                          KEEL_SVG_CHAIN_LIMIT);
            return;
        }
        if (inside->clip || path->tag != SVG_TAG_CLIP_PATH ||
            keel_svg_is(svg, path, SVG_CLIP_UNITS, "objectBoundingBox")) {
            keel_svg_warn(svg, element, SVG_CLIP_PATH,
                          "its clip-path is ignored; use a <clipPath> of unclipped shapes, in userSpaceOnUse units");
            return;
        }
        svg_clip clip = keel_svg_begin_clip(svg);
        context within = {keel_svg_style_in_place(svg, path, inside->style.viewport),
                          keel_transform_then(keel_svg_transform(svg, path, SVG_TRANSFORM), inside->transform),
                          inside->depth, .clip = &clip};
        svg_output nothing = keel_svg_begin_output(svg);
        visit_children(svg, path, &within, &nothing);
        keel_svg_clip(svg, element, &clip, output);
    }
}

static void warn_of_element(svg_reader *svg, svg_element *element)
{
    const char *name = keel_svg_string(svg, element->name);
    const char *mend = strcmp(name, "text") == 0 || strcmp(name, "flowRoot") == 0 ? "convert the text to paths"
                       : strcmp(name, "image") == 0 ? "import the picture as a file of its own"
                                                    : "only shapes, groups and copies are";
    keel_svg_warn(svg, element, SVG_KEY_COUNT, "it is not drawn; %s", mend);
}

static void warn_of_effects(svg_reader *svg, svg_element *element)
{
    static const svg_key effects[] = {SVG_FILTER,     SVG_MASK,  SVG_MARKER,        SVG_MARKER_START,    SVG_MARKER_MID,
                                      SVG_MARKER_END, SVG_BLEND, SVG_VECTOR_EFFECT, SVG_TRANSFORM_ORIGIN};
    for (int32_t i = 0; i < KEEL_COUNT_OF(effects); i++) {
        const char *value = keel_svg_get(svg, element, effects[i]);
        if (!value || strcmp(value, "none") == 0 || strcmp(value, "normal") == 0) {
            continue;
        }
        const svg_element *effect = keel_svg_find(svg, value);
        if (effect) {
            keel_svg_warn(svg, element, effects[i], "it is drawn without its %s, the <%.40s> on line %d; %s",
                          keel_svg_key_name(effects[i]), keel_svg_string(svg, effect->name), (int)effect->line,
                          effects[i] == SVG_MASK ? "use a clip path" : "make that of plain shapes");
        } else {
            keel_svg_warn(svg, element, effects[i], "it is drawn without its %s, \"%.60s\"",
                          keel_svg_key_name(effects[i]), value);
        }
    }
    for (svg_element *child = keel_svg_link(svg, element->first_child); child && element->tag >= SVG_TAG_PATH;
         child = keel_svg_link(svg, child->next)) {
        svg->work += KEEL_SVG_STEP_COST;
        if (child->tag == SVG_TAG_UNSUPPORTED) {
            warn_of_element(svg, child); /* such as <animate> */
        }
    }
}

/* Returns the part's index, or -1. A copy makes none, since its ids are those of the original. */
static int32_t begin_part(svg_reader *svg, const svg_element *element, const context *inside)
{
    const char *id = inside->copier || inside->clip ? NULL : keel_svg_get(svg, element, SVG_ID);
    if (!id) {
        return -1;
    }
    keel_stored_part part = {.name = (int32_t)svg->names.size};
    keel_buffer_add(&svg->names, id, strlen(id) + 1);
    keel_buffer_add(&svg->parts, &part, sizeof part);
    return svg->parts.failed ? -1 : SVG_COUNT(svg->parts, keel_stored_part) - 1;
}

static keel_rect or_zero(keel_rect bounds)
{
    return bounds.min.x <= bounds.max.x ? bounds : (keel_rect){0};
}

/* Inkscape measures a rotation centre from the middle, in the root's units, with y upwards. */
static void end_part(svg_reader *svg, const svg_element *element, int32_t index, const svg_output *output)
{
    keel_stored_part *part = SVG_ITEMS(svg->parts, keel_stored_part) + index;
    keel_vec2 offset = {keel_svg_length(svg, element, SVG_CENTER_X, 0.0f, 0.0f),
                        -keel_svg_length(svg, element, SVG_CENTER_Y, 0.0f, 0.0f)};
    offset = keel_affine_vector(&svg->root_view, offset);
    part->first = output->first_item;
    part->end = SVG_COUNT(svg->items, keel_stored_item);
    part->bounds = or_zero(output->extent);
    part->pivot = keel_vec2_lerp(part->bounds.min, part->bounds.max, 0.5f);
    part->pivot = keel_point_is_finite(offset) ? keel_vec2_add(part->pivot, offset) : part->pivot;
}

static bool should_visit(svg_reader *svg, svg_element *element, const context *inside)
{
    if (++svg->visits > KEEL_SVG_ELEMENT_LIMIT) {
        keel_svg_fail(svg, inside->copier ? inside->copier : element, KEEL_LIMIT,
                      "with its copies written out, the file is past the limit of %d elements; use fewer",
                      KEEL_SVG_ELEMENT_LIMIT);
    } else if (inside->depth == KEEL_IMPORT_DEPTH_LIMIT) {
        keel_svg_fail(svg, element, KEEL_LIMIT, "groups and copies nest past the limit of %d levels; ungroup some",
                      KEEL_IMPORT_DEPTH_LIMIT);
    }
    if (!keel_svg_may_go_on(svg, element) || keel_svg_is(svg, element, SVG_DISPLAY, "none")) {
        return false;
    }
    if (element->tag == SVG_TAG_UNSUPPORTED) {
        warn_of_element(svg, element);
    }
    return element->tag >= SVG_TAG_SVG;
}

static void visit(svg_reader *svg, svg_element *element, context inside, svg_output *outer)
{
    if (!should_visit(svg, element, &inside)) {
        return;
    }
    inside.depth++;
    keel_svg_apply_style(svg, element, &inside.style);
    inside.transform = keel_transform_then(keel_svg_transform(svg, element, SVG_TRANSFORM), inside.transform);
    if (element->tag == SVG_TAG_USE) {
        inside.transform = keel_transform_then(keel_transform_move(position_of(svg, element, inside.style.viewport)),
                                               inside.transform);
    }
    warn_of_effects(svg, element);

    int32_t part = begin_part(svg, element, &inside);
    svg_output output = keel_svg_begin_output(svg);
    element->is_open = true;
    visit_content(svg, element, &inside, &output);
    element->is_open = false;
    apply_clip_paths(svg, element, &inside, &output);
    keel_svg_fade(svg, element, keel_svg_opacity(svg, element, SVG_OPACITY, 1.0f), &output);
    if (part >= 0) {
        end_part(svg, element, part, &output);
    }
    keel_svg_merge_output(outer, &output);
}

/* A side that is missing or in percent follows the view box. Without one it is 0, and the art decides. */
static keel_vec2 page_size(svg_reader *svg, const svg_element *root)
{
    keel_vec2 size = size_of(svg, root, (keel_vec2){0}, (keel_vec2){0});
    keel_rect box;
    if (keel_svg_view_box(svg, root, &box)) {
        keel_vec2 natural = keel_vec2_sub(box.max, box.min);
        float scale = size.x != 0.0f ? size.x / natural.x : size.y != 0.0f ? size.y / natural.y : 1.0f;
        size = (keel_vec2){size.x != 0.0f ? size.x : natural.x * scale, size.y != 0.0f ? size.y : natural.y * scale};
    }
    if (size.x < 0.0f || size.y < 0.0f) {
        keel_svg_fail(svg, root, KEEL_MALFORMED, "its width or height is negative; make both positive");
    } else if (!(size.x < KEEL_SVG_COORDINATE_LIMIT && size.y < KEEL_SVG_COORDINATE_LIMIT)) {
        keel_svg_fail(svg, root, KEEL_LIMIT, "the page is past the limit of %.0f pixels a side; scale it down",
                      (double)KEEL_SVG_COORDINATE_LIMIT);
    }
    return size;
}

keel_drawing_header keel_svg_walk(svg_reader *svg)
{
    svg_element *root = keel_svg_element(svg, 0);
    keel_vec2 size = page_size(svg, root);
    bool has_page = size.x > 0.0f && size.y > 0.0f;
    context outside = {keel_svg_initial_style(size), keel_transform_identity()};
    enter_view_box(svg, root, (keel_rect){.max = size}, &outside);
    svg->root_view = outside.transform;
    svg->page = has_page && crops(svg, root) ? (keel_rect){.max = size} : keel_bounds_grow((keel_rect){0}, INFINITY);

    svg_output output = keel_svg_begin_output(svg);
    visit(svg, root, outside, &output);
    keel_rect bounds = or_zero(output.drawn);
    size = (keel_vec2){size.x > 0.0f ? size.x : keel_max(bounds.max.x, 0.0f),
                       size.y > 0.0f ? size.y : keel_max(bounds.max.y, 0.0f)};
    return (keel_drawing_header){{.width = size.x, size.y, bounds}, .layer_depth = output.layer_depth};
}
