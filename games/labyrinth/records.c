/* The best run on each seed, and its ghost. */
#include "view.h"

#include "keel/format.h"
#include "keel/save.h"

#include <string.h>

#define GHOST_PREFIX "ghost."
#define SPLITS_PREFIX "splits."

static keel_label key_for(const char *prefix, const char *level, const uint32_t *seed)
{
    return keel_label_of(seed ? "%s%s.%s" : "%s%s", prefix, level, keel_seed_to_text(seed ? *seed : 0).text);
}

keel_label labyrinth_describe_record(labyrinth_record record, int32_t beacons)
{
    if (record.lit >= beacons) {
        return keel_label_of_time((float)record.ticks / LABYRINTH_TICK_RATE, 2);
    }
    return record.lit > 0 ? keel_label_of("%d of %d", (int)record.lit, (int)beacons) : (keel_label){""};
}

labyrinth_record labyrinth_saved_record(const keel_save *save, const char *level, const uint32_t *seed)
{
    labyrinth_record record = {0};
    size_t size;
    const void *bytes = keel_save_get_bytes(save, key_for("best.", level, seed).text, &size);
    if (size == sizeof record) {
        memcpy(&record, bytes, size);
    }
    return record;
}

static void load_ghost(labyrinth_ghost *ghost, const keel_save *save, const char *level, uint32_t seed)
{
    size_t size;
    const void *splits = keel_save_get_bytes(save, key_for(SPLITS_PREFIX, level, &seed).text, &size);
    if (size == sizeof ghost->splits) {
        memcpy(ghost->splits, splits, size);
    }
    ghost->path = keel_ghost_over(ghost->samples, GHOST_SAMPLES);
    keel_ghost_load(&ghost->path, save, key_for(GHOST_PREFIX, level, &seed).text);
}

static bool forget_a_ghost(keel_save *save)
{
    const char *name;
    for (int32_t i = 0; (name = keel_save_name(save, i)); i++) {
        if (strncmp(name, GHOST_PREFIX, strlen(GHOST_PREFIX)) == 0) {
            keel_label run = keel_label_of("%s", name + strlen(GHOST_PREFIX));
            keel_save_remove(save, key_for(GHOST_PREFIX, run.text, NULL).text);
            keel_save_remove(save, key_for(SPLITS_PREFIX, run.text, NULL).text);
            return true;
        }
    }
    return false;
}

/* Ghosts are what fills a save, so they give way; records never do. */
static void store(keel_save *save, keel_label key, const void *bytes, size_t size)
{
    while (keel_save_set_bytes(save, key.text, bytes, size) == KEEL_FULL && forget_a_ghost(save)) {
    }
}

static void store_ghost(const labyrinth_ghost *ghost, keel_save *save, const char *level, uint32_t seed)
{
    while (keel_ghost_store(&ghost->path, save, key_for(GHOST_PREFIX, level, &seed).text) == KEEL_FULL &&
           forget_a_ghost(save)) {
    }
    store(save, key_for(SPLITS_PREFIX, level, &seed), ghost->splits, sizeof ghost->splits);
}

static bool beats(labyrinth_record run, labyrinth_record record)
{
    return run.lit > record.lit || (run.lit == record.lit && run.ticks < record.ticks);
}

static void weigh_run(labyrinth_records *records, keel_save *save, const char *level, uint32_t seed, int32_t lit)
{
    const labyrinth_ghost *recording = &records->recording;
    labyrinth_record run = {lit, lit > 0 ? recording->splits[lit - 1] : 0};
    records->beaten = beats(run, records->best);
    if (records->beaten) {
        store_ghost(recording, save, level, seed);
        store(save, key_for("best.", level, &seed), &run, sizeof run);
    }
    if (beats(run, labyrinth_saved_record(save, level, NULL))) {
        store(save, key_for("best.", level, NULL), &run, sizeof run);
    }
}

void labyrinth_keep_records(const keel_scene *scene, keel_stage *stage)
{
    const labyrinth_assets *assets = scene->assets;
    const labyrinth_run *run = scene->state;
    const char *level = scene->level->save_name;
    labyrinth_records *records = &((labyrinth_view *)stage->view)->records;
    labyrinth_ghost *recording = &records->recording;
    if (stage->fresh) {
        records->best = labyrinth_saved_record(stage->save, level, &assets->seed);
        load_ghost(&records->ghost, stage->save, level, assets->seed);
        recording->path = keel_ghost_over(recording->samples, GHOST_SAMPLES);
        /* A fair run's view can start afresh midway. Its last beacon was lit by now, and 0 could never be beaten. */
        if (run->lit > 0) {
            recording->splits[run->lit - 1] = run->ticks;
        }
    }
    keel_ghost_record(&recording->path, (keel_ghost_pose){.position = run->orb.previous},
                      (keel_ghost_pose){.position = run->orb.position}, (float)run->ticks * scene->dt, scene->dt);
    for (int32_t i = 0; i < stage->event_count; i++) {
        int32_t kind = stage->events[i].kind;
        if (kind == EVENT_BEACON || kind == EVENT_WON) {
            recording->splits[run->lit - 1] = run->ticks;
        }
        if ((kind == EVENT_WON || kind == EVENT_LOST) && stage->fair) {
            weigh_run(records, stage->save, level, assets->seed, run->lit);
        }
    }
}

bool labyrinth_ghost_position(const labyrinth_painter *painter, keel_vec2 *position)
{
    float seconds = ((float)painter->run->ticks - 1 + painter->fraction) * painter->scene->dt;
    keel_ghost_pose pose;
    if (painter->run->phase != PHASE_ROLLING ||
        !keel_ghost_pose_at(&painter->view->records.ghost.path, seconds, &pose)) {
        return false;
    }
    *position = pose.position;
    return true;
}
