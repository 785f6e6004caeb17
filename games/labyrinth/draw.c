/* A frame: the stonework as if in daylight, then the darkness, then all that glows. */
#include "view.h"

#include "keel/profiler.h"

void labyrinth_draw_prop(const labyrinth_painter *painter, int32_t frame, keel_vec2 position, float scale,
                         keel_color tint)
{
    keel_sprite sprite = keel_sprite_of_frame(painter->look->props[painter->canvas->format], frame);
    sprite.position = position;
    sprite.scale = (keel_vec2){scale, scale};
    sprite.tint = labyrinth_bright(painter, tint);
    keel_sprite_draw(painter->canvas, &painter->camera, &sprite);
}

/* The art has a row for each terrain under the darkness, and then one for each over it: pads, and the edges that a
 * player must see at speed. */
enum { UNDER_DARKNESS, OVER_DARKNESS, LAYER_ROWS = TERRAIN_FLOOR + 1 };

/* The terrains that have anything in a layer. Dither ruins line art, so in 1-bit only the floor goes under it. */
static uint32_t terrains_in(const labyrinth_painter *painter, int32_t layer)
{
    enum { EDGED = 1 << TERRAIN_WALL | 1 << TERRAIN_PIT };
    if (layer == UNDER_DARKNESS) {
        return 1 << TERRAIN_FLOOR | (painter->mono ? 0 : EDGED | 1 << TERRAIN_ICE);
    }
    return EDGED | 1 << TERRAIN_BOOST | (painter->mono ? 1 << TERRAIN_ICE : 0);
}

/* A 1-bit frame starts white, and a faint dither looks the same on that as on flagstones, so most need not be drawn. */
static bool is_too_dark(const labyrinth_painter *painter, int32_t x, int32_t y)
{
    keel_vec2 middle = keel_vec2_sub((keel_vec2){(float)x + TILE / 2.0f, (float)y + TILE / 2.0f}, painter->origin);
    return (keel_lighting_at(painter->lighting, middle) & 0xFF) < 32;
}

static void draw_segment(const labyrinth_painter *painter, const labyrinth_segment *segment, keel_cell corner,
                         int32_t layer)
{
    const keel_image *art = painter->look->tiles[painter->canvas->format];
    uint32_t terrains = terrains_in(painter, layer);
    int32_t pulse = keel_floor_to_int(painter->seconds * 24) % 16; /* a pad's row is an animation */
    bool skips_dark = painter->mono && layer == UNDER_DARKNESS;
    keel_region shown = {-corner.x / TILE, -corner.y / TILE, LABYRINTH_WIDTH / TILE + 2, LABYRINTH_HEIGHT / TILE + 2};
    shown = keel_region_intersect(shown, (keel_region){0, 0, CELL_TILES, CELL_TILES});
    for (int32_t y = shown.y; y < shown.y + shown.height; y++) {
        for (int32_t x = shown.x; x < shown.x + shown.width; x++) {
            int32_t terrain = segment->frames[y][x] / 16, left = corner.x + x * TILE, top = corner.y + y * TILE;
            if (terrains >> terrain & 1 && !(skips_dark && is_too_dark(painter, left, top))) {
                int32_t column = terrain == TERRAIN_BOOST ? pulse : segment->frames[y][x] % 16;
                keel_region part = {column * TILE, (layer * LAYER_ROWS + terrain) * TILE, TILE, TILE};
                keel_image_draw_part(painter->canvas, art, part, left, top);
            }
        }
    }
}

static void draw_tiles(const labyrinth_painter *painter, int32_t layer)
{
    keel_region cells = labyrinth_cells_shown(painter, 0);
    for (int32_t y = cells.y; y < cells.y + cells.height; y++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            const labyrinth_segment *segment = labyrinth_segment_at(painter->cache, (keel_cell){x, y});
            keel_cell corner = {x * CELL + (int32_t)painter->origin.x, y * CELL + (int32_t)painter->origin.y};
            if (segment) {
                draw_segment(painter, segment, corner, layer);
            } else {
                keel_canvas_fill_rect(painter->canvas, (keel_region){corner.x, corner.y, CELL, CELL}, KEEL_BLACK);
            }
        }
    }
}

void labyrinth_draw(const keel_scene *scene, const keel_frame *frame)
{
    labyrinth_painter painter = labyrinth_painter_for(scene, frame);
    keel_profiler_begin(scene->profiler, "lights");
    painter.lighting = labyrinth_cast_lights(&painter);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "tiles");
    if (painter.mono) {
        keel_canvas_clear(painter.canvas, KEEL_WHITE);
    }
    draw_tiles(&painter, UNDER_DARKNESS);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "darkness");
    keel_lighting_apply(painter.lighting, painter.canvas);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "glow");
    draw_tiles(&painter, OVER_DARKNESS);
    labyrinth_draw_glowing(&painter);
    keel_profiler_end(scene->profiler);

    if (!frame->behind_menu) {
        keel_profiler_begin(scene->profiler, "hud");
        labyrinth_draw_hud(&painter);
        keel_profiler_end(scene->profiler);
    }
}
