#include "keel/camera.h"

#include "keel/follow.h"
#include "support/art.h"
#include "support/kernel.h"
#include "support/look.h"
#include "support/test.h"

#include <math.h>

#define DT (1.0f / 60)

TEST(screen_and_world_agree_with_double_precision_and_with_the_visible_bounds)
{
    keel_random random = keel_random_stream(1, 0);
    for (int round = 0; round < 500; round++) {
        keel_camera camera = test_random_camera(&random, 1000);
        keel_vec2 screen = test_random_point(&random, 1, 99);
        double expected[2];
        test_screen_to_world(&camera, screen.x, screen.y, expected);
        keel_vec2 world = keel_camera_to_world(&camera, screen);
        assert_near(world.x, expected[0], 1e-3);
        assert_near(world.y, expected[1], 1e-3);
        assert_near(keel_vec2_distance(keel_camera_to_screen(&camera, world), screen), 0, 2e-3);
        keel_rect visible = keel_camera_visible(&camera, (keel_region){0, 0, 100, 100});
        assert_true(keel_rect_contains(visible, world));
        double width = 100 * (fabsf(cosf(camera.angle)) + fabsf(sinf(camera.angle))) / camera.zoom;
        assert_near(visible.max.x - visible.min.x, width, 1e-2);
    }
}

static void draw_wild_overlay(keel_canvas *canvas, uint32_t seed)
{
    keel_random random = keel_random_stream(seed, 0);
    keel_camera camera = test_random_camera(&random, 20);
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(canvas, &camera, &view);
    for (int round = 0; round < 5; round++) {
        keel_vec2 a = test_wild_point(&random), b = test_wild_point(&random);
        keel_debug_fill(&draw, (keel_rect){a, b}, 0x40FF0000);
        keel_debug_line(&draw, a, b, KEEL_DEBUG_RED);
        keel_debug_circle(&draw, a, b.x, KEEL_DEBUG_BLUE);
        keel_debug_text(&draw, b, KEEL_DEBUG_GREEN, "%d", round);
    }
}

TEST(overlays_stay_in_the_clip_and_show_on_black_and_on_white)
{
    assert_honors_clip(draw_wild_overlay);
    for (int i = 0; i < 4; i++) {
        keel_color ground = i % 2 ? KEEL_WHITE : KEEL_BLACK;
        keel_canvas canvas = test_canvas((keel_canvas_format)(i / 2), 40, 40, ground);
        keel_camera camera = keel_camera_centered(40, 40);
        keel_debug_view view;
        keel_debug_draw draw = keel_debug_draw_on(&canvas, &camera, &view);
        keel_debug_line(&draw, (keel_vec2){-30, 0}, (keel_vec2){30, 0}, KEEL_DEBUG_YELLOW);
        for (int32_t x = 0; x < 40; x++) {
            assert_true(keel_color_brightness(keel_canvas_get_pixel(&canvas, x, 20)) > 200);
            assert_true(keel_color_brightness(keel_canvas_get_pixel(&canvas, x, 21)) < 90);
        }
    }
}

static float on_screen(const keel_follow *follow, float fraction, float x)
{
    keel_camera camera = keel_follow_camera(follow, fraction);
    keel_projection projection = keel_camera_projection(&camera);
    return keel_project_to_pixel(&projection, (keel_vec2){x, 0}).x;
}

/* Runs at `speed` pixels a tick and then stands, drawn `frames` times a tick. */
static void assert_no_jitter(float start, float speed, float zoom, float slack, int frames)
{
    keel_follow_tuning tuning = keel_follow_defaults();
    tuning.slack_x = slack;
    keel_follow follow;
    keel_follow_init(&follow, &(keel_follow_desc){401, 240, zoom, .target = {start, 0}});
    float body = start, last_body = 200, last_origin = on_screen(&follow, 1, 0);
    for (int tick = 0; tick < 500; tick++) {
        float before = body;
        body += tick < 350 ? speed : 0;
        keel_follow_step(&follow, &tuning, (keel_vec2){body, 0}, DT);
        for (int frame = 1; frame <= frames; frame++) {
            float fraction = (float)frame / (float)frames;
            float shown = on_screen(&follow, fraction, keel_lerp(before, body, fraction));
            float origin = on_screen(&follow, fraction, 0);
            assert_true((origin - last_origin) * speed <= 0);
            assert_true((shown - last_body) * (tick < 350 ? speed : -speed) >= 0);
            assert_true(tick < 200 || tick >= 350 || shown == last_body);
            last_body = shown;
            last_origin = origin;
        }
    }
    assert_near(fabsf(last_body - 200), slack * zoom, 1);
}

TEST(a_followed_body_does_not_jitter_and_the_world_never_steps_back)
{
    const float speeds[] = {1.3f, 0.25f, 0.5f, 1, 2.7f, 9.9f};
    for (int i = 0; i < 2 * KEEL_COUNT_OF(speeds); i++) {
        float speed = speeds[i / 2] * (i % 2 ? -1.0f : 1.0f);
        for (int frames = 1; frames <= 5; frames += 2) {
            assert_no_jitter(0, speed, 1, 0, frames);
            assert_no_jitter(-77.7f, speed, 3, 10, frames);
            assert_no_jitter(90000, speed, 1, 12, frames);
        }
    }
}

TEST(the_camera_trails_by_its_lag_and_leads_by_its_lead)
{
    for (int leads = 0; leads < 2; leads++) {
        keel_follow_tuning tuning = {.lag = 0.5f, .lead = (float)leads};
        keel_follow follow;
        keel_follow_init(&follow, &(keel_follow_desc){400, 240});
        for (int tick = 1; tick <= 600; tick++) {
            keel_follow_step(&follow, &tuning, (keel_vec2){0, (float)tick}, DT);
        }
        assert_near(keel_follow_camera(&follow, 1).position.y, 600 - 30 + 60 * leads, 1.5);
    }
}

TEST(the_view_reaches_its_bounds_and_never_passes_them)
{
    keel_random random = keel_random_stream(2, 0);
    keel_follow_tuning tuning = keel_follow_defaults();
    keel_follow follow;
    keel_follow_init(&follow, &(keel_follow_desc){101, 100, 2, {{10, 0}, {90, 20}}});
    float leftmost = INFINITY, rightmost = -INFINITY;
    for (int tick = 0; tick < 5000; tick++) {
        keel_follow_step(&follow, &tuning, test_wild_point(&random), DT);
        keel_camera camera = keel_follow_camera(&follow, keel_random_unit(&random));
        keel_rect visible = keel_camera_visible(&camera, (keel_region){0, 0, 101, 100});
        leftmost = fminf(leftmost, visible.min.x);
        rightmost = fmaxf(rightmost, visible.max.x);
        assert_near(camera.position.y, 10, 0);
    }
    assert_near(leftmost, 10, 0);
    assert_near(rightmost, 90, 0);
}

TEST(a_shake_is_whole_pixels_within_its_distance_and_dies_away)
{
    keel_follow_tuning tuning = keel_follow_defaults();
    keel_follow follow;
    keel_follow_init(&follow, &(keel_follow_desc){400, 240});
    keel_follow_shake(&follow, 5);
    float most = 0;
    for (int tick = 0; tick < 60; tick++) {
        keel_follow_step(&follow, &tuning, (keel_vec2){0, 0}, DT);
        float x = keel_follow_camera(&follow, 0.5f).position.x;
        assert_near(x, (float)tick * DT > tuning.shake_seconds ? 0 : roundf(x), 0);
        most = fmaxf(most, fabsf(x));
    }
    assert_in_range((int)most, 2, (int)tuning.shake_distance);
}

TEST(on_1_bit_each_dot_of_a_dotted_line_is_ringed_in_black)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 64, 16, KEEL_WHITE);
    keel_debug_view view;
    keel_debug_draw draw = keel_debug_draw_on(&canvas, &(keel_camera){.zoom = 1}, &view);
    keel_debug_dotted_line(&draw, (keel_vec2){4.25f, 8}, (keel_vec2){60.25f, 8}, 8, KEEL_RGB(0xFF0000));
    /* Seven dots of three pixels, each in a block of five by three. */
    assert_int_equal(test_count_pixels(&canvas, KEEL_BLACK), 7 * (5 * 3 - 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(screen_and_world_agree_with_double_precision_and_with_the_visible_bounds),
        cmocka_unit_test(overlays_stay_in_the_clip_and_show_on_black_and_on_white),
        cmocka_unit_test(a_followed_body_does_not_jitter_and_the_world_never_steps_back),
        cmocka_unit_test(the_camera_trails_by_its_lag_and_leads_by_its_lead),
        cmocka_unit_test(the_view_reaches_its_bounds_and_never_passes_them),
        cmocka_unit_test(a_shake_is_whole_pixels_within_its_distance_and_dies_away),
        cmocka_unit_test(on_1_bit_each_dot_of_a_dotted_line_is_ringed_in_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
