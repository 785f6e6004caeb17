#include "support/test.h"

#include "keel/random.h"
#include "keel/stream.h"

#include <math.h>

static const keel_stream_desc desc = {.cell_size = 80, .view = {400, 240}, .margin = 40};

static keel_stream *new_stream(void)
{
    size_t size = keel_stream_size(&desc);
    return keel_stream_init(test_memory(size), size, &desc);
}

static float distance_to(keel_cell cell, keel_vec2 point)
{
    return hypotf((float)cell.x * 80 + 40 - point.x, (float)cell.y * 80 + 40 - point.y);
}

TEST(segments_spawn_under_the_budget_and_nearest_first)
{
    keel_stream *stream = new_stream();
    keel_vec2 center = {-110, 30};
    float last = 0;
    for (int32_t spawned = 1; spawned <= 7 * 5; spawned++) { /* x from -350 to 130, and y from -130 to 190 */
        keel_stream_update(stream, center, 0, 1);
        assert_int_equal(keel_stream_spawned(stream).count, 1);
        assert_int_equal(keel_stream_waiting(stream), 7 * 5 - spawned);
        float distance = distance_to(keel_stream_spawned(stream).tiles[0].cell, center);
        assert_true(distance >= last);
        last = distance;
    }
    keel_stream_update(stream, center, 0, 1);
    assert_int_equal(keel_stream_spawned(stream).count, 0);
}

TEST(the_margin_has_each_segment_ready_before_it_shows)
{
    keel_stream *stream = new_stream();
    for (int32_t tick = 0; tick < 2000; tick++) {
        keel_vec2 center = {(float)tick * -5, (float)tick * 3};
        keel_stream_update(stream, center, 0, tick == 0 ? KEEL_STREAM_ALL : 2);
        for (int32_t y = (int32_t)floorf((center.y - 120) / 80); (float)y * 80 < center.y + 120; y++) {
            for (int32_t x = (int32_t)floorf((center.x - 200) / 80); (float)x * 80 < center.x + 200; x++) {
                assert_true(keel_stream_slot(stream, (keel_cell){x, y}) >= 0);
            }
        }
    }
}

/* A pool that is kept by the events alone must match the stream, through turns, teleports and starved budgets. */
TEST(events_account_for_every_slot_of_the_pool)
{
    struct {
        keel_cell cell;
        bool used;
    } pool[64] = {0};
    int32_t capacity = keel_stream_capacity(&desc), recycled = 0;
    assert_in_range(capacity, 35, 64);
    keel_stream *stream = new_stream();
    keel_random random = keel_random_stream(4, 0);
    keel_vec2 center = {0, 0};
    for (int32_t tick = 0; tick < 20000; tick++) {
        center.x += keel_random_between(&random, -1, 1) * (tick % 97 == 0 ? 900.0f : 30.0f);
        center.y += keel_random_between(&random, -30, 30);
        int32_t budget = keel_random_below(&random, 6) - 1;
        assert_int_equal(keel_stream_update(stream, center, (float)tick / 50, budget), KEEL_OK);
        keel_cover_tiles gone = keel_stream_recycled(stream), come = keel_stream_spawned(stream);
        assert_true(come.count <= keel_max_int(budget, 0));
        assert_true(come.count >= budget || keel_stream_waiting(stream) == 0);
        for (int32_t i = 0; i < gone.count; i++, recycled++) {
            assert_true(pool[gone.tiles[i].slot].used);
            assert_memory_equal(&pool[gone.tiles[i].slot].cell, &gone.tiles[i].cell, sizeof(keel_cell));
            assert_int_equal(keel_stream_slot(stream, gone.tiles[i].cell), -1);
            pool[gone.tiles[i].slot].used = false;
        }
        for (int32_t i = 0; i < come.count; i++) {
            assert_in_range(come.tiles[i].slot, 0, capacity - 1);
            assert_false(pool[come.tiles[i].slot].used);
            pool[come.tiles[i].slot].cell = come.tiles[i].cell;
            pool[come.tiles[i].slot].used = true;
        }
        for (int32_t slot = 0; slot < capacity; slot++) {
            assert_true(!pool[slot].used || keel_stream_slot(stream, pool[slot].cell) == slot);
        }
    }
    assert_true(recycled > 10000);
}

TEST(bad_numbers_are_refused)
{
    assert_int_equal(keel_stream_size(NULL), 0);
    assert_int_equal(keel_stream_size(&(keel_stream_desc){80, {400, 240}, -1}), 0);
    assert_int_equal(keel_stream_size(&(keel_stream_desc){NAN, {400, 240}, 0}), 0);
    assert_null(keel_stream_init(test_memory(64), 64, &desc));
    keel_stream *stream = new_stream();
    keel_stream_update(stream, (keel_vec2){0, 0}, 0, KEEL_STREAM_ALL);
    assert_int_equal(keel_stream_update(stream, (keel_vec2){NAN, 0}, 0, 1), KEEL_RANGE);
    assert_int_equal(keel_stream_spawned(stream).count + keel_stream_recycled(stream).count, 0);
    assert_true(keel_stream_slot(stream, (keel_cell){0, 0}) >= 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_spawn_under_the_budget_and_nearest_first),
        cmocka_unit_test(the_margin_has_each_segment_ready_before_it_shows),
        cmocka_unit_test(events_account_for_every_slot_of_the_pool),
        cmocka_unit_test(bad_numbers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
