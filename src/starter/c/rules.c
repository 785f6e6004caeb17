/* How the game plays. */
#include "game.h"

#include <math.h>

enum { HERO_WIDTH = 10, HERO_HEIGHT = 14 };

/* Try changing these as you play: in the console, type `hero.jump_height 90`. */
void rules_declare(void *memory, keel_tunables *tunables)
{
    static const keel_tunable crab_tunables[] = {
        KEEL_NUMBER(game_tuning, speed, 0, 200, "Pixels a second"),
        KEEL_NUMBER(game_tuning, bounce, 0, 200, "Pixels that the hero rises after a stomp"),
        {0},
    };
    game_tuning *tuning = memory;
    *tuning = (game_tuning){.hero = keel_jumper_defaults(), .speed = 28, .bounce = 36};
    tuning->hero.run_speed = 120;
    tuning->hero.jump_height = 54;
    keel_tunables_add(tunables, "hero", &tuning->hero, keel_jumper_tunables);
    keel_tunables_add(tunables, "crab", tuning, crab_tunables);
}

keel_status rules_load(keel_loader *loader, game_assets *assets, keel_error *error)
{
    const keel_map *map = loader->level->map;
    const keel_map_layer *ground = keel_map_find_layer(map, "ground");
    const keel_map_object *start = keel_map_next_object(map, "start", NULL);
    const keel_map_object *goal = keel_map_next_object(map, "goal", NULL);
    if (!ground || !start || !goal) {
        return keel_map_fail(map, map->source, error,
                             "the level needs a layer \"ground\", and objects of the classes \"start\" and \"goal\"");
    }
    if (keel_map_count_objects(map, "coin") > MAX_COINS || keel_map_count_objects(map, "crab") > MAX_CRABS) {
        return keel_map_fail(map, map->source, error, "there is room for %d coins and %d crabs; game.h sets both",
                             MAX_COINS, MAX_CRABS);
    }
    keel_nav_desc desc;
    keel_status status = keel_nav_desc_from_map(map, ground, &desc, error);
    if (status != KEEL_OK) {
        return status;
    }
    size_t size = keel_nav_size(&desc);
    keel_nav *nav = keel_nav_init(keel_arena_reserve(loader->arena, size), size, &desc);
    *assets = (game_assets){.terrain = {.nav = nav}, .start = start->position, .goal = goal->position};
    loader->state_size = sizeof(game_state);
    return nav ? keel_nav_load(nav, map, ground, error) : KEEL_FULL;
}

static void put_hero_at_start(game_state *state, const game_assets *assets)
{
    state->hero = keel_jumper_at(assets->start, (keel_vec2){HERO_WIDTH, HERO_HEIGHT});
    state->facing = 1;
}

/* The state starts zeroed. */
void rules_init(keel_step *step)
{
    game_state *state = step->state;
    const keel_map *map = step->level->map;
    state->lives = 3;
    state->outcome = PLAYING;
    put_hero_at_start(state, step->assets);
    for (const keel_map_object *coin = NULL; (coin = keel_map_next_object(map, "coin", coin));) {
        state->coins[state->coin_count++] = coin->position;
    }
    /* The stream follows the run's seed, so a replay draws the same numbers. To draw in a tick, keep it in the state.
     */
    keel_random random = keel_random_stream(step->level->seed, 0);
    for (const keel_map_object *crab = NULL; (crab = keel_map_next_object(map, "crab", crab));) {
        state->crabs[state->crab_count++] = (game_crab){.body = keel_mover_at(crab->position, (keel_vec2){12, 9}),
                                                        .direction = keel_random_chance(&random, 0.5f) ? -1 : 1};
    }
}

/* When you save the level in Tiled it begins again, and this keeps the hero in place. */
void rules_inherit(keel_step *step, const void *old_state)
{
    game_state *state = step->state;
    const game_assets *assets = step->assets;
    keel_jumper hero = ((const game_state *)old_state)->hero;
    if (keel_mover_unstick(&hero.mover, &assets->terrain, 64)) {
        state->hero = hero;
    }
}

bool rules_has_ground(const game_assets *assets, float x, float y, float depth)
{
    return keel_nav_ray(assets->terrain.nav, (keel_vec2){x, y - 1}, (keel_vec2){x, y + depth}, true, NULL);
}

static void emit(keel_step *step, int32_t kind, keel_vec2 position)
{
    keel_step_emit(step, (keel_event){.kind = kind, .position = position});
}

static void hurt(keel_step *step)
{
    game_state *state = step->state;
    emit(step, EVENT_HURT, keel_mover_feet(&state->hero.mover));
    if (--state->lives == 0) {
        state->outcome = LOST;
    } else {
        put_hero_at_start(state, step->assets);
    }
}

static void move_hero(keel_step *step, const keel_input *input)
{
    game_state *state = step->state;
    const game_assets *assets = step->assets;
    const game_tuning *tuning = step->tuning;
    const keel_map *map = step->level->map;
    bool playing = state->outcome == PLAYING;
    keel_jumper_controls controls = {.x = playing ? keel_input_axis(input, 0, AXIS_MOVE) : 0,
                                     .jump_pressed = playing && keel_input_pressed(input, 0, ACTION_JUMP),
                                     .jump_held = keel_input_held(input, 0, ACTION_JUMP)};
    uint32_t happened = keel_jumper_step(&state->hero, &tuning->hero, controls, &assets->terrain, step->dt);
    keel_vec2 feet = keel_mover_feet(&state->hero.mover);
    if (controls.x != 0) {
        state->facing = controls.x < 0 ? -1 : 1;
    }
    if (happened & (KEEL_JUMPER_JUMPED | KEEL_JUMPER_LANDED)) {
        emit(step, happened & KEEL_JUMPER_JUMPED ? EVENT_JUMP : EVENT_LAND, feet);
    }
    if (playing && feet.y > (float)(map->bounds.y + map->bounds.height) * (float)map->tile_height + HERO_HEIGHT) {
        hurt(step);
    }
}

static void move_crab(keel_step *step, game_crab *crab)
{
    const game_assets *assets = step->assets;
    const game_tuning *tuning = step->tuning;
    keel_vec2 motion = {crab->direction * tuning->speed * step->dt, 120 * step->dt};
    keel_mover_move(&crab->body, &assets->terrain, motion, KEEL_MOVE_CLING);
    keel_vec2 feet = keel_mover_feet(&crab->body);
    bool at_ledge =
        crab->body.contacts & KEEL_CONTACT_FLOOR && !rules_has_ground(assets, feet.x + crab->direction * 7, feet.y, 10);
    if (at_ledge || crab->body.contacts & (KEEL_CONTACT_LEFT | KEEL_CONTACT_RIGHT)) {
        crab->direction = -crab->direction;
    }
}

static void meet_crabs(keel_step *step)
{
    game_state *state = step->state;
    const game_tuning *tuning = step->tuning;
    keel_vec2 hero = keel_mover_feet(&state->hero.mover);
    for (int32_t i = state->crab_count - 1; i >= 0; i--) { /* backwards, so that the last can fill a gap */
        keel_vec2 crab = keel_mover_feet(&state->crabs[i].body);
        if (fabsf(hero.x - crab.x) < 10 && hero.y > crab.y - 9 && hero.y - HERO_HEIGHT < crab.y) {
            if (state->hero.velocity.y <= 0 || state->hero.mover.contacts & KEEL_CONTACT_FLOOR) {
                hurt(step);
                return;
            }
            state->crabs[i] = state->crabs[--state->crab_count];
            keel_jumper_launch(&state->hero, &tuning->hero, tuning->bounce, true);
            emit(step, EVENT_STOMP, crab);
        }
    }
}

static void pick_up_coins(keel_step *step)
{
    game_state *state = step->state;
    keel_vec2 feet = keel_mover_feet(&state->hero.mover);
    for (int32_t i = state->coin_count - 1; i >= 0; i--) {
        keel_vec2 coin = state->coins[i];
        if (fabsf(coin.x - feet.x) < 11 && fabsf(coin.y - (feet.y - HERO_HEIGHT / 2.0f)) < 13) {
            state->coins[i] = state->coins[--state->coin_count];
            state->found++;
            emit(step, EVENT_COIN, coin);
        }
    }
}

/* One step of play, 60 times a second. */
void rules_tick(keel_step *step, const keel_input *input)
{
    game_state *state = step->state;
    const game_assets *assets = step->assets;
    move_hero(step, input);
    for (int32_t i = 0; i < state->crab_count; i++) {
        move_crab(step, &state->crabs[i]);
    }
    if (state->outcome != PLAYING) {
        return;
    }
    state->seconds += step->dt;
    pick_up_coins(step);
    meet_crabs(step);
    keel_vec2 feet = keel_mover_feet(&state->hero.mover);
    if (fabsf(feet.x - assets->goal.x) < 12 && fabsf(feet.y - assets->goal.y) < 64) {
        state->outcome = WON; /* or go on to another level: keel_step_go_to(step, "cliffs") */
        emit(step, EVENT_GOAL, (keel_vec2){assets->goal.x, assets->goal.y - 72});
    }
}

bool rules_result(const keel_scene *scene, keel_result *result)
{
    const game_state *state = scene->state;
    *result = (keel_result){.outcome = state->outcome, .metrics = {(float)state->found, state->seconds}};
    return state->outcome != PLAYING;
}
