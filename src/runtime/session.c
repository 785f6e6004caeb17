#include "runtime/session_private.h"

#include "base/within_world.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "keel/pack.h"
#include "runtime/reload.h"

#include <string.h>

enum { LARGEST_CANVAS = 4096, FASTEST_TICK_RATE = 1000, MOST_OVERLAYS = 32, LARGEST_BLOCK = 1 << 28 };

static int32_t count_bindings(const keel_binding *table)
{
    int32_t count = 0;
    while (table && table[count].name) {
        count++;
    }
    return count;
}

/* What is wrong with the game's description, or NULL. */
static const char *find_flaw(const keel_game *game)
{
    int32_t metrics = 0, overlays = 0;
    while (game->metrics && game->metrics[metrics]) {
        metrics++;
    }
    while (game->overlays && game->overlays[overlays].name) {
        overlays++;
    }
    if (!game->load || !game->init || !game->tick || !game->draw) {
        return "load, init, tick and draw";
    }
    if (game->width < 1 || game->height < 1 || game->width > LARGEST_CANVAS || game->height > LARGEST_CANVAS) {
        return "a width and a height from 1 to 4096";
    }
    if (game->tick_rate < 1 || game->tick_rate > FASTEST_TICK_RATE) {
        return "a tick_rate from 1 to 1000";
    }
    if (game->players < 0 || game->players > KEEL_MAX_PLAYERS || count_bindings(game->actions) > KEEL_MAX_ACTIONS ||
        count_bindings(game->axes) > KEEL_MAX_AXES) {
        return "at most 4 players, 16 actions and 4 axes";
    }
    if (metrics > KEEL_MAX_METRICS || overlays > MOST_OVERLAYS) {
        return "at most 16 metrics and 32 overlays";
    }
    if (game->tuning_size > LARGEST_BLOCK || game->carry_size > LARGEST_BLOCK) {
        return "a tuning_size and a carry_size of at most 256 MB";
    }
    if (game->result && !(game->outcomes && game->outcomes[0])) {
        return "outcomes for its result";
    }
    return game->choices && game->carry_size == 0 ? "a carry_size for its choices" : NULL;
}

static keel_run_layout lay_out_run(const keel_game *game)
{
    size_t tuning = keel_arena_footprint(game->tuning_size), carry = keel_arena_footprint(game->carry_size);
    keel_run_layout layout = {.tuning = keel_arena_footprint(sizeof(keel_run_header))};
    layout.choices = layout.tuning + tuning;
    layout.carry = layout.choices + carry;
    layout.loaded_tuning = layout.carry + carry;
    layout.loaded_carry = layout.loaded_tuning + tuning;
    layout.size = layout.loaded_carry + carry;
    return layout;
}

keel_status keel_session_declare(keel_session *session, keel_error *error)
{
    const keel_game *game = session->game;
    if (game->guest) {
        game->guest->declare(game, session->run + session->layout.tuning, &session->tunables);
    } else if (game->declare) {
        game->declare(session->run + session->layout.tuning, &session->tunables);
    }
    if (game->choices) {
        keel_tunables_add(&session->tunables, "start", session->run + session->layout.choices, game->choices);
    }
    keel_status status = session->tunables.status;
    const char *cause = status == KEEL_FULL    ? "more than 256 tunables"
                        : status == KEEL_RANGE ? "a tunable whose default is outside its range"
                                               : "a tunable whose name is taken or too long";
    return status == KEEL_OK ? KEEL_OK : keel_fail(error, status, "the game '%s' declares %s", game->name, cause);
}

keel_session *keel_session_init(void *memory, size_t size, const keel_session_desc *desc, keel_error *error)
{
    const keel_game *game = desc->game;
    const char *flaw = game && game->name && game->name[0] ? find_flaw(game) : "a name";
    if (flaw) {
        keel_fail(error, KEEL_INVALID, "a game needs %s", flaw);
        return NULL;
    }
    if ((uintptr_t)memory % _Alignof(max_align_t) != 0) {
        keel_fail(error, KEEL_INVALID, "a session's memory must be aligned as malloc's is");
        return NULL;
    }
    keel_arena arena = keel_arena_over(memory, size);
    keel_run_layout layout = lay_out_run(game);
    keel_session *session = KEEL_ARENA_NEW(&arena, keel_session, 1);
    keel_tunable_entry *entries = KEEL_ARENA_NEW(&arena, keel_tunable_entry, KEEL_MAX_TUNABLES);
    uint8_t *run = keel_arena_take(&arena, 1, layout.size);
    uint8_t *rest = keel_arena_reserve(&arena, 0);
    if (!session || !entries || !run || !rest) {
        keel_fail(error, KEEL_FULL, "%zu bytes are too few for a session of '%s'", size, game->name);
        return NULL;
    }
    session->game = game;
    session->tunables = (keel_tunables){.entries = entries, .capacity = KEEL_MAX_TUNABLES};
    session->layout = layout;
    session->run = run;
    session->arena = keel_arena_over(rest, size - arena.used);
    session->source = desc->levels;
    session->pack = desc->pack;
    if (!desc->pack && game->pack) {
        session->pack = keel_pack_check(game->pack->bytes, game->pack->size, error);
        if (!session->pack) {
            return NULL;
        }
    }
    return keel_session_declare(session, error) == KEEL_OK ? session : NULL;
}

void keel_session_set_assets(keel_session *session, const keel_pack *pack, keel_level_source levels)
{
    session->pack = pack;
    session->source = levels;
}

void keel_session_set_unseen(keel_session *session, bool unseen)
{
    session->unseen = unseen;
}

keel_tunables *keel_session_tunables(keel_session *session)
{
    return &session->tunables;
}

bool keel_session_is_choice(const keel_session *session, const keel_tunable_entry *entry)
{
    return (uintptr_t)entry->field - (uintptr_t)(session->run + session->layout.choices) < session->game->carry_size;
}

keel_status keel_session_start(keel_session *session, const keel_start *start, keel_error *error)
{
    const char *const *levels = session->game->levels;
    char level[KEEL_LEVEL_NAME_SIZE]; /* a copy, since the name may be the running level's own */
    keel_format(level, sizeof level, "%s", start->level ? start->level : levels && levels[0] ? levels[0] : "");
    *keel_session_header(session) = (keel_run_header){.seed = start->seed};
    memcpy(session->run + session->layout.carry, session->run + session->layout.choices, session->game->carry_size);
    return keel_session_enter(session, level, error);
}

bool keel_session_is_running(const keel_session *session)
{
    return session->running;
}

keel_step keel_session_step(keel_session *session)
{
    session->scratch.used = 0;
    return (keel_step){
        .level = &session->level,
        .tuning = session->run + session->layout.tuning,
        .assets = session->loaded.assets,
        .state = session->state,
        .carry = session->run + session->layout.carry,
        .cache = session->cache,
        .scratch = &session->scratch,
        .profiler = session->profiler,
        .tick = keel_session_header(session)->level_ticks,
        .dt = session->scene.dt,
        .session = session,
    };
}

const keel_scene *keel_session_scene(keel_session *session)
{
    session->scratch.used = 0;
    session->scene.profiler = session->profiler;
    session->scene.tick = keel_session_header(session)->level_ticks;
    return &session->scene;
}

void keel_step_emit(keel_step *step, keel_event event)
{
    keel_session *session = step->session;
    if (session && session->event_count < KEEL_MAX_EVENTS) {
        event.position = keel_vec2_finite_or_zero(event.position);
        event.strength = keel_finite_or_zero(event.strength);
        session->events[session->event_count++] = event;
    }
}

void keel_step_go_to(keel_step *step, const char *level)
{
    if (step->session) {
        keel_format(step->session->next_level, KEEL_LEVEL_NAME_SIZE, "%s", level);
        step->session->leaving = true;
    }
}

keel_status keel_session_check(const keel_session *session, keel_error *error)
{
    if (error && session->fault.status != KEEL_OK) {
        *error = session->fault;
    }
    return session->fault.status;
}

static keel_status change_level_if_asked(keel_session *session, keel_error *error)
{
    keel_status status = keel_session_check(session, error);
    return status == KEEL_OK && session->leaving ? keel_session_enter(session, session->next_level, error) : status;
}

static keel_status not_running(keel_error *error)
{
    return keel_fail(error, KEEL_INVALID, "no level is running");
}

keel_status keel_session_tick(keel_session *session, const keel_input *input, keel_error *error)
{
    if (!session->running) {
        return not_running(error);
    }
    if (session->fault.status != KEEL_OK) {
        return keel_session_check(session, error);
    }
    keel_step step = keel_session_step(session);
    session->event_count = 0;
    session->game->tick(&step, input);
    keel_session_header(session)->ticks++;
    keel_session_header(session)->level_ticks++;
    return change_level_if_asked(session, error);
}

keel_status keel_session_command(keel_session *session, const char *name, float argument, keel_error *error)
{
    if (!session->running) {
        return not_running(error);
    }
    if (!keel_is_finite(argument)) {
        return keel_fail(error, KEEL_RANGE, "the argument of '%s' must be finite", name);
    }
    for (const keel_game_command *command = session->game->commands; command && command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            keel_step step = keel_session_step(session);
            if (session->game->guest) {
                session->game->guest->command(&step, (int32_t)(command - session->game->commands), argument);
            } else {
                command->run(&step, argument);
            }
            return change_level_if_asked(session, error);
        }
    }
    if (strcmp(name, "restart") == 0) {
        keel_session_reset_carry(session);
        keel_format(session->next_level, sizeof session->next_level, "%s", session->level.name);
        return keel_session_enter(session, session->next_level, error);
    }
    return keel_fail(error, KEEL_NOT_FOUND, "the game has no command '%s'", name);
}

const keel_input *keel_session_autopilot(keel_session *session)
{
    keel_input_settle(&session->pilot_input);
    if (session->running && session->game->autopilot) {
        session->game->autopilot(keel_session_scene(session), session->pilot, &session->pilot_input);
    }
    return &session->pilot_input;
}

bool keel_session_result(keel_session *session, keel_result *result)
{
    *result = (keel_result){0};
    return session->running && session->game->result && session->game->result(keel_session_scene(session), result);
}

uint32_t keel_session_ticks(const keel_session *session)
{
    return keel_session_header(session)->ticks;
}

bool keel_session_is_look(const keel_tunable_entry *entry)
{
    return strncmp(entry->name, "view.", sizeof "view." - 1) == 0;
}

static uint64_t hash_tunables(const keel_session *session, uint64_t seed)
{
    uint32_t values[KEEL_MAX_TUNABLES];
    size_t count = 0;
    for (int32_t i = 0; i < session->tunables.count; i++) {
        const keel_tunable_entry *entry = &session->tunables.entries[i];
        if (!keel_session_is_look(entry)) {
            values[count++] = keel_load_u32(entry->field);
        }
    }
    return keel_hash(values, count * sizeof *values, seed);
}

/* Stored replays hold these hashes, so what goes into one must never change. The level's name and bytes stay out: they
 * differ between copies of one file, and whatever they do to play shows in the state. */
uint64_t keel_session_hash(const keel_session *session)
{
    uint64_t hash = keel_hash(session->run, offsetof(keel_run_header, map_hash), 0);
    hash = hash_tunables(session, hash);
    hash = keel_hash(session->run + session->layout.carry, session->game->carry_size, hash);
    if (session->running && session->game->guest) {
        return session->game->guest->hash(&session->scene, hash);
    }
    return session->running ? keel_hash(session->state, session->loaded.state_size, hash) : hash;
}

const keel_event *keel_session_events(const keel_session *session, int32_t *count)
{
    *count = session->event_count;
    return session->events;
}

void keel_session_clear_view(keel_session *session)
{
    memset(session->view, 0, session->loaded.view_size);
    session->event_count = 0;
    session->view_is_fresh = true;
}

void keel_session_animate(keel_session *session, keel_stage *stage)
{
    stage->view = session->view;
    stage->fresh = session->view_is_fresh;
    stage->events = keel_session_events(session, &stage->event_count);
    session->view_is_fresh = session->view_is_silent = false;
    if (session->running && !session->loaded.unseen && session->game->animate) {
        session->game->animate(keel_session_scene(session), stage);
    }
}

void keel_session_draw(keel_session *session, keel_frame frame, uint32_t overlays)
{
    if (!session->running || session->loaded.unseen) {
        return;
    }
    if (session->view_is_fresh) {
        keel_session_animate(session, &(keel_stage){0});
        session->view_is_silent = true;
    }
    frame.view = session->view;
    session->game->draw(keel_session_scene(session), &frame);
    for (const keel_overlay *overlay = session->game->overlays; overlay && overlay->name; overlay++, overlays >>= 1) {
        if (overlays & 1 && session->game->guest) {
            session->game->guest->overlay(keel_session_scene(session), &frame,
                                          (int32_t)(overlay - session->game->overlays));
        } else if (overlays & 1) {
            overlay->draw(keel_session_scene(session), &frame);
        }
    }
}
