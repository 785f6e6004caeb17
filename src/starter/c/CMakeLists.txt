cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Debug, RelWithDebInfo or Release")
project(Game LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# It finds an installed Keel whose command is on PATH. For another, pass -DCMAKE_PREFIX_PATH=PREFIX.
find_package(Keel 0.1 QUIET CONFIG)
if(NOT Keel_FOUND)
  message(FATAL_ERROR "Keel 0.1 or later is not installed. In its source folder, run:\n"
    "  scripts/build && cmake --install build --prefix ~/.local\n"
    "Then put ~/.local/bin on PATH, or pass -DCMAKE_PREFIX_PATH=$HOME/.local here.")
endif()

# The program and its saves are named after this folder. Put a name here to keep it when the folder moves.
cmake_path(GET PROJECT_SOURCE_DIR FILENAME name)
string(REGEX REPLACE "[^A-Za-z0-9_]+" "-" name "${name}")
string(REGEX MATCH "[^-].*[^-]|[^-]" name "${name}")
string(SUBSTRING "${name}" 0 63 name)
string(TOLOWER "${name}" name)
if(name STREQUAL "")
  set(name game)
endif()

add_executable(game main.c rules.c autopilot.c view.c sounds.c)
set_target_properties(game PROPERTIES OUTPUT_NAME ${name})
target_compile_definitions(game PRIVATE GAME_NAME="${name}")
target_compile_options(game PRIVATE -Wall)
target_link_libraries(game PRIVATE Keel::desktop_shared)
keel_embed_assets(game game_pack assets)
keel_add_web_export(game)      # the target game_web
keel_add_playdate_export(game) # the target game_playdate

# With --assets, a level or a picture reloads as you save it.
add_custom_target(play COMMAND game --assets ${PROJECT_SOURCE_DIR}/assets USES_TERMINAL VERBATIM)
