/* The floor, and all that lies flat on it. */
#include "view.h"

#include "keel/hash.h"

/* A tile sheet is two variants of the 12x4 walls, three frames of the 12x4 trenches, and a row of floors. */
enum {
    SHEET_ROWS = 4,
    TRENCH_FRAMES = 3,
    TRENCH_ROW = 2 * SHEET_ROWS,
    FLOOR_ROW = TRENCH_ROW + TRENCH_FRAMES * SHEET_ROWS
};
enum { PLAIN_FLOORS = 4, FLOORS = 10, SHADOW_BELOW = 10, SHADOW_BESIDE = 11 };

static void draw_tile(const summoner_painter *painter, keel_cell pixel, int32_t column, int32_t row)
{
    keel_region part = {column * SUMMONER_TILE, row * SUMMONER_TILE, SUMMONER_TILE, SUMMONER_TILE};
    keel_image_draw_part(painter->canvas, painter->siege.floor->look->tiles[painter->canvas->format], part, pixel.x,
                         pixel.y);
}

static void draw_ground(const summoner_painter *painter, keel_cell tile, keel_cell pixel)
{
    const summoner_floor *floor = painter->siege.floor;
    keel_autotile_picture wall = keel_autotile_at(floor->look->walls, tile),
                          trench = keel_autotile_at(floor->look->trenches, tile);
    if (keel_grid_get(floor->grid, tile) == KEEL_GRID_OUTSIDE) {
        keel_cell solid = keel_autotile_place(KEEL_AUTOTILE_47_GODOT, UINT8_MAX);
        draw_tile(painter, pixel, solid.x, solid.y);
        return;
    }
    if (wall.column >= 0) {
        draw_tile(painter, pixel, wall.column, wall.variant * SHEET_ROWS + wall.row);
        return;
    }
    uint32_t bits = keel_hash_cell(0, tile.x, tile.y);
    draw_tile(painter, pixel, (int32_t)(bits / 8 % (bits % 4 == 0 ? FLOORS : PLAIN_FLOORS)), FLOOR_ROW);
    if (trench.column >= 0) {
        int32_t frame = (int32_t)(painter->seconds * 3) % TRENCH_FRAMES;
        draw_tile(painter, pixel, trench.column, TRENCH_ROW + frame * SHEET_ROWS + trench.row);
    }
    if (keel_grid_get(floor->grid, (keel_cell){tile.x, tile.y - 1}) & TILE_WALL) {
        draw_tile(painter, pixel, SHADOW_BELOW, FLOOR_ROW);
    }
    if (keel_grid_get(floor->grid, (keel_cell){tile.x - 1, tile.y}) & TILE_WALL) {
        draw_tile(painter, pixel, SHADOW_BESIDE, FLOOR_ROW);
    }
}

static void draw_flat(const summoner_painter *painter, int32_t frame, keel_vec2 position)
{
    keel_sprite sprite = summoner_sprite(painter->sprites, frame, position);
    keel_sprite_draw(painter->canvas, &painter->camera, &sprite);
}

static int32_t nest_frame(const summoner_painter *painter, const summoner_nest_state *nest)
{
    int32_t pulse = (int32_t)(painter->seconds * 6) % 2;
    return nest->left == 0 ? FRAME_NEST_SEALED : nest->awake ? FRAME_NEST_AWAKE + pulse : FRAME_NEST;
}

void summoner_draw_terrain(const summoner_painter *painter)
{
    const summoner_floor *floor = painter->siege.floor;
    const summoner_state *state = painter->siege.state;
    keel_vec2 origin = summoner_on_screen(painter, (keel_vec2){0, 0});
    for (int32_t i = 0; i < painter->tiles.width * painter->tiles.height; i++) {
        keel_cell tile = {painter->tiles.x + i % painter->tiles.width, painter->tiles.y + i / painter->tiles.width};
        draw_ground(painter, tile,
                    (keel_cell){keel_round_to_int(origin.x) + tile.x * SUMMONER_TILE,
                                keel_round_to_int(origin.y) + tile.y * SUMMONER_TILE});
    }
    for (int32_t i = 0; i < MAX_REMAINS && painter->view->remains[i].frame; i++) {
        draw_flat(painter, painter->view->remains[i].frame, painter->view->remains[i].position);
    }
    for (int32_t i = 0; i < floor->nest_count; i++) {
        draw_flat(painter, nest_frame(painter, &state->nests[i]), summoner_center_of(floor->nests[i].tile));
    }
    bool is_open = state->phase == PHASE_OPEN || state->phase == PHASE_WON;
    draw_flat(painter, is_open ? FRAME_STAIRS : FRAME_STAIRS_SHUT, summoner_center_of(floor->exit));
}
