/* A thing is filed once, under the sector that holds its top left corner, in the finest grid where it reaches no
 * further than the next sector. Each grid's sectors are four times as wide as the last's. Things are sorted by grid,
 * row and column, so those in a stretch of a row lie side by side. */
#ifndef KEEL_WORLD_SECTORS_PRIVATE_H
#define KEEL_WORLD_SECTORS_PRIVATE_H

#include "base/simd.h"
#include "keel/sectors.h"

enum { SECTORS_MOVING, SECTORS_STILL, SECTORS_KINDS };
enum { SECTORS_GRID_SHIFT = 2, SECTORS_MOST_GRIDS = 7 };
/* Things are tested this many at a time, so each array has that many to spare. */
enum { SECTORS_BATCH = 8 };

typedef struct sectors_grid {
    int32_t columns, rows, first_sector;
} sectors_grid;

struct keel_sectors {
    keel_vec2 origin, last; /* `last` is the finest grid's last column and row */
    float sector_size, per_unit;
    int32_t grid_count, sector_count;
    sectors_grid grids[SECTORS_MOST_GRIDS];
    int32_t capacities[SECTORS_KINDS];
    uint32_t offsets[SECTORS_KINDS]; /* in words */
    uint32_t simd;
    uint32_t words[];
};

/* A thing's home is its sector, shifted above these bits. */
enum { SECTORS_REACHES_RIGHT = 1, SECTORS_REACHES_DOWN = 2, SECTORS_HAS_LEFT = 4, SECTORS_HOME_SHIFT = 3 };

/* The things of one kind, in order. */
typedef struct sectors_table {
    int32_t *starts; /* of each sector's things, and then their end */
    float *min_x, *min_y, *max_x, *max_y;
    uint32_t *ids, *layers;
    uint32_t *homes;
    uint32_t *given_homes; /* while building: the same, in the order given */
} sectors_table;

enum { SECTORS_ARRAYS = 8, SECTORS_SPARE_STARTS = 3 };

static inline sectors_table sectors_table_of(const keel_sectors *sectors, int32_t kind)
{
    uint32_t *starts = (uint32_t *)sectors->words + sectors->offsets[kind];
    uint32_t *arrays = starts + sectors->sector_count + SECTORS_SPARE_STARTS;
    int32_t length = sectors->capacities[kind] + SECTORS_BATCH;
    return (sectors_table){(int32_t *)starts,
                           (float *)arrays,
                           (float *)(arrays + length),
                           (float *)(arrays + 2 * length),
                           (float *)(arrays + 3 * length),
                           arrays + 4 * length,
                           arrays + 5 * length,
                           arrays + 6 * length,
                           arrays + 7 * length};
}

/* In the finest grid. What lies outside belongs to the nearest. */
static inline int32_t sectors_column(const keel_sectors *sectors, float x)
{
    return (int32_t)keel_clamp((x - sectors->origin.x) * sectors->per_unit, 0, sectors->last.x);
}

static inline int32_t sectors_row(const keel_sectors *sectors, float y)
{
    return (int32_t)keel_clamp((y - sectors->origin.y) * sectors->per_unit, 0, sectors->last.y);
}

static inline keel_rect sectors_box(const sectors_table *table, int32_t i)
{
    return (keel_rect){{table->min_x[i], table->min_y[i]}, {table->max_x[i], table->max_y[i]}};
}

/* Without a branch, so that a compiler can test several at once. */
static inline uint32_t sectors_overlaps(const sectors_table *table, ptrdiff_t i, keel_rect box, uint32_t layers)
{
    return (uint32_t)((table->min_x[i] < box.max.x) & (table->max_x[i] > box.min.x) & (table->min_y[i] < box.max.y) &
                      (table->max_y[i] > box.min.y) & ((table->layers[i] & layers) != 0));
}

/* Things that lie side by side in a table. */
typedef struct sectors_run {
    int32_t first, end;
} sectors_run;

static inline bool sectors_run_is_empty(sectors_run run)
{
    return run.first == run.end;
}

static inline sectors_run sectors_whole_grid(const keel_sectors *sectors, const sectors_table *table, int32_t level)
{
    const sectors_grid *grid = &sectors->grids[level];
    return (sectors_run){table->starts[grid->first_sector],
                         table->starts[grid->first_sector + grid->columns * grid->rows]};
}

/* The sectors of one grid whose things can reach into a box, from `first` to `last`. */
typedef struct sectors_block {
    keel_cell first, last;
} sectors_block;

static inline sectors_block sectors_near(const keel_sectors *sectors, int32_t level, keel_rect box)
{
    int32_t shift = level * SECTORS_GRID_SHIFT;
    return (sectors_block){{keel_max_int((sectors_column(sectors, box.min.x) >> shift) - 1, 0),
                            keel_max_int((sectors_row(sectors, box.min.y) >> shift) - 1, 0)},
                           {sectors_column(sectors, box.max.x) >> shift, sectors_row(sectors, box.max.y) >> shift}};
}

static inline sectors_run sectors_in_row(const keel_sectors *sectors, const sectors_table *table, int32_t level,
                                         sectors_block block, int32_t row)
{
    const int32_t *starts = table->starts + sectors->grids[level].first_sector + row * sectors->grids[level].columns;
    return (sectors_run){starts[block.first.x], starts[block.last.x + 1]};
}

#endif
