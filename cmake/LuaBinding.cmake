# The Lua binding. Its glue and its LuaLS annotations are generated from src/lua/api by the build machine's Lua.
include_guard(GLOBAL)

find_program(KEEL_HOST_LUA NAMES lua5.4 lua54 lua luajit REQUIRED)

set(KEEL_LUA_GENERATED ${Keel_BINARY_DIR}/generated/lua CACHE INTERNAL "")
set(KEEL_LUA_ANNOTATIONS ${KEEL_LUA_GENERATED}/keel.lua CACHE INTERNAL "")

file(GLOB lua_descriptions CONFIGURE_DEPENDS ${Keel_SOURCE_DIR}/src/lua/api/*.lua)
file(GLOB lua_generator CONFIGURE_DEPENDS ${Keel_SOURCE_DIR}/src/lua/generate/*.lua)
# Those that may hold a table of tunables.
file(GLOB lua_tuned CONFIGURE_DEPENDS ${Keel_SOURCE_DIR}/src/world/*.c ${Keel_SOURCE_DIR}/src/motion/*.c
  ${Keel_SOURCE_DIR}/src/ai/*.c ${Keel_SOURCE_DIR}/src/draw/*.c)
set(lua_outputs api.h core.c import.c script.c keel.lua reference.md)
list(TRANSFORM lua_outputs PREPEND ${KEEL_LUA_GENERATED}/)

file(MAKE_DIRECTORY ${KEEL_LUA_GENERATED})
add_custom_command(OUTPUT ${KEEL_LUA_GENERATED}/stamp BYPRODUCTS ${lua_outputs}
  COMMAND ${KEEL_HOST_LUA} ${Keel_SOURCE_DIR}/src/lua/generate/main.lua ${KEEL_LUA_GENERATED} ${lua_descriptions}
    ${lua_tuned}
  COMMAND ${CMAKE_COMMAND} -E touch ${KEEL_LUA_GENERATED}/stamp
  DEPENDS ${lua_descriptions} ${lua_generator} ${lua_tuned}
  COMMENT "Generating the Lua binding" VERBATIM)
add_custom_target(keel_lua_generated DEPENDS ${KEEL_LUA_GENERATED}/stamp)

# Compiles the named sets of modules into `target`, which supplies Lua's headers. "core" is needed by the others.
function(keel_add_lua_binding target)
  list(TRANSFORM ARGN REPLACE "(.+)" "${KEEL_LUA_GENERATED}/\\1.c" OUTPUT_VARIABLE glue)
  if("core" IN_LIST ARGN)
    keel_sources(helpers ${Keel_SOURCE_DIR}/src/lua/bind)
  endif()
  target_sources(${target} PRIVATE ${glue} ${helpers})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${Keel_BINARY_DIR}/generated>)
  add_dependencies(${target} keel_lua_generated)
endfunction()
