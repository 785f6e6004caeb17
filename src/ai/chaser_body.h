/* How a disc moves among walls and other discs. A move that would overlap is refused, not corrected afterwards, so no
 * press of bodies behind can squeeze one through. */
#ifndef KEEL_AI_CHASER_BODY_H
#define KEEL_AI_CHASER_BODY_H

#include "keel/chaser.h"
#include "world/grid_private.h"

/* Of a tile. Together they keep a body from reaching past the tiles next to its own. */
#define KEEL_BODY_LEAST_RADIUS 0.125f
#define KEEL_BODY_MOST_RADIUS 0.46875f
#define KEEL_BODY_MOST_STEP 0.25f

enum { KEEL_BODY_PARTS_OF_TILE = 256 }; /* in which a chaser notes its last step */
enum { KEEL_BODY_MOST_NEIGHBORS = 48 }; /* more than fit round the largest body at those limits */

typedef struct keel_neighbor {
    keel_vec2 position;
    float touching; /* the distance between centres, squared, at which the two touch */
} keel_neighbor;

typedef struct keel_disc_body {
    const keel_grid *grid;
    uint8_t blocked_by;
    keel_vec2 position; /* on the grid */
    float radius, step;
    bool is_in_open; /* no wall is next to its tile, so none need be looked for */
    bool met_wall;
    int32_t neighbor_count, blocker_count; /* the blockers come first */
    keel_neighbor neighbors[KEEL_BODY_MOST_NEIGHBORS + 1];
} keel_disc_body;

static inline float keel_disc_radius(const keel_grid *grid, float radius)
{
    return keel_clamp(radius, KEEL_BODY_LEAST_RADIUS * grid->tile_size, KEEL_BODY_MOST_RADIUS * grid->tile_size);
}

static inline float keel_disc_step(const keel_grid *grid, float step)
{
    return keel_clamp(step, 0.0f, KEEL_BODY_MOST_STEP * grid->tile_size);
}

static inline float keel_distance_squared(keel_vec2 a, keel_vec2 b)
{
    keel_vec2 between = keel_vec2_sub(a, b);
    return keel_vec2_dot(between, between);
}

/* Keeps `other` as a neighbour if one step could reach it. Whether it can is unpredictable, hence no branch. */
static inline int32_t keel_disc_notice(keel_disc_body *body, int32_t count, keel_blocker other)
{
    float touching = body->radius + other.radius, reach = touching + body->step;
    body->neighbors[count] = (keel_neighbor){other.position, touching * touching};
    return count + ((keel_distance_squared(other.position, body->position) < reach * reach) &
                    (count < KEEL_BODY_MOST_NEIGHBORS));
}

/* Where the body gets to by as much of `move` as is free, which is at most `step` long. */
keel_vec2 keel_disc_slide(keel_disc_body *body, keel_vec2 move);

#endif
