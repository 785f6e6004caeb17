#include "keel/front.h"

#include "keel/format.h"
#include "keel/map.h"
#include "keel/pack.h"
#include "runtime/app_private.h"

#include <string.h>

static void request(keel_app *app, bool play, const char *level, uint32_t seed)
{
    const char *const *levels = app->desc.game->levels;
    app->request.waiting = true;
    app->request.play = play;
    app->request.seed = seed;
    keel_format(app->request.level, sizeof app->request.level, "%s",
                level                 ? level
                : levels && levels[0] ? levels[0]
                                      : "");
}

void keel_front_play(keel_front *front, const char *level, uint32_t seed)
{
    request(front->app, true, level, seed);
}

void keel_front_preview(keel_front *front, const char *level)
{
    keel_app *app = front->app;
    const char *current = (const char *)keel_session_header(app->session)->level;
    /* Against the last request too, as the autopilot may since have gone on to the next level. */
    if (level && !app->request.waiting && strcmp(level, current) != 0 && strcmp(level, app->request.level) != 0) {
        request(app, false, level, 0);
    }
}

const char *keel_front_level_text(const keel_front *front, const char *level, const char *name, const char *fallback)
{
    const keel_map *map = keel_pack_map(front->pack, keel_label_of("levels/%s", level).text, NULL);
    return map ? keel_map_get_string(map, map->properties, name, fallback) : fallback;
}

void keel_front_loop_tune(keel_front *front, const keel_tune *tune)
{
    keel_app *app = front->app;
    if (tune != app->menu_tune) {
        keel_mixer_stop(front->mixer, app->menu_music, 0.3f);
        app->menu_tune = tune;
    }
    if (tune && !keel_mixer_is_playing(front->mixer, app->menu_music)) {
        keel_playback looped = {.volume = 1, .loop = true, .bus = KEEL_BUS_MUSIC};
        app->menu_music = keel_mixer_play_tune(front->mixer, tune, looped);
    }
}

int32_t keel_front_show_page(keel_front *front, const keel_front_page *pages, int32_t page,
                             const keel_menu_theme *theme)
{
    int32_t count = 0;
    while (pages[count].build) {
        count++;
    }
    if (count == 0) {
        return 0;
    }
    const keel_front_page *shown = &pages[page >= 0 && page < count ? page : 0];
    keel_menu_theme look = theme ? *theme : *front->theme;
    keel_menu_begin(front->menu, shown->name, front->dt);
    int32_t next = shown->build(front, &look);
    keel_menu_end(front->menu);
    keel_menu_draw(front->canvas, front->menu, &look);
    return next;
}

void keel_front_standard_rows(keel_front *front)
{
    keel_display *display = &front->app->settings.display;
    if (keel_menu_button(front->menu, "Options")) {
        keel_app_go_to_page(front->app, KEEL_PAGE_OPTIONS);
    }
    /* Nobody looks under Options for colours that they have never seen. */
    if (front->app->desc.game->mono && !front->app->desc.handheld &&
        keel_menu_button(front->menu, display->mono ? "Colour" : "1-bit")) {
        display->mono = !display->mono;
    }
    if (!front->app->desc.no_quit && keel_menu_button(front->menu, "Quit")) {
        front->app->quitting = true;
    }
}

static void plain_title(keel_front *front)
{
    const keel_game *game = front->game;
    bool several = game->levels && game->levels[0] && game->levels[1];
    keel_menu_begin(front->menu, "keel title", front->dt);
    keel_menu_heading(front->menu, game->title ? game->title : game->name);
    if (!several && keel_menu_button(front->menu, "Play")) {
        keel_front_play(front, NULL, front->seed);
    }
    for (int32_t i = 0; several && game->levels[i]; i++) {
        char label[KEEL_MENU_TEXT_SIZE];
        if (keel_menu_button(front->menu, keel_app_label(label, game->levels[i]))) {
            keel_front_play(front, game->levels[i], front->seed);
        } else if (keel_menu_is_selected(front->menu)) {
            keel_front_preview(front, game->levels[i]);
        }
    }
    keel_front_standard_rows(front);
    keel_menu_end(front->menu);
    keel_menu_draw(front->canvas, front->menu, front->theme);
}

/* Only the declared fields pass, and only within their ranges: that is all that a replay could hold. */
static keel_status take_choices(keel_app *app, keel_error *error)
{
    keel_session *session = app->session;
    keel_status status = KEEL_OK;
    for (int32_t i = 0; status == KEEL_OK && i < session->tunables.count; i++) {
        const keel_tunable_entry *entry = &session->tunables.entries[i];
        if (keel_session_is_choice(session, entry)) {
            keel_tunable_entry chosen = {.tunable = entry->tunable,
                                         .field = (uint8_t *)app->front.choices + entry->tunable->offset};
            status = keel_tunable_put(entry, keel_tunable_get(&chosen), error);
        }
    }
    return status;
}

static void grant_request(keel_app *app)
{
    keel_error error;
    app->request.waiting = false;
    if (!app->request.play) {
        keel_app_preview(app, app->request.level);
        return;
    }
    keel_status status = take_choices(app, &error);
    status = status == KEEL_OK ? keel_app_play(app, app->request.level, app->request.seed, &error) : status;
    keel_app_report(app, status, &error);
    app->request.level[0] = '\0';
}

void keel_app_run_front(keel_app *app, float dt)
{
    enum { SECONDS_TO_WRAP = 3600 };
    keel_front *front = &app->front;
    front->game = app->desc.game;
    front->pack = app->session->pack;
    front->menu = &app->menu;
    front->theme = &app->theme;
    front->canvas = &app->canvas;
    front->save = &app->progress;
    front->tuning = app->session->run + app->session->layout.tuning;
    front->seed = app->next_seed;
    front->fixed_seed = app->opening.fixed_seed;
    front->dt = dt;
    front->seconds = front->fresh || front->seconds >= SECONDS_TO_WRAP ? 0 : front->seconds + dt;
    front->app = app;
    front->controls = &app->controls;

    (front->game->menu ? front->game->menu : plain_title)(front);
    front->fresh = false;
    keel_app_play_cue(app);
    if (app->request.waiting) {
        grant_request(app);
    }
}
