#include "world/sectors_private.h"

#include <string.h>

#if KEEL_HAS_AVX2
#include <immintrin.h>
#endif

/* 0 if there would be too many, or none. */
static int32_t sectors_across(float low, float high, float sector_size)
{
    float count = (high - low) / sector_size;
    return count > 0 && count <= KEEL_SECTORS_MAX_ACROSS ? -keel_floor_to_int(-count) : 0;
}

/* Fills in the head of the block, and returns the size of the whole. */
static size_t lay_out(keel_sectors *sectors, const keel_sectors_desc *desc)
{
    int32_t columns = sectors_across(desc->bounds.min.x, desc->bounds.max.x, desc->sector_size);
    int32_t rows = sectors_across(desc->bounds.min.y, desc->bounds.max.y, desc->sector_size);
    if (columns == 0 || rows == 0 || !(desc->sector_size > 1e-6f) ||
        (uint32_t)desc->capacity > KEEL_SECTORS_MAX_THINGS ||
        (uint32_t)desc->still_capacity > KEEL_SECTORS_MAX_THINGS) {
        return 0;
    }
    *sectors = (keel_sectors){.origin = desc->bounds.min,
                              .last = {(float)(columns - 1), (float)(rows - 1)},
                              .sector_size = desc->sector_size,
                              .per_unit = 1 / desc->sector_size,
                              .capacities = {desc->capacity, desc->still_capacity}};
    for (int32_t shift = 0, longest = INT32_MAX; longest > 2; shift += SECTORS_GRID_SHIFT) {
        sectors_grid grid = {((columns - 1) >> shift) + 1, ((rows - 1) >> shift) + 1, sectors->sector_count};
        sectors->grids[sectors->grid_count++] = grid;
        sectors->sector_count += grid.columns * grid.rows;
        longest = keel_max_int(grid.columns, grid.rows);
    }
    uint32_t words = 0;
    for (int32_t kind = 0; kind < SECTORS_KINDS; kind++) {
        sectors->offsets[kind] = words;
        words += (uint32_t)(sectors->sector_count + SECTORS_SPARE_STARTS +
                            SECTORS_ARRAYS * (sectors->capacities[kind] + SECTORS_BATCH));
    }
    return sizeof(keel_sectors) + words * sizeof(uint32_t);
}

size_t keel_sectors_size(const keel_sectors_desc *desc)
{
    keel_sectors sectors;
    return lay_out(&sectors, desc);
}

keel_sectors *keel_sectors_init(void *memory, size_t size, const keel_sectors_desc *desc)
{
    size_t needed = keel_sectors_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_sectors *sectors = memset(memory, 0, needed);
    lay_out(sectors, desc);
    sectors->simd = keel_simd_available();
    return sectors;
}

/* One past the last sector for a thing that is left out. */
static inline uint32_t home_of(const keel_sectors *sectors, const keel_thing *thing)
{
    keel_rect box = thing->box;
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        return (uint32_t)sectors->sector_count << SECTORS_HOME_SHIFT;
    }
    keel_cell first = {sectors_column(sectors, box.min.x), sectors_row(sectors, box.min.y)};
    keel_cell last = {sectors_column(sectors, box.max.x), sectors_row(sectors, box.max.y)};
    const sectors_grid *grid = sectors->grids;
    for (; ((last.x - first.x) | (last.y - first.y)) > 1; grid++) {
        first = (keel_cell){first.x >> SECTORS_GRID_SHIFT, first.y >> SECTORS_GRID_SHIFT};
        last = (keel_cell){last.x >> SECTORS_GRID_SHIFT, last.y >> SECTORS_GRID_SHIFT};
    }
    return (uint32_t)((grid->first_sector + first.y * grid->columns + first.x) << SECTORS_HOME_SHIFT |
                      (last.x - first.x) * SECTORS_REACHES_RIGHT | (last.y - first.y) * SECTORS_REACHES_DOWN |
                      (first.x > 0) * SECTORS_HAS_LEFT);
}

/* Fills a place in the table, whose home holds until then the index of the thing that goes there. */
static inline void copy_thing(const sectors_table *table, const keel_thing *things, int32_t place)
{
    uint32_t index = table->homes[place];
    keel_thing thing = things[index];
    table->homes[place] = table->given_homes[index];
    table->min_x[place] = thing.box.min.x;
    table->min_y[place] = thing.box.min.y;
    table->max_x[place] = thing.box.max.x;
    table->max_y[place] = thing.box.max.y;
    table->ids[place] = thing.id;
    table->layers[place] = thing.layers;
}

#if KEEL_HAS_AVX2
typedef struct box_batch {
    __m256 min_x, min_y, max_x, max_y;
} box_batch;

KEEL_AVX2 static inline __m256 load_two(const keel_thing *things, const uint32_t *indices)
{
    return _mm256_loadu2_m128(&things[indices[4]].box.min.x, &things[indices[0]].box.min.x);
}

KEEL_AVX2 static inline box_batch load_boxes(const keel_thing *things, const uint32_t *indices)
{
    __m256 a = load_two(things, indices), b = load_two(things, indices + 1);
    __m256 c = load_two(things, indices + 2), d = load_two(things, indices + 3);
    __m256 low_ab = _mm256_unpacklo_ps(a, b), low_cd = _mm256_unpacklo_ps(c, d);
    __m256 high_ab = _mm256_unpackhi_ps(a, b), high_cd = _mm256_unpackhi_ps(c, d);
    return (box_batch){_mm256_shuffle_ps(low_ab, low_cd, 0x44), _mm256_shuffle_ps(low_ab, low_cd, 0xEE),
                       _mm256_shuffle_ps(high_ab, high_cd, 0x44), _mm256_shuffle_ps(high_ab, high_cd, 0xEE)};
}

/* Returns how many places it filled. */
KEEL_AVX2 static int32_t copy_things_avx2(sectors_table table, const keel_thing *things, int32_t count)
{
    int32_t done = 0;
    for (; done + SECTORS_BATCH <= count; done += SECTORS_BATCH) {
        box_batch boxes = load_boxes(things, table.homes + done);
        _mm256_storeu_ps(table.min_x + done, boxes.min_x);
        _mm256_storeu_ps(table.min_y + done, boxes.min_y);
        _mm256_storeu_ps(table.max_x + done, boxes.max_x);
        _mm256_storeu_ps(table.max_y + done, boxes.max_y);
        for (int32_t place = done; place < done + SECTORS_BATCH; place++) {
            uint32_t index = table.homes[place];
            table.ids[place] = things[index].id;
            table.layers[place] = things[index].layers;
            table.homes[place] = table.given_homes[index];
        }
    }
    return done;
}

KEEL_AVX2 static inline __m256i sectors_along(const keel_sectors *sectors, __m256 values, float origin, float last)
{
    __m256 exact = _mm256_mul_ps(_mm256_sub_ps(values, _mm256_set1_ps(origin)), _mm256_set1_ps(sectors->per_unit));
    return _mm256_cvttps_epi32(_mm256_min_ps(_mm256_max_ps(exact, _mm256_setzero_ps()), _mm256_set1_ps(last)));
}

/* The homes of a batch of things. False, with nothing written, unless all belong in the finest grid. */
KEEL_AVX2 static inline bool find_batch_of_homes(const keel_sectors *sectors, const keel_thing *things, uint32_t *homes)
{
    static const uint32_t in_order[SECTORS_BATCH] = {0, 1, 2, 3, 4, 5, 6, 7};
    box_batch boxes = load_boxes(things, in_order);
    __m256i column = sectors_along(sectors, boxes.min_x, sectors->origin.x, sectors->last.x);
    __m256i row = sectors_along(sectors, boxes.min_y, sectors->origin.y, sectors->last.y);
    __m256i right = _mm256_sub_epi32(sectors_along(sectors, boxes.max_x, sectors->origin.x, sectors->last.x), column);
    __m256i down = _mm256_sub_epi32(sectors_along(sectors, boxes.max_y, sectors->origin.y, sectors->last.y), row);
    __m256 invalid = _mm256_or_ps(_mm256_cmp_ps(boxes.min_x, boxes.max_x, _CMP_NLE_UQ),
                                  _mm256_cmp_ps(boxes.min_y, boxes.max_y, _CMP_NLE_UQ));
    __m256i one = _mm256_set1_epi32(1), large = _mm256_cmpgt_epi32(_mm256_or_si256(right, down), one);
    __m256i sector = _mm256_add_epi32(_mm256_mullo_epi32(row, _mm256_set1_epi32(sectors->grids[0].columns)), column);
    __m256i bits = _mm256_or_si256(_mm256_slli_epi32(_mm256_min_epi32(column, one), 2), _mm256_slli_epi32(down, 1));
    if (_mm256_movemask_ps(_mm256_or_ps(invalid, _mm256_castsi256_ps(large)))) {
        return false;
    }
    _mm256_storeu_si256((__m256i *)homes,
                        _mm256_or_si256(_mm256_slli_epi32(sector, SECTORS_HOME_SHIFT), _mm256_or_si256(bits, right)));
    return true;
}

/* Returns how many it did. */
KEEL_AVX2 static int32_t find_homes_avx2(const keel_sectors *shared, const keel_thing *things, int32_t count,
                                         uint32_t *homes)
{
    const keel_sectors sectors = *shared;
    int32_t done = 0;
    for (; done + SECTORS_BATCH <= count; done += SECTORS_BATCH) {
        if (!find_batch_of_homes(&sectors, things + done, homes + done)) {
            for (int32_t i = done; i < done + SECTORS_BATCH; i++) {
                homes[i] = home_of(&sectors, &things[i]);
            }
        }
    }
    return done;
}
#endif

static void find_homes(const keel_sectors *shared, const keel_thing *things, int32_t count, uint32_t *homes)
{
    const keel_sectors sectors = *shared; /* a copy, which the stores below cannot be thought to change */
    int32_t done = 0;
#if KEEL_HAS_AVX2
    done = sectors.simd ? find_homes_avx2(shared, things, count, homes) : 0;
#endif
    for (; done < count; done++) {
        homes[done] = home_of(&sectors, &things[done]);
    }
}

/* A counting sort. Counts go two places up, so that handing out places leaves each start where it belongs. */
static keel_status build(keel_sectors *sectors, int32_t kind, const keel_thing *things, int32_t count)
{
    if (count < 0 || count > sectors->capacities[kind]) {
        return count < 0 ? KEEL_INVALID : KEEL_FULL;
    }
    sectors_table table = sectors_table_of(sectors, kind);
    int32_t length = sectors->sector_count + SECTORS_SPARE_STARTS;
    memset(table.starts, 0, (size_t)length * sizeof *table.starts);
    find_homes(sectors, things, count, table.given_homes);
    for (int32_t i = 0; i < count; i++) {
        table.starts[(table.given_homes[i] >> SECTORS_HOME_SHIFT) + 2]++;
    }
    for (int32_t i = 0, total = 0; i < length; i++) {
        table.starts[i] = total += table.starts[i];
    }
    for (int32_t i = 0; i < count; i++) {
        table.homes[table.starts[(table.given_homes[i] >> SECTORS_HOME_SHIFT) + 1]++] = (uint32_t)i;
    }
    int32_t place = 0;
#if KEEL_HAS_AVX2
    place = sectors->simd ? copy_things_avx2(table, things, count) : 0;
#endif
    for (; place < count; place++) {
        copy_thing(&table, things, place);
    }
    return KEEL_OK;
}

keel_status keel_sectors_build(keel_sectors *sectors, const keel_thing *things, int32_t count)
{
    return build(sectors, SECTORS_MOVING, things, count);
}

keel_status keel_sectors_build_still(keel_sectors *sectors, const keel_thing *things, int32_t count)
{
    return build(sectors, SECTORS_STILL, things, count);
}
