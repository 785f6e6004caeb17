/* Runs a game's Lua, and notes each call that it makes into C, so that the Cortex-M7 can make the same ones. */
#include "lua_runner.h"
#include "player.h"

#include "keel/format.h"

#include <string.h>

static void note_image(void)
{
    char line[64];
    keel_format(line, sizeof line, "image %d %d", device_image.width, device_image.height);
    player_note(line);
    for (int i = 0; i < device_image.width * device_image.height; i++) {
        int x = i % device_image.width, y = i / device_image.width, bit = 0x80 >> x % 8;
        if (device_image.mask[y][x / 8] & bit) {
            keel_format(line, sizeof line, "pixel %d %d %d", x, y, device_image.bits[y][x / 8] & bit);
            player_note(line);
        }
    }
}

static void note_call(const char *name, const device_values *arguments)
{
    char line[4096];
    size_t length = keel_format(line, sizeof line, "call %s", name);
    for (const device_value *value = arguments->items; value < arguments->items + arguments->count; value++) {
        uint32_t bits = (uint32_t)value->integer;
        if (value->type == kTypeFloat) {
            memcpy(&bits, &value->number, sizeof bits);
        } else if (value->type == kTypeObject && bits == 0) {
            note_image();
        }
        length += value->type == kTypeString ? keel_format(line + length, sizeof line - length, " s%s", value->text)
                                             : keel_format(line + length, sizeof line - length, " %c%x",
                                                           PLAYER_TYPE_LETTERS[value->type], bits);
    }
    player_note(line);
}

static void run(const char *code)
{
    const char *error = lua_runner_do(code);
    device_require(!error, "%s", error);
}

static void play(int32_t frames)
{
    while (frames-- > 0) {
        run("stand_in.play_frame()");
        player_do("frame 33 0 0");
    }
}

void player_play_lua(const char *path)
{
    enum { LONGEST_RACE = 30 * 120 };
    char code[1024];
    lua_runner_open(note_call);
    keel_format(code, sizeof code, "dofile[==[%s/example_player.lua]==] dofile[==[%s]==]", KEEL_PLAYDATE_TESTS, path);
    run(code);
    play(30);
    run("stand_in.restart()");
    player_do("mark loading");
    for (int32_t frames = 0; lua_runner_do("stand_in.assert_finished()") && frames < LONGEST_RACE; frames += 30) {
        play(30);
        if (frames == 90) {
            player_write_display("play", lua_runner_screen);
        }
    }
    run("stand_in.assert_finished()");
    player_write_display("ending", lua_runner_screen);
    player_do("mark ending");
    lua_runner_close();
}
