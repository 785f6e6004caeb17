#include "support/look.h"
#include "support/test.h"

#include "keel/hash.h"
#include "keel/lighting.h"
#include "keel/random.h"

#include <math.h>

enum { WIDTH = 200, HEIGHT = 120 };

static keel_lighting *new_lighting(keel_canvas_format format)
{
    keel_lighting_desc desc = {WIDTH, HEIGHT, format};
    size_t size = keel_lighting_size(&desc);
    return keel_lighting_init(test_memory(size), size, &desc);
}

static bool is_scattered(const void *seed, keel_cell tile)
{
    return keel_hash_cell(*(const uint32_t *)seed, tile.x, tile.y) % 7 == 0;
}

static bool is_column(const void *column, keel_cell tile)
{
    return tile.x == *(const int32_t *)column;
}

static double falloff(const keel_light *light, keel_vec2 point)
{
    return pow(fmax(1 - pow((double)(keel_vec2_distance(light->position, point) / light->radius), 2), 0), 2);
}

static keel_canvas lit_canvas(keel_canvas_format format, const keel_camera *camera, const keel_light *light,
                              const keel_walls *walls)
{
    keel_canvas canvas = test_canvas(format, WIDTH, HEIGHT, KEEL_WHITE);
    keel_lighting *lighting = new_lighting(format);
    assert_int_equal(keel_lighting_begin(lighting, camera, KEEL_BLACK), KEEL_OK);
    keel_lighting_add(lighting, light, walls);
    assert_int_equal(keel_lighting_apply(lighting, &canvas), KEEL_OK);
    return canvas;
}

TEST(colour_is_multiplied_by_ambient_plus_each_lights_falloff)
{
    const keel_light lights[] = {{{-1020.3f, 495.6f}, 50, KEEL_RGB(0xFF8000), 1},
                                 {{-935, 520}, 60, KEEL_RGB(0x2060FF), 1.5f}};
    keel_camera camera = keel_camera_centered(WIDTH, HEIGHT);
    camera.position = (keel_vec2){-1001, 503};
    camera.zoom = 2;
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, WIDTH, HEIGHT, KEEL_RGB(0xC0C0C0));
    keel_lighting *lighting = new_lighting(KEEL_CANVAS_COLOR);
    keel_lighting_begin(lighting, &camera, KEEL_RGB(0x202020));
    keel_lighting_add(lighting, &lights[0], NULL);
    keel_lighting_add(lighting, &lights[1], NULL);
    keel_lighting_apply(lighting, &canvas);
    assert_true(test_color_distance(keel_lighting_at(lighting, lights[0].position), KEEL_RGB(0xFFA020)) <= 2);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH, y = i / WIDTH;
        keel_vec2 point = keel_camera_to_world(&camera, (keel_vec2){(float)x + 0.5f, (float)y + 0.5f});
        for (int32_t shift = 0; shift < 24; shift += 8) {
            double level = 0x20 + (lights[0].color >> shift & 0xFF) * falloff(&lights[0], point) +
                           (lights[1].color >> shift & 0xFF) * 1.5 * falloff(&lights[1], point);
            assert_near(keel_canvas_get_pixel(&canvas, x, y) >> shift & 0xFF, fmin(0xC0 * level / 255, 255), 3.5);
        }
    }
}

TEST(vector_and_portable_code_give_the_same_pixels_under_any_clip)
{
    keel_random random = keel_random_stream(5, 0);
    keel_lighting *lighting = new_lighting(KEEL_CANVAS_COLOR);
    for (int32_t round = 0; round < 64; round++) {
        keel_camera camera = keel_camera_centered(WIDTH, HEIGHT);
        camera.position.x = (float)(round % 8);
        camera.position.y = (float)(round >> 3);
        keel_lighting_begin(lighting, &camera, KEEL_RGB(0x102030));
        keel_lighting_add(lighting, &(keel_light){{10, 0}, 130, KEEL_RGB(0xFFA040), 4}, NULL);
        int32_t left = round % 2 ? keel_random_below(&random, WIDTH) : 0;
        int32_t width = round % 4 ? 1 + keel_random_below(&random, WIDTH - left) : WIDTH;
        keel_color color = keel_random_bits(&random);
        keel_canvas canvases[2];
        for (int32_t i = 0; i < 2; i++) {
            canvases[i] = test_canvas(KEEL_CANVAS_COLOR, WIDTH, HEIGHT, color);
            canvases[i].simd = canvases[i].simd && i == 1;
            keel_canvas_set_clip(&canvases[i], (keel_region){left, 0, width, HEIGHT});
            keel_lighting_apply(lighting, &canvases[i]);
        }
        assert_memory_equal(canvases[0].pixels, canvases[1].pixels, (size_t)canvases[0].stride * HEIGHT);
    }
}

TEST(in_one_bit_the_share_of_white_follows_the_light)
{
    keel_light light = {{100, 60}, 90, KEEL_WHITE, 1};
    keel_canvas canvas = lit_canvas(KEEL_CANVAS_MONO, NULL, &light, NULL);
    for (int32_t block = 0; block < WIDTH / 8 * (HEIGHT / 8); block++) {
        double expected = 0;
        int32_t white = 0;
        for (int32_t i = 0; i < 64; i++) {
            int32_t x = block % (WIDTH / 8) * 8 + i % 8, y = block / (WIDTH / 8) * 8 + i / 8;
            white += keel_canvas_get_pixel(&canvas, x, y) == KEEL_WHITE;
            expected += falloff(&light, (keel_vec2){(float)x + 0.5f, (float)y + 0.5f});
        }
        assert_near(white, expected, 3);
    }
}

TEST(no_light_passes_a_wall_even_one_that_is_out_of_view)
{
    for (int32_t column = -3; column <= 5; column += 8) {
        keel_walls walls = {&column, is_column, 8};
        keel_light light = {{(float)column * 8 - 9, 50}, 300, KEEL_WHITE, 4};
        keel_canvas canvas = lit_canvas(KEEL_CANVAS_COLOR, NULL, &light, &walls);
        int32_t dark_columns = keel_min_int(WIDTH - (column * 8 + 8 + 2), WIDTH); /* blending spreads two pixels */
        assert_int_equal(test_count_pixels(&canvas, KEEL_BLACK) / HEIGHT, dark_columns);
    }
}

static bool is_hidden(const keel_walls *walls, keel_vec2 from, keel_vec2 to)
{
    for (int32_t step = 0; step <= 100; step++) {
        if (keel_walls_hold(walls, keel_vec2_lerp(from, to, (float)step / 100))) {
            return true;
        }
    }
    return false;
}

/* Soft shadows differ from marched rays near their edges, and should agree on the whole. */
TEST(shadows_fall_where_marched_rays_say)
{
    keel_lighting *lighting = new_lighting(KEEL_CANVAS_MONO);
    int32_t compared = 0, wrong = 0, hidden = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        keel_walls walls = {&seed, is_scattered, 16};
        keel_light light = {{101 + (float)seed / 8, 53 + (float)(seed % 6)}, 1000, KEEL_WHITE, 1};
        keel_lighting_begin(lighting, NULL, KEEL_BLACK);
        keel_lighting_add(lighting, &light, &walls);
        for (int32_t i = 0; i < 50 * 30 && !keel_walls_hold(&walls, light.position); i++) {
            keel_vec2 point = {(float)(i % 50 * 4 + 2), floorf((float)i / 50) * 4 + 2};
            if (!keel_walls_hold(&walls, point)) {
                bool shadowed = is_hidden(&walls, light.position, point);
                wrong += shadowed != (keel_color_brightness(keel_lighting_at(lighting, point)) < 100);
                hidden += shadowed;
                compared++;
            }
        }
    }
    print_message("%d of %d differ; %d are hidden\n", wrong, compared, hidden);
    assert_true(hidden > compared / 5 && wrong < compared / 16);
}

TEST(shadows_and_dither_stay_on_the_world_as_the_camera_moves)
{
    uint32_t seed = 5;
    keel_walls walls = {&seed, is_scattered, 16};
    keel_light light = {{-8, 7}, 110, KEEL_RGB(0xFFE0A0), 1.2f};
    for (keel_canvas_format format = KEEL_CANVAS_MONO; format <= KEEL_CANVAS_COLOR; format++) {
        keel_camera camera = keel_camera_centered(WIDTH, HEIGHT);
        keel_canvas still = lit_canvas(format, &camera, &light, &walls);
        test_look(&still, 4, format == KEEL_CANVAS_MONO ? "lighting-mono" : "lighting-color");
        assert_in_range(test_count_pixels(&still, KEEL_BLACK), 2000, WIDTH * HEIGHT - 2000);
        for (int32_t shift = 1; shift < 12; shift++) {
            camera.position = (keel_vec2){(float)shift, (float)(3 * shift)};
            keel_canvas moved = lit_canvas(format, &camera, &light, &walls);
            for (int32_t i = 0; i < (WIDTH - 12) * (HEIGHT - 36); i++) {
                int32_t x = i % (WIDTH - 12), y = i / (WIDTH - 12);
                assert_true(test_color_distance(keel_canvas_get_pixel(&moved, x, y),
                                                keel_canvas_get_pixel(&still, x + shift, y + 3 * shift)) <= 1);
            }
        }
    }
}

TEST(only_the_clip_is_darkened)
{
    keel_random random = keel_random_stream(1, 0);
    for (int32_t i = 0; i < 100; i++) {
        keel_canvas_format format = i % 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
        keel_canvas actual = test_canvas(format, WIDTH, HEIGHT, KEEL_WHITE);
        keel_canvas expected = test_canvas(format, WIDTH, HEIGHT, KEEL_WHITE);
        keel_region clip = {.width = 1 + i * 2, .height = 1 + i};
        clip.x = keel_random_below(&random, WIDTH) - 20;
        clip.y = keel_random_below(&random, HEIGHT) - 20;
        keel_canvas_fill_rect(&expected, clip, KEEL_BLACK);
        keel_canvas_set_clip(&actual, clip);
        keel_lighting *lighting = new_lighting(format);
        keel_lighting_begin(lighting, &(keel_camera){.position = {(float)i, (float)-i}}, KEEL_BLACK);
        keel_lighting_apply(lighting, &actual);
        assert_same_picture(&actual, &expected, 0);
    }
}

TEST(a_light_of_the_largest_radius_shades_a_wide_canvas_evenly_with_or_without_walls)
{
    enum { WIDE = 1200 };
    keel_lighting_desc desc = {WIDE, 8, KEEL_CANVAS_MONO};
    size_t size = keel_lighting_size(&desc);
    keel_lighting *lighting = keel_lighting_init(test_memory(size), size, &desc);
    keel_light light = {{30, -400}, KEEL_LIGHT_MAX_RADIUS, KEEL_WHITE, 1};
    for (int32_t column = -1; column <= 0; column++) {
        keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, WIDE, 8, KEEL_WHITE);
        keel_lighting_begin(lighting, NULL, KEEL_BLACK);
        keel_lighting_add(lighting, &light, column ? &(keel_walls){&column, is_column, 8} : NULL);
        keel_lighting_apply(lighting, &canvas);
        for (int32_t x = 0; x < WIDE; x += 8) {
            int32_t white = 0;
            for (int32_t i = 0; i < 64; i++) {
                white += keel_canvas_get_pixel(&canvas, x + i % 8, i / 8) == KEEL_WHITE;
            }
            assert_near(white, 64 * falloff(&light, (keel_vec2){(float)x + 4, 4}), 2);
        }
    }
}

TEST(bad_lights_are_left_out_and_bad_cameras_and_canvases_are_reported)
{
    const keel_light bad[] = {{{NAN, 0}, 50, KEEL_WHITE, 1},
                              {{1e30f, 0}, INFINITY, KEEL_WHITE, 1},
                              {{9, 9}, NAN, KEEL_WHITE, 1},
                              {{9, 9}, -5, KEEL_WHITE, 1},
                              {{9, 9}, 50, KEEL_WHITE, NAN}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(bad); i++) {
        keel_canvas canvas = lit_canvas(KEEL_CANVAS_MONO, NULL, &bad[i], NULL);
        assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), 0);
    }
    keel_canvas flooded = lit_canvas(KEEL_CANVAS_MONO, NULL, &(keel_light){{9, 9}, INFINITY, KEEL_WHITE, 1e9f}, NULL);
    assert_int_equal(test_count_pixels(&flooded, KEEL_BLACK), 0);
    keel_lighting *lighting = new_lighting(KEEL_CANVAS_COLOR);
    assert_int_equal(keel_lighting_begin(lighting, &(keel_camera){{NAN, 1e30f}, {0, 0}, 1, 0}, 0), KEEL_UNSUPPORTED);
    assert_int_equal(keel_lighting_apply(lighting, &flooded), KEEL_INVALID);
    assert_int_equal(keel_lighting_size(&(keel_lighting_desc){0}), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_is_multiplied_by_ambient_plus_each_lights_falloff),
        cmocka_unit_test(vector_and_portable_code_give_the_same_pixels_under_any_clip),
        cmocka_unit_test(in_one_bit_the_share_of_white_follows_the_light),
        cmocka_unit_test(no_light_passes_a_wall_even_one_that_is_out_of_view),
        cmocka_unit_test(shadows_fall_where_marched_rays_say),
        cmocka_unit_test(shadows_and_dither_stay_on_the_world_as_the_camera_moves),
        cmocka_unit_test(only_the_clip_is_darkened),
        cmocka_unit_test(a_light_of_the_largest_radius_shades_a_wide_canvas_evenly_with_or_without_walls),
        cmocka_unit_test(bad_lights_are_left_out_and_bad_cameras_and_canvases_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
