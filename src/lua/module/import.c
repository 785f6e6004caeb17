#include "lua/module/import.h"

#include <stdlib.h>
#include <string.h>

static void note_warning(void *user, const char *message)
{
    keel_error *warnings = user;
    keel_error_append(warnings, "%s%s", warnings->message[0] ? "\n" : "", message);
}

void keel_lua_import_begin(keel_lua_import *job)
{
    *job = (keel_lua_import){.importer = {.warn = note_warning, .user = &job->warnings}};
}

typedef struct asset {
    const keel_lua_type *type;
    const void *block;
    size_t size;
} asset;

static int push_copy(lua_State *lua)
{
    const asset *made = lua_touserdata(lua, 1);
    memcpy(keel_lua_new(lua, made->type, made->size), made->block, made->size);
    return 1;
}

int keel_lua_import_end(lua_State *lua, const keel_lua_import *job, const keel_lua_type *type, void *block, size_t size)
{
    if (!block) {
        lua_pushnil(lua);
        lua_pushstring(lua, job->error.message);
        return 2;
    }
    lua_pushcfunction(lua, push_copy);
    lua_pushlightuserdata(lua, &(asset){type, block, size});
    bool failed = lua_pcall(lua, 1, 1, 0) != 0;
    free(block);
    if (failed) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (job->warnings.message[0]) {
        lua_pushstring(lua, job->warnings.message);
        return 2;
    }
    return 1;
}
