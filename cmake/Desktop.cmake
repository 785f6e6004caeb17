# What runs on a desktop only: importers, the packer, hosts, and the keel command with its games.

include(${CMAKE_CURRENT_LIST_DIR}/Import.cmake)
pkg_check_modules(KEEL_SDL REQUIRED IMPORTED_TARGET sdl2)
pkg_search_module(KEEL_SCRIPTS REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
find_package(GIF REQUIRED)

add_executable(keel_packer src/import/packer_main.c)
add_executable(Keel::packer ALIAS keel_packer)
keel_engine_target(keel_packer)
target_link_libraries(keel_packer PRIVATE keel_import)

include(${CMAKE_CURRENT_LIST_DIR}/Lua.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Starter.cmake)

keel_sources(desktop_sources src/host/headless src/host/sdl src/lab src/cli)
list(FILTER desktop_sources EXCLUDE REGEX "/src/cli/(builtin_games|keel_command|describe_main|(web|playdate)/[a-z_]+)\\.c$")
add_library(keel_desktop STATIC ${desktop_sources})
add_library(Keel::desktop ALIAS keel_desktop)
keel_engine_target(keel_desktop)
target_compile_definitions(keel_desktop PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(keel_desktop PUBLIC keel_import
  PRIVATE PkgConfig::KEEL_SDL PkgConfig::KEEL_FORMATS PkgConfig::KEEL_SCRIPTS GIF::GIF)
keel_tell_layout(keel_desktop)
keel_add_script_game(keel_desktop)
keel_embed_starter(keel_desktop)

keel_add_builtin_games()

add_executable(keel src/cli/keel_command.c)
add_executable(Keel::keel ALIAS keel)
keel_engine_target(keel)
target_link_libraries(keel PRIVATE keel_desktop keel_games)
