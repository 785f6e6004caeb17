/* The grid is divided into plots with a room in each. Three facts keep it connected, with no need to check and retry:
 * a room's furnishing never touches its walls or encloses ground, corridors span the plots, and corridors are dug last,
 * bridging whatever they meet. */
#include "keel/dungeon.h"

#include "keel/hash.h"
#include "keel/random.h"

enum { LEAST_ROOM = 3, LEAST_FURNISHED = 5 };
enum { ROOM_STREAM, FURNITURE_STREAM, CORRIDOR_STREAM };

typedef struct plan {
    keel_grid *grid;
    keel_dungeon_tuning tuning;
    uint32_t seed;
    keel_cell size, plots;
} plan;

const keel_tunable keel_dungeon_tunables[] = {
    KEEL_INTEGER(keel_dungeon_tuning, plot, 6, 64, "Tiles across the land that each room is given"),
    KEEL_NUMBER(keel_dungeon_tuning, fill, 0, 1, "The least share of its plot's sides that a room takes"),
    KEEL_NUMBER(keel_dungeon_tuning, loops, 0, 1, "The chance of each corridor that makes a loop"),
    KEEL_NUMBER(keel_dungeon_tuning, wide, 0, 1, "The chance that a corridor is two tiles wide"),
    KEEL_NUMBER(keel_dungeon_tuning, pillars, 0, 1, "The chance that a room has pillars"),
    KEEL_NUMBER(keel_dungeon_tuning, trenches, 0, 1, "The chance that a room without pillars has a trench"),
    {0},
};

keel_dungeon_tuning keel_dungeon_defaults(void)
{
    return (keel_dungeon_tuning){
        .plot = 12, .fill = 0.6f, .loops = 0.35f, .wide = 0.3f, .pillars = 0.4f, .trenches = 0.6f};
}

keel_cell keel_dungeon_room_center(keel_region room)
{
    /* Unsigned, so that a region which no grid could hold wraps instead of overflowing. */
    return (keel_cell){(int32_t)((uint32_t)room.x + (uint32_t)(room.width / 2)),
                       (int32_t)((uint32_t)room.y + (uint32_t)(room.height / 2))};
}

/* Each plot has streams of its own, so a room can be worked out again instead of being stored. */
static keel_random stream_of(const plan *floor, keel_cell plot, uint32_t stream)
{
    return keel_random_stream(keel_hash_cell(floor->seed, plot.x, plot.y), stream);
}

/* Along one axis, the start (x) and length (y) of the room in plot `index` of `count`. */
static keel_cell room_span(keel_random *random, float fill, int32_t side, int32_t index, int32_t count)
{
    int32_t start = side * index / count + 1, most = side * (index + 1) / count - 1 - start;
    int32_t least = keel_clamp_int(keel_round_to_int(fill * (float)most), LEAST_ROOM, most);
    int32_t length = least + keel_random_below(random, most - least + 1);
    return (keel_cell){start + keel_random_below(random, most - length + 1), length};
}

static keel_region room_of(const plan *floor, keel_cell plot)
{
    keel_random random = stream_of(floor, plot, ROOM_STREAM);
    keel_cell across = room_span(&random, floor->tuning.fill, floor->size.x, plot.x, floor->plots.x);
    keel_cell down = room_span(&random, floor->tuning.fill, floor->size.y, plot.y, floor->plots.y);
    return (keel_region){across.x, down.x, across.y, down.y};
}

/* In mirrored pairs, never touching one another. */
static void raise_pillars(keel_grid *grid, keel_region room, keel_random *random, uint8_t pillar)
{
    int32_t spacing = 2 + keel_random_below(random, 2);
    for (int32_t y = 1; 2 * y + 2 < room.height; y += spacing) {
        for (int32_t x = 1; 2 * x + 2 < room.width; x += spacing) {
            for (int32_t corner = 0; corner < 4; corner++) {
                keel_cell tile = {room.x + (corner & 1 ? room.width - 1 - x : x),
                                  room.y + (corner & 2 ? room.height - 1 - y : y)};
                keel_grid_set(grid, tile, pillar);
            }
        }
    }
}

/* A ditch across the room, or a pool in its middle. */
static void dig_trench(keel_grid *grid, keel_region room, keel_random *random, uint8_t trench)
{
    keel_region pit = {room.x + 1, room.y + 1, room.width - 2, room.height - 2};
    int32_t shape = keel_random_below(random, 3);
    if (shape == 0) {
        pit = (keel_region){pit.x + keel_random_below(random, pit.width), pit.y, 1, pit.height};
    } else if (shape == 1) {
        pit = (keel_region){pit.x, pit.y + keel_random_below(random, pit.height), pit.width, 1};
    } else {
        pit = (keel_region){pit.x + 1, pit.y + 1, pit.width - 2, pit.height - 2};
    }
    keel_grid_fill(grid, pit, trench);
}

static void build_room(const plan *floor, const keel_dungeon *dungeon, keel_cell plot, keel_region room)
{
    keel_random random = stream_of(floor, plot, FURNITURE_STREAM);
    keel_grid_fill(floor->grid, room, 0);
    if (room.width < LEAST_FURNISHED || room.height < LEAST_FURNISHED) {
        return;
    }
    if (keel_random_chance(&random, floor->tuning.pillars)) {
        raise_pillars(floor->grid, room, &random, dungeon->pillar);
    } else if (keel_random_chance(&random, floor->tuning.trenches)) {
        dig_trench(floor->grid, room, &random, dungeon->trench);
    }
}

static void dig_straight(keel_grid *grid, keel_cell a, keel_cell b, int32_t width)
{
    keel_cell low = {keel_min_int(a.x, b.x), keel_min_int(a.y, b.y)};
    keel_cell high = {keel_max_int(a.x, b.x), keel_max_int(a.y, b.y)};
    keel_grid_fill(grid, (keel_region){low.x, low.y, high.x - low.x + width, high.y - low.y + width}, 0);
}

/* From centre to centre. It steps sideways before it leaves the first room, so each wall gets one clean doorway. */
static void dig_corridor(const plan *floor, keel_cell from_plot, keel_cell to_plot, keel_random *random)
{
    keel_region from_room = room_of(floor, from_plot), to_room = room_of(floor, to_plot);
    keel_cell from = keel_dungeon_room_center(from_room), to = keel_dungeon_room_center(to_room);
    keel_cell bend = from_plot.y == to_plot.y ? (keel_cell){from.x, to.y} : (keel_cell){to.x, from.y};
    int32_t width = keel_random_chance(random, floor->tuning.wide) ? 2 : 1;
    dig_straight(floor->grid, from, bend, width);
    dig_straight(floor->grid, bend, to, width);
}

/* The top row is one run of joined rooms. Each other row is cut into runs, each of which joins the row above once. */
static void connect_row(const plan *floor, int32_t y)
{
    keel_random random = stream_of(floor, (keel_cell){0, y}, CORRIDOR_STREAM);
    for (int32_t first = 0, x = 0; x < floor->plots.x; x++) {
        bool is_last = x + 1 == floor->plots.x;
        bool ends_run = is_last || (y > 0 && keel_random_chance(&random, 0.5f));
        if (!is_last && (!ends_run || keel_random_chance(&random, floor->tuning.loops))) {
            dig_corridor(floor, (keel_cell){x, y}, (keel_cell){x + 1, y}, &random);
        }
        if (ends_run && y > 0) {
            int32_t chosen = first + keel_random_below(&random, x - first + 1);
            for (; first <= x; first++) {
                if (first == chosen || keel_random_chance(&random, floor->tuning.loops)) {
                    dig_corridor(floor, (keel_cell){first, y}, (keel_cell){first, y - 1}, &random);
                }
            }
        }
    }
}

keel_status keel_dungeon_generate(keel_dungeon *dungeon, keel_grid *grid, const keel_dungeon_tuning *tuning,
                                  uint32_t seed)
{
    keel_grid_desc size = keel_grid_describe(grid);
    dungeon->room_count = 0;
    if (size.width < LEAST_ROOM + 2 || size.height < LEAST_ROOM + 2) {
        return KEEL_INVALID;
    }
    int32_t side = keel_clamp_int(tuning->plot, 6, 64);
    plan floor = {grid, *tuning, seed, {size.width, size.height}};
    floor.plots = (keel_cell){keel_max_int(size.width / side, 1), keel_max_int(size.height / side, 1)};
    keel_grid_fill(grid, (keel_region){0, 0, size.width, size.height}, dungeon->wall);
    dungeon->room_count = floor.plots.x * floor.plots.y;
    for (int32_t i = 0; i < dungeon->room_count; i++) {
        keel_cell plot = {i % floor.plots.x, i / floor.plots.x};
        keel_region room = room_of(&floor, plot);
        build_room(&floor, dungeon, plot, room);
        if (dungeon->rooms && i < dungeon->room_capacity) {
            dungeon->rooms[i] = room;
        }
    }
    for (int32_t y = 0; y < floor.plots.y; y++) {
        connect_row(&floor, y);
    }
    if (dungeon->room_count == 1) { /* no corridor has opened its centre */
        keel_region room = room_of(&floor, (keel_cell){0, 0});
        keel_cell center = keel_dungeon_room_center(room);
        dig_straight(grid, center, (keel_cell){room.x, center.y}, 1);
    }
    return KEEL_OK;
}
