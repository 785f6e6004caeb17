#include "ai/chaser_body.h"

/* Counted from the border, where truncating is flooring. */
static int32_t lane_of(const keel_grid *grid, float position)
{
    return (int32_t)(position / grid->tile_size + 1.0f);
}

/* Whether a move along one axis takes the body's square into a wall. Only its leading side is tested, so a body that
 * was placed in a wall can still leave. */
static bool enters_wall(const keel_disc_body *body, float along, float move, float across, bool is_vertical)
{
    const keel_grid *grid = body->grid;
    float lead = move > 0.0f ? body->radius : -body->radius;
    int32_t lane = lane_of(grid, along + move + lead);
    if (lane == lane_of(grid, along + lead)) {
        return false;
    }
    int32_t stride = grid->width + 2, sideways = is_vertical ? 1 : stride;
    const uint8_t *flags = grid->flags + lane * (is_vertical ? stride : 1);
    return (flags[lane_of(grid, across - body->radius) * sideways] |
            flags[lane_of(grid, across + body->radius) * sideways]) &
           body->blocked_by;
}

static inline keel_vec2 slide_along_walls(keel_disc_body *body, keel_vec2 move)
{
    if (body->is_in_open) {
        return keel_vec2_add(body->position, move);
    }
    keel_vec2 to = body->position;
    bool stops_x = enters_wall(body, to.x, move.x, to.y, false);
    to.x += stops_x ? 0.0f : move.x;
    bool stops_y = enters_wall(body, to.y, move.y, to.x, true);
    to.y += stops_y ? 0.0f : move.y;
    body->met_wall |= stops_x || stops_y;
    return to;
}

/* The neighbour that a move to `to` would sink deepest into, or NULL. Leaving an overlap is always allowed. */
static inline const keel_neighbor *deepest_hit(const keel_disc_body *body, keel_vec2 to)
{
    const keel_neighbor *hit = NULL;
    float deepest = 0.0f;
    for (const keel_neighbor *other = body->neighbors; other < body->neighbors + body->neighbor_count; other++) {
        float allowed = keel_min(other->touching, keel_distance_squared(body->position, other->position));
        float depth = allowed - keel_distance_squared(to, other->position);
        hit = depth > deepest ? other : hit;
        deepest = keel_max(depth, deepest);
    }
    return hit;
}

keel_vec2 keel_disc_slide(keel_disc_body *body, keel_vec2 move)
{
    keel_vec2 to = slide_along_walls(body, move);
    const keel_neighbor *hit = deepest_hit(body, to);
    if (!hit) {
        return to;
    }
    keel_vec2 tangent = keel_vec2_right(keel_vec2_sub(hit->position, body->position));
    to = slide_along_walls(body,
                           keel_vec2_scale(tangent, keel_vec2_dot(move, tangent) / keel_vec2_dot(tangent, tangent)));
    return deepest_hit(body, to) ? body->position : to;
}
