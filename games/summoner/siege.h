/* Everything that affects play. Heroes broadcast fields over the tiles, and monsters only read the tile they stand on,
 * which is why one set of rules carries ten rats or ten thousand. view.h has what is only for show. */
#ifndef SUMMONER_SIEGE_H
#define SUMMONER_SIEGE_H

#include "keel/chaser.h"
#include "keel/dungeon.h"
#include "keel/game.h"
#include "keel/random.h"
#include "keel/traffic_field.h"

enum { SUMMONER_TICK_RATE = 30, SUMMONER_TILE = 16, SUMMONER_MAX_SIDE = 256, SUMMONER_SIGHT = 9 };
enum { MAX_WISPS = 7, MAX_HEROES = 1 + MAX_WISPS, MAX_MONSTERS = 20000, MAX_NESTS = 64, MAX_SWARMS = 16 };
enum { MAX_POTIONS = 32, MAX_SIGNS = 16, MAX_SHOTS = 32, MAX_EMBERS = 48 };

#define SUMMONER_RADIUS 4.0f
#define ALLY_RADIUS 6.0f

/* The grid's flags, and the two masks made from them. */
enum { TILE_WALL = 1, TILE_PILLAR = 2, TILE_TRENCH = 4 };
enum { STOPS_SHOTS = TILE_WALL | TILE_PILLAR, STOPS_FEET = STOPS_SHOTS | TILE_TRENCH };

enum { ACTION_SUMMON, ACTION_NEXT, ACTION_RECALL };
enum { AXIS_X, AXIS_Y };
enum { KNIGHT, BOMBER, ARCHER, ALLY_KINDS };
enum { RAT, SKELETON, BRUTE, MONSTER_KINDS };
enum { OUTCOME_WON, OUTCOME_LOST };
enum { METRIC_SECONDS, METRIC_KILLS, METRIC_HEARTS, METRIC_ALLIES_LOST, METRIC_EMBERS, METRIC_STARS };

/* An event's subject is the kind of ally or monster concerned. */
enum {
    EVENT_SUMMON,
    EVENT_RECALL,
    EVENT_READY,
    EVENT_CHOOSE,
    EVENT_REFUSE,
    EVENT_SWING,
    EVENT_LOB,
    EVENT_SHOOT,
    EVENT_BLAST,
    EVENT_HIT,
    EVENT_KILL,
    EVENT_BITE,
    EVENT_FALL,
    EVENT_HURT,
    EVENT_DEATH,
    EVENT_WAKE,
    EVENT_SEAL,
    EVENT_EMBER,
    EVENT_SURGE,
    EVENT_POTION,
    EVENT_OPEN,
    EVENT_ESCAPE,
    EVENT_KINDS
};

typedef struct summoner_fighter_tuning {
    int32_t health, armor, damage; /* armour comes off every blow, but leaves at least 1 */
    float seconds;                 /* for each blow */
    float range;                   /* of an ally, in tiles */
} summoner_fighter_tuning;

typedef struct summoner_tuning {
    summoner_fighter_tuning allies[ALLY_KINDS], monsters[MONSTER_KINDS];
    keel_chaser_tuning bodies[MONSTER_KINDS];
    keel_traffic_tuning traffic;
    keel_dungeon_tuning dungeon;
    float blast, least_range; /* the bomber's, in tiles */
    float speed;
    int32_t hearts;
    float mend_seconds, rekindle_seconds;
    int32_t surge_embers;
    float surge_seconds;
    int32_t archers, knights, bombers; /* the autopilot's party */
    float skill;
} summoner_tuning;

typedef struct summoner_carry {
    int32_t depth; /* of a generated floor */
    int32_t crowd; /* the most monsters that a floor's swarms hold between them; 0 for no limit */
} summoner_carry;

/* The level, which holds still. */

typedef struct summoner_nest {
    keel_cell tile;
    int32_t kind, count;
    float rate, delay; /* monsters a second, and seconds from waking to the first */
    int32_t wake;      /* steps from a hero at which it wakes; 0 wakes it at the start */
} summoner_nest;

/* Monsters that are there from the start. */
typedef struct summoner_swarm {
    keel_region tiles;
    int32_t kind, count;
} summoner_swarm;

typedef struct summoner_sign {
    keel_rect area;
    const char *text;
} summoner_sign;

typedef struct summoner_floor {
    keel_grid *grid;
    int32_t width, height;
    keel_cell start, exit;
    int32_t wisp_count;
    float dawn; /* seconds until the sun burns every monster; 0 for never */
    bool generated;
    summoner_nest nests[MAX_NESTS];
    summoner_swarm swarms[MAX_SWARMS];
    summoner_sign signs[MAX_SIGNS];
    keel_cell potions[MAX_POTIONS];
    int32_t nest_count, swarm_count, sign_count, potion_count;
    int32_t monster_total, monster_capacity; /* in all, and at once */
    const struct summoner_look *look;
} summoner_floor;

/* State. */

typedef enum summoner_wisp_status { WISP_READY, WISP_PLACED, WISP_RETURNING, WISP_SNUFFED } summoner_wisp_status;

/* A wisp becomes any kind of ally, and keeps its wounds until it has been carried a while. */
typedef struct summoner_wisp {
    int32_t status, kind;
    keel_vec2 position, aim;
    float vigor;             /* its share of full health */
    int32_t wait, wait_from; /* ticks until it can strike, or until it is ready */
    uint32_t placed_at, struck_at, hurt_at;
} summoner_wisp;

typedef struct summoner_hero {
    keel_vec2 position, previous;
    keel_cell facing;
    int32_t hearts, chosen;
    int32_t safe_ticks, held_ticks;
} summoner_hero;

/* Four bytes beside each chaser's sixteen. */
typedef struct summoner_vitals {
    uint8_t health, windup, flash;
    int8_t facing; /* its sideways motion, smoothed */
} summoner_vitals;

typedef struct summoner_shot {
    keel_vec2 position, velocity;
    int32_t kind;        /* of the ally who loosed it */
    int32_t age, flight; /* ticks so far, and to where it was aimed; a free slot has no flight */
    float clearance;     /* pixels from the archer to the wall that will stop its arrow */
} summoner_shot;

typedef struct summoner_ember {
    keel_vec2 position, previous;
    int32_t life; /* ticks; 0 in a free slot */
} summoner_ember;

typedef struct summoner_nest_state {
    int32_t awake, left;
    float wait;
} summoner_nest_state;

typedef enum summoner_phase { PHASE_FIGHT, PHASE_OPEN, PHASE_WON, PHASE_LOST } summoner_phase;

/* The chasers, their vitals and the traffic field follow, sized for the level. */
typedef struct summoner_state {
    keel_random spawns, drops;
    summoner_hero hero;
    summoner_wisp wisps[MAX_WISPS];
    summoner_shot shots[MAX_SHOTS];
    summoner_ember embers[MAX_EMBERS];
    summoner_nest_state nests[MAX_NESTS];
    uint32_t potions_taken; /* a bit each */
    int32_t phase;
    uint32_t ended_at;
    int32_t charge, surge_ticks;
    int32_t kills, embers_taken, allies_lost, wounds;
    int32_t monster_count;
} summoner_state;

/* The cache: what the heroes broadcast. Hero 0 is the summoner, and the rest are the wisps. */
typedef struct summoner_fields {
    keel_path_field *paths;
    keel_vision_field *vision, *targeting;
    keel_cell tiles[MAX_HEROES];
    keel_blocker bodies[MAX_HEROES];
} summoner_fields;

/* All of that, gathered for one call. */
typedef struct summoner_siege {
    keel_step *step; /* NULL for code that only looks, which takes a const siege */
    const summoner_tuning *tuning;
    const summoner_floor *floor;
    summoner_state *state;
    summoner_fields *fields;
    keel_chaser *monsters;
    summoner_vitals *vitals;
    keel_traffic_field *traffic;
    uint32_t tick;
} summoner_siege;

/* level.c, depths.c */
extern const char *const summoner_levels[];
extern const char *const summoner_monster_names[];
extern const char *const summoner_ally_names[];
keel_status summoner_load(keel_loader *loader, keel_error *error);
keel_status summoner_generate(keel_loader *loader, summoner_floor *floor);

/* siege.c */
size_t summoner_state_size(const summoner_floor *floor);
size_t summoner_cache_size(const summoner_floor *floor);
summoner_siege summoner_siege_of(keel_step *step);
summoner_siege summoner_siege_in(const keel_scene *scene);
keel_chase summoner_chase(const summoner_siege *siege);
void summoner_rebuild(keel_step *step);
void summoner_broadcast(summoner_siege *siege, bool traffic_changed);
void summoner_emit(summoner_siege *siege, int32_t kind, int32_t subject, keel_vec2 position);
int32_t summoner_ticks(float seconds);
keel_cell summoner_tile_of(keel_vec2 position);
keel_vec2 summoner_center_of(keel_cell tile);

/* rules.c */
void summoner_init(keel_step *step);
void summoner_inherit(keel_step *step, const void *old_state);
void summoner_tick(keel_step *step, const keel_input *input);
bool summoner_result(const keel_scene *scene, keel_result *result);
int32_t summoner_stars(const summoner_state *state);
int32_t summoner_foes_left(const summoner_siege *siege);
void summoner_heal(keel_step *step, float argument);

/* hero.c */
enum { RECALL_TICKS = 9 }; /* for which the second button is held to recall everyone */
void summoner_control_hero(summoner_siege *siege, const keel_input *input);
void summoner_hurt_hero(summoner_siege *siege);
keel_cell summoner_cursor(const summoner_siege *siege);
int32_t summoner_count_wisps(const summoner_siege *siege, summoner_wisp_status status);

/* allies.c */
void summoner_step_wisps(summoner_siege *siege);
void summoner_step_shots(summoner_siege *siege);
void summoner_hurt_ally(summoner_siege *siege, summoner_wisp *wisp, int32_t damage);

/* monsters.c */
enum { SWARM_PER_TILE = 4 };
int32_t summoner_swarm_room(const summoner_floor *floor, summoner_swarm swarm);
void summoner_place_swarm(summoner_siege *siege, summoner_swarm swarm);
void summoner_step_nests(summoner_siege *siege);
void summoner_step_monsters(summoner_siege *siege);
void summoner_hurt_monster(summoner_siege *siege, int32_t index, int32_t damage);
void summoner_bury_monsters(summoner_siege *siege);

/* autopilot.c */
size_t summoner_pilot_size(const summoner_floor *floor);
void summoner_autopilot(const keel_scene *scene, void *memory, keel_input *input);

#endif
