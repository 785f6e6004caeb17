/* Each level's five best scores, and its stars. */
#include "view.h"

#include "keel/format.h"

static keel_label score_key(const char *level, int32_t place)
{
    return keel_label_of("%s.score%d", level, (int)place + 1);
}

porpoise_scores porpoise_saved_scores(const keel_save *save, const char *level)
{
    porpoise_scores scores = {
        .stars = keel_clamp_int(keel_save_get_int(save, keel_label_of("%s.stars", level).text, 0), 0, 3)};
    for (int32_t place = 0; place < PORPOISE_HIGH_SCORES; place++) {
        scores.best[place] = keel_max_int(keel_save_get_int(save, score_key(level, place).text, 0), 0);
    }
    return scores;
}

/* Returns the score's place from 1, or 0 if it has none. */
static int32_t enter(keel_save *save, const char *level, int32_t score)
{
    porpoise_scores old = porpoise_saved_scores(save, level);
    int32_t place = PORPOISE_HIGH_SCORES;
    for (; place > 0 && score > old.best[place - 1]; place--) {
        int32_t above = place > 1 ? old.best[place - 2] : score;
        keel_save_set_int(save, score_key(level, place - 1).text, keel_min_int(score, above));
    }
    return place < PORPOISE_HIGH_SCORES ? place + 1 : 0;
}

/* A win with a rewind in it still opens the next sea, but earns only the first star, and no place. */
void porpoise_keep_scores(const keel_scene *scene, keel_stage *stage)
{
    const porpoise_hunt *hunt = scene->state;
    const char *level = scene->level->save_name;
    for (int32_t i = 0; i < stage->event_count && stage->save; i++) {
        if (stage->events[i].kind == EVENT_WON || stage->events[i].kind == EVENT_LOST) {
            int32_t stars = porpoise_stars(hunt, scene->assets);
            keel_save_raise_int(stage->save, keel_label_of("%s.stars", level).text, stage->fair ? stars : stars > 0);
            ((porpoise_view *)stage->view)->place = stage->fair ? enter(stage->save, level, hunt->score) : 0;
        }
    }
}
