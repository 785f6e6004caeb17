#include "keel/random.h"
#include "keel/sectors.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOVING = 260, STILL = 100, THINGS = MOVING + STILL, MOST_PAIRS = THINGS * THINGS / 2, SCENES = 40 };

static keel_thing things[THINGS];
static keel_random chance;

static keel_sectors *sectors_for(keel_sectors_desc desc)
{
    return keel_sectors_init(test_memory(keel_sectors_size(&desc)), keel_sectors_size(&desc), &desc);
}

/* Whole numbers, so that boxes often just touch; some lie outside the bounds. */
static keel_vec2 random_point(void)
{
    keel_vec2 point;
    point.x = (float)(keel_random_below(&chance, 700) - 300);
    point.y = (float)(keel_random_below(&chance, 500) - 50);
    return point;
}

static keel_rect random_box(void)
{
    static const int32_t sizes[] = {1, 8, 24, 24, 24, 24, 24, 24, 60, 200, 2000};
    keel_vec2 corner = random_point(), size;
    size.x = (float)keel_random_below(&chance, sizes[keel_random_below(&chance, KEEL_COUNT_OF(sizes))]);
    size.y = (float)keel_random_below(&chance, sizes[keel_random_below(&chance, KEEL_COUNT_OF(sizes))]);
    return (keel_rect){corner, keel_vec2_add(corner, size)};
}

static keel_sectors *random_scene(uint32_t seed)
{
    static const float sector_sizes[] = {3, 16, 27.5f, 64, 1000};
    chance = keel_random_stream(seed, 0);
    for (uint32_t i = 0; i < THINGS; i++) {
        things[i].box = random_box();
        things[i].id = i;
        things[i].layers = (uint32_t)keel_random_below(&chance, 8);
    }
    keel_sectors *sectors =
        sectors_for((keel_sectors_desc){{{-250, 0}, {350, 400}}, sector_sizes[seed % 5], MOVING, STILL});
    assert_int_equal(keel_sectors_build(sectors, things + 50, MOVING), KEEL_OK);
    assert_int_equal(keel_sectors_build_still(sectors, things + MOVING, STILL), KEEL_OK);
    assert_int_equal(keel_sectors_build(sectors, things, MOVING), KEEL_OK);
    return sectors;
}

static bool overlap(keel_rect a, keel_rect b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/* How often each id is among those found. */
static const int32_t *tally(const uint32_t *ids, int32_t count)
{
    static int32_t times[THINGS];
    memset(times, 0, sizeof times);
    for (int32_t i = 0; i < count; i++) {
        times[ids[i]]++;
    }
    return times;
}

TEST(a_box_finds_what_brute_force_does_once_each)
{
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        keel_sectors *sectors = random_scene(seed);
        for (uint32_t layers = 1; layers < 40; layers++) {
            uint32_t ids[THINGS];
            keel_rect box = random_box();
            const int32_t *times = tally(ids, keel_sectors_in_box(sectors, box, layers, ids, THINGS));
            for (int32_t i = 0; i < THINGS; i++) {
                assert_int_equal(times[i], overlap(box, things[i].box) && (things[i].layers & layers));
            }
        }
    }
}

/* The widest gap between the corners of a box and of a view along any side of either; negative if they overlap. */
static double gap_to_view(keel_rect box, keel_vec2 center, keel_vec2 size, double angle)
{
    double gap = -INFINITY;
    for (int axis = 0; axis < 8; axis++) {
        double direction = (axis & 4 ? angle : 0) + axis * M_PI / 2, x = cos(direction), y = sin(direction);
        double box_starts = INFINITY, view_ends = -INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            double u = (corner & 1 ? 0.5 : -0.5) * size.x, v = (corner & 2 ? 0.5 : -0.5) * size.y;
            box_starts =
                fmin(box_starts, (corner & 1 ? box.max.x : box.min.x) * x + (corner & 2 ? box.max.y : box.min.y) * y);
            view_ends = fmax(view_ends, (center.x + u * cos(angle) - v * sin(angle)) * x +
                                            (center.y + u * sin(angle) + v * cos(angle)) * y);
        }
        gap = fmax(gap, box_starts - view_ends);
    }
    return gap;
}

TEST(a_turned_view_finds_what_brute_force_does_once_each)
{
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        keel_sectors *sectors = random_scene(seed);
        for (int32_t query = 0; query < 8; query++) {
            uint32_t ids[THINGS];
            keel_vec2 center = random_point(), size = {200, 60};
            float angle = keel_random_between(&chance, -4, 4);
            const int32_t *times = tally(ids, keel_sectors_in_view(sectors, center, size, angle, 3, ids, THINGS));
            for (int32_t i = 0; i < THINGS; i++) {
                double gap = gap_to_view(things[i].box, center, size, angle);
                assert_true(times[i] == (gap < 0 && (things[i].layers & 3)) || (fabs(gap) < 1e-3 && times[i] <= 1));
            }
        }
    }
}

/* Where a ray enters a box, or -1. */
static double entry(keel_rect box, keel_vec2 from, keel_vec2 to)
{
    double x1 = ((double)box.min.x - from.x) / (to.x - from.x), x2 = ((double)box.max.x - from.x) / (to.x - from.x);
    double y1 = ((double)box.min.y - from.y) / (to.y - from.y), y2 = ((double)box.max.y - from.y) / (to.y - from.y);
    double enter = fmax(0, fmax(fmin(x1, x2), fmin(y1, y2))), leave = fmin(1, fmin(fmax(x1, x2), fmax(y1, y2)));
    return enter < leave && box.min.x < box.max.x && box.min.y < box.max.y ? enter : -1;
}

TEST(a_ray_meets_what_brute_force_does_nearest_first)
{
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        keel_sectors *sectors = random_scene(seed);
        for (int32_t query = 0; query < 40; query++) {
            keel_thing_hit hits[THINGS], nearest[2];
            keel_vec2 from = random_point(), to = random_point();
            to = query % 4 == 0 ? (keel_vec2){from.x, to.y} : query % 4 == 1 ? (keel_vec2){to.x, from.y} : to;
            int32_t count = keel_sectors_on_ray(sectors, from, to, 6, hits, THINGS), expected = 0;
            for (int32_t i = 0; i < THINGS; i++) {
                expected += entry(things[i].box, from, to) >= 0 && (things[i].layers & 6);
            }
            assert_int_equal(count, expected);
            for (int32_t i = 0; i < count; i++) {
                assert_near(hits[i].fraction, entry(things[hits[i].id].box, from, to), 1e-6);
                assert_true(i == 0 || hits[i - 1].fraction < hits[i].fraction ||
                            (hits[i - 1].fraction == hits[i].fraction && hits[i - 1].id < hits[i].id));
            }
            assert_int_equal(keel_sectors_on_ray(sectors, from, to, 6, nearest, 2), count);
            assert_memory_equal(nearest, hits, (size_t)keel_min_int(count, 2) * sizeof *hits);
        }
    }
}

TEST(pairs_are_those_of_brute_force_and_in_one_order_with_or_without_vector_code)
{
    static keel_pair pairs[MOST_PAIRS], portable[MOST_PAIRS];
    static uint8_t times[THINGS][THINGS];
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        uint32_t a = seed % 3 ? 1 + seed % 7 : KEEL_ALL_LAYERS, b = seed % 3 ? 1 + seed / 7 : KEEL_ALL_LAYERS;
        int32_t count = keel_sectors_pairs(random_scene(seed), a, b, pairs, MOST_PAIRS);
        setenv("KEEL_SIMD", "off", 1);
        assert_int_equal(keel_sectors_pairs(random_scene(seed), a, b, portable, count - 1), count);
        unsetenv("KEEL_SIMD");
        assert_memory_equal(pairs, portable, (size_t)(count - 1) * sizeof *pairs);
        memset(times, 0, sizeof times);
        for (int32_t i = 0; i < count; i++) {
            times[pairs[i].a][pairs[i].b]++;
        }
        for (int32_t i = 0; i < THINGS; i++) {
            for (int32_t j = 0; j < THINGS; j++) {
                bool fits = (things[i].layers & a) && (things[j].layers & b),
                     fits_turned = (things[j].layers & a) && (things[i].layers & b);
                bool expected = fits && (i < j || !fits_turned) && (i < MOVING || j < MOVING) &&
                                overlap(things[i].box, things[j].box);
                assert_true(times[i][j] == expected);
            }
        }
    }
}

TEST(nonsense_is_refused_or_left_out)
{
    keel_rect bounds = {{0, 0}, {100, 100}};
    assert_int_equal(keel_sectors_size(&(keel_sectors_desc){bounds, 0, 1}), 0);
    assert_int_equal(keel_sectors_size(&(keel_sectors_desc){bounds, NAN, 1}), 0);
    assert_int_equal(keel_sectors_size(&(keel_sectors_desc){bounds, 0.01f, 1}), 0);
    assert_int_equal(keel_sectors_size(&(keel_sectors_desc){bounds, 10, -1}), 0);
    keel_sectors *sectors = sectors_for((keel_sectors_desc){bounds, 10, 3});
    keel_rect everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const keel_thing odd[] = {{{{NAN, 0}, {9, 9}}, 1, 1}, {{{9, 9}, {0, 0}}, 2, 1}, {everywhere, 3, 1}, {bounds, 4, 1}};
    assert_int_equal(keel_sectors_build(sectors, odd, 3), KEEL_OK);
    assert_int_equal(keel_sectors_build(sectors, odd, 4), KEEL_FULL);
    uint32_t id = 0;
    assert_int_equal(keel_sectors_in_box(sectors, everywhere, 1, &id, 1), 1);
    assert_int_equal(id, 3);
    assert_int_equal(keel_sectors_in_view(sectors, (keel_vec2){5, 5}, (keel_vec2){2, 2}, 1, 1, NULL, 0), 1);
    assert_int_equal(keel_sectors_in_box(sectors, odd[0].box, 1, NULL, 0), 0);
    assert_int_equal(keel_sectors_on_ray(sectors, odd[0].box.min, bounds.max, 1, NULL, 0), 0);
}

TEST(triggers_report_each_entry_and_exit_once_in_order)
{
    enum { SIDE = 6, CELLS = SIDE * SIDE };
    keel_triggers_desc desc = {.capacity = CELLS};
    keel_triggers *triggers =
        keel_triggers_init(test_memory(keel_triggers_size(&desc)), keel_triggers_size(&desc), &desc);
    bool inside[CELLS] = {0};
    chance = keel_random_stream(7, 0);
    for (int32_t tick = 0; tick < 300; tick++) {
        keel_pair pairs[CELLS];
        bool now[CELLS] = {0};
        int32_t count = keel_random_below(&chance, CELLS + 1);
        for (int32_t i = 0; i < count; i++) {
            uint32_t cell = (uint32_t)keel_random_below(&chance, CELLS);
            pairs[i] = (keel_pair){cell / SIDE, cell % SIDE};
            now[cell] = true;
        }
        assert_int_equal(keel_triggers_update(triggers, pairs, CELLS + 1), KEEL_FULL);
        assert_int_equal(keel_triggers_update(triggers, pairs, count), KEEL_OK);
        keel_pair_list lists[] = {keel_triggers_entered(triggers), keel_triggers_left(triggers),
                                  keel_triggers_inside(triggers)};
        for (int32_t list = 0; list < 3; list++) {
            int32_t next = 0;
            for (uint32_t cell = 0; cell < CELLS; cell++) {
                if (now[cell] == (list != 1) && (list == 2 || now[cell] != inside[cell])) {
                    assert_int_equal(lists[list].pairs[next].a * SIDE + lists[list].pairs[next].b, cell);
                    next++;
                }
            }
            assert_int_equal(lists[list].count, next);
        }
        memcpy(inside, now, sizeof inside);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_finds_what_brute_force_does_once_each),
        cmocka_unit_test(a_turned_view_finds_what_brute_force_does_once_each),
        cmocka_unit_test(a_ray_meets_what_brute_force_does_nearest_first),
        cmocka_unit_test(pairs_are_those_of_brute_force_and_in_one_order_with_or_without_vector_code),
        cmocka_unit_test(nonsense_is_refused_or_left_out),
        cmocka_unit_test(triggers_report_each_entry_and_exit_once_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
