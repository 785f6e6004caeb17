/* Hands what an importer made to Lua. */
#ifndef KEEL_LUA_IMPORT_H
#define KEEL_LUA_IMPORT_H

#include "keel/import.h"
#include "keel/import_media.h"
#include "lua/bind/bind.h"

/* Lua is not called while an importer runs, since an error would leak what that holds. */
typedef struct keel_lua_import {
    keel_importer importer;
    keel_error error;
    keel_error warnings; /* one a line, as many as fit */
} keel_lua_import;

void keel_lua_import_begin(keel_lua_import *job);
/* Frees `block`. Pushes a copy of it and any warnings, or nil and the error if it is NULL. */
int keel_lua_import_end(lua_State *lua, const keel_lua_import *job, const keel_lua_type *type, void *block,
                        size_t size);

#endif
