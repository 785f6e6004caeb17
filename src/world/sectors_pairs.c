/* Overlapping pairs. Each thing is tested against a batch of its neighbours at once; the batches with an overlap in
 * them are queued, and written out a few dozen at a time. Whether a test succeeds cannot be predicted, so nothing
 * branches on it. */
#include "base/inline.h"
#include "world/sectors_private.h"

#if KEEL_HAS_AVX2
#include <immintrin.h>
#endif

enum { MOST_FINDS = 64 };

/* One thing and a batch of others, with a bit for each that it overlaps. */
typedef struct pair_find {
    int32_t thing, first;
    uint32_t overlaps;
} pair_find;

typedef struct pair_search {
    sectors_table own, other;
    pair_find finds[MOST_FINDS];
    uint32_t a_layers, b_layers;
    keel_pair *pairs;
    int32_t capacity, count;
} pair_search;

/* A bit for each of the batch from `first` that overlaps `box` and is on one of `layers`. */
typedef uint32_t batch_test(const sectors_table *table, int32_t first, keel_rect box, uint32_t layers);

KEEL_SPECIALIZED uint32_t test_batch(const sectors_table *table, int32_t first, keel_rect box, uint32_t layers)
{
    static const uint32_t bits[SECTORS_BATCH] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t overlaps = 0;
    for (ptrdiff_t i = 0; i < SECTORS_BATCH; i++) {
        overlaps |= bits[i] & (0u - sectors_overlaps(table, first + i, box, layers));
    }
    return overlaps;
}

static inline int32_t lowest_bit(uint32_t bits)
{
    /* A de Bruijn sequence: each run of three bits in it is different. */
    static const uint8_t places[SECTORS_BATCH] = {0, 1, 6, 2, 7, 5, 4, 3};
    return places[((bits & (0u - bits)) * 0x1Du) >> 5 & 7];
}

/* Takes one pair from each find that has any left, until none has. */
KEEL_OUT_OF_LINE void write_pairs(pair_search *search, pair_find *end)
{
    const sectors_table own = search->own, other = search->other;
    const uint32_t a_layers = search->a_layers, b_layers = search->b_layers;
    const int64_t capacity = search->capacity;
    int64_t count = search->count;
    keel_pair *pairs = search->pairs;
    while (end > search->finds) {
        pair_find *kept = search->finds;
        for (const pair_find *next = search->finds; next < end; next++, count++) {
            pair_find find = *next;
            int32_t partner = find.first + lowest_bit(find.overlaps);
            uint32_t first = own.ids[find.thing], second = other.ids[partner];
            keel_pair pair = {first < second ? first : second, first < second ? second : first};
            if (a_layers != b_layers) {
                bool as_is = (own.layers[find.thing] & a_layers) && (other.layers[partner] & b_layers);
                bool turned = (own.layers[find.thing] & b_layers) && (other.layers[partner] & a_layers);
                pair = as_is == turned ? pair : (keel_pair){as_is ? first : second, as_is ? second : first};
            }
            if (count < capacity) {
                pairs[count] = pair;
            }
            find.overlaps &= find.overlaps - 1;
            *kept = find;
            kept += find.overlaps != 0;
        }
        end = kept;
    }
    search->count = count < INT32_MAX ? (int32_t)count : INT32_MAX;
}

/* One thing that is looking for partners, and the end of the queue of finds. */
typedef struct pair_seeker {
    int32_t thing;
    keel_rect box;
    uint32_t wanted; /* the layers on which its partners may be */
    pair_find *end;
} pair_seeker;

KEEL_SPECIALIZED void queue_find(pair_search *search, pair_seeker *seeker, int32_t first, uint32_t overlaps)
{
    *seeker->end = (pair_find){seeker->thing, first, overlaps};
    seeker->end += overlaps != 0;
    if (seeker->end == search->finds + MOST_FINDS) {
        write_pairs(search, seeker->end);
        seeker->end = search->finds;
    }
}

KEEL_SPECIALIZED void test_run(pair_search *search, const sectors_table *table, pair_seeker *seeker, sectors_run run,
                               batch_test *test)
{
    static const uint8_t first_few[SECTORS_BATCH + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    for (; run.end - run.first > SECTORS_BATCH; run.first += SECTORS_BATCH) {
        queue_find(search, seeker, run.first, test(table, run.first, seeker->box, seeker->wanted));
    }
    queue_find(search, seeker, run.first,
               test(table, run.first, seeker->box, seeker->wanted) & first_few[run.end - run.first]);
}

/* False if the thing can be in no pair. */
KEEL_SPECIALIZED bool take_up(pair_seeker *seeker, const pair_search *search, const sectors_table *table)
{
    uint32_t layers = table->layers[seeker->thing];
    seeker->wanted =
        (layers & search->a_layers ? search->b_layers : 0) | (layers & search->b_layers ? search->a_layers : 0);
    seeker->box = sectors_box(table, seeker->thing);
    return seeker->wanted != 0;
}

/* Each thing meets those after it in its row, and those in the next row if it reaches that far. */
KEEL_SPECIALIZED void search_within(const keel_sectors *sectors, pair_search *search, int32_t level, batch_test *test)
{
    const sectors_table table = search->own;
    const sectors_run all = sectors_whole_grid(sectors, &table, level);
    const int32_t columns = sectors->grids[level].columns;
    pair_seeker seeker = {.thing = all.first, .end = search->finds};
    for (; seeker.thing < all.end; seeker.thing++) {
        if (!take_up(&seeker, search, &table)) {
            continue;
        }
        uint32_t home = table.homes[seeker.thing];
        int32_t sector = (int32_t)(home >> SECTORS_HOME_SHIFT);
        int32_t end = sector + 1 + (int32_t)(home & SECTORS_REACHES_RIGHT);
        int32_t down = -(int32_t)((home & SECTORS_REACHES_DOWN) != 0), left = (home & SECTORS_HAS_LEFT) != 0;
        test_run(search, &table, &seeker, (sectors_run){seeker.thing + 1, table.starts[end]}, test);
        /* For a thing that does not reach down, the mask makes this run empty. */
        sectors_run below = {table.starts[(sector + columns - left) & down], table.starts[(end + columns) & down]};
        test_run(search, &table, &seeker, below, test);
    }
    write_pairs(search, seeker.end);
}

/* The things of one grid look for partners in another. */
KEEL_SPECIALIZED void search_across(const keel_sectors *sectors, pair_search *search, sectors_run things, int32_t level,
                                    batch_test *test)
{
    const sectors_table other = search->other;
    pair_seeker seeker = {.thing = things.first, .end = search->finds};
    for (; seeker.thing < things.end; seeker.thing++) {
        if (take_up(&seeker, search, &search->own)) {
            sectors_block block = sectors_near(sectors, level, seeker.box);
            for (int32_t row = block.first.y; row <= block.last.y; row++) {
                test_run(search, &other, &seeker, sectors_in_row(sectors, &other, level, block, row), test);
            }
        }
    }
    write_pairs(search, seeker.end);
}

KEEL_SPECIALIZED void search_all(const keel_sectors *sectors, pair_search *search, batch_test *test)
{
    const sectors_table moving = sectors_table_of(sectors, SECTORS_MOVING);
    for (int32_t level = 0; level < sectors->grid_count; level++) {
        sectors_run these = sectors_whole_grid(sectors, &moving, level);
        if (sectors_run_is_empty(these)) {
            continue;
        }
        search->own = search->other = moving;
        search_within(sectors, search, level, test);
        /* Then the coarser grids of moving things, and all those of still ones. The side with fewer things looks. */
        for (int32_t i = level + 1; i < SECTORS_KINDS * sectors->grid_count; i++) {
            sectors_table table = sectors_table_of(sectors, i / sectors->grid_count);
            sectors_run those = sectors_whole_grid(sectors, &table, i % sectors->grid_count);
            bool these_look = these.end - these.first <= those.end - those.first;
            search->own = these_look ? moving : table;
            search->other = these_look ? table : moving;
            search_across(sectors, search, these_look ? these : those, these_look ? i % sectors->grid_count : level,
                          test);
        }
    }
}

#if KEEL_HAS_AVX2
KEEL_AVX2 static inline __m256 each_below(const float *each, float one)
{
    return _mm256_cmp_ps(_mm256_set1_ps(one), _mm256_loadu_ps(each), _CMP_GT_OQ);
}

KEEL_AVX2 static inline __m256 each_above(const float *each, float one)
{
    return _mm256_cmp_ps(_mm256_set1_ps(one), _mm256_loadu_ps(each), _CMP_LT_OQ);
}

KEEL_AVX2 KEEL_SPECIALIZED uint32_t test_batch_avx2(const sectors_table *table, int32_t first, keel_rect box,
                                                    uint32_t layers)
{
    __m256 across =
        _mm256_and_ps(each_below(table->min_x + first, box.max.x), each_above(table->max_x + first, box.min.x));
    __m256 down =
        _mm256_and_ps(each_below(table->min_y + first, box.max.y), each_above(table->max_y + first, box.min.y));
    __m256i shared =
        _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(table->layers + first)), _mm256_set1_epi32((int)layers));
    __m256 unwanted = _mm256_castsi256_ps(_mm256_cmpeq_epi32(shared, _mm256_setzero_si256()));
    return (uint32_t)_mm256_movemask_ps(_mm256_andnot_ps(unwanted, _mm256_and_ps(across, down)));
}

KEEL_AVX2 static void search_all_avx2(const keel_sectors *sectors, pair_search *search)
{
    search_all(sectors, search, test_batch_avx2);
}
#endif

int32_t keel_sectors_pairs(const keel_sectors *sectors, uint32_t a_layers, uint32_t b_layers, keel_pair *pairs,
                           int32_t capacity)
{
    pair_search search = {.a_layers = a_layers, .b_layers = b_layers, .pairs = pairs, .capacity = capacity};
#if KEEL_HAS_AVX2
    if (sectors->simd) {
        search_all_avx2(sectors, &search);
        return search.count;
    }
#endif
    search_all(sectors, &search, test_batch);
    return search.count;
}
