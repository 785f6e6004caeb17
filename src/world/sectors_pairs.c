/* Overlapping pairs, in three passes over a few dozen tests at a time: list the tests, make them, and write out the
 * pairs. Whether a test is needed or succeeds cannot be predicted, so no pass branches on it. */
#include "world/sectors_private.h"

#if KEEL_HAS_AVX2
#include <immintrin.h>
#endif

enum { MOST_TESTS = 64 };

/* One thing against a batch of others. */
typedef struct pair_test {
    int32_t thing, first;
    uint32_t candidates; /* a bit for each of the batch; afterwards, for each that overlaps */
    uint32_t wanted;     /* layers */
} pair_test;

typedef struct pair_search {
    sectors_table own, other;
    pair_test tests[MOST_TESTS];
    uint32_t a_layers, b_layers, simd;
    keel_pair *pairs;
    int32_t capacity, count;
} pair_search;

static inline int32_t lowest_bit(uint32_t bits)
{
    /* A de Bruijn sequence: each run of three bits in it is different. */
    static const uint8_t places[SECTORS_BATCH] = {0, 1, 6, 2, 7, 5, 4, 3};
    return places[((bits & (0u - bits)) * 0x1Du) >> 5 & 7];
}

/* Each of these keeps only the tests that found something, and returns how many. */
static int32_t make_tests(pair_search *search, int32_t count)
{
    static const uint32_t bits[SECTORS_BATCH] = {1, 2, 4, 8, 16, 32, 64, 128};
    const sectors_table own = search->own, other = search->other;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        pair_test test = search->tests[i];
        keel_rect box = sectors_box(&own, test.thing);
        uint32_t overlaps = 0;
        for (ptrdiff_t j = 0; j < SECTORS_BATCH; j++) {
            overlaps |= bits[j] & (0u - sectors_overlaps(&other, test.first + j, box, test.wanted));
        }
        test.candidates &= overlaps;
        search->tests[kept] = test;
        kept += test.candidates != 0;
    }
    return kept;
}

#if KEEL_HAS_AVX2
KEEL_AVX2 static inline __m256 each_below(const float *each, float one)
{
    return _mm256_cmp_ps(_mm256_loadu_ps(each), _mm256_set1_ps(one), _CMP_LT_OQ);
}

KEEL_AVX2 static inline __m256 each_above(const float *each, float one)
{
    return _mm256_cmp_ps(_mm256_loadu_ps(each), _mm256_set1_ps(one), _CMP_GT_OQ);
}

KEEL_AVX2 static int32_t make_tests_avx2(pair_search *search, int32_t count)
{
    const sectors_table own = search->own, other = search->other;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        pair_test test = search->tests[i];
        keel_rect box = sectors_box(&own, test.thing);
        __m256 across = _mm256_and_ps(each_below(other.min_x + test.first, box.max.x),
                                      each_above(other.max_x + test.first, box.min.x));
        __m256 down = _mm256_and_ps(each_below(other.min_y + test.first, box.max.y),
                                    each_above(other.max_y + test.first, box.min.y));
        __m256i shared = _mm256_and_si256(_mm256_loadu_si256((const __m256i *)(other.layers + test.first)),
                                          _mm256_set1_epi32((int)test.wanted));
        __m256 unwanted = _mm256_castsi256_ps(_mm256_cmpeq_epi32(shared, _mm256_setzero_si256()));
        test.candidates &= (uint32_t)_mm256_movemask_ps(_mm256_andnot_ps(unwanted, _mm256_and_ps(across, down)));
        search->tests[kept] = test;
        kept += test.candidates != 0;
    }
    return kept;
}
#endif

/* Takes one pair from each test that has any left, until none has. */
static void write_pairs(pair_search *search, int32_t test_count)
{
    const sectors_table own = search->own, other = search->other;
    const uint32_t a_layers = search->a_layers, b_layers = search->b_layers;
    int32_t count = search->count, capacity = search->capacity;
    keel_pair *pairs = search->pairs;
    while (test_count > 0) {
        int32_t kept = 0;
        for (int32_t i = 0; i < test_count; i++) {
            pair_test test = search->tests[i];
            int32_t partner = test.first + lowest_bit(test.candidates);
            uint32_t first = own.ids[test.thing], second = other.ids[partner];
            bool swapped = second < first;
            if (a_layers != b_layers) {
                bool as_is = (own.layers[test.thing] & a_layers) && (other.layers[partner] & b_layers);
                bool turned = (own.layers[test.thing] & b_layers) && (other.layers[partner] & a_layers);
                swapped = turned && (swapped || !as_is);
            }
            uint32_t exchange = (first ^ second) & (0u - swapped);
            if (count < capacity) {
                pairs[count] = (keel_pair){first ^ exchange, second ^ exchange};
            }
            count += count < INT32_MAX;
            test.candidates &= test.candidates - 1;
            search->tests[kept] = test;
            kept += test.candidates != 0;
        }
        test_count = kept;
    }
    search->count = count;
}

static void finish_tests(pair_search *search, int32_t count)
{
#if KEEL_HAS_AVX2
    if (search->simd) {
        write_pairs(search, make_tests_avx2(search, count));
        return;
    }
#endif
    write_pairs(search, make_tests(search, count));
}

/* These two add to the `count` tests that are waiting, and return their new number. */
static inline int32_t list_test(pair_search *search, int32_t count, pair_test test)
{
    search->tests[count] = test;
    count += test.candidates != 0;
    if (count < MOST_TESTS) {
        return count;
    }
    finish_tests(search, count);
    return 0;
}

static inline int32_t list_tests(pair_search *search, int32_t count, int32_t thing, uint32_t wanted, sectors_run run)
{
    static const uint8_t first_few[SECTORS_BATCH + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    for (; run.end - run.first > SECTORS_BATCH; run.first += SECTORS_BATCH) {
        count = list_test(search, count, (pair_test){thing, run.first, first_few[SECTORS_BATCH], wanted});
    }
    return list_test(search, count, (pair_test){thing, run.first, first_few[run.end - run.first], wanted});
}

/* The layers on which a thing's partners may be. */
static inline uint32_t wanted_by(const pair_search *search, int32_t thing)
{
    uint32_t layers = search->own.layers[thing];
    return (layers & search->a_layers ? search->b_layers : 0) | (layers & search->b_layers ? search->a_layers : 0);
}

/* Each thing meets those after it in its row, and those in the next row if it reaches that far. */
static void search_within(const keel_sectors *sectors, pair_search *search, int32_t level)
{
    const int32_t *starts = search->own.starts;
    const uint32_t *homes = search->own.homes;
    sectors_run all = sectors_whole_grid(sectors, &search->own, level);
    int32_t count = 0, columns = sectors->grids[level].columns;
    for (int32_t thing = all.first; thing < all.end; thing++) {
        uint32_t home = homes[thing], wanted = wanted_by(search, thing);
        if (wanted == 0) {
            continue;
        }
        int32_t sector = (int32_t)(home >> SECTORS_HOME_SHIFT),
                end = sector + 1 + (int32_t)(home & SECTORS_REACHES_RIGHT);
        int32_t down = -(int32_t)((home & SECTORS_REACHES_DOWN) != 0), left = (home & SECTORS_HAS_LEFT) != 0;
        count = list_tests(search, count, thing, wanted, (sectors_run){thing + 1, starts[end]});
        /* For a thing that does not reach down, the mask makes this run empty. */
        sectors_run below = {starts[(sector + columns - left) & down], starts[(end + columns) & down]};
        count = list_tests(search, count, thing, wanted, below);
    }
    finish_tests(search, count);
}

/* The things of one grid look for partners in another. */
static void search_across(const keel_sectors *sectors, pair_search *search, sectors_run things, int32_t level)
{
    int32_t count = 0;
    for (int32_t thing = things.first; thing < things.end; thing++) {
        uint32_t wanted = wanted_by(search, thing);
        sectors_block block = sectors_near(sectors, level, sectors_box(&search->own, thing));
        for (int32_t row = block.first.y; wanted && row <= block.last.y; row++) {
            count =
                list_tests(search, count, thing, wanted, sectors_in_row(sectors, &search->other, level, block, row));
        }
    }
    finish_tests(search, count);
}

int32_t keel_sectors_pairs(const keel_sectors *sectors, uint32_t a_layers, uint32_t b_layers, keel_pair *pairs,
                           int32_t capacity)
{
    pair_search search = {
        .a_layers = a_layers, .b_layers = b_layers, .simd = sectors->simd, .pairs = pairs, .capacity = capacity};
    const sectors_table moving = sectors_table_of(sectors, SECTORS_MOVING);
    for (int32_t level = 0; level < sectors->grid_count; level++) {
        sectors_run these = sectors_whole_grid(sectors, &moving, level);
        if (sectors_run_is_empty(these)) {
            continue;
        }
        search.own = search.other = moving;
        search_within(sectors, &search, level);
        /* Then the coarser grids of moving things, and all those of still ones. The side with fewer things looks. */
        for (int32_t i = level + 1; i < SECTORS_KINDS * sectors->grid_count; i++) {
            sectors_table table = sectors_table_of(sectors, i / sectors->grid_count);
            sectors_run those = sectors_whole_grid(sectors, &table, i % sectors->grid_count);
            bool these_look = these.end - these.first <= those.end - those.first;
            search.own = these_look ? moving : table;
            search.other = these_look ? table : moving;
            search_across(sectors, &search, these_look ? these : those, these_look ? i % sectors->grid_count : level);
        }
    }
    return search.count;
}
