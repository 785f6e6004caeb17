/* What must hold of every move, over random maps, sizes and speeds, judged in doubles from the tiles alone.
 * KEEL_MOVES sets how many moves each test makes. */
#include "keel/mover.h"
#include "keel/random.h"
#include "support/terrain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 24, ROWS = 20, MOVES_A_BODY = 100, BODIES_A_MAP = 10 };

/* A surface is rounded to a subpixel. */
#define ROUNDING (1.0 / KEEL_SUBPIXELS)

typedef struct test_world {
    keel_nav_tile tiles[ROWS][COLUMNS];
    int32_t width, height; /* of a tile */
    keel_terrain terrain, mirrored;
    void *memory[2];
    uint32_t seed;
    keel_random random;
} test_world;

typedef struct test_box {
    double x, half_width, top, bottom;
} test_box;

static long moves_wanted(long usual)
{
    const char *text = getenv("KEEL_MOVES");
    return text ? strtol(text, NULL, 10) : usual;
}

static int32_t below(test_world *world, int32_t count)
{
    return keel_random_below(&world->random, count);
}

/* Often a whole number, or a multiple of half a tile, since exact fits are where faults hide. */
static float length_between(test_world *world, float low, float high)
{
    static const float grains[] = {1.0f / 128, 1.0f / 128, 1, 8};
    float grain = grains[below(world, KEEL_COUNT_OF(grains))];
    return keel_clamp(roundf(keel_random_between(&world->random, low, high) / grain) * grain, low, high);
}

static void begin_world(test_world *world, uint32_t seed)
{
    static const int32_t sizes[][2] = {{16, 16}, {16, 16}, {8, 8}, {24, 12}, {10, 30}};
    memset(world->tiles, 0, sizeof world->tiles);
    world->seed = seed;
    world->random = keel_random_stream(seed, 0);
    const int32_t *size = sizes[below(world, KEEL_COUNT_OF(sizes))];
    world->width = size[0];
    world->height = size[1];
}

static void finish_world(test_world *world)
{
    keel_nav *navs[2];
    for (int32_t i = 0; i < 2; i++) {
        keel_nav_desc desc = {{-i * COLUMNS, 0, COLUMNS, ROWS}, world->width, world->height};
        world->memory[i] = world->memory[i] ? world->memory[i] : test_memory(keel_nav_size(&desc));
        navs[i] = keel_nav_init(world->memory[i], keel_nav_size(&desc), &desc);
    }
    for (int32_t y = 0; y < ROWS; y++) {
        for (int32_t x = 0; x < COLUMNS; x++) {
            keel_nav_tile tile = world->tiles[y][x];
            if (tile.kind != KEEL_NAV_OPEN) {
                keel_nav_set(navs[0], (keel_cell){x, y}, tile);
                keel_nav_set(navs[1], (keel_cell){-1 - x, y}, (keel_nav_tile){tile.kind, tile.right, tile.left});
            }
        }
    }
    world->terrain = (keel_terrain){.nav = navs[0]};
    world->mirrored = (keel_terrain){.nav = navs[1]};
}

/* Tiles of every shape thrown together, inside a wall one tile thick. A third of the maps have only squares. */
static void scatter(test_world *world)
{
    int32_t density = 3 + below(world, 30), shapes = below(world, 3) == 0 ? 1 : 12;
    for (int32_t y = 0; y < ROWS; y++) {
        for (int32_t x = 0; x < COLUMNS; x++) {
            bool border = x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1;
            int32_t shape = border ? 0 : below(world, shapes);
            if (!border && below(world, 100) >= density) {
                continue;
            }
            keel_nav_tile tile = test_tile("###/\\7F-()H_"[shape]);
            if (shape >= 3 && shape <= 9 && below(world, 2)) {
                tile.left = (float)below(world, 5) / 4;
                tile.right = (float)(tile.left == 0 ? 1 + below(world, 4) : below(world, 4)) / 4;
            }
            world->tiles[y][x] = tile;
        }
    }
}

static keel_nav_tile tile_at(const test_world *world, int32_t x, int32_t y)
{
    return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS ? world->tiles[y][x] : (keel_nav_tile){KEEL_NAV_OPEN};
}

static double surface_at(const test_world *world, int32_t column, int32_t row, double x)
{
    keel_nav_tile tile = tile_at(world, column, row);
    double thickness = tile.left + (tile.right - tile.left) * (x / world->width - column);
    return (tile.kind == KEEL_NAV_CEILING ? row + thickness : row + 1 - thickness) * world->height;
}

static test_box box_of(const keel_mover *mover)
{
    double bottom = mover->feet.y * ROUNDING;
    return (test_box){mover->feet.x * ROUNDING, mover->half_width * ROUNDING, bottom - mover->height * ROUNDING,
                      bottom};
}

static bool centre_line_is_clear(const test_world *world, test_box box)
{
    int32_t column = (int32_t)floor(box.x / world->width);
    for (int32_t row = (int32_t)floor(box.top / world->height); row * world->height < box.bottom; row++) {
        uint32_t kind = tile_at(world, column, row).kind;
        double surface = surface_at(world, column, row, box.x);
        if (kind == KEEL_NAV_SOLID || (kind == KEEL_NAV_FLOOR && box.bottom > surface + ROUNDING) ||
            (kind == KEEL_NAV_CEILING && box.top < surface - ROUNDING)) {
            return false;
        }
    }
    return true;
}

/* Whether a slope lies between the centre line and a tile, and leads to it: a floor that climbs towards the tile, or
 * a ceiling that comes down towards it. */
static bool slope_lets_in(const test_world *world, test_box box, int32_t column, int32_t row)
{
    int32_t centre = (int32_t)floor(box.x / world->width), towards = column > centre ? 1 : -1;
    for (int32_t x = centre; x != column; x += towards) {
        for (int32_t y = row - abs(column - x); y <= row + abs(column - x); y++) {
            keel_nav_tile tile = tile_at(world, x, y);
            bool leads = (tile.right - tile.left) * (float)towards > 0;
            /* A stair lets in only what is above it. */
            bool beneath = tile.kind == KEEL_NAV_ONE_WAY && x == centre && y == row &&
                           box.bottom > surface_at(world, x, y, box.x) + ROUNDING;
            if (leads && !beneath) {
                return true;
            }
        }
    }
    return false;
}

static bool box_is_clear(const test_world *world, test_box box)
{
    for (int32_t y = (int32_t)floor(box.top / world->height); y * world->height < box.bottom; y++) {
        for (int32_t x = (int32_t)floor((box.x - box.half_width) / world->width);
             x * world->width < box.x + box.half_width; x++) {
            if (tile_at(world, x, y).kind == KEEL_NAV_SOLID && !slope_lets_in(world, box, x, y)) {
                return false;
            }
        }
    }
    return true;
}

static bool within_walls(const test_world *world, test_box box)
{
    return box.x >= world->width && box.x <= (COLUMNS - 1) * world->width && box.top >= world->height &&
           box.bottom <= (ROWS - 1) * world->height;
}

static keel_mover mirror_of(keel_mover mover)
{
    uint32_t walls = mover.contacts & (KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT);
    mover.contacts ^= walls ? KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT : 0;
    mover.feet.x = -mover.feet.x;
    mover.previous.x = -mover.previous.x;
    mover.slope = mover.slope == 0 ? 0 : -mover.slope;
    return mover;
}

static void require(bool holds, const char *what, const test_world *world, const keel_mover *mover)
{
    if (!holds) {
        fail_msg("map %u: %s, moving a box of %gx%g from (%g, %g) to (%g, %g)", (unsigned)world->seed, what,
                 2 * mover->half_width * ROUNDING, mover->height * ROUNDING, mover->previous.x * ROUNDING,
                 mover->previous.y * ROUNDING, mover->feet.x * ROUNDING, mover->feet.y * ROUNDING);
    }
}

static bool place(test_world *world, keel_mover *mover)
{
    for (int32_t attempt = 0; attempt < 50; attempt++) {
        float largest = below(world, 3) == 0 ? 64 : 18;
        keel_vec2 size, feet;
        size.x = length_between(world, 1, largest);
        size.y = length_between(world, 1, largest);
        feet.x = length_between(world, 0, (float)(COLUMNS * world->width));
        feet.y = length_between(world, 0, (float)(ROWS * world->height));
        *mover = keel_mover_at(feet, size);
        if (within_walls(world, box_of(mover)) && keel_mover_fits(mover, &world->terrain)) {
            return true;
        }
    }
    return false;
}

static keel_vec2 random_motion(test_world *world)
{
    static const float speeds[] = {0, 1, 4, 4, 4, 16, 60, 700};
    float across = speeds[below(world, KEEL_COUNT_OF(speeds))], down = speeds[below(world, KEEL_COUNT_OF(speeds))];
    keel_vec2 motion;
    motion.x = length_between(world, -across, across);
    motion.y = length_between(world, -down, down);
    return motion;
}

/* Moves the mover and its mirror image, and checks both. */
static void checked_move(test_world *world, keel_mover *mover, keel_vec2 motion, uint32_t flags, float nudge)
{
    keel_mover twin = mirror_of(*mover);
    twin.contacts = 0; /* which also denies it the short cut for walkers, so that the two ways are compared */
    if (nudge > 0) {
        keel_mover_slide(mover, &world->terrain, motion, nudge);
        keel_mover_slide(&twin, &world->mirrored, (keel_vec2){-motion.x, motion.y}, nudge);
    } else {
        keel_mover_move(mover, &world->terrain, motion, flags);
        keel_mover_move(&twin, &world->mirrored, (keel_vec2){-motion.x, motion.y}, flags);
    }
    twin = mirror_of(twin);
    require(twin.feet.x == mover->feet.x && twin.feet.y == mover->feet.y && twin.contacts == mover->contacts &&
                twin.slope == mover->slope,
            "the mirror image differs", world, mover);
    require(!(mover->contacts & KEEL_CONTACT_CRUSHED), "crushed by still tiles", world, mover);
    require(centre_line_is_clear(world, box_of(mover)), "the centre line is in a tile", world, mover);
    require(box_is_clear(world, box_of(mover)), "the box is in a full tile", world, mover);
}

TEST(no_move_enters_a_tile_or_leaves_the_walls_and_a_mirrored_one_is_mirrored)
{
    static test_world world;
    long grounded = 0, moves = 0;
    for (uint32_t seed = 0; moves < moves_wanted(1000000); seed++) {
        begin_world(&world, seed);
        scatter(&world);
        finish_world(&world);
        keel_mover mover;
        for (int32_t body = 0; body < BODIES_A_MAP && place(&world, &mover); body++) {
            keel_vec2 motion = {0, 0};
            for (int32_t i = 0; i < MOVES_A_BODY; i++, moves++) {
                motion = below(&world, 3) == 0 ? random_motion(&world) : motion;
                uint32_t flags = below(&world, 8) == 0 ? (uint32_t)below(&world, 4) : KEEL_MOVE_CLING;
                checked_move(&world, &mover, motion, flags, body == 0 ? 5 : 0);
                require(within_walls(&world, box_of(&mover)), "through the wall", &world, &mover);
                grounded += (mover.contacts & KEEL_CONTACT_FLOOR) != 0;
            }
        }
    }
    assert_true(grounded > moves / 10);
}

/* How far a box can go along one axis among square tiles, found by trying every tile. */
static double free_distance(const test_world *world, test_box box, double across, double down)
{
    double distance = fabs(across + down);
    for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
        int32_t column = i % COLUMNS, row = i / COLUMNS;
        double gap_left = box.x - box.half_width - (column + 1) * world->width;
        double gap_right = column * world->width - box.x - box.half_width;
        double gap_above = box.top - (row + 1) * world->height, gap_below = row * world->height - box.bottom;
        bool in_line = across != 0 ? gap_above < 0 && gap_below < 0 : gap_left < 0 && gap_right < 0;
        double gap = across != 0 ? (across > 0 ? gap_right : gap_left) : (down > 0 ? gap_below : gap_above);
        if (world->tiles[row][column].kind == KEEL_NAV_SOLID && in_line && gap >= 0 && gap < distance) {
            distance = gap;
        }
    }
    return copysign(distance, across + down);
}

TEST(among_square_tiles_a_move_ends_at_the_first_in_its_way)
{
    static test_world world;
    long moves = 0;
    for (uint32_t seed = 0; moves < moves_wanted(1000000) / 50; seed++) {
        begin_world(&world, seed);
        scatter(&world);
        for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
            keel_nav_tile *tile = &world.tiles[i / COLUMNS][i % COLUMNS];
            *tile = test_tile(tile->kind == KEEL_NAV_OPEN ? ' ' : '#');
        }
        finish_world(&world);
        keel_mover mover;
        for (int32_t i = 0, placed = place(&world, &mover); placed && i < MOVES_A_BODY; i++, moves++) {
            keel_vec2 motion = random_motion(&world);
            *(i % 2 ? &motion.x : &motion.y) = 0;
            test_box before = box_of(&mover);
            checked_move(&world, &mover, motion, KEEL_MOVE_CLING, 0);
            double moved = box_of(&mover).x - before.x + box_of(&mover).bottom - before.bottom;
            require(moved == free_distance(&world, before, motion.x, motion.y), "the wrong distance", &world, &mover);
        }
    }
}

/* One unbroken surface of every gradient, solid or one-way, over rock that is riddled with caves. `heights` gets its
 * height at each column's left side, in quarters of a tile. */
static void raise_hills(test_world *world, int32_t heights[COLUMNS + 1])
{
    int32_t one_way = below(world, 3), caves = below(world, 3);
    heights[0] = ROWS * 2;
    for (int32_t x = 0; x < COLUMNS; x++) {
        int32_t start = heights[x], row = start / 4;
        row -= start % 4 == 0 && row > 1 && (row >= ROWS - 2 || below(world, 2));
        int32_t end = row * 4 + (below(world, 2) ? below(world, 5) : 4 * below(world, 2));
        end = start == end && start == row * 4 + 4 ? end - 1 : end;
        uint32_t kind = below(world, 4) < one_way ? KEEL_NAV_ONE_WAY : KEEL_NAV_FLOOR;
        world->tiles[row][x] = (keel_nav_tile){kind, (float)(row * 4 + 4 - start) / 4, (float)(row * 4 + 4 - end) / 4};
        for (int32_t y = row + 1; y < ROWS; y++) {
            world->tiles[y][x] = test_tile(below(world, 4) < caves ? ' ' : '#');
        }
        heights[x + 1] = end;
    }
}

TEST(a_body_of_any_size_walks_any_unbroken_surface_at_any_speed)
{
    static test_world world;
    long moves = 0;
    for (uint32_t seed = 0; moves < moves_wanted(1000000) / 5; seed++) {
        int32_t heights[COLUMNS + 1];
        begin_world(&world, seed);
        raise_hills(&world, heights);
        finish_world(&world);
        for (int32_t body = 0; body < BODIES_A_MAP; body++) {
            keel_vec2 size;
            size.x = length_between(&world, 1, 64);
            size.y = length_between(&world, 1, 64);
            float first = size.x / 2, last = (float)(COLUMNS * world.width) - first;
            keel_mover mover = keel_mover_at((keel_vec2){length_between(&world, first, last), -1}, size);
            checked_move(&world, &mover, (keel_vec2){0, 1000}, 0, 0);
            for (int32_t i = 0; i < MOVES_A_BODY; i++, moves++) {
                float x = keel_mover_feet(&mover).x, goal = keel_clamp(x + random_motion(&world).x, first, last);
                checked_move(&world, &mover, (keel_vec2){goal - x, (float)below(&world, 2)}, KEEL_MOVE_CLING, 0);
                double along = (double)goal / world.width;
                int32_t column = (int32_t)along;
                double ground = heights[column] + (heights[column + 1] - heights[column]) * (along - column);
                require(keel_mover_feet(&mover).x == goal, "stuck", &world, &mover);
                require((mover.contacts & KEEL_CONTACT_FLOOR) &&
                            fabs(box_of(&mover).bottom - ground * world.height / 4) <= ROUNDING,
                        "off the ground", &world, &mover);
            }
        }
    }
}

TEST(among_moving_platforms_a_body_is_clear_of_them_or_crushed)
{
    static test_world world;
    long moves = 0, rides = 0;
    for (uint32_t seed = 0; moves < moves_wanted(1000000) / 20; seed++) {
        begin_world(&world, seed);
        scatter(&world);
        finish_world(&world);
        keel_mover mover;
        keel_platform platforms[2][3];
        if (!place(&world, &mover)) {
            continue;
        }
        world.terrain = (keel_terrain){world.terrain.nav, platforms[0], 3};
        world.mirrored = (keel_terrain){world.mirrored.nav, platforms[1], 3};
        keel_vec2 speeds[3];
        for (int32_t i = 0; i < 3; i++) {
            keel_vec2 at = keel_vec2_add(keel_mover_feet(&mover), (keel_vec2){(float)(i * 40 - 56), 4});
            platforms[0][i] = keel_platform_at((keel_rect){at, {at.x + 32, at.y + 12}}, below(&world, 2));
            platforms[1][i] =
                keel_platform_at((keel_rect){{-at.x - 32, at.y}, {-at.x, at.y + 12}}, platforms[0][i].one_way);
            speeds[i].x = length_between(&world, -3, 3);
            speeds[i].y = length_between(&world, -3, 3);
        }
        for (int32_t tick = 0; tick < MOVES_A_BODY && !(mover.contacts & KEEL_CONTACT_CRUSHED); tick++, moves++) {
            for (int32_t i = 0; i < 3; i++) {
                keel_vec2 at = keel_vec2_add_scaled(keel_platform_blend(&platforms[0][i], 1).min, speeds[i],
                                                    tick / 25 % 2 ? -1 : 1);
                keel_platform_move(&platforms[0][i], at);
                keel_platform_move(&platforms[1][i], (keel_vec2){-at.x - 32, at.y});
            }
            keel_mover twin = mirror_of(mover);
            float speed = length_between(&world, -3, 3);
            keel_mover_move(&mover, &world.terrain, (keel_vec2){speed, 2}, KEEL_MOVE_CLING);
            keel_mover_move(&twin, &world.mirrored, (keel_vec2){-speed, 2}, KEEL_MOVE_CLING);
            require(twin.feet.x == -mover.feet.x && twin.feet.y == mover.feet.y, "the mirror image differs", &world,
                    &mover);
            require(centre_line_is_clear(&world, box_of(&mover)) && box_is_clear(&world, box_of(&mover)),
                    "pushed into a tile", &world, &mover);
            for (int32_t i = 0; i < 3; i++) {
                bool inside = keel_rect_overlaps(keel_platform_blend(&platforms[0][i], 1), keel_mover_rect(&mover));
                require(!inside || platforms[0][i].one_way || (mover.contacts & KEEL_CONTACT_CRUSHED), "in a platform",
                        &world, &mover);
            }
            rides += mover.platform >= 0;
        }
    }
    assert_true(rides > moves / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_enters_a_tile_or_leaves_the_walls_and_a_mirrored_one_is_mirrored),
        cmocka_unit_test(among_square_tiles_a_move_ends_at_the_first_in_its_way),
        cmocka_unit_test(a_body_of_any_size_walks_any_unbroken_surface_at_any_speed),
        cmocka_unit_test(among_moving_platforms_a_body_is_clear_of_them_or_crushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
