/* Puffin Point: run to the lighthouse, and pick up coins on the way. NAME below is this folder's name.
 *
 *     cmake -B build
 *     cmake --build build --target play      build and play it; save a level or a picture and it reloads as you play
 *     build/NAME sim --runs 100              let the autopilot play it a hundred times
 *     build/NAME list                        its controls, and what the console (~) can change
 *     build/NAME export desktop --out dist   a folder for a friend
 *
 * In the window, Backspace rewinds, R restarts, F1 shows the profiler and F5 the collision shapes.
 * rules.c is how it plays, view.c how it looks, and assets/levels/shore.tmx opens in Tiled. */
#include "game.h"

#include "keel/main.h"

extern const keel_pack_data game_pack; /* assets/, which CMake builds into the program */

static keel_status load(keel_loader *loader, keel_error *error)
{
    game_assets *assets = KEEL_ARENA_NEW(loader->arena, game_assets, 1);
    loader->assets = assets;
    keel_status status = assets ? rules_load(loader, assets, error) : KEEL_FULL;
    return status == KEEL_OK ? view_load(loader, assets, error) : status;
}

static void theme(keel_menu_theme *menus, const keel_pack *pack)
{
    (void)pack;
    menus->width = 150;
    menus->anchor.y = 0.1f;
    menus->heading = KEEL_RGB(0xFFD23F);
}

const keel_game game = {
    .name = GAME_NAME,
    .title = "Puffin Point",
    .summary = "Run to the lighthouse, and pick up coins on the way",
    .rules = 1, /* raise it when play changes, so that old replays say so */
    .width = WIDTH,
    .height = HEIGHT,
    .tick_rate = 60,
    .pack = &game_pack,
    .levels = (const char *const[]){"shore", NULL},

    /* Players can rebind these. */
    .actions = (const keel_binding[]){{"jump", "space z up w pad_a"}, {0}},
    .axes = (const keel_binding[]){{"move", "left/right a/d pad_left/pad_right pad_left_x"}, {0}},

    /* A tick tells the view what happened through events. `sim` sums up the outcomes and metrics. */
    .events = (const char *const[]){"jump", "land", "coin", "stomp", "hurt", "goal", NULL},
    .outcomes = (const char *const[]){"won", "lost", NULL},
    .metrics = (const char *const[]){"coins", "seconds", NULL},

    .tuning_size = sizeof(game_tuning),
    .declare = rules_declare,
    .load = load,

    /* Play. Only these may change the state, which is what makes rewinds and replays work. */
    .init = rules_init,
    .inherit = rules_inherit,
    .tick = rules_tick,

    /* These only look at it. */
    .result = rules_result,
    .autopilot = autopilot,
    .animate = view_animate,
    .draw = view_draw,
    .theme = theme,
    .overlays = (const keel_overlay[]){{"nav", "What the hero and the crabs collide with", view_draw_collision}, {0}},
};

int main(int argc, char **argv)
{
    return keel_main(argc, argv, &game);
}
