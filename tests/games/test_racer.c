#include "keel/save.h"
#include "racer/racer.h"
#include "racer/view.h"
#include "runtime/reload.h"
#include "support/app_driver.h"
#include "support/listen.h"
#include "support/racing.h"
#include "support/test.h"

#include <math.h>

static void hold(keel_session *session, float steer, bool throttle, int ticks)
{
    keel_input input = {0};
    keel_input_set_axis(&input, 0, AXIS_STEER, steer);
    keel_input_hold(&input, 0, ACTION_THROTTLE, throttle);
    for (int i = 0; i < ticks; i++) {
        keel_session_tick(session, &input, NULL);
    }
}

TEST(idle_or_random_input_comes_last)
{
    for (uint32_t seed = 0; seed < 20; seed++) {
        keel_session *session = RACING("race.laps=1", seed % 2 ? "start.rivals=relaxed" : "start.rivals=keen");
        racing_start(session, racer_levels[seed % RACER_COURSES], seed);
        keel_random random = keel_random_stream(seed, 0);
        keel_result result;
        while (!keel_session_result(session, &result)) {
            assert_true(keel_session_ticks(session) < 200 * RACER_TICK_RATE);
            hold(session, seed < 5 ? 0 : keel_random_between(&random, -1, 1), seed >= 5, 15);
        }
        assert_near(result.metrics[METRIC_PLACE], 3, 0);
        assert_true(isnan(result.metrics[METRIC_RACE_SECONDS]));
    }
}

TEST(as_skill_rises_every_profile_gains_and_fast_gains_most)
{
    const char *const profiles[] = {"start.profile=balanced", "start.profile=nimble", "start.profile=fast"};
    double gains[KEEL_CRAFT_PROFILE_COUNT];
    for (int i = 0; i < KEEL_CRAFT_PROFILE_COUNT; i++) {
        racing_tally novice = racing_run(RACING(profiles[i], "race.rivals=0", "autopilot.skill=0"), "bay", 8);
        racing_tally expert = racing_run(RACING(profiles[i], "race.rivals=0", "autopilot.skill=1"), "bay", 8);
        gains[i] = novice.means[METRIC_LAP_SECONDS] - expert.means[METRIC_LAP_SECONDS];
        assert_true(gains[i] > 1);
    }
    assert_true(gains[KEEL_CRAFT_FAST] > gains[KEEL_CRAFT_BALANCED] &&
                gains[KEEL_CRAFT_FAST] > gains[KEEL_CRAFT_NIMBLE]);
}

TEST(relaxed_rivals_are_easier_to_beat_and_ruthless_ones_harder)
{
    double keen = racing_run(RACING("start.rivals=keen"), "bay", 12).means[METRIC_PLACE];
    assert_true(racing_run(RACING("start.rivals=relaxed"), "bay", 12).means[METRIC_PLACE] < keen);
    assert_true(racing_run(RACING("start.rivals=ruthless"), "bay", 12).means[METRIC_PLACE] > keen);
}

TEST(on_flat_water_and_without_boosts_no_rival_passes_its_top_speed)
{
    keel_session *session = RACING("race.swell=0", "race.shave_boost=0", "race.rivals=1", "autopilot.skill=1");
    for (uint32_t seed = 0; seed < 6; seed++) {
        const racer_rider *rival = &racing_start(session, "ice", seed)->riders[1];
        float top_speed = keel_craft_defaults((keel_craft_profile)rival->profile).top_speed, fastest = 0;
        while (rival->progress.laps == 0) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
            fastest = keel_max(fastest, keel_vec2_length(rival->craft.velocity));
        }
        assert_true(fastest > 0.85f * top_speed && fastest <= top_speed);
    }
}

TEST(the_seed_varies_the_sea_the_grid_and_the_profile)
{
    keel_session *session = RACING("race.rivals=2");
    const racer_race *race = racing_start(session, "bay", 0);
    racer_rider first = race->riders[RACER_PLAYER];
    keel_wave wave = race->water.waves[0];
    int seas = 0, slots = 0, profiles = 0;
    for (uint32_t seed = 1; seed <= 90; seed++) {
        race = racing_start(session, "bay", seed);
        seas += race->water.waves[0].phase != wave.phase;
        slots += race->riders[RACER_PLAYER].craft.pose.position.y != first.craft.pose.position.y;
        profiles += race->riders[RACER_PLAYER].profile != first.profile;
        assert_int_equal(race->riders[0].profile + race->riders[1].profile + race->riders[2].profile, 0 + 1 + 2);
    }
    assert_int_equal(seas, 90);
    assert_in_range(slots, 45, 75);
    assert_in_range(profiles, 45, 75);
}

TEST(nobody_moves_before_the_start_and_a_tap_on_a_key_is_a_small_correction)
{
    keel_session *session = RACING("start.mode=trial", "start.profile=nimble");
    const keel_craft *craft = &racing_start(session, "open-sea", 1)->riders[RACER_PLAYER].craft;
    keel_craft_pose grid = craft->pose;
    hold(session, 1, true, RACER_COUNTDOWN_TICKS);
    assert_memory_equal(&craft->pose.position, &grid.position, sizeof grid.position);

    hold(session, 1, true, 4);
    hold(session, 0, true, 60);
    float degrees = (craft->pose.heading - grid.heading) * 180 / KEEL_PI;
    assert_true(degrees > 2 && degrees < 5);
}

static int count_events(keel_session *session, int kind)
{
    int32_t count, found = 0;
    const keel_event *events = keel_session_events(session, &count);
    for (int32_t i = 0; i < count; i++) {
        found += events[i].kind == kind;
    }
    return found;
}

TEST(waves_throw_the_craft_and_flat_water_does_not)
{
    for (int rough = 0; rough < 2; rough++) {
        keel_session *session = RACING("start.mode=trial", rough ? "race.swell=1" : "race.swell=0");
        const racer_rider *player = &racing_start(session, "open-sea", 1)->riders[RACER_PLAYER];
        int splashes = 0, jumps = 0;
        while (player->progress.status == KEEL_COURSE_RACING) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
            splashes += count_events(session, EVENT_SPLASH);
            jumps += count_events(session, EVENT_JUMP);
        }
        assert_true(jumps > 0);
        assert_true(rough ? splashes > jumps + 3 : splashes <= 2 * 3); /* two ramps, three laps */
    }
}

TEST(a_cup_is_one_run_over_every_course_and_goes_to_the_most_points)
{
    keel_session *session = RACING("start.mode=cup", "race.laps=1");
    racing_start(session, "bay", 3);
    keel_result result = racing_finish(session);
    assert_int_equal(count_events(session, EVENT_CUP), 1);
    const keel_scene *scene = keel_session_scene(session);
    const racer_carry *carry = scene->carry;
    assert_string_equal(scene->level->name, racer_levels[RACER_COURSES - 1]);
    assert_int_equal(carry->points[0] + carry->points[1] + carry->points[2], RACER_COURSES * (6 + 3 + 1));
    for (int i = 0; i < 3; i++) {
        if (((const racer_race *)scene->state)->riders[i].profile == result.outcome) {
            assert_true(carry->points[i] >= carry->points[(i + 1) % 3] &&
                        carry->points[i] >= carry->points[(i + 2) % 3]);
        }
    }
}

TEST(a_level_that_nobody_sees_plays_the_same)
{
    uint64_t hashes[2];
    for (int unseen = 0; unseen < 2; unseen++) {
        keel_session *session = RACING("race.laps=1");
        keel_session_set_unseen(session, unseen);
        racing_start(session, "bay", 5);
        racing_finish(session);
        hashes[unseen] = keel_session_hash(session);

        static uint8_t pixels[RACER_HEIGHT][RACER_WIDTH / 8];
        keel_canvas canvas;
        keel_canvas_init(&canvas, KEEL_CANVAS_MONO, pixels, RACER_WIDTH, RACER_HEIGHT, RACER_WIDTH / 8);
        keel_session_draw(session, (keel_frame){.canvas = &canvas}, 0);
        assert_int_equal(canvas.counts.shapes == 0, unseen);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static const keel_map *find_substitute(void *map, const char *name)
{
    (void)name;
    return map;
}

TEST(a_reloaded_course_keeps_the_player_in_place_unless_that_is_now_land)
{
    keel_session *session = RACING("race.rivals=2");
    int kept = 0, moved = 0;
    for (int ticks = 200; ticks < 1800; ticks += 200) {
        keel_session_set_assets(session, keel_pack_check(racer_game.pack->bytes, racer_game.pack->size, NULL),
                                (keel_level_source){0});
        const racer_rider *player = &racing_start(session, "bay", 1)->riders[RACER_PLAYER];
        for (int i = 0; i < ticks; i++) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
        }
        keel_vec2 before = player->craft.pose.position;
        size_t size = keel_session_snapshot_size(session);
        void *snapshot = test_memory(size);
        keel_session_snapshot(session, snapshot);

        const keel_pack *pack = keel_session_scene(session)->level->pack;
        keel_session_set_assets(
            session, pack, (keel_level_source){(void *)keel_pack_map(pack, "levels/slalom", NULL), find_substitute});
        assert_int_equal(keel_session_reload(session, snapshot, size, NULL), KEEL_OK);
        const keel_scene *scene = keel_session_scene(session);
        keel_vec2 after = ((const racer_race *)scene->state)->riders[RACER_PLAYER].craft.pose.position;
        bool ashore = keel_course_is_land(((const racer_assets *)scene->assets)->course, before);
        assert_int_equal(after.x == before.x && after.y == before.y, !ashore);
        kept += !ashore;
        moved += ashore;
    }
    assert_true(kept > 0 && moved > 0);
}

static keel_stage watch_tick(keel_session *session, keel_save *save, bool fair)
{
    keel_stage stage = {.save = save, .fair = fair};
    keel_session_tick(session, keel_session_autopilot(session), NULL);
    keel_session_animate(session, &stage);
    return stage;
}

static void watch_a_win(keel_session *session, keel_save *save)
{
    keel_result result;
    while (!keel_session_result(session, &result)) {
        watch_tick(session, save, true);
    }
    assert_near(result.metrics[METRIC_PLACE], 1, 0);
}

TEST(a_cup_counts_once_however_often_its_last_race_is_won)
{
    keel_save save;
    keel_save_init(&save, test_memory(1 << 16), 1 << 16);
    keel_session *session = RACING("start.mode=cup", "start.rivals=relaxed", "race.laps=1");
    keel_session_set_unseen(session, false);
    for (int cup = 1; cup <= 2; cup++) {
        racing_start(session, "bay", 3);
        watch_a_win(session, &save);
        assert_int_equal(racer_cups_won(&save), cup);
        assert_int_equal(keel_session_command(session, "restart", 0, NULL), KEEL_OK);
        watch_a_win(session, &save);
        assert_int_equal(racer_cups_won(&save), cup);
    }
}

TEST(a_fair_lap_is_saved_and_its_ghost_retraces_it)
{
    keel_save save;
    keel_save_init(&save, test_memory(1 << 16), 1 << 16);
    keel_session *session = RACING("start.mode=trial", "race.laps=1");
    keel_session_set_unseen(session, false);
    for (int fair = 0; fair < 2; fair++) {
        const keel_course_progress *progress = &racing_start(session, "bay", 4)->riders[RACER_PLAYER].progress;
        while (progress->status == KEEL_COURSE_RACING) {
            watch_tick(session, &save, fair);
        }
        assert_near(keel_save_get_float(&save, "bay.lap", 0), fair ? progress->total : 0, 0);
        assert_near(keel_save_get_float(&save, "bay.race", 0), fair ? progress->total : 0, 0);
    }

    /* The same seed drives the same lap again, so the ghost should lie on the craft. */
    const racer_rider *player = &racing_start(session, "bay", 4)->riders[RACER_PLAYER];
    int ghosts = 0;
    while (player->progress.status == KEEL_COURSE_RACING) {
        keel_frame frame = {.canvas = &(keel_canvas){0}, .view = watch_tick(session, &save, true).view, .fraction = 1};
        racer_painter painter = racer_painter_for(keel_session_scene(session), &frame);
        keel_craft_pose ghost;
        if (racer_ghost_pose(&painter, &ghost)) {
            assert_near(keel_vec2_distance(ghost.position, player->craft.pose.position), 0, 1.5);
            assert_near(keel_wrap_angle(ghost.heading - player->craft.pose.heading), 0, 0.05);
            ghosts++;
        }
    }
    assert_near(ghosts, player->progress.total * RACER_TICK_RATE, 8);
}

TEST(the_menu_leads_to_a_time_trial_with_the_chosen_rider_and_course)
{
    keel_app *app = test_app((keel_app_desc){.game = &racer_game});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){0}, NULL), KEEL_OK);
    const keel_control keys[] = {KEEL_KEY_DOWN, KEEL_KEY_DOWN,  KEEL_KEY_ENTER, KEEL_KEY_DOWN,
                                 KEEL_KEY_DOWN, KEEL_KEY_ENTER, KEEL_KEY_DOWN,  KEEL_KEY_ENTER};
    for (int i = 0; i < KEEL_COUNT_OF(keys); i++) {
        test_app_frames(app, 2);
        test_app_tap(app, keys[i]);
    }
    const keel_scene *scene = keel_session_scene(keel_app_session(app));
    const racer_race *race = scene->state;
    assert_string_equal(scene->level->name, racer_levels[1]);
    assert_int_equal(race->rider_count, 1);
    assert_int_equal(race->riders[RACER_PLAYER].profile, KEEL_CRAFT_FAST);
}

TEST(a_throttle_held_through_a_restart_is_still_open_at_the_start)
{
    keel_app *app = test_app((keel_app_desc){.game = &racer_game});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){.level = "bay"}, NULL), KEEL_OK);
    test_app_key(app, KEEL_KEY_UP, true);
    test_app_frames(app, 20);
    test_app_tap(app, KEEL_KEY_R);
    test_app_frames(app, 3);
    const keel_scene *scene = keel_session_scene(keel_app_session(app));
    assert_true(scene->tick < 10);
    assert_near(((const racer_race *)scene->state)->riders[RACER_PLAYER].throttle, 1, 0);
}

/* The loudest low frequency, once the sound has settled. */
static int engine_note(test_tape *tape)
{
    test_record(tape, 0.6);
    double end = (double)tape->count / KEEL_MIXER_RATE, loudest = 0;
    int note = 0;
    for (int hertz = 30; hertz < 200; hertz += 2) {
        double level = test_level_at(tape, TEST_LEFT, hertz, end - 0.2, end);
        note = level > loudest ? hertz : note;
        loudest = fmax(loudest, level);
    }
    return note;
}

TEST(the_engine_note_climbs_with_speed)
{
    test_tape tape = test_tape_new(8);
    keel_session *session = RACING("start.mode=trial", "race.swell=0");
    keel_session_set_unseen(session, false);
    racing_start(session, "open-sea", 1);
    hold(session, 0, true, RACER_COUNTDOWN_TICKS + 2);
    keel_session_animate(session, &(keel_stage){.mixer = tape.mixer});
    int standing = engine_note(&tape);
    hold(session, 0, true, 2 * RACER_TICK_RATE);
    keel_session_animate(session, &(keel_stage){.mixer = tape.mixer});
    assert_true(standing > 40 && engine_note(&tape) > 1.5 * standing);
}

TEST(the_title_tune_is_well_formed)
{
    assert_near(keel_tune_duration(&racer_title_tune), 8 * 4 * 60.0 / 132, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_or_random_input_comes_last),
        cmocka_unit_test(as_skill_rises_every_profile_gains_and_fast_gains_most),
        cmocka_unit_test(relaxed_rivals_are_easier_to_beat_and_ruthless_ones_harder),
        cmocka_unit_test(on_flat_water_and_without_boosts_no_rival_passes_its_top_speed),
        cmocka_unit_test(the_seed_varies_the_sea_the_grid_and_the_profile),
        cmocka_unit_test(nobody_moves_before_the_start_and_a_tap_on_a_key_is_a_small_correction),
        cmocka_unit_test(waves_throw_the_craft_and_flat_water_does_not),
        cmocka_unit_test(a_cup_is_one_run_over_every_course_and_goes_to_the_most_points),
        cmocka_unit_test(a_level_that_nobody_sees_plays_the_same),
        cmocka_unit_test(a_reloaded_course_keeps_the_player_in_place_unless_that_is_now_land),
        cmocka_unit_test(a_fair_lap_is_saved_and_its_ghost_retraces_it),
        cmocka_unit_test(the_menu_leads_to_a_time_trial_with_the_chosen_rider_and_course),
        cmocka_unit_test(a_throttle_held_through_a_restart_is_still_open_at_the_start),
        cmocka_unit_test(the_engine_note_climbs_with_speed),
        cmocka_unit_test(the_title_tune_is_well_formed),
        cmocka_unit_test(a_cup_counts_once_however_often_its_last_race_is_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
