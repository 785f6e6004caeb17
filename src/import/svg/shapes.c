/* Path data and the basic shapes, as outlines. */
#include "import/svg/svg.h"

#include <string.h>

bool keel_svg_make_room(svg_reader *svg, const svg_element *element, keel_outline *outline)
{
    if (svg->nodes_read + outline->count > KEEL_SVG_NODE_LIMIT) {
        keel_svg_fail(svg, element, KEEL_LIMIT,
                      "with its copies and dashes written out, the file is past the limit of %d points; simplify it",
                      KEEL_SVG_NODE_LIMIT);
    }
    if (SVG_COUNT(svg->outline, keel_outline_node) < outline->count + KEEL_OUTLINE_SHAPE_NODES &&
        !keel_buffer_grow(&svg->outline, sizeof(keel_outline_node[KEEL_OUTLINE_SHAPE_NODES]))) {
        keel_svg_fail(svg, element, KEEL_LIMIT, "memory ran out");
    }
    outline->nodes = SVG_ITEMS(svg->outline, keel_outline_node);
    outline->capacity = SVG_COUNT(svg->outline, keel_outline_node);
    return svg->error.status == KEEL_OK;
}

/* In doubles, so that a long run of relative steps does not drift. */
typedef struct position {
    double x, y;
} position;

typedef struct turtle {
    keel_outline *outline;
    position at, start;
    position control; /* the last curve's last */
    char curve;       /* 'C' or 'Q' after such a curve, or else 0 */
} turtle;

static keel_vec2 narrow(position point)
{
    return (keel_vec2){fabs(point.x) < 1e30 ? (float)point.x : INFINITY,
                       fabs(point.y) < 1e30 ? (float)point.y : INFINITY};
}

/* `pattern` has a letter for each: x and y are coordinates, n is a plain number, and f is a flag of one digit. */
static bool scan_arguments(const char **text, const char *pattern, position base, double *values)
{
    for (; *pattern; pattern++, values++) {
        if (*pattern == 'f') {
            *values = **text == '1';
            if (!keel_svg_scan_word(text, *values == 1 ? "1" : "0")) {
                return false;
            }
        } else if (keel_svg_scan_number(text, values)) {
            *values += *pattern == 'x' ? base.x : *pattern == 'y' ? base.y : 0;
        } else {
            return false;
        }
    }
    return true;
}

static position mirrored_control(const turtle *pen, char curve)
{
    return pen->curve == curve ? (position){2 * pen->at.x - pen->control.x, 2 * pen->at.y - pen->control.y} : pen->at;
}

static void obey(turtle *pen, char command, const double *values, position to)
{
    position first = {values[0], values[1]};
    char curve = 0;
    if (command == 'M') {
        keel_outline_move(pen->outline, narrow(pen->start = to));
    } else if (command == 'Z') {
        keel_outline_close(pen->outline);
    } else if (command == 'C' || command == 'S') {
        position second = command == 'C' ? (position){values[2], values[3]} : first;
        keel_outline_cubic(pen->outline, narrow(command == 'C' ? first : mirrored_control(pen, 'C')), narrow(second),
                           narrow(to));
        pen->control = second;
        curve = 'C';
    } else if (command == 'Q' || command == 'T') {
        pen->control = command == 'Q' ? first : mirrored_control(pen, 'Q');
        keel_outline_quadratic(pen->outline, narrow(pen->control), narrow(to));
        curve = 'Q';
    } else if (command == 'A') {
        keel_outline_arc_to(pen->outline, narrow(first), (float)fmod(values[2], 360) * (KEEL_PI / 180), values[3] == 1,
                            values[4] == 1, narrow(to));
    } else {
        keel_outline_line(pen->outline, narrow(to));
    }
    pen->at = to;
    pen->curve = curve;
}

static bool scan_segment(const char **text, char letter, turtle *pen)
{
    static const char commands[] = "MLHVCSQTAZ";
    static const char *const patterns[] = {"xy", "xy", "x", "y", "xyxyxy", "xyxy", "xyxy", "xy", "nnnffxy", ""};
    char command = (char)(letter & ~0x20);
    const char *known = command ? strchr(commands, command) : NULL;
    double values[7] = {0};
    if (!known || (pen->outline->count == 0 && command != 'M') ||
        !scan_arguments(text, patterns[known - commands], letter == command ? (position){0} : pen->at, values)) {
        return false;
    }
    position to = command == 'Z' ? pen->start : pen->at;
    for (const char *pattern = patterns[known - commands], *at = pattern; *at; at++) {
        to = (position){*at == 'x' ? values[at - pattern] : to.x, *at == 'y' ? values[at - pattern] : to.y};
    }
    obey(pen, command, values, to);
    return true;
}

/* A list of points is path data that has no letters. */
static void read_data(svg_reader *svg, const svg_element *element, svg_key key, keel_outline *outline)
{
    const char *data = keel_svg_get(svg, element, key);
    turtle pen = {outline};
    char letter = key == SVG_POINTS ? 'M' : 0;
    for (const char *text = data && strcmp(data, "none") != 0 ? data : "";
         *text && keel_svg_make_room(svg, element, outline);) {
        const char *start = text;
        if (key == SVG_D && *text >= 'A') {
            letter = *text++;
            text += strspn(text, KEEL_SVG_BLANKS ",");
        }
        if (!scan_segment(&text, letter, &pen)) {
            keel_svg_fail(svg, element, KEEL_MALFORMED, "its %s is broken at character %d, \"%.24s\"; %s",
                          key == SVG_D ? "path data" : "list of points", (int)(start - data) + 1, start,
                          key == SVG_D ? "start with M, and give each command all its numbers"
                                       : "give each an x and a y");
        }
        svg->work += KEEL_SVG_STEP_COST;
        letter = (char)(letter == 'M' ? 'L' : letter == 'm' ? 'l' : (letter | 0x20) == 'z' ? 0 : letter);
    }
}

static keel_vec2 read_pair(svg_reader *svg, const svg_element *element, svg_key x, keel_vec2 viewport, float otherwise)
{
    return (keel_vec2){keel_svg_length(svg, element, x, viewport.x, otherwise),
                       keel_svg_length(svg, element, (svg_key)(x + 1), viewport.y, otherwise)};
}

/* Either radius stands in for the other. */
static keel_vec2 read_radii(svg_reader *svg, const svg_element *element, keel_vec2 viewport)
{
    keel_vec2 radii = read_pair(svg, element, SVG_RX, viewport, -1.0f);
    return (keel_vec2){radii.x < 0.0f ? radii.y : radii.x, radii.y < 0.0f ? radii.x : radii.y};
}

static void read_shape(svg_reader *svg, const svg_element *element, keel_vec2 viewport, keel_outline *outline)
{
    if (element->tag == SVG_TAG_RECT) {
        keel_vec2 corner = read_pair(svg, element, SVG_X, viewport, 0.0f);
        keel_vec2 size = read_pair(svg, element, SVG_WIDTH, viewport, 0.0f);
        if (size.x > 0.0f && size.y > 0.0f) {
            keel_outline_rect(outline, (keel_rect){corner, keel_vec2_add(corner, size)},
                              read_radii(svg, element, viewport));
        }
    } else if (element->tag == SVG_TAG_CIRCLE || element->tag == SVG_TAG_ELLIPSE) {
        float radius = keel_svg_length(svg, element, SVG_R, keel_svg_diagonal(viewport), 0.0f);
        keel_vec2 radii =
            element->tag == SVG_TAG_CIRCLE ? (keel_vec2){radius, radius} : read_radii(svg, element, viewport);
        if (radii.x > 0.0f && radii.y > 0.0f) {
            keel_outline_ellipse(outline, read_pair(svg, element, SVG_CX, viewport, 0.0f), radii);
        }
    } else if (element->tag == SVG_TAG_LINE) {
        keel_outline_move(outline, read_pair(svg, element, SVG_X1, viewport, 0.0f));
        keel_outline_line(outline, read_pair(svg, element, SVG_X2, viewport, 0.0f));
    } else {
        read_data(svg, element, element->tag == SVG_TAG_PATH ? SVG_D : SVG_POINTS, outline);
        if (element->tag == SVG_TAG_POLYGON) {
            keel_outline_close(outline);
        }
    }
}

keel_outline keel_svg_outline(svg_reader *svg, svg_element *element, keel_vec2 viewport)
{
    keel_outline outline = {0};
    if (keel_svg_make_room(svg, element, &outline)) {
        read_shape(svg, element, viewport, &outline);
    }
    svg->nodes_read += outline.count;
    return svg->error.status == KEEL_OK ? outline : (keel_outline){0};
}
