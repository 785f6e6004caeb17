#include "runtime/reload.h"
#include "support/look.h"
#include "support/rolling.h"
#include "support/test.h"

#include "keel/keel.h"

enum { MOST_TICKS = 30000 };

static void set(keel_session *session, const char *name, const char *value)
{
    assert_int_equal(keel_tunables_set(keel_session_tunables(session), name, value, NULL), KEEL_OK);
}

/* With a stage, the run is watched too. */
static keel_result play_out(keel_session *session, keel_stage *stage)
{
    keel_result result;
    for (int32_t tick = 0; !keel_session_result(session, &result); tick++) {
        assert_true(tick < MOST_TICKS);
        if (stage && tick == 0) {
            keel_session_animate(session, stage);
        }
        keel_session_tick(session, keel_session_autopilot(session), NULL);
        if (stage) {
            keel_session_animate(session, stage);
        }
    }
    return result;
}

static int32_t wins_of(const char *level, const char *skill, uint32_t runs)
{
    int32_t wins = 0;
    for (uint32_t seed = 1; seed <= runs; seed++) {
        keel_session *session = test_labyrinth(level, seed);
        set(session, "autopilot.skill", skill);
        wins += play_out(session, NULL).outcome == OUTCOME_WON;
    }
    return wins;
}

/* The first tile near the start where a row of tiles reads `pattern`, from west to east. */
static keel_cell find_row(keel_session *session, const char *pattern)
{
    const labyrinth_assets *assets = keel_session_scene(session)->assets;
    for (int32_t i = 0; i < 300 * 300; i++) {
        keel_cell tile = {i % 300, i / 300};
        int32_t x = 0;
        while (pattern[x] && pattern[x] == "#o~>."[labyrinth_terrain_at(assets, (keel_cell){tile.x + x, tile.y})]) {
            x++;
        }
        if (!pattern[x]) {
            return tile;
        }
    }
    fail_msg("no row reads %s", pattern);
    return (keel_cell){0, 0};
}

TEST(a_skilled_autopilot_wins_every_level_and_a_clumsy_one_only_the_first)
{
    for (int32_t level = 0; level < LABYRINTH_LEVELS; level++) {
        assert_int_equal(wins_of(labyrinth_levels[level], "1", 3), 3);
    }
    assert_int_equal(wins_of("hollow", "0.3", 8), 8);
    assert_in_range(wins_of("forge", "0.3", 12), 1, 9);
    assert_int_equal(wins_of("deep", "0.3", 8), 0);
}

TEST(idle_or_random_input_does_not_win)
{
    keel_result result;
    for (uint32_t seed = 0; seed < 20; seed++) {
        keel_session *session = test_labyrinth("hollow", seed);
        keel_random random = keel_random_stream(seed, 0);
        keel_vec2 stick = {1, 0};
        for (int32_t tick = 0; !keel_session_result(session, &result); tick++) {
            test_labyrinth_steer(session, stick.x, stick.y);
            if (tick % 20 == 0) {
                stick = keel_vec2_scale(keel_vec2_from_angle(keel_random_unit(&random) * KEEL_TAU), seed ? 1.0f : 0.0f);
            }
        }
        assert_int_equal(result.outcome, OUTCOME_LOST);
    }
}

TEST(the_clock_waits_for_the_first_move_and_then_counts_real_seconds)
{
    keel_session *session = test_labyrinth("hollow", 1);
    const labyrinth_run *run = test_labyrinth_run(session);
    float clock = run->clock;
    for (int32_t tick = 0; tick < 160; tick++) {
        test_labyrinth_steer(session, tick == 100 ? 1.0f : 0.0f, 0);
    }
    assert_near(run->clock, clock - 1, 1e-3);
}

TEST(beacons_lead_outward_add_time_and_stand_in_the_same_places_for_any_player)
{
    keel_session *session = test_labyrinth("glacier", 4);
    play_out(session, NULL);
    labyrinth_run played = *test_labyrinth_run(session);
    assert_true(keel_vec2_length(played.orb.position) > 40 * CELL);

    session = test_labyrinth("glacier", 4);
    const labyrinth_run *run = test_labyrinth_run(session);
    for (int32_t i = 1; i <= played.lit; i++) {
        test_labyrinth_place(session, labyrinth_middle_of(run->beacons[i]));
        test_labyrinth_steer(session, 0, 0);
        assert_int_equal(run->lit, i);
        assert_true(i == played.lit || (run->clock > 24 && run->clock <= 25));
    }
    assert_int_equal(run->phase, PHASE_WON);
    assert_memory_equal(run->beacons, played.beacons, sizeof played.beacons);
}

TEST(a_segment_that_comes_back_has_lost_only_the_spark_that_was_taken)
{
    keel_session *session = test_labyrinth("hollow", 2);
    const keel_scene *scene = keel_session_scene(session);
    const labyrinth_run *run = scene->state;
    keel_cell cell = {-3, -1};
    while (labyrinth_variant_of(scene->assets, cell)->spark_count < 3) {
        cell.x++;
    }
    assert_int_equal(labyrinth_segment_at(scene->cache, cell)->sparks_left, 7);
    assert_int_equal(labyrinth_flags_at(run, cell), 0); /* in the pool, but not visited */
    keel_vec2 spark = labyrinth_segment_at(scene->cache, cell)->sparks[2];
    for (int32_t visit = 0; visit < 2; visit++) {
        test_labyrinth_place(session, spark);
        int32_t before = run->sparks;
        test_labyrinth_steer(session, 0, 0);
        assert_int_equal(run->sparks - before, visit == 0);
        assert_int_equal(labyrinth_segment_at(scene->cache, cell)->sparks_left, 3);

        test_labyrinth_place(session, labyrinth_middle_of((keel_cell){40, 40}));
        test_labyrinth_steer(session, 0, 0);
        assert_null(labyrinth_segment_at(scene->cache, cell)); /* visited, but not in the pool */
        assert_true(labyrinth_flags_at(run, cell) & FLAG_VISITED);
    }
}

TEST(the_spawning_budget_has_no_effect_on_play)
{
    labyrinth_run ends[2];
    for (int32_t i = 0; i < 2; i++) {
        keel_session *session = test_labyrinth("abyss", 6);
        set(session, "stream.budget", i ? "64" : "1");
        play_out(session, NULL);
        ends[i] = *test_labyrinth_run(session);
    }
    assert_true(ends[0].sparks > 20);
    assert_memory_equal(&ends[0], &ends[1], sizeof ends[0]);
}

TEST(a_pit_sends_the_orb_back_to_a_doorway_unless_it_dashes_over)
{
    for (int32_t dashes = 0; dashes <= 1; dashes++) {
        keel_session *session = test_labyrinth("forge", 1);
        const labyrinth_run *run = test_labyrinth_run(session);
        keel_vec2 start = labyrinth_middle_of_tile(find_row(session, "..oo.."));
        test_labyrinth_place(session, start);
        keel_input input = {0};
        keel_input_set_axis(&input, 0, AXIS_X, 1);
        keel_input_hold(&input, 0, ACTION_DASH, dashes);
        while (run->falls == 0 && run->orb.position.x < start.x + 4 * TILE) {
            keel_session_tick(session, &input, NULL);
        }
        assert_int_equal(run->falls, !dashes);
        while (run->falling > 0) {
            test_labyrinth_steer(session, 0, 0);
        }
        assert_true(dashes || keel_vec2_distance(run->orb.position, start) == 0);
    }
}

TEST(a_pad_boosts_and_ice_takes_away_grip)
{
    keel_session *session = test_labyrinth("abyss", 1);
    const labyrinth_run *run = test_labyrinth_run(session);
    test_labyrinth_place(session, labyrinth_middle_of_tile(find_row(session, ".>..")));
    for (int32_t tick = 0; tick < 60 && !run->on_boost; tick++) {
        test_labyrinth_steer(session, 1, 0);
    }
    assert_near(run->orb.velocity.x, 400, 0);
    test_labyrinth_place(session, labyrinth_middle_of_tile(find_row(session, "~~~~")));
    test_labyrinth_steer(session, 1, 0);
    assert_near(run->orb.velocity.x, 520 * (1 - 0.78) / 60, 0.01);
}

static void touch(keel_session *session, int16_t x, int16_t y, int32_t ticks, int32_t ticks_after)
{
    for (int32_t tick = 0; tick < ticks + ticks_after; tick++) {
        keel_session_tick(session, &(keel_input){.pointer = {x, y, tick < ticks, tick == 0}}, NULL);
    }
}

TEST(one_finger_steers_dashes_and_opens_the_map)
{
    keel_session *session = test_labyrinth("hollow", 1);
    const labyrinth_run *run = test_labyrinth_run(session);
    touch(session, 370, 20, 5, 30);
    assert_true(run->map_open && run->phase == PHASE_READY);
    touch(session, 200, 60, 4, 3);
    assert_true(run->orb.velocity.y < -20 && run->orb.velocity.x == 0 && run->resting == 0);
    touch(session, 120, 120, 1, 0);
    assert_true(run->orb.velocity.x < -300 && run->resting > 0);
}

static const keel_map *find_edited(void *pack, const char *name)
{
    (void)name;
    return keel_pack_map(pack, "levels/glacier", NULL);
}

TEST(saving_the_level_during_play_rebuilds_the_maze_round_the_orb)
{
    keel_session *session = test_labyrinth("hollow", 1);
    keel_vec2 position = labyrinth_middle_of_tile((keel_cell){101, -99});
    test_labyrinth_place(session, position);
    size_t size = keel_session_snapshot_size(session);
    void *snapshot = test_memory(size);
    keel_session_snapshot(session, snapshot);
    const keel_pack *pack = keel_session_scene(session)->level->pack;
    keel_session_set_assets(session, pack, (keel_level_source){(void *)pack, find_edited});
    assert_int_equal(keel_session_reload(session, snapshot, size, NULL), KEEL_OK);
    assert_near(keel_vec2_distance(test_labyrinth_run(session)->orb.position, position), 0, 0);
    assert_near(play_out(session, NULL).metrics[METRIC_BEACONS], 12, 0);
}

static keel_save *new_save(size_t size)
{
    keel_save *save = test_memory(sizeof *save);
    assert_int_equal(keel_save_init(save, test_memory(size), size), KEEL_OK);
    return save;
}

static keel_result play_for_record(keel_save *save, uint32_t seed, const char *skill, bool fair)
{
    keel_session *session = test_labyrinth("hollow", seed);
    set(session, "autopilot.skill", skill);
    return play_out(session, &(keel_stage){.save = save, .fair = fair});
}

TEST(each_seed_keeps_its_best_fair_time)
{
    keel_save *save = new_save(1 << 16);
    uint32_t seed = keel_seed_from_text("ember"), other = 2;
    float first = play_for_record(save, seed, "0.5", true).metrics[METRIC_SECONDS];
    assert_true(play_for_record(save, seed, "0.2", true).metrics[METRIC_SECONDS] > first);
    assert_true(play_for_record(save, seed, "1", false).metrics[METRIC_SECONDS] < first);
    assert_near(labyrinth_saved_record(save, "hollow", &seed).ticks, first * 60, 0.01);
    assert_int_equal(labyrinth_saved_record(save, "hollow", &other).lit, 0);
    float best = play_for_record(save, other, "1", true).metrics[METRIC_SECONDS];
    assert_near(labyrinth_saved_record(save, "hollow", NULL).ticks, best * 60, 0.01);
    assert_near(labyrinth_saved_record(save, "hollow", &seed).ticks, first * 60, 0.01);
    assert_string_equal(labyrinth_describe_record((labyrinth_record){9, 62 * 60 + 21}, 9).text, "1:02.35");
}

TEST(the_ghost_retraces_the_best_run_and_old_ghosts_give_way_in_a_full_save)
{
    keel_save *save = new_save(5000);
    for (uint32_t seed = 1; seed <= 6; seed++) {
        play_for_record(save, seed, "0.5", true);
    }
    for (uint32_t seed = 1; seed <= 6; seed++) {
        assert_int_equal(labyrinth_saved_record(save, "hollow", &seed).lit, 9);
    }
    keel_session *session = test_labyrinth("hollow", 6);
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, 1, 1, 0);
    keel_stage stage = {.save = save};
    for (int32_t tick = 0; tick < 1500; tick++) {
        keel_session_tick(session, keel_session_autopilot(session), NULL);
        keel_session_animate(session, &stage);
        labyrinth_painter painter =
            labyrinth_painter_for(keel_session_scene(session), &(keel_frame){&canvas, stage.view, save, 1, false});
        keel_vec2 ghost;
        assert_true(labyrinth_ghost_position(&painter, &ghost));
        assert_near(keel_vec2_distance(ghost, painter.orb), 0,
                    painter.run->ticks % (LABYRINTH_TICK_RATE / KEEL_GHOST_RATE) ? 18 : 0.71);
    }
}

TEST(every_tunable_runs_at_both_ends_of_its_range)
{
    keel_canvas canvas = test_canvas(KEEL_CANVAS_MONO, LABYRINTH_WIDTH, LABYRINTH_HEIGHT, 0);
    int32_t count = keel_session_tunables(test_labyrinth("abyss", 1))->count;
    for (int32_t i = 0; i < 2 * count; i++) {
        keel_session *session = test_labyrinth("abyss", 1);
        const keel_tunable_entry *entry = &keel_session_tunables(session)->entries[i / 2];
        assert_int_equal(keel_tunable_put(entry, i % 2 ? entry->tunable->max : entry->tunable->min, NULL), KEEL_OK);
        for (int32_t tick = 0; tick < 400; tick++) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
            keel_session_animate(session, &(keel_stage){0});
        }
        keel_session_draw(session, (keel_frame){.canvas = &canvas}, 0);
        const labyrinth_run *run = test_labyrinth_run(session);
        assert_true(keel_is_finite(run->clock + run->orb.velocity.x) && keel_vec2_length(run->orb.position) < 9000);
    }
}

TEST(every_level_has_music_and_its_sounds_are_heard)
{
    static int16_t samples[2 * 735];
    size_t size = keel_mixer_size(&(keel_mixer_desc){0});
    assert_int_equal(keel_tune_check(&labyrinth_title_tune, NULL), KEEL_OK);
    for (int32_t level = 0; level < LABYRINTH_LEVELS; level++) {
        keel_stage stage = {.mixer = keel_mixer_init(test_memory(size), size, &(keel_mixer_desc){0})};
        keel_session *session = test_labyrinth(labyrinth_levels[level], 1);
        keel_mixer_set_bus_volume(stage.mixer, KEEL_BUS_MUSIC, 0);
        int32_t peak = 0;
        for (int32_t tick = 0; tick < 120; tick++) {
            keel_session_tick(session, keel_session_autopilot(session), NULL);
            keel_session_animate(session, &stage);
            keel_mixer_render(stage.mixer, samples, 735);
            peak = keel_max_int(peak, samples[0]);
        }
        assert_true(peak > 500);
        assert_true(keel_mixer_is_playing(stage.mixer, ((const labyrinth_view *)stage.view)->music));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skilled_autopilot_wins_every_level_and_a_clumsy_one_only_the_first),
        cmocka_unit_test(idle_or_random_input_does_not_win),
        cmocka_unit_test(the_clock_waits_for_the_first_move_and_then_counts_real_seconds),
        cmocka_unit_test(beacons_lead_outward_add_time_and_stand_in_the_same_places_for_any_player),
        cmocka_unit_test(a_segment_that_comes_back_has_lost_only_the_spark_that_was_taken),
        cmocka_unit_test(the_spawning_budget_has_no_effect_on_play),
        cmocka_unit_test(a_pit_sends_the_orb_back_to_a_doorway_unless_it_dashes_over),
        cmocka_unit_test(a_pad_boosts_and_ice_takes_away_grip),
        cmocka_unit_test(one_finger_steers_dashes_and_opens_the_map),
        cmocka_unit_test(saving_the_level_during_play_rebuilds_the_maze_round_the_orb),
        cmocka_unit_test(each_seed_keeps_its_best_fair_time),
        cmocka_unit_test(the_ghost_retraces_the_best_run_and_old_ghosts_give_way_in_a_full_save),
        cmocka_unit_test(every_tunable_runs_at_both_ends_of_its_range),
        cmocka_unit_test(every_level_has_music_and_its_sounds_are_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
