/* Takes a whole app through its menus, console and tools, as a player would, on both canvases. */
#include "probe.h"

#include "keel/app.h"
#include "keel/clock.h"
#include "keel/format.h"

#include <stdio.h>
#include <string.h>

typedef struct tour {
    probe *run;
    keel_app *app;
    const keel_canvas *canvas;
    keel_control_event event;
    uint64_t time;
    bool failed;
} tour;

static uint64_t read_clock(void *user)
{
    return ((tour *)user)->time += 1000;
}

static void note_log(void *user, keel_log_level level, const char *text)
{
    tour *visit = user;
    if (level == KEEL_LOG_ERROR) {
        visit->failed = keel_fail(&visit->run->error, KEEL_INVALID, "the console says: %s", text) != KEEL_OK;
    }
}

/* Every file reads as a short script, except saves, which are missing. What is written is dropped. */
static keel_status read_file(void *user, const char *name, void *buffer, size_t capacity, size_t *size,
                             keel_error *error)
{
    (void)user;
    if (!strstr(name, "script")) {
        return keel_fail(error, KEEL_NOT_FOUND, "%s: no such file", name);
    }
    *size = keel_format(buffer, capacity, "sound.music 0.25\nlist changed\nrewind 0.1\nrestart\n");
    return KEEL_OK;
}

static keel_status write_file(void *user, const char *name, const void *bytes, size_t size, keel_error *error)
{
    (void)user, (void)name, (void)bytes, (void)size, (void)error;
    return KEEL_OK;
}

static void feed(void *argument)
{
    tour *visit = argument;
    keel_app_feed(visit->app, &visit->event);
}

static void run_frame(void *argument)
{
    tour *visit = argument;
    visit->canvas = keel_app_frame(visit->app, KEEL_NANOSECONDS_PER_SECOND / 15);
}

static void send(tour *visit, keel_control_event event)
{
    visit->event = event;
    probe_call(STACK_APP, feed, visit);
}

static void tap(tour *visit, keel_control key)
{
    send(visit, (keel_control_event){KEEL_CONTROL_DOWN, key});
    send(visit, (keel_control_event){KEEL_CONTROL_UP, key});
}

static void frame(tour *visit)
{
    probe_call(STACK_APP, run_frame, visit);
    probe_require(visit->run, !visit->failed);
}

/* Taps each key, a frame apart, and prints the last picture. */
static void visit_by_keys(tour *visit, const char *place, const keel_control *keys)
{
    for (; *keys; keys++) {
        tap(visit, *keys);
        frame(visit);
        if (*keys == KEEL_KEY_ENTER || *keys == KEEL_KEY_ESCAPE) {
            frame(visit); /* a new page shows a frame later */
        }
    }
    printf("pictures of %s:", place);
    probe_print_picture(visit->canvas);
    putchar('\n');
}
#define VISIT(visit, place, ...) visit_by_keys(visit, place, (const keel_control[]){__VA_ARGS__, KEEL_NO_CONTROL})

static void type(tour *visit, const char *text)
{
    for (; *text; text++) {
        send(visit, (keel_control_event){KEEL_CONTROL_TEXT, .text = {*text}});
    }
}

static void run_line(tour *visit, const char *line)
{
    keel_console_queue(keel_app_console(visit->app), line);
    frame(visit);
}

static void visit_menus(tour *visit)
{
    VISIT(visit, "the title", KEEL_KEY_DOWN, KEEL_KEY_UP);
    VISIT(visit, "its first choice", KEEL_KEY_ENTER, KEEL_KEY_RIGHT);
    char line[128];
    keel_format(line, sizeof line, "level \"%s\" %u", visit->run->replay.level, (unsigned)visit->run->replay.seed);
    run_line(visit, line);
    VISIT(visit, "the pause menu", KEEL_KEY_ESCAPE);
    VISIT(visit, "the options", KEEL_KEY_DOWN, KEEL_KEY_DOWN, KEEL_KEY_ENTER, KEEL_KEY_UP);
    VISIT(visit, "the controls", KEEL_KEY_UP, KEEL_KEY_ENTER, KEEL_KEY_ENTER, KEEL_KEY_J);
    VISIT(visit, "play", KEEL_KEY_ESCAPE, KEEL_KEY_ESCAPE, KEEL_KEY_ESCAPE);
}

static void visit_console(tour *visit)
{
    tap(visit, KEEL_KEY_TILDE);
    type(visit, "help; list; bind; exec script; save settings; record replay; step 2; pause");
    VISIT(visit, "the console", KEEL_KEY_ENTER);
    type(visit, "toggle dis");
    VISIT(visit, "completion", KEEL_KEY_TAB);
    tap(visit, KEEL_KEY_TILDE);
}

/* The profiler shows sizes in memory, which differ between targets, so these pictures are not printed. */
static void visit_tools(tour *visit)
{
    for (int32_t key = KEEL_KEY_F5; key <= KEEL_KEY_F10; key++) { /* the overlays */
        tap(visit, (keel_control)key);
    }
    run_line(visit, "profiler; fps");
    frame(visit);
    run_line(visit, "trace trace");
}

static void take_tour(probe *run, bool mono)
{
    tour visit = {.run = run};
    keel_files files = {.read = read_file, .write = write_file};
    keel_app_desc desc = {.game = run->game,
                          .saves = &files,
                          .files = &files,
                          .history_size = 2 << 20,
                          .user = &visit,
                          .clock = read_clock,
                          .log = note_log};
    keel_arena memory = run->memory;
    size_t size = memory.capacity - memory.used - KEEL_ARENA_ALIGNMENT;
    visit.app = keel_app_init(memset(keel_arena_reserve(&memory, size), run->junk, size), size, &desc, &run->error);
    probe_require(run, visit.app && keel_app_open(visit.app, &(keel_app_opening){0}, &run->error) == KEEL_OK);
    run_line(&visit, mono ? "display.mono 1" : "display.mono 0");
    visit_menus(&visit);
    visit_console(&visit);
    visit_tools(&visit);
    probe_require(run, keel_app_close(visit.app, &run->error) == KEEL_OK);
}

void probe_tour(probe *run)
{
    take_tour(run, true);
    take_tour(run, false);
}
