/* Monsters by the thousand, in 16 bytes each. A chaser follows a path field, and walks straight at a target once it
 * stands in that target's vision. It never enters a wall, a blocker or another chaser.
 *
 *     keel_chaser rats[1000] = {{.position = nest}};
 *     keel_chase chase = {.grid = grid, .blocked_by = WALL | TRENCH, .paths = paths, .vision = vision,
 *                         .kinds = &rat, .kind_count = 1, .blockers = heroes, .blocker_count = 4};
 *     keel_chase_step(&chase, rats, rat_count, tick, dt, &scratch);
 *
 * A chaser decides only when it changes tile. One that is standing or held up has no such moment coming, so it decides
 * again every eighth step. One whose straight walk walls have stopped three times keeps to the path until it arrives.
 */
#ifndef KEEL_CHASER_H
#define KEEL_CHASER_H

#include "keel/arena.h"
#include "keel/path_field.h"
#include "keel/tunable.h"
#include "keel/vision_field.h"

KEEL_BEGIN_DECLS

typedef enum keel_chaser_mode { KEEL_CHASER_IDLE, KEEL_CHASER_FOLLOWING, KEEL_CHASER_HUNTING } keel_chaser_mode;

/* Set `position` and `kind`, and leave the rest zero. Chasers may be reordered or removed between steps. */
typedef struct keel_chaser {
    keel_vec2 position;
    int8_t moved_x, moved_y; /* the last step, in 256ths of a tile */
    uint8_t kind;            /* index into the chase's `kinds` */
    uint8_t mode;            /* keel_chaser_mode */
    uint8_t target;          /* whom it hunts */
    uint8_t heading;         /* which neighbouring tile it follows the path to, and how often walls have stopped it */
    uint8_t tile;            /* the low bits of where it last decided */
    uint8_t held;            /* steps in a row without headway; wraps */
} keel_chaser;

typedef struct keel_chaser_tuning {
    float speed;  /* world units a second; a step is cut to a quarter of a tile */
    float radius; /* kept from 1/8 to 15/32 of a tile */
} keel_chaser_tuning;

extern const keel_tunable keel_chaser_tunables[];

/* For tiles of 16 units. */
keel_chaser_tuning keel_chaser_defaults(void);

/* A disc that chasers cannot enter or push. One with no radius is absent. */
typedef struct keel_blocker {
    keel_vec2 position;
    float radius;
} keel_blocker;

/* The world as chasers meet it. Build one on the stack for each step. */
typedef struct keel_chase {
    const keel_grid *grid;
    uint8_t blocked_by;
    const keel_path_field *paths;    /* of any moves but KEEL_PATH_CUTTING_CORNERS, which a body cannot make */
    const keel_vision_field *vision; /* may be NULL */
    const keel_chaser_tuning *kinds;
    int32_t kind_count;
    const keel_blocker *blockers; /* the fields' targets first, in the same order; keep them few */
    int32_t blocker_count;
} keel_chase;

/* What a step borrows; 0 unless `count` is from 0 to 16,777,216. */
size_t keel_chase_scratch_size(int32_t count);

/* Moves every chaser. Any that were placed overlapping move apart as room allows, and one off the grid or of no known
 * kind stays still. `tick` seeds the jostling that breaks a jam. KEEL_FULL, and no change, if `scratch` is too small.
 */
keel_status keel_chase_step(const keel_chase *chase, keel_chaser *chasers, int32_t count, uint32_t tick, float dt,
                            keel_arena *scratch);

/* Where a hero ends up who tries to move among the chasers, sliding along them and the walls. The radius and the
 * move have a chaser's limits. */
keel_vec2 keel_chase_slide(const keel_chase *chase, const keel_chaser *chasers, int32_t count, keel_blocker hero,
                           keel_vec2 move);

/* For drawing: a `fraction` of the way through its last step. More than 1 looks ahead, to lead a shot. */
keel_vec2 keel_chaser_blend(const keel_chaser *chaser, const keel_grid *grid, float fraction);

/* An idle chaser is a white square, a following one an orange ring, and a hunting one a purple ring filled with white.
 * Blockers are green rings. */
void keel_chase_debug_draw(const keel_chase *chase, const keel_chaser *chasers, int32_t count,
                           const keel_debug_draw *draw);

KEEL_END_DECLS

#endif
