/* keel_probe plays a replay and tours its game's menus, printing hashes for scripts/targets to compare. */
#ifndef KEEL_TEST_PROBE_H
#define KEEL_TEST_PROBE_H

#include "keel/canvas.h"
#include "keel/replay.h"

typedef struct probe {
    const keel_game *game;
    keel_replay replay;
    keel_arena memory;
    uint8_t junk; /* differs from target to target, so that reading memory that was never written shows */
    keel_error error;
} probe;

/* Each prints lines that must be the same everywhere, and leaves `memory` as it found it. */
void probe_play_back(probe *run);
void probe_tour(probe *run);

/* Unless `holds`, ends the program with the message in `error`. */
void probe_require(const probe *run, bool holds);

/* Print a space and a hash, on the current line. */
void probe_print_hash(uint64_t hash);
void probe_print_picture(const keel_canvas *canvas);

typedef enum probe_stack { STACK_LOAD, STACK_TICK, STACK_DRAW, STACK_APP, STACK_COUNT } probe_stack;

/* On the Cortex-M7 each kind of call has a painted stack of its own. Elsewhere a call is plain, and nothing prints. */
void probe_paint_stacks(void);
void probe_call(probe_stack stack, void (*function)(void *argument), void *argument);
void probe_print_stacks(void);

#endif
