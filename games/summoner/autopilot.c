/* Plays with the pad and two buttons, by one policy on every floor: when monsters stir, plug the nearest doorway with
 * the knights, line the rest up behind them, and wait at the back. When all is quiet, recall them and walk on. */
#include "siege.h"

enum {
    TRAIL = 10,
    LOOK_AHEAD = 5,
    LINE = MAX_WISPS + 3,
    SAMPLES = 32,
    PILOT_STREAM = 4,
    PATIENCE = 25 * SUMMONER_TICK_RATE
};

typedef struct pilot {
    keel_path_field *field; /* follows this struct */
    keel_random random;
    keel_cell trail[TRAIL]; /* the last tiles walked, newest first */
    keel_cell goal;         /* what `field` leads to, if it is on the grid */
    bool has_plan, is_backing;
    keel_cell line[LINE]; /* from the doorway back */
    int32_t hesitation;
    int32_t kills;
    uint32_t last_kill;
} pilot;

static keel_path_field_desc field_desc(const summoner_floor *floor)
{
    return (keel_path_field_desc){floor->width, floor->height, STOPS_FEET};
}

size_t summoner_pilot_size(const summoner_floor *floor)
{
    keel_path_field_desc desc = field_desc(floor);
    return sizeof(pilot) + keel_path_field_size(&desc);
}

static keel_cell hero_tile(const summoner_siege *siege)
{
    return summoner_tile_of(siege->state->hero.position);
}

static bool is_blocked(const summoner_siege *siege, int32_t x, int32_t y)
{
    return keel_grid_get(siege->floor->grid, (keel_cell){x, y}) & STOPS_FEET;
}

static bool is_doorway(const summoner_siege *siege, keel_cell tile)
{
    return (is_blocked(siege, tile.x - 1, tile.y) && is_blocked(siege, tile.x + 1, tile.y)) ||
           (is_blocked(siege, tile.x, tile.y - 1) && is_blocked(siege, tile.x, tile.y + 1));
}

/* The nests that are pouring, or else some of the monsters. Returns how many. */
static int32_t find_threats(const summoner_siege *siege, keel_cell *threats)
{
    int32_t count = 0;
    for (int32_t i = 0; i < siege->floor->nest_count && count < SAMPLES; i++) {
        if (siege->state->nests[i].awake && siege->state->nests[i].left > 0) {
            threats[count++] = siege->floor->nests[i].tile;
        }
    }
    int32_t monsters = count == 0 ? siege->state->monster_count : 0;
    for (int32_t i = 0; i < monsters; i += monsters / SAMPLES + 1) {
        threats[count++] = summoner_tile_of(siege->monsters[i].position);
    }
    return count;
}

/* A doorway just ahead, or one just passed, or failing those the open floor. `self->field` leads to the threats. */
static keel_cell choose_doorway(const summoner_siege *siege, const pilot *self)
{
    keel_cell ahead = hero_tile(siege);
    for (int32_t i = 0; i <= LOOK_AHEAD && keel_path_field_distance(self->field, ahead) > 1; i++) {
        if (is_doorway(siege, ahead)) {
            return ahead;
        }
        ahead = keel_path_field_next(self->field, ahead);
    }
    for (int32_t i = 0; i < TRAIL; i++) {
        if (!is_blocked(siege, self->trail[i].x, self->trail[i].y) && is_doorway(siege, self->trail[i])) {
            return self->trail[i];
        }
    }
    return keel_path_field_next(self->field, hero_tile(siege));
}

/* A step away from the threats, straight on if it can be; `tile` itself at a dead end. */
static keel_cell step_back(const pilot *self, keel_cell tile, keel_cell before)
{
    const keel_cell steps[] = {{tile.x - before.x, tile.y - before.y}, {-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(steps); i++) {
        keel_cell next = {tile.x + steps[i].x, tile.y + steps[i].y};
        uint32_t distance = keel_path_field_distance(self->field, next);
        if (distance != KEEL_PATH_UNREACHED && distance > keel_path_field_distance(self->field, tile)) {
            return next;
        }
    }
    return tile;
}

static int32_t reaction_ticks(const summoner_siege *siege, pilot *self)
{
    float clumsiness = 1 - siege->tuning->skill;
    return 1 +
           keel_random_below(&self->random, 1 + keel_round_to_int(clumsiness * clumsiness * 5 * SUMMONER_TICK_RATE));
}

static void plan(const summoner_siege *siege, pilot *self, const keel_cell *threats, int32_t count)
{
    keel_path_field_build(self->field, siege->floor->grid, threats, count, NULL);
    self->goal = (keel_cell){-1, -1};
    keel_cell tile = choose_doorway(siege, self), before = keel_path_field_next(self->field, tile);
    float clumsiness = 1 - siege->tuning->skill;
    for (int32_t i = keel_random_chance(&self->random, clumsiness * clumsiness * clumsiness) ? -2 : 0; i < LINE; i++) {
        keel_cell next = step_back(self, tile, before);
        self->line[keel_max_int(i, 0)] = tile; /* a clumsy plan starts two tiles behind the doorway */
        before = tile;
        tile = next;
    }
    self->has_plan = true;
    self->hesitation = reaction_ticks(siege, self);
}

static void push_towards(const summoner_siege *siege, keel_vec2 point, keel_input *input)
{
    keel_vec2 way = keel_vec2_sub(point, siege->state->hero.position);
    way = keel_vec2_length(way) > 2.0f ? keel_vec2_normalize(way) : (keel_vec2){0};
    keel_input_set_axis(input, 0, AXIS_X, way.x);
    keel_input_set_axis(input, 0, AXIS_Y, way.y);
}

static void walk_to(const summoner_siege *siege, pilot *self, keel_cell goal, keel_input *input)
{
    if (!keel_cell_equal(goal, self->goal)) {
        keel_path_field_build(self->field, siege->floor->grid, &goal, 1, NULL);
        self->goal = goal;
    }
    push_towards(siege, summoner_center_of(keel_path_field_next(self->field, hero_tile(siege))), input);
}

static bool is_held(const summoner_siege *siege, keel_cell post)
{
    for (int32_t hero = 1; hero < MAX_HEROES; hero++) {
        if (keel_cell_equal(siege->fields->tiles[hero], post)) {
            return true;
        }
    }
    return false;
}

/* Presses what it takes to put an ally of `kind` on `post`. */
static void man_post(const summoner_siege *siege, pilot *self, int32_t kind, int32_t post, keel_input *input)
{
    keel_cell tile = self->line[post], cursor = summoner_cursor(siege);
    bool is_cut_off = siege->state->hero.safe_ticks > 0 && !is_held(siege, cursor);
    bool is_aimed = keel_cell_equal(cursor, tile) || is_cut_off ||
                    (keel_cell_equal(tile, self->line[post + 1]) && !is_held(siege, cursor));
    /* From on the post it takes a step back, to have room to turn and face it. */
    keel_cell behind = self->line[post + 1];
    bool has_room = keel_vec2_distance(siege->state->hero.position, summoner_center_of(behind)) < 4;
    self->is_backing = (self->is_backing || keel_cell_equal(hero_tile(siege), tile)) && !has_room;
    if (!is_aimed) {
        walk_to(siege, self, self->is_backing ? behind : tile, input);
    }
    if (self->hesitation == 0 && (is_aimed || siege->state->hero.chosen != kind)) {
        keel_input_hold(input, 0, siege->state->hero.chosen == kind ? ACTION_SUMMON : ACTION_NEXT, true);
        self->hesitation = 1 + reaction_ticks(siege, self);
    }
}

/* Knights stand from the doorway back, and the others leave a gap. With wisps to spare, the party repeats. */
static void hold_line(const summoner_siege *siege, pilot *self, keel_input *input)
{
    const int32_t party[ALLY_KINDS] = {
        [KNIGHT] = siege->tuning->knights, [BOMBER] = siege->tuning->bombers, [ARCHER] = siege->tuning->archers};
    int32_t size = party[KNIGHT] + party[BOMBER] + party[ARCHER], wanted[ALLY_KINDS] = {0};
    for (int32_t i = 0; i < siege->floor->wisp_count && size > 0; i++) {
        int32_t place = i % size;
        wanted[place < party[KNIGHT] ? KNIGHT : place < party[KNIGHT] + party[BOMBER] ? BOMBER : ARCHER]++;
    }
    bool has_wisp = summoner_count_wisps(siege, WISP_READY) > 0;
    int32_t post = 0;
    for (int32_t kind = 0; kind < ALLY_KINDS; kind++) {
        post = kind == KNIGHT ? 0 : keel_max_int(post, 2);
        for (int32_t i = 0; i < wanted[kind]; i++, post++) {
            if (has_wisp && !is_held(siege, self->line[post])) {
                man_post(siege, self, kind, post, input);
                return;
            }
        }
    }
    walk_to(siege, self, self->line[post], input);
}

/* The nearest sleeping nest, or a potion if one is needed; the stairs when there is neither. */
static keel_cell next_errand(const summoner_siege *siege)
{
    const summoner_floor *floor = siege->floor;
    bool is_hurt = siege->state->hero.hearts + 2 <= siege->tuning->hearts;
    keel_cell best = floor->exit;
    uint32_t least = KEEL_PATH_UNREACHED;
    for (int32_t i = 0; i < floor->nest_count + floor->potion_count; i++) {
        int32_t potion = i - floor->nest_count;
        keel_cell tile = potion < 0 ? floor->nests[i].tile : floor->potions[potion];
        bool is_wanted =
            potion < 0 ? !siege->state->nests[i].awake : is_hurt && !(siege->state->potions_taken >> potion & 1);
        uint32_t distance = keel_path_field_distance(siege->fields->paths, tile);
        best = is_wanted && distance < least ? tile : best;
        least = is_wanted && distance < least ? distance : least;
    }
    return best;
}

static void move_on(const summoner_siege *siege, pilot *self, keel_input *input)
{
    const summoner_state *state = siege->state;
    self->has_plan = false;
    keel_input_hold(input, 0, ACTION_NEXT,
                    summoner_count_wisps(siege, WISP_PLACED) > 0 && state->hero.held_ticks <= RECALL_TICKS);
    bool is_rested = true;
    for (int32_t i = 0; i < siege->floor->wisp_count; i++) {
        is_rested &= state->wisps[i].status == WISP_READY && state->wisps[i].vigor > 0.8f;
    }
    if (is_rested || state->phase == PHASE_OPEN) {
        walk_to(siege, self, next_errand(siege), input);
    }
}

static void keep_notes(const summoner_siege *siege, pilot *self, uint32_t seed, bool is_quiet)
{
    if (!self->field) {
        keel_path_field_desc desc = field_desc(siege->floor);
        self->field = keel_path_field_init(self + 1, keel_path_field_size(&desc), &desc);
        self->random = keel_random_stream(seed, PILOT_STREAM);
        self->goal = (keel_cell){-1, -1};
        self->kills = -1;
    }
    if (!keel_cell_equal(self->trail[0], hero_tile(siege))) {
        for (int32_t i = TRAIL - 1; i > 0; i--) {
            self->trail[i] = self->trail[i - 1];
        }
        self->trail[0] = hero_tile(siege);
    }
    if (is_quiet || self->kills != siege->state->kills) {
        self->kills = siege->state->kills;
        self->last_kill = siege->tick;
    }
    self->hesitation -= self->hesitation > 0;
}

void summoner_autopilot(const keel_scene *scene, void *memory, keel_input *input)
{
    const summoner_siege siege = summoner_siege_in(scene);
    pilot *self = memory;
    keel_cell threats[SAMPLES];
    int32_t count = find_threats(&siege, threats);
    keep_notes(&siege, self, scene->level->seed, count == 0);
    input->players[0] = (keel_player_input){0};
    if (count == 0) {
        move_on(&siege, self, input);
    } else if (siege.tick - self->last_kill > PATIENCE) { /* a stand-off: start afresh */
        move_on(&siege, self, input);
        self->last_kill = summoner_count_wisps(&siege, WISP_PLACED) == 0 ? siege.tick : self->last_kill;
    } else if (!self->has_plan) {
        plan(&siege, self, threats, count);
    } else {
        hold_line(&siege, self, input);
    }
}
