/* Path fields and sight, against libtcod and against a line traced for every monster. */
#include "../tests/support/reference_sight.h"
#include "bench.h"
#include "keel/dungeon.h"
#include "keel/path_field.h"
#include "keel/random.h"
#include "keel/vision_field.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <math.h>
#include <stdlib.h>

enum { WALL = 1, RADIUS = 8, ACROSS = 2 * RADIUS + 1, ORIGINS = 1024 };
enum { CROWD_SIDE = 64, MONSTERS = 1000, HEROES = 4, TICKS = 120 };

static keel_grid *new_dungeon(int32_t side)
{
    keel_grid_desc desc = {side, side};
    keel_grid *grid = keel_grid_init(bench_memory(keel_grid_size(&desc)), keel_grid_size(&desc), &desc);
    keel_dungeon_tuning tuning = keel_dungeon_defaults();
    keel_dungeon_generate(&(keel_dungeon){WALL, WALL, 0}, grid, &tuning, 1);
    int32_t open = 0;
    for (int32_t i = 0; i < side * side; i++) {
        open += !keel_grid_get(grid, (keel_cell){i % side, i / side});
    }
    bench_require(fabs((double)open / (side * side) - 0.45) < 0.05, "%d of the tiles are open, not about 45%%", open);
    return grid;
}

static keel_cell open_tile(const keel_grid *grid, keel_random *random)
{
    keel_cell tile;
    do {
        tile.x = keel_random_below(random, keel_grid_describe(grid).width);
        tile.y = keel_random_below(random, keel_grid_describe(grid).height);
    } while (keel_grid_get(grid, tile));
    return tile;
}

static TCOD_Map *tcod_map_of(const keel_grid *grid, keel_region part)
{
    TCOD_Map *map = TCOD_map_new(part.width, part.height);
    for (int32_t i = 0; i < part.width * part.height; i++) {
        bool open = !keel_grid_get(grid, (keel_cell){part.x + i % part.width, part.y + i / part.width});
        TCOD_map_set_properties(map, i % part.width, i / part.width, open, open);
    }
    return map;
}

/* Several sources, so that neither side's branches can be learnt by heart. */
typedef struct path_scene {
    keel_grid *grid;
    keel_path_field *field;
    TCOD_dijkstra_t dijkstra;
    keel_cell sources[16];
    int32_t source_count;
} path_scene;

static void run_dijkstra(void *data)
{
    path_scene *scene = data;
    for (int32_t i = 0; i < scene->source_count; i++) {
        TCOD_dijkstra_compute(scene->dijkstra, scene->sources[i].x, scene->sources[i].y);
    }
}

static void run_path_field(void *data)
{
    path_scene *scene = data;
    for (int32_t i = 0; i < scene->source_count; i++) {
        keel_path_field_build(scene->field, scene->grid, &scene->sources[i], 1, NULL);
    }
}

static bench_result measure_paths(int32_t side, keel_path_moves moves)
{
    keel_path_field_desc desc = {side, side, WALL, moves};
    float step = moves == KEEL_PATH_FOUR_WAY ? 1 : KEEL_PATH_STRAIGHT_COST;
    path_scene scene = {.grid = new_dungeon(side)};
    scene.field = keel_path_field_init(bench_memory(keel_path_field_size(&desc)), keel_path_field_size(&desc), &desc);
    scene.dijkstra = TCOD_dijkstra_new(tcod_map_of(scene.grid, (keel_region){0, 0, side, side}),
                                       moves == KEEL_PATH_FOUR_WAY ? 0 : KEEL_PATH_DIAGONAL_COST / step);
    keel_random random = keel_random_stream(1, 0);
    while (scene.source_count < 1024 / side) {
        scene.sources[scene.source_count++] = open_tile(scene.grid, &random);
        run_dijkstra(&scene);
        run_path_field(&scene);
        for (int32_t i = 0; i < side * side; i++) {
            uint32_t distance = keel_path_field_distance(scene.field, (keel_cell){i % side, i / side});
            float theirs = TCOD_dijkstra_get_distance(scene.dijkstra, i % side, i / side);
            bench_require(fabsf(theirs - (distance == KEEL_PATH_UNREACHED ? -1 : (float)distance / step)) < 0.005f,
                          "Keel and libtcod differ at (%d, %d)", i % side, i / side);
        }
    }
    return bench_ratio((bench_side){"libtcod", run_dijkstra, &scene}, (bench_side){"Keel", run_path_field, &scene},
                       scene.source_count);
}

bench_result bench_path_64(void)
{
    return measure_paths(64, KEEL_PATH_FOUR_WAY);
}

bench_result bench_path_256(void)
{
    return measure_paths(256, KEEL_PATH_FOUR_WAY);
}

bench_result bench_path_octile_256(void)
{
    return measure_paths(256, KEEL_PATH_CUTTING_CORNERS);
}

typedef struct sight_scene {
    keel_grid *grid;
    keel_sight *sight;
    keel_cell origins[ORIGINS];
    TCOD_Map *crops[ORIGINS]; /* made beforehand, which spares libtcod the copying */
} sight_scene;

static void run_shadow(void *data)
{
    sight_scene *scene = data;
    for (int32_t i = 0; i < ORIGINS; i++) {
        TCOD_map_compute_fov(scene->crops[i], RADIUS, RADIUS, RADIUS, true, FOV_SHADOW);
    }
}

static void run_sight(void *data)
{
    sight_scene *scene = data;
    for (int32_t i = 0; i < ORIGINS; i++) {
        keel_sight_cast(scene->sight, scene->grid, scene->origins[i]);
    }
}

bench_result bench_vision(void)
{
    enum { SIDE = 256 };
    keel_sight_desc desc = {SIDE, SIDE, WALL, RADIUS};
    sight_scene *scene = bench_memory(sizeof *scene);
    bool *expected = bench_memory((size_t)SIDE * SIDE);
    scene->grid = new_dungeon(SIDE);
    scene->sight = keel_sight_init(bench_memory(keel_sight_size(&desc)), keel_sight_size(&desc), &desc);
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < ORIGINS; i++) {
        keel_cell origin = scene->origins[i] = open_tile(scene->grid, &random);
        scene->crops[i] = tcod_map_of(scene->grid, (keel_region){origin.x - RADIUS, origin.y - RADIUS, ACROSS, ACROSS});
        test_reference_sight(scene->grid, WALL, origin, RADIUS, expected);
        keel_sight_cast(scene->sight, scene->grid, origin);
        for (int32_t tile = 0; tile < SIDE * SIDE; tile++) {
            if (keel_sight_sees(scene->sight, (keel_cell){tile % SIDE, tile / SIDE}) != expected[tile]) {
                bench_require(false, "sight from (%d, %d) is wrong", origin.x, origin.y);
            }
        }
    }
    return bench_ratio((bench_side){"libtcod", run_shadow, scene}, (bench_side){"Keel", run_sight, scene}, ORIGINS);
}

typedef struct crowd_scene {
    keel_grid *grid;
    keel_vision_field *field;
    bool walls[CROWD_SIDE][CROWD_SIDE];
    keel_cell heroes[TICKS][HEROES], monsters[TICKS][MONSTERS];
    int16_t traced[TICKS][MONSTERS], read[TICKS][MONSTERS];
} crowd_scene;

/* Fills every `stride`th tile of `track` with a walk that keeps its heading until a wall or a whim turns it. */
static void wander(const keel_grid *grid, keel_random *random, int32_t tiles_a_second, keel_cell *track, int32_t stride)
{
    keel_cell tile = open_tile(grid, random);
    int32_t heading = 0, progress = keel_random_below(random, 60);
    for (int32_t tick = 0; tick < TICKS; tick++, progress += tiles_a_second) {
        while (progress >= 60) {
            heading = keel_random_chance(random, 0.25f) ? keel_random_below(random, 4) : heading;
            keel_cell next = {tile.x + (heading == 0) - (heading == 1), tile.y + (heading == 2) - (heading == 3)};
            if (!keel_grid_get(grid, next)) {
                tile = next;
                progress -= 60;
            }
        }
        track[tick * stride] = tile;
    }
}

static bool is_line_clear(const crowd_scene *scene, keel_cell from, keel_cell to)
{
    int32_t across = abs(to.x - from.x), down = -abs(to.y - from.y), error = across + down;
    keel_cell step = {from.x < to.x ? 1 : -1, from.y < to.y ? 1 : -1};
    while (from.x != to.x || from.y != to.y) {
        int32_t twice = 2 * error;
        if (twice >= down) {
            error += down;
            from.x += step.x;
        }
        if (twice <= across) {
            error += across;
            from.y += step.y;
        }
        if (scene->walls[from.y][from.x]) {
            return false;
        }
    }
    return true;
}

static void run_lines(void *data)
{
    crowd_scene *scene = data;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        for (int32_t i = 0; i < MONSTERS; i++) {
            keel_cell monster = scene->monsters[tick][i];
            int32_t nearest = -1, least = RADIUS * RADIUS + 1;
            for (int32_t hero = 0; hero < HEROES; hero++) {
                keel_cell to = scene->heroes[tick][hero];
                int32_t gap = (to.x - monster.x) * (to.x - monster.x) + (to.y - monster.y) * (to.y - monster.y);
                if (gap < least && is_line_clear(scene, monster, to)) {
                    nearest = hero;
                    least = gap;
                }
            }
            scene->traced[tick][i] = (int16_t)nearest;
        }
    }
}

static void run_vision_field(void *data)
{
    crowd_scene *scene = data;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        keel_vision_field_update(scene->field, scene->grid, scene->heroes[tick], HEROES);
        const keel_sighting *tiles = keel_vision_field_tiles(scene->field);
        for (int32_t i = 0; i < MONSTERS; i++) {
            keel_cell monster = scene->monsters[tick][i];
            scene->read[tick][i] = tiles[monster.y * CROWD_SIDE + monster.x].target;
        }
    }
}

bench_result bench_vision_crowd(void)
{
    keel_vision_field_desc desc = {CROWD_SIDE, CROWD_SIDE, WALL, RADIUS, HEROES};
    crowd_scene *scene = bench_memory(sizeof *scene);
    scene->grid = new_dungeon(CROWD_SIDE);
    scene->field =
        keel_vision_field_init(bench_memory(keel_vision_field_size(&desc)), keel_vision_field_size(&desc), &desc);
    for (int32_t i = 0; i < CROWD_SIDE * CROWD_SIDE; i++) {
        scene->walls[i / CROWD_SIDE][i % CROWD_SIDE] =
            keel_grid_get(scene->grid, (keel_cell){i % CROWD_SIDE, i / CROWD_SIDE});
    }
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < HEROES; i++) {
        wander(scene->grid, &random, 8, (keel_cell *)scene->heroes + i, HEROES);
    }
    for (int32_t i = 0; i < MONSTERS; i++) {
        wander(scene->grid, &random, 4, (keel_cell *)scene->monsters + i, MONSTERS);
    }
    run_lines(scene);
    run_vision_field(scene);
    int32_t differing = 0;
    for (int32_t i = 0; i < TICKS * MONSTERS; i++) {
        differing += scene->traced[i / MONSTERS][i % MONSTERS] != scene->read[i / MONSTERS][i % MONSTERS];
    }
    bench_require(differing < TICKS * MONSTERS / 50, "%d answers differ, which is over 2%%", differing);
    return bench_ratio((bench_side){"lines", run_lines, scene}, (bench_side){"Keel", run_vision_field, scene}, TICKS);
}
