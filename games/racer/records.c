/* Best times, and the ghost of the best lap. The ghost is a list of poses, so retuning the game cannot spoil it. */
#include "view.h"

#include "keel/format.h"
#include "keel/save.h"

#include <string.h>

#define STEPS_PER_UNIT 4.0f
#define STEPS_PER_RADIAN (32767 / KEEL_PI)

typedef struct save_key {
    char text[KEEL_SAVE_NAME_SIZE];
} save_key;

static save_key key_for(const char *course, const char *record)
{
    save_key key;
    keel_format(key.text, sizeof key.text, "%s.%s", course, record);
    return key;
}

float racer_saved_time(const keel_save *save, const char *course, const char *record)
{
    return keel_clamp(keel_save_get_float(save, key_for(course, record).text, 0), 0, 36000);
}

static void load_records(racer_records *records, const keel_save *save, const char *course)
{
    records->lap = racer_saved_time(save, course, "lap");
    records->race = racer_saved_time(save, course, "race");
    size_t size;
    const void *ghost = keel_save_get_bytes(save, key_for(course, "ghost").text, &size);
    if (ghost && size <= sizeof records->ghost.samples) {
        memcpy(records->ghost.samples, ghost, size);
        records->ghost.count = (int32_t)(size / sizeof(racer_ghost_sample));
    }
}

static int16_t to_steps(float value)
{
    return (int16_t)keel_round_to_int(keel_clamp(value, -32767, 32767));
}

static keel_vec2 finish_of(const racer_assets *assets)
{
    return assets->gates[assets->gate_count - 1].position;
}

/* Each sample falls between two ticks, so it is blended from both. */
static void record_pose(racer_ghost *recording, const keel_scene *scene, const racer_rider *player)
{
    float late = player->progress.this_lap - (float)recording->count / GHOST_RATE;
    if (late < 0 || late > 2 * scene->dt || recording->count == GHOST_SAMPLES) {
        return;
    }
    keel_craft_pose pose = keel_craft_blend(&player->craft, 1 - late / scene->dt);
    keel_vec2 offset = keel_vec2_scale(keel_vec2_sub(pose.position, finish_of(scene->assets)), STEPS_PER_UNIT);
    recording->samples[recording->count++] =
        (racer_ghost_sample){to_steps(offset.x), to_steps(offset.y), to_steps(pose.height * STEPS_PER_UNIT),
                             to_steps(pose.heading * STEPS_PER_RADIAN)};
}

static bool beats(float seconds, float record)
{
    return record == 0 || seconds < record;
}

int32_t racer_cups_won(const keel_save *save)
{
    return keel_clamp_int(keel_save_get_int(save, "cups_won", 0), 0, 9999);
}

static void weigh_event(racer_records *records, keel_save *save, const char *course, keel_event event)
{
    if (event.kind == EVENT_LAP && beats(event.strength, records->lap)) {
        records->lap = event.strength;
        records->new_lap = true;
        records->ghost = records->recording;
        keel_save_set_float(save, key_for(course, "lap").text, records->lap);
        keel_save_set_bytes(save, key_for(course, "ghost").text, records->ghost.samples,
                            (size_t)records->ghost.count * sizeof(racer_ghost_sample));
    } else if (event.kind == EVENT_FINISH && beats(event.strength, records->race)) {
        records->race = event.strength;
        records->new_race = true;
        keel_save_set_float(save, key_for(course, "race").text, records->race);
    }
}

/* A cup counts once, however often its last race is restarted. Only the save outlives a restart, so the mark is there
 * until a first race begins. */
static void count_cup(keel_save *save, const racer_carry *carry, keel_event event)
{
    if (event.kind == EVENT_COUNTDOWN && carry->races_run == 0) {
        keel_save_remove(save, "cup_counted");
    } else if (event.kind == EVENT_CUP && !keel_save_get_int(save, "cup_counted", 0)) {
        keel_save_set_int(save, "cups_won", racer_cups_won(save) + 1);
        keel_save_set_int(save, "cup_counted", 1);
    }
}

void racer_keep_records(const keel_scene *scene, keel_stage *stage)
{
    const char *course = ((const racer_assets *)scene->assets)->look->save_name;
    racer_records *records = &((racer_view *)stage->view)->records;
    if (stage->fresh) {
        load_records(records, stage->save, course);
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        keel_event event = stage->events[i];
        if (event.subject == RACER_PLAYER && stage->fair) {
            weigh_event(records, stage->save, course, event);
            count_cup(stage->save, scene->carry, event);
        }
        if (event.subject == RACER_PLAYER && event.kind == EVENT_LAP) {
            records->recording.count = 0;
        }
    }
    record_pose(&records->recording, scene, &((const racer_race *)scene->state)->riders[RACER_PLAYER]);
}

bool racer_ghost_pose(const racer_painter *painter, keel_craft_pose *pose)
{
    const keel_course_progress *player = &painter->race->riders[RACER_PLAYER].progress;
    const racer_ghost *ghost = &painter->view->records.ghost;
    float at = (player->this_lap - (1 - painter->fraction) * painter->scene->dt) * GHOST_RATE;
    int32_t index = keel_floor_to_int(at);
    bool trial = ((const racer_carry *)painter->scene->carry)->mode == MODE_TRIAL;
    if (!trial || player->status != KEEL_COURSE_RACING || at <= 0 || index + 1 >= ghost->count) {
        return false;
    }
    racer_ghost_sample a = ghost->samples[index], b = ghost->samples[index + 1];
    float fraction = at - (float)index;
    keel_vec2 offset = keel_vec2_lerp((keel_vec2){a.x, a.y}, (keel_vec2){b.x, b.y}, fraction);
    *pose = (keel_craft_pose){
        keel_vec2_add_scaled(finish_of(painter->assets), offset, 1 / STEPS_PER_UNIT),
        keel_lerp_angle((float)a.heading / STEPS_PER_RADIAN, (float)b.heading / STEPS_PER_RADIAN, fraction),
        keel_lerp(a.height, b.height, fraction) / STEPS_PER_UNIT};
    return true;
}
