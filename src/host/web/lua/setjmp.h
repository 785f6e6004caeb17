/* wasi-libc has no setjmp, and Lua's ldo.c includes this before it asks how to throw. The answer is JavaScript's
 * exceptions, which pass through WebAssembly's frames. luaD_rawrunprotected, where they land, restores the C stack
 * pointer as it returns. */
#ifndef KEEL_HOST_WEB_LUA_SETJMP_H
#define KEEL_HOST_WEB_LUA_SETJMP_H

#include "host/web/linkage.h"

struct lua_State;
typedef void keel_web_protected(struct lua_State *lua, void *user);

/* Calls keel_web_lua_attempt with the last three, and catches what is thrown to `handler`. */
KEEL_WEB_IMPORT(lua_try)
void keel_page_lua_try(void *handler, keel_web_protected *work, struct lua_State *lua, void *user);
KEEL_WEB_IMPORT(lua_throw) _Noreturn void keel_page_lua_throw(void *handler);
KEEL_WEB_EXPORT(lua_attempt) void keel_web_lua_attempt(keel_web_protected *work, struct lua_State *lua, void *user);

/* The one use of LUAI_TRY is round the statement `(*f)(L, ud);`. */
#define LUAI_TRY(L, handler, statement) keel_page_lua_try(handler, f, L, ud)
#define LUAI_THROW(L, handler) keel_page_lua_throw(handler)
#define luai_jmpbuf int

#endif
