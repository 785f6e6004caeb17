/* Who can be seen from each tile. A few targets broadcast their sight, and a monster reads its own tile instead of
 * tracing a line to each of them. Sight is symmetric, so a tile that a target sees is one that sees the target.
 *
 *     keel_vision_field_desc desc = {.width = 64, .height = 64, .blocked_by = WALL, .radius = 8, .max_targets = 4};
 *     size_t size = keel_vision_field_size(&desc);
 *     keel_vision_field *field = keel_vision_field_init(malloc(size), size, &desc);
 *
 *     keel_vision_field_update(field, grid, heroes, hero_count);
 *     int32_t prey = keel_vision_field_at(field, rat).target;
 *
 * Blocked by walls and trenches it tells where a straight walk leads to a target; by walls alone, where a shot does. */
#ifndef KEEL_VISION_FIELD_H
#define KEEL_VISION_FIELD_H

#include "keel/sight.h"

KEEL_BEGIN_DECLS

enum { KEEL_VISION_MAX_RADIUS = 255, KEEL_VISION_MAX_TARGETS = 256 };

typedef struct keel_vision_field keel_vision_field;

typedef struct keel_vision_field_desc {
    int32_t width, height; /* those of the grid */
    uint8_t blocked_by;    /* the flags that cannot be seen through; not 0 */
    int32_t radius;        /* 1 to KEEL_VISION_MAX_RADIUS tiles */
    int32_t max_targets;   /* 1 to KEEL_VISION_MAX_TARGETS */
} keel_vision_field_desc;

typedef struct keel_sighting {
    int16_t target;    /* the nearest that is visible, the lowest of those equally near; -1 for none */
    uint16_t priority; /* 1 + radius squared - distance squared, so nearer is higher; 0 for none */
} keel_sighting;

/* 4 bytes a tile, and a sight for each target; 0 if `desc` is invalid. */
size_t keel_vision_field_size(const keel_vision_field_desc *desc);
/* Starts with no targets. NULL if `desc` is invalid or `size` too small. */
keel_vision_field *keel_vision_field_init(void *memory, size_t size, const keel_vision_field_desc *desc);

/* Call it every tick: it casts again only for a target that changed tile, or for all if the grid changed, and returns
 * how many that was. The field then depends on these arguments alone. A target off the grid is absent but keeps its
 * index. -1, and no change, for a grid of another size or too many targets. */
int32_t keel_vision_field_update(keel_vision_field *field, const keel_grid *grid, const keel_cell *targets,
                                 int32_t target_count);

keel_sighting keel_vision_field_at(const keel_vision_field *field, keel_cell tile);
/* Every tile's sighting, row by row, for a loop over a crowd. */
const keel_sighting *keel_vision_field_tiles(const keel_vision_field *field);

/* Whether one target sees a tile, even if another is nearer to it. */
bool keel_vision_field_sees(const keel_vision_field *field, int32_t target, keel_cell tile);

/* Positions inside an array of any struct: `{&rats[0].position, sizeof rats[0], rat_count}`. */
typedef struct keel_positions {
    const keel_vec2 *first;
    size_t stride;
    int32_t count;
} keel_positions;

/* Returns how many foes stand in one target's own sight, and writes the indices of as many as there is room for. */
int32_t keel_vision_field_foes(const keel_vision_field *field, const keel_grid *grid, int32_t target,
                               keel_positions foes, int32_t *found, int32_t capacity);

/* Tints each tile in a colour for its target, and writes its priority on it. */
void keel_vision_field_debug_draw(const keel_vision_field *field, const keel_grid *grid, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
