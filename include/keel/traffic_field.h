/* Makes crowded tiles costly, so that a path field leads a horde over other routes instead of into a queue.
 *
 *     for (int32_t i = 0; i < rat_count; i++) {
 *         keel_traffic_field_add(traffic, keel_grid_tile_at(grid, rats[i].position));
 *     }
 *     keel_traffic_field_settle(traffic, &tuning);
 *     keel_path_field_build(paths, grid, heroes, hero_count, keel_traffic_field_costs(traffic));
 *
 * A few times a second is enough. The field remembers, so it belongs in a game's state; it holds no pointer. */
#ifndef KEEL_TRAFFIC_FIELD_H
#define KEEL_TRAFFIC_FIELD_H

#include "keel/grid.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_traffic_field keel_traffic_field;

typedef struct keel_traffic_field_desc {
    int32_t width, height; /* those of the grid */
} keel_traffic_field_desc;

typedef struct keel_traffic_tuning {
    float body_cost; /* what each body adds to its tile, in the path field's units */
    float memory;    /* the share of its old cost that a tile keeps, which stops a crowd from dithering */
} keel_traffic_tuning;

extern const keel_tunable keel_traffic_tunables[];

keel_traffic_tuning keel_traffic_defaults(void);

/* 2 bytes a tile; 0 if `desc` is invalid. */
size_t keel_traffic_field_size(const keel_traffic_field_desc *desc);
/* Every tile starts free. NULL if `desc` is invalid or `size` too small. */
keel_traffic_field *keel_traffic_field_init(void *memory, size_t size, const keel_traffic_field_desc *desc);

/* Counts one body. A tile off the grid is ignored. */
void keel_traffic_field_add(keel_traffic_field *field, keel_cell tile);
/* Moves the whole map's costs towards what was counted, at most 255 a tile, and starts a new count. */
void keel_traffic_field_settle(keel_traffic_field *field, const keel_traffic_tuning *tuning);

/* Row by row. */
const uint8_t *keel_traffic_field_costs(const keel_traffic_field *field);

/* Tints each costly tile, and writes its cost on it. */
void keel_traffic_field_debug_draw(const keel_traffic_field *field, const keel_grid *grid, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
