/* However much has been explored, a tick costs the same. */
#include "support/allocations.h"
#include "support/instructions.h"
#include "support/rolling.h"
#include "support/test.h"

#include "runtime/session_private.h"

#include <stdlib.h>

enum { EXPLORED = 100000, ROW = 400, MEASURED_TICKS = 240, MEASURED_ROW = -40 };

/* Visits a new cell each tick, to and fro, well away from the beacon and from the stretch that is measured. */
static void explore(keel_session *session, int32_t cells)
{
    for (int32_t i = 0; i < cells; i++) {
        int32_t y = i / ROW, x = y % 2 ? ROW - 1 - i % ROW : i % ROW;
        test_labyrinth_place(session, labyrinth_middle_of((keel_cell){x - ROW / 2, y < 200 ? 250 - y : y - 450}));
        test_labyrinth_steer(session, 0, 0);
    }
}

/* Rolls on a little from each of a line of fresh cells, so that segments stream in and out. */
static void roll_on(void *session)
{
    for (int32_t tick = 0; tick < MEASURED_TICKS; tick++) {
        if (tick % 20 == 0) {
            test_labyrinth_place(session, labyrinth_middle_of((keel_cell){tick / 20, MEASURED_ROW}));
        }
        test_labyrinth_steer(session, 1, 0.4f);
    }
}

static keel_session *after_exploring(int32_t cells)
{
    keel_session *session = test_labyrinth("deep", 1);
    keel_tunables_set(keel_session_tunables(session), "stream.budget", "1", NULL);
    explore(session, cells);
    for (int32_t tick = 0; tick < 100; tick++) { /* lets the pool fill */
        test_labyrinth_place(session, labyrinth_middle_of((keel_cell){0, MEASURED_ROW}));
        test_labyrinth_steer(session, 0, 0);
    }
    return session;
}

TEST(after_exploring_100000_cells_a_tick_takes_the_same_instructions)
{
    double fresh = test_instructions("0"), explored = test_instructions("100000");
    print_message("%.0f instructions a tick, then %.0f\n", fresh / MEASURED_TICKS, explored / MEASURED_TICKS);
    assert_near(explored / fresh, 1, 0.05);
}

TEST(after_exploring_100000_cells_the_game_takes_the_same_memory)
{
    keel_session *session = after_exploring(0);
    size_t used = session->arena.high_water, snapshot = keel_session_snapshot_size(session);
    print_message("%zu bytes, of which %zu are state\n", used, snapshot);
    size_t before = allocations;
    explore(session, EXPLORED);
    assert_true(test_labyrinth_run(session)->cells > EXPLORED);
    assert_int_equal(allocations, before);
    assert_int_equal(session->arena.high_water, used);
    assert_int_equal(keel_session_snapshot_size(session), snapshot);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        test_count(roll_on, after_exploring((int32_t)strtol(argv[1], NULL, 10)));
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_exploring_100000_cells_a_tick_takes_the_same_instructions),
        cmocka_unit_test(after_exploring_100000_cells_the_game_takes_the_same_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
