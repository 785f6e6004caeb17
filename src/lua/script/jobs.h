/* What Keel runs inside an interpreter: each job calls the game's functions with their arguments, and reads their
 * answers into the call. */
#ifndef KEEL_LUA_SCRIPT_JOBS_H
#define KEEL_LUA_SCRIPT_JOBS_H

#include <lua.h>

/* Runs the scripts, then `load`, `init`. */
int keel_job_begin(lua_State *lua);
/* Runs the scripts and `load` again, and keeps `state`; unless the call's `answer` is true, begins the level again. */
int keel_job_reload(lua_State *lua);
int keel_job_tick(lua_State *lua);
int keel_job_command(lua_State *lua);
int keel_job_autopilot(lua_State *lua);
int keel_job_result(lua_State *lua);
int keel_job_animate(lua_State *lua);
int keel_job_draw(lua_State *lua);
int keel_job_overlay(lua_State *lua);
int keel_job_begin_menu(lua_State *lua);
int keel_job_menu(lua_State *lua);

#endif
