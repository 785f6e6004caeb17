/* A race course: buoys to pass on the right or left, a finish line, land and ramps; and each racer's way round it.
 *
 *     const keel_course *course = keel_course_from_map(map, &arena, &error);
 *     keel_course_progress progress = keel_course_start(course, position);
 *
 *     if (keel_course_advance(course, &rules, &progress, before, after, dt) & KEEL_COURSE_MISSED) { ... }
 *
 * A course never changes once it is built, and holds no pointers. docs/courses.md shows how to draw one in Tiled. */
#ifndef KEEL_COURSE_H
#define KEEL_COURSE_H

#include "keel/arena.h"
#include "keel/debug_draw.h"
#include "keel/tunable.h"

KEEL_BEGIN_DECLS

enum {
    KEEL_COURSE_MAX_BUOYS = 255,
    KEEL_COURSE_MAX_LANDS = 64,
    KEEL_COURSE_MAX_LAND_POINTS = 120,
    KEEL_COURSE_MAX_RAMPS = 32
};

#define KEEL_BUOY_RADIUS 5.0f
/* A craft higher than this clears a buoy. */
#define KEEL_BUOY_HEIGHT 14.0f

typedef struct keel_course keel_course;
typedef struct keel_map keel_map;

typedef enum keel_gate_kind {
    KEEL_GATE_DARK,  /* racers go to the right of it */
    KEEL_GATE_WHITE, /* and to the left of this one */
    KEEL_GATE_FINISH
} keel_gate_kind;

/* Each part of a course may give the `line` of the file that it came from, for error messages. */
typedef struct keel_buoy_desc {
    keel_gate_kind kind; /* dark or white */
    keel_vec2 position;
    keel_vec2 success, fail;           /* the way that each line runs from the buoy; zero is square to the course */
    float success_length, fail_length; /* 0 means 320 */
    int32_t line;
} keel_buoy_desc;

typedef struct keel_land_desc {
    const keel_vec2 *points; /* wound either way */
    int32_t count;
    bool shore; /* the water is inside the polygon; otherwise it is an island */
    int32_t line;
} keel_land_desc;

/* A deck that rises from the water at `foot` to `height` at `lip`. Both are on its centre line. */
typedef struct keel_ramp {
    keel_vec2 foot, lip;
    float width, height;
    int32_t line;
} keel_ramp;

typedef struct keel_course_desc {
    const keel_buoy_desc *buoys; /* in racing order; at least two */
    int32_t buoy_count;
    keel_vec2 finish[2]; /* its ends, in either order; it is crossed between the last buoy and the first */
    int32_t finish_line;
    const keel_land_desc *lands;
    int32_t land_count;
    const keel_ramp *ramps;
    int32_t ramp_count;
    const char *file; /* for error messages; may be NULL */
} keel_course_desc;

/* 0 if `desc` is not a sound course. */
size_t keel_course_size(const keel_course_desc *desc);
/* NULL if `desc` is not sound or `size` too small, and the error says which. Keeps no pointer into `desc`. */
keel_course *keel_course_init(void *memory, size_t size, const keel_course_desc *desc, keel_error *error);

/* Builds in `arena` the course that a map's objects describe. NULL, with file, line and cause, if they do not. */
const keel_course *keel_course_from_map(const keel_map *map, keel_arena *arena, keel_error *error);

/* ---- What is there ---- */

/* A line that counts only when it is crossed one way, with these ends on the racer's left and right. */
typedef struct keel_gate_line {
    keel_vec2 left, right;
} keel_gate_line;

typedef struct keel_gate {
    int32_t kind;       /* a keel_gate_kind */
    keel_vec2 position; /* of the buoy, or of the middle of the finish line */
    keel_vec2 outward;  /* a unit vector from there along the success line */
    keel_vec2 forward;  /* and one across it, in the racing direction */
    float reach;        /* from `position` to the success line's far end */
    float room;         /* and how much of that is clear of land */
    keel_gate_line success;
    keel_gate_line fail; /* at the finish, the water to either side of the posts */
} keel_gate;

typedef struct keel_land {
    const keel_vec2 *points; /* wound so that the land is on the right of each edge */
    int32_t count;
    bool shore;
    keel_rect bounds; /* of the points */
} keel_land;

/* The buoys in order, then the finish. */
const keel_gate *keel_course_gates(const keel_course *course, int32_t *count);
const keel_ramp *keel_course_ramps(const keel_course *course, int32_t *count);
int32_t keel_course_land_count(const keel_course *course);
/* All zero if there is no such land. */
keel_land keel_course_land(const keel_course *course, int32_t index);

/* Holds every buoy, post, ramp and point of land. */
keel_rect keel_course_bounds(const keel_course *course);
bool keel_course_is_land(const keel_course *course, keel_vec2 point);

/* Where racer `slot`, from 0, waits behind the finish line, in rows of three. It faces the finish's `forward`. */
keel_vec2 keel_course_grid_position(const keel_course *course, int32_t slot);

/* ---- Moving about ---- */

typedef struct keel_course_contact {
    keel_vec2 position; /* where the circle ends up */
    keel_vec2 normal;   /* a unit vector away from what it hit */
    bool land;          /* as opposed to a buoy or post */
} keel_course_contact;

/* Moves a circle, `height` above the water, from `from` to `to`, and fills `contact` if land, a buoy or a finish post
 * is in the way. However long the move, a centre that starts on water stays on water. */
bool keel_course_collide(const keel_course *course, keel_vec2 from, keel_vec2 to, float radius, float height,
                         keel_course_contact *contact);

/* The height of the ramp at `point` and its slope, or 0 and no slope off the ramps. */
float keel_course_ramp_height(const keel_course *course, keel_vec2 point, keel_vec2 *slope);

/* Where to head for now, to reach `to` by water: `to` itself, or a point `clearance` off a corner of land.
 * Both ends should be on water. */
keel_vec2 keel_course_way_round(const keel_course *course, keel_vec2 from, keel_vec2 to, float clearance);

/* ---- Racing ---- */

typedef struct keel_course_rules {
    int32_t laps;
    int32_t miss_limit;    /* this many misses put a racer out; 0 for no limit */
    float penalty_seconds; /* after a miss */
    float penalty_power;   /* the share of its throttle that a racer keeps meanwhile */
} keel_course_rules;

extern const keel_tunable keel_course_rules_tunables[];

keel_course_rules keel_course_rules_defaults(void);

typedef enum keel_course_status { KEEL_COURSE_RACING, KEEL_COURSE_FINISHED, KEEL_COURSE_OUT } keel_course_status;

typedef struct keel_course_progress {
    int32_t status; /* a keel_course_status */
    int32_t gate;   /* the next one */
    int32_t laps;   /* completed */
    int32_t misses;
    float distance; /* to the next gate */
    float penalty;  /* seconds of it left */
    /* Seconds, to a fraction of a step. A lap not yet driven is 0. */
    float this_lap, last_lap, best_lap;
    float total; /* of the completed laps */
} keel_course_progress;

/* What a step brought. */
enum {
    KEEL_COURSE_PASSED = 1,
    KEEL_COURSE_MISSED = 2,
    KEEL_COURSE_LAPPED = 4,
    KEEL_COURSE_ENDED = 8 /* the racer has just finished, or is out */
};

keel_course_progress keel_course_start(const keel_course *course, keel_vec2 position);

/* Follows a racer's move from `from` to `to`, which took `dt`. Only the next gate counts, and only forwards, so
 * reversing over a line gains nothing. Once the race is over for a racer, only its `gate` moves on. */
uint32_t keel_course_advance(const keel_course *course, const keel_course_rules *rules, keel_course_progress *progress,
                             keel_vec2 from, keel_vec2 to, float dt);

/* What to scale a racer's throttle by: 1, except after a miss. */
float keel_course_power(const keel_course_rules *rules, const keel_course_progress *progress);

/* Whether `a` stands above `b`: finishers by time, then racers by how far they have come, then those who are out. */
bool keel_course_leads(const keel_course_progress *a, const keel_course_progress *b);

/* Fills `order` with the indices of `count` racers, the leader first. Ties go to the lower index. */
void keel_course_standings(const keel_course_progress *racers, int32_t count, int32_t *order);

/* Solid success lines, dotted fail lines, and each gate's number. */
void keel_course_debug_gates(const keel_course *course, const keel_debug_draw *draw);
/* Buoys, posts, the edges of land, and ramps. */
void keel_course_debug_hitboxes(const keel_course *course, const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
