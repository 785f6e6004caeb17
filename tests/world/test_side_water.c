#include "keel/side_water.h"
#include "support/test.h"

#include <math.h>

#define DT (1.0f / 60)

static const keel_side_water_desc pond = {.bounds = {{-2000, 100}, {2000, 400}}, .spacing = 4};

static keel_side_water *make(const keel_side_water_desc *desc)
{
    size_t size = keel_side_water_size(desc);
    keel_side_water *water = keel_side_water_init(test_memory(size), size, desc);
    assert_non_null(water);
    return water;
}

static void run(keel_side_water *water, const keel_ripple_tuning *tuning, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        keel_side_water_step(water, tuning, DT);
    }
}

/* Where the surface right of `from` is farthest from rest, and how far. */
static keel_vec2 crest_past(const keel_side_water *water, int from)
{
    keel_vec2 crest = {0, 0};
    for (int x = from; x <= 2000; x++) {
        float height = fabsf(keel_side_water_y(water, (float)x, 1) - 100);
        crest = height <= crest.y ? crest : (keel_vec2){(float)x, height};
    }
    return crest;
}

TEST(the_surface_is_the_wave_field_and_its_line_the_best_fit)
{
    keel_side_water_desc desc = pond;
    keel_water_add_wave(&desc.waves, (keel_wave_desc){.length = 200, .height = 10, .speed = 50});
    keel_side_water *water = make(&desc);
    keel_ripple_tuning tuning = keel_ripple_defaults();
    run(water, &tuning, 60);
    for (int x = -300; x < 300; x += 7) {
        double number = KEEL_TAU / 200, phase = number * (x - 50), half = number * 40;
        assert_near(keel_side_water_y(water, (float)x, 1), 100 - 10 * sin(phase), 0.01);
        assert_near(keel_side_water_y(water, (float)x, 0), 100 - 10 * sin(phase + number * 50 * DT), 0.02);
        keel_waterline line = keel_side_water_line(water, (float)x, 80);
        assert_near(line.point.y, 100 - 10 * sin(phase) * sin(half) / half, 0.02);
        assert_near(line.slope, -30 * number * cos(phase) * (sin(half) - half * cos(half)) / pow(half, 3), 0.003);
        assert_near(line.velocity.y, 500 * number * cos(phase) * sin(half) / half, 0.05);
    }
}

TEST(a_ripple_spreads_both_ways_at_its_speed_and_fades_at_its_rate)
{
    keel_ripple_tuning tuning = {.speed = 200, .frequency = 0.05f, .fade = 0.5f, .highest = 100};
    keel_side_water *water = make(&pond);
    keel_side_water_splash(water, 0, 80, 300);
    run(water, &tuning, 60);
    keel_vec2 early = crest_past(water, 200);
    assert_near(crest_past(water, 400).y, 0, 0);
    run(water, &tuning, 120);
    keel_vec2 late = crest_past(water, 600);
    assert_near(late.x - early.x, 400, 8);
    assert_near(late.y / early.y, exp(-1), 0.03);
    assert_near(keel_side_water_y(water, -late.x, 1), keel_side_water_y(water, late.x, 1), 1e-3);
}

TEST(a_splash_digs_a_hole_makes_no_water_and_dies_away_entirely)
{
    keel_ripple_tuning tuning = keel_ripple_defaults();
    keel_side_water *water = make(&pond);
    keel_side_water_splash(water, 13, 60, 400);
    run(water, &tuning, 6);
    double volume = 0, moved = 0;
    for (int x = -2000; x <= 2000; x += 4) {
        float y = keel_side_water_y(water, (float)x, 1);
        assert_true(y >= keel_side_water_bounds(water).min.y);
        volume += y - 100;
        moved += fabsf(y - 100);
    }
    assert_true(keel_side_water_y(water, 13, 1) > 115);
    assert_near(volume / moved, 0, 0.02);
    run(water, &tuning, 20 * 60);
    assert_near(crest_past(water, -2000).y, 0, 0);
}

TEST(ripples_stay_bounded_whatever_the_tuning_step_and_splash)
{
    static const float odd[] = {NAN, INFINITY, -INFINITY, -5, 0, 1e30f, 2000, 0.3f};
    keel_side_water *water = make(&pond);
    for (int i = 0; i < 512; i++) {
        float a = odd[i % 8], b = odd[i / 8 % 8], c = odd[i / 64];
        keel_side_water_splash(water, a, b, c);
        keel_side_water_splash(water, 0, 30, 1e30f);
        keel_side_water_step(water, &(keel_ripple_tuning){a, b, c, 30}, b);
        keel_waterline line = keel_side_water_line(water, a, c);
        assert_near(line.point.y, 100, 30.01);
        assert_true(isfinite(line.slope + line.velocity.y));
    }
}

TEST(a_bad_description_or_too_little_memory_is_refused)
{
    keel_side_water_desc bad[] = {pond, pond, pond, pond};
    bad[0].spacing = 0;
    bad[1].bounds.max.x = -3000;
    bad[2].bounds.min.y = NAN;
    bad[3].bounds.max.x = 1e9f;
    for (int32_t i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_side_water_size(&bad[i]), 0);
    }
    size_t size = keel_side_water_size(&pond);
    assert_null(keel_side_water_init(test_memory(size), size - 1, &pond));
}

static void count_line(void *count, keel_vec2 from, keel_vec2 to, keel_color color)
{
    (void)from, (void)to, (void)color;
    ++*(int *)count;
}

TEST(the_overlay_draws_only_the_stretch_in_view)
{
    int lines = 0;
    keel_side_water *water = make(&pond);
    keel_side_water_debug_draw(water, &(keel_debug_draw){&lines, count_line, .visible = {{0, -90}, {400, 0}}});
    assert_int_equal(lines, 0);
    keel_side_water_debug_draw(water, &(keel_debug_draw){&lines, count_line, .visible = {{0, 0}, {400, 200}}});
    assert_in_range(lines, 100, 102);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_surface_is_the_wave_field_and_its_line_the_best_fit),
        cmocka_unit_test(a_ripple_spreads_both_ways_at_its_speed_and_fades_at_its_rate),
        cmocka_unit_test(a_splash_digs_a_hole_makes_no_water_and_dies_away_entirely),
        cmocka_unit_test(ripples_stay_bounded_whatever_the_tuning_step_and_splash),
        cmocka_unit_test(a_bad_description_or_too_little_memory_is_refused),
        cmocka_unit_test(the_overlay_draws_only_the_stretch_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
