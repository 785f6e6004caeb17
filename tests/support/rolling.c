#include "support/rolling.h"

#include "labyrinth/labyrinth.h"
#include "support/test.h"

keel_session *test_labyrinth(const char *level, uint32_t seed)
{
    static _Alignas(KEEL_ARENA_ALIGNMENT) uint8_t memory[2 << 20];
    keel_error error = {0};
    keel_session *session =
        keel_session_init(memory, sizeof memory, &(keel_session_desc){.game = &labyrinth_game}, &error);
    if (!session || keel_session_start(session, &(keel_start){level, seed}, &error) != KEEL_OK) {
        fail_msg("%s", error.message);
    }
    return session;
}

labyrinth_run *test_labyrinth_run(keel_session *session)
{
    return (labyrinth_run *)keel_session_scene(session)->state;
}

void test_labyrinth_place(keel_session *session, keel_vec2 position)
{
    labyrinth_run *run = test_labyrinth_run(session);
    run->orb = keel_roller_at(position);
    run->phase = PHASE_ROLLING;
    run->clock = 20;
    run->falling = run->resting = run->leaping = 0;
}

void test_labyrinth_steer(keel_session *session, float x, float y)
{
    keel_input input = {0};
    keel_input_set_axis(&input, 0, AXIS_X, x);
    keel_input_set_axis(&input, 0, AXIS_Y, y);
    assert_int_equal(keel_session_tick(session, &input, NULL), KEEL_OK);
}
