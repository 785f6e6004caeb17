/* Seeded dungeons of rooms, corridors, pillars and trenches, in which every open tile can be walked to from every other
 * without a diagonal step.
 *
 *     keel_dungeon_tuning tuning = keel_dungeon_defaults();
 *     keel_region rooms[64];
 *     keel_dungeon dungeon = {.wall = WALL, .pillar = WALL, .trench = TRENCH, .rooms = rooms, .room_capacity = 64};
 *     keel_dungeon_generate(&dungeon, grid, &tuning, seed);
 *     keel_cell start = keel_dungeon_room_center(rooms[0]); */
#ifndef KEEL_DUNGEON_H
#define KEEL_DUNGEON_H

#include "keel/grid.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

/* Fields outside the ranges in keel_dungeon_tunables are clamped. */
typedef struct keel_dungeon_tuning {
    int32_t plot;   /* the side of the square of land that each room is given, in tiles */
    float fill;     /* the least share of its plot's width and height that a room takes */
    float loops;    /* the chance of each corridor beyond those that connect the rooms */
    float wide;     /* the chance that a corridor is two tiles wide */
    float pillars;  /* the chance that a room has them */
    float trenches; /* the chance that a room without pillars has one */
} keel_dungeon_tuning;

extern const keel_tunable keel_dungeon_tunables[];

keel_dungeon_tuning keel_dungeon_defaults(void);

typedef struct keel_dungeon {
    uint8_t wall, pillar, trench; /* the flags to give each; open ground gets none */
    keel_region *rooms;           /* the caller's, and may be NULL: receives the first `room_capacity`, row by row */
    int32_t room_capacity;

    int32_t room_count;
} keel_dungeon;

/* Overwrites the whole grid, and leaves a wall round it. KEEL_INVALID, and no change, if it is smaller than 5x5. */
keel_status keel_dungeon_generate(keel_dungeon *dungeon, keel_grid *grid, const keel_dungeon_tuning *tuning,
                                  uint32_t seed);

/* This tile of a room is always open, and so are all those along its walls. */
keel_cell keel_dungeon_room_center(keel_region room);

KEEL_END_DECLS

#endif
