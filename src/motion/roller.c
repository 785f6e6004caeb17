/* The ball moves half a radius at a time, so its centre never reaches a wall. Contacts are resolved nearest first:
 * along a flat wall a face is always nearer than the next tile's corner, so that corner is never felt. */
#include "keel/roller.h"

#include "base/within_world.h"
#include "world/walls_private.h"

#include <math.h>

#define FASTEST 1e6f

enum { MOST_STRIDES = 256, MOST_CONTACTS = 4 };

typedef struct contact {
    float distance; /* from the ball's centre; negative if that is inside the wall */
    keel_vec2 point, normal;
} contact;

const keel_tunable keel_roller_tunables[] = {
    KEEL_NUMBER(keel_roller_tuning, radius, 1, 64, "Of the ball"),
    KEEL_NUMBER(keel_roller_tuning, top_speed, 10, 1000, "The most that the stick alone gives"),
    KEEL_NUMBER(keel_roller_tuning, acceleration, 10, 5000, "Speed gained in a second"),
    KEEL_NUMBER(keel_roller_tuning, recovery, 1, 10, "Multiplies acceleration while moving against the stick"),
    KEEL_NUMBER(keel_roller_tuning, grip, 0, 60, "The rate at which speed across the stick is lost"),
    KEEL_NUMBER(keel_roller_tuning, carry, 0, 1, "The share of that speed which is carried round the turn"),
    KEEL_NUMBER(keel_roller_tuning, friction, 0, 20, "The rate at which speed is lost when coasting or too fast"),
    KEEL_NUMBER(keel_roller_tuning, bounce, 0, 1, "The share of the speed into a wall that comes back"),
    KEEL_NUMBER(keel_roller_tuning, settle, 0, 500, "Below this speed into a wall, the ball does not bounce"),
    {0}};

keel_roller_tuning keel_roller_defaults(void)
{
    return (keel_roller_tuning){.radius = 6,
                                .top_speed = 210,
                                .acceleration = 520,
                                .recovery = 2.6f,
                                .grip = 7,
                                .carry = 0.45f,
                                .friction = 1.6f,
                                .bounce = 0.5f,
                                .settle = 45};
}

keel_roller keel_roller_at(keel_vec2 position)
{
    position = keel_within_world(position);
    return (keel_roller){.position = position, .previous = position};
}

static keel_vec2 at_most(keel_vec2 v, float most)
{
    float length = keel_vec2_length(v);
    if (!keel_is_finite(length)) {
        return (keel_vec2){0, 0};
    }
    return length > most ? keel_vec2_scale(v, most / length) : v;
}

/* `dt` is the time for which the floor had a hold on the ball. */
static keel_vec2 follow_stick(keel_vec2 velocity, const keel_roller_tuning *tuning, keel_vec2 steer, float dt)
{
    float push = keel_vec2_length(steer), coasting = keel_exp(-tuning->friction * dt);
    if (push < 0.01f) {
        return keel_vec2_length(velocity) < dt ? (keel_vec2){0, 0} : keel_vec2_scale(velocity, coasting);
    }
    keel_vec2 forward = keel_vec2_scale(steer, 1 / push), right = keel_vec2_right(forward);
    float along = keel_vec2_dot(velocity, forward), across = keel_vec2_dot(velocity, right);
    float gripped = across * (1 - keel_exp(-tuning->grip * push * dt)), wanted = tuning->top_speed * push;
    if (along > wanted) {
        along = keel_lerp(wanted, along, coasting);
    } else {
        float gain = tuning->acceleration * (along < 0 ? tuning->recovery : 1) * dt + tuning->carry * fabsf(gripped);
        along = keel_min(along + gain, wanted);
    }
    float slip = fabsf(across) < dt ? 0 : across - gripped;
    return keel_vec2_add_scaled(keel_vec2_scale(forward, along), right, slip);
}

static keel_cell tile_at(const keel_walls *walls, float x, float y)
{
    return (keel_cell){keel_floor_to_int(x / walls->tile_size), keel_floor_to_int(y / walls->tile_size)};
}

static keel_vec2 nearest_in_tile(const keel_walls *walls, keel_cell tile, keel_vec2 point)
{
    float size = walls->tile_size;
    return (keel_vec2){keel_clamp(point.x, (float)tile.x * size, (float)(tile.x + 1) * size),
                       keel_clamp(point.y, (float)tile.y * size, (float)(tile.y + 1) * size)};
}

/* For a centre that is inside `tile`. Without an open side, there is no contact nearer than `radius`. */
static contact way_out(const keel_walls *walls, keel_cell tile, keel_vec2 center, float radius)
{
    static const keel_cell sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    contact best = {.distance = radius};
    for (int32_t i = 0; i < KEEL_COUNT_OF(sides); i++) {
        keel_cell beside = {tile.x + sides[i].x, tile.y + sides[i].y};
        keel_vec2 point = nearest_in_tile(walls, beside, center);
        float distance = -keel_vec2_distance(point, center);
        if ((best.distance > 0 || distance > best.distance) && !walls->is_solid(walls->user, beside)) {
            best = (contact){distance, point, {(float)sides[i].x, (float)sides[i].y}};
        }
    }
    return best;
}

/* Its distance is `radius` if no wall is nearer. */
static contact nearest_contact(const keel_walls *walls, keel_vec2 center, float radius)
{
    keel_cell first = tile_at(walls, center.x - radius, center.y - radius);
    keel_cell last = tile_at(walls, center.x + radius, center.y + radius);
    contact best = {.distance = radius};
    for (keel_cell tile = first; tile.y <= last.y; tile.y++) {
        for (tile.x = first.x; tile.x <= last.x; tile.x++) {
            keel_vec2 point = nearest_in_tile(walls, tile, center), away = keel_vec2_sub(center, point);
            float distance = keel_vec2_length(away);
            bool face = away.x == 0 || away.y == 0; /* wins a tie with a corner, which rounding can cause */
            if ((distance < best.distance || (face && distance == best.distance)) &&
                walls->is_solid(walls->user, tile)) {
                if (distance == 0) {
                    return way_out(walls, tile, center, radius);
                }
                best = (contact){distance, point, {away.x / distance, away.y / distance}};
            }
        }
    }
    return best;
}

static void rebound(keel_roller *ball, const keel_roller_tuning *tuning, contact wall, keel_roller_bump *hardest)
{
    float speed = -keel_vec2_dot(ball->velocity, wall.normal);
    if (speed > 0) {
        float bounce = speed > tuning->settle ? keel_clamp(tuning->bounce, 0, 1) : 0;
        ball->velocity = keel_vec2_add_scaled(ball->velocity, wall.normal, speed * (1 + bounce));
    }
    if (speed > hardest->speed) {
        *hardest = (keel_roller_bump){speed, wall.point, wall.normal};
    }
}

/* Floats are coarse far from the origin, so a ball this near to clear of a wall is clear of it. */
static float clearance_for(float radius)
{
    return radius * 0.99f;
}

/* False if the ball is wedged in a gap that is too narrow for it. */
static bool leave_walls(keel_roller *ball, const keel_roller_tuning *tuning, const keel_walls *walls, float radius,
                        keel_roller_bump *hardest)
{
    for (int32_t i = 0; i < MOST_CONTACTS; i++) {
        float reach = i == 0 ? radius : clearance_for(radius);
        contact wall = nearest_contact(walls, ball->position, reach);
        if (wall.distance >= reach) {
            return true;
        }
        ball->position = keel_vec2_add_scaled(wall.point, wall.normal, radius);
        rebound(ball, tuning, wall, hardest);
    }
    return false;
}

static keel_roller_bump roll_among_walls(keel_roller *ball, const keel_roller_tuning *tuning, const keel_walls *walls,
                                         float dt)
{
    keel_roller_bump hardest = {0};
    float radius = keel_clamp(tuning->radius, walls->tile_size / 16, walls->tile_size * 8);
    float needed = keel_vec2_length(ball->velocity) * dt / (radius / 2);
    int32_t strides = keel_min_int(keel_floor_to_int(needed) + 1, MOST_STRIDES);
    float stride_time = dt / keel_max(needed, (float)strides);
    for (int32_t stride = 0; stride < strides; stride++) {
        keel_vec2 from = ball->position;
        ball->position = keel_vec2_add_scaled(from, ball->velocity, stride_time);
        if (!leave_walls(ball, tuning, walls, radius, &hardest) &&
            nearest_contact(walls, from, radius).distance >= clearance_for(radius)) {
            ball->position = from;
        }
    }
    return hardest;
}

static keel_vec2 within_world(keel_vec2 point)
{
    return (keel_vec2){keel_clamp(point.x, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT),
                       keel_clamp(point.y, -KEEL_WORLD_LIMIT, KEEL_WORLD_LIMIT)};
}

keel_roller_bump keel_roller_step(keel_roller *ball, const keel_roller_tuning *tuning, keel_roller_controls controls,
                                  const keel_walls *walls, float dt)
{
    keel_roller_bump bump = {0};
    dt = keel_clamp(dt, 0, 60);
    float hold = (1 - keel_clamp(controls.slickness, 0, 1)) * dt;
    ball->previous = ball->position = within_world(ball->position);
    ball->velocity = follow_stick(at_most(ball->velocity, FASTEST), tuning, at_most(controls.steer, 1), hold);
    ball->velocity = at_most(ball->velocity, FASTEST);
    if (keel_walls_exist(walls)) {
        bump = roll_among_walls(ball, tuning, walls, dt);
    } else {
        ball->position = keel_vec2_add_scaled(ball->position, ball->velocity, dt);
    }
    ball->position = within_world(ball->position);
    return bump;
}

void keel_roller_debug_draw(const keel_roller *ball, const keel_roller_tuning *tuning, const keel_debug_draw *draw)
{
    keel_debug_circle(draw, ball->position, tuning->radius, KEEL_DEBUG_GREEN);
    keel_debug_arrow(draw, ball->position, keel_vec2_add_scaled(ball->position, ball->velocity, 0.25f),
                     KEEL_DEBUG_GREEN);
}
