/* Everything that decides a run. view.h has what only shows it.
 *
 * The world lives in three places. Its ids follow from the seed and never change, so they are built once, at load, and
 * are assets. What the player did to it is four bits a cell, and only those are state. The segments near the orb are
 * made from both, and are cache. */
#ifndef LABYRINTH_RUN_H
#define LABYRINTH_RUN_H

#include "keel/bit_matrix.h"
#include "keel/game.h"
#include "keel/maze.h"
#include "keel/path_field.h"
#include "keel/roller.h"
#include "keel/stream.h"

enum { LABYRINTH_WIDTH = 400, LABYRINTH_HEIGHT = 240, LABYRINTH_TICK_RATE = 60, LABYRINTH_LEVELS = 5 };

/* A cell is 5x5 tiles: its north and west walls or doorways, and a hall of 4x4 that its variant furnishes. */
enum { TILE = 16, HALL_TILES = 4, CELL_TILES = HALL_TILES + 1, CELL = CELL_TILES * TILE };
enum { MOST_BEACONS = 40, MOST_SPARKS = 3, TURNS = 4 };

/* A cell's flags. Spark `n` of its segment has bit `FLAG_SPARK_TAKEN << n`. */
enum { FLAG_VISITED = 1, FLAG_SPARK_TAKEN = 2, FLAG_BITS = 4 };

typedef enum labyrinth_terrain {
    TERRAIN_WALL,
    TERRAIN_PIT,
    TERRAIN_ICE,
    TERRAIN_BOOST,
    TERRAIN_FLOOR
} labyrinth_terrain;

enum { PHASE_READY, PHASE_ROLLING, PHASE_WON, PHASE_LOST };

/* Each of these follows a table in game.c. */
enum { ACTION_DASH, ACTION_MAP };
enum { AXIS_X, AXIS_Y };
enum {
    EVENT_SPARK,
    EVENT_BEACON, /* its strength is the seconds gained */
    EVENT_BUMP,   /* its strength is a speed */
    EVENT_BOOST,
    EVENT_DASH,
    EVENT_FALL,
    EVENT_RETURN,
    EVENT_WARNING, /* each of the clock's last seconds */
    EVENT_WON,
    EVENT_LOST
};
enum { OUTCOME_WON, OUTCOME_LOST };
enum { METRIC_SECONDS, METRIC_SECONDS_LEFT, METRIC_BEACONS, METRIC_SPARKS, METRIC_FALLS, METRIC_CELLS };

/* Where the small map shows. A touch there opens the large one, so the rules know it too. */
#define LABYRINTH_CHART ((keel_region){LABYRINTH_WIDTH - 71, 5, 66, 50})

typedef struct labyrinth_tuning {
    keel_roller_tuning orb;
    float dash_speed, dash_seconds, dash_rest;
    float boost_speed, ice, fall_seconds;
    float pace, most, spark_seconds, spark_thread;
    int32_t budget;
    float skill;
} labyrinth_tuning;

/* A hall, turned one way. Positions are from the hall's top left corner. */
typedef struct labyrinth_hall {
    uint8_t terrain[HALL_TILES][HALL_TILES];
    keel_vec2 sparks[MOST_SPARKS];
    keel_vec2 lamp;
} labyrinth_hall;

typedef struct labyrinth_variant {
    labyrinth_hall turned[TURNS]; /* by quarters, clockwise */
    uint32_t doors;               /* that its file was drawn for; 0 if it fits any way round */
    int32_t spark_count;
    bool has_lamp;
} labyrinth_variant;

typedef struct labyrinth_assets {
    const keel_world_grid *world;
    uint32_t seed;
    labyrinth_variant variants[KEEL_MAZE_MAX_VARIANTS]; /* the first is an empty hall */
    int32_t beacons, leg;                               /* how many, and the cells from one to the next */
    float head_start, first_pace, last_pace, thread;    /* seconds; a pace is for each cell of a leg */
    const struct labyrinth_look *look;
} labyrinth_assets;

/* The state block. The cells' flags follow it. */
typedef struct labyrinth_run {
    keel_roller orb;
    keel_vec2 doorway; /* the last one that the orb passed, where it returns after a fall */
    keel_vec2 heading; /* the last way that the player steered */
    int32_t phase;
    int32_t ticks;       /* of rolling */
    int32_t ended_ticks; /* since it was won or lost */
    float clock, thread; /* seconds left, and seconds for which the way still shows */
    float leaping, resting, falling;
    int32_t on_boost, map_open, touching_map, since_touch;
    int32_t arriving; /* the orb has been near the beacon, so the route has moved on to there */
    int32_t lit, sparks, falls, cells;
    keel_cell beacons[MOST_BEACONS + 1]; /* the start, those that are lit, and the one to find */
} labyrinth_run;

/* A cell that is in the pool. Positions are in the world. */
typedef struct labyrinth_segment {
    uint8_t frames[CELL_TILES][CELL_TILES]; /* its terrain times 16, plus which of that terrain's pictures */
    keel_vec2 sparks[MOST_SPARKS], lamp;
    uint32_t sparks_left; /* a bit for each */
    bool has_lamp;
} labyrinth_segment;

/* A path field over the cells round a beacon. A cell is two tiles of its grid: one for walls, one for itself. */
typedef struct labyrinth_route {
    keel_cell corner, goal;
    keel_grid *grid;
    keel_path_field *field;
} labyrinth_route;

/* The cache block. All that it points to follows it. */
typedef struct labyrinth_cache {
    keel_stream *stream;
    labyrinth_segment *pool; /* by the stream's slot */
    labyrinth_route route;
} labyrinth_cache;

extern const char *const labyrinth_levels[];

/* level.c and variants.c */
keel_status labyrinth_load(keel_loader *loader, keel_error *error);
/* Reads the level's "segment.NAME" properties and the files that they name. Returns how many variants, or 0. */
int32_t labyrinth_load_variants(const keel_level *level, labyrinth_variant *variants, keel_maze_variant *weights,
                                keel_error *error);

/* terrain.c */
keel_cell labyrinth_tile_at(keel_vec2 point);
keel_cell labyrinth_cell_at(keel_vec2 point);
keel_vec2 labyrinth_middle_of_tile(keel_cell tile);
keel_vec2 labyrinth_middle_of(keel_cell cell);
const labyrinth_variant *labyrinth_variant_of(const labyrinth_assets *assets, keel_cell cell);
const labyrinth_hall *labyrinth_hall_of(const labyrinth_assets *assets, keel_cell cell);
labyrinth_terrain labyrinth_terrain_at(const labyrinth_assets *assets, keel_cell tile);
keel_walls labyrinth_walls(const labyrinth_assets *assets);

/* pool.c */
size_t labyrinth_cache_size(void);
void labyrinth_rebuild(keel_step *step);
void labyrinth_stream(keel_step *step, int32_t budget);
keel_bit_matrix *labyrinth_flags(labyrinth_run *run);
uint32_t labyrinth_flags_at(const labyrinth_run *run, keel_cell cell);
/* NULL unless it is in the pool. */
labyrinth_segment *labyrinth_segment_at(const labyrinth_cache *cache, keel_cell cell);

/* route.c */
size_t labyrinth_route_size(void);
labyrinth_route labyrinth_route_in(keel_arena *block);
/* Leads the route to `goal`, over the cells round `around`. */
void labyrinth_plan(labyrinth_route *route, const labyrinth_assets *assets, keel_cell around, keel_cell goal);
/* Picks the beacon that follows the last lit. That depends on the seed and not on the way that the player came. */
keel_cell labyrinth_next_beacon(labyrinth_route *route, const labyrinth_assets *assets, const labyrinth_run *run);
/* Cells to the goal, or -1 off the route's field. */
int32_t labyrinth_steps_left(const labyrinth_route *route, keel_cell cell);
/* `cell` itself at the goal, or off the field. */
keel_cell labyrinth_step_from(const labyrinth_route *route, keel_cell cell);

/* rules.c */
void labyrinth_init(keel_step *step);
void labyrinth_inherit(keel_step *step, const void *old_state);
void labyrinth_tick(keel_step *step, const keel_input *input);
bool labyrinth_result(const keel_scene *scene, keel_result *result);
void labyrinth_add_time(keel_step *step, float seconds);
/* The beacon to find, or the last of all once that is lit. */
keel_cell labyrinth_goal(const labyrinth_run *run, const labyrinth_assets *assets);

/* autopilot.c */
size_t labyrinth_pilot_size(void);
void labyrinth_autopilot(const keel_scene *scene, void *memory, keel_input *input);

#endif
