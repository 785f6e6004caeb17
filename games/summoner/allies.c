/* The three allies. They stand where they were put, and differ only in their figures and in how they pick a foe. */
#include "siege.h"

#define ARROW_STEP 11.0f /* pixels a tick */
#define ARROW_WIDTH 2.0f
#define BOMB_SECONDS 0.7f

static float range_of(const summoner_siege *siege, int32_t kind)
{
    return siege->tuning->allies[kind].range * SUMMONER_TILE;
}

/* Pixels from the middle of a tile to the first wall along `way`, by visiting each tile that the line enters. It passes
 * a corner that it only touches, but not between two. */
static float distance_to_wall(const summoner_siege *siege, keel_vec2 from, keel_vec2 way)
{
    const keel_grid *grid = siege->floor->grid;
    keel_cell tile = summoner_tile_of(from), step = {way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
    keel_vec2 edge = {SUMMONER_TILE / 2.0f, SUMMONER_TILE / 2.0f}, size = {fabsf(way.x), fabsf(way.y)};
    while (size.x + size.y > 0) {
        bool across = edge.x * size.y <= edge.y * size.x, along = edge.y * size.x <= edge.x * size.y;
        keel_cell next = {tile.x + (across ? step.x : 0), tile.y + (along ? step.y : 0)};
        bool squeezed = keel_grid_get(grid, (keel_cell){next.x, tile.y}) & STOPS_SHOTS &&
                        keel_grid_get(grid, (keel_cell){tile.x, next.y}) & STOPS_SHOTS;
        if (squeezed || keel_grid_get(grid, next) & STOPS_SHOTS) {
            return keel_vec2_length(way) * (across ? edge.x / size.x : edge.y / size.y);
        }
        edge = keel_vec2_add(edge, (keel_vec2){across ? SUMMONER_TILE : 0, along ? SUMMONER_TILE : 0});
        tile = next;
    }
    return 0;
}

static float ticks_to_reach(const summoner_wisp *wisp, const keel_chaser *foe)
{
    return wisp->kind == BOMBER ? BOMB_SECONDS * SUMMONER_TICK_RATE
                                : keel_vec2_distance(foe->position, wisp->position) / ARROW_STEP;
}

/* From the ally to where the foe will be if it keeps going. */
static keel_vec2 way_to_mark(const summoner_siege *siege, const summoner_wisp *wisp, const keel_chaser *foe)
{
    float lead = foe->held == 0 ? (wisp->kind == BOMBER ? 0.6f : 1.0f) * ticks_to_reach(wisp, foe) : 0.0f;
    return keel_vec2_sub(keel_chaser_blend(foe, siege->floor->grid, 1.0f + lead), wisp->position);
}

/* Sight is by whole tiles and peeps round corners, which an arrow cannot. */
static bool has_clear_line(const summoner_siege *siege, const summoner_wisp *wisp, const keel_chaser *foe)
{
    keel_vec2 way = way_to_mark(siege, wisp, foe);
    return distance_to_wall(siege, wisp->position, way) >= keel_vec2_length(way);
}

/* The nearest in this ally's own targeting field, whoever else stands closer; -1 if none is in range. */
static int32_t nearest_in_sight(const summoner_siege *siege, const summoner_wisp *wisp)
{
    keel_arena *scratch = siege->step->scratch;
    size_t mark = scratch->used;
    keel_positions all = {&siege->monsters->position, sizeof *siege->monsters, siege->state->monster_count};
    int32_t *foes = keel_arena_reserve(scratch, (size_t)all.count * sizeof *foes);
    int32_t hero = 1 + (int32_t)(wisp - siege->state->wisps);
    int32_t count = keel_vision_field_foes(siege->fields->targeting, siege->floor->grid, hero, all, foes, all.count);
    int32_t nearest = -1;
    float least = range_of(siege, wisp->kind);
    for (int32_t i = 0; i < count; i++) {
        const keel_chaser *foe = &siege->monsters[foes[i]];
        float distance = keel_vec2_distance(foe->position, wisp->position);
        if (distance < least && siege->vitals[foes[i]].health > 0 &&
            (wisp->kind != ARCHER || has_clear_line(siege, wisp, foe))) {
            nearest = foes[i];
            least = distance;
        }
    }
    keel_arena_release(scratch, mark);
    return nearest;
}

/* A bomb clears walls, so sight does not matter. The traffic field already knows where the crowd is thickest. */
static int32_t thickest_in_range(const summoner_siege *siege, const summoner_wisp *wisp)
{
    const uint8_t *traffic = keel_traffic_field_costs(siege->traffic);
    float least = siege->tuning->least_range * SUMMONER_TILE, most = range_of(siege, BOMBER), best_worth = -1e9f;
    int32_t best = -1;
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        float distance = keel_vec2_distance(siege->monsters[i].position, wisp->position);
        if (distance >= least && distance < most) {
            keel_cell tile = summoner_tile_of(siege->monsters[i].position);
            float worth = (float)traffic[tile.y * siege->floor->width + tile.x] - distance / SUMMONER_TILE;
            best = worth > best_worth ? i : best;
            best_worth = keel_max(worth, best_worth);
        }
    }
    return best;
}

static void launch(summoner_siege *siege, const summoner_wisp *wisp, const keel_chaser *foe)
{
    keel_vec2 way = way_to_mark(siege, wisp, foe);
    int32_t flight = keel_floor_to_int(ticks_to_reach(wisp, foe)) + 1;
    float clearance = wisp->kind == ARCHER ? distance_to_wall(siege, wisp->position, way) : 0.0f;
    keel_vec2 velocity = wisp->kind == BOMBER ? keel_vec2_scale(way, 1.0f / (float)flight)
                                              : keel_vec2_scale(keel_vec2_normalize(way), ARROW_STEP);
    for (summoner_shot *shot = siege->state->shots; shot < siege->state->shots + MAX_SHOTS; shot++) {
        if (shot->flight == 0) {
            *shot = (summoner_shot){wisp->position, velocity, wisp->kind, .flight = flight, .clearance = clearance};
            return;
        }
    }
}

static void strike(summoner_siege *siege, summoner_wisp *wisp)
{
    const summoner_fighter_tuning *tuning = &siege->tuning->allies[wisp->kind];
    int32_t foe = wisp->kind == BOMBER ? thickest_in_range(siege, wisp) : nearest_in_sight(siege, wisp);
    if (foe < 0) {
        return;
    }
    wisp->aim = keel_vec2_normalize(keel_vec2_sub(siege->monsters[foe].position, wisp->position));
    wisp->wait = summoner_ticks(tuning->seconds);
    wisp->struck_at = siege->tick;
    summoner_emit(siege, EVENT_SWING + wisp->kind, wisp->kind, wisp->position);
    if (wisp->kind == KNIGHT) {
        summoner_hurt_monster(siege, foe, tuning->damage);
    } else {
        launch(siege, wisp, &siege->monsters[foe]);
    }
}

void summoner_step_wisps(summoner_siege *siege)
{
    summoner_state *state = siege->state;
    for (summoner_wisp *wisp = state->wisps; wisp < state->wisps + siege->floor->wisp_count; wisp++) {
        wisp->wait = keel_max_int(wisp->wait - (state->surge_ticks > 0 ? 2 : 1), 0);
        if (wisp->status == WISP_READY) {
            wisp->vigor = keel_approach(wisp->vigor, 1.0f, siege->step->dt / siege->tuning->mend_seconds);
        } else if (wisp->wait == 0 && wisp->status == WISP_PLACED) {
            strike(siege, wisp);
        } else if (wisp->wait == 0) {
            *wisp = (summoner_wisp){.status = WISP_READY, .vigor = wisp->vigor};
            summoner_emit(siege, EVENT_READY, 0, state->hero.position);
        }
    }
}

void summoner_hurt_ally(summoner_siege *siege, summoner_wisp *wisp, int32_t damage)
{
    const summoner_fighter_tuning *tuning = &siege->tuning->allies[wisp->kind];
    wisp->vigor -= (float)keel_max_int(damage - tuning->armor, 1) / (float)tuning->health;
    wisp->hurt_at = siege->tick;
    summoner_emit(siege, wisp->vigor > 0.0f ? EVENT_BITE : EVENT_FALL, wisp->kind, wisp->position);
    if (wisp->vigor <= 0.0f) {
        wisp->status = WISP_SNUFFED;
        wisp->vigor = 0.5f;
        wisp->wait = wisp->wait_from = summoner_ticks(siege->tuning->rekindle_seconds);
        siege->state->allies_lost++;
    }
}

/* Returns whether the arrow is spent. */
static bool fly_arrow(summoner_siege *siege, const summoner_shot *arrow)
{
    keel_vec2 heading = keel_vec2_normalize(arrow->velocity);
    int32_t hit = -1;
    float flown = (float)arrow->age * ARROW_STEP, to_wall = arrow->clearance - flown;
    float first = keel_min(ARROW_STEP, to_wall);
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        keel_vec2 local = keel_vec2_unrotate(keel_vec2_sub(siege->monsters[i].position, arrow->position), heading);
        float radius = siege->tuning->bodies[siege->monsters[i].kind].radius + ARROW_WIDTH;
        if (local.y * local.y < radius * radius && local.x > -radius && local.x < first &&
            siege->vitals[i].health > 0) {
            hit = i;
            first = local.x;
        }
    }
    if (hit >= 0) {
        summoner_hurt_monster(siege, hit, siege->tuning->allies[ARCHER].damage);
    }
    return hit >= 0 || to_wall <= ARROW_STEP || flown > range_of(siege, ARCHER);
}

static bool fly_bomb(summoner_siege *siege, const summoner_shot *bomb)
{
    if (bomb->age < bomb->flight) {
        return false;
    }
    summoner_emit(siege, EVENT_BLAST, BOMBER, bomb->position);
    for (int32_t i = 0; i < siege->state->monster_count; i++) {
        if (keel_vec2_distance(siege->monsters[i].position, bomb->position) < siege->tuning->blast * SUMMONER_TILE) {
            summoner_hurt_monster(siege, i, siege->tuning->allies[BOMBER].damage);
        }
    }
    return true;
}

void summoner_step_shots(summoner_siege *siege)
{
    for (summoner_shot *shot = siege->state->shots; shot < siege->state->shots + MAX_SHOTS; shot++) {
        if (shot->flight == 0) {
            continue;
        }
        if (shot->kind == BOMBER ? fly_bomb(siege, shot) : fly_arrow(siege, shot)) {
            *shot = (summoner_shot){0};
        } else {
            shot->position = keel_vec2_add(shot->position, shot->velocity);
            shot->age++;
        }
    }
}
