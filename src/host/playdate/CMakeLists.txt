# The project that build.cmake builds twice, for the device and for the simulator. Each of its programs leaves
# programs/NAME/pdex.elf or the simulator's library:
#   racer, ...   a built-in game
#   own          a user's own sources, if KEEL_OWN_GAME names the file that lists them
cmake_minimum_required(VERSION 3.21)
project(KeelPlaydate LANGUAGES C)

set(CMAKE_C_FLAGS_RELEASE -O2)
if(CMAKE_CROSSCOMPILING)
  # The device moves a game to wherever it has room, by patching whole words.
  add_compile_options(-mword-relocations -fno-common -ffunction-sections -fdata-sections)
  add_link_options(-nostartfiles "-T${SDK}/C_API/buildsupport/link_map.ld" LINKER:--gc-sections,--emit-relocs)
  set(platform TARGET_PLAYDATE=1)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(platform TARGET_SIMULATOR=1)
endif()

add_subdirectory(../../.. keel EXCLUDE_FROM_ALL)

file(GLOB host_sources CONFIGURE_DEPENDS *.c lua/*.c)
add_library(keel_playdate STATIC ${host_sources})
keel_engine_target(keel_playdate)
target_include_directories(keel_playdate PUBLIC include)
target_include_directories(keel_playdate SYSTEM PUBLIC "${SDK}/C_API")
target_compile_definitions(keel_playdate PUBLIC TARGET_EXTENSION=1 ${platform})
target_link_libraries(keel_playdate PUBLIC keel_core)

function(add_program name)
  if(CMAKE_CROSSCOMPILING)
    add_executable(${name})
  else()
    add_library(${name} SHARED)
  endif()
  target_sources(${name} PRIVATE "${SDK}/C_API/buildsupport/setup.c" ${ARGN})
  target_link_libraries(${name} PRIVATE keel_playdate)
  set_target_properties(${name} PROPERTIES PREFIX "" OUTPUT_NAME pdex
    RUNTIME_OUTPUT_DIRECTORY programs/${name} LIBRARY_OUTPUT_DIRECTORY programs/${name} ARCHIVE_OUTPUT_DIRECTORY imports/${name})
endfunction()

set(entries ${Keel_SOURCE_DIR}/src/cli/playdate)
file(GLOB asset_folders ${Keel_SOURCE_DIR}/games/*/assets)
foreach(assets ${asset_folders})
  cmake_path(GET assets PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  if(TARGET keel_game_${game})
    add_program(${game} ${entries}/builtin_game.c)
    target_compile_definitions(${game} PRIVATE KEEL_PLAYDATE_GAME=${game}_game)
    target_link_libraries(${game} PRIVATE keel_game_${game})
  endif()
endforeach()

if(KEEL_OWN_GAME)
  # From an archive, so that it is linked only if the user's sources have no eventHandler. Their `main` is renamed, as
  # the simulator has one too.
  add_library(keel_playdate_entry STATIC ${entries}/main.c)
  target_link_libraries(keel_playdate_entry PRIVATE keel_playdate)
  target_compile_definitions(keel_playdate_entry INTERFACE main=keel_users_main)
  add_program(own)
  target_link_libraries(own PRIVATE keel_playdate_entry)
  include(${KEEL_OWN_GAME}) # calls of keel_add_own_part
endif()
