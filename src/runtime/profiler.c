#include "keel/format.h"
#include "keel/math.h"
#include "runtime/profiler_state.h"

#include <float.h>
#include <string.h>

enum { DEFAULT_SPANS = 8192, MOST_SPANS = 16000000 };

#define PERIOD 500000000u

static float to_seconds(uint64_t nanoseconds)
{
    return (float)nanoseconds / 1e9f;
}

size_t keel_profiler_size(const keel_profiler_desc *desc)
{
    if (!desc->clock || desc->spans < 0 || desc->spans > MOST_SPANS) {
        return 0;
    }
    return sizeof(keel_profiler) + (size_t)(desc->spans ? desc->spans : DEFAULT_SPANS) * sizeof(keel_profiler_span);
}

keel_profiler *keel_profiler_init(void *memory, size_t size, const keel_profiler_desc *desc)
{
    size_t needed = keel_profiler_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_profiler *profiler = memset(memory, 0, sizeof *profiler);
    profiler->desc = *desc;
    profiler->desc.spans = desc->spans ? desc->spans : DEFAULT_SPANS;
    profiler->desc.budget = desc->budget > 0 && keel_is_finite(desc->budget) ? desc->budget : 1.0f / 60;
    profiler->heap_limit = 50000;
    return profiler;
}

static uint64_t read_clock(const keel_profiler *profiler)
{
    return profiler->desc.clock(profiler->desc.user);
}

static void open_zone(keel_profiler *profiler, int32_t zone, uint64_t now)
{
    struct keel_profiler_record *record = &profiler->record;
    record->open[record->depth].zone = zone;
    record->open[record->depth].start = now;
    record->open[record->depth].span = record->span_count;
    profiler->spans[record->span_count++ % (uint32_t)profiler->desc.spans] =
        (keel_profiler_span){.start = now, .duration = KEEL_PROFILER_UNFINISHED, .zone = zone};
    record->depth++;
}

/* Returns how long the innermost zone was open. */
static uint64_t close_zone(keel_profiler *profiler, uint64_t now)
{
    struct keel_profiler_record *record = &profiler->record;
    record->depth--;
    uint64_t start = record->open[record->depth].start, span = record->open[record->depth].span;
    uint64_t duration = now > start ? now - start : 0;
    keel_profiler_node *zone = &record->zones[record->open[record->depth].zone];
    zone->calls++;
    zone->time += duration;
    record->busy += record->depth == 1 ? duration : 0;
    if (record->span_count - span <= (uint32_t)profiler->desc.spans) {
        profiler->spans[span % (uint32_t)profiler->desc.spans].duration = duration;
    }
    return duration;
}

/* The child of `parent` with this name, added if it is new; 0 without room. */
static int32_t find_child(struct keel_profiler_record *record, int32_t parent, const char *name)
{
    int32_t *link = &record->zones[parent].first_child;
    while (*link && strncmp(record->zones[*link].name, name, KEEL_PROFILER_NAME_SIZE - 1) != 0) {
        link = &record->zones[*link].next_sibling;
    }
    if (!*link && record->zone_count <= KEEL_PROFILER_MAX_ZONES) {
        *link = record->zone_count++;
        keel_profiler_node *zone = &record->zones[*link];
        *zone = (keel_profiler_node){.parent = parent, .depth = record->depth - 1};
        for (size_t i = 0; i < sizeof zone->name - 1 && name[i]; i++) {
            zone->name[i] = name[i];
        }
    }
    return *link;
}

void keel_profiler_begin(keel_profiler *profiler, const char *name)
{
    if (!keel_profiler_is_shown(profiler)) {
        return;
    }
    struct keel_profiler_record *record = &profiler->record;
    bool fits = record->untimed == 0 && record->depth <= KEEL_PROFILER_MAX_DEPTH;
    int32_t zone = fits ? find_child(record, record->open[record->depth - 1].zone, name ? name : "") : 0;
    if (zone) {
        open_zone(profiler, zone, read_clock(profiler));
    } else {
        record->untimed++;
    }
}

void keel_profiler_end(keel_profiler *profiler)
{
    if (!keel_profiler_is_shown(profiler)) {
        return;
    }
    if (profiler->record.untimed > 0) {
        profiler->record.untimed--;
    } else if (profiler->record.depth > 1) {
        close_zone(profiler, read_clock(profiler));
    }
}

static void sample_heap(keel_profiler *profiler, uint64_t now)
{
    struct keel_profiler_record *record = &profiler->record;
    record->heap[1] = record->heap[0];
    record->heap[0].time = now;
    record->heap[0].bytes = profiler->desc.heap ? profiler->desc.heap(profiler->desc.user) : 0;
}

void keel_profiler_show(keel_profiler *profiler, bool shown)
{
    if (!profiler || profiler->shown == shown) {
        return;
    }
    profiler->shown = shown;
    if (shown) {
        struct keel_profiler_record *record = memset(&profiler->record, 0, sizeof profiler->record);
        memcpy(record->zones[0].name, "frame", sizeof "frame");
        record->zone_count = 1;
        record->origin = read_clock(profiler);
        sample_heap(profiler, record->origin);
        record->heap[1] = record->heap[0];
        open_zone(profiler, 0, record->origin);
    }
}

bool keel_profiler_is_shown(const keel_profiler *profiler)
{
    return profiler && profiler->shown;
}

/* The rate is taken over two periods, a second, so that memory which is soon given back raises no alarm. */
static void watch_heap(keel_profiler *profiler, uint64_t now)
{
    struct keel_profiler_record *record = &profiler->record;
    uint64_t since = record->heap[1].time;
    size_t before = record->heap[1].bytes;
    sample_heap(profiler, now);
    if (now < since + 2 * (uint64_t)PERIOD) {
        return;
    }
    size_t after = record->heap[0].bytes;
    float growth = after >= before ? (float)(after - before) : -(float)(before - after);
    record->heap_rate = growth / to_seconds(now - since);
    bool too_fast = record->heap_rate > profiler->heap_limit;
    if (too_fast && !record->heap_warning && profiler->desc.warn) {
        char text[128];
        keel_format(text, sizeof text, "the heap is growing by %.1f KB/s, above the limit of %g KB/s",
                    (double)(record->heap_rate / 1000), (double)(profiler->heap_limit / 1000));
        profiler->desc.warn(profiler->desc.user, text);
    }
    record->heap_warning = too_fast;
}

static void take_means(struct keel_profiler_record *record, bool period_over)
{
    float frames = (float)record->zones[0].calls;
    for (int32_t i = 0; i < record->zone_count; i++) {
        keel_profiler_node *zone = &record->zones[i];
        zone->mean_calls = (float)zone->calls / frames;
        zone->mean_seconds = to_seconds(zone->time) / frames;
        zone->calls = period_over ? 0 : zone->calls;
        zone->time = period_over ? 0 : zone->time;
    }
}

void keel_profiler_frame(keel_profiler *profiler)
{
    if (!keel_profiler_is_shown(profiler)) {
        return;
    }
    struct keel_profiler_record *record = &profiler->record;
    uint64_t now = read_clock(profiler);
    while (record->depth > 1) {
        close_zone(profiler, now);
    }
    uint64_t column = record->frame_count++ % KEEL_PROFILER_GRAPH_FRAMES;
    record->graph[column].seconds = to_seconds(close_zone(profiler, now));
    record->graph[column].busy_seconds = to_seconds(record->busy);
    record->busy = 0;
    record->untimed = 0;

    /* Until the first period is over, a running mean is better than nothing. */
    bool period_over = now >= record->heap[0].time + PERIOD;
    if (period_over || record->heap[0].time == record->origin) {
        take_means(record, period_over);
    }
    if (period_over) {
        watch_heap(profiler, now);
    }
    open_zone(profiler, 0, now);
}

keel_status keel_profiler_watch(keel_profiler *profiler, const char *name, const keel_arena *arena)
{
    if (!profiler) {
        return KEEL_OK;
    }
    char own_name[KEEL_PROFILER_NAME_SIZE] = {0};
    keel_format(own_name, sizeof own_name, "%s", name);
    int32_t place = -1;
    for (int32_t i = KEEL_PROFILER_MAX_ARENAS - 1; i >= 0; i--) {
        if (profiler->arenas[i].arena && strcmp(profiler->arenas[i].name, own_name) == 0) {
            place = i;
            break;
        }
        place = profiler->arenas[i].arena ? place : i;
    }
    if (place < 0) {
        return arena ? KEEL_FULL : KEEL_OK;
    }
    memcpy(profiler->arenas[place].name, own_name, sizeof own_name);
    profiler->arenas[place].arena = arena;
    return KEEL_OK;
}

void keel_profiler_set_heap_limit(keel_profiler *profiler, float bytes_per_second)
{
    if (profiler && bytes_per_second >= 0) {
        profiler->heap_limit = keel_min(bytes_per_second, FLT_MAX);
    }
}

/* Depth first; 0 after the last. */
static int32_t next_zone(const keel_profiler_node *zones, int32_t zone)
{
    if (zones[zone].first_child) {
        return zones[zone].first_child;
    }
    while (zone && !zones[zone].next_sibling) {
        zone = zones[zone].parent;
    }
    return zones[zone].next_sibling;
}

bool keel_profiler_get_zone(const keel_profiler *profiler, int32_t index, keel_profiler_zone *zone)
{
    if (!profiler || index < 0 || index >= profiler->record.zone_count - 1) {
        return false;
    }
    int32_t place = 0;
    for (int32_t i = 0; i <= index; i++) {
        place = next_zone(profiler->record.zones, place);
    }
    const keel_profiler_node *node = &profiler->record.zones[place];
    *zone = (keel_profiler_zone){node->name, node->depth, node->mean_calls, node->mean_seconds};
    return true;
}
