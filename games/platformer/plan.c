/* A best-first search over moves. It plays each with the game's own hero, in a forecast of platforms and foes. */
#include "plan.h"

#include <math.h>
#include <string.h>

enum { HORIZON = MOST_MOVES * MOVE_TICKS, MOST_FOES = 16, MOST_NODES = 1200, SEEN_BITS = 1 << 16 };

/* A plan is good enough once it lasts this many moves and gains this many tiles. */
enum { SHORTEST_PLAN = 7, ENOUGH_TILES = 5 };

/* Tiles that a move's time is worth. At a run a move gains 0.8, so the search is greedy. */
#define MOVE_COST 0.2f
/* And a button's, to keep it from hopping and dashing for no reason. */
#define BUTTON_COST 0.35f
#define DASH_COST 1.6f
#define STOMP_BONUS 1.5f
#define SIGHT 260.0f

typedef struct plan_node {
    platformer_hero hero;
    float cost, distance;
    int16_t parent;
    uint16_t stomped; /* a bit for each foe */
    uint8_t move, depth;
} plan_node;

/* Worked out only as far ahead as the search looks. */
typedef struct plan_forecast {
    platformer_foe foes[MOST_FOES];
    keel_rect boxes[HORIZON][MOST_FOES];
    keel_platform *platforms; /* all of them for each tick, from the present */
    int32_t foe_count, ticks;
} plan_forecast;

typedef struct plan_search {
    const keel_scene *scene;
    plan_forecast forecast;
    plan_node nodes[MOST_NODES];
    int16_t waiting[MOST_NODES];
    uint8_t seen[SEEN_BITS / 8];
    int32_t node_count, waiting_count;
} plan_search;

static size_t platforms_size(const platformer_level *level)
{
    return (size_t)(FENCES + level->track_count) * sizeof(keel_platform);
}

size_t platformer_plan_scratch_size(const platformer_level *level)
{
    return keel_arena_footprint(sizeof(plan_search)) + keel_arena_footprint((HORIZON + 1) * platforms_size(level));
}

platformer_controls platformer_controls_of(uint8_t move, uint8_t before)
{
    return (platformer_controls){{.x = (float)(!!(move & MOVE_RIGHT) - !!(move & MOVE_LEFT)),
                                  .y = (float)(!!(move & MOVE_DOWN) - !!(move & MOVE_UP)),
                                  .jump_pressed = move & ~before & MOVE_JUMP,
                                  .jump_held = move & MOVE_JUMP},
                                 move & ~before & MOVE_DASH};
}

/* Watches the foes that are nearest, or whose chute is. */
static void choose_foes(plan_forecast *forecast, const keel_scene *scene)
{
    const platformer_state *state = scene->state;
    keel_vec2 feet = keel_mover_feet(&state->hero.jumper.mover);
    float distances[MOST_FOES];
    forecast->foe_count = 0;
    for (keel_actor_cursor at = {0}; keel_actors_next(platformer_actors(scene->assets, state), &at);) {
        const platformer_foe *foe = at.item;
        float distance = keel_vec2_distance(feet, keel_mover_feet(&foe->body.mover));
        if (foe->kind == FOE_MARBLE) {
            distance = keel_min(distance, keel_vec2_distance(feet, foe->swing.start)) / 2;
        }
        if (distance > SIGHT || (forecast->foe_count == MOST_FOES && distance >= distances[MOST_FOES - 1])) {
            continue;
        }
        forecast->foe_count += forecast->foe_count < MOST_FOES;
        int32_t place = forecast->foe_count - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            forecast->foes[place] = forecast->foes[place - 1];
        }
        distances[place] = distance;
        forecast->foes[place] = *foe;
    }
}

/* Returns the platforms as they will be once that many more ticks have been played, and one. */
static const keel_platform *foresee(plan_forecast *forecast, const keel_scene *scene, int32_t tick)
{
    const platformer_level *level = scene->assets;
    int32_t count = FENCES + level->track_count;
    for (; forecast->ticks <= tick; forecast->ticks++) {
        uint32_t then = scene->tick + (uint32_t)forecast->ticks;
        keel_platform *platforms = forecast->platforms + (forecast->ticks + 1) * count;
        memcpy(platforms, platforms - count, platforms_size(level));
        platformer_move_platforms(platforms, level, then);
        for (int32_t i = 0; i < forecast->foe_count; i++) {
            platformer_step_foe(&forecast->foes[i], scene->tuning, level, then, scene->dt);
            forecast->boxes[forecast->ticks][i] = platformer_foe_box(&forecast->foes[i]);
        }
    }
    return forecast->platforms + (tick + 1) * count;
}

/* False if a foe gets the hero. It keeps a little clear of them, so that one fumble is seldom fatal. */
static bool survives_foes(plan_node *node, const plan_search *search, int32_t tick)
{
    const platformer_tuning *tuning = search->scene->tuning;
    const plan_forecast *forecast = &search->forecast;
    keel_rect box = keel_mover_rect(&node->hero.jumper.mover);
    float margin = tick < MOVE_TICKS ? 0 : 3;
    keel_rect space = {{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y}};
    bool shielded = tick + 1 < ((const platformer_state *)search->scene->state)->shield;
    for (int32_t i = 0; i < forecast->foe_count; i++) {
        if (!keel_rect_overlaps(space, forecast->boxes[tick][i]) || (node->stomped >> i & 1)) {
            continue;
        }
        if (keel_rect_overlaps(box, forecast->boxes[tick][i]) &&
            platformer_stomps(&node->hero, forecast->foes[i].kind, forecast->boxes[tick][i])) {
            keel_jumper_launch(&node->hero.jumper, &tuning->hero, tuning->stomp_height, true);
            node->hero.can_dash = true;
            node->stomped |= (uint16_t)(1u << i);
            node->cost -= STOMP_BONUS;
        } else if (!shielded) {
            return false;
        }
    }
    return true;
}

/* Plays one move on from a node. False if it ends badly. */
static bool play_move(plan_node *node, plan_search *search, uint8_t move)
{
    const keel_scene *scene = search->scene;
    const platformer_level *level = scene->assets;
    uint32_t pressed = move & ~node->move;
    node->cost += MOVE_COST + (pressed & MOVE_JUMP ? BUTTON_COST : 0) + (pressed & MOVE_DASH ? DASH_COST : 0);
    for (int32_t tick = node->depth * MOVE_TICKS; tick < (node->depth + 1) * MOVE_TICKS; tick++) {
        const keel_platform *platforms = foresee(&search->forecast, scene, tick);
        platformer_controls controls = platformer_controls_of(move, node->move);
        node->move = move;
        if ((platformer_step_hero(&node->hero, scene->tuning, level, platforms, controls, scene->dt) & HERO_KILLED) ||
            !survives_foes(node, search, tick)) {
            return false;
        }
    }
    node->depth++;
    node->distance = platformer_route_distance(level, scene->tuning, &node->hero);
    return true;
}

static bool is_supported(const plan_node *node)
{
    return ((node->hero.jumper.mover.contacts & KEEL_CONTACT_FLOOR) && node->hero.jumper.velocity.y >= 0) ||
           node->hero.jumper.climbing;
}

/* Nodes that are much alike are searched once. */
static bool is_new(plan_search *search, const plan_node *node)
{
    const keel_jumper *jumper = &node->hero.jumper;
    const int32_t parts[] = {jumper->mover.feet.x / (6 * KEEL_SUBPIXELS),
                             jumper->mover.feet.y / (6 * KEEL_SUBPIXELS),
                             keel_round_to_int(jumper->velocity.x / 120),
                             keel_round_to_int(jumper->velocity.y / 90),
                             is_supported(node) ? node->depth : -node->depth / 4,
                             (int32_t)(node->hero.can_dash + 2 * jumper->climbing) + (node->move & MOVE_JUMP)};
    uint32_t hash = 0;
    for (int32_t i = 0; i < KEEL_COUNT_OF(parts); i++) {
        hash = (hash ^ hash >> 15 ^ (uint32_t)parts[i]) * 0x9E3779B1u + 1;
    }
    uint32_t bit = hash >> 16;
    bool seen = search->seen[bit / 8] >> bit % 8 & 1;
    search->seen[bit / 8] |= (uint8_t)(1u << bit % 8);
    return !seen;
}

/* Leaves out the moves that would do nothing new. */
static bool is_worth_trying(const plan_node *node, const keel_nav *nav, uint8_t move)
{
    const keel_jumper *jumper = &node->hero.jumper;
    keel_vec2 feet = keel_mover_feet(&jumper->mover);
    if (move & MOVE_DASH) {
        return node->hero.can_dash && !is_supported(node) && jumper->velocity.y > -100;
    }
    if (move == (MOVE_DOWN | MOVE_JUMP)) {
        return (jumper->mover.contacts & KEEL_CONTACT_ONE_WAY) && jumper->mover.platform < 0;
    }
    if (move & (MOVE_UP | MOVE_DOWN)) {
        feet.y += move & MOVE_UP ? -1 : 1;
        return keel_nav_get(nav, keel_nav_cell_at(nav, feet)).kind == KEEL_NAV_LADDER;
    }
    return !(move & MOVE_JUMP) || (node->move & MOVE_JUMP ? jumper->rising : is_supported(node) || jumper->grace > 0);
}

static float rank_of(const plan_node *node)
{
    return node->distance + node->cost;
}

/* `waiting` is in order, with the most promising node last. */
static void add_node(plan_search *search, const plan_node *node)
{
    int32_t place = search->waiting_count++;
    for (; place > 0 && rank_of(&search->nodes[search->waiting[place - 1]]) < rank_of(node); place--) {
        search->waiting[place] = search->waiting[place - 1];
    }
    search->waiting[place] = (int16_t)search->node_count;
    search->nodes[search->node_count++] = *node;
}

static void expand(plan_search *search, int32_t index)
{
    static const uint8_t moves[] = {MOVE_RIGHT,
                                    MOVE_LEFT,
                                    0,
                                    MOVE_RIGHT | MOVE_JUMP,
                                    MOVE_LEFT | MOVE_JUMP,
                                    MOVE_JUMP,
                                    MOVE_RIGHT | MOVE_DASH,
                                    MOVE_LEFT | MOVE_DASH,
                                    MOVE_UP,
                                    MOVE_DOWN,
                                    MOVE_DOWN | MOVE_JUMP};
    const platformer_level *level = search->scene->assets;
    for (int32_t i = 0; i < KEEL_COUNT_OF(moves) && search->node_count < MOST_NODES; i++) {
        plan_node node = search->nodes[index];
        node.parent = (int16_t)index;
        if (is_worth_trying(&node, level->nav, moves[i]) && play_move(&node, search, moves[i]) &&
            is_new(search, &node)) {
            /* At the very edge of a ledge the middle of the hero may be over a cell with no way on. */
            node.distance =
                node.distance == ROUTE_NONE && is_supported(&node) ? search->nodes[index].distance : node.distance;
            if (node.distance != ROUTE_NONE) {
                add_node(search, &node);
            }
        }
    }
}

/* Where a plan may end: the nearer the goal the better, but one that is over too soon has not looked ahead. */
static float worth_of(const plan_node *node)
{
    float haste = (float)keel_max_int(SHORTEST_PLAN - node->depth, 0);
    return is_supported(node) && node->depth > 0 ? -node->distance - node->cost / 4 - 2 * haste : -INFINITY;
}

static int32_t find_best_end(plan_search *search)
{
    const platformer_level *level = search->scene->assets;
    keel_rect goal = platformer_prop_box(&level->props[level->goal]);
    int32_t best = 0;
    while (search->waiting_count > 0 && search->node_count < MOST_NODES) {
        int32_t index = search->waiting[--search->waiting_count];
        const plan_node *node = &search->nodes[index];
        bool enough = is_supported(node) && node->depth >= SHORTEST_PLAN &&
                      node->distance <= search->nodes[0].distance - ENOUGH_TILES;
        if (enough || keel_rect_overlaps(goal, keel_mover_rect(&node->hero.jumper.mover))) {
            return index;
        }
        if (node->depth < MOST_MOVES) {
            expand(search, index);
        }
    }
    for (int32_t i = 1; i < search->node_count; i++) {
        best = worth_of(&search->nodes[i]) > worth_of(&search->nodes[best]) ? i : best;
    }
    return best;
}

platformer_plan platformer_make_plan(const keel_scene *scene, uint8_t held)
{
    const platformer_level *level = scene->assets;
    const platformer_state *state = scene->state;
    plan_search *search = keel_arena_reserve(scene->scratch, sizeof *search);
    search->scene = scene;
    search->node_count = search->waiting_count = search->forecast.ticks = 0;
    memset(search->seen, 0, sizeof search->seen);
    search->forecast.platforms = keel_arena_reserve(scene->scratch, (HORIZON + 1) * platforms_size(level));
    memcpy(search->forecast.platforms, state->platforms, platforms_size(level));
    choose_foes(&search->forecast, scene);

    float distance = platformer_route_distance(level, scene->tuning, &state->hero);
    add_node(search, &(plan_node){.hero = state->hero, .distance = distance, .move = held});
    const plan_node *node = &search->nodes[find_best_end(search)];
    platformer_plan plan = {.count = node->depth};
    for (; node->depth > 0; node = &search->nodes[node->parent]) {
        plan.moves[node->depth - 1] = node->move;
    }
    return plan;
}
