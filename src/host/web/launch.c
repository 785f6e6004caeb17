/* From a game to an open app. */
#include "host/web/web.h"

#include "keel/seed.h"
#include "runtime/app_private.h"
#include "runtime/replay_format.h"

#include <stdlib.h>

/* Less than the desktop takes, since a phone may refuse even address space. */
enum { APP_SIZE = 160 << 20, HISTORY_SIZE = 32 << 20, RECORDING_SIZE = 16 << 20, SAVE_SIZE = 1 << 20, PAGE = 1 << 16 };

/* page/shelves.js keeps this file aside rather than downloading it. No console word can be empty. */
#define LATEST_RUN ""

keel_app *keel_web_app;

void *keel_web_allocate(size_t size)
{
    /* Fresh pages are zero already, and calloc would make the browser commit them all. */
#ifdef __wasm__
    size_t first = size < SIZE_MAX - PAGE ? __builtin_wasm_memory_grow(0, (size + PAGE - 1) / PAGE) : SIZE_MAX;
    void *memory = first == SIZE_MAX ? NULL : (void *)(first * PAGE);
#else
    void *memory = calloc(1, size);
#endif
    if (!memory) {
        keel_page_fail("the browser has too little memory for this game");
    }
    return memory;
}

static uint64_t read_clock(void *user)
{
    (void)user;
    return (uint64_t)(keel_page_milliseconds() * 1e6);
}

static void print_message(void *user, keel_log_level level, const char *text)
{
    (void)user;
    keel_page_log(level >= KEEL_LOG_WARNING, text);
}

void keel_web_create_app(const keel_game *game)
{
    keel_files saves = keel_web_files(KEEL_SHELF_SAVES), files = keel_web_files(KEEL_SHELF_FILES);
    keel_app_desc desc = {
        .game = game,
        .saves = &saves,
        .files = &files,
        .record_to = LATEST_RUN,
        .history_size = HISTORY_SIZE,
        .recording_size = RECORDING_SIZE,
        .save_size = SAVE_SIZE,
        .clock = read_clock,
        .log = print_message,
        .no_quit = true,
    };
    keel_error error;
    keel_web_app = keel_app_init(keel_web_allocate(APP_SIZE), APP_SIZE, &desc, &error);
    if (!keel_web_app) {
        keel_page_fail(error.message);
    }
}

static void open_app(keel_app_opening opening)
{
    keel_error error;
    if (keel_app_open(keel_web_app, &opening, &error) != KEEL_OK) {
        keel_page_fail(error.message);
    }
}

void keel_web_play(const char *level, const char *seed, uint32_t any_seed, bool autopilot)
{
    open_app((keel_app_opening){.level = level[0] ? level : NULL,
                                .seed = seed[0] ? keel_seed_from_text(seed) : any_seed,
                                .fixed_seed = seed[0],
                                .autopilot = autopilot});
}

const char *keel_web_watch(const void *bytes, size_t size)
{
    static keel_replay replay;
    static keel_error verdict;
    keel_session *session = keel_app_session(keel_web_app);
    if (keel_replay_open(&replay, bytes, size, &verdict) != KEEL_OK) {
        keel_page_fail(verdict.message);
    }
    if (keel_replay_verify(&replay, session, &verdict) == KEEL_OK) {
        keel_replay_summarize(&replay, session, verdict.message, sizeof verdict.message);
    } else if (!replay.intact) {
        keel_page_fail(verdict.message);
    }
    open_app((keel_app_opening){.replay = &replay});
    return verdict.message;
}

void keel_web_store(void)
{
    keel_error error;
    keel_app_report(keel_web_app, keel_app_store_saves(keel_web_app, &error), &error);
}

void keel_web_record(void)
{
    keel_error error;
    if (keel_web_app->recording) {
        keel_app_report(keel_web_app, keel_app_write_replay(keel_web_app, LATEST_RUN, &error), &error);
    }
}
