# The stand-in for the Playdate, and keel_playdate_player, which runs an exported game on it. See scripts/playdate.

set(host ${PROJECT_SOURCE_DIR}/src/host/playdate)

add_library(keel_playdate_stand_in STATIC stand_in.c stand_in_files.c stand_in_lua.c)
keel_warnings(keel_playdate_stand_in)
target_include_directories(keel_playdate_stand_in PUBLIC . sdk/C_API ../targets ${host}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(keel_playdate_stand_in PUBLIC TARGET_EXTENSION=1 KEEL_PLAYDATE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(keel_playdate_stand_in PUBLIC keel_core)

add_executable(keel_playdate_player player.c loader.c)
keel_warnings(keel_playdate_player)
target_link_libraries(keel_playdate_player PRIVATE keel_playdate_stand_in)

if(TARGET keel_board)
  target_link_libraries(keel_playdate_stand_in PUBLIC keel_board)
  return()
endif()

pkg_check_modules(KEEL_PLAYDATE_LUA REQUIRED IMPORTED_TARGET lua5.4)
find_package(Threads REQUIRED)
target_sources(keel_playdate_stand_in PRIVATE lua_runner.c)
target_link_libraries(keel_playdate_stand_in PRIVATE PkgConfig::KEEL_PLAYDATE_LUA)
target_sources(keel_playdate_player PRIVATE hands.c lua_player.c)
target_link_libraries(keel_playdate_player PRIVATE keel_game_racer ${CMAKE_DL_LIBS})

# The quick tests link the host in. Nothing links the entry points, but compiling them gives clang-tidy their flags.
keel_sources(host_sources ${host})
add_library(keel_playdate_host STATIC ${host_sources})
keel_warnings(keel_playdate_host)
target_link_libraries(keel_playdate_host PUBLIC keel_playdate_stand_in Threads::Threads)

keel_sources(entries ${PROJECT_SOURCE_DIR}/src/cli/playdate ${PROJECT_SOURCE_DIR}/examples/playdate sdk)
add_library(keel_playdate_entries OBJECT ${entries})
target_compile_definitions(keel_playdate_entries PRIVATE KEEL_PLAYDATE_GAME=racer_game)
keel_warnings(keel_playdate_entries)
target_link_libraries(keel_playdate_entries PRIVATE keel_playdate_stand_in)
