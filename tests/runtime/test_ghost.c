#include "keel/ghost.h"

#include "support/test.h"

#include <math.h>

enum { CAPACITY = 100 };

/* Straight lines, which blending between samples follows exactly, far from the origin and through many turns. */
static keel_ghost_pose flight(float seconds)
{
    return (keel_ghost_pose){
        {-99000 + 310 * seconds, 70 - 45 * seconds}, keel_wrap_angle(4 * seconds), 30 * seconds - 9};
}

static keel_ghost recorded(int32_t tick_rate, int32_t first_tick, float seconds)
{
    keel_ghost ghost = keel_ghost_over(test_memory(CAPACITY * sizeof(keel_ghost_sample)), CAPACITY);
    float dt = 1.0f / (float)tick_rate;
    for (int32_t tick = first_tick; (float)tick * dt <= seconds; tick++) {
        keel_ghost_record(&ghost, flight((float)(tick - 1) * dt), flight((float)tick * dt), (float)tick * dt, dt);
    }
    return ghost;
}

TEST(a_ghost_retraces_its_path_at_any_tick_rate)
{
    static const int32_t rates[] = {4, 30, 50, 60, 144};
    for (int32_t i = 0; i < KEEL_COUNT_OF(rates); i++) {
        keel_ghost ghost = recorded(rates[i], 1, 5.3f);
        for (int32_t step = 0; step < 400; step++) {
            keel_ghost_pose pose, expected = flight((float)step / 80);
            assert_true(keel_ghost_pose_at(&ghost, (float)step / 80, &pose));
            assert_near(keel_vec2_distance(pose.position, expected.position), 0, 0.2);
            assert_near(keel_wrap_angle(pose.angle - expected.angle), 0, 0.001);
            assert_near(pose.height, expected.height, 0.13);
        }
    }
}

TEST(a_ghost_ends_where_it_fills_and_never_starts_late)
{
    keel_ghost_pose pose;
    keel_ghost full = recorded(60, 1, 20);
    assert_true(keel_ghost_pose_at(&full, 9.85f, &pose));
    assert_false(keel_ghost_pose_at(&full, 9.95f, &pose));
    assert_false(keel_ghost_pose_at(&full, -0.01f, &pose));
    assert_false(keel_ghost_pose_at(&full, NAN, &pose));
    assert_int_equal(recorded(60, 30, 5).count, 0);
}

TEST(a_ghost_is_saved_in_the_documented_format)
{
    keel_save save;
    keel_save_init(&save, test_memory(256), 256);
    keel_ghost_sample samples[2], loaded_samples[1];
    keel_ghost ghost = keel_ghost_over(samples, 2), loaded = keel_ghost_over(loaded_samples, 1);
    keel_ghost_pose pose = {{1, -0.25f}, KEEL_PI / 2, 4};
    keel_ghost_record(&ghost, pose, pose, 0.1f, 0.1f);
    assert_int_equal(keel_ghost_store(&ghost, &save, "lap"), KEEL_OK);
    size_t size;
    assert_memory_equal(keel_save_get_bytes(&save, "lap", &size), "\x04\x00\x08\xC0\xFF\xFF\x07\x81", 8);
    assert_int_equal(size, 16);

    assert_int_equal(keel_ghost_load(&loaded, &save, "lap"), KEEL_OK);
    assert_int_equal(loaded.count, 1);
    assert_memory_equal(loaded_samples, samples, 8);
    assert_int_equal(keel_ghost_load(&loaded, NULL, "lap"), KEEL_NOT_FOUND);
    assert_int_equal(loaded.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ghost_retraces_its_path_at_any_tick_rate),
        cmocka_unit_test(a_ghost_ends_where_it_fills_and_never_starts_late),
        cmocka_unit_test(a_ghost_is_saved_in_the_documented_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
