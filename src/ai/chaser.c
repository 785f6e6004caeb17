#include "keel/chaser.h"

#include "ai/chaser_body.h"
#include "ai/steps.h"
#include "base/bytes.h"
#include "base/within_world.h"
#include "keel/hash.h"
#include "world/grid_private.h"

#include <math.h>

enum { MOST_CHASERS = 1 << 24 };
enum { RETHINK_STEPS = 8, JOSTLE_STEPS = 8, PATIENCE = 8, GIVE_WAY_STEPS = 16 };

/* Sight slips between walls that meet at a corner, and a body cannot. The high bits of `heading` count such snags. */
enum { SNAG = 16, MOST_SNAGS = 3 };

#define HEADWAY 0.25f /* of a full step; less than this is being held up */

/* The bodies, sorted into bins half a tile wide so that a row of neighbours is one run of memory. The bins wrap round,
 * which makes the cost follow the crowd and not the map. */
typedef struct crowd {
    const keel_chase *chase;
    uint32_t tick;
    float dt;
    float margin; /* the largest radius and step of any kind */
    keel_vec2 bins_per_unit;
    uint32_t bin_mask, bin_stride;
    int32_t *starts; /* of each bin's run */
    keel_blocker *discs;
    int32_t *indices; /* of each disc's chaser */
} crowd;

const keel_tunable keel_chaser_tunables[] = {
    KEEL_NUMBER(keel_chaser_tuning, speed, 0, 1000, "World units a second"),
    KEEL_NUMBER(keel_chaser_tuning, radius, 0, 100, "Of its body, in world units"),
    {0},
};

keel_chaser_tuning keel_chaser_defaults(void)
{
    return (keel_chaser_tuning){.speed = 40.0f, .radius = 4.0f};
}

static uint32_t bin_count_for(int32_t count)
{
    uint32_t bins = 16;
    while (bins < 2 * (uint32_t)count) {
        bins *= 2;
    }
    return bins;
}

size_t keel_chase_scratch_size(int32_t count)
{
    if (count < 0 || count > MOST_CHASERS) {
        return 0;
    }
    return keel_arena_footprint((bin_count_for(count) + 2) * sizeof(int32_t) +
                                (size_t)count * (sizeof(keel_blocker) + sizeof(int32_t)));
}

static bool is_on_grid(const keel_grid *grid, keel_vec2 point)
{
    return point.x >= 0.0f && point.x / grid->tile_size < (float)grid->width && point.y >= 0.0f &&
           point.y / grid->tile_size < (float)grid->height;
}

static inline bool takes_part(const keel_chase *chase, const keel_chaser *chaser)
{
    return chaser->kind < chase->kind_count && is_on_grid(chase->grid, chaser->position);
}

static keel_blocker disc_of(const keel_chase *chase, const keel_chaser *chaser)
{
    return (keel_blocker){chaser->position, keel_disc_radius(chase->grid, chase->kinds[chaser->kind].radius)};
}

/* Of a point on the grid. */
static keel_cell tile_of(const keel_grid *grid, keel_vec2 point)
{
    return (keel_cell){(int32_t)(point.x / grid->tile_size), (int32_t)(point.y / grid->tile_size)};
}

static keel_cell place_of(const crowd *all, keel_vec2 point)
{
    return (keel_cell){(int32_t)(point.x * all->bins_per_unit.x), (int32_t)(point.y * all->bins_per_unit.y)};
}

static uint32_t bin_of(const crowd *all, keel_cell place)
{
    return ((uint32_t)place.y * all->bin_stride + (uint32_t)place.x) & all->bin_mask;
}

/* Returns how many take part. */
static int32_t sort_into_bins(crowd *all, keel_chaser *chasers, int32_t count)
{
    const keel_chase *chase = all->chase;
    memset(all->starts, 0, (all->bin_mask + 3) * sizeof *all->starts);
    for (keel_chaser *chaser = chasers; chaser < chasers + count; chaser++) {
        chaser->moved_x = chaser->moved_y = 0;
        if (takes_part(chase, chaser)) {
            all->starts[bin_of(all, place_of(all, chaser->position)) + 2]++;
        }
    }
    int32_t total = 0;
    for (uint32_t bin = 2; bin <= all->bin_mask + 2; bin++) {
        total += all->starts[bin];
        all->starts[bin] = total;
    }
    for (int32_t i = 0; i < count; i++) {
        if (takes_part(chase, &chasers[i])) {
            int32_t place = all->starts[bin_of(all, place_of(all, chasers[i].position)) + 1]++;
            all->discs[place] = disc_of(chase, &chasers[i]);
            all->indices[place] = i;
        }
    }
    return total;
}

static int32_t notice_bins(const crowd *all, keel_disc_body *body, int32_t count, uint32_t first, uint32_t last)
{
    for (int32_t i = all->starts[first], end = all->starts[last + 1]; i < end; i++) {
        count = keel_disc_notice(body, count, all->discs[i]);
    }
    return count;
}

static void find_neighbors(const crowd *all, keel_disc_body *body)
{
    const keel_chase *chase = all->chase;
    int32_t count = 0;
    for (int32_t i = 0; i < chase->blocker_count; i++) {
        count = chase->blockers[i].radius > 0.0f ? keel_disc_notice(body, count, chase->blockers[i]) : count;
    }
    body->blocker_count = count;
    keel_vec2 reach = {body->radius + body->step + all->margin, body->radius + body->step + all->margin};
    keel_cell from = place_of(all, keel_vec2_sub(body->position, reach));
    keel_cell to = place_of(all, keel_vec2_add(body->position, reach));
    for (int32_t y = from.y; y <= to.y && count < KEEL_BODY_MOST_NEIGHBORS; y++) {
        uint32_t first = bin_of(all, (keel_cell){from.x, y}), last = bin_of(all, (keel_cell){to.x, y});
        if (last < first) {
            count = notice_bins(all, body, count, first, all->bin_mask);
            first = 0;
        }
        count = notice_bins(all, body, count, first, last);
    }
    body->neighbor_count = count;
}

static bool can_hunt(const keel_chase *chase, int32_t target)
{
    return target >= 0 && target < keel_min_int(chase->blocker_count, UINT8_MAX + 1) &&
           chase->blockers[target].radius > 0.0f;
}

static uint8_t low_bits_of(keel_cell tile)
{
    return (uint8_t)((tile.x & 15) | (tile.y & 15) << 4);
}

/* False if the path ends here. */
static bool take_path(const keel_chase *chase, keel_chaser *chaser, keel_cell tile)
{
    keel_cell next = keel_path_field_next(chase->paths, tile);
    if (keel_cell_equals(next, tile)) {
        return false;
    }
    chaser->mode = KEEL_CHASER_FOLLOWING;
    chaser->heading = (uint8_t)(chaser->heading / SNAG * SNAG + (next.y - tile.y + 1) * 4 + next.x - tile.x + 1);
    return true;
}

static void decide(const keel_chase *chase, keel_chaser *chaser, keel_cell tile)
{
    chaser->tile = low_bits_of(tile);
    if (chaser->heading >= SNAG &&
        keel_path_field_distance(chase->paths, keel_path_field_next(chase->paths, tile)) == 0) {
        chaser->heading = 0;
    }
    bool trusts_sight = chase->vision && chaser->heading / SNAG < MOST_SNAGS;
    int32_t target = trusts_sight ? keel_vision_field_at(chase->vision, tile).target : -1;
    if (!can_hunt(chase, target)) {
        if (take_path(chase, chaser, tile)) {
            return;
        }
        target = keel_path_field_arrives(chase->paths, tile) ? keel_path_field_target(chase->paths, tile) : -1;
    }
    chaser->mode = can_hunt(chase, target) ? KEEL_CHASER_HUNTING : KEEL_CHASER_IDLE;
    chaser->target = (uint8_t)keel_max_int(target, 0);
}

static inline keel_vec2 towards(keel_vec2 from, keel_vec2 to, float step)
{
    float distance = keel_vec2_distance(from, to);
    bool has_way = distance > 0.0f && keel_is_finite(distance);
    return has_way ? keel_vec2_scale(keel_vec2_sub(to, from), keel_min(step, distance) / distance) : (keel_vec2){0};
}

/* Nothing, for a hunter that has caught up. */
static keel_vec2 wanted_move(const keel_chase *chase, const keel_chaser *chaser, const keel_disc_body *body,
                             keel_cell tile)
{
    if (chaser->mode == KEEL_CHASER_FOLLOWING) {
        keel_cell next = {tile.x + (chaser->heading & 3) - 1, tile.y + (chaser->heading >> 2 & 3) - 1};
        keel_vec2 center = {(float)next.x + 0.5f, (float)next.y + 0.5f};
        return towards(body->position, keel_vec2_scale(center, chase->grid->tile_size), body->step);
    }
    if (chaser->mode != KEEL_CHASER_HUNTING || !can_hunt(chase, chaser->target)) {
        return (keel_vec2){0};
    }
    keel_blocker prey = chase->blockers[chaser->target];
    float gap = keel_vec2_distance(body->position, prey.position) - body->radius - prey.radius;
    return gap > body->step ? towards(body->position, prey.position, body->step) : (keel_vec2){0};
}

/* A way to shuffle that lasts a few steps. Without it, two bodies can wedge each other in a doorway for good. */
static keel_vec2 jostle(const crowd *all, int32_t index, float step)
{
    static const keel_vec2 ways[] = {{1, 0},  {0.8f, 0.6f},   {0.6f, 0.8f},   {0, 1},  {-0.6f, 0.8f}, {-0.8f, 0.6f},
                                     {-1, 0}, {-0.8f, -0.6f}, {-0.6f, -0.8f}, {0, -1}, {0.6f, -0.8f}, {0.8f, -0.6f}};
    uint32_t turn = (all->tick + (uint32_t)index) / JOSTLE_STEPS;
    return keel_vec2_scale(ways[keel_hash_cell(turn, index, 0) % KEEL_COUNT_OF(ways)], step);
}

/* A crowd that only pressed would lock into an arch across a doorway, so those held up for long take turns to back off.
 */
static bool gives_way(const crowd *all, const keel_chaser *chaser, int32_t index)
{
    uint32_t turn = (all->tick + (uint32_t)index) / GIVE_WAY_STEPS;
    return chaser->held >= PATIENCE && keel_hash_cell(turn, index, 1) % 4 != 0;
}

static const keel_neighbor *find_overlap(const keel_disc_body *body)
{
    for (const keel_neighbor *other = body->neighbors; other < body->neighbors + body->neighbor_count; other++) {
        if (keel_distance_squared(body->position, other->position) < other->touching) {
            return other;
        }
    }
    return NULL;
}

/* Out of an overlap, and a little astray. In a pile every way leads into someone, so those in it do not count. */
static keel_vec2 escape(const crowd *all, keel_disc_body *body, keel_vec2 from, int32_t index)
{
    for (keel_neighbor *other = body->neighbors + body->blocker_count; other < body->neighbors + body->neighbor_count;
         other++) {
        other->touching =
            keel_distance_squared(body->position, other->position) < other->touching ? 0.0f : other->touching;
    }
    keel_vec2 away = keel_vec2_add(keel_vec2_normalize(keel_vec2_sub(body->position, from)), jostle(all, index, 1.0f));
    return keel_disc_slide(body, keel_vec2_scale(keel_vec2_normalize(away), body->step));
}

static bool is_in_open(const keel_chase *chase, keel_cell tile)
{
    int32_t stride = chase->grid->width + 2;
    const uint8_t *left = chase->grid->flags + keel_grid_index(chase->grid->width, tile) - 1;
    return !((keel_load_u32(left - stride) | keel_load_u32(left) | keel_load_u32(left + stride)) &
             chase->blocked_by * 0x010101u);
}

static keel_vec2 advance(const crowd *all, keel_chaser *chaser, keel_disc_body *body, int32_t index)
{
    const keel_chase *chase = all->chase;
    keel_cell tile = tile_of(chase->grid, body->position);
    body->is_in_open = is_in_open(chase, tile);
    bool is_new = chaser->mode == KEEL_CHASER_IDLE && chaser->held == 0;
    if (is_new || chaser->tile != low_bits_of(tile) || chaser->held % RETHINK_STEPS == RETHINK_STEPS - 1) {
        decide(chase, chaser, tile);
    }
    const keel_neighbor *overlap = find_overlap(body);
    if (overlap) {
        return escape(all, body, overlap->position, index);
    }
    keel_vec2 move = wanted_move(chase, chaser, body, tile);
    float full = keel_vec2_dot(move, move);
    if (full > 0.0f && gives_way(all, chaser, index)) {
        chaser->held++;
        return keel_disc_slide(body, keel_vec2_scale(keel_vec2_sub(jostle(all, index, body->step), move), 0.5f));
    }
    keel_vec2 to = full > 0.0f ? keel_disc_slide(body, move) : body->position;
    if (keel_vec2_dot(keel_vec2_sub(to, body->position), move) > HEADWAY * full) {
        chaser->held = 0;
        return to;
    }
    chaser->held++;
    if (chaser->mode == KEEL_CHASER_HUNTING && body->met_wall && take_path(chase, chaser, tile)) {
        chaser->heading = (uint8_t)(chaser->heading + (chaser->heading / SNAG < MOST_SNAGS ? SNAG : 0));
    }
    bool is_stopped = full > 0.0f && keel_distance_squared(to, body->position) < HEADWAY * HEADWAY * full;
    return is_stopped ? keel_disc_slide(body, jostle(all, index, body->step)) : to;
}

static void move_chaser(const crowd *all, keel_disc_body *body, keel_chaser *chasers, int32_t place)
{
    const keel_grid *grid = all->chase->grid;
    keel_chaser *chaser = &chasers[all->indices[place]];
    body->position = chaser->position;
    body->radius = all->discs[place].radius;
    body->step = keel_disc_step(grid, all->chase->kinds[chaser->kind].speed * all->dt);
    body->met_wall = false;
    all->discs[place].position.x = INFINITY; /* so that it does not meet itself */
    find_neighbors(all, body);
    chaser->position = all->discs[place].position = advance(all, chaser, body, all->indices[place]);
    keel_vec2 moved =
        keel_vec2_scale(keel_vec2_sub(chaser->position, body->position), KEEL_BODY_PARTS_OF_TILE / grid->tile_size);
    chaser->moved_x = (int8_t)moved.x;
    chaser->moved_y = (int8_t)moved.y;
}

keel_status keel_chase_step(const keel_chase *chase, keel_chaser *chasers, int32_t count, uint32_t tick, float dt,
                            keel_arena *scratch)
{
    if (count < 0 || count > MOST_CHASERS || chase->blocked_by == 0 || !chase->paths) {
        return KEEL_INVALID;
    }
    size_t mark = scratch->used;
    crowd all = {.chase = chase, .tick = tick, .dt = dt, .bin_mask = bin_count_for(count) - 1};
    all.discs = keel_arena_reserve(scratch, (all.bin_mask + 3) * sizeof(int32_t) +
                                                (size_t)count * (sizeof(keel_blocker) + sizeof(int32_t)));
    if (!all.discs) {
        return KEEL_FULL;
    }
    all.bins_per_unit = (keel_vec2){2.0f / chase->grid->tile_size, 1.0f / chase->grid->tile_size};
    all.bin_stride = 2 * (uint32_t)chase->grid->width + 1;
    all.indices = (int32_t *)(all.discs + count);
    all.starts = all.indices + count;
    for (const keel_chaser_tuning *kind = chase->kinds; kind < chase->kinds + chase->kind_count; kind++) {
        float extent = keel_disc_radius(chase->grid, kind->radius) + keel_disc_step(chase->grid, kind->speed * dt);
        all.margin = keel_max(all.margin, extent);
    }
    keel_disc_body body = {.grid = chase->grid, .blocked_by = chase->blocked_by};
    for (int32_t place = 0, end = count > 0 ? sort_into_bins(&all, chasers, count) : 0; place < end; place++) {
        move_chaser(&all, &body, chasers, place);
    }
    keel_arena_release(scratch, mark);
    return KEEL_OK;
}

keel_vec2 keel_chase_slide(const keel_chase *chase, const keel_chaser *chasers, int32_t count, keel_blocker hero,
                           keel_vec2 move)
{
    if (!is_on_grid(chase->grid, hero.position) || chase->blocked_by == 0) {
        return keel_vec2_finite_or_zero(hero.position);
    }
    keel_disc_body body = {.grid = chase->grid,
                           .blocked_by = chase->blocked_by,
                           .position = hero.position,
                           .radius = keel_disc_radius(chase->grid, hero.radius),
                           .step = keel_disc_step(chase->grid, keel_vec2_length(move))};
    for (int32_t i = 0; i < count; i++) {
        if (chasers[i].kind < chase->kind_count) {
            body.neighbor_count = keel_disc_notice(&body, body.neighbor_count, disc_of(chase, &chasers[i]));
        }
    }
    return keel_disc_slide(&body, towards((keel_vec2){0}, move, body.step));
}
