/* Where each frame's time and memory go: nested zones, a frame graph, arenas and the heap.
 *
 *     keel_profiler_begin(step->profiler, "rivals");
 *     steer_rivals(race);
 *     keel_profiler_end(step->profiler);
 *
 * Every function that takes a profiler accepts NULL. While hidden, a profiler reads no clock and records nothing.
 * See docs/profiler.md. */
#ifndef KEEL_PROFILER_H
#define KEEL_PROFILER_H

#include "keel/arena.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_canvas keel_canvas;
typedef struct keel_profiler keel_profiler;

enum {
    KEEL_PROFILER_MAX_ZONES = 64, /* a name counts once for each parent that it has; further zones go untimed */
    KEEL_PROFILER_MAX_DEPTH = 16,
    KEEL_PROFILER_MAX_ARENAS = 8,
    KEEL_PROFILER_NAME_SIZE = 32 /* names are copied, and cut to fit */
};

/* Zones nest, and each must end within its frame. */
void keel_profiler_begin(keel_profiler *profiler, const char *name);
void keel_profiler_end(keel_profiler *profiler);

/* The rest is for whoever owns the loop. */

typedef struct keel_profiler_desc {
    void *user;
    uint64_t (*clock)(void *user);              /* nanoseconds, never going back */
    size_t (*heap)(void *user);                 /* bytes in use; may be NULL */
    void (*warn)(void *user, const char *text); /* called when the heap starts to grow too fast; may be NULL */
    float budget;                               /* seconds for a frame, marked on the graph; 0 means 1/60 */
    int32_t spans;                              /* how many of the latest calls a trace holds; 0 means 8,192 */
} keel_profiler_desc;

/* 0 without a clock, or if `spans` is negative or above 16 million. */
size_t keel_profiler_size(const keel_profiler_desc *desc);

/* It starts hidden. NULL if `size` is too small. */
keel_profiler *keel_profiler_init(void *memory, size_t size, const keel_profiler_desc *desc);

/* Showing it starts the figures afresh. Hiding it keeps them, and the trace. */
void keel_profiler_show(keel_profiler *profiler, bool shown);
bool keel_profiler_is_shown(const keel_profiler *profiler);

/* Ends one frame and begins the next. */
void keel_profiler_frame(keel_profiler *profiler);

/* Lists an arena, which must outlive the watch, in place of any other of that name. A NULL arena ends the watch.
 * KEEL_FULL without room. */
keel_status keel_profiler_watch(keel_profiler *profiler, const char *name, const keel_arena *arena);

/* The growth of the heap, in bytes a second, above which it warns. It starts at 50,000. */
void keel_profiler_set_heap_limit(keel_profiler *profiler, float bytes_per_second);

/* Figures for a frame, averaged over the last whole half second so that they can be read. */
typedef struct keel_profiler_zone {
    const char *name;
    int32_t depth;
    float calls;
    float seconds; /* its children's included */
} keel_profiler_zone;

/* Each zone in turn, followed by its children. False past the last. */
bool keel_profiler_get_zone(const keel_profiler *profiler, int32_t index, keel_profiler_zone *zone);

/* Call it after the game has drawn, since it also shows the canvas's draw counts. Draws nothing while hidden. */
void keel_profiler_draw(keel_canvas *canvas, const keel_profiler *profiler);

/* Writes the latest frames as JSON in the Trace Event Format, which Perfetto and chrome://tracing open. `write` gets
 * it piece by piece, and returns false to give up, which makes the result KEEL_IO. KEEL_NOT_FOUND if nothing has been
 * recorded. */
keel_status keel_profiler_export(const keel_profiler *profiler,
                                 bool (*write)(void *user, const char *text, size_t size), void *user,
                                 keel_error *error);

KEEL_END_DECLS

#endif
