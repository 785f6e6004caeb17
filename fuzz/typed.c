/* Text that people type: config files and console lines. */
#include "fuzz.h"

#include "import/media_options.h"

#include <stdlib.h>
#include <string.h>

enum { WRITTEN_SIZE = 512 * KEEL_CONFIG_LINE_SIZE };

static size_t write_config(keel_tunables *const *registries, char text[WRITTEN_SIZE])
{
    size_t length;
    REQUIRE(keel_config_write(registries, text, WRITTEN_SIZE, &length, NULL) == KEEL_OK);
    return length;
}

/* The number of a game, and a file. It is read whole or not at all, and what Keel writes of it reads back the same. */
bool fuzz_config(fuzz_input input)
{
    static char written[WRITTEN_SIZE], again[WRITTEN_SIZE];
    const keel_game *game = fuzz_game(fuzz_take_byte(&input));
    keel_tunables *registries[] = {keel_session_tunables(fuzz_session((keel_session_desc){.game = game})), NULL};
    write_config(registries, again);
    keel_error error = {0};
    void *text = fuzz_copy(input, 0, 0);
    keel_status status = keel_config_read(registries, "input", text, input.size, &error);
    free(text);
    size_t length = write_config(registries, written);
    if (status == KEEL_OK) {
        registries[0] = keel_session_tunables(fuzz_session((keel_session_desc){.game = game}));
        REQUIRE(keel_config_read(registries, "written", written, length, NULL) == KEEL_OK);
        write_config(registries, again);
    } else {
        fuzz_require_reason(&error, "input");
    }
    REQUIRE(strcmp(written, again) == 0);

    if (game == fuzz_game(0)) {
        keel_media_options options;
        fuzz_write(KEEL_MEDIA_OPTIONS_FILE, input);
        if (keel_media_options_choose(&fuzz_importer, "art.png", NULL, &options, &error) != KEEL_OK) {
            fuzz_require_reason(&error, KEEL_MEDIA_OPTIONS_FILE);
        }
    }
    return status == KEEL_OK;
}

static void press(keel_app *app, keel_control key)
{
    keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = key});
    keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_UP, .control = key});
}

/* Bytes below a space stand for the keys that edit a line. Returns whether a line was entered, and ran. */
static bool type(keel_app *app, fuzz_input *keys)
{
    /* clang-format off */
    static const keel_control editing[' '] = {
        KEEL_KEY_LEFT, KEEL_KEY_RIGHT, KEEL_KEY_UP, KEEL_KEY_DOWN, KEEL_KEY_HOME, KEEL_KEY_END, KEEL_KEY_DELETE,
        KEEL_KEY_PAGE_UP, KEEL_KEY_BACKSPACE, KEEL_KEY_TAB, KEEL_KEY_ENTER, KEEL_KEY_PAGE_DOWN, KEEL_KEY_ESCAPE,
        KEEL_KEY_TILDE, KEEL_KEY_A, KEEL_KEY_C, KEEL_KEY_E, KEEL_KEY_K, KEEL_KEY_L, KEEL_KEY_U, KEEL_KEY_W,
        KEEL_WHEEL_UP, KEEL_KEY_F1, KEEL_KEY_F5};
    /* clang-format on */
    keel_control_event event = {.kind = KEEL_CONTROL_TEXT};
    size_t length = 0;
    while (length + 1 < sizeof event.text && keys->size > 0 && keys->bytes[0] >= ' ') {
        event.text[length++] = (char)fuzz_take_byte(keys);
    }
    if (length > 0) {
        keel_app_feed(app, &event);
        return false;
    }
    keel_control key = editing[fuzz_take_byte(keys)];
    if (key == KEEL_NO_CONTROL) {
        keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = KEEL_KEY_LEFT_CTRL});
    } else {
        press(app, key);
        keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_UP, .control = KEEL_KEY_LEFT_CTRL});
    }
    return keel_console_run(keel_app_console(app)) == KEEL_OK && key == KEEL_KEY_ENTER;
}

static uint64_t count_up(void *time)
{
    return *(uint64_t *)time += 1000;
}

/* What is typed at a running game's console, and the file that `exec` finds under every name. */
bool fuzz_console(fuzz_input input)
{
    fuzz_input keys = fuzz_take_part(&input);
    keel_files files = fuzz_files(&input);
    keel_app *app = fuzz_app((keel_app_desc){.game = fuzz_game(0),
                                             .files = &files,
                                             .history_size = 1 << 16,
                                             .recording_size = 1 << 12,
                                             .user = &(uint64_t){0},
                                             .clock = count_up});
    REQUIRE(keel_tunables_set(keel_app_tunables(app)[1], "display.mono", "1", NULL) == KEEL_OK); /* quicker to draw */
    REQUIRE(keel_app_open(app, &(keel_app_opening){.level = "near"}, NULL) == KEEL_OK);
    keel_app_step(app, NULL);
    press(app, KEEL_KEY_TILDE);
    bool ran = false;
    while (keys.size > 0) {
        ran |= type(app, &keys);
    }
    if (input.size % 4 == 1) {
        keel_app_frame(app, KEEL_NANOSECONDS_PER_SECOND / 30);
    }
    keel_app_step(app, NULL);
    keel_app_close(app, NULL);
    return ran;
}
