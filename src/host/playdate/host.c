/* The system's events, menu and frames, passed on to an app. */
#include "host/playdate/host.h"

#include "host/playdate/float_mode.h"
#include "runtime/app_private.h"

#include <string.h>

enum { USUAL_MEMORY_SIZE = 4 << 20, RECORDING_SIZE = 256 << 10, USUAL_RATE = 30, FASTEST_RATE = 50 };

/* An event brings no pointer of the game's own. */
static keel_playdate *running;

static void log_line(void *user, keel_log_level level, const char *text)
{
    if (level >= KEEL_LOG_WARNING) {
        ((PlaydateAPI *)user)->system->logToConsole("%s", text);
    }
}

static int update(void *user)
{
    keel_playdate *host = user;
    keel_float_mode systems;
    keel_float_mode_standardize(&systems);
    uint32_t now = host->api->system->getCurrentTimeMilliseconds(), elapsed = now - host->last_frame;
    host->last_frame = now;
    if (host->wants_title && host->app->mode != KEEL_APP_TITLE) {
        keel_app_return_to_title(host->app);
    }
    host->wants_title = false;
    keel_playdate_feed_input(host);
    const keel_canvas *canvas = keel_app_frame(host->app, (uint64_t)elapsed * (KEEL_NANOSECONDS_PER_SECOND / 1000));
    keel_playdate_queue_audio(&host->queue, keel_app_mixer(host->app), elapsed);
    bool changed = keel_playdate_show(host->api, canvas) || host->repaint;
    if (host->repaint) {
        host->api->graphics->markUpdatedRows(0, LCD_ROWS - 1);
        host->repaint = false;
    }
    keel_float_mode_restore(&systems);
    return changed;
}

/* The system calls these three from within its menu, so loading a level waits for the next frame. */
static void choose_restart(void *user)
{
    keel_app *app = ((keel_playdate *)user)->app;
    if (app->mode != KEEL_APP_TITLE) {
        keel_console_queue(keel_app_console(app), "restart");
    }
}

static void choose_options(void *user)
{
    keel_app *app = ((keel_playdate *)user)->app;
    keel_app_pause(app); /* the page that leaving the options leads to */
    keel_app_go_to_page(app, KEEL_PAGE_OPTIONS);
}

static void choose_title(void *user)
{
    ((keel_playdate *)user)->wants_title = true;
}

static keel_status open_app(keel_playdate *host, keel_arena *arena, const keel_playdate_desc *desc, keel_error *error)
{
    keel_files files = keel_playdate_files(host->api);
    keel_app_desc app = {.game = desc->game,
                         .saves = &files,
                         .files = &files,
                         .record_to = desc->record_to,
                         .recording_size = RECORDING_SIZE,
                         .user = host->api,
                         .log = log_line,
                         .no_quit = true,
                         .handheld = true};
    void *rest = keel_arena_reserve(arena, 0);
    host->app = keel_app_init(rest, arena->capacity - arena->used, &app, error);
    uint32_t seed = host->api->system->getSecondsSinceEpoch(NULL);
    return host->app ? keel_app_open(host->app, &(keel_app_opening){.seed = seed}, error) : KEEL_INVALID;
}

static keel_playdate *create(PlaydateAPI *api, const keel_playdate_desc *desc, keel_error *error)
{
    if (!desc || !desc->game) {
        keel_fail(error, KEEL_INVALID, "keel_playdate_event needs a game");
        return NULL;
    }
    if (desc->game->width > LCD_COLUMNS || desc->game->height > LCD_ROWS) {
        keel_fail(error, KEEL_RANGE, "the game's canvas is %dx%d, and the screen has %dx%d", (int)desc->game->width,
                  (int)desc->game->height, LCD_COLUMNS, LCD_ROWS);
        return NULL;
    }
    size_t size = desc->memory_size ? desc->memory_size : USUAL_MEMORY_SIZE;
    uint8_t *memory = size > 2 * sizeof(keel_playdate) ? api->system->realloc(NULL, size) : NULL;
    if (!memory) {
        keel_fail(error, KEEL_FULL, "the game cannot have %zu KB of memory; change its memory_size", size / 1024);
        return NULL;
    }
    size_t skipped = -(uintptr_t)memory % KEEL_ARENA_ALIGNMENT; /* the device's heap promises less than malloc */
    keel_arena arena = keel_arena_over(memory + skipped, size - skipped);
    keel_playdate *host = KEEL_ARENA_NEW(&arena, keel_playdate, 1);
    host->api = api;
    host->memory = memory;
    if (open_app(host, &arena, desc, error) != KEEL_OK) {
        api->system->realloc(memory, 0);
        return NULL;
    }
    return host;
}

static void start(PlaydateAPI *api, const keel_playdate_desc *desc)
{
    keel_error error;
    keel_playdate *host = running = create(api, desc, &error);
    if (!host) {
        api->system->error("%s", error.message);
        return;
    }
    memset(api->graphics->getFrame(), 0, (size_t)LCD_ROWS * LCD_ROWSIZE);
    host->repaint = true;
    api->display->setRefreshRate(
        (float)(desc->refresh_rate > 0 ? keel_min_int(desc->refresh_rate, FASTEST_RATE) : USUAL_RATE));
    api->system->addMenuItem("restart", choose_restart, host);
    api->system->addMenuItem("options", choose_options, host);
    api->system->addMenuItem("title", choose_title, host);
    host->source = api->sound->addSource(keel_playdate_play_audio, &host->queue, 1);
    host->last_frame = api->system->getCurrentTimeMilliseconds();
    api->system->setUpdateCallback(update, host);
}

static void store(keel_playdate *host)
{
    keel_error error;
    keel_app_report(host->app, keel_app_store_saves(host->app, &error), &error);
}

static void stop(keel_playdate *host)
{
    PlaydateAPI *api = host->api;
    keel_error error;
    keel_app_report(host->app, keel_app_close(host->app, &error), &error);
    api->sound->removeSource(host->source);
    api->system->removeAllMenuItems();
    api->system->realloc(host->memory, 0);
    running = NULL;
}

static void follow(keel_playdate *host, PDSystemEvent event)
{
    /* Whoever wakes the device has no thumb on the buttons yet. */
    if (event == kEventLock && host->app->mode != KEEL_APP_TITLE && host->app->page == KEEL_PAGE_NONE) {
        keel_app_pause(host->app);
    }
    if (event == kEventLock || event == kEventPause) {
        keel_playdate_release_input(host);
        store(host);
    } else if (event == kEventUnlock || event == kEventResume) {
        host->last_frame = host->api->system->getCurrentTimeMilliseconds();
        host->repaint = true; /* the system has drawn on the display since */
    } else if (event == kEventLowPower) {
        store(host);
    } else if (event == kEventTerminate) {
        stop(host);
    }
}

int keel_playdate_event(PlaydateAPI *playdate, PDSystemEvent event, const keel_playdate_desc *desc)
{
    keel_float_mode systems;
    keel_float_mode_standardize(&systems);
    if (event == kEventInit) {
        start(playdate, desc);
    } else if (running) {
        follow(running, event);
    }
    keel_float_mode_restore(&systems);
    return 0;
}
