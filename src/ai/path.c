/* A* search. Eight-way searches jump over open ground to the tiles where a shortest path can turn (Harabor and
 * Grastien's jump points), reading the grid's bit planes. */
#include "keel/path.h"

#include "ai/steps.h"
#include "world/grid_private.h"

#include <stdlib.h>

/* Their ratio is a convergent of the square root of 2. No fraction with a smaller denominator lies between the two, so
 * these whole numbers rank any two paths on a grid exactly as their true lengths do. */
#define STRAIGHT UINT64_C(225058681)
#define DIAGONAL UINT64_C(318281039)

#define RUN_BITS ((UINT64_C(1) << KEEL_GRID_RUN) - 1)

enum { SETTLED = -1 };

typedef struct node {
    uint64_t estimate; /* the length so far, plus the least that can remain */
    int32_t parent;
    int32_t place; /* in the heap, or SETTLED */
} node;

struct keel_path_finder {
    int32_t width, height, padded_count;
    uint32_t blocked_by, moves, nearest_approach;
    node nodes[]; /* then the heap, then a bit for each node that this search has touched */
};

typedef struct search {
    keel_path_finder *finder;
    const keel_grid *grid;
    keel_grid_lanes rows, columns;
    keel_cell goal;
    bool jumps;
    int32_t *heap;
    int32_t heap_count;
    uint8_t *touched;
} search;

size_t keel_path_finder_size(const keel_path_finder_desc *desc)
{
    if (!desc || !keel_grid_sides_are_valid(desc->width, desc->height) || desc->blocked_by == 0 ||
        (uint32_t)desc->moves > KEEL_PATH_CUTTING_CORNERS) {
        return 0;
    }
    size_t count = (size_t)keel_grid_padded_count(desc->width, desc->height);
    return sizeof(keel_path_finder) + count * (sizeof(node) + sizeof(int32_t)) + count / 8;
}

keel_path_finder *keel_path_finder_init(void *memory, size_t size, const keel_path_finder_desc *desc)
{
    size_t needed = keel_path_finder_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_path_finder *finder = memory;
    *finder = (keel_path_finder){.width = desc->width,
                                 .height = desc->height,
                                 .padded_count = keel_grid_padded_count(desc->width, desc->height),
                                 .blocked_by = desc->blocked_by,
                                 .moves = desc->moves,
                                 .nearest_approach = desc->nearest_approach};
    return finder;
}

static bool is_open(const search *s, keel_cell tile)
{
    return !(s->grid->flags[keel_grid_index(s->grid->width, tile)] & s->finder->blocked_by);
}

static bool can_step(const search *s, keel_cell from, keel_cell step)
{
    return is_open(s, keel_cell_add(from, step)) &&
           (s->finder->moves == KEEL_PATH_CUTTING_CORNERS ||
            (is_open(s, (keel_cell){from.x + step.x, from.y}) && is_open(s, (keel_cell){from.x, from.y + step.y})));
}

static keel_cell direction(keel_cell from, keel_cell to)
{
    return (keel_cell){(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
}

/* With nothing in the way. */
static uint64_t open_length(const search *s, keel_cell from, keel_cell to)
{
    int32_t across = abs(to.x - from.x), down = abs(to.y - from.y);
    int32_t diagonals = s->finder->moves == KEEL_PATH_FOUR_WAY ? 0 : keel_min_int(across, down);
    return (uint64_t)(across + down - 2 * diagonals) * STRAIGHT + (uint64_t)diagonals * DIAGONAL;
}

static bool comes_first(const node *nodes, int32_t a, int32_t b)
{
    return nodes[a].estimate < nodes[b].estimate || (nodes[a].estimate == nodes[b].estimate && a < b);
}

static void put(search *s, int32_t place, int32_t tile)
{
    s->heap[place] = tile;
    s->finder->nodes[tile].place = place;
}

static void rise(search *s, int32_t place, int32_t tile)
{
    for (; place > 0 && comes_first(s->finder->nodes, tile, s->heap[(place - 1) / 2]); place = (place - 1) / 2) {
        put(s, place, s->heap[(place - 1) / 2]);
    }
    put(s, place, tile);
}

static int32_t take_best(search *s)
{
    int32_t best = s->heap[0], last = s->heap[--s->heap_count], place = 0;
    for (int32_t child = 1; child < s->heap_count; place = child, child = 2 * child + 1) {
        child += child + 1 < s->heap_count && comes_first(s->finder->nodes, s->heap[child + 1], s->heap[child]);
        put(s, place, s->heap[child]);
    }
    rise(s, place, last);
    s->finder->nodes[best].place = SETTLED;
    return best;
}

static void offer(search *s, keel_cell to, int32_t parent, uint64_t length)
{
    int32_t tile = keel_grid_index(s->grid->width, to);
    node *next = &s->finder->nodes[tile];
    uint64_t estimate = length + open_length(s, to, s->goal);
    bool is_new = !(s->touched[tile / 8] >> tile % 8 & 1);
    if (is_new || (next->place != SETTLED && estimate < next->estimate)) {
        s->touched[tile / 8] |= (uint8_t)(1 << tile % 8);
        next->estimate = estimate;
        next->parent = parent;
        rise(s, is_new ? s->heap_count++ : next->place, tile);
    }
}

/* Steps along a lane, by `sign`, to the first tile where a wall at its side ends or to the goal, `to_goal` steps on.
 * 0 if a wall comes first. */
static int32_t scan(const keel_grid_lanes *lanes, int32_t lane, int32_t along, int32_t sign, int32_t to_goal)
{
    int32_t origin = keel_grid_lane_bit(lanes, lane, along);
    for (int32_t passed = 0;; passed += KEEL_GRID_RUN) {
        int32_t bit = sign > 0 ? origin + passed + 1 : origin - passed - KEEL_GRID_RUN;
        uint64_t walls = keel_grid_read_run(lanes, bit), stops = walls;
        for (int32_t side = bit - lanes->length; side <= bit + lanes->length; side += 2 * lanes->length) {
            stops |= keel_grid_read_run(lanes, side - sign) & ~keel_grid_read_run(lanes, side);
        }
        stops &= RUN_BITS;
        if (stops) {
            int32_t place = sign > 0 ? __builtin_ctzll(stops) : 63 - __builtin_clzll(stops);
            int32_t steps = passed + (sign > 0 ? place + 1 : KEEL_GRID_RUN - place);
            return to_goal > 0 && to_goal < steps ? to_goal : walls >> place & 1 ? 0 : steps;
        }
    }
}

static int32_t jump_straight(const search *s, keel_cell from, keel_cell step)
{
    keel_cell to_goal = {(s->goal.x - from.x) * step.x, (s->goal.y - from.y) * step.y};
    return step.x ? scan(&s->rows, from.y, from.x, step.x, from.y == s->goal.y ? to_goal.x : 0)
                  : scan(&s->columns, from.x, from.y, step.y, from.x == s->goal.x ? to_goal.y : 0);
}

/* How many steps to take at once; 0 if there is nothing that way. */
static int32_t jump(const search *s, keel_cell from, keel_cell step)
{
    if (!s->jumps) {
        return can_step(s, from, step);
    }
    if (!step.x || !step.y) {
        return jump_straight(s, from, step);
    }
    for (int32_t steps = 1; can_step(s, from, step); steps++) {
        from = keel_cell_add(from, step);
        if (keel_cell_equals(from, s->goal) || jump_straight(s, from, (keel_cell){step.x, 0}) ||
            jump_straight(s, from, (keel_cell){0, step.y})) {
            return steps;
        }
    }
    return 0;
}

/* Whether a path that came to `here` along `heading` could need `step` next, having no twin that takes it sooner. */
static bool is_worth_trying(const search *s, keel_cell here, keel_cell heading, keel_cell step)
{
    keel_cell side = {heading.x ? 0 : step.x, heading.y ? 0 : step.y};
    if (!heading.x && !heading.y) {
        return true;
    }
    if (heading.x * step.x < 0 || heading.y * step.y < 0) {
        return false;
    }
    return (!side.x && !side.y) || !is_open(s, (keel_cell){here.x + side.x - heading.x, here.y + side.y - heading.y});
}

static void expand(search *s, int32_t tile)
{
    const node *from = &s->finder->nodes[tile];
    keel_cell here = keel_grid_tile_of(s->grid->width, tile);
    keel_cell heading = direction(keel_grid_tile_of(s->grid->width, from->parent), here);
    uint64_t length = from->estimate - open_length(s, here, s->goal);
    for (int32_t i = 0; i < (s->finder->moves == KEEL_PATH_FOUR_WAY ? 4 : 8); i++) {
        keel_cell step = keel_steps[i];
        int32_t steps = !s->jumps || is_worth_trying(s, here, heading, step) ? jump(s, here, step) : 0;
        if (steps > 0) {
            keel_cell there = {here.x + steps * step.x, here.y + steps * step.y};
            offer(s, there, tile, length + open_length(s, here, there));
        }
    }
}

/* The goal's tile; failing that, the nearest to it of those that the search stood on. */
static int32_t explore(search *s, keel_cell start)
{
    int32_t nearest = keel_grid_index(s->grid->width, start), least_gap = INT32_MAX;
    uint64_t least_length = 0;
    memset(s->touched, 0, (size_t)s->finder->padded_count / 8);
    offer(s, start, nearest, 0);
    while (s->heap_count > 0 && least_gap > 0) {
        int32_t tile = take_best(s);
        keel_cell here = keel_grid_tile_of(s->grid->width, tile);
        int32_t gap = keel_cell_distance_squared(here, s->goal);
        uint64_t length = s->finder->nodes[tile].estimate - open_length(s, here, s->goal);
        if (gap < least_gap || (gap == least_gap && length < least_length)) {
            nearest = tile;
            least_gap = gap;
            least_length = length;
        }
        expand(s, tile);
    }
    s->heap_count = 0;
    return nearest;
}

/* Walks back from `tile`, counting the steps and writing those that `path` has room for, of `total` in all. */
static void trace(const keel_path_finder *finder, int32_t tile, int32_t total, keel_path *path)
{
    path->straight_steps = path->diagonal_steps = 0;
    for (; finder->nodes[tile].parent != tile; tile = finder->nodes[tile].parent) {
        keel_cell here = keel_grid_tile_of(finder->width, tile);
        keel_cell parent = keel_grid_tile_of(finder->width, finder->nodes[tile].parent), back = direction(here, parent);
        for (; !keel_cell_equals(here, parent); here = keel_cell_add(here, back)) {
            *(back.x && back.y ? &path->diagonal_steps : &path->straight_steps) += 1;
            if (--total >= 0 && total < path->capacity) {
                path->tiles[total] = here;
            }
        }
    }
}

keel_status keel_path_find(keel_path_finder *finder, const keel_grid *grid, keel_cell start, keel_cell goal,
                           keel_path *path)
{
    *path = (keel_path){.tiles = path->tiles, .capacity = path->capacity, .end = start};
    if (grid->width != finder->width || grid->height != finder->height) {
        return KEEL_INVALID;
    }
    if (!keel_grid_holds(grid->width, grid->height, start) || !keel_grid_holds(grid->width, grid->height, goal)) {
        return KEEL_RANGE;
    }
    search s = {.finder = finder,
                .grid = grid,
                .rows = keel_grid_lanes_of(grid, (uint8_t)finder->blocked_by, false),
                .columns = keel_grid_lanes_of(grid, (uint8_t)finder->blocked_by, true),
                .goal = goal,
                .jumps = finder->moves == KEEL_PATH_EIGHT_WAY,
                .heap = (int32_t *)(finder->nodes + finder->padded_count)};
    s.touched = (uint8_t *)(s.heap + finder->padded_count);
    if (!is_open(&s, start)) {
        return KEEL_NOT_FOUND;
    }
    int32_t end = explore(&s, start);
    if (end != keel_grid_index(grid->width, goal)) {
        if (!finder->nearest_approach) {
            return KEEL_NOT_FOUND;
        }
        if (s.jumps) {
            s.jumps = false; /* the nearest tile may be one that was jumped over */
            end = explore(&s, start);
        }
    }
    path->end = keel_grid_tile_of(grid->width, end);
    trace(finder, end, 0, path);
    if (path->tiles) {
        trace(finder, end, path->straight_steps + path->diagonal_steps, path);
    }
    return KEEL_OK;
}
