/* The summoner, who can walk, place an ally and call one back, and nothing else. */
#include "siege.h"

#include <math.h>

#define DEAD_ZONE 0.2f
#define WISP_SPEED 220.0f /* pixels a second, on the way back */
#define SAFE_SECONDS 0.9f /* after a wound */
#define ARRIVAL_SECONDS 0.3f

static bool is_open(const summoner_siege *siege, int32_t x, int32_t y)
{
    return !(keel_grid_get(siege->floor->grid, (keel_cell){x, y}) & STOPS_FEET);
}

/* The nearest of eight directions. */
static keel_cell direction_of(keel_vec2 stick)
{
    float least = 0.41f * keel_max(fabsf(stick.x), fabsf(stick.y));
    return (keel_cell){(stick.x > least) - (stick.x < -least), (stick.y > least) - (stick.y < -least)};
}

/* One who walks into the side of a doorway meant to go through it. */
static keel_vec2 nudge_round_corner(const summoner_siege *siege, float step)
{
    const summoner_hero *hero = &siege->state->hero;
    keel_cell ahead = hero->facing, side = {ahead.y != 0, ahead.x != 0};
    keel_vec2 sideways = {(float)side.x, (float)side.y};
    for (int32_t sign = -1; sign <= 1 && side.x != side.y; sign += 2) {
        keel_cell tile =
            summoner_tile_of(keel_vec2_add_scaled(hero->position, sideways, (float)sign * SUMMONER_RADIUS));
        if (is_open(siege, tile.x + ahead.x, tile.y + ahead.y)) {
            float off_center = keel_vec2_dot(keel_vec2_sub(summoner_center_of(tile), hero->position), sideways);
            return keel_vec2_scale(sideways, keel_clamp(off_center, -step, step));
        }
    }
    return (keel_vec2){0};
}

static void walk(summoner_siege *siege, keel_vec2 stick)
{
    summoner_hero *hero = &siege->state->hero;
    float push = keel_vec2_length(stick);
    if (push < DEAD_ZONE) {
        return;
    }
    keel_chase chase = summoner_chase(siege);
    keel_blocker body = {hero->position, SUMMONER_RADIUS};
    float step = siege->tuning->speed * siege->step->dt;
    keel_vec2 move = keel_vec2_scale(stick, step / keel_max(push, 1.0f));
    hero->facing = direction_of(stick);
    hero->position = keel_chase_slide(&chase, siege->monsters, siege->state->monster_count, body, move);
    if (keel_vec2_distance(hero->position, body.position) < 0.3f * keel_vec2_length(move)) {
        move = nudge_round_corner(siege, step);
        hero->position = keel_chase_slide(&chase, siege->monsters, siege->state->monster_count, body, move);
    }
}

/* The tile ahead, or failing that the one underfoot. */
keel_cell summoner_cursor(const summoner_siege *siege)
{
    keel_cell here = summoner_tile_of(siege->state->hero.position), ahead = siege->state->hero.facing;
    bool is_clear = is_open(siege, here.x + ahead.x, here.y + ahead.y) &&
                    (is_open(siege, here.x + ahead.x, here.y) || is_open(siege, here.x, here.y + ahead.y));
    return is_clear ? (keel_cell){here.x + ahead.x, here.y + ahead.y} : here;
}

int32_t summoner_count_wisps(const summoner_siege *siege, summoner_wisp_status status)
{
    int32_t count = 0;
    for (int32_t i = 0; i < siege->floor->wisp_count; i++) {
        count += siege->state->wisps[i].status == (int32_t)status;
    }
    return count;
}

static void recall(summoner_siege *siege, summoner_wisp *wisp)
{
    float distance = keel_vec2_distance(wisp->position, siege->state->hero.position);
    wisp->status = WISP_RETURNING;
    wisp->wait = wisp->wait_from = summoner_ticks(ARRIVAL_SECONDS + distance / WISP_SPEED);
    summoner_emit(siege, EVENT_RECALL, wisp->kind, wisp->position);
}

static void recall_all(summoner_siege *siege)
{
    for (int32_t i = 0; i < siege->floor->wisp_count; i++) {
        if (siege->state->wisps[i].status == WISP_PLACED) {
            recall(siege, &siege->state->wisps[i]);
        }
    }
}

static void place(summoner_siege *siege, summoner_wisp *wisp, keel_cell tile)
{
    const summoner_hero *hero = &siege->state->hero;
    *wisp = (summoner_wisp){.status = WISP_PLACED,
                            .kind = hero->chosen,
                            .position = summoner_center_of(tile),
                            .aim = {(float)hero->facing.x, (float)hero->facing.y},
                            .vigor = wisp->vigor,
                            .wait = summoner_ticks(ARRIVAL_SECONDS),
                            .placed_at = siege->tick};
    summoner_emit(siege, EVENT_SUMMON, wisp->kind, wisp->position);
}

/* Places the healthiest wisp at the cursor, or recalls the ally who stands there. */
static void summon(summoner_siege *siege)
{
    keel_cell cursor = summoner_cursor(siege);
    summoner_wisp *best = NULL;
    for (summoner_wisp *wisp = siege->state->wisps; wisp < siege->state->wisps + siege->floor->wisp_count; wisp++) {
        if (wisp->status == WISP_PLACED && keel_cell_equal(summoner_tile_of(wisp->position), cursor)) {
            recall(siege, wisp);
            return;
        }
        best = wisp->status == WISP_READY && (!best || wisp->vigor > best->vigor) ? wisp : best;
    }
    if (best) {
        place(siege, best, cursor);
    } else {
        summoner_emit(siege, EVENT_REFUSE, 0, siege->state->hero.position);
    }
}

/* A tap chooses the next kind of ally, and a hold recalls them all. */
static void use_second_button(summoner_siege *siege, const keel_input *input)
{
    summoner_hero *hero = &siege->state->hero;
    if (keel_input_held(input, 0, ACTION_NEXT)) {
        hero->held_ticks = keel_min_int(hero->held_ticks + 1, RECALL_TICKS + 1);
        if (hero->held_ticks == RECALL_TICKS) {
            recall_all(siege);
        }
        return;
    }
    if (hero->held_ticks < RECALL_TICKS && (hero->held_ticks > 0 || keel_input_pressed(input, 0, ACTION_NEXT))) {
        hero->chosen = (hero->chosen + 1) % ALLY_KINDS;
        summoner_emit(siege, EVENT_CHOOSE, hero->chosen, hero->position);
    }
    hero->held_ticks = 0;
}

void summoner_control_hero(summoner_siege *siege, const keel_input *input)
{
    siege->state->hero.safe_ticks -= siege->state->hero.safe_ticks > 0;
    use_second_button(siege, input);
    if (keel_input_pressed(input, 0, ACTION_RECALL)) {
        recall_all(siege);
    }
    if (keel_input_pressed(input, 0, ACTION_SUMMON)) {
        summon(siege); /* before walking, so that it lands on the cursor that the player saw */
    }
    walk(siege, (keel_vec2){keel_input_axis(input, 0, AXIS_X), keel_input_axis(input, 0, AXIS_Y)});
}

void summoner_hurt_hero(summoner_siege *siege)
{
    summoner_state *state = siege->state;
    if (state->hero.safe_ticks > 0 || state->phase >= PHASE_WON) {
        return;
    }
    state->wounds++;
    state->hero.safe_ticks = summoner_ticks(SAFE_SECONDS);
    summoner_emit(siege, EVENT_HURT, 0, state->hero.position);
    if (--state->hero.hearts == 0) {
        state->phase = PHASE_LOST;
        state->ended_at = siege->tick;
        summoner_emit(siege, EVENT_DEATH, 0, state->hero.position);
        recall_all(siege);
    }
}
