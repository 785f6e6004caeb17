/* A game is one value: a description, a block of state, and a pure step. From that Keel gives it a window, menus,
 * console, rewind, replays and balance runs.
 *
 *     static void tick(keel_step *step, const keel_input *input)
 *     {
 *         pong *game = step->state;
 *         game->paddle += keel_input_axis(input, 0, 0) * 200 * step->dt;
 *     }
 *     const keel_game pong_game = {.name = "pong", .width = 400, .height = 240, .tick_rate = 60, .tick = tick, ...};
 *
 * docs/games.md walks through a whole one. Every table here ends with {0} or NULL, and may itself be NULL. */
#ifndef KEEL_GAME_H
#define KEEL_GAME_H

#include "keel/arena.h"
#include "keel/input.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

typedef struct keel_canvas keel_canvas;
typedef struct keel_controls keel_controls;
typedef struct keel_front keel_front;
typedef struct keel_game keel_game;
typedef struct keel_guest keel_guest; /* private */
typedef struct keel_map keel_map;
typedef struct keel_menu_theme keel_menu_theme;
typedef struct keel_mixer keel_mixer;
typedef struct keel_pack keel_pack;
typedef struct keel_pack_data keel_pack_data;
typedef struct keel_profiler keel_profiler;
typedef struct keel_save keel_save;

enum { KEEL_MAX_METRICS = 16, KEEL_MAX_EVENTS = 256, KEEL_LEVEL_NAME_SIZE = 64 };

/* What holds still while a level is played. */
typedef struct keel_level {
    const keel_game *game;
    const char *name;      /* one of the game's `levels`, or a player's own file such as "my.tmx" */
    int32_t index;         /* in the game's `levels`, or -1 for a player's own, from a file or the pack */
    uint32_t seed;         /* of the whole run */
    const keel_map *map;   /* NULL in a game without levels */
    const keel_pack *pack; /* the game's images, fonts and sounds */
    const char *save_name; /* to keep records under: `name`, but for a player's own level it changes with each edit */
} keel_level;

/* What `load` works with. It checks the level, derives assets from it, and says how large the other blocks are.
 * Each of those starts zeroed. Sizes that are set even when the arena runs out count in the figure that Keel gives. */
typedef struct keel_loader {
    const keel_level *level;
    const void *tuning; /* as it stands when the level begins */
    const void *carry;  /* the same */
    keel_arena *arena;  /* lasts as long as the level; if it runs out, return KEEL_FULL and Keel says by how much */
    bool unseen;        /* nothing will animate or draw this level, so art that is slow to prepare may be left out */

    const void *assets;  /* whatever `load` built in the arena; it may hold pointers, and never changes again */
    size_t state_size;   /* all that affects play: pointer-free, copied and hashed */
    size_t cache_size;   /* a pure function of state and assets */
    size_t view_size;    /* looks only: particles, camera smoothing */
    size_t pilot_size;   /* the autopilot's own memory */
    size_t scratch_size; /* the most that one call borrows */
} keel_loader;

/* Something that happened during a tick, for sounds, particles and the lab's heat maps. */
typedef struct keel_event {
    int32_t kind;    /* index into the game's `events` */
    int32_t subject; /* who or what; the game decides */
    keel_vec2 position;
    float strength;
} keel_event;

/* What `init`, `rebuild`, `tick` and commands work with. */
typedef struct keel_step {
    const keel_level *level;
    const void *tuning;
    const void *assets;
    void *state;
    void *carry; /* state that outlives the level: score, inventory, choices made in the menu */
    void *cache;
    keel_arena *scratch;     /* emptied before every call */
    keel_profiler *profiler; /* NULL while hidden */
    uint32_t tick;           /* ticks since the level began */
    float dt;
    struct keel_session *session; /* private */
} keel_step;

/* Events past KEEL_MAX_EVENTS in one tick are dropped. That cannot change play, since no tick reads them. */
void keel_step_emit(keel_step *step, keel_event event);

/* Ends the level once this tick is over, and begins the named one: one of `levels`, or the current level again. */
void keel_step_go_to(keel_step *step, const char *level);

/* The same between ticks, for code that only looks. */
typedef struct keel_scene {
    const keel_level *level;
    const void *tuning;
    const void *assets;
    const void *state;
    const void *carry;
    const void *cache;
    keel_arena *scratch;
    keel_profiler *profiler;
    uint32_t tick;
    float dt;
} keel_scene;

/* What `animate` works with: once when a level begins, then after each tick that someone watches. */
typedef struct keel_stage {
    void *view;
    bool fresh; /* the view was just zeroed and all sound stopped: a level began, or time jumped */
    const keel_event *events;
    int32_t event_count;
    keel_mixer *mixer; /* NULL while silent; the mixer's calls allow that */
    keel_save *save;   /* NULL unless a person is playing; Keel writes it out when it changes */
    bool fair;         /* no rewind, slow motion, command or changed tunable so far, so records should count */
    float rumble[KEEL_MAX_PLAYERS]; /* set from 0 to 1 to shake a gamepad briefly */
    bool mono;                      /* this host draws only in 1-bit, so what only colour shows may be skipped */
} keel_stage;

/* What `draw` and overlays work with. */
typedef struct keel_frame {
    keel_canvas *canvas; /* 1-bit or colour, whichever the player chose */
    const void *view;
    const keel_save *save;         /* NULL unless a person is playing */
    float fraction;                /* of a tick, from the previous pose (0) to the current one (1) */
    bool behind_menu;              /* the autopilot is playing behind the title, so leave the HUD out */
    const keel_controls *controls; /* for keel_controls_hint; NULL outside an app */
} keel_frame;

typedef struct keel_result {
    int32_t outcome;                 /* index into the game's `outcomes` */
    float metrics[KEEL_MAX_METRICS]; /* in the order of its `metrics`; NaN for one that this run has no value of */
} keel_result;

typedef struct keel_overlay {
    const char *name;
    const char *help;
    void (*draw)(const keel_scene *scene, const keel_frame *frame);
} keel_overlay;

/* A console command that changes state. It runs just before a tick, and is recorded in replays. */
typedef struct keel_game_command {
    const char *name;
    const char *help;
    void (*run)(keel_step *step, float argument); /* 0 if none was typed */
} keel_game_command;

struct keel_game {
    const char *name; /* of a-z, 0-9, '-' and '_': it names the game on the command line, and its save folder */
    const char *title;
    const char *summary;
    uint32_t rules; /* raise it whenever play or the state's layout changes */

    int32_t width, height; /* of the canvas */
    bool mono;             /* starts on the 1-bit canvas */
    int32_t tick_rate;
    int32_t players; /* 0 means 1 */

    const keel_pack_data *pack;
    const char *const *levels; /* maps in the pack under "levels/"; the first is the default */
    const keel_binding *actions;
    const keel_binding *axes;
    const char *const *events;
    uint32_t charted_events; /* a bit for each kind that the lab draws a heat map of; 0 for all */
    const char *const *outcomes;
    const char *const *metrics;
    const keel_overlay *overlays;
    const keel_game_command *commands;

    size_t tuning_size;
    size_t carry_size;
    /* The fields of the carried block that a menu may fill before a run; the rest starts zeroed. Each is the tunable
     * "start.NAME", 0 by default, which is how it reaches replays and the command line. */
    const keel_tunable *choices;
    size_t menu_size; /* memory for `menu`, zeroed at start-up */

    /* Only load, init, tick and draw are required. */

    /* Fills `tuning` with defaults and registers its fields. Those named "view.*" are for looks alone: play must not
     * read them, and changing one neither alters a run's hash nor makes the run unfair. */
    void (*declare)(void *tuning, keel_tunables *tunables);
    keel_status (*load)(keel_loader *loader, keel_error *error);
    /* Sets up state, and the cache that goes with it. */
    void (*init)(keel_step *step);
    /* Fills a zeroed cache from state, which it leaves as it is. Called after a rewind. */
    void (*rebuild)(keel_step *step);
    /* When a level's file is saved during play, it starts afresh and then this may keep things, such as where the
     * player stood, from the state that the old version of the level had reached. */
    void (*inherit)(keel_step *step, const void *old_state);
    void (*tick)(keel_step *step, const keel_input *input);
    void (*animate)(const keel_scene *scene, keel_stage *stage);
    void (*draw)(const keel_scene *scene, const keel_frame *frame);
    /* Plays as a player would. `input` holds its last answer, with nothing newly pressed. */
    void (*autopilot)(const keel_scene *scene, void *pilot, keel_input *input);
    /* Fills `result` and returns true once the run is decided. A window goes on ticking, to show the ending. */
    bool (*result)(const keel_scene *scene, keel_result *result);
    /* The game's own title and choices (keel/front.h). Without it there is a plain title and a list of levels. */
    void (*menu)(keel_front *front);
    /* Adjusts the look of every menu, Keel's own pause and options included. */
    void (*theme)(keel_menu_theme *theme, const keel_pack *pack);

    const keel_guest *guest; /* private: for a game in Lua; leave it NULL */
};

KEEL_END_DECLS

#endif
