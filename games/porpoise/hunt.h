/* Everything that decides a hunt: its tunables, its level and its state. view.h has what only shows it.
 * The sea rests at y = 0 and runs from x = 0 to its width, wherever the level's map has it. */
#ifndef PORPOISE_HUNT_H
#define PORPOISE_HUNT_H

#include "keel/drawing.h"
#include "keel/floater.h"
#include "keel/game.h"
#include "keel/random.h"
#include "keel/sectors.h"
#include "keel/spring.h"
#include "keel/swimmer.h"

enum { PORPOISE_WIDTH = 960, PORPOISE_HEIGHT = 540, PORPOISE_TICK_RATE = 60, PORPOISE_LEVELS = 6 };
enum { PORPOISE_MAX_BOATS = 10000, PORPOISE_MAX_RANKS = 64, PORPOISE_MAX_MOORINGS = 48, PORPOISE_MAX_RINGS = 64 };
enum { PORPOISE_MAX_SHELLS = 24, PORPOISE_MAX_MULTIPLIER = 10, PORPOISE_READY_TICKS = 2 * PORPOISE_TICK_RATE };

#define PORPOISE_RADIUS 20.0f
#define PORPOISE_MOORING_RADIUS 22.0f

/* Each of these follows a table in game.c or level.c. */
enum { ACTION_DASH };
enum { AXIS_ACROSS, AXIS_DOWN };
enum { OUTCOME_WON, OUTCOME_LOST };
enum { METRIC_SCORE, METRIC_SECONDS, METRIC_SECONDS_LEFT, METRIC_SUNK, METRIC_BEST_COMBO, METRIC_HURTS, METRIC_STARS };
enum { BOAT_DINGHY, BOAT_SLOOP, BOAT_TRAWLER, BOAT_GUNBOAT, BOAT_IRONCLAD, BOAT_SKIFF, BOAT_KINDS };
enum {
    EVENT_LEAP, /* up to EVENT_CLANG, the strength is a speed */
    EVENT_SPLASH,
    EVENT_BUMP,
    EVENT_BUOY,
    EVENT_CLANG, /* up to EVENT_WRECK, the subject is a boat */
    EVENT_HIT,   /* up to EVENT_RING, the strength is the points scored */
    EVENT_SLAM,
    EVENT_WRECK,
    EVENT_RING,
    EVENT_DASH,
    EVENT_SHOT,
    EVENT_BLAST,
    EVENT_HURT,
    EVENT_WON,
    EVENT_LOST
};

/* What the sectors hold. */
enum { LAYER_FRONT = 1, LAYER_BEHIND = 2, LAYER_WRECK = 4, LAYER_MOORING = 8, LAYER_RING = 16, LAYER_WATER = 32 };

typedef struct porpoise_tuning {
    keel_swimmer_tuning swimmer;
    keel_floater_tuning boat;
    keel_ripple_tuning ripples;
    keel_material knock;
    float cruise, dash_seconds;
    float ram_speed, smash_speed;
    float combo_seconds, hurt_seconds;
    float reload_seconds, mooring;
    float skill;
    float zoom, shake;
} porpoise_tuning;

typedef struct porpoise_kind {
    const char *name; /* of its objects in a map, and of its drawing */
    int32_t health, points;
    float mass, speed;
    float seconds; /* that sinking one adds to the clock */
    bool armed, armored;
} porpoise_kind;

/* A kind of boat as its drawing has it. */
typedef struct porpoise_model {
    const keel_drawing *drawing;
    keel_shape hull;
    keel_vec2 hinge; /* of the gun, from the hull's middle */
    float reach;     /* from the hull's middle to the farthest of its art */
    int32_t gun;     /* a part of the drawing, or -1 */
    int32_t distant; /* the same: all that is drawn of a boat behind the front */
} porpoise_model;

/* Boats wait in files, one behind another. Only the front one can be hit; when it goes, the rest move up. */
typedef struct porpoise_berth {
    float x, patrol;
    int32_t kind;
    int32_t rank; /* 0 for the front; otherwise it follows the boat before it in the list */
} porpoise_berth;

typedef struct porpoise_anchor {
    keel_vec2 rest; /* where its buoy or mine floats */
    bool mine;
} porpoise_anchor;

typedef struct porpoise_assets {
    float width, depth;
    float seconds;
    int32_t quota, par;
    keel_vec2 start;
    keel_sea sea;
    porpoise_model models[BOAT_KINDS];
    porpoise_berth *berths;
    porpoise_anchor anchors[PORPOISE_MAX_MOORINGS];
    keel_vec2 rings[PORPOISE_MAX_RINGS];
    int32_t boat_count, mooring_count, ring_count, ranks;
    const struct porpoise_look *look;
} porpoise_assets;

typedef struct porpoise_boat {
    keel_floater floater;
    float rank;   /* how far back it is now; it moves up smoothly */
    float course; /* -1 or 1 */
    float facing; /* follows the course, so that the boat is seen to come about */
    float aim;    /* of the gun */
    float reload;
    float shaken; /* seconds until it can be hit again */
    int32_t health;
    int32_t gone; /* to the bottom */
} porpoise_boat;

typedef struct porpoise_mooring {
    keel_floater floater;
    int32_t gone;
} porpoise_mooring;

typedef struct porpoise_shell {
    keel_body body;
    int32_t live;
} porpoise_shell;

/* The state block. The side-view water follows the boats. */
typedef struct porpoise_hunt {
    keel_swimmer swimmer;
    keel_swimmer_controls controls;
    float breath; /* from 0 to 1; a dash spends it and air restores it */
    float dazed;  /* seconds until the porpoise can be hurt again */
    int32_t dashing;
    int32_t freeze; /* ticks for which a heavy blow holds everything still */
    float clock, combo_left;
    int32_t score, combo, best_combo, sunk, hurts;
    uint32_t end_tick; /* 0 until it is over */
    uint8_t rings_taken[PORPOISE_MAX_RINGS];
    porpoise_shell shells[PORPOISE_MAX_SHELLS];
    porpoise_mooring moorings[PORPOISE_MAX_MOORINGS];
    porpoise_boat boats[];
} porpoise_hunt;

/* What the rules work with. */
typedef struct porpoise_world {
    keel_step *step;
    const porpoise_tuning *tuning;
    const porpoise_assets *assets;
    porpoise_hunt *hunt;
    keel_side_water *water;
    float dt;
} porpoise_world;

typedef struct porpoise_pilot {
    keel_random random;
    keel_vec2 stick;
    float error; /* of its aim, along the surface */
    int32_t wait, started, charging, dash;
} porpoise_pilot;

extern const char *const porpoise_levels[];
extern const porpoise_kind porpoise_kinds[BOAT_KINDS];

/* level.c */
keel_status porpoise_load(keel_loader *loader, keel_error *error);
keel_side_water_desc porpoise_water_desc(const porpoise_assets *assets);
size_t porpoise_water_offset(const porpoise_assets *assets);
const keel_side_water *porpoise_water(const keel_scene *scene);
keel_sectors_desc porpoise_sectors_desc(const porpoise_assets *assets);

/* rules.c */
void porpoise_init(keel_step *step);
void porpoise_rebuild(keel_step *step);
void porpoise_inherit(keel_step *step, const void *old_state);
void porpoise_tick(keel_step *step, const keel_input *input);
void porpoise_add_time(keel_step *step, float seconds);
void porpoise_splash(const porpoise_world *world, int32_t event, const keel_motion *motion, float width);

/* score.c */
int32_t porpoise_multiplier(const porpoise_hunt *hunt);
void porpoise_score(const porpoise_world *world, keel_event event);
void porpoise_hurt(const porpoise_world *world, keel_vec2 from);
void porpoise_run_clock(const porpoise_world *world);
int32_t porpoise_stars(const porpoise_hunt *hunt, const porpoise_assets *assets);
bool porpoise_result(const keel_scene *scene, keel_result *result);

/* boats.c */
void porpoise_launch_boats(const porpoise_world *world);
void porpoise_sail_boats(const porpoise_world *world);
/* The water under a boat, whatever its rank. */
keel_waterline porpoise_line_under(const keel_side_water *water, const porpoise_boat *boat, const keel_shape *hull);
float porpoise_rank_height(const keel_water *waves, float x, float rank);
bool porpoise_in_reach(const porpoise_boat *boat);

/* ramming.c */
void porpoise_ram_boats(const porpoise_world *world);
void porpoise_jostle_boats(const porpoise_world *world);

/* hazards.c */
void porpoise_lay_moorings(const porpoise_world *world);
keel_spring_tuning porpoise_chain(const porpoise_tuning *tuning, const porpoise_assets *assets, int32_t mooring);
void porpoise_step_moorings(const porpoise_world *world);
void porpoise_work_gun(const porpoise_world *world, porpoise_boat *boat, const porpoise_model *model);
void porpoise_step_shells(const porpoise_world *world);

/* autopilot.c */
void porpoise_autopilot(const keel_scene *scene, void *memory, keel_input *input);

#endif
