/* A field of distances to the goal, which tells the autopilot's search which way is forward.
 *
 * A plain flood through open cells would lead it under ledges that it cannot reach. So a place here is a cell and how
 * much of a jump is spent, and only footholds give a jump back. It need only be roughly right, since the search tries
 * each step with the real hero. */
#include "world.h"

#include <string.h>

/* Each step through the air spends one more. The hero can rise until RISEN, and go level until SPENT. */
enum { SPRUNG = 0, FRESH = 4, RISEN = 7, SPENT = 10, STAGES };
enum { OPEN = 1, FOOTHOLD = 2, SPRING = 4 };

typedef struct route_search {
    int32_t width, height;
    uint8_t *cells;
    uint16_t *distances;
    int32_t *queue, queued;
} route_search;

static uint8_t cell_in(const route_search *search, int32_t x, int32_t y)
{
    return x >= 0 && x < search->width && y >= 0 && y < search->height ? search->cells[y * search->width + x] : 0;
}

static keel_cell cell_of(const platformer_level *level, keel_vec2 point)
{
    keel_cell cell = keel_nav_cell_at(level->nav, point);
    return (keel_cell){keel_clamp_int(cell.x - level->cells.x, 0, level->cells.width - 1),
                       keel_clamp_int(cell.y - level->cells.y, 0, level->cells.height - 1)};
}

static uint8_t classify(const keel_nav *nav, keel_cell cell)
{
    keel_cell under = {cell.x, cell.y + 1};
    keel_nav_tile tile = keel_nav_get(nav, cell), below = keel_nav_get(nav, under);
    if (tile.kind == KEEL_NAV_SOLID || tile.tag == TAG_SPIKES) {
        return 0;
    }
    bool stands = tile.kind == KEEL_NAV_FLOOR || tile.kind == KEEL_NAV_LADDER ||
                  (keel_nav_sides(nav, under) & KEEL_SIDE_TOP) ||
                  (tile.kind == KEEL_NAV_ONE_WAY && tile.left != tile.right);
    return (uint8_t)(OPEN | (stands ? FOOTHOLD : 0) | (tile.tag == TAG_SPRING || below.tag == TAG_SPRING ? SPRING : 0));
}

/* Anywhere that a platform passes is a foothold, for one who waits. */
static void mark_track(route_search *search, const platformer_level *level, const platformer_track *track)
{
    int32_t steps = keel_floor_to_int(keel_vec2_length(track->swing.travel) / TILE) + 1;
    for (int32_t step = 0; step <= steps; step++) {
        keel_vec2 corner = keel_vec2_add_scaled(track->swing.start, track->swing.travel, (float)step / (float)steps);
        for (int32_t along = TILE / 2; (float)along < track->size.x; along += TILE) {
            keel_cell cell = cell_of(level, (keel_vec2){corner.x + (float)along, corner.y - 1});
            search->cells[cell.y * search->width + cell.x] |= FOOTHOLD;
        }
    }
}

/* The stage after a step that goes `down` by -1, 0 or 1 rows; -1 if the hero cannot make it. */
static int32_t stage_after(int32_t stage, int32_t down, uint8_t arrival)
{
    if (stage >= (down < 0 ? RISEN : SPENT) && down <= 0) {
        return -1;
    }
    if (arrival & (SPRING | FOOTHOLD)) {
        return arrival & SPRING ? SPRUNG : FRESH;
    }
    return keel_min_int(keel_max_int(stage + 1, down > 0 ? RISEN : 0), SPENT);
}

static void reach(route_search *search, int32_t place, int32_t distance)
{
    if (search->distances[place] == ROUTE_NONE) {
        search->distances[place] = (uint16_t)keel_min_int(distance, ROUTE_NONE - 1);
        search->queue[search->queued++] = place;
    }
}

/* Finds the places from which one step leads to this one. */
static void spread(route_search *search, int32_t place)
{
    static const keel_cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    int32_t x = place / STAGES % search->width, y = place / STAGES / search->width;
    int32_t arrived = place % STAGES;
    uint8_t arrival = cell_in(search, x, y);
    /* Only a landing, or the start of a fall, can follow more than the stage just before. */
    bool lands = (arrival & (FOOTHOLD | SPRING)) != 0;
    int32_t first = lands || arrived == RISEN ? 0 : keel_max_int(arrived - 1, 0), last = lands ? SPENT : arrived;
    for (const keel_cell *step = steps; step < steps + KEEL_COUNT_OF(steps); step++) {
        keel_cell from = {x - step->x, y - step->y};
        if (!(cell_in(search, from.x, from.y) & (cell_in(search, from.x, y) | cell_in(search, x, from.y)) & OPEN)) {
            continue;
        }
        for (int32_t stage = first; stage <= last; stage++) {
            if (stage_after(stage, step->y, arrival) == arrived) {
                reach(search, (from.y * search->width + from.x) * STAGES + stage, search->distances[place] + 1);
            }
        }
    }
}

bool platformer_find_route(platformer_level *level, keel_arena *arena)
{
    route_search search = {level->cells.width, level->cells.height};
    int32_t cells = search.width * search.height;
    level->route = search.distances = KEEL_ARENA_NEW(arena, uint16_t, cells * STAGES);
    size_t mark = arena->used;
    search.cells = KEEL_ARENA_NEW(arena, uint8_t, cells);
    search.queue = keel_arena_reserve(arena, (size_t)cells * STAGES * sizeof *search.queue);
    if (!search.distances || !search.cells || !search.queue) {
        return false;
    }
    memset(search.distances, 0xFF, (size_t)cells * STAGES * sizeof *search.distances);
    for (int32_t i = 0; i < cells; i++) {
        search.cells[i] =
            classify(level->nav, (keel_cell){level->cells.x + i % search.width, level->cells.y + i / search.width});
    }
    for (int32_t i = 0; i < level->track_count; i++) {
        mark_track(&search, level, &level->tracks[i]);
    }
    keel_cell goal = cell_of(level, keel_vec2_add(level->props[level->goal].feet, (keel_vec2){0, -1}));
    for (int32_t stage = 0; stage < STAGES; stage++) {
        reach(&search, (goal.y * search.width + goal.x) * STAGES + stage, 0);
    }
    for (int32_t next = 0; next < search.queued; next++) {
        spread(&search, search.queue[next]);
    }
    keel_arena_release(arena, mark);
    return true;
}

static int32_t stage_of(const platformer_hero *hero, const platformer_tuning *tuning)
{
    float speed = hero->jumper.velocity.y, time = tuning->hero.jump_seconds;
    if (speed < 0) {
        float rise = speed * speed * time * time / (4 * tuning->hero.jump_height);
        return keel_max_int(RISEN - keel_round_to_int(rise / TILE), SPRUNG);
    }
    if ((hero->jumper.mover.contacts & KEEL_CONTACT_FLOOR) || hero->jumper.climbing) {
        return FRESH;
    }
    return hero->can_dash || hero->dash > 0 ? RISEN : SPENT - 1;
}

/* Within a cell it falls smoothly towards the next, so that even a short step shows as progress. */
float platformer_route_distance(const platformer_level *level, const platformer_tuning *tuning,
                                const platformer_hero *hero)
{
    keel_vec2 feet = keel_mover_feet(&hero->jumper.mover);
    keel_cell cell = cell_of(level, (keel_vec2){feet.x, feet.y - 1});
    const uint16_t *here = &level->route[(cell.y * level->cells.width + cell.x) * STAGES + stage_of(hero, tuning)];
    if (*here == ROUTE_NONE || feet.y > level->bounds.max.y) {
        return ROUTE_NONE;
    }
    keel_vec2 within = {(feet.x - level->bounds.min.x) / TILE - (float)cell.x - 0.5f,
                        (feet.y - level->bounds.min.y) / TILE - (float)cell.y - 1};
    int32_t row = level->cells.width * STAGES;
    float distance = *here;
    if (cell.x + 1 < level->cells.width && here[STAGES] < *here) {
        distance -= within.x;
    } else if (cell.x > 0 && here[-STAGES] < *here) {
        distance += within.x;
    } else if (cell.y > 0 && here[-row] < *here) {
        distance += keel_max(within.y, -1);
    }
    return distance;
}
