/* A thousand bodies that walk, hop and turn at walls, over hills of every gradient. */
#include "keel/mover.h"
#include "bench.h"
#include "keel/random.h"

enum { BODIES = 1000, TICKS = 60, COLUMNS = 256, ROWS = 32, TILE = 16, TICKS_BETWEEN_HOPS = 150 };

typedef struct hill_scene {
    keel_terrain terrain;
    keel_mover movers[BODIES];
    keel_vec2 velocities[BODIES];
    int32_t tick;
} hill_scene;

/* Stretches of four columns: level, or a slope of 1:1, 1:2 or 1:4; here and there a step or a one-way shelf. */
static void raise_hills(keel_nav *nav, keel_random *random)
{
    int32_t height = ROWS * 2, rise = 0; /* in quarters of a tile, from the top */
    for (int32_t x = 0; x < COLUMNS; x++) {
        if (x % 4 == 0) {
            rise = (1 << keel_random_below(random, 4)) / 2;
            rise *= height < ROWS || (height < ROWS * 3 && keel_random_chance(random, 0.5f)) ? 1 : -1;
            height += rise == 0 && keel_random_chance(random, 0.5f) ? 4 : 0;
        }
        int32_t row = keel_min_int(height, height + rise) / 4;
        for (int32_t y = x == 0 || x == COLUMNS - 1 ? 0 : row + 1; y < ROWS; y++) {
            keel_nav_set(nav, (keel_cell){x, y}, (keel_nav_tile){KEEL_NAV_SOLID});
        }
        if (x > 0 && x < COLUMNS - 1) {
            keel_nav_tile ground = {KEEL_NAV_FLOOR, (float)(row * 4 + 4 - height) / 4,
                                    (float)(row * 4 + 4 - height - rise) / 4};
            keel_nav_set(nav, (keel_cell){x, row}, ground);
            keel_nav_set(nav, (keel_cell){x, row - 2},
                         (keel_nav_tile){rise == 0 ? KEEL_NAV_ONE_WAY : KEEL_NAV_OPEN, 1, 1});
        }
        height += rise;
    }
}

static void run_ticks(void *hills)
{
    hill_scene *scene = hills;
    for (int32_t tick = 0; tick < TICKS; tick++, scene->tick++) {
        for (int32_t i = scene->tick % TICKS_BETWEEN_HOPS; i < BODIES; i += TICKS_BETWEEN_HOPS) {
            scene->velocities[i].y = scene->movers[i].contacts & KEEL_CONTACT_FLOOR ? -4.5f : scene->velocities[i].y;
        }
        for (int32_t i = 0; i < BODIES; i++) {
            keel_vec2 *velocity = &scene->velocities[i];
            keel_mover_move(&scene->movers[i], &scene->terrain, *velocity, KEEL_MOVE_CLING);
            uint32_t contacts = scene->movers[i].contacts;
            velocity->y = contacts & KEEL_CONTACT_FLOOR ? 0.25f : velocity->y + 0.25f;
            if (contacts & (KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT)) {
                velocity->x = -velocity->x;
            }
        }
    }
}

bench_result bench_mover_step(void)
{
    hill_scene *scene = bench_memory(sizeof *scene);
    keel_nav_desc desc = {{0, 0, COLUMNS, ROWS}, TILE, TILE};
    keel_nav *nav = keel_nav_init(bench_memory(keel_nav_size(&desc)), keel_nav_size(&desc), &desc);
    keel_random random = keel_random_stream(1, 0);
    raise_hills(nav, &random);
    scene->terrain.nav = nav;
    for (int32_t i = 0; i < BODIES; i++) {
        keel_vec2 feet = {keel_random_between(&random, 2 * TILE, (COLUMNS - 2) * TILE), TILE};
        scene->movers[i] = keel_mover_at(feet, (keel_vec2){12, 14});
        scene->velocities[i].x = keel_random_between(&random, 0.5f, 2.5f) * (i % 2 ? 1.0f : -1.0f);
    }
    for (int32_t i = 0; i < 3; i++) {
        run_ticks(scene);
    }
    int32_t on_slopes = 0;
    for (int32_t i = 0; i < BODIES; i++) {
        bench_require(keel_mover_fits(&scene->movers[i], &scene->terrain) &&
                          keel_mover_feet(&scene->movers[i]).y < ROWS * TILE,
                      "body %d is in or under the ground", i);
        on_slopes += scene->movers[i].slope != 0;
    }
    bench_require(on_slopes > BODIES / 3, "only %d bodies are on slopes", on_slopes);
    return bench_instructions(run_ticks, scene, BODIES * TICKS);
}
