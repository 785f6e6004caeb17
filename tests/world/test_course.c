#include "keel/course.h"
#include "keel/random.h"
#include "support/test.h"

#include <math.h>

/* Anticlockwise on screen: east along y = 0 past a dark buoy and a white one, then back along y = -1000. */
static const keel_buoy_desc buoys[] = {{KEEL_GATE_DARK, {500, 0}},
                                       {KEEL_GATE_WHITE, {1000, 0}},
                                       {KEEL_GATE_DARK, {1500, 0}},
                                       {KEEL_GATE_DARK, {500, -1000}},
                                       {KEEL_GATE_DARK, {-500, 0}}};
static const keel_vec2 lap[] = {{10, 0},      {510, 30},    {1010, -30}, {1550, 50}, {1550, -50},
                                {600, -1050}, {400, -1050}, {-550, -50}, {-550, 50}, {-10, 0}};
/* A harbour that opens to the west, and a rock. */
static const keel_vec2 harbour[] = {{300, -700}, {700, -700}, {700, -300}, {300, -300},
                                    {300, -380}, {620, -380}, {620, -620}, {300, -620}};
static const keel_vec2 rock[] = {{900, -200}, {800, -300}, {900, -400}, {1000, -300}};
static const keel_vec2 coast[] = {{-900, 400},  {1900, 400},   {1900, -1400}, {1210, -1400},
                                  {1200, -700}, {1190, -1400}, {-900, -1400}};
static const keel_land_desc lands[] = {{harbour, 8}, {rock, 4}, {coast, 7, true}};
static const keel_ramp ramp = {.foot = {100, 200}, .lip = {140, 230}, .width = 20, .height = 10};

static keel_course_desc described(void)
{
    return (keel_course_desc){.buoys = buoys,
                              .buoy_count = 5,
                              .finish = {{0, 80}, {0, -80}},
                              .lands = lands,
                              .land_count = 3,
                              .ramps = &ramp,
                              .ramp_count = 1};
}

static const keel_course *built(keel_course_desc desc)
{
    size_t size = keel_course_size(&desc);
    assert_null(keel_course_init(test_memory(size), size - 1, &desc, NULL));
    const keel_course *course = keel_course_init(test_memory(size), size, &desc, NULL);
    assert_non_null(course);
    return course;
}

static const keel_course_rules rules = {.laps = 2, .miss_limit = 2, .penalty_seconds = 1.5f, .penalty_power = 0.25f};

static uint32_t move(const keel_course *course, keel_course_progress *progress, float x0, float y0, float x1, float y1)
{
    return keel_course_advance(course, &rules, progress, (keel_vec2){x0, y0}, (keel_vec2){x1, y1}, 1);
}

TEST(dark_buoys_are_passed_on_the_right_and_white_ones_on_the_left)
{
    const keel_course *course = built(described());
    /* Heading east, the right-hand side is +y. */
    assert_int_equal(move(course, &(keel_course_progress){.gate = 0}, 490, 30, 510, 30), KEEL_COURSE_PASSED);
    assert_int_equal(move(course, &(keel_course_progress){.gate = 0}, 490, -30, 510, -30), KEEL_COURSE_MISSED);
    assert_int_equal(move(course, &(keel_course_progress){.gate = 1}, 990, -30, 1010, -30), KEEL_COURSE_PASSED);
    assert_int_equal(move(course, &(keel_course_progress){.gate = 1}, 990, 30, 1010, 30), KEEL_COURSE_MISSED);
    assert_int_equal(move(course, &(keel_course_progress){.gate = 0}, 490, 330, 510, 330), 0);
}

TEST(lines_run_at_any_angle_and_length)
{
    keel_buoy_desc bent[] = {{KEEL_GATE_DARK, {500, 0}, .success = {1, 1}, .fail = {3, -4}, 100, 50}, buoys[3]};
    keel_course_desc desc = described();
    desc.buoys = bent;
    desc.buoy_count = 2;
    const keel_course *course = built(desc);
    assert_int_equal(move(course, &(keel_course_progress){0}, 400, 70, 569, 70), 0);
    assert_int_equal(move(course, &(keel_course_progress){0}, 400, 70, 571, 70), KEEL_COURSE_PASSED);
    assert_int_equal(move(course, &(keel_course_progress){0}, 400, 71, 600, 71), 0);
    assert_int_equal(move(course, &(keel_course_progress){0}, 400, -39, 600, -39), KEEL_COURSE_MISSED);
    assert_int_equal(move(course, &(keel_course_progress){0}, 400, -41, 600, -41), 0);
}

TEST(a_success_line_has_room_up_to_the_first_land)
{
    keel_course_desc desc = described();
    desc.buoys = (keel_buoy_desc[]){{KEEL_GATE_DARK, {500, 300}, .success = {0, 1}}, buoys[3]};
    desc.buoy_count = 2;
    int32_t count;
    const keel_gate *gates = keel_course_gates(built(desc), &count);
    assert_int_equal(count, 3);
    assert_near(gates[0].reach, 320, 0);
    assert_near(gates[0].room, 100, 1e-3);
}

TEST(no_move_is_too_long_or_too_exact_to_count)
{
    const keel_course *course = built(described());
    keel_course_progress progress = {0};
    assert_int_equal(move(course, &progress, 100, 30, 1200, 30), KEEL_COURSE_PASSED | KEEL_COURSE_MISSED);
    assert_int_equal(progress.gate, 2);

    progress = (keel_course_progress){0};
    assert_int_equal(move(course, &progress, 490, 30, 500, 30), KEEL_COURSE_PASSED);
    assert_int_equal(move(course, &progress, 500, 30, 510, 30), 0);
    assert_int_equal(move(course, &progress, NAN, 30, INFINITY, 30), 0);
    assert_true(isfinite(progress.distance));
}

TEST(reversing_over_a_line_gains_nothing)
{
    const keel_course *course = built(described());
    keel_course_progress progress = {0};
    assert_int_equal(move(course, &progress, 510, 30, 490, 30), 0);
    assert_int_equal(move(course, &progress, 510, -30, 490, -30), 0);
    progress.gate = 5;
    for (int i = 0; i < 10; i++) {
        move(course, &progress, -5, 0, 5, 0);
        move(course, &progress, 5, 0, -5, 0);
    }
    assert_int_equal(progress.laps, 1);
    assert_int_equal(progress.gate, 0);
}

TEST(laps_are_timed_to_a_fraction_of_a_step)
{
    const keel_course *course = built(described());
    keel_course_progress progress = keel_course_start(course, lap[0]);
    uint32_t news = 0;
    for (int i = 0; i < 20; i++) {
        news = keel_course_advance(course, &rules, &progress, lap[i % 10], lap[(i + 1) % 10], 1);
    }
    assert_int_equal(news, KEEL_COURSE_PASSED | KEEL_COURSE_LAPPED | KEEL_COURSE_ENDED);
    assert_int_equal(progress.status, KEEL_COURSE_FINISHED);
    assert_int_equal(progress.misses, 0);
    assert_near(progress.best_lap, 9.5, 1e-5);
    assert_near(progress.last_lap, 10, 1e-5);
    assert_near(progress.total, 19.5, 1e-5);
    assert_int_equal(move(course, &progress, 490, -30, 510, -30), 0);
}

TEST(a_miss_costs_power_and_the_limit_puts_a_racer_out)
{
    const keel_course *course = built(described());
    keel_course_progress progress = {.gate = 5};
    assert_int_equal(move(course, &progress, -5, 100, 5, 100), KEEL_COURSE_MISSED | KEEL_COURSE_LAPPED);
    move(course, &progress, 5, 0, 6, 0);
    assert_near(keel_course_power(&rules, &progress), 0.25, 0);
    move(course, &progress, 6, 0, 7, 0);
    assert_near(keel_course_power(&rules, &progress), 1, 0);

    keel_course_progress unlimited = progress;
    assert_int_equal(move(course, &progress, 490, -30, 510, -30), KEEL_COURSE_MISSED | KEEL_COURSE_ENDED);
    assert_int_equal(progress.status, KEEL_COURSE_OUT);
    keel_course_advance(course, &(keel_course_rules){.laps = 2}, &unlimited, (keel_vec2){490, -30},
                        (keel_vec2){510, -30}, 1);
    assert_int_equal(unlimited.status, KEEL_COURSE_RACING);
    assert_int_equal(unlimited.misses, 2);
}

TEST(standings_put_finishers_first_and_those_who_are_out_last)
{
    const keel_course_progress racers[] = {
        {.status = KEEL_COURSE_OUT, .laps = 2},        {.laps = 1, .gate = 2, .distance = 90},
        {.status = KEEL_COURSE_FINISHED, .total = 61}, {.laps = 0, .gate = 4},
        {.laps = 1, .gate = 2, .distance = 10},        {.status = KEEL_COURSE_FINISHED, .total = 60},
        {.laps = 1, .gate = 3, .distance = 500},       {.laps = 0, .gate = 4}};
    int32_t order[8], expected[8] = {5, 2, 6, 4, 1, 3, 7, 0};
    keel_course_standings(racers, 8, order);
    assert_memory_equal(order, expected, sizeof order);
}

TEST(a_racer_on_a_wide_line_leads_one_who_is_closer_to_the_buoy_but_further_from_its_line)
{
    const keel_course *course = built(described());
    keel_course_progress wide = keel_course_start(course, (keel_vec2){480, 70});
    keel_course_progress tight = keel_course_start(course, (keel_vec2){460, 20});
    assert_near(wide.distance, 20, 1e-4);
    assert_true(keel_course_leads(&wide, &tight));
    assert_near(keel_course_start(course, (keel_vec2){460, -30}).distance, 50, 1e-4);
}

TEST(the_grid_is_behind_the_line_whichever_way_that_was_drawn)
{
    keel_course_desc desc = described();
    for (int flip = -1; flip <= 1; flip += 2) {
        desc.finish[0].y = 80.0f * (float)flip;
        desc.finish[1].y = -desc.finish[0].y;
        const keel_course *course = built(desc);
        for (int slot = 0; slot < 17; slot++) {
            keel_vec2 position = keel_course_grid_position(course, slot);
            assert_true(position.x < -20 && fabsf(position.y) < 80);
            assert_true(keel_vec2_distance(position, keel_course_grid_position(course, slot + 1)) > 30);
        }
    }
}

TEST(a_circle_stops_at_its_radius_from_land_and_buoys)
{
    const keel_course *course = built(described());
    keel_course_contact contact;
    assert_false(keel_course_collide(course, (keel_vec2){0, 300}, (keel_vec2){0, 391}, 8, 0, &contact));
    assert_true(keel_course_collide(course, (keel_vec2){0, 300}, (keel_vec2){0, 9000}, 8, 99, &contact));
    assert_true(contact.land);
    assert_near(contact.position.y, 392, 1e-3);
    assert_near(contact.normal.y, -1, 1e-6);

    assert_true(keel_course_collide(course, (keel_vec2){480, 0}, (keel_vec2){490, 0}, 8, 0, &contact));
    assert_false(contact.land);
    assert_near(contact.position.x, 500 - KEEL_BUOY_RADIUS - 8, 1e-3);
    assert_false(
        keel_course_collide(course, (keel_vec2){480, 0}, (keel_vec2){490, 0}, 8, KEEL_BUOY_HEIGHT + 1, &contact));
}

/* The same land as `lands`, as inequalities. */
static bool ashore(keel_vec2 p)
{
    bool in_harbour = p.x > 300 && p.x < 700 && fabsf(p.y + 500) < 200 && (p.x > 620 || fabsf(p.y + 500) > 120);
    bool on_rock = fabsf(p.x - 900) + fabsf(p.y + 300) < 100;
    bool on_spit = fabsf(p.x - 1200) < (-700 - p.y) / 70;
    return in_harbour || on_rock || on_spit || fabsf(p.x - 500) > 1400 || fabsf(p.y + 500) > 900;
}

static keel_vec2 anywhere(keel_random *random)
{
    float x = keel_random_between(random, -1000, 2000);
    return (keel_vec2){x, keel_random_between(random, -1500, 500)};
}

TEST(no_shove_puts_a_circle_on_land)
{
    const keel_course *course = built(described());
    keel_random random = keel_random_stream(2, 0);
    keel_vec2 position = {0, 0};
    int contacts = 0;
    for (int i = 0; i < 50000; i++) {
        keel_vec2 probe = anywhere(&random);
        assert_int_equal(keel_course_is_land(course, probe), ashore(probe));

        keel_course_contact contact = {keel_vec2_lerp(position, probe, keel_random_unit(&random))};
        contacts += keel_course_collide(course, position, contact.position, 8, 0, &contact);
        position = contact.position;
        assert_false(ashore(position));
    }
    assert_true(contacts > 5000);
}

TEST(following_the_way_round_arrives_from_anywhere)
{
    const keel_course *course = built(described());
    keel_random random = keel_random_stream(3, 0);
    for (int trip = 0; trip < 500; trip++) {
        keel_vec2 position = anywhere(&random), goal = anywhere(&random);
        keel_course_contact contact;
        if (ashore(position) || ashore(goal) || keel_course_collide(course, goal, goal, 10, 99, &contact)) {
            continue;
        }
        for (int step = 0; keel_vec2_distance(position, goal) > 10; step++) {
            assert_true(step < 500);
            keel_vec2 way = keel_vec2_sub(keel_course_way_round(course, position, goal, 28), position);
            contact.position = keel_vec2_add_scaled(position, keel_vec2_normalize(way), 10);
            keel_course_collide(course, position, contact.position, 8, 99, &contact);
            position = contact.position;
        }
    }
}

TEST(the_way_round_never_leads_between_lands_that_touch)
{
    const keel_vec2 pier[] = {{200, 100}, {240, 100}, {240, 420}, {200, 420}};
    keel_course_desc desc = described();
    desc.lands = (keel_land_desc[]){{pier, 4}, lands[2]};
    desc.land_count = 2;
    keel_vec2 way = keel_course_way_round(built(desc), (keel_vec2){150, 380}, (keel_vec2){290, 380}, 20);
    assert_near(way.x, 200 - 20 * M_SQRT1_2, 1e-3);
    assert_near(way.y, 100 - 20 * M_SQRT1_2, 1e-3);
}

TEST(a_ramp_rises_evenly_from_foot_to_lip)
{
    const keel_course *course = built(described());
    keel_vec2 slope;
    assert_near(keel_course_ramp_height(course, (keel_vec2){120 - 5.4f, 215 + 7.2f}, &slope), 5, 1e-4);
    assert_near(slope.x, 0.2 * 0.8, 1e-6);
    assert_near(slope.y, 0.2 * 0.6, 1e-6);
    assert_near(keel_course_ramp_height(course, (keel_vec2){120 - 6.6f, 215 + 8.8f}, &slope), 0, 0);
    assert_near(keel_course_ramp_height(course, (keel_vec2){144, 233}, &slope), 0, 0);
    assert_near(slope.x, 0, 0);
}

static void assert_refused(keel_course_desc desc, const char *message)
{
    keel_error error;
    desc.file = "a.tmx";
    assert_int_equal(keel_course_size(&desc), 0);
    assert_null(keel_course_init(test_memory(1 << 16), 1 << 16, &desc, &error));
    assert_contains(error.message, message);
}

TEST(an_unsound_course_is_refused_with_its_line_and_cause)
{
    keel_course_desc desc = described();
    desc.buoy_count = 1;
    assert_refused(desc, "at least 2 buoys");
    desc.buoy_count = 2;
    desc.buoys = (keel_buoy_desc[]){buoys[0], {KEEL_GATE_DARK, {900, -300}, .line = 12}};
    assert_refused(desc, "a.tmx:12: buoy 2 is on land");
    desc.buoys = (keel_buoy_desc[]){buoys[0], {KEEL_GATE_DARK, {NAN, 0}, .line = 13}};
    assert_refused(desc, "a.tmx:13: this buoy or one of its lines is not within");
    desc.buoys = (keel_buoy_desc[]){buoys[0], buoys[0]};
    assert_refused(desc, "buoy 2 is on top of buoy 1");

    desc = described();
    desc.finish[0].y = -70;
    desc.finish_line = 4;
    assert_refused(desc, "a.tmx:4: the finish line is 10 units wide");

    desc = described();
    desc.lands = &(keel_land_desc){(keel_vec2[]){rock[0], rock[2], rock[1], rock[3]}, 4, .line = 7};
    desc.land_count = 1;
    assert_refused(desc, "a.tmx:7: this land's outline crosses itself");

    desc = described();
    desc.ramps = &(keel_ramp){.lip = {10, 0}, .width = 20, .height = 11, .line = 9};
    assert_refused(desc, "a.tmx:9: this ramp's height is 11");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_buoys_are_passed_on_the_right_and_white_ones_on_the_left),
        cmocka_unit_test(lines_run_at_any_angle_and_length),
        cmocka_unit_test(a_success_line_has_room_up_to_the_first_land),
        cmocka_unit_test(no_move_is_too_long_or_too_exact_to_count),
        cmocka_unit_test(reversing_over_a_line_gains_nothing),
        cmocka_unit_test(laps_are_timed_to_a_fraction_of_a_step),
        cmocka_unit_test(a_miss_costs_power_and_the_limit_puts_a_racer_out),
        cmocka_unit_test(standings_put_finishers_first_and_those_who_are_out_last),
        cmocka_unit_test(a_racer_on_a_wide_line_leads_one_who_is_closer_to_the_buoy_but_further_from_its_line),
        cmocka_unit_test(the_grid_is_behind_the_line_whichever_way_that_was_drawn),
        cmocka_unit_test(a_circle_stops_at_its_radius_from_land_and_buoys),
        cmocka_unit_test(no_shove_puts_a_circle_on_land),
        cmocka_unit_test(following_the_way_round_arrives_from_anywhere),
        cmocka_unit_test(the_way_round_never_leads_between_lands_that_touch),
        cmocka_unit_test(a_ramp_rises_evenly_from_foot_to_lip),
        cmocka_unit_test(an_unsound_course_is_refused_with_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
