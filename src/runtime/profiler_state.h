/* What the files of the profiler share. Times are in nanoseconds. */
#ifndef KEEL_RUNTIME_PROFILER_STATE_H
#define KEEL_RUNTIME_PROFILER_STATE_H

#include "keel/profiler.h"

enum { KEEL_PROFILER_GRAPH_FRAMES = 180 };

#define KEEL_PROFILER_UNFINISHED UINT64_MAX

/* The zones are a tree. Zone 0 is its root, the frame, so 0 also serves as "none" in links. */
typedef struct keel_profiler_node {
    char name[KEEL_PROFILER_NAME_SIZE];
    int32_t parent, first_child, next_sibling, depth;
    uint32_t calls; /* so far in this period */
    uint64_t time;
    float mean_calls, mean_seconds; /* a frame, over the last period */
} keel_profiler_node;

/* One call of a zone. */
typedef struct keel_profiler_span {
    uint64_t start, duration;
    int32_t zone;
} keel_profiler_span;

struct keel_profiler {
    keel_profiler_desc desc;
    bool shown;
    float heap_limit;
    struct {
        char name[KEEL_PROFILER_NAME_SIZE];
        const keel_arena *arena;
    } arenas[KEEL_PROFILER_MAX_ARENAS];

    /* All that showing the profiler starts afresh. */
    struct keel_profiler_record {
        keel_profiler_node zones[KEEL_PROFILER_MAX_ZONES + 1];
        int32_t zone_count;
        struct {
            int32_t zone;
            uint64_t start, span;
        } open[KEEL_PROFILER_MAX_DEPTH + 1];
        int32_t depth;
        uint32_t untimed; /* zones open beyond a limit */
        uint64_t span_count, frame_count;
        uint64_t origin, busy; /* `busy` is this frame's time inside zones */
        struct {
            float seconds, busy_seconds;
        } graph[KEEL_PROFILER_GRAPH_FRAMES];
        struct {
            uint64_t time;
            size_t bytes;
        } heap[2]; /* at the start of this period, and of the one before */
        float heap_rate;
        bool heap_warning;
    } record;

    keel_profiler_span spans[]; /* a ring, in order of start */
};

/* For a second panel, at the left: a name, then two figures in columns. */
typedef struct keel_profiler_row {
    char name[KEEL_PROFILER_NAME_SIZE], first[16], second[16];
    int32_t indent;
    bool heading;
} keel_profiler_row;

void keel_profiler_draw_rows(keel_canvas *canvas, const keel_profiler_row *rows, int32_t count);
void keel_profiler_format_bytes(char *text, size_t size, size_t bytes);

#endif
