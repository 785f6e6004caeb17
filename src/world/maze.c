/* A depth-first walk carves a perfect maze. It keeps its way back in the bits that will hold the variant, so it needs
 * no stack. Loops and rooms then only ever open doors, on both sides at once. */
#include "keel/maze.h"

#include "keel/random.h"
#include "world/world_grid_private.h"

#include <string.h>

#define MOST_LOOPS 0.5f

enum { LEAST_ROOM_SIZE = 2, MOST_ROOM_SIZE = 16 };

/* While the maze is built, a cell has these above its doors. Only one that has not been reached is 0. */
enum { IN_ROOM = 0x10, SPENT = 0x20, WAY_BACK_SHIFT = 6, BORDER = 0xFF };
enum { KINDS = 2 * IN_ROOM }; /* of cell: each shape, in a corridor or in a room */

/* Way `n` leads through door `1 << n`, and `n ^ 2` is its opposite. */
enum { NORTH, EAST, SOUTH, WEST };

typedef struct site {
    uint8_t *corner; /* the top left cell */
    int32_t side, stride;
    uint64_t dice;
} site;

const keel_tunable keel_maze_tunables[] = {
    KEEL_NUMBER(keel_maze_tuning, loops, 0, MOST_LOOPS, "The share of inner walls that become doors"),
    KEEL_NUMBER(keel_maze_tuning, straightness, 0, 1, "The chance that a passage goes straight on where it can"),
    KEEL_NUMBER(keel_maze_tuning, rooms, 0, 1, "The area of all rooms, as a share of the world's"),
    KEEL_INTEGER(keel_maze_tuning, room_size, LEAST_ROOM_SIZE, MOST_ROOM_SIZE, "The most cells along a room's side"),
    {0}};

keel_maze_tuning keel_maze_defaults(void)
{
    return (keel_maze_tuning){.loops = 0.1f, .straightness = 0.3f, .rooms = 0.08f, .room_size = 3};
}

/* A linear congruential generator's top half. It is a multiply and an add, where keel_random would be half the cost of
 * the whole build. */
static uint32_t roll(uint64_t *dice)
{
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*dice >> 32);
}

static int32_t roll_below(uint64_t *dice, int32_t count)
{
    return (int32_t)((uint64_t)roll(dice) * (uint32_t)count >> 32);
}

/* Whole numbers, so that the count is exact in the largest world. */
static int64_t share_of(int64_t count, float share)
{
    return count * keel_round_to_int(share * 65536) >> 16;
}

static void set_border(const site *maze, uint8_t value)
{
    memset(maze->corner - maze->stride, value, (size_t)maze->stride);
    memset(maze->corner + (ptrdiff_t)maze->side * maze->stride, value, (size_t)maze->stride);
    for (int32_t y = 0; y < maze->side; y++) {
        maze->corner[y * maze->stride + maze->side] = value;
    }
}

/* For each set of doors, two bits for each of twelve equally likely picks: twelve divides by 1, 2, 3 and 4. */
static uint32_t pick_way(uint32_t doors, uint32_t twelfth)
{
    static const uint32_t picks[16] = {0x000000, 0x000000, 0x555555, 0x444444, 0xAAAAAA, 0x888888, 0x999999, 0x924924,
                                       0xFFFFFF, 0xCCCCCC, 0xDDDDDD, 0xD34D34, 0xEEEEEE, 0xE38E38, 0xE79E79, 0xE4E4E4};
    return picks[doors] >> 2 * twelfth & 3;
}

static void carve(site *maze, float straightness)
{
    const ptrdiff_t stride = maze->stride, steps[4] = {-stride, 1, stride, -1};
    const uint32_t goes_straight = (uint32_t)share_of(65536, straightness);
    uint64_t dice = maze->dice;
    uint8_t *start = maze->corner + maze->side / 2 * (stride + 1), *cell = start;
    uint32_t way = roll(&dice) >> 30;
    for (;;) {
        uint32_t fresh =
            (uint32_t)((cell[-stride] == 0) + 2 * (cell[1] == 0) + 4 * (cell[stride] == 0) + 8 * (cell[-1] == 0));
        if (fresh) {
            uint32_t luck = roll(&dice);
            if ((luck & 0xFFFF) >= goes_straight || !(fresh >> way & 1)) {
                way = pick_way(fresh, (luck >> 16) * 12 >> 16);
            }
            *cell |= (uint8_t)(fresh == 1u << way ? fresh | SPENT : 1u << way);
            cell += steps[way];
            *cell = (uint8_t)(1u << (way ^ 2) | (way ^ 2) << WAY_BACK_SHIFT);
            continue;
        }
        do {
            if (cell == start) {
                maze->dice = dice;
                return;
            }
            way = *cell >> WAY_BACK_SHIFT;
            cell += steps[way];
        } while (*cell & SPENT);
    }
}

/* A perfect maze leaves (side - 1)^2 inner walls, and at most half are opened, so one try in four or more succeeds. */
static void add_loops(site *maze, float loops)
{
    int32_t walls = maze->side - 1;
    for (int64_t left = share_of((int64_t)walls * walls, loops); left > 0;) {
        int32_t across = roll_below(&maze->dice, walls), along = roll_below(&maze->dice, 2 * maze->side);
        uint32_t way = along & 1 ? EAST : SOUTH;
        int32_t step = way == EAST ? 1 : maze->stride, sidestep = way == EAST ? maze->stride : 1;
        uint8_t *cell = &maze->corner[across * step + (along >> 1) * sidestep];
        left -= !(*cell >> way & 1);
        cell[0] |= (uint8_t)(1u << way);
        cell[step] |= (uint8_t)(1u << (way ^ 2));
    }
}

static void open_room(const site *maze, keel_region room)
{
    for (int32_t y = 0; y < room.height; y++) {
        uint8_t *row = &maze->corner[(room.y + y) * maze->stride + room.x];
        int32_t doors = IN_ROOM | (y > 0 ? KEEL_DOOR_NORTH : 0) | (y < room.height - 1 ? KEEL_DOOR_SOUTH : 0);
        for (int32_t x = 1; x < room.width; x++) {
            row[x - 1] |= (uint8_t)(doors | KEEL_DOOR_EAST);
            row[x] |= (uint8_t)(doors | KEEL_DOOR_WEST);
        }
    }
}

static void add_rooms(site *maze, float rooms, int32_t room_size)
{
    int32_t sizes = keel_min_int(room_size, maze->side) - LEAST_ROOM_SIZE + 1;
    for (int64_t area = share_of((int64_t)maze->side * maze->side, rooms); sizes > 0 && area > 0;) {
        keel_region room;
        room.width = LEAST_ROOM_SIZE + roll_below(&maze->dice, sizes);
        room.height = LEAST_ROOM_SIZE + roll_below(&maze->dice, sizes);
        room.x = roll_below(&maze->dice, maze->side - room.width + 1);
        room.y = roll_below(&maze->dice, maze->side - room.height + 1);
        open_room(maze, room);
        area -= (int64_t)room.width * room.height;
    }
}

static uint32_t weight_in(const keel_maze_variant *variant, uint32_t kind)
{
    bool shape_fits = variant->shapes == 0 || variant->shapes >> (kind & KEEL_DOOR_ALL) & 1;
    bool place_fits = variant->place != (kind & IN_ROOM ? KEEL_MAZE_IN_CORRIDORS : KEEL_MAZE_IN_ROOMS);
    return shape_fits && place_fits ? (uint32_t)variant->weight : 0;
}

/* A roll of 15 bits picks the first variant whose bound is above it. */
static void set_bounds(uint16_t bounds[KEEL_MAZE_MAX_VARIANTS], const keel_maze_desc *desc, uint32_t kind)
{
    uint32_t total = 0, sum = 0;
    for (int32_t i = 0; i < desc->variant_count; i++) {
        total += weight_in(&desc->variants[i], kind);
    }
    bounds[0] = 0x8000;
    for (int32_t i = 0; total > 0 && i < desc->variant_count; i++) {
        sum += weight_in(&desc->variants[i], kind);
        bounds[i] = (uint16_t)(sum * 0x8000 / total);
    }
}

static void choose_variants(const site *maze, const keel_maze_desc *desc)
{
    uint16_t bounds[KINDS][KEEL_MAZE_MAX_VARIANTS] = {{0}};
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        set_bounds(bounds[kind], desc, kind);
    }
    uint64_t dice = maze->dice;
    for (uint8_t *cell = maze->corner, *end = cell + (ptrdiff_t)maze->side * maze->stride; cell < end; cell++) {
        uint16_t luck = (uint16_t)(roll(&dice) >> 17);
        uint32_t id = *cell & KEEL_DOOR_ALL;
        for (const uint16_t *bound = bounds[*cell % KINDS]; luck >= *bound; bound++) {
            id += 1 << KEEL_MAZE_VARIANT_SHIFT;
        }
        *cell = (uint8_t)id;
    }
}

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static keel_status check(const keel_world_grid *world, const keel_maze_desc *desc, const keel_maze_tuning *tuning,
                         keel_error *error)
{
    if (!is_within(tuning->loops, 0, MOST_LOOPS) || !is_within(tuning->straightness, 0, 1) ||
        !is_within(tuning->rooms, 0, 1) || !is_within((float)tuning->room_size, LEAST_ROOM_SIZE, MOST_ROOM_SIZE)) {
        return keel_fail(error, KEEL_RANGE,
                         "a maze's loops run from 0 to 0.5, its straightness and rooms from 0 to 1, and its room size "
                         "from 2 to 16; start from keel_maze_defaults");
    }
    int most = desc->variants ? (int)(world->id_mask >> KEEL_MAZE_VARIANT_SHIFT) + 1 : 0;
    if (desc->variant_count < 0 || desc->variant_count > most) {
        return keel_fail(error, KEEL_RANGE, "%d variants cannot be used; the packed form takes 8, and the wide one 16",
                         (int)desc->variant_count);
    }
    for (int32_t i = 0; i < desc->variant_count; i++) {
        if (!is_within((float)desc->variants[i].weight, 0, KEEL_MAZE_MAX_WEIGHT)) {
            return keel_fail(error, KEEL_RANGE, "variant %d has a weight of %d; use one from 0 to %d", (int)i,
                             (int)desc->variants[i].weight, KEEL_MAZE_MAX_WEIGHT);
        }
    }
    return KEEL_OK;
}

keel_status keel_maze_build(keel_world_grid *world, const keel_maze_desc *desc, keel_error *error)
{
    if (!world || !desc) {
        return keel_fail(error, KEEL_INVALID, "a maze needs a world grid and a description");
    }
    keel_maze_tuning tuning = desc->tuning ? *desc->tuning : keel_maze_defaults();
    keel_status status = check(world, desc, &tuning, error);
    if (status != KEEL_OK) {
        return status;
    }
    keel_random random = keel_random_stream(desc->seed, 0);
    int32_t stride = keel_world_grid_stride(world);
    site maze = {world->cells + stride, stride - 1, stride, (uint64_t)random.words[1] << 32 | random.words[0]};

    memset(maze.corner, 0, (size_t)maze.side * (size_t)stride);
    set_border(&maze, BORDER);
    carve(&maze, tuning.straightness);
    add_loops(&maze, tuning.loops);
    add_rooms(&maze, tuning.rooms, tuning.room_size);
    choose_variants(&maze, desc);
    set_border(&maze, KEEL_WORLD_GRID_WALL);
    return KEEL_OK;
}

keel_cell keel_maze_beyond(keel_cell cell, uint32_t door)
{
    /* Unsigned, so that the ends of the range wrap. */
    return (keel_cell){(int32_t)((uint32_t)cell.x + (door == KEEL_DOOR_EAST) - (door == KEEL_DOOR_WEST)),
                       (int32_t)((uint32_t)cell.y + (door == KEEL_DOOR_SOUTH) - (door == KEEL_DOOR_NORTH))};
}
