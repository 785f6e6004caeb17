/* The SVG reader: text becomes a tree of elements, styles are cascaded onto it, and a walk turns it into a drawing.
 * The first fault is kept and the steps after it do little, so callers seldom check. */
#ifndef KEEL_IMPORT_SVG_SVG_H
#define KEEL_IMPORT_SVG_SVG_H

#include "draw/affine.h"
#include "draw/drawing_format.h"
#include "import/buffer.h"
#include "import/json.h"

/* docs/limits.md gives these. */
enum {
    KEEL_SVG_TEXT_LIMIT = 32 << 20,
    KEEL_SVG_ELEMENT_LIMIT = 200000, /* in the file, and again with each <use> written out */
    KEEL_SVG_NAMESPACE_LIMIT = 255,
    KEEL_SVG_NODE_LIMIT = 500000,
    KEEL_SVG_WORK_LIMIT = 100000000, /* about one for each character read, however often that is */
    KEEL_SVG_STEP_COST = 8,          /* the work of a step that reads few characters or none */
    KEEL_SVG_CHAIN_LIMIT = 16,       /* of gradients, or of clip paths, that refer to each other */
    KEEL_SVG_WARNING_LIMIT = 100
};
#define KEEL_SVG_COORDINATE_LIMIT 1e9f

#define KEEL_SVG_BLANKS " \t\r\n\f"

/* The attributes that are read. Those from SVG_FILL on are properties, which a style may set too. */
/* clang-format off */
#define KEEL_SVG_KEYS(KEY) \
    KEY(ID, "id") KEY(CLASS, "class") KEY(STYLE, "style") KEY(HREF, "href") KEY(D, "d") KEY(POINTS, "points") \
    KEY(X, "x") KEY(Y, "y") KEY(WIDTH, "width") KEY(HEIGHT, "height") KEY(CX, "cx") KEY(CY, "cy") KEY(R, "r") \
    KEY(RX, "rx") KEY(RY, "ry") KEY(X1, "x1") KEY(Y1, "y1") KEY(X2, "x2") KEY(Y2, "y2") KEY(FX, "fx") KEY(FY, "fy") \
    KEY(FR, "fr") KEY(OFFSET, "offset") KEY(VIEW_BOX, "viewBox") KEY(ASPECT, "preserveAspectRatio") \
    KEY(GRADIENT_UNITS, "gradientUnits") KEY(GRADIENT_TRANSFORM, "gradientTransform") KEY(SPREAD, "spreadMethod") \
    KEY(CLIP_UNITS, "clipPathUnits") KEY(EXTENSIONS, "requiredExtensions") \
    KEY(CENTER_X, "transform-center-x") KEY(CENTER_Y, "transform-center-y") \
    KEY(FILL, "fill") KEY(STROKE, "stroke") KEY(COLOR, "color") KEY(STOP_COLOR, "stop-color") \
    KEY(OPACITY, "opacity") KEY(FILL_OPACITY, "fill-opacity") KEY(STROKE_OPACITY, "stroke-opacity") \
    KEY(STOP_OPACITY, "stop-opacity") KEY(FILL_RULE, "fill-rule") KEY(CLIP_RULE, "clip-rule") \
    KEY(STROKE_WIDTH, "stroke-width") KEY(JOIN, "stroke-linejoin") KEY(CAP, "stroke-linecap") \
    KEY(MITER_LIMIT, "stroke-miterlimit") KEY(DASHES, "stroke-dasharray") KEY(DASH_OFFSET, "stroke-dashoffset") \
    KEY(PAINT_ORDER, "paint-order") KEY(TRANSFORM, "transform") KEY(DISPLAY, "display") KEY(VISIBILITY, "visibility") \
    KEY(OVERFLOW, "overflow") KEY(CLIP_PATH, "clip-path") KEY(MASK, "mask") KEY(FILTER, "filter") \
    KEY(MARKER, "marker") KEY(MARKER_START, "marker-start") KEY(MARKER_MID, "marker-mid") \
    KEY(MARKER_END, "marker-end") KEY(BLEND, "mix-blend-mode") KEY(VECTOR_EFFECT, "vector-effect") \
    KEY(TRANSFORM_ORIGIN, "transform-origin")
/* clang-format on */

#define KEEL_SVG_KEY_CONSTANT(constant, name) SVG_##constant,
typedef enum svg_key { KEEL_SVG_KEYS(KEEL_SVG_KEY_CONSTANT) SVG_KEY_COUNT } svg_key;

typedef enum svg_tag {
    SVG_TAG_IGNORED,
    SVG_TAG_STYLE,
    SVG_TAG_CLIP_PATH,
    SVG_TAG_LINEAR_GRADIENT,
    SVG_TAG_RADIAL_GRADIENT,
    SVG_TAG_STOP,
    SVG_TAG_UNSUPPORTED, /* it and those after it are meant to be drawn */
    SVG_TAG_SVG,
    SVG_TAG_GROUP,
    SVG_TAG_SWITCH,
    SVG_TAG_USE,
    SVG_TAG_SYMBOL,
    SVG_TAG_PATH, /* it and those after it are shapes */
    SVG_TAG_RECT,
    SVG_TAG_CIRCLE,
    SVG_TAG_ELLIPSE,
    SVG_TAG_LINE,
    SVG_TAG_POLYLINE,
    SVG_TAG_POLYGON
} svg_tag;

/* Text is an offset among the reader's strings, with no blank at either end. */
typedef struct svg_attribute {
    svg_key key;
    int32_t text, length;
} svg_attribute;

/* Links are indices. The root is 0 and is nobody's child or sibling, so 0 also stands for none. */
typedef struct svg_element {
    svg_tag tag;
    int32_t name, line;
    int32_t parent, first_child, last_child, next;
    int32_t first_attribute, attribute_count;
    int32_t first_stop, stop_count; /* of a gradient, once they are stored */
    bool stops_stored;
    bool is_open;    /* the walk is inside it */
    uint64_t warned; /* a bit for each key, and one for the element itself */
} svg_element;

typedef struct svg_reader {
    const keel_importer *importer;
    const char *path;
    keel_error error;
    int32_t warnings, visits, nodes_read;
    int64_t work;

    keel_buffer strings, elements, attributes;
    keel_buffer css; /* the text of every <style> */
    json_t *ids;     /* to the index of the first element that has each */

    keel_buffer outline; /* the nodes of the shape in hand */
    keel_buffer parts, items, strokes, gradients, stops, nodes, names;
    keel_rect page;           /* art is cropped to this */
    keel_transform root_view; /* from the root's units to the drawing's */
} svg_reader;

#define SVG_ITEMS(buffer, type) ((type *)(void *)(buffer).bytes)
#define SVG_COUNT(buffer, type) ((int32_t)((buffer).size / sizeof(type)))

/* document.c */

void keel_svg_parse(svg_reader *svg, const char *text, size_t size);
/* SVG_KEY_COUNT if there is none of that name. */
svg_key keel_svg_key(const char *name);
const char *keel_svg_key_name(svg_key key);
svg_element *keel_svg_element(const svg_reader *svg, int32_t index);
/* NULL for an index of 0. */
svg_element *keel_svg_link(const svg_reader *svg, int32_t index);
const char *keel_svg_string(const svg_reader *svg, int32_t offset);
/* NULL if the element has no such attribute, or an empty one. */
const char *keel_svg_get(svg_reader *svg, const svg_element *element, svg_key key);
bool keel_svg_is(svg_reader *svg, const svg_element *element, svg_key key, const char *value);
/* What "#id" or "url(#id)" names, or NULL. */
svg_element *keel_svg_find(svg_reader *svg, const char *reference);
/* The same for an attribute, with a warning if it names nothing. */
svg_element *keel_svg_follow(svg_reader *svg, svg_element *element, svg_key key);

/* Both put the file, the line and the element before the message. An element is warned about each key once. */
void keel_svg_fail(svg_reader *svg, const svg_element *element, keel_status status, const char *format, ...)
    KEEL_PRINTF(4);
void keel_svg_warn(svg_reader *svg, svg_element *element, svg_key key, const char *format, ...) KEEL_PRINTF(4);
/* False once there is a fault; too much work is one, and is blamed on `element`. */
bool keel_svg_may_go_on(svg_reader *svg, const svg_element *element);

/* css.c: gives each element the properties that win for it, as if they were its attributes. */
void keel_svg_cascade(svg_reader *svg);

/* values.c. A scanner steps past what it reads and any comma after it, or returns false and stays. */

bool keel_svg_scan_number(const char **text, double *number);
bool keel_svg_scan_word(const char **text, const char *word);
/* A length in any unit, where 100% is `whole`. */
bool keel_svg_scan_length(const char **text, float whole, float *length);
bool keel_svg_parse_length(const char *text, float whole, float *length);
float keel_svg_length(svg_reader *svg, const svg_element *element, svg_key key, float whole, float otherwise);
keel_transform keel_svg_transform(svg_reader *svg, const svg_element *element, svg_key key);
/* False if it has none. */
bool keel_svg_view_box(svg_reader *svg, const svg_element *element, keel_rect *box);
/* Fits `box` into `port` as the element's preserveAspectRatio says. */
keel_transform keel_svg_fit(svg_reader *svg, const svg_element *element, keel_rect box, keel_rect port);
/* What 100% is for a length that runs along neither axis. */
float keel_svg_diagonal(keel_vec2 viewport);

/* color.c */
bool keel_svg_parse_color(const char *text, keel_color *color);

/* style.c */

typedef struct svg_paint {
    keel_color color; /* transparent for none */
    bool is_current_color;
    svg_element *gradient;
    float opacity;
} svg_paint;

/* What an element inherits. */
typedef struct svg_style {
    svg_paint fill, stroke;
    keel_color color;
    keel_stroke pen;
    keel_fill_rule fill_rule, clip_rule;
    bool hidden, stroke_first;
    const char *dashes;
    float dash_offset;
    keel_vec2 viewport;
} svg_style;

svg_style keel_svg_initial_style(keel_vec2 viewport);
void keel_svg_apply_style(svg_reader *svg, svg_element *element, svg_style *style);
/* The style that it has where it stands in the file. */
svg_style keel_svg_style_in_place(svg_reader *svg, svg_element *element, keel_vec2 viewport);
float keel_svg_opacity(svg_reader *svg, svg_element *element, svg_key key, float otherwise);
keel_color keel_svg_color(svg_reader *svg, svg_element *element, svg_key key, keel_color current, keel_color otherwise);

/* shapes.c: the outline lasts until the next call. */
keel_outline keel_svg_outline(svg_reader *svg, svg_element *element, keel_vec2 viewport);
/* Makes room in such an outline for one more shape or segment. False past the limit. */
bool keel_svg_make_room(svg_reader *svg, const svg_element *element, keel_outline *outline);

/* dashes.c: the outline, cut as the style says. It takes the place of the one given. */
keel_outline keel_svg_dash(svg_reader *svg, svg_element *element, keel_outline outline, const svg_style *style);

/* gradient.c: stores the gradient as it falls on a shape with these bounds, and returns its index, or -1 if it paints
 * nothing. */
int32_t keel_svg_add_gradient(svg_reader *svg, svg_element *gradient, keel_rect bounds, keel_transform transform,
                              keel_vec2 viewport);

/* items.c */

/* What an element added to the drawing. */
typedef struct svg_output {
    int32_t first_item, first_part;
    keel_rect drawn;  /* inside out if nothing is */
    keel_rect extent; /* with the shapes that have no paint */
    int32_t layer_depth;
} svg_output;

/* The nodes from `first_node` to the last one stored. */
typedef struct svg_clip {
    int32_t first_node;
    keel_fill_rule rule;
    int32_t shape_count;
} svg_clip;

svg_output keel_svg_begin_output(const svg_reader *svg);
void keel_svg_merge_output(svg_output *whole, const svg_output *part);
void keel_svg_add_shape(svg_reader *svg, svg_element *element, const svg_style *style, keel_transform transform,
                        svg_output *output);
svg_clip keel_svg_begin_clip(const svg_reader *svg);
void keel_svg_add_to_clip(svg_reader *svg, svg_element *element, svg_clip *clip, const keel_outline *outline,
                          keel_transform transform, keel_fill_rule rule);
/* Each of these applies to all of `output`, and adds a layer only if nothing simpler gives the same picture. */
void keel_svg_clip(svg_reader *svg, const svg_element *element, const svg_clip *clip, svg_output *output);
void keel_svg_crop(svg_reader *svg, svg_element *element, keel_rect rect, keel_transform transform, svg_output *output);
void keel_svg_fade(svg_reader *svg, const svg_element *element, float opacity, svg_output *output);

/* walk.c: fills the reader's tables, and returns the header but for its size and counts. */
keel_drawing_header keel_svg_walk(svg_reader *svg);

#endif
