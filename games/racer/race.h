/* Everything that decides a race: its tunables, its course and its state. view.h has what only shows it. */
#ifndef RACER_RACE_H
#define RACER_RACE_H

#include "keel/game.h"
#include "keel/rival.h"
#include "keel/water.h"

enum { RACER_WIDTH = 400, RACER_HEIGHT = 240, RACER_TICK_RATE = 60 };
enum { RACER_MAX_RIVALS = 16, RACER_MAX_RIDERS = RACER_MAX_RIVALS + 1, RACER_PLAYER = 0, RACER_COURSES = 5 };
/* Before the start, and between the player's finish and the results. */
enum { RACER_COUNTDOWN_TICKS = 3 * RACER_TICK_RATE, RACER_FINISH_TICKS = 3 * RACER_TICK_RATE / 2 };

/* Each of these follows a table in game.c. */
enum { ACTION_THROTTLE, ACTION_BRAKE, ACTION_CONTINUE };
enum { AXIS_STEER };
enum { MODE_RACE, MODE_CUP, MODE_TRIAL };
enum { RIVALS_KEEN, RIVALS_RELAXED, RIVALS_RUTHLESS };
enum {
    EVENT_COUNTDOWN, /* its strength is the number called: 3, 2, 1, then 0 for go */
    EVENT_PASS,
    EVENT_SHAVE,
    EVENT_MISS,
    EVENT_LAP, /* this and the next have a time as their strength */
    EVENT_FINISH,
    EVENT_OUT,
    EVENT_CUP,  /* its subject has won it */
    EVENT_BUMP, /* from here on, the strength is a speed */
    EVENT_GROUNDING,
    EVENT_JUMP,
    EVENT_SPLASH
};
enum {
    METRIC_LAP_SECONDS,
    METRIC_RACE_SECONDS,
    METRIC_PLACE,
    METRIC_MISSES,
    METRIC_GAP_SECONDS,
    METRIC_RIVALS_FINISHED,
    METRIC_PROFILE
};

typedef struct racer_tuning {
    keel_craft_tuning craft[KEEL_CRAFT_PROFILE_COUNT];
    keel_rival_tuning rival[KEEL_CRAFT_PROFILE_COUNT];
    keel_course_rules rules;
    int32_t rivals, balancing;
    float swell;
    float shave_distance, shave_boost, ramp_boost;
    float crank_seconds;
    float wait_seconds;
    float skill;
    float zoom;
    int32_t turning, cells;
} racer_tuning;

/* What the menu chose, and the cup so far. */
typedef struct racer_carry {
    int32_t mode, rivals;
    int32_t profile; /* a keel_craft_profile plus 1, or 0 to leave it to the seed */
    int32_t races_run;
    int32_t points[RACER_MAX_RIDERS];
} racer_carry;

typedef struct racer_assets {
    const keel_course *course;
    const keel_gate *gates;
    int32_t gate_count;
    keel_sea sea;
    float slickness;
    const struct racer_look *look;
} racer_assets;

typedef struct racer_rider {
    keel_craft craft;
    keel_course_progress progress;
    keel_rival driver; /* the player's takes over after the finish */
    int32_t profile;
    int32_t on_ramp;
    float throttle;
} racer_rider;

/* The state block. */
typedef struct racer_race {
    keel_water water;
    keel_random shoves;
    uint32_t winner_tick, player_tick; /* when the first rider finished, and the player's race ended; 0 until then */
    int32_t over;
    int32_t rider_count;
    int32_t order[RACER_MAX_RIDERS]; /* the final standings, once it is over */
    racer_rider riders[];
} racer_race;

enum { RACER_MOST_DELAY = 16 };

typedef struct racer_pilot {
    keel_rival driver;
    int32_t started;
    keel_craft_controls decided[RACER_MOST_DELAY]; /* by tick, waiting out the reaction delay */
} racer_pilot;

extern const char *const racer_levels[];

/* level.c */
keel_status racer_load(keel_loader *loader, keel_error *error);

/* rules.c */
void racer_init(keel_step *step);
void racer_inherit(keel_step *step, const void *old_state);
void racer_tick(keel_step *step, const keel_input *input);
void racer_shove(keel_step *step, float speed);
/* A profile's tuning, with the grip that this course leaves it. */
keel_craft_tuning racer_handling(const racer_tuning *tuning, const racer_assets *assets, int32_t profile);
/* The tuned rules, but that nobody is put out of a relaxed race for missing buoys. */
keel_course_rules racer_rules(const racer_tuning *tuning, const racer_carry *carry);

/* standings.c */
int32_t racer_rider_count(const racer_tuning *tuning, const racer_carry *carry);
int32_t racer_profile_of(const racer_carry *carry, uint32_t seed, int32_t rider);
void racer_standings(const racer_race *race, int32_t order[RACER_MAX_RIDERS]);
void racer_cup_standings(const racer_race *race, const racer_carry *carry, int32_t order[RACER_MAX_RIDERS]);
/* From 0. */
int32_t racer_place_of(const int32_t order[RACER_MAX_RIDERS], int32_t rider);
int32_t racer_points_for(const racer_race *race, int32_t place);
bool racer_cup_goes_on(const racer_carry *carry);
void racer_settle(keel_step *step, const keel_input *input);
bool racer_result(const keel_scene *scene, keel_result *result);

/* autopilot.c */
void racer_autopilot(const keel_scene *scene, void *memory, keel_input *input);

#endif
