/* Errors as a script's author reads them. Nothing here allocates, since the heap may be full. */
#include "lua/script/vm.h"

#include "keel/format.h"

#include <string.h>

/* An error is short, so the cause leaves room for the traceback, and that for the tick. */
enum { LONGEST_CAUSE = 260, LONGEST_TRACEBACK = 440, DEEPEST = 200 };

/* Steps `*level` to the next function written in Lua. */
static bool find_frame(lua_State *thread, int *level, lua_Debug *frame)
{
    while (lua_getstack(thread, (*level)++, frame)) {
        lua_getinfo(thread, "Sln", frame);
        if (frame->currentline >= 0) {
            return true;
        }
    }
    return false;
}

static void describe_frame(char *text, size_t size, const lua_Debug *frame, const char *name)
{
    size_t length = keel_format(text, size, "\n  %s:%d: in ", frame->short_src, frame->currentline);
    if (frame->linedefined == 0) {
        keel_format(text + length, size - length, "main chunk");
    } else if (name) {
        keel_format(text + length, size - length, "function '%.40s'", name);
    } else {
        keel_format(text + length, size - length, "the function at line %d", frame->linedefined);
    }
}

static void append_frames(const keel_call *call, lua_State *thread)
{
    char line[160], last[sizeof line] = "";
    lua_Debug frame, caller;
    int level = 0;
    for (bool more = find_frame(thread, &level, &caller); more;) {
        frame = caller;
        more = find_frame(thread, &level, &caller);
        bool called_by_keel = !more && thread == keel_vm_of(thread)->worker;
        describe_frame(line, sizeof line, &frame, frame.name ? frame.name : called_by_keel ? call->name : NULL);
        if (level > DEEPEST || strlen(call->error->message) + strlen(line) > LONGEST_TRACEBACK) {
            keel_error_append(call->error, level > DEEPEST ? "\n  ... and hundreds more calls" : "\n  ...");
            return;
        }
        if (strcmp(line, last) != 0) {
            keel_error_append(call->error, "%s%s", last[0] ? "" : "\nstack traceback:", line);
        }
        memcpy(last, line, sizeof last);
    }
}

void keel_traceback_write(keel_call *call, lua_State *thread, keel_status status, const char *cause)
{
    char shortened[LONGEST_CAUSE];
    keel_format(shortened, sizeof shortened, "%s", cause);
    keel_fail(call->error, status, "%s", shortened);
    if (!strstr(shortened, ".lua:")) {
        lua_Debug frame;
        bool placed = find_frame(thread, &(int){0}, &frame);
        keel_error_locate(call->error, placed ? frame.short_src : "main.lua", placed ? frame.currentline : 0);
    }
    append_frames(call, thread);
    if (call->level) {
        const char *level = call->level->name;
        keel_error_append(call->error, "\nat tick %u%s%s, seed %u", (unsigned)call->tick, level[0] ? " of " : "", level,
                          (unsigned)call->level->seed);
    }
}

/* For habits from other Luas. */
static const char *advice_on(const char *message)
{
    static const char *const advice[][2] = {
        {"nil value (global 'os')", "; a game has no os: keel.game.ticks() is its clock, and math.random is seeded"},
        {"nil value (global 'io')", "; a game has no io: use print, require and keel.save"},
        {"nil value (global 'debug')", "; a game has no debug library: every error shows its traceback"},
        {"nil value (global 'package')", "; a game has no package library: require looks in the game's folder"},
        {"nil value (global 'keel')", "; begin the file with: local keel = require(\"keel\")"},
        {"nil value (global 'unpack')", "; in Lua 5.4 it is table.unpack"},
        {"call a nil value (field 'atan2')", "; in Lua 5.4 it is math.atan(y, x)"},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(advice); i++) {
        if (strstr(message, advice[i][0])) {
            return advice[i][1];
        }
    }
    return "";
}

void keel_traceback_explain(keel_call *call, lua_State *thread)
{
    char cause[LONGEST_CAUSE];
    if (lua_type(thread, -1) == LUA_TSTRING) {
        keel_format(cause, sizeof cause, "%s%s", lua_tostring(thread, -1), advice_on(lua_tostring(thread, -1)));
    } else if (lua_type(thread, -1) == LUA_TNUMBER) {
        keel_format(cause, sizeof cause, "error %g", lua_tonumber(thread, -1));
    } else {
        keel_format(cause, sizeof cause, "an error was raised with a %s value", luaL_typename(thread, -1));
    }
    keel_traceback_write(call, thread, KEEL_INVALID, cause);
}
