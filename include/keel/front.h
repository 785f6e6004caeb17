/* A game's own title and choices. Keel calls the game's `menu` once a frame, over a run of the autopilot. No tick
 * ever sees a menu or a save: what the player picks reaches play as a level, a seed and the game's `choices`.
 *
 *     keel_menu_begin(front->menu, "title", front->dt);
 *     if (keel_menu_button(front->menu, "Play")) {
 *         keel_front_play(front, "meadow", front->seed);
 *     }
 *     keel_front_standard_rows(front);
 *     keel_menu_end(front->menu);
 *     keel_menu_draw(front->canvas, front->menu, front->theme); */
#ifndef KEEL_FRONT_H
#define KEEL_FRONT_H

#include "keel/game.h"
#include "keel/menu.h"
#include "keel/synth.h"

KEEL_BEGIN_DECLS

/* How the last run ended. */
typedef struct keel_ending {
    keel_result result;
    const char *level;
    int32_t index; /* of `level`, as in keel_level */
    uint32_t seed;
    const void *carry;
    bool fair; /* as in keel_stage */
} keel_ending;

struct keel_front {
    const keel_game *game;
    const keel_pack *pack;
    keel_menu *menu; /* Keel plays its clicks */
    const keel_menu_theme *theme;
    keel_canvas *canvas;           /* already holds the scene behind the menu */
    const keel_controls *controls; /* for keel_controls_hint */
    keel_mixer *mixer;
    keel_save *save;
    void *memory;       /* the game's `menu_size` bytes, kept from frame to frame and from run to run */
    void *choices;      /* a carried block: fill the fields that the game's `choices` lists, then play */
    const void *tuning; /* for showing figures, such as a craft's top speed */
    uint32_t seed;      /* a new one for each run, unless `fixed_seed` */
    bool fixed_seed;    /* the player gave --seed */
    float dt;
    float seconds;             /* since the menu came up; wraps each hour */
    bool fresh;                /* it came up this frame, or assets were reloaded: all sound has stopped */
    const keel_ending *ending; /* of the run that just returned here; NULL if it was left undecided */
    struct keel_app *app;      /* private */
};

/* Leaves the menu and starts a run, once this frame is drawn. */
void keel_front_play(keel_front *front, const char *level, uint32_t seed);

/* Has the autopilot play this level behind the menu. Asking for the one already there does nothing. */
void keel_front_preview(keel_front *front, const char *level);

/* A property of one of the game's levels, such as its "title", as keel_map_get_string gives it. */
const char *keel_front_level_text(const keel_front *front, const char *level, const char *name, const char *fallback);

/* Keeps `tune` looping as the menu's music: call it every frame. Another tune takes its place, and NULL ends it. */
void keel_front_loop_tune(keel_front *front, const keel_tune *tune);

/* One page of a menu that has several. A table of these ends with {0}. */
typedef struct keel_front_page {
    const char *name;
    /* Adds the rows, and may draw behind them and adjust their look. Returns the page to show next. */
    int32_t (*build)(keel_front *front, keel_menu_theme *theme);
} keel_front_page;

/* Builds and draws one page, or the first if the table has no such `page`, in a copy of `theme`; NULL is the front's
 * own. Returns the page to show next. */
int32_t keel_front_show_page(keel_front *front, const keel_front_page *pages, int32_t page,
                             const keel_menu_theme *theme);

/* Adds the rows "Options" and "Quit" to the page being built. A game that starts in 1-bit also gets one for colour. */
void keel_front_standard_rows(keel_front *front);

KEEL_END_DECLS

#endif
