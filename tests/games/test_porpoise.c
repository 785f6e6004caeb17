#include "support/test.h"

#include "keel/session.h"
#include "porpoise/porpoise.h"
#include "porpoise/view.h"
#include "support/look.h"

#include <math.h>
#include <string.h>

enum { MEMORY_SIZE = 16 << 20, FLEET = PORPOISE_LEVELS - 1 };

static keel_session *session;
static porpoise_hunt *hunt;
static const porpoise_assets *assets;

static void renew(void)
{
    static void *memory;
    memory = memory ? memory : test_memory(MEMORY_SIZE);
    session = keel_session_init(memory, MEMORY_SIZE, &(keel_session_desc){.game = &porpoise_game}, NULL);
    assert_non_null(session);
}

static void restart(const char *level, uint32_t seed)
{
    assert_int_equal(keel_session_start(session, &(keel_start){level, seed}, NULL), KEEL_OK);
    hunt = (porpoise_hunt *)keel_session_scene(session)->state;
    assets = keel_session_scene(session)->assets;
}

static void start(const char *level, uint32_t seed)
{
    renew();
    restart(level, seed);
}

/* Returns a bit for each kind of event. */
static uint32_t play(int ticks, keel_vec2 stick, bool dash)
{
    keel_input input = {0};
    keel_input_set_axis(&input, 0, AXIS_ACROSS, stick.x);
    keel_input_set_axis(&input, 0, AXIS_DOWN, stick.y);
    keel_input_hold(&input, 0, ACTION_DASH, dash);
    uint32_t seen = 0;
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(keel_session_tick(session, &input, NULL), KEEL_OK);
        int32_t count;
        for (const keel_event *event = keel_session_events(session, &count); count > 0; count--) {
            seen |= 1u << event++->kind;
        }
    }
    return seen;
}

static uint32_t drift(int ticks)
{
    return play(ticks, (keel_vec2){0, 0}, false);
}

/* Sets the porpoise `distance` short of a body, and coming at it. */
static void launch_at(const keel_body *body, keel_vec2 velocity, float distance)
{
    keel_vec2 from = keel_vec2_add_scaled(body->motion.position, keel_vec2_normalize(velocity), -distance);
    hunt->swimmer = keel_swimmer_at((keel_pose){from, 0}, 1);
    hunt->swimmer.body.motion.velocity = velocity;
    hunt->swimmer.airborne = from.y < -20;
}

static porpoise_boat *first_of(int32_t kind)
{
    int32_t index = 0;
    while (assets->berths[index].kind != kind) {
        index++;
    }
    return &hunt->boats[index];
}

static keel_result let_autopilot_finish(void)
{
    keel_result result;
    while (!keel_session_result(session, &result)) {
        assert_int_equal(keel_session_tick(session, keel_session_autopilot(session), NULL), KEEL_OK);
    }
    return result;
}

TEST(a_rammed_dinghy_goes_to_the_bottom_and_the_next_moves_up)
{
    start("cove", 1);
    porpoise_boat *dinghy = first_of(BOAT_DINGHY);
    launch_at(&dinghy->floater.body, (keel_vec2){0, -500}, 70);
    assert_true(drift(20) & 1u << EVENT_WRECK);
    assert_int_equal(hunt->score, 100);
    assert_near(hunt->clock, assets->seconds + 1, 1e-3);
    assert_true(hunt->swimmer.airborne);
    assert_false(porpoise_in_reach(&dinghy[1]));
    hunt->swimmer = keel_swimmer_at((keel_pose){{100, 300}, 0}, 1);
    drift(600);
    assert_true(dinghy->gone && porpoise_in_reach(&dinghy[1]));
}

TEST(a_blow_from_the_side_or_a_slow_one_only_bumps)
{
    static const keel_vec2 velocities[] = {{800, -60}, {0, -220}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(velocities); i++) {
        start("cove", 1);
        launch_at(&first_of(BOAT_DINGHY)->floater.body, velocities[i], 80);
        assert_true(drift(30) & 1u << EVENT_BUMP);
        assert_int_equal(hunt->score, 0);
    }
}

TEST(an_ironclad_gives_way_only_from_above_and_speed_doubles_the_damage)
{
    start("squall", 1);
    porpoise_boat *ironclad = first_of(BOAT_IRONCLAD);
    launch_at(&ironclad->floater.body, (keel_vec2){0, -800}, 90);
    assert_true(drift(25) & 1u << EVENT_CLANG);
    assert_int_equal(ironclad->health, 3);
    drift(10);
    launch_at(&ironclad->floater.body, (keel_vec2){0, 800}, 90);
    assert_true(drift(12) & 1u << EVENT_SLAM);
    assert_int_equal(ironclad->health, 1);
    assert_int_equal(hunt->score, 2 * 50);
    assert_true(hunt->swimmer.body.motion.velocity.y < -400);
}

TEST(blows_in_quick_succession_multiply_until_the_combo_lapses)
{
    start("cove", 1);
    for (int32_t i = 0; hunt->sunk < 4; i++) {
        if (assets->berths[i].rank == 0) {
            hunt->swimmer = keel_swimmer_at((keel_pose){{100, 300}, 0}, 1);
            drift(hunt->sunk == 3 ? 4 * PORPOISE_TICK_RATE : 10);
            launch_at(&hunt->boats[i].floater.body, (keel_vec2){0, -500}, 60);
            assert_true(drift(10) & 1u << EVENT_WRECK);
        }
    }
    assert_int_equal(hunt->score, 100 + 200 + 300 + 100);
}

TEST(a_gunboat_hits_a_porpoise_that_loiters_and_that_costs_time)
{
    start("regatta", 1);
    keel_vec2 spot = {first_of(BOAT_GUNBOAT)->floater.body.motion.position.x - 330, 20};
    uint32_t seen = 0;
    while (hunt->hurts == 0) {
        assert_true(keel_session_ticks(session) < 600);
        hunt->swimmer = keel_swimmer_at((keel_pose){spot, 0}, 1);
        seen |= drift(1);
    }
    float elapsed = fmaxf((float)keel_session_ticks(session) - PORPOISE_READY_TICKS, 0) / PORPOISE_TICK_RATE;
    assert_true(seen & 1u << EVENT_SHOT);
    assert_near(hunt->clock, assets->seconds - elapsed - 3, 0.1);
}

TEST(a_knocked_buoy_swings_away_and_its_chain_brings_it_home)
{
    start("cove", 1);
    const keel_body *buoy = &hunt->moorings[0].floater.body;
    launch_at(buoy, (keel_vec2){800, -30}, 60);
    assert_true(drift(20) & 1u << EVENT_BUOY);
    assert_true(buoy->motion.position.x > assets->anchors[0].rest.x + 80);
    hunt->swimmer = keel_swimmer_at((keel_pose){{100, 400}, KEEL_PI / 2}, 1);
    drift(40 * PORPOISE_TICK_RATE);
    assert_near(buoy->motion.position.x, assets->anchors[0].rest.x, 25);
}

TEST(a_dash_spends_breath_and_a_leap_brings_it_back)
{
    start("cove", 1);
    play(90, (keel_vec2){1, 0}, true);
    assert_near(hunt->breath, 1 - 1.5 / 1.8, 0.01);
    hunt->swimmer.body.motion.position.x = 100;
    play(100, (keel_vec2){0, -1}, false);
    assert_near(hunt->breath, 1, 0);
}

static porpoise_view *view;

static void note_view(const keel_scene *scene, keel_stage *stage)
{
    view = stage->view;
    porpoise_game.animate(scene, stage);
}

/* With the porpoise held at one speed and depth for three seconds. */
static float zoom_while(float speed, float y)
{
    for (int tick = 0; tick < 3 * PORPOISE_TICK_RATE; tick++) {
        keel_motion *motion = &hunt->swimmer.body.motion;
        *motion = (keel_motion){{motion->position.x, y}, {speed, 0}};
        drift(1);
        keel_session_animate(session, &(keel_stage){0});
        keel_vec2 at = keel_camera_to_screen(&view->camera, motion->position);
        assert_true(keel_rect_contains((keel_rect){{0, 0}, {PORPOISE_WIDTH, PORPOISE_HEIGHT}}, at));
    }
    return view->camera.zoom;
}

TEST(the_camera_zooms_out_with_speed_and_height_and_never_loses_the_porpoise)
{
    keel_game game = porpoise_game;
    game.animate = note_view;
    session = keel_session_init(test_memory(MEMORY_SIZE), MEMORY_SIZE, &(keel_session_desc){.game = &game}, NULL);
    restart("cove", 1);
    float idle = zoom_while(0, 100), fast = zoom_while(860, 100), high = zoom_while(0, -600);
    assert_true(idle > 1 && fast < 0.8f * idle);
    assert_true(high < 0.6f && keel_camera_to_screen(&view->camera, (keel_vec2){0, 0}).y < PORPOISE_HEIGHT);
}

TEST(the_autopilot_clears_each_sea_and_each_is_harder_than_the_last)
{
    float total = 0, before = 0;
    for (int32_t level = 0; level < FLEET; level++) {
        float seconds = 0;
        for (uint32_t seed = 1; seed <= 2; seed++) {
            start(porpoise_levels[level], seed);
            keel_result result = let_autopilot_finish();
            assert_int_equal(result.outcome, OUTCOME_WON);
            seconds += result.metrics[METRIC_SECONDS] / 2;
        }
        assert_true(seconds > before);
        total += before = seconds;
    }
    start("fleet", 1);
    assert_int_equal(assets->boat_count, 3000);
    assert_true(total + assets->seconds > 10 * 60);
}

TEST(idle_or_random_input_does_not_win)
{
    keel_random random = keel_random_stream(1, 1);
    for (int32_t run = 0; run < 2 * FLEET; run++) {
        start(porpoise_levels[run / 2], 1);
        keel_result result;
        while (!keel_session_result(session, &result)) {
            keel_vec2 stick = keel_vec2_from_angle(keel_random_between(&random, -KEEL_PI, KEEL_PI));
            play(20, keel_vec2_scale(stick, (float)(run % 2)), run % 2 && keel_random_chance(&random, 0.5f));
        }
        assert_int_equal(result.outcome, OUTCOME_LOST);
    }
}

TEST(high_scores_are_kept_in_order_and_only_from_fair_runs)
{
    static const int32_t scores[] = {300, 100, 500, 9000, 200, 400, 50, 350}, kept[] = {500, 400, 350, 300, 200};
    keel_save save;
    keel_save_init(&save, test_memory(4096), 4096);
    for (int32_t i = 0; i < KEEL_COUNT_OF(scores); i++) {
        start("cove", 1);
        drift(PORPOISE_READY_TICKS);
        hunt->score = scores[i];
        hunt->clock = 0;
        hunt->sunk = i == 0 ? assets->quota : 0;
        keel_session_animate(session, &(keel_stage){0});
        drift(1);
        keel_session_animate(session, &(keel_stage){.save = &save, .fair = scores[i] != 9000});
    }
    porpoise_scores saved = porpoise_saved_scores(&save, "cove");
    assert_memory_equal(saved.best, kept, sizeof kept);
    assert_int_equal(saved.stars, 1);
}

TEST(each_sea_has_music_that_plays)
{
    size_t size = keel_mixer_size(&(keel_mixer_desc){0});
    static int16_t samples[2 * 8000];
    assert_int_equal(keel_tune_check(&porpoise_title_tune, NULL), KEEL_OK);
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        keel_mixer *mixer = keel_mixer_init(test_memory(size), size, &(keel_mixer_desc){0});
        keel_mixer_set_bus_volume(mixer, KEEL_BUS_EFFECTS, 0);
        start(porpoise_levels[level], 1);
        keel_session_animate(session, &(keel_stage){.mixer = mixer});
        keel_mixer_render(mixer, samples, 8000);
        int32_t peak = 0;
        for (int32_t i = 4000; i < KEEL_COUNT_OF(samples); i++) {
            peak = keel_max_int(peak, samples[i]);
        }
        assert_in_range(peak, 2000, 20000);
    }
}

/* The sea is many shapes that must leave no chink between them. */
static void assert_draws_every_pixel(void)
{
    static keel_canvas canvases[2];
    for (int i = 0; i < 2; i++) {
        if (!canvases[i].pixels) {
            canvases[i] = test_canvas(KEEL_CANVAS_COLOR, PORPOISE_WIDTH, PORPOISE_HEIGHT, KEEL_BLACK);
        }
        keel_arena *scratch = keel_session_scene(session)->scratch;
        memset(scratch->memory, i ? 0x66 : 0, scratch->capacity);
        keel_canvas_clear(&canvases[i], i ? KEEL_WHITE : KEEL_BLACK);
        keel_session_draw(session, (keel_frame){.canvas = &canvases[i], .fraction = 0.5f}, 0);
    }
    assert_memory_equal(canvases[0].pixels, canvases[1].pixels, (size_t)canvases[0].stride * PORPOISE_HEIGHT);
}

static void watch(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        keel_session_tick(session, keel_session_autopilot(session), NULL);
        keel_session_animate(session, &(keel_stage){0});
    }
}

TEST(a_frame_owes_nothing_to_the_one_before)
{
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        start(porpoise_levels[level], 2);
        for (int frame = 0; frame < 8; frame++) {
            watch(20);
            assert_draws_every_pixel();
        }
    }
}

TEST(no_built_in_sky_costs_a_clearing_of_the_frame)
{
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        start(porpoise_game.levels[level], 1);
        assert_false(assets->look->sky_falls_short);
    }
}

TEST(every_tunable_at_either_end_still_plays_and_draws)
{
    renew();
    for (int32_t i = 0; i < 2 * keel_session_tunables(session)->count; i++) {
        renew();
        const keel_tunable_entry *entry = &keel_session_tunables(session)->entries[i / 2];
        double most = entry->tunable->choices ? 1 : entry->tunable->max;
        assert_int_equal(keel_tunable_put(entry, i % 2 ? most : entry->tunable->min, NULL), KEEL_OK);
        restart("blockade", 1);
        watch(240);
        assert_draws_every_pixel();
        assert_true(
            isfinite(hunt->clock + hunt->swimmer.body.motion.velocity.x + hunt->boats[0].floater.body.motion.spin));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rammed_dinghy_goes_to_the_bottom_and_the_next_moves_up),
        cmocka_unit_test(a_blow_from_the_side_or_a_slow_one_only_bumps),
        cmocka_unit_test(an_ironclad_gives_way_only_from_above_and_speed_doubles_the_damage),
        cmocka_unit_test(blows_in_quick_succession_multiply_until_the_combo_lapses),
        cmocka_unit_test(a_gunboat_hits_a_porpoise_that_loiters_and_that_costs_time),
        cmocka_unit_test(a_knocked_buoy_swings_away_and_its_chain_brings_it_home),
        cmocka_unit_test(a_dash_spends_breath_and_a_leap_brings_it_back),
        cmocka_unit_test(the_camera_zooms_out_with_speed_and_height_and_never_loses_the_porpoise),
        cmocka_unit_test(the_autopilot_clears_each_sea_and_each_is_harder_than_the_last),
        cmocka_unit_test(idle_or_random_input_does_not_win),
        cmocka_unit_test(high_scores_are_kept_in_order_and_only_from_fair_runs),
        cmocka_unit_test(each_sea_has_music_that_plays),
        cmocka_unit_test(a_frame_owes_nothing_to_the_one_before),
        cmocka_unit_test(every_tunable_at_either_end_still_plays_and_draws),
        cmocka_unit_test(no_built_in_sky_costs_a_clearing_of_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
