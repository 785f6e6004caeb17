/* Cuts an outline into dashes. Pieces of curve stay curves, so they too are smooth at any zoom. */
#include "draw/tracer.h"
#include "import/svg/svg.h"

#include <string.h>

enum { MOST_LENGTHS = 32, STEPS_A_CURVE = 32 };

typedef struct dasher {
    svg_reader *svg;
    const svg_element *element;
    keel_outline dashes;
    float lengths[2 * MOST_LENGTHS]; /* of a dash, a gap, a dash, ... */
    int32_t count, index;
    float total;
    double left; /* of the one in hand */
} dasher;

static bool read_pattern(dasher *cutter, const char *text, float whole)
{
    int32_t count = 0;
    cutter->svg->work += (int64_t)strlen(text);
    while (count < MOST_LENGTHS && keel_svg_scan_length(&text, whole, &cutter->lengths[count])) {
        if (cutter->lengths[count] < 0.0f) {
            return false;
        }
        cutter->total += 2 * cutter->lengths[count++];
    }
    memcpy(cutter->lengths + count, cutter->lengths, (size_t)count * sizeof(float)); /* an odd list is used twice */
    cutter->count = 2 * count;
    return !*text;
}

static void next_length(dasher *cutter)
{
    cutter->index = (cutter->index + 1) % cutter->count;
    cutter->left = cutter->lengths[cutter->index];
}

static void begin_contour(dasher *cutter, keel_vec2 start, float offset)
{
    double skip = fmodf(fmodf(offset, cutter->total) + cutter->total, cutter->total);
    cutter->index = 0;
    for (cutter->left = cutter->lengths[0]; skip > 0 && skip >= cutter->left; next_length(cutter)) {
        skip -= cutter->left;
    }
    cutter->left -= skip;
    if (cutter->index % 2 == 0) {
        keel_outline_move(&cutter->dashes, start);
    }
}

static void add_piece(dasher *cutter, const keel_vec2 points[4], bool is_line, float from, float to)
{
    keel_vec2 start = keel_cubic_point(points, from), end = keel_cubic_point(points, to);
    if (is_line || from == to) {
        keel_outline_line(&cutter->dashes, end);
    } else {
        keel_outline_cubic(&cutter->dashes, keel_vec2_add_scaled(start, keel_cubic_tangent(points, from), to - from),
                           keel_vec2_add_scaled(end, keel_cubic_tangent(points, to), from - to), end);
    }
}

static void cut_segment(dasher *cutter, const keel_vec2 points[4], bool is_line)
{
    const int32_t steps = is_line ? 1 : STEPS_A_CURVE;
    float from = 0.0f;
    for (int32_t step = 0; step < steps; step++) {
        double length = keel_vec2_distance(keel_cubic_point(points, (float)step / (float)steps),
                                           keel_cubic_point(points, (float)(step + 1) / (float)steps));
        double done = 0;
        for (; cutter->left < length - done && keel_svg_make_room(cutter->svg, cutter->element, &cutter->dashes);
             next_length(cutter)) {
            done += cutter->left;
            float to = (float)((step + done / length) / steps);
            if (cutter->index % 2 == 0) {
                add_piece(cutter, points, is_line, from, to);
            } else {
                keel_outline_move(&cutter->dashes, keel_cubic_point(points, to));
            }
            from = to;
        }
        cutter->left -= length - done;
    }
    if (cutter->index % 2 == 0) {
        add_piece(cutter, points, is_line, from, 1.0f);
    }
}

keel_outline keel_svg_dash(svg_reader *svg, svg_element *element, keel_outline outline, const svg_style *style)
{
    dasher cutter = {svg, element};
    if (!read_pattern(&cutter, style->dashes, keel_svg_diagonal(style->viewport))) {
        keel_svg_warn(svg, element, SVG_DASHES,
                      "its stroke-dasharray, \"%.60s\", is not a list of up to %d lengths, and is ignored",
                      style->dashes, MOST_LENGTHS);
        return outline;
    }
    if (cutter.total == 0.0f) {
        return outline;
    }
    keel_buffer source = svg->outline;
    svg->outline = (keel_buffer){0};
    for (int32_t i = 0; i < outline.count && keel_svg_make_room(svg, element, &cutter.dashes); i++) {
        const keel_outline_node *node = &outline.nodes[i];
        if (node->verb == KEEL_OUTLINE_MOVE) {
            begin_contour(&cutter, node->point, style->dash_offset);
        } else if (node->verb == KEEL_OUTLINE_CUBIC) {
            cut_segment(&cutter, (keel_vec2[]){node[-1].point, node[0].point, node[1].point, node[2].point}, false);
            i += 2;
        } else {
            keel_vec2 from = node[-1].point, to = node->point;
            cut_segment(&cutter,
                        (keel_vec2[]){from, keel_vec2_lerp(from, to, 1.0f / 3), keel_vec2_lerp(to, from, 1.0f / 3), to},
                        true);
        }
    }
    keel_buffer_free(&source);
    svg->nodes_read += cutter.dashes.count;
    return svg->error.status == KEEL_OK ? cutter.dashes : (keel_outline){0};
}
