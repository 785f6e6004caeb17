#include "support/kernel.h"
#include "support/test.h"

#include "keel/water_draw.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 200, HEIGHT = 120 };

#define TOLERANCE 1.5

typedef struct scene {
    keel_water water;
    keel_camera camera;
    keel_water_style style;
} scene;

/* One to eight waves, in seas from the longest swell to ripples of a pixel or two. */
static scene random_scene(uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    scene made = {.camera = test_random_camera(&random, KEEL_WORLD_LIMIT), .style = keel_water_style_defaults()};
    float shortest = exp2f(keel_random_between(&random, 2, 8));
    for (int32_t count = 1 + keel_random_below(&random, 8); count > 0; count--) {
        keel_wave_desc wave = {.speed = 30};
        wave.length = shortest * keel_random_between(&random, 1, 4);
        wave.height = keel_random_between(&random, 0.1f, 5);
        wave.direction = keel_random_between(&random, 0, KEEL_TAU);
        keel_water_add_wave(&made.water, wave);
    }
    keel_water_step(&made.water, keel_random_between(&random, 0, 60));
    bool full_range = keel_random_chance(&random, 0.7f);
    made.style.trough_tone = full_range ? 0 : keel_random_unit(&random);
    made.style.crest_tone = full_range ? 1 : keel_random_unit(&random);
    made.style.color_count = 1 + keel_random_below(&random, KEEL_WATER_MAX_COLORS);
    made.style.dither = keel_random_unit(&random);
    made.style.foam = keel_random_chance(&random, 0.3f) ? 0 : keel_random_unit(&random);
    for (int32_t i = 0; i < KEEL_WATER_MAX_COLORS; i++) {
        made.style.palette[i] = 0x80402010u + (uint32_t)i * 0x01030507u;
    }
    return made;
}

/* From 0 in the deepest trough to 1 on the highest crest, by double-precision sine. */
static double true_rise(const scene *s, double x, double y)
{
    double world[2], height = 0;
    test_screen_to_world(&s->camera, x, y, world);
    for (const keel_wave *wave = s->water.waves; wave < s->water.waves + s->water.wave_count; wave++) {
        double turns = (wave->turns_x * world[0] + wave->turns_y * world[1]) / 0x1p24 + wave->phase / 0x1p32;
        height += wave->height * sin(2 * M_PI * (turns - floor(turns)));
    }
    return 0.5 + height / keel_water_peak(&s->water) / 2;
}

/* How many Bayer patterns leave this pixel black, less one. */
static int rank_of(int x, int y)
{
    int rank = 0;
    for (int step = 32; step > 0; step /= 2) {
        rank += keel_pattern_bayer(rank + step).rows[y & 7] & 0x80 >> (x & 7) ? 0 : step;
    }
    return rank;
}

/* The colour that the header promises, as an index that grows with the rise. Foam comes after the palette. */
static int true_index(const keel_water_style *style, double rise, int rank)
{
    if (style->foam > 0 && rise > 1 - style->foam / 2 + rank / 1024.0) {
        return KEEL_WATER_MAX_COLORS;
    }
    double between = fmin(fmax(rise, 0), 1) * (style->color_count - 1);
    return (int)(between + 0.5 + style->dither * (rank - 31.5) / 64);
}

static void assert_pixel_shows(const keel_canvas *canvas, const keel_water_style *style, int x, int y, double rise,
                               double tolerance)
{
    keel_color pixel = keel_canvas_get_pixel(canvas, x, y);
    int rank = rank_of(x, y);
    if (canvas->format == KEEL_CANVAS_MONO) {
        double above = 64 * (style->trough_tone + rise * (style->crest_tone - style->trough_tone)) - (rank + 0.5);
        assert_near((pixel == KEEL_WHITE) == (above > 0) ? 0 : above, 0, tolerance);
        return;
    }
    uint32_t index = pixel == style->foam_color ? KEEL_WATER_MAX_COLORS : (pixel >> 24) - 0x80;
    assert_in_range(index, true_index(style, rise - tolerance / 64, rank),
                    true_index(style, rise + tolerance / 64, rank));
    assert_true(index == KEEL_WATER_MAX_COLORS || pixel == style->palette[index]);
}

static void check_every_pixel(keel_canvas_format format, uint32_t scenes)
{
    keel_canvas fast = test_noisy_canvas(format, WIDTH, HEIGHT, 1),
                portable = test_noisy_canvas(format, WIDTH, HEIGHT, 0);
    portable.simd = false;
    for (uint32_t seed = 0; seed < scenes; seed++) {
        scene s = random_scene(seed);
        keel_water_draw(&fast, &s.camera, &s.water, &s.style);
        keel_water_draw(&portable, &s.camera, &s.water, &s.style);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                double rise = true_rise(&s, x + 0.5, y + 0.5);
                assert_pixel_shows(&fast, &s.style, x, y, rise, TOLERANCE);
                assert_pixel_shows(&portable, &s.style, x, y, rise, TOLERANCE);
            }
        }
    }
    free(fast.pixels);
    free(portable.pixels);
}

TEST(every_1_bit_pixel_is_within_tolerance_of_double_precision_sine)
{
    check_every_pixel(KEEL_CANVAS_MONO, 100);
}

TEST(every_color_pixel_is_within_tolerance_in_palette_and_foam)
{
    check_every_pixel(KEEL_CANVAS_COLOR, 40);
}

TEST(a_cell_has_the_shade_of_its_center)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        keel_canvas canvas = test_noisy_canvas(seed & 1 ? KEEL_CANVAS_COLOR : KEEL_CANVAS_MONO, 611, 19, 1);
        scene s = random_scene(seed);
        keel_water_draw_cells(&canvas, &s.camera, &s.water, &s.style);
        for (int y = 0; y < canvas.height; y++) {
            for (int x = 0; x < canvas.width; x++) {
                assert_pixel_shows(&canvas, &s.style, x, y, true_rise(&s, (x & -8) + 4, (y & -8) + 4), 0.6);
            }
        }
        free(canvas.pixels);
    }
}

static int white_pixels_about(const keel_canvas *canvas, keel_vec2 screen)
{
    int count = 0;
    for (int i = 0; i < 64; i++) {
        count += keel_canvas_get_pixel(canvas, keel_round_to_int(screen.x) - 4 + i % 8,
                                       keel_round_to_int(screen.y) - 4 + i / 8) == KEEL_WHITE;
    }
    return count;
}

TEST(a_spot_is_drawn_as_high_as_it_is_felt_however_the_camera_turns_and_moves)
{
    keel_canvas canvas = test_noisy_canvas(KEEL_CANVAS_MONO, WIDTH, HEIGHT, 0);
    keel_sea sea = keel_sea_defaults();
    keel_water water = keel_water_from_sea(&sea, 7);
    keel_water_style style = {.crest_tone = 1};
    keel_random random = keel_random_stream(3, 0);
    int fewest = 64, most = 0;
    for (int frame = 0; frame < 600; frame++, keel_water_step(&water, 0.1f)) {
        keel_vec2 craft = {KEEL_WORLD_LIMIT - (float)frame * 3.7f, -5000};
        keel_camera camera = test_random_camera(&random, 12);
        camera = (keel_camera){keel_vec2_add(craft, camera.position), {100, 60}, camera.angle, 3};
        keel_water_draw(&canvas, &camera, &water, &style);
        int white = white_pixels_about(&canvas, keel_camera_to_screen(&camera, craft));
        assert_near(white, 32 + 32 * keel_water_height(&water, craft) / keel_water_peak(&water), 3);
        fewest = keel_min_int(fewest, white);
        most = keel_max_int(most, white);
    }
    assert_true(fewest < 12 && most > 52);
    free(canvas.pixels);
}

static float ramp(void *calls, keel_vec2 point)
{
    ++*(int *)calls;
    return point.y > 1008 ? NAN : (point.x - 20) / 32;
}

TEST(a_height_function_is_asked_once_a_cell_and_clamped)
{
    keel_canvas canvas = test_noisy_canvas(KEEL_CANVAS_MONO, 80, 16, 0);
    keel_camera camera = {.position = {-20, 1000}, .zoom = 1};
    int calls = 0;
    keel_water_draw_heights(&canvas, &camera, ramp, &calls, &(keel_water_style){.crest_tone = 1});
    assert_int_equal(calls, 10 * 2);
    const int expected[10] = {0, 4, 12, 20, 28, 36, 44, 52, 60, 64};
    for (int cell = 0; cell < 10; cell++) {
        assert_int_equal(white_pixels_about(&canvas, (keel_vec2){(float)cell * 8 + 4, 4}), expected[cell]);
        assert_int_equal(white_pixels_about(&canvas, (keel_vec2){(float)cell * 8 + 4, 12}), 0);
    }
    calls = 0;
    keel_canvas_set_clip(&canvas, (keel_region){15, 0, 2, 3});
    keel_water_draw_heights(&canvas, &camera, ramp, &calls, NULL);
    assert_int_equal(calls, 2);
    free(canvas.pixels);
}

static void draw_pixels(keel_canvas *canvas, uint32_t seed)
{
    scene s = random_scene(seed);
    keel_water_draw(canvas, &s.camera, &s.water, &s.style);
}

static void draw_cells(keel_canvas *canvas, uint32_t seed)
{
    scene s = random_scene(seed);
    keel_water_draw_cells(canvas, &s.camera, &s.water, &s.style);
}

TEST(the_clip_is_honored_at_any_size_and_stride)
{
    assert_honors_clip(draw_pixels);
    assert_honors_clip(draw_cells);
}

static void draw_wild(keel_canvas *canvas, uint32_t seed)
{
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1, 0, 1e-42f};
    scene s = random_scene(seed);
    float *fields[] = {&s.camera.position.x, &s.camera.anchor.y, &s.camera.angle, &s.camera.zoom,
                       &s.style.trough_tone, &s.style.dither,    &s.style.foam,   &s.water.waves[0].height};
    *fields[seed / 4 % 8] = wild[seed / 32 % 7];
    s.style.color_count = (int32_t)seed - 100;
    keel_water_draw(canvas, &s.camera, &s.water, &s.style);
    keel_water_draw_cells(canvas, &s.camera, &s.water, &s.style);
}

TEST(wild_numbers_stay_inside_the_clip)
{
    assert_honors_clip(draw_wild);
}

TEST(calm_water_is_the_middle_tone)
{
    keel_canvas canvas = test_noisy_canvas(KEEL_CANVAS_MONO, 64, 8, 0);
    for (int pass = 0; pass < 2; pass++, canvas.simd = false) {
        keel_canvas_clear(&canvas, KEEL_BLACK);
        keel_water_draw(&canvas, NULL, &(keel_water){0}, &(keel_water_style){.trough_tone = 0.5f, .crest_tone = 1});
        assert_int_equal(white_pixels_about(&canvas, (keel_vec2){20, 4}), 48);
    }
    free(canvas.pixels);
}

TEST(a_gradient_runs_evenly_from_trough_to_crest)
{
    keel_water_style style = {0};
    keel_water_style_set_gradient(&style, KEEL_RGB(0x0000FF), KEEL_RGB(0xFF0000), 4);
    const keel_color expected[] = {KEEL_RGB(0x0000FF), KEEL_RGB(0x5500AA), KEEL_RGB(0xAA0055), KEEL_RGB(0xFF0000), 0};
    assert_int_equal(style.color_count, 4);
    assert_memory_equal(style.palette, expected, sizeof expected);
    keel_water_style_set_gradient(&style, KEEL_BLACK, KEEL_WHITE, 99);
    assert_int_equal(style.color_count, KEEL_WATER_MAX_COLORS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_1_bit_pixel_is_within_tolerance_of_double_precision_sine),
        cmocka_unit_test(every_color_pixel_is_within_tolerance_in_palette_and_foam),
        cmocka_unit_test(a_cell_has_the_shade_of_its_center),
        cmocka_unit_test(a_spot_is_drawn_as_high_as_it_is_felt_however_the_camera_turns_and_moves),
        cmocka_unit_test(a_height_function_is_asked_once_a_cell_and_clamped),
        cmocka_unit_test(the_clip_is_honored_at_any_size_and_stride),
        cmocka_unit_test(wild_numbers_stay_inside_the_clip),
        cmocka_unit_test(calm_water_is_the_middle_tone),
        cmocka_unit_test(a_gradient_runs_evenly_from_trough_to_crest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
