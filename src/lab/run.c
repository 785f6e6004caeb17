#include "lab/run.h"

#include <math.h>
#include <string.h>

void keel_run_begin(keel_run *run, const keel_study *study, int64_t job)
{
    memset(run, 0, offsetof(keel_run, places));
    run->job = job;
    run->outcome = keel_study_crashed(study);
    for (int32_t i = 0; i < KEEL_MAX_METRICS; i++) {
        run->metrics[i] = NAN;
    }
}

static const char *name_at(const char *const *names, int32_t index)
{
    for (; names && *names && index > 0; index--) {
        names++;
    }
    return names && index == 0 ? *names : NULL;
}

static void note_places(keel_run *run, const keel_study *study, keel_session *session)
{
    int32_t count = 0;
    const keel_event *events = keel_session_events(session, &count);
    for (int32_t i = 0; i < count && study->events.count > 0 && run->place_count < KEEL_RUN_MAX_PLACES; i++) {
        const keel_game *game = keel_session_scene(session)->level->game;
        int32_t event = keel_names_find(&study->events, name_at(game->events, events[i].kind));
        if (event >= 0) {
            keel_cell position = {keel_round_to_int(events[i].position.x), keel_round_to_int(events[i].position.y)};
            run->places[run->place_count++] = (keel_place){event, position};
        }
    }
}

bool keel_run_follow(keel_run *run, const keel_study *study, keel_session *session)
{
    /* A heat map is of one level, so it stops where the run leaves its first. */
    run->ticks = keel_session_ticks(session);
    if (keel_session_scene(session)->tick == run->ticks) {
        note_places(run, study, session);
    }
    keel_result result;
    bool decided = keel_session_result(session, &result);
    if (!decided && run->ticks < study->tick_limit) {
        return false;
    }
    run->hash = keel_session_hash(session);
    bool declared = result.outcome >= 0 && result.outcome < keel_study_timeout(study);
    run->outcome = !decided ? keel_study_timeout(study) : declared ? result.outcome : keel_study_crashed(study);
    for (int32_t i = 0; decided && i < KEEL_MAX_METRICS; i++) {
        run->metrics[i] = isfinite(result.metrics[i]) ? result.metrics[i] + 0.0f : NAN;
    }
    return true;
}
