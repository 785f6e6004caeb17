/* What a player leaves behind: a replay, a save, settings and a config file. This is also a host of the user's own. */
#include "compat.h"

#include "keel/import.h"

#include <stdio.h>
#include <string.h>

enum { MEMORY_SIZE = 8 << 20, PATH_SIZE = 4096 };

static keel_status read_stored(void *folder, const char *name, void *buffer, size_t capacity, size_t *size,
                               keel_error *error)
{
    const void *bytes = read_file(folder, name, size);
    if (*size > capacity) {
        return keel_fail(error, KEEL_FULL, "%s is too large", name);
    }
    memcpy(buffer, bytes, *size);
    return KEEL_OK;
}

static keel_status read_nothing(void *folder, const char *name, void *buffer, size_t capacity, size_t *size,
                                keel_error *error)
{
    (void)folder, (void)buffer, (void)capacity, (void)size;
    return keel_fail(error, KEEL_NOT_FOUND, "there is no %s", name);
}

static keel_status write_stored(void *folder, const char *name, const void *bytes, size_t size, keel_error *error)
{
    char path[PATH_SIZE];
    keel_format(path, sizeof path, "%s/%s", (const char *)folder, name);
    return keel_file_write(path, bytes, size, error);
}

static keel_app *new_app(keel_app_desc desc)
{
    desc.game = &tally_game;
    keel_app *app = keel_app_init(allocate(MEMORY_SIZE), MEMORY_SIZE, &desc, NULL);
    CHECK(app);
    return app;
}

static void set_key(keel_app *app, keel_control key, bool down)
{
    keel_app_feed(app, &(keel_control_event){.kind = down ? KEEL_CONTROL_DOWN : KEEL_CONTROL_UP, .control = key});
}

static void run_ticks(keel_app *app, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        CHECK(keel_app_frame(app, KEEL_NANOSECONDS_PER_SECOND / 60 + 1));
    }
}

static void tap(keel_app *app, keel_control key)
{
    set_key(app, key, true);
    run_ticks(app, 1);
    set_key(app, key, false);
    run_ticks(app, 1);
}

static void type(keel_app *app, const char *line)
{
    CHECK(keel_console_queue(keel_app_console(app), line) == KEEL_OK &&
          keel_console_run(keel_app_console(app)) == KEEL_OK);
}

/* The app does the same when the player rebinds "tap" on its Controls page. */
static void rebind_tap(const char *folder)
{
    keel_files files = {.user = (void *)folder, .read = read_stored, .write = write_stored};
    keel_save settings;
    keel_save_init(&settings, allocate(1024), 1024);
    CHECK(keel_save_load(&settings, &files, "settings.sav", NULL) == KEEL_OK);
    keel_save_set_text(&settings, "controls.tap", "q pad_a");
    CHECK(keel_save_store(&settings, &files, "settings.sav", NULL) == KEEL_OK);
}

/* From 5, walks 40 ticks at 1, leaps 7, and walks 25 ticks at 2, with three taps on the way. */
void write_player_files(const keel_pack *pack, const char *folder)
{
    keel_files files = {.user = (void *)folder, .read = read_nothing, .write = write_stored};
    keel_app *app = new_app((keel_app_desc){.pack = pack, .saves = &files, .files = &files, .record_to = "run.replay"});
    CHECK(keel_tunables_set(keel_app_tunables(app)[0], "start.head_start", "5", NULL) == KEEL_OK);
    CHECK(keel_app_open(app, &(keel_app_opening){.level = "yard", .seed = 77}, NULL) == KEEL_OK);
    for (int32_t i = 0; i < 3; i++) {
        tap(app, KEEL_KEY_SPACE);
    }
    set_key(app, KEEL_KEY_RIGHT, true);
    run_ticks(app, 40);
    type(app, "leap 7; walker.stride 2; sound.music 0.25; display.mono 1; save tuning.cfg");
    run_ticks(app, 25);
    CHECK(keel_app_close(app, NULL) == KEEL_OK);
    rebind_tap(folder);
}

static double value_of(keel_tunables *const *registries, const char *name)
{
    const keel_tunable_entry *entry = NULL;
    for (; *registries && !entry; registries++) {
        entry = keel_tunables_find(*registries, name, NULL);
    }
    CHECK(entry);
    return keel_tunable_get(entry);
}

static void check_replay(const keel_pack *pack, const char *folder)
{
    size_t size;
    const void *bytes = read_file(folder, "run.replay", &size);
    keel_replay replay;
    CHECK(keel_replay_open(&replay, bytes, size, NULL) == KEEL_OK && replay.intact);
    CHECK(strcmp(replay.game, "tally") == 0 && strcmp(replay.level, "yard") == 0 && strcmp(replay.outcome, "won") == 0);
    CHECK(replay.seed == 77 && replay.rules == 1 && replay.ticks == 6 + 40 + 25);

    keel_session_desc desc = {.game = &tally_game, .pack = pack};
    keel_session *session = keel_session_init(allocate(1 << 20), 1 << 20, &desc, NULL);
    keel_result result;
    CHECK(session && keel_replay_verify(&replay, session, NULL) == KEEL_OK);
    CHECK(keel_session_result(session, &result) && result.metrics[0] == 5 + 40 + 7 + 50 && result.metrics[1] == 3);
}

static void check_save(const keel_files *files)
{
    keel_save save;
    keel_save_init(&save, allocate(1024), 1024);
    CHECK(keel_save_load(&save, files, "progress.sav", NULL) == KEEL_OK);
    CHECK(keel_save_get_int(&save, "taps", 0) == 3 && keel_save_get_float(&save, "lap", 0) == 31.25f);
    CHECK(strcmp(keel_save_get_text(&save, "place", ""), "Z\xC3\xBCrich") == 0);

    keel_ghost_sample samples[8];
    keel_ghost ghost = keel_ghost_over(samples, KEEL_COUNT_OF(samples));
    keel_ghost_pose pose;
    CHECK(keel_ghost_load(&ghost, &save, "ghost") == KEEL_OK && keel_ghost_pose_at(&ghost, 0.05f, &pose));
    CHECK(keel_vec2_distance(pose.position, (keel_vec2){0, 5}) < 0.01f);
}

static void check_settings(const keel_pack *pack, const keel_files *files)
{
    keel_app *app = new_app((keel_app_desc){.pack = pack, .saves = files});
    CHECK(keel_app_display(app)->mono && value_of(keel_app_tunables(app), "sound.music") == 0.25);
    CHECK(keel_app_open(app, &(keel_app_opening){.level = "yard"}, NULL) == KEEL_OK);
    tap(app, KEEL_KEY_SPACE);
    tap(app, KEEL_KEY_Q);
    tap(app, KEEL_KEY_Q);
    keel_result result;
    keel_session_result(keel_app_session(app), &result);
    CHECK(result.metrics[1] == 2);
}

static void check_config(const keel_pack *pack, const char *folder)
{
    keel_tunables *const *registries = keel_app_tunables(new_app((keel_app_desc){.pack = pack}));
    size_t size;
    const void *bytes = read_file(folder, "tuning.cfg", &size);
    CHECK(keel_config_read(registries, "tuning.cfg", bytes, size, NULL) == KEEL_OK);
    CHECK(value_of(registries, "walker.stride") == 2 && value_of(registries, "walker.luck") == 0.5);
}

/* Files for `exec` hold these. */
static void check_console(const keel_pack *pack)
{
    static const char *const commands[] = {"help",    "list",     "reset", "toggle", "save",  "exec",
                                           "bind",    "unbind",   "log",   "echo",   "clear", "fps",
                                           "overlay", "profiler", "trace", "pause",  "step",  "slow",
                                           "rewind",  "restart",  "level", "record", "quit"};
    keel_app *app = new_app((keel_app_desc){.pack = pack});
    for (int32_t i = 0; i < KEEL_COUNT_OF(commands); i++) {
        type(app, keel_label_of("help %s", commands[i]).text);
    }
}

void check_player_files(const keel_pack *pack, const char *folder)
{
    keel_files files = {.user = (void *)folder, .read = read_stored};
    check_replay(pack, folder);
    check_save(&files);
    check_settings(pack, &files);
    check_config(pack, folder);
    check_console(pack);
}

void print_player_names(void)
{
    for (int32_t control = 0; control < KEEL_CONTROL_LIMIT; control++) {
        if (keel_control_name((keel_control)control)) {
            printf("control %s\n", keel_control_name((keel_control)control));
        }
    }
    for (keel_tunables *const *settings = keel_app_tunables(new_app((keel_app_desc){0})) + 1; *settings; settings++) {
        for (int32_t i = 0; i < (*settings)->count; i++) {
            printf("setting %s\n", (*settings)->entries[i].name);
        }
    }
}
