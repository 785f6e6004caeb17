#include "keel/sprite.h"

#include "keel/draw_list.h"
#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 101, HEIGHT = 80 };

static const keel_image *random_image(keel_random *random, bool mono_only)
{
    int32_t width = 1 + keel_random_below(random, 75);
    int32_t height = 1 + keel_random_below(random, 70);
    keel_color *pixels = test_random_pixels(random, width * height);
    return test_make_image(&(keel_image_desc){pixels, width, height, KEEL_IMAGE_THRESHOLD, .mono_only = mono_only});
}

static keel_sprite random_sprite(keel_random *random, int round)
{
    keel_sprite sprite = keel_sprite_of_image(random_image(random, round % 7 == 0));
    sprite.part.x = keel_random_below(random, sprite.part.width) / 2;
    sprite.part.y = keel_random_below(random, sprite.part.height) / 2;
    sprite.part.width -= sprite.part.x + keel_random_below(random, sprite.part.width) / 3;
    sprite.part.height -= sprite.part.y;
    sprite.pivot = test_random_point(random, 0, 30);
    sprite.position = test_random_point(random, 0, WIDTH);
    sprite.flips = keel_random_bits(random) & 7;
    if (round % 3 == 0) {
        sprite.angle = keel_random_between(random, -4, 4);
        sprite.scale = test_random_point(random, -2.5f, 2.5f);
    }
    return sprite;
}

/* The texel under a pixel's centre, undoing each step in double precision. `*sure` is cleared on a texel's edge. */
static keel_color texel_at(const keel_sprite *sprite, keel_canvas_format format, int32_t x, int32_t y, bool *sure)
{
    double dx = x + 0.5 - floor(sprite->position.x + 0.5), dy = y + 0.5 - floor(sprite->position.y + 0.5);
    double cosine = cos((double)sprite->angle), sine = sin((double)sprite->angle);
    double across = (dx * cosine + dy * sine) / sprite->scale.x * (sprite->flips & KEEL_FLIP_X ? -1 : 1);
    double down = (dy * cosine - dx * sine) / sprite->scale.y * (sprite->flips & KEEL_FLIP_Y ? -1 : 1);
    double u = sprite->pivot.x + (sprite->flips & KEEL_FLIP_DIAGONAL ? down : across);
    double v = sprite->pivot.y + (sprite->flips & KEEL_FLIP_DIAGONAL ? across : down);
    *sure = *sure && fabs(u - round(u)) > 2e-3 && fabs(v - round(v)) > 2e-3;
    if (u < 0 || v < 0 || u >= sprite->part.width || v >= sprite->part.height) {
        return 0;
    }
    return keel_image_get_pixel(sprite->image, format, sprite->part.x + (int32_t)u, sprite->part.y + (int32_t)v);
}

static keel_color shaded(keel_color texel, keel_color tint, keel_color flash)
{
    keel_color result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double channel = round((texel >> shift & 0xFF) * (tint >> shift & 0xFF) / 255.0);
        channel += shift < 24 ? ((flash >> shift & 0xFF) - channel) * (flash >> 24) / 255 : 0;
        result |= (keel_color)lround(channel) << shift;
    }
    return result;
}

static void assert_matches_reference(const keel_canvas *canvas, const keel_sprite *sprite, keel_color ground)
{
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH, y = i / WIDTH;
        bool sure = true;
        keel_color texel = texel_at(sprite, canvas->format, x, y, &sure);
        keel_color expected = texel ? test_over(ground, shaded(texel, sprite->tint, sprite->flash)) : ground;
        for (int side = 0; side < 4 && sprite->outline && texel >> 31 == 0; side++) {
            int32_t step = side % 2 * 2 - 1;
            if (texel_at(sprite, canvas->format, x + (side < 2 ? step : 0), y + (side < 2 ? 0 : step), &sure) >> 31) {
                expected = sprite->outline;
            }
        }
        if (sure && test_color_distance(keel_canvas_get_pixel(canvas, x, y), expected) > (ground < KEEL_BLACK)) {
            fail_msg("pixel (%d, %d) is %08X and not %08X", x, y, keel_canvas_get_pixel(canvas, x, y), expected);
        }
    }
}

TEST(sprites_match_a_per_pixel_reference_on_every_path)
{
    keel_random random = keel_random_stream(1, 0);
    keel_canvas mono = test_canvas(KEEL_CANVAS_MONO, WIDTH, HEIGHT, 0);
    keel_canvas vector = test_canvas(KEEL_CANVAS_COLOR, WIDTH, HEIGHT, 0);
    keel_canvas portable = test_canvas(KEEL_CANVAS_COLOR, WIDTH, HEIGHT, 0);
    portable.simd = false;
    for (int round = 0; round < 200; round++) {
        keel_sprite sprite = random_sprite(&random, round);
        keel_color ground = round % 2 ? KEEL_WHITE : KEEL_BLACK;
        sprite.outline = round % 5 == 0 ? ground ^ 0xFFFFFF : 0;
        keel_canvas_clear(&mono, ground);
        keel_sprite_draw(&mono, NULL, &sprite);
        assert_matches_reference(&mono, &sprite, ground);

        ground = test_random_color(&random);
        sprite.tint = round % 5 > 2 ? keel_random_bits(&random) : KEEL_WHITE;
        sprite.flash = round % 4 == 1 ? keel_random_bits(&random) : 0;
        keel_canvas_clear(&vector, ground);
        keel_canvas_clear(&portable, ground);
        keel_sprite_draw(&vector, NULL, &sprite);
        keel_sprite_draw(&portable, NULL, &sprite);
        assert_matches_reference(&portable, &sprite, ground);
        assert_same_picture(&vector, &portable, 0);
    }
}

TEST(on_1_bit_a_white_sprite_tinted_or_flashed_looks_like_a_rectangle_of_that_colour)
{
    keel_random random = keel_random_stream(2, 0);
    keel_color white = KEEL_WHITE;
    keel_sprite sprite = keel_sprite_of_image(test_make_image(&(keel_image_desc){&white, 1, 1}));
    sprite.scale = (keel_vec2){70, 20};
    sprite.position = (keel_vec2){38, 15};
    for (int round = 0; round < 60; round++) {
        keel_canvas actual = test_canvas(KEEL_CANVAS_MONO, WIDTH, 30, KEEL_RGB(0x606060));
        keel_canvas expected = test_canvas(KEEL_CANVAS_MONO, WIDTH, 30, KEEL_RGB(0x606060));
        keel_color color = keel_random_bits(&random);
        sprite.tint = round % 2 ? color : color | 0xFFFFFF;
        sprite.flash = round % 2 ? 0 : color | KEEL_BLACK;
        keel_sprite_draw(&actual, NULL, &sprite);
        keel_canvas_fill_rect(&expected, (keel_region){3, 5, 70, 20}, color);
        assert_same_picture(&actual, &expected, 0);
    }
}

TEST(a_camera_moves_turns_and_zooms_a_sprite)
{
    keel_random random = keel_random_stream(3, 0);
    for (int round = 0; round < 20; round++) {
        keel_sprite sprite = random_sprite(&random, round);
        keel_camera camera = {sprite.position, {50, 40}, keel_random_between(&random, -3, 3), 1.7f};
        keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, WIDTH, HEIGHT, KEEL_BLACK);
        keel_sprite_draw(&canvas, &camera, &sprite);
        sprite.position = camera.anchor;
        sprite.angle -= camera.angle;
        sprite.scale = keel_vec2_scale(sprite.scale, camera.zoom);
        assert_matches_reference(&canvas, &sprite, KEEL_BLACK);
    }
}

TEST(an_image_draws_from_its_corner_even_when_the_part_overhangs_it)
{
    const keel_color pixels[] = {KEEL_RGB(1), KEEL_RGB(2), KEEL_RGB(3), KEEL_RGB(4)};
    const keel_image *image = test_make_image(&(keel_image_desc){pixels, 2, 2});
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 9, 9, 0);
    canvas.simd = false;
    keel_image_draw(&canvas, image, -1, 0);
    keel_image_draw_part(&canvas, image, (keel_region){-2, 1, 3, 9}, 4, 4);
    assert_int_equal(keel_canvas_get_pixel(&canvas, 0, 1), KEEL_RGB(4));
    assert_int_equal(keel_canvas_get_pixel(&canvas, 6, 4), KEEL_RGB(3));
    assert_int_equal(test_count_pixels(&canvas, 0), 81 - 3);
}

static void draw_wild_sprites(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    const keel_image *image = random_image(&random, seed % 7 == 0);
    for (int round = 0; round < 24; round++) {
        keel_sprite sprite = keel_sprite_of_image(image);
        sprite.part = round % 4 ? sprite.part : test_wild_region(&random);
        sprite.position = test_wild_point(&random);
        sprite.pivot = test_wild_point(&random);
        sprite.scale = round % 2 ? sprite.scale : keel_vec2_scale(test_wild_point(&random), 0.03f);
        sprite.angle = round % 3 ? 0 : test_wild_number(&random);
        sprite.flips = keel_random_bits(&random);
        sprite.tint = round % 5 ? KEEL_WHITE : test_random_color(&random);
        sprite.outline = test_random_color(&random);
        keel_camera camera = {.position = test_wild_point(&random), .zoom = round % 6 ? 1 : test_wild_number(&random)};
        keel_sprite_draw(canvas, round % 3 ? NULL : &camera, &sprite);
        keel_region at = test_wild_region(&random);
        keel_image_draw_part(canvas, image, test_wild_region(&random), at.x, at.y);
    }
}

TEST(no_sprite_leaves_the_clip_or_changes_with_it)
{
    assert_honors_clip(draw_wild_sprites);
}

typedef struct queued {
    int32_t layer;
    float y;
} queued;

enum { QUEUED_COUNT = 3000 };
static int32_t last_item, items_drawn;

static void check_order(keel_canvas *canvas, const keel_camera *camera, const void *user, int32_t item)
{
    (void)canvas;
    (void)camera;
    const queued *now = (const queued *)user + item;
    const queued *before = (const queued *)user + last_item;
    assert_true(items_drawn++ == 0 || before->layer < now->layer ||
                (before->layer == now->layer && (before->y < now->y || (before->y == now->y && last_item < item))));
    last_item = item;
}

TEST(a_list_draws_by_layer_then_y_then_arrival)
{
    keel_random random = keel_random_stream(4, 0);
    queued *items = test_memory(QUEUED_COUNT * sizeof *items);
    keel_draw_list_desc desc = {.capacity = QUEUED_COUNT};
    size_t size = keel_draw_list_size(&desc);
    keel_draw_list *list = keel_draw_list_init(test_memory(size), size, &desc);
    for (int32_t i = 0; i < QUEUED_COUNT; i++) {
        float y = keel_random_between(&random, -20, 20);
        items[i] = (queued){keel_random_below(&random, 5) * 60 - 120, i % 2 ? roundf(y) : y};
        assert_int_equal(keel_draw_list_add_call(list, items[i].layer, items[i].y, check_order, items, i), KEEL_OK);
    }
    assert_int_equal(keel_draw_list_add_call(list, 0, 0, check_order, items, 0), KEEL_FULL);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_COLOR, 1, 1, 0);
    keel_draw_list_flush(list, &canvas, NULL);
    assert_int_equal(items_drawn, QUEUED_COUNT);

    keel_color white = KEEL_WHITE;
    keel_sprite dot = keel_sprite_of_image(test_make_image(&(keel_image_desc){&white, 1, 1}));
    dot.pivot = (keel_vec2){0, 0};
    keel_draw_list_add(list, 0, 2, &dot);
    dot.tint = KEEL_BLACK;
    keel_draw_list_add(list, 0, NAN, &dot);
    keel_draw_list_flush(list, &canvas, NULL);
    assert_int_equal(keel_canvas_get_pixel(&canvas, 0, 0), KEEL_WHITE);
    assert_int_equal(canvas.counts.sprites, 2);
    assert_null(keel_draw_list_init(list, size - 1, &desc));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_match_a_per_pixel_reference_on_every_path),
        cmocka_unit_test(on_1_bit_a_white_sprite_tinted_or_flashed_looks_like_a_rectangle_of_that_colour),
        cmocka_unit_test(a_camera_moves_turns_and_zooms_a_sprite),
        cmocka_unit_test(an_image_draws_from_its_corner_even_when_the_part_overhangs_it),
        cmocka_unit_test(no_sprite_leaves_the_clip_or_changes_with_it),
        cmocka_unit_test(a_list_draws_by_layer_then_y_then_arrival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
