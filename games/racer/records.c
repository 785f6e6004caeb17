/* Best times, stars for wins, and the ghost of the best lap. */
#include "view.h"

#include "keel/format.h"
#include "keel/save.h"

static keel_label key_for(const char *course, const char *record)
{
    return keel_label_of("%s.%s", course, record);
}

float racer_saved_time(const keel_save *save, const char *course, const char *record)
{
    return keel_clamp(keel_save_get_float(save, key_for(course, record).text, 0), 0, 36000);
}

int32_t racer_stars_for(int32_t rivals)
{
    return rivals == RIVALS_RELAXED ? 1 : rivals == RIVALS_KEEN ? 2 : RACER_STARS;
}

int32_t racer_saved_stars(const keel_save *save, const char *course)
{
    return keel_clamp_int(keel_save_get_int(save, key_for(course, "stars").text, 0), 0, RACER_STARS);
}

static void load_records(racer_records *records, const keel_save *save, const char *course)
{
    records->lap = racer_saved_time(save, course, "lap");
    records->race = racer_saved_time(save, course, "race");
    records->stars = racer_saved_stars(save, course);
    records->ghost = keel_ghost_over(records->samples[0], GHOST_SAMPLES);
    records->recording = keel_ghost_over(records->samples[1], GHOST_SAMPLES);
    keel_ghost_load(&records->ghost, save, key_for(course, "ghost").text);
}

static keel_ghost_pose ghost_pose_of(keel_craft_pose pose)
{
    return (keel_ghost_pose){.position = pose.position, .angle = pose.heading, .height = pose.height};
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
        keel_ghost outdone = records->ghost;
        records->ghost = records->recording;
        records->recording = outdone;
        keel_save_set_float(save, key_for(course, "lap").text, records->lap);
        keel_ghost_store(&records->ghost, save, key_for(course, "ghost").text);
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

static void award_stars(racer_records *records, keel_save *save, const keel_scene *scene, keel_event event)
{
    const racer_race *race = scene->state;
    const char *course = scene->level->save_name;
    int32_t order[RACER_MAX_RIDERS] = {0}, stars = racer_stars_for(((const racer_carry *)scene->carry)->rivals);
    if (event.kind == EVENT_CUP) {
        keel_save_raise_int(save, key_for(RACER_CUP, "stars").text, stars);
    } else if (event.kind == EVENT_FINISH && race->rider_count > 1) {
        racer_standings(race, order);
        keel_save_raise_int(save, key_for(course, "stars").text, order[0] == RACER_PLAYER ? stars : 0);
        records->stars = racer_saved_stars(save, course);
    }
}

void racer_keep_records(const keel_scene *scene, keel_stage *stage)
{
    const char *course = scene->level->save_name;
    racer_records *records = &((racer_view *)stage->view)->records;
    if (stage->fresh) {
        load_records(records, stage->save, course);
    }
    for (int32_t i = 0; i < stage->event_count; i++) {
        keel_event event = stage->events[i];
        if (event.subject == RACER_PLAYER && stage->fair) {
            weigh_event(records, stage->save, course, event);
            award_stars(records, stage->save, scene, event);
            count_cup(stage->save, scene->carry, event);
        }
        if (event.subject == RACER_PLAYER && event.kind == EVENT_LAP) {
            records->recording.count = 0;
        }
    }
    const racer_rider *player = &((const racer_race *)scene->state)->riders[RACER_PLAYER];
    keel_ghost_record(&records->recording, ghost_pose_of(player->craft.previous), ghost_pose_of(player->craft.pose),
                      player->progress.this_lap, scene->dt);
}

bool racer_ghost_pose(const racer_painter *painter, keel_craft_pose *pose)
{
    const keel_course_progress *player = &painter->race->riders[RACER_PLAYER].progress;
    float seconds = player->this_lap - (1 - painter->fraction) * painter->scene->dt;
    bool trial = ((const racer_carry *)painter->scene->carry)->mode == MODE_TRIAL;
    keel_ghost_pose ghost;
    if (!trial || player->status != KEEL_COURSE_RACING || seconds <= 0 ||
        !keel_ghost_pose_at(&painter->view->records.ghost, seconds, &ghost)) {
        return false;
    }
    *pose = (keel_craft_pose){.position = ghost.position, .heading = ghost.angle, .height = ghost.height};
    return true;
}
