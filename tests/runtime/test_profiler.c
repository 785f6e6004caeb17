#include "keel/profiler.h"

#include "keel/format.h"
#include "support/events.h"
#include "support/test.h"

#include <jansson.h>
#include <string.h>

static keel_profiler *profiler;

static struct {
    uint64_t now;
    size_t heap;
    int calls, warnings;
    char warning[128], trace[16384];
    size_t trace_size, trace_room;
} host;

static uint64_t read_clock(void *user)
{
    (void)user;
    host.calls++;
    return host.now;
}

static size_t read_heap(void *user)
{
    (void)user;
    host.calls++;
    return host.heap;
}

static void warn(void *user, const char *text)
{
    (void)user;
    host.warnings++;
    keel_format(host.warning, sizeof host.warning, "%s", text);
}

static bool write_trace(void *user, const char *text, size_t size)
{
    (void)user;
    bool fits = host.trace_size + size <= host.trace_room;
    memcpy(host.trace + host.trace_size, text, fits ? size : 0);
    host.trace_size += fits ? size : 0;
    return fits;
}

static void start(int32_t spans)
{
    memset(&host, 0, sizeof host);
    host.now = 1ull << 60;
    host.trace_room = sizeof host.trace;
    keel_profiler_desc desc = {.clock = read_clock, .heap = read_heap, .warn = warn, .spans = spans};
    profiler = keel_profiler_init(test_memory(keel_profiler_size(&desc)), keel_profiler_size(&desc), &desc);
    keel_profiler_show(profiler, true);
}

static void spend(const char *name, uint64_t nanoseconds)
{
    keel_profiler_begin(profiler, name);
    host.now += nanoseconds;
    keel_profiler_end(profiler);
}

/* Frames of 10 ms: 3 in "tick", of which two calls of "path" take 1 each, and 2 in "draw". */
static void play(int frames, size_t leak)
{
    for (int i = 0; i < frames; i++) {
        keel_profiler_begin(profiler, "tick");
        spend("path", 1000000);
        spend("path", 1000000);
        host.now += 1000000;
        keel_profiler_end(profiler);
        spend("draw", 2000000);
        host.now += 5000000;
        host.heap += leak;
        keel_profiler_frame(profiler);
    }
}

static void assert_zone(int32_t index, const char *name, int32_t depth, double calls, double seconds)
{
    keel_profiler_zone zone = {.name = "missing"};
    keel_profiler_get_zone(profiler, index, &zone);
    assert_string_equal(zone.name, name);
    assert_int_equal(zone.depth, depth);
    assert_near(zone.calls, calls, 1e-6);
    assert_near(zone.seconds, seconds, 1e-8);
}

TEST(zones_nest_and_give_calls_and_time_for_a_frame)
{
    start(0);
    play(3, 0);
    assert_zone(1, "path", 1, 2, 0.002);
    play(47, 0);
    keel_profiler_begin(profiler, "tick");
    spend("draw", 0);
    keel_profiler_end(profiler);
    play(50, 0);
    assert_zone(0, "tick", 0, 1.02, 0.003);
    assert_zone(1, "path", 1, 2, 0.002);
    assert_zone(2, "draw", 1, 0.02, 0);
    assert_zone(3, "draw", 0, 1, 0.002);
    assert_false(keel_profiler_get_zone(profiler, 4, &(keel_profiler_zone){0}));
}

TEST(a_hidden_or_missing_profiler_asks_the_host_nothing_and_draws_nothing)
{
    start(0);
    keel_profiler_show(profiler, false);
    keel_canvas canvas = blank_canvas(KEEL_CANVAS_COLOR, 400, 240);
    uint64_t blank = hash_canvas(&canvas);
    host.calls = 0;
    for (int i = 0; i < 2; i++) {
        play(200, 100000);
        keel_profiler_draw(&canvas, profiler);
        assert_int_equal(keel_profiler_export(profiler, write_trace, NULL, NULL), KEEL_NOT_FOUND);
        profiler = NULL;
    }
    assert_true(host.calls == 0 && host.warnings == 0 && hash_canvas(&canvas) == blank);
}

TEST(unbalanced_or_excess_zones_do_not_disturb_the_others)
{
    start(0);
    keel_profiler_end(profiler);
    keel_profiler_begin(profiler, "outer");
    for (int i = 0; i < 200; i++) {
        char name[64];
        keel_format(name, sizeof name, "%d is a name that runs well past the limit", i);
        keel_profiler_begin(profiler, name);
        spend("leaf", 1000);
        if (i < 100) {
            keel_profiler_end(profiler);
        }
    }
    keel_profiler_frame(profiler);
    assert_zone(0, "outer", 0, 1, 200e-6);
    assert_zone(1, "0 is a name that runs well past", 1, 1, 1e-6);
    assert_false(keel_profiler_get_zone(profiler, KEEL_PROFILER_MAX_ZONES, &(keel_profiler_zone){0}));

    start(0);
    for (int i = 0; i < 100; i++) {
        keel_profiler_begin(profiler, "deep");
    }
    keel_profiler_frame(profiler);
    assert_zone(KEEL_PROFILER_MAX_DEPTH - 1, "deep", KEEL_PROFILER_MAX_DEPTH - 1, 1, 0);
    assert_false(keel_profiler_get_zone(profiler, KEEL_PROFILER_MAX_DEPTH, &(keel_profiler_zone){0}));
}

TEST(the_heap_warns_once_each_time_it_outgrows_the_limit)
{
    start(0);
    play(300, 490);
    assert_int_equal(host.warnings, 0);
    play(300, 520);
    assert_int_equal(host.warnings, 1);
    assert_contains(host.warning, "50.5 KB/s, above the limit of 50 KB/s");
    host.heap = 0;
    play(300, 100);
    assert_int_equal(host.warnings, 1);
    keel_profiler_set_heap_limit(profiler, 9000);
    play(300, 100);
    assert_int_equal(host.warnings, 2);
}

static json_t *export_trace(void)
{
    assert_int_equal(keel_profiler_export(profiler, write_trace, NULL, NULL), KEEL_OK);
    json_t *trace = json_loadb(host.trace, host.trace_size, 0, NULL);
    assert_non_null(trace);
    return trace;
}

static void assert_event(json_t *trace, size_t index, const char *name, double start_time, double duration)
{
    json_t *event = json_array_get(json_object_get(trace, "traceEvents"), index);
    assert_string_equal(json_string_value(json_object_get(event, "name")), name);
    assert_string_equal(json_string_value(json_object_get(event, "ph")), "X");
    assert_near(json_number_value(json_object_get(event, "ts")), start_time, 0);
    assert_near(json_number_value(json_object_get(event, "dur")), duration, 0);
    assert_true(json_is_integer(json_object_get(event, "pid")) && json_is_integer(json_object_get(event, "tid")));
}

TEST(the_trace_holds_the_latest_whole_frames_in_microseconds)
{
    start(13);
    play(100, 0);
    keel_profiler_show(profiler, false);
    json_t *trace = export_trace();
    assert_int_equal(json_array_size(json_object_get(trace, "traceEvents")), 1 + 2 * 5);
    assert_event(trace, 1, "frame", 980000, 10000);
    assert_event(trace, 2, "tick", 980000, 3000);
    assert_event(trace, 4, "path", 981000, 1000);
    assert_event(trace, 10, "draw", 993000, 2000);
    json_decref(trace);
    host.trace_size = 0;
    host.trace_room = 300;
    assert_int_equal(keel_profiler_export(profiler, write_trace, NULL, NULL), KEEL_IO);
}

TEST(any_name_stays_text_in_the_trace)
{
    start(0);
    spend("\"},\\\n\té%s\xFF", 1005);
    spend("a name cut inside a character 日本", 0);
    keel_profiler_frame(profiler);
    json_t *trace = export_trace();
    assert_event(trace, 2, "\"},\\\n\té%s\uFFFD", 0, 1.005);
    assert_event(trace, 3, "a name cut inside a character \uFFFD", 1.005, 0);
    json_decref(trace);
}

static uint64_t look(uint32_t sprites)
{
    keel_canvas canvas = blank_canvas(KEEL_CANVAS_MONO, 400, 240);
    canvas.counts.sprites = sprites;
    keel_profiler_draw(&canvas, profiler);
    assert_int_equal(canvas.counts.glyphs, 0);
    return hash_canvas(&canvas);
}

TEST(the_panel_follows_draw_counts_and_watched_arenas)
{
    start(0);
    play(10, 0);
    uint64_t plain = look(0);
    assert_true(look(0) == plain && look(5) != plain);
    keel_arena arena = keel_arena_over(test_memory(4096), 4096);
    keel_profiler_watch(profiler, "level", &arena);
    uint64_t empty = look(0);
    keel_arena_take(&arena, 100, 10);
    keel_arena_release(&arena, 0);
    assert_true(empty != plain && look(0) != empty);
    keel_profiler_watch(profiler, "level", NULL);
    assert_true(look(0) == plain);
    for (int i = 0; i <= KEEL_PROFILER_MAX_ARENAS; i++) {
        assert_int_equal(keel_profiler_watch(profiler, &"abcdefghij"[i], &arena),
                         i < KEEL_PROFILER_MAX_ARENAS ? KEEL_OK : KEEL_FULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zones_nest_and_give_calls_and_time_for_a_frame),
        cmocka_unit_test(a_hidden_or_missing_profiler_asks_the_host_nothing_and_draws_nothing),
        cmocka_unit_test(unbalanced_or_excess_zones_do_not_disturb_the_others),
        cmocka_unit_test(the_heap_warns_once_each_time_it_outgrows_the_limit),
        cmocka_unit_test(the_trace_holds_the_latest_whole_frames_in_microseconds),
        cmocka_unit_test(any_name_stays_text_in_the_trace),
        cmocka_unit_test(the_panel_follows_draw_counts_and_watched_arenas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
