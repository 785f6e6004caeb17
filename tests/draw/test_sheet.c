#include "keel/sprite.h"

#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { FRAMES = 4, SIDE = 40, CANVAS = 120 };

static const keel_sheet_tag tags[] = {
    {"forward", 1, 3, KEEL_SHEET_FORWARD},   {"reverse", 1, 3, KEEL_SHEET_REVERSE},
    {"bounce", 1, 3, KEEL_SHEET_PING_PONG},  {"rebound", 1, 3, KEEL_SHEET_PING_PONG_REVERSE},
    {"once", 1, 3, KEEL_SHEET_FORWARD, 1},   {"there and back", 1, 3, KEEL_SHEET_PING_PONG, 2},
    {"still", 2, 1, KEEL_SHEET_PING_PONG, 2}};

/* Frame i is a black and white disc, smaller than the one before, that lasts i + 1 tenths of a second. */
static const keel_sheet *make_sheet(void)
{
    static keel_color pixels[FRAMES * SIDE][SIDE];
    keel_sheet_frame frames[FRAMES];
    for (int32_t i = 0; i < FRAMES; i++) {
        frames[i] = (keel_sheet_frame){{0, i * SIDE, SIDE, SIDE}, {3, 1}, 50, 50, {23, 21}, 100 * (i + 1)};
        for (int32_t at = 0; at < SIDE * SIDE; at++) {
            int32_t x = at % SIDE, y = at / SIDE;
            bool inside = hypot(x - 19.5, y - 19.5) < 20 - 3 * i;
            pixels[i * SIDE + y][x] = !inside ? 0 : (x / 3 + y / 5 + i) % 2 ? KEEL_WHITE : KEEL_BLACK;
        }
    }
    keel_sheet_desc desc = {{pixels[0], SIDE, FRAMES * SIDE}, frames, FRAMES, tags, KEEL_COUNT_OF(tags)};
    size_t size = keel_sheet_size(&desc);
    return keel_sheet_check(keel_sheet_init(test_memory(size), size, &desc), size, NULL);
}

TEST(the_1_bit_form_is_a_threshold_or_a_dither)
{
    keel_color pixels[64];
    for (uint32_t grey = 0; grey < 256; grey++) {
        for (int i = 0; i < 64; i++) {
            pixels[i] = KEEL_RGB(grey * 0x010101);
        }
        keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 8, 8, 0);
        keel_image_draw(&canvas, test_make_image(&(keel_image_desc){pixels, 8, 8, KEEL_IMAGE_DITHER}), 0, 0);
        assert_near(test_count_pixels(&canvas, KEEL_WHITE), grey * 64 / 255.0, 1);
        keel_image_draw(&canvas, test_make_image(&(keel_image_desc){pixels, 8, 8, KEEL_IMAGE_THRESHOLD, 28}), 0, 0);
        assert_int_equal(test_count_pixels(&canvas, KEEL_WHITE), grey >= 100 ? 64 : 0);
    }
    assert_int_equal(keel_image_size(&(keel_image_desc){pixels, KEEL_IMAGE_MAX_SIDE + 1, 1}), 0);
}

TEST(tags_play_in_their_direction_for_each_frames_time)
{
    const keel_sheet *sheet = make_sheet();
    const char *tenths[] = {"1122233331122233", "3333222113333222", "1122233332221122", "3333222112223333",
                            "1122233333333333", "1122233332221111", "2222222222222222", "0112223333011222"};
    const double durations[] = {0.9, 0.9, 1.2, 1.2, 0.9, 1.4, 0.6, 1.0};
    for (int32_t i = 0; i < KEEL_COUNT_OF(tenths); i++) {
        int32_t tag = keel_sheet_find_tag(sheet, i < KEEL_COUNT_OF(tags) ? tags[i].name : "no such tag");
        assert_near(keel_sheet_duration(sheet, tag), durations[i], 1e-6);
        for (int tenth = 0; tenth < 16; tenth++) {
            assert_int_equal(keel_sheet_frame_at(sheet, tag, (float)tenth / 10), tenths[i][tenth] - '0');
        }
        assert_int_equal(keel_sheet_frame_at(sheet, tag, NAN), tenths[i][0] - '0');
    }
}

TEST(an_animation_wraps_or_ends_and_is_not_restarted_by_its_own_tag)
{
    const keel_sheet *sheet = make_sheet();
    keel_animation animation = {0};
    assert_false(keel_animation_step(&animation, sheet, 0.6f));
    keel_animation_play(&animation, 0);
    assert_int_equal(keel_animation_frame(&animation, sheet), 3);
    assert_true(keel_animation_step(&animation, sheet, 0.6f));
    assert_near(animation.time, 0.3, 1e-6);
    keel_animation_play(&animation, keel_sheet_find_tag(sheet, "once"));
    assert_int_equal(keel_animation_frame(&animation, sheet), 1);
    assert_true(keel_animation_step(&animation, sheet, 1.0f));
    assert_int_equal(keel_animation_frame(&animation, sheet), 3);
}

TEST(half_a_turn_of_frames_covers_the_whole_turn)
{
    const keel_sheet *sheet = make_sheet();
    for (int32_t step = -16; step < 16; step++) {
        keel_sprite sprite = keel_sprite_of_heading(sheet, -1, ((float)step + (step % 2 ? 0.4f : -0.4f)) * KEEL_PI / 4);
        assert_int_equal(sprite.part.y, (step & 3) * SIDE);
        assert_int_equal(sprite.flips, step & 4 ? KEEL_FLIP_X | KEEL_FLIP_Y : 0);
        assert_near(sprite.pivot.x, 20, 0);
    }
}

TEST(a_damaged_sheet_is_refused_or_safe_to_draw)
{
    const keel_sheet *sheet = make_sheet();
    uint8_t *bytes = test_memory(sheet->size);
    size_t tables = (size_t)((const uint8_t *)(keel_sheet_image(sheet) + 1) - (const uint8_t *)sheet);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 30, 30, 0);
    keel_error error = {0};
    for (uint32_t bit = 0; bit < tables * 8; bit++) {
        memcpy(bytes, sheet, sheet->size);
        assert_null(keel_sheet_check(bytes, sheet->size - 1 - bit, NULL));
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        const keel_sheet *damaged = keel_sheet_check(bytes, sheet->size, &error);
        for (int32_t tag = -1; tag < KEEL_COUNT_OF(tags); tag++) {
            keel_sprite sprite = keel_sprite_of_frame(damaged, keel_sheet_frame_at(damaged, tag, (float)bit / 7));
            keel_sprite_draw(&canvas, NULL, &sprite);
        }
    }
    assert_contains(error.message, "damaged image");
}

TEST(a_level_stack_is_its_slices_drawn_a_pixel_higher_each)
{
    const keel_sheet *sheet = make_sheet();
    keel_stack stack = keel_stack_of_tag(sheet, -1);
    stack.position = (keel_vec2){61, 70};
    stack.height = 9;
    stack.shadow = 0x80000000;
    stack.shadow_slice = 1;
    stack.shadow_offset = (keel_vec2){2, 0};
    for (int format = 0; format < 2; format++) {
        keel_canvas actual = test_canvas((keel_canvas_format)format, CANVAS, CANVAS, KEEL_RGB(0xB0B0B0));
        keel_canvas expected = test_canvas((keel_canvas_format)format, CANVAS, CANVAS, KEEL_RGB(0xB0B0B0));
        keel_stack_draw(&actual, NULL, &stack);
        keel_canvas_fill_circle(&expected, (keel_vec2){63, 70}, 17, stack.shadow);
        for (int32_t i = 0; i < FRAMES; i++) {
            keel_image_draw_part(&expected, keel_sheet_image(sheet), keel_sheet_frames(sheet)[i].part, 41, 41 - i);
        }
        assert_same_picture(&actual, &expected, 0);
    }
}

/* The middle of the white pixels of a stack of one white slice, lifted by `slice` places. */
static keel_vec2 middle_of_slice(keel_stack stack, const keel_camera *camera, int32_t slice)
{
    keel_color white[16];
    memset(white, 0xFF, sizeof white);
    keel_sheet_frame frames[11];
    for (int32_t i = 0; i < 11; i++) { /* 10 texels ahead of the pivot, and 5 to its right */
        frames[i] = (keel_sheet_frame){{0, 0, i == slice ? 4 : 0, 4}, .pivot = {-8, -3}, .milliseconds = 1};
    }
    keel_sheet_desc desc = {{white, 4, 4}, frames, 11};
    stack.sheet = keel_sheet_init(test_memory(keel_sheet_size(&desc)), keel_sheet_size(&desc), &desc);
    stack.count = 11;
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, CANVAS, CANVAS, KEEL_BLACK);
    keel_stack_draw(&canvas, camera, &stack);
    keel_vec2 sum = {0, 0};
    for (int32_t i = 0; i < CANVAS * CANVAS; i++) {
        int32_t x = i % CANVAS, y = i / CANVAS;
        if (keel_canvas_get_pixel(&canvas, x, y) == KEEL_WHITE) {
            sum = keel_vec2_add(sum, (keel_vec2){(float)x + 0.5f, (float)y + 0.5f});
        }
    }
    return keel_vec2_scale(sum, 1.0f / (float)test_count_pixels(&canvas, KEEL_WHITE));
}

static void turn(double *a, double *b, double angle)
{
    double turned = *a * cos(angle) - *b * sin(angle);
    *b = *a * sin(angle) + *b * cos(angle);
    *a = turned;
}

TEST(a_stack_rolls_then_pitches_then_turns_as_a_solid_does)
{
    keel_random random = keel_random_stream(5, 0);
    for (int round = 0; round < 30; round++) {
        keel_stack stack = keel_stack_of_tag(NULL, -1);
        keel_camera camera = {.anchor = {60, 70}, .angle = keel_random_between(&random, -3, 3), .zoom = 2};
        stack.heading = keel_random_between(&random, -3, 3);
        stack.roll = keel_random_between(&random, -0.5f, 0.5f);
        stack.pitch = keel_random_between(&random, -0.5f, 0.5f);
        stack.rise = 0.7f;
        double forward = 10, right = 5, up = 10;
        turn(&up, &right, stack.roll);
        turn(&forward, &up, stack.pitch);
        turn(&forward, &right, stack.heading - camera.angle);
        keel_vec2 middle = middle_of_slice(stack, &camera, 10);
        assert_near(middle.x, 60 + 2 * forward, 1);
        assert_near(middle.y, 70 + 2 * (right - 0.7 * up), 1);
    }
}

TEST(a_black_and_white_stack_is_the_same_on_both_canvases)
{
    keel_random random = keel_random_stream(6, 0);
    keel_stack stack = keel_stack_of_tag(make_sheet(), -1);
    for (int round = 0; round < 40; round++) {
        keel_color ground = round % 2 ? KEEL_WHITE : KEEL_BLACK;
        keel_canvas mono = test_canvas(KEEL_CANVAS_MONO, CANVAS, CANVAS, ground);
        keel_canvas color = test_canvas(KEEL_CANVAS_COLOR, CANVAS, CANVAS, ground);
        stack.position = test_random_point(&random, 0, CANVAS);
        stack.heading = keel_random_between(&random, -3, 3);
        stack.roll = keel_random_between(&random, -3, 3);
        stack.scale = keel_random_between(&random, 0.5f, 2.5f);
        stack.outline = ground ^ 0xFFFFFF;
        keel_stack_draw(&mono, NULL, &stack);
        keel_stack_draw(&color, NULL, &stack);
        assert_same_picture(&mono, &color, 0);
    }
}

static void draw_wild_stacks(keel_canvas *canvas, uint32_t seed)
{
    static const keel_sheet *sheet;
    sheet = sheet ? sheet : make_sheet();
    keel_random random = keel_random_stream(seed, 0);
    for (int round = 0; round < 4; round++) {
        keel_stack stack = keel_stack_of_tag(sheet, round - 2);
        float *numbers[] = {&stack.height, &stack.heading, &stack.roll, &stack.pitch, &stack.scale, &stack.spacing};
        for (int i = 0; i < KEEL_COUNT_OF(numbers); i++) {
            *numbers[i] = test_wild_number(&random) / 40;
        }
        stack.position = test_wild_point(&random);
        stack.shadow_slice = round % 2 ? test_wild_int(&random) : 0;
        stack.count = round == 3 ? test_wild_int(&random) : stack.count;
        stack.shadow = test_random_color(&random);
        stack.outline = test_random_color(&random);
        stack.tint = round ? KEEL_WHITE : test_random_color(&random);
        keel_stack_draw(canvas, NULL, &stack);
    }
}

TEST(no_stack_leaves_the_clip_or_changes_with_it)
{
    assert_honors_clip(draw_wild_stacks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_1_bit_form_is_a_threshold_or_a_dither),
        cmocka_unit_test(tags_play_in_their_direction_for_each_frames_time),
        cmocka_unit_test(an_animation_wraps_or_ends_and_is_not_restarted_by_its_own_tag),
        cmocka_unit_test(half_a_turn_of_frames_covers_the_whole_turn),
        cmocka_unit_test(a_damaged_sheet_is_refused_or_safe_to_draw),
        cmocka_unit_test(a_level_stack_is_its_slices_drawn_a_pixel_higher_each),
        cmocka_unit_test(a_stack_rolls_then_pitches_then_turns_as_a_solid_does),
        cmocka_unit_test(a_black_and_white_stack_is_the_same_on_both_canvases),
        cmocka_unit_test(no_stack_leaves_the_clip_or_changes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
