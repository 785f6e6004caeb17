/* Plays a game for a long time under random input, or with its tunables at the ends of their ranges. scripts/soak runs
 * it under the sanitizers. The same arguments give the same run. */
#include "cli/builtin_games.h"
#include "keel/format.h"
#include "keel/import.h"
#include "lua/script/script.h"
#include "soak/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: soak GAME SAVE_FOLDER SEED play SECONDS\n"
                            "       soak GAME SAVE_FOLDER SEED ends SECONDS_EACH\n"
                            "       soak GAME SAVE_FOLDER SEED mixtures SECONDS_EACH [PAIRS]\n"
                            "GAME is a built-in name, or a folder with main.lua.\n";

static int32_t ticks_in(const soak_rig *rig, double seconds)
{
    return (int32_t)(seconds * rig->desc.game->tick_rate);
}

/* Plays on, rewinds as far, and expects the very state that it left. */
static void rewind_and_compare(soak_rig *rig, int32_t ticks)
{
    const keel_session *session = keel_app_session(rig->app);
    soak_play(rig, 1); /* so that no command is waiting at the mark */
    uint32_t mark = keel_session_ticks(session);
    uint64_t hash = keel_session_hash(session);
    soak_play(rig, ticks);
    bool same_run = keel_session_ticks(session) >= mark + (uint32_t)ticks; /* the monkey may have started another */
    if (soak_is_playing(rig) && same_run) {
        soak_type(rig, "rewind %f", (double)(keel_session_ticks(session) - mark) / rig->desc.game->tick_rate);
        if (keel_session_ticks(session) == mark && keel_session_hash(session) != hash) {
            soak_fail(rig, "a rewind came back to another state");
        }
        rig->counts.rewinds++;
    }
}

static void hold_rewind_key(soak_rig *rig)
{
    keel_app_feed(rig->app, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = KEEL_KEY_BACKSPACE});
    soak_frame(rig);
    soak_frame(rig);
    keel_app_feed(rig->app, &(keel_control_event){.kind = KEEL_CONTROL_UP, .control = KEEL_KEY_BACKSPACE});
    rig->counts.rewinds++;
}

static void run_a_command(soak_rig *rig)
{
    static const char *const arguments[] = {"", "1", "3", "20", "-1", "0.5", "1e9", "-1e9"};
    const keel_game_command *commands = rig->desc.game->commands;
    int32_t count = 0;
    while (commands && commands[count].name) {
        count++;
    }
    if (count > 0) {
        const char *name = commands[keel_random_below(&rig->random, count)].name;
        soak_type(rig, "%s %s", name, arguments[keel_random_below(&rig->random, KEEL_COUNT_OF(arguments))]);
    }
}

/* Random input seldom gets far into a level, so the autopilot carries it there. */
static void ride_with_autopilot(soak_rig *rig, int32_t ticks)
{
    soak_type(rig, "input.autopilot 1");
    soak_play(rig, ticks);
    soak_type(rig, "input.autopilot 0");
}

/* Each of these comes round in turn, after a stretch of random play of up to `ticks`. */
static void interrupt(soak_rig *rig, int32_t turn, int32_t ticks)
{
    switch (turn % 12) {
    case 0:
    case 4:
    case 8:
        ride_with_autopilot(rig, 2 * ticks);
        break;
    case 1:
    case 5:
    case 9:
        rewind_and_compare(rig, ticks / 4);
        break;
    case 2:
    case 6:
        hold_rewind_key(rig);
        break;
    case 3:
        soak_type(rig, "restart");
        rig->counts.restarts++;
        break;
    case 7:
        run_a_command(rig);
        break;
    case 10:
        monkey_tap(rig->app, KEEL_KEY_ESCAPE);
        soak_browse(rig);
        break;
    default:
        soak_frame(rig);
    }
}

static void play(soak_rig *rig, double seconds)
{
    int32_t total = ticks_in(rig, seconds), rounds = seconds < 600 ? 1 : 3;
    int32_t visits = rounds * soak_level_count(rig),
            longest = keel_min_int(ticks_in(rig, 20), 1 + total / keel_max_int(2 * visits, 12));
    soak_browse(rig);
    for (int32_t visit = 0, turn = 0; visit < visits; visit++) {
        soak_start(rig, visit);
        soak_frame(rig);
        while (rig->counts.random_ticks < (long)total * (visit + 1) / visits) {
            keel_format(rig->doing, sizeof rig->doing, "after %ld ticks of random input", rig->counts.random_ticks);
            int32_t ticks = 1 + keel_random_below(&rig->random, longest);
            soak_play(rig, ticks);
            if (soak_is_playing(rig)) {
                interrupt(rig, turn++, ticks);
            } else {
                soak_browse(rig);
            }
            if (!soak_is_playing(rig)) {
                soak_start(rig, visit);
            }
        }
    }
}

static double end_of(const keel_tunable *tunable, bool top)
{
    double last_choice = -1;
    for (const char *const *choice = tunable->choices; choice && *choice; choice++) {
        last_choice++;
    }
    return !top ? tunable->min : tunable->kind == KEEL_TUNABLE_CHOICE ? last_choice : tunable->max;
}

typedef enum setting { AS_IT_WAS, BOTTOM, TOP } setting;
enum { MOST_TUNABLES = 256 };

static const keel_tunables *tunables_of(soak_rig *rig)
{
    return keel_session_tunables(keel_app_session(rig->app));
}

static void apply(soak_rig *rig, const setting settings[])
{
    const keel_tunables *tunables = tunables_of(rig);
    for (int32_t i = 0; i < tunables->count; i++) {
        const keel_tunable_entry *entry = &tunables->entries[i];
        if (settings[i] != AS_IT_WAS) {
            char value[KEEL_TUNABLE_TEXT_SIZE];
            keel_tunable_format(entry, end_of(entry->tunable, settings[i] == TOP), value, sizeof value);
            size_t used = strlen(rig->doing);
            keel_format(rig->doing + used, sizeof rig->doing - used, " --set %s=%s", entry->name, value);
            soak_type(rig, "%s %s", entry->name, value);
        }
    }
}

static void play_both_ways(soak_rig *rig, int32_t ticks)
{
    ride_with_autopilot(rig, ticks / 2);
    soak_play(rig, ticks / 2);
    soak_frame(rig);
}

/* Sets the tunables in the middle of a level that was made for the defaults, and then loads a level with them. */
static void try_settings(soak_rig *rig, const setting settings[], int32_t turn, int32_t ticks)
{
    const keel_tunables *tunables = tunables_of(rig);
    for (int32_t i = 0; i < tunables->count; i++) {
        keel_tunable_put(&tunables->entries[i], tunables->entries[i].initial, NULL);
    }
    keel_format(rig->doing, sizeof rig->doing, "with the defaults");
    soak_start(rig, turn);
    ride_with_autopilot(rig, ticks / 2);
    keel_format(rig->doing, sizeof rig->doing, "in mid-play, or in the next run, with");
    apply(rig, settings);
    play_both_ways(rig, ticks);
    soak_start(rig, turn + 1);
    play_both_ways(rig, ticks);
    rewind_and_compare(rig, ticks / 8);
}

static void try_each_end(soak_rig *rig, double seconds)
{
    int32_t first_level = keel_random_below(&rig->random, soak_level_count(rig));
    for (int32_t i = 0; i < 2 * tunables_of(rig)->count; i++) {
        setting settings[MOST_TUNABLES] = {0};
        settings[i / 2] = i % 2 ? TOP : BOTTOM;
        try_settings(rig, settings, first_level + i, ticks_in(rig, seconds));
    }
}

/* Mixtures come in opposite pairs, so the first, which sets every tunable, already has each at both ends. */
static void try_mixtures(soak_rig *rig, double seconds, int32_t pairs)
{
    static const float shares[] = {1, 0.5f, 0.15f};
    for (int32_t pair = 0; pair < pairs; pair++) {
        setting settings[MOST_TUNABLES] = {0}, opposites[MOST_TUNABLES] = {0};
        for (int32_t i = 0; i < tunables_of(rig)->count; i++) {
            if (keel_random_chance(&rig->random, shares[pair % KEEL_COUNT_OF(shares)])) {
                settings[i] = keel_random_chance(&rig->random, 0.5f) ? TOP : BOTTOM;
                opposites[i] = settings[i] == TOP ? BOTTOM : TOP;
            }
        }
        int32_t turn = keel_random_below(&rig->random, soak_level_count(rig));
        try_settings(rig, settings, turn, ticks_in(rig, seconds));
        try_settings(rig, opposites, turn + 2, ticks_in(rig, seconds));
    }
}

/* The caller frees both blocks. */
static const keel_game *load_lua_game(const char *folder, keel_pack **pack, void **memory)
{
    keel_error error;
    *pack = keel_import_folder(NULL, folder, &error);
    *memory = malloc(keel_script_size());
    keel_script_desc desc = {.name = "script", .pack = *pack, .folder = folder};
    keel_script *script = *pack ? keel_script_init(*memory, keel_script_size(), &desc, &error) : NULL;
    if (!script) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return keel_script_game(script);
}

int main(int argc, char **argv)
{
    static soak_rig rig;
    double seed = 0, seconds = 0, pairs = 1;
    if (argc < 6 || !keel_parse_number(argv[3], &seed) || !keel_parse_number(argv[5], &seconds) ||
        (argc > 6 && !keel_parse_number(argv[6], &pairs))) {
        fputs(usage, stderr);
        return 2;
    }
    static keel_pack *pack;
    static void *script_memory;
    const keel_game *game = keel_find_builtin_game(argv[1]);
    game = game ? game : load_lua_game(argv[1], &pack, &script_memory);
    soak_open(&rig, game, argv[2], (uint32_t)seed);
    if (strcmp(argv[4], "play") == 0) {
        play(&rig, seconds);
    } else if (strcmp(argv[4], "ends") == 0) {
        try_each_end(&rig, seconds);
    } else if (strcmp(argv[4], "mixtures") == 0) {
        try_mixtures(&rig, seconds, (int32_t)pairs);
    } else {
        soak_fail(&rig, "%s", usage);
    }
    soak_close(&rig);
    printf("%s %s: %ld s of random input, %ld s of autopilot, %ld frames, %ld starts, %ld restarts, %ld rewinds, "
           "%ld menus\n",
           argv[1], argv[4], rig.counts.random_ticks / game->tick_rate, rig.counts.autopilot_ticks / game->tick_rate,
           rig.counts.frames, rig.counts.starts, rig.counts.restarts, rig.counts.rewinds, rig.counts.menus);
    free(script_memory);
    free(pack);
    return 0;
}
