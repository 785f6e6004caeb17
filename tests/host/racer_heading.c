/* racer_heading REPLAY: prints how many degrees clockwise the player's craft turned, in all, during a recorded race. */
#include "keel/import.h"
#include "keel/replay.h"
#include "racer/race.h"
#include "racer/racer.h"

#include <stdio.h>
#include <stdlib.h>

static float heading_in(keel_session *session)
{
    const racer_race *race = keel_session_scene(session)->state;
    return race->riders[RACER_PLAYER].craft.pose.heading;
}

int main(int argc, char **argv)
{
    static max_align_t memory[1 << 19];
    keel_session *session = keel_session_init(memory, sizeof memory, &(keel_session_desc){.game = &racer_game}, NULL);
    size_t size = 0;
    void *bytes = argc == 2 ? keel_file_read(argv[1], 1 << 24, &size, NULL) : NULL;
    keel_replay replay;
    bool playing = session && bytes && keel_replay_open(&replay, bytes, size, NULL) == KEEL_OK &&
                   keel_replay_start(&replay, session, NULL) == KEEL_OK;
    float turned = 0;
    while (playing && !replay.ended) {
        float before = heading_in(session);
        playing = keel_replay_tick(&replay, session, NULL) == KEEL_OK;
        turned += keel_wrap_angle(heading_in(session) - before);
    }
    free(bytes);
    printf("%d\n", keel_round_to_int(turned * 360 / KEEL_TAU));
    return playing && !replay.differs ? 0 : 1;
}
