/* One run of a game, with no window: its memory, its level, and its state from tick to tick.
 *
 *     keel_session *session = keel_session_init(memory, size, &(keel_session_desc){.game = &game}, &error);
 *     keel_session_start(session, &(keel_start){.seed = 7}, &error);
 *     while (!keel_session_result(session, &result)) {
 *         keel_session_tick(session, keel_session_autopilot(session), &error);
 *     } */
#ifndef KEEL_SESSION_H
#define KEEL_SESSION_H

#include "keel/game.h"

KEEL_BEGIN_DECLS

typedef struct keel_session keel_session;

/* Supplies a level by name, ahead of the pack. Returns NULL to leave it to the pack. */
typedef struct keel_level_source {
    void *user;
    const keel_map *(*find)(void *user, const char *name);
} keel_level_source;

typedef struct keel_session_desc {
    const keel_game *game;
    const keel_pack *pack; /* NULL for the game's own */
    keel_level_source levels;
} keel_session_desc;

typedef struct keel_start {
    const char *level; /* NULL for the game's first */
    uint32_t seed;
} keel_start;

/* Levels are loaded into whatever of `memory` the session itself does not need; pages that are never used are never
 * touched. NULL if the game is ill-formed or the memory too small. */
keel_session *keel_session_init(void *memory, size_t size, const keel_session_desc *desc, keel_error *error);

/* For batch runs: levels loaded from now on may skip their art, and are neither animated nor drawn. Play is the same.
 */
void keel_session_set_unseen(keel_session *session, bool unseen);

/* The game's tunables. They keep their values from run to run. */
keel_tunables *keel_session_tunables(keel_session *session);

/* Begins a run, forgetting the last. After a failure here, or in a later change of level, nothing is running. */
keel_status keel_session_start(keel_session *session, const keel_start *start, keel_error *error);
bool keel_session_is_running(const keel_session *session);

/* Fails only if the tick asks for a level that does not load. */
keel_status keel_session_tick(keel_session *session, const keel_input *input, keel_error *error);

/* Runs one of the game's `commands`, or "restart": the level again, with the carried block as it began. */
keel_status keel_session_command(keel_session *session, const char *name, float argument, keel_error *error);

/* What the autopilot would do now. Ask once a tick. */
const keel_input *keel_session_autopilot(keel_session *session);

/* True once the run is decided. */
bool keel_session_result(keel_session *session, keel_result *result);

/* Ticks since the run began, over all its levels. */
uint32_t keel_session_ticks(const keel_session *session);
uint64_t keel_session_hash(const keel_session *session);

/* The scene as it stands, with an empty scratch arena; valid until the level changes. */
const keel_scene *keel_session_scene(keel_session *session);

/* What the last tick emitted. */
const keel_event *keel_session_events(const keel_session *session, int32_t *count);

/* Lets the game's view follow the last tick. The caller gives `mixer`, `save` and `fair`, and reads `rumble`. */
void keel_session_animate(keel_session *session, keel_stage *stage);

/* Draws the game, then each overlay whose bit is set in `overlays`. The session supplies the frame's `view`. */
void keel_session_draw(keel_session *session, keel_frame frame, uint32_t overlays);

/* Copies all of the run's state, tunables included. The size depends on the level. */
size_t keel_session_snapshot_size(const keel_session *session);
void keel_session_snapshot(const keel_session *session, void *snapshot);

/* Goes on from a snapshot taken by any session of the same build of the game. Loads its level if need be, rebuilds
 * the cache, and zeroes the view and the autopilot's memory. */
keel_status keel_session_restore(keel_session *session, const void *snapshot, size_t size, keel_error *error);

KEEL_END_DECLS

#endif
