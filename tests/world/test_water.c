#include "support/test.h"

#include "keel/random.h"
#include "keel/water.h"

#include <math.h>

static const keel_wave_desc waves[] = {
    {211, 4, 0.3f, 40, 1}, {137, 3, 1.9f, 31, -2}, {89, 2, -2.5f, -20, 0}, {53, 1, 4.0f, 17, 5}};

static keel_water four_waves(void)
{
    keel_water water = {0};
    for (int i = 0; i < KEEL_COUNT_OF(waves); i++) {
        assert_int_equal(keel_water_add_wave(&water, waves[i]), KEEL_OK);
    }
    return water;
}

/* The header's formula, from the descriptions alone. */
static double formula(double x, double y, double time)
{
    double height = 0;
    for (int i = 0; i < KEEL_COUNT_OF(waves); i++) {
        double along = x * cos((double)waves[i].direction) + y * sin((double)waves[i].direction);
        height += waves[i].height * sin(2 * M_PI * (along - waves[i].speed * time) / waves[i].length + waves[i].phase);
    }
    return height;
}

static keel_vec2 random_point(keel_random *random, float reach)
{
    float x = keel_random_between(random, -reach, reach);
    return (keel_vec2){x, keel_random_between(random, -reach, reach)};
}

TEST(height_slope_and_rise_follow_the_formula)
{
    keel_water water = four_waves();
    keel_random random = keel_random_stream(1, 0);
    for (int tick = 0; tick < 2000; tick++, keel_water_step(&water, 1.0f / 64)) {
        keel_vec2 p = random_point(&random, 500);
        double x = p.x, y = p.y, t = tick / 64.0, h = 1e-4;
        keel_water_surface surface = keel_water_surface_at(&water, p);
        assert_near(keel_water_height(&water, p), formula(x, y, t), 0.005);
        assert_near(surface.height, keel_water_height(&water, p), 0);
        assert_near(keel_water_slope(&water, p).x, (formula(x + h, y, t) - formula(x - h, y, t)) / (2 * h), 5e-4);
        assert_near(keel_water_slope(&water, p).y, (formula(x, y + h, t) - formula(x, y - h, t)) / (2 * h), 5e-4);
        assert_near(surface.rise_speed, (formula(x, y, t + h) - formula(x, y, t - h)) / (2 * h), 0.01);
    }
}

TEST(tilt_comes_from_bow_stern_and_both_sides)
{
    keel_water water = four_waves();
    keel_random random = keel_random_stream(2, 0);
    for (int i = 0; i < 500; i++) {
        keel_vec2 p = random_point(&random, 500), f = keel_vec2_from_angle((float)i);
        double bow = formula(p.x + 15 * f.x, p.y + 15 * f.y, 0), stern = formula(p.x - 15 * f.x, p.y - 15 * f.y, 0);
        double right = formula(p.x - 6 * f.y, p.y + 6 * f.x, 0), left = formula(p.x + 6 * f.y, p.y - 6 * f.x, 0);
        keel_water_tilt tilt = keel_water_tilt_under(&water, p, f, 30, 12);
        assert_near(tilt.height, (bow + stern + right + left) / 4, 0.005);
        assert_near(tilt.slope_ahead, (bow - stern) / 30, 5e-4);
        assert_near(tilt.slope_right, (right - left) / 12, 5e-4);
    }
}

TEST(after_ten_hours_the_waves_are_where_the_formula_puts_them)
{
    keel_water water = four_waves();
    for (int tick = 0; tick < 10 * 3600 * 32; tick++) {
        keel_water_step(&water, 1.0f / 32);
    }
    for (int x = 0; x < 300; x++) {
        assert_near(keel_water_height(&water, (keel_vec2){(float)x, 7}), formula(x, 7, 36000), 0.05);
    }
}

TEST(at_the_world_limit_the_surface_is_still_the_stored_sines)
{
    keel_water water = four_waves();
    for (int i = 0; i < 4000; i++) {
        keel_vec2 p = {KEEL_WORLD_LIMIT - (float)i / 16, (float)i / 128 - KEEL_WORLD_LIMIT};
        double height = 0;
        for (const keel_wave *wave = water.waves; wave < water.waves + water.wave_count; wave++) {
            double turns = (wave->turns_x * (double)p.x + wave->turns_y * (double)p.y) / 0x1p24 + wave->phase / 0x1p32;
            height += wave->height * sin(2 * M_PI * turns);
        }
        assert_near(keel_water_height(&water, p), height, 1e-5 * keel_water_peak(&water));
    }
}

TEST(between_ticks_runs_from_the_last_tick_to_this)
{
    keel_water water = four_waves();
    keel_water_step(&water, 0.5f);
    for (int quarter = 0; quarter <= 4; quarter++) {
        keel_water drawn = keel_water_blend(&water, (float)quarter / 4);
        assert_near(keel_water_height(&drawn, (keel_vec2){30, 40}), formula(30, 40, quarter / 8.0), 1e-3);
    }
}

TEST(a_seed_picks_one_sea_of_the_asked_height_and_wind)
{
    keel_sea sea = keel_sea_defaults();
    for (uint32_t seed = 0; seed < 64; seed++) {
        sea.wave_count = 1 + (int32_t)seed % 8;
        keel_water water = keel_water_from_sea(&sea, seed), again = keel_water_from_sea(&sea, seed);
        keel_water other = keel_water_from_sea(&sea, seed + 1);
        assert_memory_equal(&water, &again, sizeof water);
        assert_memory_not_equal(&water, &other, sizeof water);
        assert_int_equal(water.wave_count, sea.wave_count);
        assert_near(keel_water_peak(&water), sea.height, 1e-4);
        assert_near(0x1p24 / hypot(water.waves[0].turns_x, water.waves[0].turns_y), sea.length, 0.01);
        for (int i = 0; i < water.wave_count; i++) {
            assert_near(atan2(water.waves[i].turns_y, water.waves[i].turns_x), sea.direction, sea.spread + 1e-4);
        }
    }
}

TEST(a_bad_or_ninth_wave_is_refused)
{
    const keel_wave_desc bad[] = {{0, 1},         {-50, 1},     {NAN, 1},         {50, -1},
                                  {50, INFINITY}, {50, 1, NAN}, {50, 1, 0, 1e9f}, {50, 1, 0, 0, NAN}};
    keel_water water = {0};
    for (int i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_water_add_wave(&water, bad[i]), KEEL_RANGE);
    }
    for (int i = 0; i <= KEEL_WATER_MAX_WAVES; i++) {
        assert_int_equal(keel_water_add_wave(&water, waves[0]), i < KEEL_WATER_MAX_WAVES ? KEEL_OK : KEEL_FULL);
    }
}

TEST(wild_arguments_give_finite_answers)
{
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1, 0, 1e-42f};
    for (int i = 0; i < KEEL_COUNT_OF(wild); i++) {
        float w = wild[i];
        keel_water water = keel_water_from_sea(&(keel_sea){99, w, w, w, w, w, w}, 1);
        keel_water_step(&water, w);
        water = keel_water_blend(&water, w);
        keel_water_surface surface = keel_water_surface_at(&water, (keel_vec2){w, w});
        keel_water_tilt tilt = keel_water_tilt_under(&water, (keel_vec2){w, 1}, (keel_vec2){w, 0}, w, w);
        assert_int_equal(water.wave_count, KEEL_WATER_MAX_WAVES);
        assert_true(
            isfinite(surface.height + surface.slope.x + surface.rise_speed + tilt.slope_ahead + tilt.slope_right));
    }
}

static void count_line(void *user, keel_vec2 from, keel_vec2 to, keel_color color)
{
    int *lines = user;
    if ((*lines)++ % 3 == 0) { /* the shaft, which two barbs follow */
        keel_vec2 just_along = keel_vec2_add_scaled(from, keel_vec2_normalize(keel_vec2_sub(to, from)), 0.01f);
        if (fabsf(from.x) < 1000 && fabsf(from.y) < 1000) {
            assert_true(formula(just_along.x, just_along.y, 0) < formula(from.x, from.y, 0));
            assert_int_equal(color, formula(from.x, from.y, 0) > 0 ? KEEL_DEBUG_ORANGE : KEEL_DEBUG_BLUE);
        }
    }
}

TEST(the_overlay_points_downhill_and_is_bounded)
{
    keel_water water = four_waves();
    keel_rect everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    int lines = 0;
    keel_water_debug_draw(&water, everywhere, &(keel_debug_draw){&lines, count_line, .visible = {{0, 0}, {240, 120}}});
    assert_int_equal(lines, 10 * 5 * 3);
    keel_water_debug_draw(&water, everywhere, &(keel_debug_draw){&lines, count_line});
    assert_in_range(lines, 1000, 8000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(height_slope_and_rise_follow_the_formula),
        cmocka_unit_test(tilt_comes_from_bow_stern_and_both_sides),
        cmocka_unit_test(after_ten_hours_the_waves_are_where_the_formula_puts_them),
        cmocka_unit_test(at_the_world_limit_the_surface_is_still_the_stored_sines),
        cmocka_unit_test(between_ticks_runs_from_the_last_tick_to_this),
        cmocka_unit_test(a_seed_picks_one_sea_of_the_asked_height_and_wind),
        cmocka_unit_test(a_bad_or_ninth_wave_is_refused),
        cmocka_unit_test(wild_arguments_give_finite_answers),
        cmocka_unit_test(the_overlay_points_downhill_and_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
