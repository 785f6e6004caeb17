/* Heat maps: the level, drawn once from its tiles and objects, and each kind of event's counts over it. */
#include "lab/chart.h"

#include "import/picture.h"
#include "keel/tile_draw.h"
#include "lab/table.h"

#include <math.h>
#include <stdlib.h>

enum { PICTURE_SIDE = 1024, BINS_ACROSS = 72 };

static const keel_rect nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static keel_rect include(keel_rect rect, keel_vec2 point)
{
    return (keel_rect){{keel_min(rect.min.x, point.x), keel_min(rect.min.y, point.y)},
                       {keel_max(rect.max.x, point.x), keel_max(rect.max.y, point.y)}};
}

static float longer_side(keel_rect rect)
{
    return keel_max(rect.max.x - rect.min.x, rect.max.y - rect.min.y);
}

static keel_rect extent_of(const keel_map *level)
{
    keel_vec2 tile = {(float)level->tile_width, (float)level->tile_height};
    keel_vec2 corner = {(float)level->bounds.x * tile.x, (float)level->bounds.y * tile.y};
    return (keel_rect){
        corner, {corner.x + (float)level->bounds.width * tile.x, corner.y + (float)level->bounds.height * tile.y}};
}

static void print_tiles(FILE *out, const keel_map *level)
{
    keel_rect extent = extent_of(level);
    keel_vec2 size = keel_vec2_sub(extent.max, extent.min);
    keel_camera camera = {.position = extent.min, .zoom = keel_min(PICTURE_SIDE / longer_side(extent), 1)};
    int32_t width = keel_max_int(keel_round_to_int(size.x * camera.zoom), 1),
            height = keel_max_int(keel_round_to_int(size.y * camera.zoom), 1);
    void *pixels = calloc((size_t)width * (size_t)height, sizeof(keel_color));
    keel_canvas canvas;
    keel_buffer png = {0};
    keel_canvas_init(&canvas, KEEL_CANVAS_COLOR, pixels, width, height, 0);
    keel_tile_draw_map(&canvas, level, &(keel_tile_view){.camera = &camera, .no_parallax = true, .tiles_only = true});
    if (canvas.counts.tiles > 0 && keel_png_encode(&canvas, 1, &png, NULL) == KEEL_OK) {
        fprintf(out,
                "<image x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" opacity=\"0.6\" href=\"data:image/png;base64,",
                extent.min.x, extent.min.y, size.x, size.y);
        keel_html_base64(out, png.bytes, png.size);
        fputs("\"/>\n", out);
    }
    keel_buffer_free(&png);
    free(pixels);
}

static void print_object(FILE *out, const keel_map *level, const keel_map_object *object, float dot)
{
    if (object->points.count == 0) {
        keel_vec2 center = keel_map_object_center(object);
        fprintf(out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%g\" fill=\"#c9d6e6\"/>", center.x, center.y, dot);
        return;
    }
    fputs("<path d=\"M", out);
    for (int32_t i = 0; i < object->points.count; i++) {
        keel_vec2 point = keel_map_object_point(level, object, i);
        fprintf(out, " %.0f %.0f", point.x, point.y);
    }
    bool closed = object->shape == KEEL_OBJECT_POLYGON;
    fprintf(out, "%s\" fill=\"%s\" stroke=\"#71839c\" stroke-width=\"%g\"/>\n", closed ? "Z" : "",
            closed ? "#7f9cc426" : "none", dot / 2);
}

void keel_chart_define_level(FILE *out, const keel_map *level)
{
    fputs("<svg width=\"0\" height=\"0\" style=\"position:absolute\"><defs><g id=\"level\">", out);
    if (level) {
        print_tiles(out, level);
        const keel_map_object *object;
        for (int32_t i = 0; (object = keel_map_object_at(level, i)); i++) {
            print_object(out, level, object, longer_side(extent_of(level)) / 260);
        }
    }
    fputs("</g></defs></svg>\n", out);
}

/* The events in a square of `span` by `span` cells. */
static uint64_t count_in(const keel_heat *heat, int32_t column, int32_t row, int32_t span)
{
    uint64_t count = 0;
    for (int32_t y = row; y < keel_min_int(row + span, 2 * KEEL_HEAT_REACH); y++) {
        for (int32_t x = column; x < keel_min_int(column + span, 2 * KEEL_HEAT_REACH); x++) {
            count += heat->counts[y][x];
        }
    }
    return count;
}

static keel_rect view_of(const keel_heat *heat, const keel_map *level)
{
    keel_rect view = level ? extent_of(level) : nowhere;
    for (int32_t row = 0; row < 2 * KEEL_HEAT_REACH; row++) {
        for (int32_t column = 0; column < 2 * KEEL_HEAT_REACH; column++) {
            if (heat->counts[row][column] > 0) {
                keel_rect cell = keel_heat_cell(heat, column, row);
                view = include(include(view, cell.min), cell.max);
            }
        }
    }
    /* A line of events still gets a picture with some height. */
    float margin = keel_max(longer_side(view) / 50, 8);
    return (keel_rect){{view.min.x - margin, view.min.y - margin}, {view.max.x + margin, view.max.y + margin}};
}

static keel_color heat_color(float share)
{
    const keel_color stops[] = {KEEL_RGB(0x8C2981), KEEL_RGB(0xF1605D), KEEL_RGB(0xFDE37A)};
    return share < 0.5f ? keel_color_lerp(stops[0], stops[1], 2 * share)
                        : keel_color_lerp(stops[1], stops[2], 2 * share - 1);
}

void keel_chart_heat(FILE *out, const keel_heat *heat, const keel_map *level)
{
    keel_rect view = view_of(heat, level);
    keel_vec2 size = keel_vec2_sub(view.max, view.min);
    float cell = longer_side(keel_heat_cell(heat, 0, 0));
    float bin =
        keel_min(longer_side(view) / BINS_ACROSS, keel_min(size.x, size.y) / 12); /* finer on a long, low level */
    int32_t span = keel_max_int(keel_round_to_int(bin / cell), 1);
    uint64_t most = 1;
    for (int32_t row = 0; row < 2 * KEEL_HEAT_REACH; row += span) {
        for (int32_t column = 0; column < 2 * KEEL_HEAT_REACH; column += span) {
            uint64_t count = count_in(heat, column, row, span);
            most = count > most ? count : most;
        }
    }
    fprintf(out, "<svg class=\"heat\" viewBox=\"%g %g %g %g\"><use href=\"#level\"/>", view.min.x, view.min.y, size.x,
            size.y);
    for (int32_t row = 0; row < 2 * KEEL_HEAT_REACH; row += span) {
        for (int32_t column = 0; column < 2 * KEEL_HEAT_REACH; column += span) {
            uint64_t count = count_in(heat, column, row, span);
            float share = most > 1 ? (sqrtf((float)count) - 1) / (sqrtf((float)most) - 1) : 1,
                  side = cell * (float)span;
            keel_vec2 corner = keel_heat_cell(heat, column, row).min;
            if (count > 0) {
                fprintf(out,
                        "<rect x=\"%.9g\" y=\"%.9g\" width=\"%g\" height=\"%g\" fill=\"#%06x\" "
                        "opacity=\"%.2f\"><title>%llu</title></rect>",
                        corner.x, corner.y, side, side, (unsigned)(heat_color(share) & 0xFFFFFF), 0.55 + 0.45 * share,
                        (unsigned long long)count);
            }
        }
    }
    fprintf(out, "</svg><p class=key>1 <i></i> %llu in a square of %g</p>\n", (unsigned long long)most,
            cell * (float)span);
}
