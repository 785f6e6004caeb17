/* Swapping assets under a running game, for live reload and for replays. */
#ifndef KEEL_RUNTIME_RELOAD_H
#define KEEL_RUNTIME_RELOAD_H

#include "keel/app.h"
#include "keel/session.h"

/* Swaps the pack and the source of levels, for the next level that is loaded. The game stays. */
void keel_session_set_assets(keel_session *session, const keel_pack *pack, keel_level_source levels);

/* Like keel_session_restore, for when assets have changed: loads the level again and, if its map is not the one that
 * the snapshot was taken in, starts it afresh through the game's `inherit`. */
keel_status keel_session_reload(keel_session *session, const void *snapshot, size_t size, keel_error *error);

/* Goes on with changed assets, which ends a recording and clears the rewind history. On failure the old ones stay in
 * use. `scratch` has keel_session_largest_snapshot bytes. */
keel_status keel_app_reload(keel_app *app, const keel_pack *pack, keel_level_source levels, void *scratch,
                            keel_error *error);

/* Keeps a message on screen until it is replaced. NULL clears it. */
void keel_app_show_problem(keel_app *app, const char *message);

/* What a snapshot of this level can grow to. A script's heap may grow as a reload ends its recording. */
size_t keel_session_largest_snapshot(const keel_session *session);

#endif
