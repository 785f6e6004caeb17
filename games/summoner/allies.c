/* The three allies. They stand where they were put, and differ only in their figures and in how they pick a foe. */
#include "siege.h"

#define ARROW_STEP 11.0f /* pixels a tick */
#define ARROW_WIDTH 2.0f
#define BOMB_SECONDS 0.7f

static float range_of(const summoner_siege *siege, int32_t kind)
{
    return siege->tuning->allies[kind].range * SUMMONER_TILE;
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
        float distance = keel_vec2_distance(siege->monsters[foes[i]].position, wisp->position);
        if (distance < least && siege->vitals[foes[i]].health > 0) {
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

/* Aims at where the foe will be if it keeps going. */
static void launch(summoner_siege *siege, const summoner_wisp *wisp, const keel_chaser *foe)
{
    float ticks = wisp->kind == BOMBER ? BOMB_SECONDS * SUMMONER_TICK_RATE
                                       : keel_vec2_distance(foe->position, wisp->position) / ARROW_STEP;
    float lead = foe->held == 0 ? (wisp->kind == BOMBER ? 0.6f * ticks : ticks) : 0.0f;
    keel_vec2 way = keel_vec2_sub(keel_chaser_position(foe, siege->floor->grid, 1.0f + lead), wisp->position);
    int32_t flight = keel_floor_to_int(ticks) + 1;
    keel_vec2 velocity = wisp->kind == BOMBER ? keel_vec2_scale(way, 1.0f / (float)flight)
                                              : keel_vec2_scale(keel_vec2_normalize(way), ARROW_STEP);
    for (summoner_shot *shot = siege->state->shots; shot < siege->state->shots + MAX_SHOTS; shot++) {
        if (shot->flight == 0) {
            *shot = (summoner_shot){wisp->position, velocity, wisp->kind, .flight = flight};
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

/* Returns whether the arrow is spent. It was aimed along a clear line of tiles, so only an arrow that has flown past
 * its mark can meet a wall. */
static bool fly_arrow(summoner_siege *siege, const summoner_shot *arrow)
{
    keel_vec2 heading = keel_vec2_normalize(arrow->velocity);
    int32_t hit = -1;
    float first = ARROW_STEP;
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
    keel_cell next = summoner_tile_of(keel_vec2_add(arrow->position, arrow->velocity));
    bool meets_wall = arrow->age >= arrow->flight && keel_grid_get(siege->floor->grid, next) & STOPS_SHOTS;
    return hit >= 0 || meets_wall || (float)arrow->age * ARROW_STEP > range_of(siege, ARCHER);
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
