/* The menu pages that every game gets: pause, options and controls. */
#include "runtime/app_private.h"

#include "keel/font.h"
#include "keel/format.h"
#include "runtime/menu_state.h"

#define PAUSE_PAGE "keel pause"

void keel_app_pause(keel_app *app)
{
    /* Always on Resume: left on Restart, a habitual Esc and Enter would throw the run away. */
    keel_menu_forget(&app->menu, PAUSE_PAGE);
    keel_app_go_to_page(app, KEEL_PAGE_PAUSE);
}

static void pause_page(keel_app *app, keel_menu *menu)
{
    keel_menu_heading(menu, "Paused");
    if (keel_menu_button(menu, "Resume") || keel_menu_back(menu)) {
        keel_app_go_to_page(app, KEEL_PAGE_NONE);
    }
    if (keel_menu_button(menu, "Restart")) {
        keel_console_queue(app->console, "restart");
    }
    if (keel_menu_button(menu, "Options")) {
        keel_app_go_to_page(app, KEEL_PAGE_OPTIONS);
    }
    if (app->mode == KEEL_APP_PLAY && keel_menu_button(menu, "Back to title")) {
        keel_app_return_to_title(app);
    }
    if (!app->desc.no_quit && keel_menu_button(menu, "Quit")) {
        app->quitting = true;
    }
}

static void options_page(keel_app *app, keel_menu *menu)
{
    static const char *const rows[][2] = {
        {"Music", "sound.music"},  {"Effects", "sound.effects"},     {"Full screen", "display.fullscreen"},
        {"1-bit", "display.mono"}, {"Dead zone", "input.dead_zone"}, {"Rumble", "input.rumble"},
    };
    enum { SOUND_ROWS = 2 };
    keel_menu_heading(menu, "Options");
    for (int32_t i = 0; i < (app->desc.handheld ? SOUND_ROWS : KEEL_COUNT_OF(rows)); i++) {
        keel_menu_tunable(menu, rows[i][0], keel_tunables_find(&app->setting_tunables, rows[i][1], NULL));
    }
    if (keel_menu_button(menu, "Controls")) {
        keel_app_go_to_page(app, KEEL_PAGE_CONTROLS);
    }
    if (keel_menu_back_button(menu)) {
        keel_app_go_to_page(app, app->mode == KEEL_APP_TITLE ? KEEL_PAGE_NONE : KEEL_PAGE_PAUSE);
    }
}

static void controls_page(keel_app *app, keel_menu *menu)
{
    keel_menu_heading(menu, "Controls");
    const char *players[] = {"1", "2", "3", "4", NULL};
    if (app->desc.game->players > 1) {
        players[app->desc.game->players] = NULL;
        keel_menu_choice(menu, "Player", &app->rebinding_player, players);
    }
    const char *name;
    for (int32_t i = 0; (name = keel_controls_name(&app->controls, i)); i++) {
        char label[KEEL_MENU_TEXT_SIZE];
        keel_menu_binding(menu, keel_app_label(label, name), &app->controls, name, app->rebinding_player);
    }
    if (keel_menu_button(menu, "Restore defaults")) {
        keel_controls_reset(&app->controls, NULL);
    }
    if (keel_menu_back_button(menu)) {
        keel_app_go_to_page(app, KEEL_PAGE_OPTIONS);
    }
}

const char *keel_app_label(char label[KEEL_MENU_TEXT_SIZE], const char *name)
{
    keel_format(label, KEEL_MENU_TEXT_SIZE, "%s", name);
    label[0] = (char)(label[0] >= 'a' && label[0] <= 'z' ? label[0] - 'a' + 'A' : label[0]);
    for (char *at = label; *at; at++) {
        *at = (char)(*at == '_' || *at == '-' ? ' ' : *at);
    }
    return label;
}

void keel_app_play_cue(keel_app *app)
{
    static const keel_synth clicks[] = {
        [KEEL_MENU_MOVED] = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.2f, .frequency = 660, .decay = 0.05f},
        [KEEL_MENU_CHANGED] = {.wave = KEEL_WAVE_TRIANGLE, .volume = 0.2f, .frequency = 880, .decay = 0.05f},
        [KEEL_MENU_ACCEPTED] = {.wave = KEEL_WAVE_TRIANGLE,
                                .volume = 0.3f,
                                .frequency = 660,
                                .decay = 0.18f,
                                .arpeggio = {7},
                                .arpeggio_step = 0.05f},
        [KEEL_MENU_WENT_BACK] = {.wave = KEEL_WAVE_TRIANGLE,
                                 .volume = 0.3f,
                                 .frequency = 520,
                                 .decay = 0.18f,
                                 .arpeggio = {-5},
                                 .arpeggio_step = 0.05f},
    };
    if (app->menu.cue != KEEL_MENU_QUIET) {
        keel_mixer_play_synth(app->front.mixer, &clicks[app->menu.cue], (keel_playback){.volume = 1});
        app->menu.cue = KEEL_MENU_QUIET;
    }
}

void keel_app_run_page(keel_app *app, float dt)
{
    static const char *const names[] = {
        [KEEL_PAGE_PAUSE] = "keel pause", [KEEL_PAGE_OPTIONS] = "keel options", [KEEL_PAGE_CONTROLS] = "keel controls"};
    keel_app_page page = app->page;
    if (page == KEEL_PAGE_NONE) {
        return;
    }
    keel_menu_begin(&app->menu, names[page], dt);
    (page == KEEL_PAGE_PAUSE ? pause_page : page == KEEL_PAGE_OPTIONS ? options_page : controls_page)(app, &app->menu);
    keel_menu_end(&app->menu);
    keel_app_play_cue(app);

    /* The game's colours and fonts, but not its placement, which was made to suit its own art. */
    keel_menu_theme theme = app->theme, plain = keel_menu_theme_defaults();
    theme.area = plain.area;
    theme.anchor = plain.anchor;
    /* Keel's own pages were laid out for its own font, and grow with a larger one. */
    int32_t width =
        keel_max_int(plain.width, theme.font ? plain.width * theme.font->line_height / plain.font->line_height : 0);
    theme.width = page == KEEL_PAGE_CONTROLS ? width * 3 / 2 : width;
    theme.centered = page == KEEL_PAGE_PAUSE;
    /* A game's own words may lie behind, so they are dimmed, and none shows through. */
    theme.panel = (theme.panel ? theme.panel : plain.panel) | KEEL_BLACK;
    keel_canvas_fill_rect(&app->canvas, app->canvas.clip, keel_color_fade(KEEL_BLACK, 0.5f));
    keel_menu_draw(&app->canvas, &app->menu, &theme);
}
