#include "support/scripted.h"

#include "host/headless/folder.h"
#include "keel/format.h"
#include "lua/script/script.h"
#include "runtime/reload.h"
#include "support/app_driver.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static char scratch[TEST_SCRATCH_SIZE], folder[KEEL_PATH_SIZE], printed[16 << 10];
static keel_pack *pack;

static void remove_scratch(void)
{
    test_scratch_remove(scratch);
}

static void print(void *user, const char *line)
{
    (void)user;
    size_t length = strlen(printed);
    keel_format(printed + length, sizeof printed - length, "%s\n", line);
}

double test_script_clock_step;

static double read_clock(void *user)
{
    static double seconds;
    (void)user;
    return seconds += test_script_clock_step;
}

static void require(bool succeeded, const keel_error *error)
{
    if (!succeeded) {
        fail_msg("%s", error->message);
    }
}

static bool copy_in(void *user, const char *path, const char *name, keel_error *error)
{
    (void)user;
    char copy[KEEL_PATH_SIZE];
    return name[0] == '.' || (keel_path_join(copy, folder, name, error) && keel_folder_make_above(copy, error) &&
                              keel_folder_copy(path, copy, error));
}

void test_script_write(const char *name, const char *text)
{
    char path[KEEL_PATH_SIZE];
    keel_error error;
    if (text[0] == '@') {
        require(keel_path_join(path, KEEL_SOURCE_DIR, text + 1, &error) &&
                    keel_folder_visit(path, copy_in, NULL, &error),
                &error);
        return;
    }
    require(keel_path_join(path, folder, name, &error) && keel_folder_make_above(path, &error) &&
                keel_file_write(path, text, strlen(text), &error) == KEEL_OK,
            &error);
}

const keel_game *test_script(const char *source)
{
    static void *memory;
    keel_error error;
    if (!memory) {
        memory = test_memory(keel_script_size());
        assert_true(test_scratch_make(scratch) && keel_path_join(folder, scratch, "game", NULL));
        atexit(remove_scratch);
    }
    require(keel_folder_remove(folder, &error), &error);
    test_script_write("", "@src/starter/shared");
    test_script_write("main.lua", source);
    free(pack);
    pack = keel_import_folder(NULL, folder, &error);
    keel_script_desc desc = {.name = "game", .pack = pack, .print = print, .clock = read_clock};
    keel_script *script = pack ? keel_script_init(memory, keel_script_size(), &desc, &error) : NULL;
    require(script, &error);
    printed[0] = '\0';
    return keel_script_game(script);
}

keel_app *test_script_app(const char *source, const char *level, keel_app_desc desc)
{
    keel_error error;
    desc.game = test_script(source);
    keel_app *app = test_app(desc);
    require(keel_app_open(app, &(keel_app_opening){.level = level, .seed = 1}, &error) == KEEL_OK, &error);
    return app;
}

keel_status test_script_reload(keel_app *app, keel_error *error)
{
    keel_pack *fresh = keel_import_folder(NULL, folder, error);
    require(fresh, error);
    void *snapshot = malloc(keel_session_largest_snapshot(keel_app_session(app)));
    keel_status status = keel_app_reload(app, fresh, (keel_level_source){0}, snapshot, error);
    free(snapshot);
    keel_pack *unused = status == KEEL_OK ? pack : fresh;
    pack = status == KEEL_OK ? fresh : pack;
    memset(unused, 0xA5, unused->size); /* so that whatever still reads it goes wrong */
    free(unused);
    return status;
}

const char *test_script_printed(void)
{
    static char lines[sizeof printed];
    memcpy(lines, printed, sizeof lines);
    printed[0] = '\0';
    return lines;
}
