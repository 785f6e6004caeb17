# Builds for the Playdate, against the SDK in PLAYDATE_SDK_PATH. See docs/playdate.md.

include(${CMAKE_CURRENT_LIST_DIR}/OwnSources.cmake)

# keel_add_playdate_export(TARGET [OUT folder] [SOURCE folder])
#
# Adds the target TARGET_playdate, which exports the game that the program TARGET gives to keel_main: to OUT, or else to
# playdate/ in the build folder. SOURCE holds more files for pdc. Call it after target_link_libraries.
function(keel_add_playdate_export target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "OUT;SOURCE" "")
  if(given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: keel_add_playdate_export(TARGET [OUT folder] [SOURCE folder])")
  endif()
  if(NOT given_OUT)
    set(given_OUT playdate)
  endif()
  cmake_path(ABSOLUTE_PATH given_OUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(given_SOURCE)
    cmake_path(ABSOLUTE_PATH given_SOURCE)
    list(PREPEND given_SOURCE --source)
  endif()
  keel_add_export_target(${target} playdate --out ${given_OUT} ${given_SOURCE})
endfunction()

# keel_add_playdate_lua_game(NAME SOURCE folder C_FILES file...)
#
# Adds the target NAME, which leaves NAME.pdx in the build folder: a game in the device's own Lua, whose pdxinfo and
# main.lua are in `folder`, with C files that call keel_playdate_register_lua. Keel is compiled in KEEL_PLAYDATE_BUILD.
function(keel_add_playdate_lua_game name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" SOURCE C_FILES)
  if(given_UNPARSED_ARGUMENTS OR NOT given_SOURCE OR NOT given_C_FILES)
    message(FATAL_ERROR "usage: keel_add_playdate_lua_game(NAME SOURCE folder C_FILES file...)")
  endif()
  file(TO_CMAKE_PATH "$ENV{PLAYDATE_SDK_PATH}" sdk)
  find_path(KEEL_PLAYDATE_SDK C_API/pd_api.h PATHS "${sdk}" NO_DEFAULT_PATH)
  find_program(KEEL_PLAYDATE_COMPILER arm-none-eabi-gcc)
  if(NOT KEEL_PLAYDATE_SDK OR NOT KEEL_PLAYDATE_COMPILER)
    message(FATAL_ERROR "${name} needs the Playdate SDK from https://play.date/dev, with PLAYDATE_SDK_PATH set to its "
      "folder, and the packages gcc-arm-none-eabi, libnewlib-arm-none-eabi and ninja-build")
  endif()
  set(KEEL_PLAYDATE_BUILD "${CMAKE_BINARY_DIR}/keel-playdate" CACHE PATH "Where Keel is compiled for the Playdate")

  cmake_path(ABSOLUTE_PATH given_SOURCE)
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}-playdate")
  file(GENERATE OUTPUT "${work}/sources.cmake"
    CONTENT "keel_add_own_part([==[${CMAKE_CURRENT_SOURCE_DIR}]==] [==[${given_C_FILES}]==] \"\" \"\")\n")
  add_custom_target(${name} ALL
    COMMAND ${CMAKE_COMMAND} -E rm -rf "${work}/Source"
    COMMAND ${CMAKE_COMMAND} -E copy_directory "${given_SOURCE}" "${work}/Source"
    COMMAND ${CMAKE_COMMAND} -E copy "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../LICENSE" "${work}/Source/keel-license.txt"
    COMMAND ${CMAKE_COMMAND} "-DSDK=${KEEL_PLAYDATE_SDK}" "-DBUILD=${KEEL_PLAYDATE_BUILD}" -DPROGRAM=own
      "-DSOURCE=${work}/Source" "-DPDX=${CMAKE_CURRENT_BINARY_DIR}/${name}.pdx" "-DKEEL_OWN_GAME=${work}/sources.cmake"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/host/playdate/build.cmake"
    USES_TERMINAL
    VERBATIM)
endfunction()
