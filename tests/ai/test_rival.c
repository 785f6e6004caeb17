#include "keel/rival.h"
#include "support/test.h"

#include <math.h>

#define DT (1.0f / 60)

/* A slalom, a hairpin, and an island across the way back. */
static const keel_course *course(void)
{
    static const keel_buoy_desc buoys[] = {{KEEL_GATE_DARK, {300, 0}},    {KEEL_GATE_WHITE, {600, 0}},
                                           {KEEL_GATE_DARK, {900, 20}},   {KEEL_GATE_DARK, {1400, -150}},
                                           {KEEL_GATE_DARK, {900, -500}}, {KEEL_GATE_DARK, {-400, -500}},
                                           {KEEL_GATE_DARK, {-400, -50}}};
    static const keel_vec2 island[] = {{200, -700}, {400, -700}, {300, -520}, {400, -350}, {200, -350}};
    keel_course_desc desc = {.buoys = buoys,
                             .buoy_count = 7,
                             .finish = {{0, -80}, {0, 80}},
                             .lands = &(keel_land_desc){island, 5},
                             .land_count = 1};
    size_t size = keel_course_size(&desc);
    return keel_course_init(test_memory(size), size, &desc, NULL);
}

typedef struct run {
    keel_course_progress progress;
    int bumps;
    float top_speed;
} run;

static run race(const keel_course *track, const keel_craft_tuning *handling, const keel_rival_tuning *tuning,
                keel_craft craft, uint32_t seed)
{
    const keel_course_rules rules = {.laps = 2};
    run done = {keel_course_start(track, craft.pose.position)};
    keel_rival rival = keel_rival_start(tuning, seed, 0);
    keel_rival_situation now = {track, &done.progress, &craft, handling};
    for (int tick = 0; tick < 150 * 60 && done.progress.status == KEEL_COURSE_RACING; tick++) {
        keel_craft_step(&craft, handling, keel_rival_drive(&rival, tuning, &now, DT), &(keel_craft_surface){0}, DT);
        keel_course_contact contact;
        if (keel_course_collide(track, craft.previous.position, craft.pose.position, handling->radius, 0, &contact)) {
            craft.pose.position = contact.position;
            done.bumps += keel_craft_bounce(&craft, handling, contact.normal) > 0;
        }
        keel_course_advance(track, &rules, &done.progress, craft.previous.position, craft.pose.position, DT);
        done.top_speed = keel_max(done.top_speed, keel_vec2_length(craft.velocity));
    }
    assert_int_equal(done.progress.status, KEEL_COURSE_FINISHED);
    return done;
}

TEST(every_profile_laps_cleanly_within_its_top_speed_and_a_wider_line_is_slower)
{
    const keel_course *track = course();
    for (int profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        keel_craft_tuning handling = keel_craft_defaults((keel_craft_profile)profile);
        keel_rival_tuning tuning = keel_rival_defaults((keel_craft_profile)profile);
        float tighter = 0;
        for (int offset = 2; offset < KEEL_RIVAL_OFFSETS; offset += 2) {
            tuning.least_offset = tuning.most_offset = offset;
            run done = race(track, &handling, &tuning, keel_craft_at((keel_vec2){-30, 0}, 0), 1);
            assert_int_equal(done.progress.misses, 0);
            assert_int_equal(done.bumps, 0);
            assert_true(done.top_speed <= handling.top_speed);
            assert_true(done.progress.total > tighter);
            tighter = done.progress.total;
        }
    }
}

TEST(a_rival_finishes_from_any_place_heading_and_speed)
{
    const keel_course *track = course();
    keel_random random = keel_random_stream(4, 0);
    for (uint32_t seed = 0; seed < 150; seed++) {
        keel_craft_profile profile = (keel_craft_profile)(seed % KEEL_CRAFT_PROFILE_COUNT);
        keel_craft_tuning handling = keel_craft_defaults(profile);
        keel_rival_tuning tuning = keel_rival_defaults(profile);
        keel_vec2 position = {keel_random_between(&random, -600, 1600)};
        position.y = keel_random_between(&random, -900, 300);
        keel_craft craft = keel_craft_at(position, keel_random_between(&random, -3, 3));
        craft.velocity = keel_vec2_scale(keel_vec2_from_angle(keel_random_between(&random, -3, 3)), 400);
        if (!keel_course_is_land(track, position)) {
            race(track, &handling, &tuning, craft, seed);
        }
    }
}

/* The steering for the first buoy's middle offset, from `distance` away at 0.1 radians to its left. */
static float steering(float distance, float speed, float turn, float slide)
{
    keel_craft_tuning handling = keel_craft_defaults(KEEL_CRAFT_FAST);
    keel_rival_tuning tuning = keel_rival_defaults(KEEL_CRAFT_BALANCED);
    tuning.aim_error = 0;
    keel_craft craft =
        keel_craft_at((keel_vec2){300 - distance, tuning.first_offset + 3 * tuning.offset_spacing}, -0.1f);
    craft.velocity = keel_vec2_rotate((keel_vec2){speed, slide}, craft.forward);
    craft.turn = turn;
    keel_rival rival = keel_rival_start(&tuning, 0, 0);
    return keel_rival_drive(&rival, &tuning,
                            &(keel_rival_situation){course(), &(keel_course_progress){0}, &craft, &handling}, DT)
        .steer;
}

TEST(a_rival_turns_less_when_far_and_fast_than_when_near_and_slow)
{
    assert_true(steering(280, 170, 0, 0) > 0);
    assert_true(steering(280, 170, 0, 0) < steering(40, 50, 0, 0) * 0.6f);
}

TEST(a_rival_steers_against_its_own_roll_and_slip)
{
    assert_true(steering(200, 150, 1.0f, 0) < 0);
    assert_true(steering(200, 150, 0, -40) > steering(200, 150, 0, 0));
}

TEST(balancing_moves_one_offset_at_a_time_within_bounds)
{
    keel_rival_tuning tuning = keel_rival_defaults(KEEL_CRAFT_BALANCED);
    tuning.least_offset = 1;
    tuning.most_offset = 5;
    keel_rival rival = keel_rival_start(&tuning, 0, 0);
    assert_int_equal(rival.offset, 3);
    const int expected[] = {4, 5, 5, 4, 3, 2, 1, 1};
    for (int i = 0; i < 8; i++) {
        keel_rival_balance(&rival, &tuning, i < 3);
        assert_int_equal(rival.offset, expected[i]);
    }
}

TEST(offsets_are_evenly_spaced_and_stay_on_a_short_line)
{
    keel_rival_tuning tuning = keel_rival_defaults(KEEL_CRAFT_BALANCED);
    keel_gate gate = {.kind = KEEL_GATE_WHITE, .position = {5, 5}, .outward = {0, -1}, .reach = 300, .room = 300};
    for (int i = 0; i < KEEL_RIVAL_OFFSETS; i++) {
        assert_near(keel_rival_offset_point(&tuning, &gate, i).y,
                    5 - tuning.first_offset - i * (double)tuning.offset_spacing, 1e-4);
    }
    gate.room = 40;
    assert_true(keel_rival_offset_point(&tuning, &gate, KEEL_RIVAL_OFFSETS - 1).y > 5 - 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_profile_laps_cleanly_within_its_top_speed_and_a_wider_line_is_slower),
        cmocka_unit_test(a_rival_finishes_from_any_place_heading_and_speed),
        cmocka_unit_test(a_rival_turns_less_when_far_and_fast_than_when_near_and_slow),
        cmocka_unit_test(a_rival_steers_against_its_own_roll_and_slip),
        cmocka_unit_test(balancing_moves_one_offset_at_a_time_within_bounds),
        cmocka_unit_test(offsets_are_evenly_spaced_and_stay_on_a_short_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
