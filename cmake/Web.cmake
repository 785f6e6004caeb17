# Builds for the browser. See docs/web.md.

include(${CMAKE_CURRENT_LIST_DIR}/OwnSources.cmake)

# keel_add_web_export(TARGET [OUT folder])
#
# Adds the target TARGET_web, which writes the game that the program TARGET gives to keel_main as a web page: in
# `folder`, or else in web/ of the build folder. `TARGET export web --out DIR` then works too. Call it after
# target_link_libraries, since the project's own libraries are compiled for the browser as well.
function(keel_add_web_export target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" OUT "")
  if(given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: keel_add_web_export(TARGET [OUT folder])")
  endif()
  if(NOT given_OUT)
    set(given_OUT web)
  endif()
  cmake_path(ABSOLUTE_PATH given_OUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  keel_add_export_target(${target} web --out ${given_OUT})
endfunction()
