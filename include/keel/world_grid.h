/* A whole world at one byte a cell, addressed by signed coordinates out to a limit. keel/maze.h fills one from a seed.
 *
 *     keel_world_grid_desc desc = {.limit = 250};
 *     size_t size = keel_world_grid_size(&desc);                 // 252,514
 *     keel_world_grid *world = keel_world_grid_init(malloc(size), size, &desc, &error);
 *     if (!keel_world_grid_is_spawned(world, cell)) {
 *         spawn(keel_world_grid_id(world, cell));
 *         keel_world_grid_set_spawned(world, cell, true);
 *     }
 *
 * Every look-up is a few instructions, however much of the world has been explored. The block has no pointers. */
#ifndef KEEL_WORLD_GRID_H
#define KEEL_WORLD_GRID_H

#include "keel/math.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

enum {
    KEEL_WORLD_GRID_MAX_LIMIT = 20000,
    KEEL_WORLD_GRID_WALL = 0 /* the id of every cell beyond the limit; in a maze, a segment without doors */
};

typedef enum keel_world_grid_form {
    KEEL_WORLD_GRID_PACKED, /* seven bits of id, and one that says "spawned" */
    KEEL_WORLD_GRID_WIDE    /* eight bits of id, so the grid need never change: flags go in a keel/bit_matrix.h */
} keel_world_grid_form;

typedef struct keel_world_grid keel_world_grid;

typedef struct keel_world_grid_desc {
    int32_t limit; /* x and y run from -limit to limit; from 0 to KEEL_WORLD_GRID_MAX_LIMIT */
    keel_world_grid_form form;
} keel_world_grid_desc;

/* 0 if `desc` is invalid. */
size_t keel_world_grid_size(const keel_world_grid_desc *desc);

/* Every cell starts as a wall that has not spawned. NULL if `desc` is invalid or the memory is missing or too small;
 * the error then gives the size that this limit would need. */
keel_world_grid *keel_world_grid_init(void *memory, size_t size, const keel_world_grid_desc *desc, keel_error *error);

keel_world_grid_desc keel_world_grid_describe(const keel_world_grid *world);

uint8_t keel_world_grid_id(const keel_world_grid *world, keel_cell cell);
/* Keeps the "spawned" bit. KEEL_RANGE for a cell beyond the limit, or an id that the form cannot hold. */
keel_status keel_world_grid_set_id(keel_world_grid *world, keel_cell cell, int32_t id);

/* False beyond the limit, and in the wide form. */
bool keel_world_grid_is_spawned(const keel_world_grid *world, keel_cell cell);
/* KEEL_RANGE beyond the limit, and KEEL_UNSUPPORTED in the wide form. */
keel_status keel_world_grid_set_spawned(keel_world_grid *world, keel_cell cell, bool spawned);

KEEL_END_DECLS

#endif
