# Games written in Lua. They need Lua 5.4 and the core, and nothing of a desktop.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/LuaBinding.cmake)

# Compiles the script game and its binding into `target`, which supplies Lua.
function(keel_add_script_game target)
  keel_sources(sources ${Keel_SOURCE_DIR}/src/lua/script)
  target_sources(${target} PRIVATE ${sources})
  keel_add_lua_binding(${target} core script)
endfunction()
