/* The best run on each seed, and its ghost. A ghost is a list of positions, so retuning the game cannot spoil it. */
#include "view.h"

#include "keel/format.h"
#include "keel/save.h"

#include <string.h>

#define GHOST_PREFIX "ghost."

typedef struct save_key {
    char text[KEEL_SAVE_NAME_SIZE];
} save_key;

static save_key key_for(const char *prefix, const char *level, const uint32_t *seed)
{
    save_key key;
    keel_format(key.text, sizeof key.text, seed ? "%s%s.%s" : "%s%s", prefix, level,
                keel_seed_to_text(seed ? *seed : 0).text);
    return key;
}

labyrinth_label labyrinth_describe_record(labyrinth_record record, int32_t beacons)
{
    labyrinth_label label = {{0}};
    int seconds = (int)(record.ticks / LABYRINTH_TICK_RATE), ticks = (int)(record.ticks % LABYRINTH_TICK_RATE);
    if (record.lit >= beacons) {
        keel_format(label.text, sizeof label.text, "%d:%02d.%02d", seconds / 60, seconds % 60,
                    ticks * 100 / LABYRINTH_TICK_RATE);
    } else if (record.lit > 0) {
        keel_format(label.text, sizeof label.text, "%d of %d", (int)record.lit, (int)beacons);
    }
    return label;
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

static size_t ghost_size(int32_t count)
{
    return offsetof(labyrinth_ghost, samples) + (size_t)count * 2 * sizeof(uint16_t);
}

static void load_ghost(labyrinth_ghost *ghost, const keel_save *save, const char *key)
{
    size_t size;
    const void *bytes = keel_save_get_bytes(save, key, &size);
    if (size >= ghost_size(0) && size <= sizeof *ghost) {
        memcpy(ghost, bytes, size);
        ghost->count = keel_clamp_int(ghost->count, 0, GHOST_SAMPLES);
    }
}

static bool forget_a_ghost(keel_save *save)
{
    const char *name;
    for (int32_t i = 0; (name = keel_save_name(save, i)); i++) {
        if (strncmp(name, GHOST_PREFIX, strlen(GHOST_PREFIX)) == 0) {
            keel_save_remove(save, key_for("", name, NULL).text);
            return true;
        }
    }
    return false;
}

/* Ghosts are what fills a save, so they give way; records never do. */
static void store(keel_save *save, save_key key, const void *bytes, size_t size)
{
    while (keel_save_set_bytes(save, key.text, bytes, size) == KEEL_FULL && forget_a_ghost(save)) {
    }
}

static bool beats(labyrinth_record run, labyrinth_record record)
{
    return run.lit > record.lit || (run.lit == record.lit && run.ticks < record.ticks);
}

static void weigh_run(labyrinth_records *records, keel_save *save, const labyrinth_assets *assets, int32_t lit)
{
    const char *level = assets->look->save_name;
    const labyrinth_ghost *recording = &records->recording;
    labyrinth_record run = {lit, lit > 0 ? recording->splits[lit - 1] : 0};
    records->beaten = beats(run, records->best);
    if (records->beaten) {
        store(save, key_for(GHOST_PREFIX, level, &assets->seed), recording, ghost_size(recording->count));
        store(save, key_for("best.", level, &assets->seed), &run, sizeof run);
    }
    if (beats(run, labyrinth_saved_record(save, level, NULL))) {
        store(save, key_for("best.", level, NULL), &run, sizeof run);
    }
}

void labyrinth_keep_records(const keel_scene *scene, keel_stage *stage)
{
    const labyrinth_assets *assets = scene->assets;
    const labyrinth_run *run = scene->state;
    labyrinth_records *records = &((labyrinth_view *)stage->view)->records;
    labyrinth_ghost *recording = &records->recording;
    if (stage->fresh) {
        records->best = labyrinth_saved_record(stage->save, assets->look->save_name, &assets->seed);
        load_ghost(&records->ghost, stage->save, key_for(GHOST_PREFIX, assets->look->save_name, &assets->seed).text);
        /* A fair run's view can start afresh midway. Its last beacon was lit by now, and 0 could never be beaten. */
        if (run->lit > 0) {
            recording->splits[run->lit - 1] = run->ticks;
        }
    }
    if (run->ticks == recording->count * GHOST_TICKS && recording->count < GHOST_SAMPLES) {
        recording->samples[recording->count].x = (uint16_t)keel_round_to_int(run->orb.position.x);
        recording->samples[recording->count++].y = (uint16_t)keel_round_to_int(run->orb.position.y);
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        int32_t kind = stage->events[i].kind;
        if (kind == EVENT_BEACON || kind == EVENT_WON) {
            recording->splits[run->lit - 1] = run->ticks;
        }
        if ((kind == EVENT_WON || kind == EVENT_LOST) && stage->fair) {
            weigh_run(records, stage->save, assets, run->lit);
        }
    }
}

/* The coordinate nearest to `near` that has these low bits. */
static float unwrap(uint16_t low_bits, float near)
{
    int32_t whole = keel_round_to_int(near), ahead = (uint16_t)(low_bits - whole + 0x8000) - 0x8000;
    return (float)(whole + ahead);
}

bool labyrinth_ghost_position(const labyrinth_painter *painter, keel_vec2 *position)
{
    const labyrinth_ghost *ghost = &painter->view->records.ghost;
    float at = ((float)painter->run->ticks - 1 + painter->fraction) / GHOST_TICKS;
    int32_t index = keel_floor_to_int(at);
    if (painter->run->phase != PHASE_ROLLING || index < 0 || index + 1 >= ghost->count) {
        return false;
    }
    keel_vec2 a = {unwrap(ghost->samples[index].x, painter->orb.x), unwrap(ghost->samples[index].y, painter->orb.y)};
    keel_vec2 b = {unwrap(ghost->samples[index + 1].x, a.x), unwrap(ghost->samples[index + 1].y, a.y)};
    *position = keel_vec2_lerp(a, b, at - (float)index);
    return true;
}
