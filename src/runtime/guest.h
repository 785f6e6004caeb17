/* What the runtime asks of a game that an interpreter runs. Such a game is described at run time, may fail, and keeps
 * a heap as its state: a block that holds pointers, is only partly used, and is not zeroed for it. So its snapshots
 * are good only in the session that took them, and it hashes itself. */
#ifndef KEEL_RUNTIME_GUEST_H
#define KEEL_RUNTIME_GUEST_H

#include "keel/console.h"
#include "keel/game.h"

struct keel_guest {
    const char *folder; /* where the game came from, for replays to name */

    /* In place of the game's functions of these names, which are not told whose they are. `declare` may come again
     * after `adopt`, with the old entries still registered. */
    void (*declare)(const keel_game *game, void *tuning, keel_tunables *tunables);
    void (*theme)(const keel_game *game, keel_menu_theme *theme);
    void (*command)(keel_step *step, int32_t index, float argument);
    void (*overlay)(const keel_scene *scene, const keel_frame *frame, int32_t index);

    /* Its own figures, beside the profiler's. */
    void (*draw_monitor)(const keel_game *game, const keel_profiler *profiler, keel_canvas *canvas);

    /* How many bytes at the start of the state are in use. */
    size_t (*used)(const void *state);
    uint64_t (*hash)(const keel_scene *scene, uint64_t seed);

    /* Describes the game afresh from another pack, or fails and leaves it as it was. */
    keel_status (*adopt)(const keel_game *game, const keel_pack *pack, keel_console *console, keel_error *error);
    /* Brings a state that the old pack's code left over to the new pack's. */
    void (*reload)(keel_step *step, bool same_map);
};

/* Covers the canvas with an error, and a line on what to do about it. */
void keel_fault_draw(keel_canvas *canvas, const char *message, const char *advice);

#endif
