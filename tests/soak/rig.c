#include "soak/rig.h"

#include "host/headless/desktop.h"
#include "runtime/app_private.h"
#include "runtime/guest.h"
#include "soak/find_nan.h"

#include <fenv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { APP_SIZE = 192 << 20, HISTORY_SIZE = 16 << 20, SAVE_SIZE = 1 << 20, TICKS_A_FRAME = 120, TICKS_A_SOUND = 16 };

void soak_fail(soak_rig *rig, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", rig->desc.game->name);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    if (rig->app) {
        const keel_session *session = rig->app->session;
        fprintf(stderr, "\n  in %s, seed %u, tick %u", session->level.name, session->level.seed,
                keel_session_ticks(session));
    }
    fprintf(stderr, "\n  %s\n", rig->doing);
    exit(1);
}

static void hear_log(void *user, keel_log_level level, const char *text)
{
    soak_rig *rig = user;
    if (level == KEEL_LOG_ERROR) {
        soak_fail(rig, "%s", text);
    }
}

/* Arithmetic cannot make a NaN without raising the processor's flag, which stays up until the next run starts. So while
 * it is down, a match is only an integer. The flag alone proves nothing: compilers raise it in unused vector lanes.
 * Caches are left out, for their many bit masks: a NaN that matters there soon reaches the state. */
static void look_for_nan(soak_rig *rig)
{
    const keel_session *session = rig->app->session;
    if (!session->running || !fetestexcept(FE_INVALID)) {
        return;
    }
    const keel_guest *guest = session->game->guest;
    const struct {
        const char *name;
        const void *bytes;
        size_t size;
    } blocks[] = {
        {"state", session->state, guest ? guest->used(session->state) : session->loaded.state_size},
        {"carried block", session->scene.carry, session->game->carry_size},
        {"view", session->view, session->loaded.view_size},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(blocks); i++) {
        ptrdiff_t offset = find_nan(blocks[i].bytes, blocks[i].size);
        if (offset >= 0) {
            soak_fail(rig, "a NaN at byte %td of the %s", offset, blocks[i].name);
        }
    }
}

static void open_app(soak_rig *rig)
{
    keel_error error;
    keel_app_opening opening = {.seed = keel_random_bits(&rig->random)};
    rig->app = keel_app_init(rig->memory, APP_SIZE, &rig->desc, &error);
    if (!rig->app || keel_app_open(rig->app, &opening, &error) != KEEL_OK) {
        soak_fail(rig, "%s", error.message);
    }
}

static void close_app(soak_rig *rig)
{
    keel_error error;
    if (keel_app_close(rig->app, &error) != KEEL_OK) {
        soak_fail(rig, "%s", error.message);
    }
    rig->app = NULL;
}

void soak_open(soak_rig *rig, const keel_game *game, char *folder, uint32_t seed)
{
    *rig = (soak_rig){
        .desc = {.game = game,
                 .saves = &rig->saves,
                 .history_size = HISTORY_SIZE,
                 .save_size = SAVE_SIZE,
                 .user = rig,
                 .log = hear_log},
        .saves = keel_desktop_files(folder),
        .memory = malloc(APP_SIZE),
        .monkey = monkey_for(game, seed),
        .random = keel_random_stream(seed, 2),
    };
    open_app(rig);
}

void soak_close(soak_rig *rig)
{
    close_app(rig);
    free(rig->memory);
}

void soak_type(soak_rig *rig, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    keel_console_queue(rig->app->console, line);
    keel_console_run(rig->app->console);
    look_for_nan(rig);
}

int32_t soak_level_count(const soak_rig *rig)
{
    int32_t count = 0;
    while (rig->desc.game->levels && rig->desc.game->levels[count]) {
        count++;
    }
    return keel_max_int(count, 1);
}

void soak_start(soak_rig *rig, int32_t turn)
{
    const char *const *levels = rig->desc.game->levels;
    keel_error error;
    feclearexcept(FE_INVALID);
    if (keel_app_play(rig->app, levels ? levels[turn % soak_level_count(rig)] : NULL, keel_random_bits(&rig->random),
                      &error) != KEEL_OK) {
        soak_fail(rig, "%s", error.message);
    }
    look_for_nan(rig);
    rig->counts.starts++;
}

bool soak_is_playing(const soak_rig *rig)
{
    return rig->app->mode == KEEL_APP_PLAY && rig->app->page == KEEL_PAGE_NONE;
}

void soak_frame(soak_rig *rig)
{
    keel_app *app = rig->app;
    const keel_game *game = rig->desc.game;
    app->settings.display.mono = keel_random_chance(&rig->random, 0.5f);
    for (const keel_overlay *overlay = game->overlays; overlay && overlay->name; overlay++) {
        keel_app_show_overlay(app, overlay->name, keel_random_chance(&rig->random, 0.1f), NULL);
    }
    /* A little over a tick, so that frames fall at every fraction of one. */
    keel_app_frame(app, (uint64_t)(1.07 * KEEL_NANOSECONDS_PER_SECOND / game->tick_rate));
    look_for_nan(rig);
    rig->counts.frames++;
}

void soak_play(soak_rig *rig, int32_t ticks)
{
    keel_app *app = rig->app;
    for (int32_t i = 0; i < ticks && soak_is_playing(rig); i++) {
        keel_error error;
        if (keel_app_step(app, &error) != KEEL_OK) {
            soak_fail(rig, "%s", error.message);
        }
        look_for_nan(rig);
        ++*(app->switches.autopilot ? &rig->counts.autopilot_ticks : &rig->counts.random_ticks);
        if (keel_random_below(&rig->random, TICKS_A_SOUND) == 0) {
            int16_t samples[2 * KEEL_MIXER_RATE / 50];
            keel_mixer_render(app->mixer, samples, KEEL_COUNT_OF(samples) / 2);
        }
        if (keel_random_below(&rig->random, TICKS_A_FRAME) == 0) {
            soak_frame(rig);
        }
        monkey_play(&rig->monkey, app);
    }
}

void soak_browse(soak_rig *rig)
{
    enum { PATIENCE = 30 };
    rig->counts.menus++;
    for (int32_t i = 0; i < PATIENCE && !soak_is_playing(rig); i++) {
        monkey_browse(&rig->monkey, rig->app);
        soak_frame(rig);
        if (keel_app_wants_to_quit(rig->app)) {
            close_app(rig);
            open_app(rig);
        }
    }
    /* The monkey knows only the game's own bindings, and may just have changed them. */
    keel_controls_listen(&rig->app->controls, NULL, 0);
    keel_controls_reset(&rig->app->controls, NULL);
}
