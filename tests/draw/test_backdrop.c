#include "support/kernel.h"
#include "support/test.h"

#include "keel/backdrop.h"
#include "keel/water_draw.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TEXELS = 64 * 64 * 7 };

typedef struct tile {
    const keel_image *image;
    const keel_backdrop *backdrop;
    int32_t width, height, frame_count;
} tile;

static tile make_tile(keel_image_desc image, int32_t frame_count)
{
    size_t size = keel_image_size(&image);
    keel_backdrop_desc desc = {keel_image_init(test_memory(size), size, &image), frame_count};
    size = keel_backdrop_size(&desc);
    tile made = {desc.image, keel_backdrop_init(test_memory(size), size, &desc), image.width / frame_count,
                 image.height, frame_count};
    assert_non_null(made.backdrop);
    return made;
}

/* Noise of any size from one texel up: opaque, or translucent throughout, or a few specks on a plain ground. */
static tile random_tile(keel_random *random)
{
    static keel_color pixels[MOST_TEXELS];
    int32_t largest = keel_random_chance(random, 0.2f) ? 3 : 64, frame_count = 1 + keel_random_below(random, 7);
    keel_image_desc desc = {.pixels = pixels, .mono = KEEL_IMAGE_THRESHOLD};
    desc.width = frame_count * (1 + keel_random_below(random, largest));
    desc.height = 1 + keel_random_below(random, largest);
    desc.mono_only = keel_random_chance(random, 0.15f);
    int32_t kind = keel_random_below(random, 4);
    const keel_color grounds[] = {0, 0, KEEL_WHITE, KEEL_BLACK}, ground = grounds[keel_random_below(random, 4)];
    for (int32_t i = 0; i < desc.width * desc.height; i++) {
        uint32_t bits = keel_random_bits(random);
        pixels[i] = kind == 0 ? bits | KEEL_BLACK : kind == 1 || bits % 251 == 0 ? bits : ground;
    }
    return make_tile(desc, frame_count);
}

static int64_t wrapped(int64_t value, int64_t count)
{
    return (value % count + count) % count;
}

/* Down a column, tiles start this many frames apart. */
static int32_t frames_a_course(int32_t frame_count)
{
    static const int32_t table[] = {0, 0, 1, 1, 2, 2, 2, 3};
    return table[frame_count];
}

static keel_color texel_at(const tile *t, keel_canvas_format format, double x, double y, int64_t frame)
{
    int64_t column = (int64_t)floor(x / t->width), row = (int64_t)floor(y / t->height);
    frame = wrapped(frame + column + row * frames_a_course(t->frame_count), t->frame_count);
    return keel_image_get_pixel(t->image, format, (int32_t)(frame * t->width + (int64_t)floor(x) - column * t->width),
                                (int32_t)((int64_t)floor(y) - row * t->height));
}

/* Returns the share of the pixels that were beyond doubt. */
static double check_scene(uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    tile t = random_tile(&random);
    keel_camera camera = test_random_camera(&random, KEEL_WORLD_LIMIT);
    camera.zoom *= seed % 16 < 2 ? 0.01f : 1;
    camera.angle = seed % 7 == 0 ? (float)(seed % 8) * KEEL_PI / 4 : camera.angle;
    keel_backdrop_motion motion = {{7.3f, -2.1f}, 5.5f};
    double seconds = keel_random_between(&random, -10, 36000);

    keel_canvas_format format = seed & 1 ? KEEL_CANVAS_COLOR : KEEL_CANVAS_MONO;
    keel_canvas fast = test_noisy_canvas(format, 131, 77, 1), portable = test_noisy_canvas(format, 131, 77, 1);
    keel_canvas expected = test_noisy_canvas(format, 131, 77, 1);
    portable.simd = false;
    keel_backdrop_draw(&fast, &camera, t.backdrop, &motion, seconds);
    keel_backdrop_draw(&portable, &camera, t.backdrop, &motion, seconds);

    /* Steps are rounded to 1/65536 of a texel, so a pixel whose centre is all but on an edge may take either side. */
    double doubt = 0.003 + 1e-4 / camera.zoom;
    int32_t checked = 0;
    for (int32_t y = 0; y < fast.height; y++) {
        for (int32_t x = 0; x < fast.width; x++) {
            assert_int_equal(keel_canvas_get_pixel(&fast, x, y), keel_canvas_get_pixel(&portable, x, y));
            double world[2];
            test_screen_to_world(&camera, x + 0.5, y + 0.5, world);
            double u = world[0] - motion.drift.x * seconds, v = world[1] - motion.drift.y * seconds;
            if (fabs(u - round(u)) > doubt && fabs(v - round(v)) > doubt) {
                keel_canvas_set_pixel(&expected, x, y, texel_at(&t, format, u, v, (int64_t)floor(5.5 * seconds)));
                assert_int_equal(keel_canvas_get_pixel(&fast, x, y), keel_canvas_get_pixel(&expected, x, y));
                checked++;
            }
        }
    }
    free(fast.pixels);
    free(portable.pixels);
    free(expected.pixels);
    return (double)checked / (fast.width * fast.height);
}

TEST(each_pixel_takes_the_texel_under_its_center_for_any_tile_camera_and_time)
{
    double checked = 0;
    for (uint32_t seed = 0; seed < 400; seed++) {
        checked += check_scene(seed) / 400;
    }
    assert_true(checked > 0.95);
}

TEST(no_angle_or_zoom_leaves_a_gap_or_seam)
{
    keel_color pixels[37 * 3 * 23];
    for (int i = 0; i < KEEL_COUNT_OF(pixels); i++) {
        pixels[i] = KEEL_WHITE;
    }
    tile t = make_tile((keel_image_desc){.pixels = pixels, .width = 37 * 3, .height = 23}, 3);
    for (int32_t step = 0; step < 360; step++) {
        keel_canvas canvas = test_noisy_canvas(step & 1 ? KEEL_CANVAS_COLOR : KEEL_CANVAS_MONO, 120, 75, 0);
        canvas.simd &= step % 4 < 2;
        float mirror = step % 8 < 4 ? 1 : -1;
        keel_camera camera = {{mirror * 36.99f, -23},
                              {60, 37.5f},
                              mirror * (float)step * KEEL_TAU / 360,
                              exp2f((float)(step % 45) / 4 - 5)};
        keel_backdrop_draw(&canvas, &camera, t.backdrop, &(keel_backdrop_motion){{1, 1}, 1}, step / 7.0);
        for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
            assert_int_equal(keel_canvas_get_pixel(&canvas, i % canvas.width, i / canvas.width), KEEL_WHITE);
        }
        free(canvas.pixels);
    }
}

TEST(neighbors_are_on_different_frames_and_each_tile_plays_them_in_order)
{
    keel_canvas now = test_noisy_canvas(KEEL_CANVAS_COLOR, 24, 24, 0),
                next = test_noisy_canvas(KEEL_CANVAS_COLOR, 24, 24, 0);
    keel_color pixels[20];
    for (int32_t count = 2; count <= KEEL_COUNT_OF(pixels); count++) {
        for (int32_t i = 0; i < count; i++) {
            pixels[i] = KEEL_RGB(i);
        }
        tile t = make_tile((keel_image_desc){.pixels = pixels, .width = count, .height = 1}, count);
        keel_backdrop_draw(&now, NULL, t.backdrop, &(keel_backdrop_motion){.frame_rate = 4}, 0.24);
        keel_backdrop_draw(&next, NULL, t.backdrop, &(keel_backdrop_motion){.frame_rate = 4}, 0.26);
        assert_int_equal(keel_canvas_get_pixel(&now, 0, 0), pixels[0]);
        for (int32_t i = 0; i < 23 * 23; i++) {
            keel_color here = keel_canvas_get_pixel(&now, i % 23, i / 23);
            assert_int_not_equal(here, keel_canvas_get_pixel(&now, i % 23 + 1, i / 23));
            assert_int_not_equal(here, keel_canvas_get_pixel(&now, i % 23, i / 23 + 1));
            assert_int_equal(keel_canvas_get_pixel(&next, i % 23, i / 23),
                             pixels[((int32_t)(here & 0xFF) + 1) % count]);
        }
    }
    free(now.pixels);
    free(next.pixels);
}

TEST(the_waves_show_through_where_the_tile_is_transparent)
{
    const keel_color pixels[] = {KEEL_WHITE, 0, 0, KEEL_BLACK};
    tile t = make_tile((keel_image_desc){.pixels = pixels, .width = 2, .height = 2}, 1);
    keel_sea sea = keel_sea_defaults();
    keel_water water = keel_water_from_sea(&sea, 1);
    for (int format = KEEL_CANVAS_MONO; format <= KEEL_CANVAS_COLOR; format++) {
        keel_canvas plain = test_noisy_canvas((keel_canvas_format)format, 90, 60, 0);
        keel_canvas layered = test_noisy_canvas((keel_canvas_format)format, 90, 60, 0);
        keel_water_draw(&plain, NULL, &water, NULL);
        keel_water_draw(&layered, NULL, &water, NULL);
        keel_backdrop_draw(&layered, NULL, t.backdrop, NULL, 0);
        for (int32_t i = 0; i < 90 * 60; i++) {
            int32_t x = i % 90, y = i / 90;
            keel_color texel = pixels[y % 2 * 2 + x % 2];
            assert_int_equal(keel_canvas_get_pixel(&layered, x, y),
                             texel ? texel : keel_canvas_get_pixel(&plain, x, y));
        }
        free(plain.pixels);
        free(layered.pixels);
    }
}

static void draw_random(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    tile t = random_tile(&random);
    keel_camera camera = test_random_camera(&random, 1000);
    keel_backdrop_draw(canvas, &camera, t.backdrop, NULL, 0);
}

static void draw_wild(keel_canvas *canvas, uint32_t seed)
{
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e12f, 0, 1e-42f, 1e-9f};
    keel_random random = keel_random_stream(seed, 0);
    tile t = random_tile(&random);
    keel_camera camera = test_random_camera(&random, 1000);
    keel_backdrop_motion motion = {{1, 2}, 3};
    float seconds = 1;
    float *fields[] = {&camera.position.y, &camera.anchor.x,   &camera.angle, &camera.zoom,
                       &motion.drift.y,    &motion.frame_rate, &seconds};
    *fields[seed / 4 % 7] = wild[seed / 28 % 8];
    keel_backdrop_draw(canvas, &camera, t.backdrop, &motion, seconds);
    keel_backdrop_draw(canvas, &camera, NULL, &motion, seconds);
}

TEST(the_clip_is_honored_at_any_size_and_stride_even_with_wild_numbers)
{
    assert_honors_clip(draw_random);
    assert_honors_clip(draw_wild);
}

TEST(a_bad_description_or_too_little_memory_gives_no_backdrop)
{
    static const keel_color pixels[KEEL_BACKDROP_MAX_SIDE + 1];
    const keel_image *image = make_tile((keel_image_desc){.pixels = pixels, .width = 6, .height = 2}, 1).image;
    keel_image_desc wide = {.pixels = pixels, .width = KEEL_COUNT_OF(pixels), .height = 1};
    const keel_image *too_wide = keel_image_init(test_memory(keel_image_size(&wide)), keel_image_size(&wide), &wide);
    const keel_backdrop_desc bad[] = {{NULL, 1}, {image, -2}, {image, 4}, {too_wide, 1}}, good = {image, 3};
    size_t size = keel_backdrop_size(&good);
    for (int i = 0; i < KEEL_COUNT_OF(bad); i++) {
        assert_int_equal(keel_backdrop_size(&bad[i]), 0);
        assert_null(keel_backdrop_init(test_memory(size), size, &bad[i]));
    }
    assert_null(keel_backdrop_init(test_memory(size), size - 1, &good));
    assert_null(keel_backdrop_init(NULL, size, &good));
    assert_int_equal(keel_backdrop_size(&(keel_backdrop_desc){image, 0}), size); /* no count means one frame */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_takes_the_texel_under_its_center_for_any_tile_camera_and_time),
        cmocka_unit_test(no_angle_or_zoom_leaves_a_gap_or_seam),
        cmocka_unit_test(neighbors_are_on_different_frames_and_each_tile_plays_them_in_order),
        cmocka_unit_test(the_waves_show_through_where_the_tile_is_transparent),
        cmocka_unit_test(the_clip_is_honored_at_any_size_and_stride_even_with_wild_numbers),
        cmocka_unit_test(a_bad_description_or_too_little_memory_gives_no_backdrop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
