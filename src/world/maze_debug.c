#include "keel/maze.h"

enum { MOST_SHOWN = 128 };

static void draw_cell(const keel_world_grid *world, keel_cell cell, float size, const keel_debug_draw *draw)
{
    float left = (float)cell.x * size, top = (float)cell.y * size;
    const keel_vec2 corners[] = {{left, top}, {left + size, top}, {left + size, top + size}, {left, top + size}};
    uint8_t id = keel_world_grid_id(world, cell);
    for (int32_t way = 0; way < 4; way++) {
        if (!(id >> way & 1)) {
            keel_debug_line(draw, corners[way], corners[(way + 1) % 4], KEEL_DEBUG_ORANGE);
        }
    }
    keel_debug_text(draw, keel_vec2_lerp(corners[0], corners[2], 0.5f), KEEL_DEBUG_YELLOW, "%d,%d #%02X", (int)cell.x,
                    (int)cell.y, (unsigned)id);
}

void keel_maze_debug_draw(const keel_world_grid *world, float cell_size, const keel_debug_draw *draw)
{
    int32_t limit = keel_world_grid_describe(world).limit;
    keel_cell first = {-limit, -limit}, last = {limit, limit};
    keel_rect visible = draw->visible;
    if (visible.max.x > visible.min.x) {
        first.x = keel_max_int(first.x, keel_floor_to_int(visible.min.x / cell_size));
        first.y = keel_max_int(first.y, keel_floor_to_int(visible.min.y / cell_size));
        last.x = keel_min_int(last.x, keel_floor_to_int(visible.max.x / cell_size));
        last.y = keel_min_int(last.y, keel_floor_to_int(visible.max.y / cell_size));
    }
    for (int32_t y = first.y; y <= last.y && y < first.y + MOST_SHOWN; y++) {
        for (int32_t x = first.x; x <= last.x && x < first.x + MOST_SHOWN; x++) {
            draw_cell(world, (keel_cell){x, y}, cell_size, draw);
        }
    }
}
