# The project that `keel export web` builds in the user's cache. Each of its programs leaves NAME.wasm:
#   racer, ...   a built-in game
#   own          a user's game in C, if KEEL_OWN_GAME names what keel_add_web_export wrote about it
#   script       the player of games in Lua, if KEEL_LUA_SOURCE names the folder of lua.h and lapi.c
cmake_minimum_required(VERSION 3.21)
project(KeelWeb LANGUAGES C)

# Every browser that can unpack the page has these. None changes the result of any arithmetic.
set(CMAKE_C_FLAGS_RELEASE "-O2 -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")

add_subdirectory(../../.. keel EXCLUDE_FROM_ALL)

# There is one thread, and with bulk memory clang 14 cannot compile a use of the thread-local errno.
add_compile_definitions(_Thread_local=)

set(entries ${Keel_SOURCE_DIR}/src/cli/web)
add_library(keel_web OBJECT files.c input.c launch.c output.c ${entries}/main.c)
keel_engine_target(keel_web)
target_link_libraries(keel_web PUBLIC keel_core)
target_link_options(keel_web INTERFACE -mexec-model=reactor LINKER:-z,stack-size=1048576 LINKER:--strip-all)

file(GLOB asset_folders ${Keel_SOURCE_DIR}/games/*/assets)
foreach(assets ${asset_folders})
  cmake_path(GET assets PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  add_executable(${game} ${entries}/builtin_game.c)
  target_compile_definitions(${game} PRIVATE KEEL_WEB_GAME=${game}_game)
  target_link_libraries(${game} PRIVATE keel_web keel_game_${game})
endforeach()

if(KEEL_OWN_GAME)
  add_executable(own)
  target_link_libraries(own PRIVATE keel_web)
  include(${KEEL_OWN_GAME}) # calls of keel_add_own_part
endif()

if(KEEL_LUA_SOURCE)
  # Unchanged, less the libraries that reach the system.
  set(lua_sources api auxlib baselib code corolib ctype debug do dump func gc lex mathlib mem object opcodes parser state
    string strlib table tablib tm undump utf8lib vm zio)
  list(TRANSFORM lua_sources REPLACE "(.+)" "l\\1.c")
  list(TRANSFORM lua_sources PREPEND ${KEEL_LUA_SOURCE}/)
  add_library(lua STATIC ${lua_sources})
  target_include_directories(lua SYSTEM INTERFACE ${KEEL_LUA_SOURCE})
  target_include_directories(lua PRIVATE lua ${Keel_SOURCE_DIR}/src)
  target_compile_options(lua PRIVATE -ffp-contract=off "-Dl_randomizePivot()=0")
  target_compile_definitions(lua PRIVATE l_signalT=int)

  include(${Keel_SOURCE_DIR}/cmake/Lua.cmake)
  add_executable(script ${entries}/script_game.c)
  keel_engine_target(script)
  keel_add_script_game(script)
  target_link_libraries(script PRIVATE keel_web lua)
endif()
