/* Loading a session's level: to begin it, or to go on from a snapshot. */
#include "runtime/session_private.h"

#include "keel/format.h"
#include "keel/hash.h"
#include "keel/map.h"
#include "keel/pack.h"
#include "runtime/reload.h"

#include <string.h>

static int32_t level_index(const keel_game *game, const char *name)
{
    for (int32_t i = 0; game->levels && game->levels[i]; i++) {
        if (strcmp(game->levels[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

static keel_status no_such_level(const keel_game *game, const char *name, keel_error *error)
{
    keel_suggestion suggestion = {.typed = name};
    for (int32_t i = 0; game->levels && game->levels[i]; i++) {
        keel_suggestion_offer(&suggestion, game->levels[i]);
    }
    keel_fail(error, KEEL_NOT_FOUND, "%s has no level '%s'", game->name, name);
    if (suggestion.nearest) {
        keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
    }
    return KEEL_NOT_FOUND;
}

keel_status keel_session_find_map(const keel_session *session, const char *name, const keel_map **map,
                                  keel_error *error)
{
    *map = session->source.find ? session->source.find(session->source.user, name) : NULL;
    if (*map || (!session->game->levels && !name[0])) {
        return KEEL_OK;
    }
    char asset[sizeof "levels/" + KEEL_LEVEL_NAME_SIZE];
    keel_format(asset, sizeof asset, "levels/%s", name);
    bool listed = level_index(session->game, name) >= 0;
    *map = keel_pack_map(session->pack, asset, listed ? error : NULL);
    if (*map) {
        return KEEL_OK;
    }
    return listed ? KEEL_NOT_FOUND : no_such_level(session->game, name, error);
}

static keel_status find_level(keel_session *session, keel_error *error)
{
    keel_run_header *header = keel_session_header(session);
    const char *name = (const char *)header->level;
    session->level = (keel_level){.game = session->game,
                                  .name = name,
                                  .index = level_index(session->game, name),
                                  .seed = header->seed,
                                  .pack = session->pack,
                                  .save_name = session->save_name.text};
    keel_status status = keel_session_find_map(session, name, &session->level.map, error);
    const keel_map *map = session->level.map;
    header->map_hash = map ? (uint32_t)keel_hash(map, keel_level_size(map), 0) : 0;
    session->save_name =
        keel_label_of(map && session->level.index < 0 ? "%s.%08x" : "%s", name, (unsigned)header->map_hash);
    return status;
}

/* Of `start` bytes and then every block, or SIZE_MAX. */
static size_t size_with_blocks(size_t start, const keel_loader *sizes)
{
    size_t parts[] = {
        start, sizes->state_size, sizes->cache_size, sizes->view_size, sizes->pilot_size, sizes->scratch_size};
    size_t total = 0;
    for (int32_t i = 0; i < KEEL_COUNT_OF(parts); i++) {
        size_t part = keel_arena_footprint(parts[i]);
        total = part > SIZE_MAX - total ? SIZE_MAX : total + part;
    }
    return total;
}

static keel_status take_blocks(keel_session *session)
{
    const keel_loader *sizes = &session->loaded;
    size_t total = size_with_blocks(0, sizes);
    /* Asked for as one, so that a refusal can say how much all of it needs. */
    keel_arena blocks = keel_arena_over(keel_arena_reserve(&session->arena, total), total);
    if (!blocks.memory) {
        return KEEL_FULL;
    }
    session->state = session->game->guest ? keel_arena_reserve(&blocks, sizes->state_size)
                                          : keel_arena_take(&blocks, 1, sizes->state_size);
    session->cache = keel_arena_take(&blocks, 1, sizes->cache_size);
    session->view = keel_arena_take(&blocks, 1, sizes->view_size);
    session->pilot = keel_arena_take(&blocks, 1, sizes->pilot_size);
    session->scratch = keel_arena_over(keel_arena_reserve(&blocks, sizes->scratch_size), sizes->scratch_size);
    return KEEL_OK;
}

static void forget_the_past(keel_session *session)
{
    session->fault.status = KEEL_OK;
    session->leaving = false;
    session->event_count = 0;
    session->pilot_input = (keel_input){0};
    session->view_is_fresh = true;
}

/* Loads the level that the run's header names, leaving every block of it zeroed. */
static keel_status load_level(keel_session *session, keel_error *error)
{
    session->running = false;
    session->loads++;
    session->arena.used = session->arena.wanted = 0;
    forget_the_past(session);
    keel_status status = find_level(session, error);
    if (status != KEEL_OK) {
        return status;
    }
    session->loaded = (keel_loader){
        .level = &session->level,
        .tuning = session->run + session->layout.loaded_tuning,
        .carry = session->run + session->layout.loaded_carry,
        .arena = &session->arena,
        .unseen = session->unseen,
    };
    keel_error cause = {.message = "the game could not load this level"};
    status = session->game->load(&session->loaded, &cause);
    if (status == KEEL_OK) {
        status = take_blocks(session);
    } else if (session->arena.wanted > 0) {
        session->arena.wanted = size_with_blocks(session->arena.wanted, &session->loaded);
    }
    if (status == KEEL_FULL && session->arena.wanted > 0) {
        return keel_fail(error, status, "level '%s' needs at least %zu KB of memory, and there are %zu KB",
                         session->level.name, session->arena.wanted / 1024 + 1, session->arena.capacity / 1024);
    }
    if (status != KEEL_OK) {
        return keel_fail(error, status, "%s", cause.message);
    }
    session->scene = (keel_scene){
        .level = &session->level,
        .tuning = session->run + session->layout.tuning,
        .assets = session->loaded.assets,
        .state = session->state,
        .carry = session->run + session->layout.carry,
        .cache = session->cache,
        .scratch = &session->scratch,
        .dt = 1.0f / (float)session->game->tick_rate,
    };
    session->running = true;
    return KEEL_OK;
}

static void call(keel_session *session, void (*function)(keel_step *))
{
    if (function) {
        keel_step step = keel_session_step(session);
        function(&step);
    }
}

keel_status keel_session_enter(keel_session *session, const char *name, keel_error *error)
{
    keel_run_header *header = keel_session_header(session);
    memset(header->level, 0, sizeof header->level);
    keel_format((char *)header->level, sizeof header->level, "%s", name);
    header->level_ticks = 0;
    const keel_run_layout *at = &session->layout;
    memcpy(session->run + at->loaded_tuning, session->run + at->tuning, session->game->tuning_size);
    memcpy(session->run + at->loaded_carry, session->run + at->carry, session->game->carry_size);
    keel_status status = load_level(session, error);
    if (status == KEEL_OK) {
        call(session, session->game->init);
        status = keel_session_check(session, error);
    }
    return status;
}

void keel_session_reset_carry(keel_session *session)
{
    memcpy(session->run + session->layout.carry, session->run + session->layout.loaded_carry,
           session->game->carry_size);
}

static size_t state_in_use(const keel_session *session)
{
    const keel_guest *guest = session->game->guest;
    return guest ? guest->used(session->state) : session->loaded.state_size;
}

size_t keel_session_snapshot_size(const keel_session *session)
{
    return session->layout.size + (session->running ? state_in_use(session) : 0);
}

size_t keel_session_largest_snapshot(const keel_session *session)
{
    return session->layout.size + (session->running ? session->loaded.state_size : 0);
}

void keel_session_snapshot(const keel_session *session, void *snapshot)
{
    memcpy(snapshot, session->run, session->layout.size);
    if (session->running) {
        memcpy((uint8_t *)snapshot + session->layout.size, session->state, state_in_use(session));
    }
}

static bool loaded_alike(const keel_session *session, const uint8_t *run)
{
    size_t identity = offsetof(keel_run_header, seed), inputs = session->layout.loaded_tuning;
    return session->running &&
           memcmp(session->run + identity, run + identity, sizeof(keel_run_header) - identity) == 0 &&
           memcmp(session->run + inputs, run + inputs, session->layout.size - inputs) == 0;
}

/* Takes over the snapshot's run and has its level loaded, with cache, view and autopilot zeroed. */
static keel_status adopt_run(keel_session *session, const uint8_t *snapshot, size_t size, keel_error *error)
{
    if (size < session->layout.size || snapshot[sizeof(keel_run_header) - 1] != 0) {
        return keel_fail(error, KEEL_INVALID, "that is not a snapshot of '%s'", session->game->name);
    }
    bool keep_assets = loaded_alike(session, snapshot);
    memcpy(session->run, snapshot, session->layout.size);
    if (!keep_assets) {
        return load_level(session, error);
    }
    memset(session->cache, 0, session->loaded.cache_size);
    keel_session_clear_view(session);
    memset(session->pilot, 0, session->loaded.pilot_size);
    forget_the_past(session);
    return KEEL_OK;
}

static bool fits_level(const keel_session *session, const uint8_t *snapshot, size_t size)
{
    size_t whole = keel_session_largest_snapshot(session);
    return (session->game->guest ? size <= whole : size == whole) &&
           memcmp(snapshot, session->run, sizeof(keel_run_header)) == 0;
}

static void adopt_state(keel_session *session, const uint8_t *snapshot, size_t size)
{
    memcpy(session->state, snapshot + session->layout.size, size - session->layout.size);
    call(session, session->game->rebuild);
}

keel_status keel_session_restore(keel_session *session, const void *snapshot, size_t size, keel_error *error)
{
    keel_status status = adopt_run(session, snapshot, size, error);
    if (status != KEEL_OK) {
        return status;
    }
    if (!fits_level(session, snapshot, size)) {
        session->running = false;
        return keel_fail(error, KEEL_MISMATCH, "the snapshot is of another version of level '%s'", session->level.name);
    }
    adopt_state(session, snapshot, size);
    return KEEL_OK;
}

keel_status keel_session_reload(keel_session *session, const void *snapshot, size_t size, keel_error *error)
{
    session->running = false;
    keel_status status = adopt_run(session, snapshot, size, error);
    if (status != KEEL_OK) {
        return status;
    }
    bool same_map = fits_level(session, snapshot, size);
    if (!same_map) {
        keel_session_reset_carry(session);
        keel_session_header(session)->level_ticks = 0;
    }
    if (same_map || session->game->guest) {
        adopt_state(session, snapshot, size);
        if (session->game->guest) {
            keel_step step = keel_session_step(session);
            session->game->guest->reload(&step, same_map);
        }
        return KEEL_OK;
    }
    call(session, session->game->init);
    if (session->game->inherit) {
        keel_step step = keel_session_step(session);
        session->game->inherit(&step, (const uint8_t *)snapshot + session->layout.size);
        memset(session->cache, 0, session->loaded.cache_size);
        call(session, session->game->rebuild);
    }
    return KEEL_OK;
}
