/* Monsters: where they come from, how they bite, and how they die. keel/chaser.h does all their walking. */
#include "siege.h"

enum { FLASH_TICKS = 3, EMBER_TICKS = 9 * SUMMONER_TICK_RATE };

#define BITE_REACH 3.5f /* pixels between bodies */

static void add_monster(summoner_siege *siege, int32_t kind, keel_vec2 position)
{
    int32_t index = siege->state->monster_count++;
    siege->monsters[index] = (keel_chaser){.position = position, .kind = (uint8_t)kind};
    siege->vitals[index] = (summoner_vitals){.health = (uint8_t)siege->tuning->monsters[kind].health};
}

/* Four rats fit on a tile, and one of anything larger. */
static int32_t spots_per_tile(summoner_swarm swarm)
{
    return swarm.kind == RAT ? SWARM_PER_TILE : 1;
}

static keel_cell swarm_tile(summoner_swarm swarm, int32_t index)
{
    return (keel_cell){swarm.tiles.x + index % swarm.tiles.width, swarm.tiles.y + index / swarm.tiles.width};
}

int32_t summoner_swarm_room(const summoner_floor *floor, summoner_swarm swarm)
{
    int32_t open = 0;
    for (int32_t i = 0; i < swarm.tiles.width * swarm.tiles.height; i++) {
        open += !(keel_grid_get(floor->grid, swarm_tile(swarm, i)) & STOPS_FEET);
    }
    return open * spots_per_tile(swarm);
}

/* Each spot is taken with the chance that leaves exactly enough for the rest. */
void summoner_place_swarm(summoner_siege *siege, summoner_swarm swarm)
{
    int32_t room = summoner_swarm_room(siege->floor, swarm), spots = spots_per_tile(swarm);
    float spread = spots > 1 ? SUMMONER_TILE / 4.0f : 0.0f;
    for (int32_t i = 0; swarm.count > 0; i++) {
        keel_cell tile = swarm_tile(swarm, i / spots);
        if (!(keel_grid_get(siege->floor->grid, tile) & STOPS_FEET) &&
            keel_random_below(&siege->state->spawns, room--) < swarm.count) {
            keel_vec2 corner = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f};
            add_monster(siege, swarm.kind, keel_vec2_add_scaled(summoner_center_of(tile), corner, spread));
            swarm.count--;
        }
    }
}

static bool has_room(const summoner_siege *siege, int32_t kind, keel_vec2 position)
{
    const keel_chaser_tuning *bodies = siege->tuning->bodies;
    for (const keel_chaser *other = siege->monsters; other < siege->monsters + siege->state->monster_count; other++) {
        if (keel_vec2_distance(other->position, position) < bodies[other->kind].radius + bodies[kind].radius) {
            return false;
        }
    }
    return siege->state->monster_count < siege->floor->monster_capacity;
}

static void pour(summoner_siege *siege, const summoner_nest *nest, summoner_nest_state *flow)
{
    keel_random *random = &siege->state->spawns;
    float slack = keel_clamp(SUMMONER_TILE / 2.0f - 0.5f - siege->tuning->bodies[nest->kind].radius, 0.0f, 5.0f);
    keel_vec2 position = summoner_center_of(nest->tile);
    position.x += keel_random_between(random, -slack, slack);
    position.y += keel_random_between(random, -slack, slack);
    if (has_room(siege, nest->kind, position)) {
        add_monster(siege, nest->kind, position);
        flow->wait = keel_random_between(random, 0.3f, 1.7f) / nest->rate;
        if (--flow->left == 0) {
            summoner_emit(siege, EVENT_SEAL, nest->kind, summoner_center_of(nest->tile));
        }
    }
}

void summoner_step_nests(summoner_siege *siege)
{
    for (int32_t i = 0; i < siege->floor->nest_count; i++) {
        const summoner_nest *nest = &siege->floor->nests[i];
        summoner_nest_state *flow = &siege->state->nests[i];
        if (!flow->awake) {
            uint32_t steps = keel_path_field_distance(siege->fields->paths, nest->tile) / KEEL_PATH_STRAIGHT_COST;
            flow->awake = nest->wake == 0 || steps <= (uint32_t)nest->wake;
            if (flow->awake && nest->wake > 0) {
                summoner_emit(siege, EVENT_WAKE, nest->kind, summoner_center_of(nest->tile));
            }
        } else if (flow->left > 0) {
            flow->wait = keel_max(flow->wait - siege->step->dt, 0.0f);
            if (flow->wait == 0.0f) {
                pour(siege, nest, flow);
            }
        }
    }
}

/* The hero that a monster touches, or -1. Allies are tried first, so one shields a summoner who shares its tile. */
static int32_t touched_hero(const summoner_siege *siege, const keel_chaser *monster)
{
    if (keel_vision_field_at(siege->fields->vision, summoner_tile_of(monster->position)).target < 0) {
        return -1;
    }
    float reach = siege->tuning->bodies[monster->kind].radius + BITE_REACH;
    for (int32_t hero = siege->floor->wisp_count; hero >= 0; hero--) {
        keel_blocker body = siege->fields->bodies[hero];
        if (body.radius > 0 && keel_vec2_distance(body.position, monster->position) < body.radius + reach) {
            return hero;
        }
    }
    return -1;
}

/* A blow takes time to wind up, so a monster that dies quickly does no harm. */
static void bite(summoner_siege *siege, const keel_chaser *monster, summoner_vitals *vitals)
{
    const summoner_fighter_tuning *tuning = &siege->tuning->monsters[monster->kind];
    int32_t hero = touched_hero(siege, monster);
    if (hero < 0) {
        vitals->windup = (uint8_t)(vitals->windup - (vitals->windup > 0));
        return;
    }
    vitals->facing = siege->fields->bodies[hero].position.x < monster->position.x ? -16 : 16;
    if (++vitals->windup >= summoner_ticks(tuning->seconds)) {
        vitals->windup = 0;
        if (hero == 0) {
            summoner_hurt_hero(siege);
        } else if (siege->state->wisps[hero - 1].status == WISP_PLACED) {
            summoner_hurt_ally(siege, &siege->state->wisps[hero - 1], tuning->damage);
        }
    }
}

void summoner_step_monsters(summoner_siege *siege)
{
    keel_chase chase = summoner_chase(siege);
    int32_t count = siege->state->monster_count;
    keel_chase_step(&chase, siege->monsters, count, siege->tick, siege->step->dt, siege->step->scratch);
    for (int32_t i = 0; i < count; i++) {
        summoner_vitals *vitals = &siege->vitals[i];
        vitals->flash = (uint8_t)(vitals->flash - (vitals->flash > 0));
        vitals->facing = (int8_t)(vitals->facing + (siege->monsters[i].moved_x - vitals->facing) / 6);
        bite(siege, &siege->monsters[i], vitals);
    }
}

void summoner_hurt_monster(summoner_siege *siege, int32_t index, int32_t damage)
{
    const keel_chaser *monster = &siege->monsters[index];
    summoner_vitals *vitals = &siege->vitals[index];
    int32_t taken = keel_max_int(damage - siege->tuning->monsters[monster->kind].armor, 1);
    vitals->health = (uint8_t)keel_max_int(vitals->health - taken, 0);
    vitals->flash = FLASH_TICKS;
    if (vitals->health > 0) {
        summoner_emit(siege, EVENT_HIT, monster->kind, monster->position);
    }
}

static void drop_ember(summoner_siege *siege, const keel_chaser *monster)
{
    static const float chances[MONSTER_KINDS] = {[RAT] = 0.25f, [SKELETON] = 0.7f, [BRUTE] = 1.0f};
    if (keel_random_chance(&siege->state->drops, chances[monster->kind])) {
        summoner_ember *faintest = siege->state->embers;
        for (summoner_ember *ember = faintest; ember < siege->state->embers + MAX_EMBERS; ember++) {
            faintest = ember->life < faintest->life ? ember : faintest;
        }
        *faintest = (summoner_ember){monster->position, monster->position, EMBER_TICKS};
    }
}

/* The dead stay in the arrays until now, so indices hold for the whole tick. */
void summoner_bury_monsters(summoner_siege *siege)
{
    summoner_state *state = siege->state;
    for (int32_t i = state->monster_count - 1; i >= 0; i--) {
        if (siege->vitals[i].health == 0) {
            summoner_emit(siege, EVENT_KILL, siege->monsters[i].kind, siege->monsters[i].position);
            drop_ember(siege, &siege->monsters[i]);
            state->kills++;
            int32_t last = --state->monster_count;
            siege->monsters[i] = siege->monsters[last];
            siege->vitals[i] = siege->vitals[last];
            siege->monsters[last] = (keel_chaser){0};
            siege->vitals[last] = (summoner_vitals){0};
        }
    }
}
