/* What the Lua starter allocates in a frame, as `keel play --autopilot` runs it: ticks, hashes, sound and drawing. */
#include "bench.h"

#include "cli/starter.h"
#include "host/headless/folder.h"
#include "keel/app.h"
#include "keel/clock.h"
#include "keel/format.h"
#include "keel/import.h"
#include "lua/script/script.h"

#include <stdlib.h>
#include <string.h>

enum { APP_SIZE = 64 << 20, HISTORY_SIZE = 16 << 20, WARMING_FRAMES = 60, MOST_FRAMES = 3600 };

static keel_pack *import_starter(void)
{
    char folder[] = "/tmp/keel-bench-XXXXXX", path[KEEL_PATH_SIZE];
    keel_error error = {.message = "cannot make a folder in /tmp"};
    bool written = mkdtemp(folder);
    for (const keel_starter_file *file = keel_starter_files; written && file->path; file++) {
        if (strncmp(file->path, "lua/", 4) == 0 || strncmp(file->path, "shared/", 7) == 0) {
            written = keel_path_join(path, folder, strchr(file->path, '/') + 1, &error) &&
                      keel_folder_make_above(path, &error) &&
                      keel_file_write(path, file->bytes, file->size, &error) == KEEL_OK;
        }
    }
    keel_pack *pack = written ? keel_import_folder(NULL, folder, &error) : NULL;
    keel_folder_remove(folder, NULL);
    bench_require(pack, "%s", error.message);
    return pack;
}

bench_result bench_lua_garbage(void)
{
    keel_error error = {0};
    keel_script_desc desc = {.name = "starter", .pack = import_starter()};
    keel_script *script = keel_script_init(bench_memory(keel_script_size()), keel_script_size(), &desc, &error);
    bench_require(script, "%s", error.message);
    keel_app *app =
        keel_app_init(bench_memory(APP_SIZE), APP_SIZE,
                      &(keel_app_desc){.game = keel_script_game(script), .history_size = HISTORY_SIZE}, &error);
    bench_require(app && keel_app_open(app, &(keel_app_opening){.seed = 1, .autopilot = true}, &error) == KEEL_OK, "%s",
                  error.message);

    /* The worst of every frame from the second second up to the finish, coins and crabs included. */
    keel_session *session = keel_app_session(app);
    bench_result worst = {0};
    keel_result result;
    for (int32_t frame = 0; frame < MOST_FRAMES; frame++) {
        uint64_t before = keel_script_allocated(keel_session_scene(session));
        keel_app_frame(app, KEEL_NANOSECONDS_PER_SECOND / 60 + 1);
        double bytes = (double)(keel_script_allocated(keel_session_scene(session)) - before);
        if (keel_session_result(session, &result)) {
            bench_require(result.outcome == 0, "the autopilot lost");
            keel_format(worst.detail, sizeof worst.detail, "the worst of %d frames", (int)(frame - WARMING_FRAMES));
            return worst;
        }
        worst.value = frame >= WARMING_FRAMES && bytes > worst.value ? bytes : worst.value;
    }
    bench_require(false, "the run does not end");
    return worst;
}
