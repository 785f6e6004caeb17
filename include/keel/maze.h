/* Fills a world grid with a maze. Every cell can be reached, and neighbours always agree on the door between them.
 *
 *     keel_maze_tuning tuning = keel_maze_defaults();
 *     keel_maze_variant variants[] = {{.weight = 9}, {.weight = 1, .shapes = KEEL_MAZE_DEAD_ENDS}};   // plain, vault
 *     keel_maze_desc desc = {.tuning = &tuning, .variants = variants, .variant_count = 2, .seed = 7};
 *     keel_maze_build(world, &desc, &error);
 *
 *     uint8_t id = keel_world_grid_id(world, cell);
 *     bool open_east = id & KEEL_DOOR_EAST, vault = id >> KEEL_MAZE_VARIANT_SHIFT == 1;
 *
 * The same description and limit give the same world on every target. It needs no memory but the grid's. */
#ifndef KEEL_MAZE_H
#define KEEL_MAZE_H

#include "keel/debug_draw.h"
#include "keel/tunable.h"
#include "keel/world_grid.h"

KEEL_BEGIN_DECLS

/* A segment's id is its doors, with its variant's index above them. */
enum { KEEL_DOOR_NORTH = 1, KEEL_DOOR_EAST = 2, KEEL_DOOR_SOUTH = 4, KEEL_DOOR_WEST = 8, KEEL_DOOR_ALL = 15 };
enum { KEEL_MAZE_VARIANT_SHIFT = 4, KEEL_MAZE_MAX_VARIANTS = 16, KEEL_MAZE_MAX_WEIGHT = 1000 };

/* Sets of shapes, with bit `1 << doors` for each: `1 << (KEEL_DOOR_EAST | KEEL_DOOR_WEST)` is one straight. */
enum {
    KEEL_MAZE_DEAD_ENDS = 0x0116,
    KEEL_MAZE_STRAIGHTS = 0x0420,
    KEEL_MAZE_BENDS = 0x1248,
    KEEL_MAZE_FORKS = 0x6880,
    KEEL_MAZE_CROSSINGS = 0x8000
};

typedef enum keel_maze_place { KEEL_MAZE_ANYWHERE, KEEL_MAZE_IN_CORRIDORS, KEEL_MAZE_IN_ROOMS } keel_maze_place;

/* Each cell draws one of the variants that fit it, by weight. Where none fits it gets the first. */
typedef struct keel_maze_variant {
    int32_t weight;  /* from 0 to KEEL_MAZE_MAX_WEIGHT */
    uint16_t shapes; /* that it fits; 0 for all */
    keel_maze_place place;
} keel_maze_variant;

typedef struct keel_maze_tuning {
    float loops;        /* the share of a perfect maze's inner walls that become doors, up to 0.5 */
    float straightness; /* the chance that a passage goes straight on where it can, instead of picking any way */
    float rooms;        /* the area of all rooms, as a share of the world's; they may overlap */
    int32_t room_size;  /* the most cells along a room's side, from 2 to 16 */
} keel_maze_tuning;

keel_maze_tuning keel_maze_defaults(void);
extern const keel_tunable keel_maze_tunables[];

typedef struct keel_maze_desc {
    const keel_maze_tuning *tuning; /* NULL for the defaults */
    const keel_maze_variant *variants;
    int32_t variant_count; /* up to 8 in the packed form, and 16 in the wide one; may be 0 */
    uint32_t seed;
} keel_maze_desc;

/* Replaces every id, and clears every "spawned" bit. Variants have no effect on doors. KEEL_RANGE, with the world as it
 * was, for any number outside its range. */
keel_status keel_maze_build(keel_world_grid *world, const keel_maze_desc *desc, keel_error *error);

/* The cell behind one of the four doors; for anything else, `cell` itself. */
keel_cell keel_maze_beyond(keel_cell cell, uint32_t door);

/* Draws the walls, and writes each cell's coordinates and id in it. Cell (0, 0) has its top left corner at the origin.
 * At most 128 cells each way are drawn, from the top left of what is visible. */
void keel_maze_debug_draw(const keel_world_grid *world, float cell_size, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
