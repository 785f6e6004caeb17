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

/* The terrains that have anything in a layer. Dither ruins line art, so in 1-bit only the ground goes under it. */
static uint32_t terrains_in(const labyrinth_painter *painter, int32_t layer)
{
    enum { EDGED = 1 << TERRAIN_WALL | 1 << TERRAIN_PIT, GROUND = 1 << TERRAIN_ICE | 1 << TERRAIN_FLOOR };
    if (layer == UNDER_DARKNESS) {
        return GROUND | (painter->mono ? 0 : EDGED);
    }
    return EDGED | 1 << TERRAIN_BOOST | (painter->mono ? 1 << TERRAIN_ICE : 0);
}

static void draw_segment(const labyrinth_painter *painter, const labyrinth_segment *segment, keel_cell corner,
                         int32_t layer)
{
    const keel_image *art = painter->look->tiles[painter->canvas->format];
    uint32_t terrains = terrains_in(painter, layer);
    int32_t pulse = keel_floor_to_int(painter->seconds * 24) % 16; /* a pad's row is an animation */
    for (int32_t y = 0; y < CELL_TILES; y++) {
        for (int32_t x = 0; x < CELL_TILES; x++) {
            int32_t terrain = segment->frames[y][x] / 16;
            if (terrains >> terrain & 1) {
                int32_t column = terrain == TERRAIN_BOOST ? pulse : segment->frames[y][x] % 16;
                keel_region part = {column * TILE, (layer * LAYER_ROWS + terrain) * TILE, TILE, TILE};
                keel_image_draw_part(painter->canvas, art, part, corner.x + x * TILE, corner.y + y * TILE);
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
    keel_profiler_begin(scene->profiler, "tiles");
    draw_tiles(&painter, UNDER_DARKNESS);
    keel_profiler_end(scene->profiler);

    keel_profiler_begin(scene->profiler, "lighting");
    labyrinth_draw_lighting(&painter);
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
