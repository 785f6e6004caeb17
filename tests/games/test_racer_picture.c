/* What must read at a glance on the racer's 1-bit canvas. */
#include "racer/racer.h"
#include "racer/view.h"
#include "support/look.h"
#include "support/racing.h"
#include "support/test.h"

typedef struct picture {
    uint8_t rows[RACER_HEIGHT][RACER_WIDTH / 8];
} picture;

static keel_canvas canvas_over(picture *shot)
{
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_MONO, shot->rows, RACER_WIDTH, RACER_HEIGHT, RACER_WIDTH / 8);
    return canvas;
}

static picture draw(keel_session *session, bool hud, uint32_t overlays)
{
    picture shot = {0};
    keel_canvas canvas = canvas_over(&shot);
    keel_session_draw(session, (keel_frame){.canvas = &canvas, .fraction = 1, .behind_menu = !hud}, overlays);
    return shot;
}

static int white_pixels(const picture *shot, keel_region region)
{
    int count = 0;
    for (int y = region.y; y < region.y + region.height; y++) {
        for (int x = region.x; x < region.x + region.width; x++) {
            count += shot->rows[y][x / 8] >> (7 - x % 8) & 1;
        }
    }
    return count;
}

static keel_session *watched(keel_session *session, uint32_t seed)
{
    keel_session_set_unseen(session, false);
    racing_start(session, "bay", seed);
    return session;
}

static const racer_view *watch_tick(keel_session *session, const keel_input *input)
{
    keel_stage stage = {0};
    keel_session_tick(session, input, NULL);
    keel_session_animate(session, &stage);
    return stage.view;
}

TEST(the_players_craft_is_mostly_black_and_each_rivals_mostly_white)
{
    const char *const profiles[] = {"start.profile=balanced", "start.profile=nimble", "start.profile=fast"};
    for (int profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        keel_session *session = watched(RACING(profiles[profile], "race.swell=0"), 1);
        const racer_view *view = watch_tick(session, keel_session_autopilot(session));
        keel_frame frame = {.canvas = &(keel_canvas){0}, .view = view, .fraction = 1};
        racer_painter painter = racer_painter_for(keel_session_scene(session), &frame);
        picture shot = draw(session, true, 0);
        for (int i = 0; i < painter.race->rider_count; i++) {
            keel_vec2 at = racer_to_screen(&painter, painter.race->riders[i].craft.pose.position, 0);
            keel_region hull = {(int)at.x - 6, (int)at.y - 12, 12, 22};
            assert_int_equal(white_pixels(&shot, hull) > hull.width * hull.height / 2, i != RACER_PLAYER);
        }
    }
}

TEST(the_hud_leaves_room_for_a_banner_through_the_briefing_and_a_boost)
{
    const keel_region banner = {80, RACER_HEIGHT - 19, RACER_WIDTH - 160, 19};
    keel_session *session = watched(RACING("autopilot.skill=1"), 1);
    bool boosted = false;
    for (int tick = 0; !boosted; tick++) {
        assert_true(tick < 30 * RACER_TICK_RATE);
        boosted = watch_tick(session, keel_session_autopilot(session))->gate.kind == EVENT_SHAVE;
        if (tick == 0 || boosted) {
            picture with = draw(session, true, 0), without = draw(session, false, 0);
            assert_int_equal(white_pixels(&with, banner), white_pixels(&without, banner));
        }
    }
}

TEST(the_handling_needles_stand_alone_on_black_and_lean_with_the_steering)
{
    enum { HANDLING = 1 << 1, PIVOT_X = 86, LOWEST_PIVOT_Y = 169, SPACING = 31, CRANK = 0, SLIP = 1, NEEDLES = 4 };
    for (int side = -1; side <= 1; side += 2) {
        keel_session *session = watched(RACING("start.mode=trial", "start.profile=fast"), 1);
        keel_input input = {0};
        keel_input_hold(&input, 0, ACTION_THROTTLE, true);
        for (int tick = 0; tick < RACER_COUNTDOWN_TICKS + 80; tick++) {
            keel_input_set_axis(&input, 0, AXIS_STEER, tick > RACER_COUNTDOWN_TICKS + 40 ? 0.7f * (float)side : 0);
            watch_tick(session, &input);
        }
        picture shot = draw(session, true, HANDLING);
        for (int needle = CRANK; needle < NEEDLES; needle++) {
            int top = LOWEST_PIVOT_Y - needle * SPACING - 25;
            int left = white_pixels(&shot, (keel_region){PIVOT_X - 25, top, 22, 26});
            int right = white_pixels(&shot, (keel_region){PIVOT_X + 4, top, 22, 26});
            bool leans_right = (side > 0) != (needle == SLIP); /* a hull slides to the outside of its turn */
            assert_true((leans_right ? right : left) >= 8);
            assert_int_equal(leans_right ? left : right, 0);
        }
    }
}

TEST(a_straggler_is_warned_in_the_last_ten_seconds_and_no_sooner)
{
    const keel_region warning = {RACER_WIDTH / 2 - 50, 56, 100, 24};
    keel_session *session = watched(RACING("race.laps=1"), 1);
    const racer_race *race = keel_session_scene(session)->state;
    while (race->winner_tick == 0) {
        keel_session_tick(session, &(keel_input){0}, NULL);
    }
    for (int tick = 0; !race->over; tick++) {
        if (tick % RACER_TICK_RATE == RACER_TICK_RATE / 2) {
            picture with = draw(session, true, 0), without = draw(session, false, 0);
            bool warned = white_pixels(&with, warning) != white_pixels(&without, warning);
            assert_int_equal(warned, tick > 50 * RACER_TICK_RATE);
            keel_canvas canvas = canvas_over(&with);
            test_look(&canvas, 2, "time-left");
        }
        watch_tick(session, &(keel_input){0});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_players_craft_is_mostly_black_and_each_rivals_mostly_white),
        cmocka_unit_test(the_hud_leaves_room_for_a_banner_through_the_briefing_and_a_boost),
        cmocka_unit_test(the_handling_needles_stand_alone_on_black_and_lean_with_the_steering),
        cmocka_unit_test(a_straggler_is_warned_in_the_last_ten_seconds_and_no_sooner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
