#include "keel/actors.h"
#include "keel/random.h"
#include "support/test.h"

static keel_actors *pool_of(int32_t capacity)
{
    keel_actors_desc desc = {.capacity = capacity, .item_size = sizeof(int32_t)};
    return keel_actors_init(test_memory(keel_actors_size(&desc)), keel_actors_size(&desc), &desc);
}

static keel_actor add(keel_actors *actors, int32_t value)
{
    keel_actor actor;
    assert_int_equal(keel_actors_add(actors, &actor), KEEL_OK);
    int32_t *item = keel_actors_item(actors, actor);
    assert_int_equal(*item, 0);
    *item = value;
    return actor;
}

/* The items' digits, in the order in which they run. */
static int32_t digits_of(const keel_actors *actors)
{
    int32_t digits = 0;
    for (keel_actor_cursor at = {0}; keel_actors_next(actors, &at);) {
        digits = digits * 10 + *(const int32_t *)at.item;
    }
    return digits;
}

TEST(a_reused_slot_runs_last_and_does_not_answer_to_the_old_handle)
{
    keel_actors *actors = pool_of(3);
    keel_actor first = add(actors, 1);
    add(actors, 2);
    add(actors, 3);
    keel_actors_remove(actors, first);
    keel_actors_end_tick(actors);
    keel_actor fourth = add(actors, 4);
    assert_int_equal(keel_actors_slot(actors, fourth), 0);
    assert_int_equal(keel_actors_in_slot(actors, 0).id, fourth.id);
    assert_int_equal(digits_of(actors), 234);
    assert_null(keel_actors_item(actors, first));
    assert_int_equal(keel_actors_remove(actors, first), KEEL_NOT_FOUND);
    assert_true(keel_actors_is_alive(actors, fourth));
}

TEST(one_removed_in_mid_tick_is_passed_over_but_keeps_its_slot_until_the_end)
{
    keel_actors *actors = pool_of(4);
    add(actors, 1);
    keel_actor victim = add(actors, 2), spare;
    add(actors, 3);
    int32_t seen = 0;
    for (keel_actor_cursor at = {0}; keel_actors_next(actors, &at);) {
        if (seen == 0) {
            assert_int_equal(keel_actors_remove(actors, victim), KEEL_OK);
            add(actors, 4);
        }
        seen = seen * 10 + *(int32_t *)at.item;
    }
    assert_int_equal(seen, 13);
    assert_false(keel_actors_is_alive(actors, victim));
    assert_int_equal(*(int32_t *)keel_actors_item(actors, victim), 2);
    assert_int_equal(keel_actors_add(actors, &spare), KEEL_FULL);
    assert_int_equal(spare.id, 0);
    keel_actors_end_tick(actors);
    add(actors, 5);
    assert_int_equal(digits_of(actors), 1345);
}

TEST(a_large_pool_fills_and_refuses_made_up_handles)
{
    keel_actors_desc desc = {.capacity = KEEL_ACTORS_MAX / 2 + 1};
    keel_actors *actors = keel_actors_init(test_memory(keel_actors_size(&desc)), keel_actors_size(&desc), &desc);
    keel_actor actor, first;
    keel_actors_add(actors, &first);
    while (keel_actors_add(actors, &actor) == KEEL_OK) {
    }
    assert_int_equal(keel_actors_count(actors), desc.capacity);
    assert_false(keel_actors_is_alive(actors, (keel_actor){0}));
    assert_false(keel_actors_is_alive(actors, (keel_actor){0xFFFFFFFFu}));
    assert_true(keel_actors_is_alive(actors, first));
}

TEST(bad_descriptors_and_short_memory_are_refused)
{
    assert_int_equal(keel_actors_size(&(keel_actors_desc){.capacity = 0}), 0);
    assert_int_equal(keel_actors_size(&(keel_actors_desc){.capacity = KEEL_ACTORS_MAX + 1}), 0);
    assert_int_equal(keel_actors_size(&(keel_actors_desc){.capacity = 2, .item_size = SIZE_MAX / 2 + 1}), 0);
    keel_actors_desc desc = {.capacity = 8};
    assert_null(keel_actors_init(test_memory(1000), keel_actors_size(&desc) - 1, &desc));
}

TEST(random_use_matches_a_plain_list)
{
    enum { CAPACITY = 37, STEPS = 20000 };
    static keel_actor ever[STEPS];
    static bool living[STEPS];
    keel_actors *actors = pool_of(CAPACITY);
    keel_random random = keel_random_stream(1, 0);
    int32_t added = 0, held = 0, oldest = 0;
    for (int32_t step = 0; step < STEPS; step++) {
        int32_t choice = keel_random_below(&random, 10);
        if (choice < 4 && held < CAPACITY) {
            ever[added] = add(actors, added + 1);
            living[added++] = true;
            held++;
        } else if (choice < 9 && added > 0) {
            int32_t victim =
                choice == 8 ? oldest - (oldest == added) : added - 1 - keel_random_below(&random, added) % 60;
            assert_int_equal(keel_actors_remove(actors, ever[victim]), living[victim] ? KEEL_OK : KEEL_NOT_FOUND);
            living[victim] = false;
        } else {
            keel_actors_end_tick(actors);
            held = keel_actors_count(actors);
        }
        keel_actor_cursor at = {0};
        for (int32_t i = oldest; i < added; i++) {
            oldest += i == oldest && !living[i];
            if (living[i]) {
                assert_true(keel_actors_next(actors, &at));
                assert_int_equal(at.actor.id, ever[i].id);
                assert_int_equal(*(int32_t *)at.item, i + 1);
            }
        }
        assert_false(keel_actors_next(actors, &at));
    }
    assert_true(added > 50 * CAPACITY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reused_slot_runs_last_and_does_not_answer_to_the_old_handle),
        cmocka_unit_test(one_removed_in_mid_tick_is_passed_over_but_keeps_its_slot_until_the_end),
        cmocka_unit_test(a_large_pool_fills_and_refuses_made_up_handles),
        cmocka_unit_test(bad_descriptors_and_short_memory_are_refused),
        cmocka_unit_test(random_use_matches_a_plain_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
