/* The map of what has been explored, straight from the cells' flags. */
#include "view.h"

typedef struct chart {
    keel_region inside;
    keel_vec2 origin; /* where the world's is */
    int32_t pitch;
} chart;

/* A door shows as a stub until the cell beyond it has been visited, so ways not yet tried stand out. */
static void draw_cell(const labyrinth_painter *painter, const chart *map, keel_cell cell)
{
    keel_canvas *canvas = painter->canvas;
    keel_color color = labyrinth_bright(painter, KEEL_RGB(0x8A86B8));
    uint8_t id = keel_world_grid_id(painter->assets->world, cell);
    int32_t x = (int32_t)map->origin.x + cell.x * map->pitch + 1, y = (int32_t)map->origin.y + cell.y * map->pitch + 1;
    int32_t size = keel_max_int(map->pitch - 3, 1), stub = keel_min_int(map->pitch / 2, 2);
    int32_t west = id & KEEL_DOOR_WEST ? stub : 0, east = id & KEEL_DOOR_EAST ? stub : 0;
    int32_t north = id & KEEL_DOOR_NORTH ? stub : 0, south = id & KEEL_DOOR_SOUTH ? stub : 0;
    keel_canvas_fill_rect(canvas, (keel_region){x + 1 - west, y + 1, west + size + east, size}, color);
    keel_canvas_fill_rect(canvas, (keel_region){x + 1, y + 1 - north, size, north + size + south}, color);
}

/* One that is off the map stays at its edge. */
static void draw_mark(const labyrinth_painter *painter, const chart *map, keel_vec2 position, keel_color color,
                      bool hollow)
{
    keel_vec2 at = keel_vec2_add_scaled(map->origin, position, (float)map->pitch / CELL);
    keel_region inside = map->inside;
    at.x = (float)keel_clamp_int(keel_round_to_int(at.x), inside.x + 3, inside.x + inside.width - 3);
    at.y = (float)keel_clamp_int(keel_round_to_int(at.y), inside.y + 3, inside.y + inside.height - 3);
    keel_canvas_fill_circle(painter->canvas, at, hollow ? 4 : 3.3f, KEEL_BLACK);
    keel_canvas_fill_ring(painter->canvas, at, hollow ? 1.5f : 0, hollow ? 3 : 2.2f, labyrinth_bright(painter, color));
}

void labyrinth_draw_chart(const labyrinth_painter *painter, keel_region region, keel_vec2 middle, int32_t pitch)
{
    const labyrinth_run *run = painter->run;
    chart map = {.inside = {region.x + 2, region.y + 2, region.width - 4, region.height - 4}, .pitch = pitch};
    keel_vec2 center = {(float)region.x + (float)region.width / 2, (float)region.y + (float)region.height / 2};
    keel_vec2 origin = keel_vec2_add_scaled(center, middle, -(float)pitch / CELL);
    map.origin = (keel_vec2){(float)keel_round_to_int(origin.x), (float)keel_round_to_int(origin.y)};
    labyrinth_draw_plate(painter, region);
    keel_region clip = keel_canvas_set_clip(painter->canvas, keel_region_intersect(map.inside, painter->canvas->clip));

    keel_cell home = labyrinth_cell_at(middle), reach = {region.width / pitch / 2 + 1, region.height / pitch / 2 + 1};
    for (int32_t y = home.y - reach.y; y <= home.y + reach.y; y++) {
        for (int32_t x = home.x - reach.x; x <= home.x + reach.x; x++) {
            if (labyrinth_flags_at(run, (keel_cell){x, y}) & FLAG_VISITED) {
                draw_cell(painter, &map, (keel_cell){x, y});
            }
        }
    }
    keel_region shown = {home.x - reach.x + 1, home.y - reach.y + 1, 2 * reach.x - 1, 2 * reach.y - 1};
    for (int32_t i = 1; i <= run->lit; i++) {
        if (keel_region_intersect(shown, (keel_region){run->beacons[i].x, run->beacons[i].y, 1, 1}).width > 0) {
            draw_mark(painter, &map, labyrinth_middle_of(run->beacons[i]), LABYRINTH_EMBER, false);
        }
    }
    if (run->lit < painter->assets->beacons) {
        draw_mark(painter, &map, labyrinth_middle_of(labyrinth_goal(run, painter->assets)), LABYRINTH_BLUE, true);
    }
    draw_mark(painter, &map, painter->orb, LABYRINTH_CREAM, false);
    keel_canvas_set_clip(painter->canvas, clip);
}
