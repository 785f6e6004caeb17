/* The way to the nearest of many targets, from every tile at once. Targets broadcast; followers only read their tile,
 * so ten thousand cost no more to guide than one.
 *
 *     keel_path_field_desc desc = {.width = 64, .height = 64, .blocked_by = WALL | TRENCH};
 *     size_t size = keel_path_field_size(&desc);
 *     keel_path_field *field = keel_path_field_init(malloc(size), size, &desc);
 *
 *     keel_path_field_build(field, grid, heroes, hero_count, NULL);
 *     keel_cell step = keel_path_field_next(field, rat);
 *
 * For one walker and one goal, keel/path.h is quicker. */
#ifndef KEEL_PATH_FIELD_H
#define KEEL_PATH_FIELD_H

#include "keel/grid.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef enum keel_path_moves {
    KEEL_PATH_FOUR_WAY,
    KEEL_PATH_EIGHT_WAY,      /* a diagonal step needs both tiles beside it open */
    KEEL_PATH_CUTTING_CORNERS /* eight ways, whatever is beside the step */
} keel_path_moves;

enum {
    /* A step adds 1 to the distance in a four-way field, and these in the others. */
    KEEL_PATH_STRAIGHT_COST = 5,
    KEEL_PATH_DIAGONAL_COST = 7,
    KEEL_PATH_MAX_TARGETS = 32767
};

/* No path on any grid, at any costs, is this long. */
#define KEEL_PATH_UNREACHED UINT32_MAX

typedef struct keel_path_field keel_path_field;

typedef struct keel_path_field_desc {
    int32_t width, height; /* those of the grid */
    uint8_t blocked_by;    /* the flags that cannot be walked on; not 0 */
    keel_path_moves moves;
    bool has_costs;        /* builds may be given tile costs */
    bool nearest_approach; /* tiles cut off from every target lead as near to one as they can, as the crow flies */
} keel_path_field_desc;

/* 10 bytes a tile, or 18 with diagonals or costs; 0 if `desc` is invalid. */
size_t keel_path_field_size(const keel_path_field_desc *desc);
/* Every tile starts unreached. NULL if `desc` is invalid or `size` too small. */
keel_path_field *keel_path_field_init(void *memory, size_t size, const keel_path_field_desc *desc);

/* Builds the whole field afresh. A target off the grid is ignored, so an absent one can keep its index, and a target on
 * a blocked tile can only be approached. `costs` is NULL, or what crossing each tile adds to the distance, row by row.
 * KEEL_INVALID, and no change, for a grid of another size, too many targets, or costs without `has_costs`. */
keel_status keel_path_field_build(keel_path_field *field, const keel_grid *grid, const keel_cell *targets,
                                  int32_t target_count, const uint8_t *costs);

/* To where the path from `tile` ends; KEEL_PATH_UNREACHED if it has none, is blocked or is off the grid. */
uint32_t keel_path_field_distance(const keel_path_field *field, keel_cell tile);
/* The index of the target that the path leads to, the lowest of those equally near; -1 if there is no path. */
int32_t keel_path_field_target(const keel_path_field *field, keel_cell tile);
/* Whether the path ends on its target, and not at a nearest approach. */
bool keel_path_field_arrives(const keel_path_field *field, keel_cell tile);
/* The next tile of the path; `tile` itself at its end, or if there is none. */
keel_cell keel_path_field_next(const keel_path_field *field, keel_cell tile);

/* Writes each tile's distance on it, in straight steps, in a colour for its target. */
void keel_path_field_debug_draw(const keel_path_field *field, const keel_grid *grid, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
