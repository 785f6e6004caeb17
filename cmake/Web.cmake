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

  # One call for each part, of a function in src/host/web/CMakeLists.txt.
  set(calls "# Made by keel_add_web_export.\n")
  set(waiting ${target})
  set(seen "")
  while(waiting)
    list(POP_FRONT waiting part)
    if(NOT TARGET "${part}" OR part IN_LIST seen OR part MATCHES "^Keel::|^keel_(core|import|desktop)")
      continue()
    endif()
    list(APPEND seen ${part})
    get_target_property(imported ${part} IMPORTED)
    get_target_property(type ${part} TYPE)
    if(NOT imported AND NOT type STREQUAL "INTERFACE_LIBRARY")
      string(APPEND calls "keel_add_own_part(")
      foreach(property SOURCE_DIR SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
        string(APPEND calls "\n  [==[$<TARGET_GENEX_EVAL:${part},$<TARGET_PROPERTY:${part},${property}>>]==]")
      endforeach()
      string(APPEND calls ")\n")
    endif()
    foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
      get_target_property(libraries ${part} ${property})
      if(libraries)
        list(APPEND waiting ${libraries})
      endif()
    endforeach()
  endwhile()
  file(GENERATE OUTPUT $<TARGET_FILE:${target}>.web.cmake CONTENT "${calls}")

  # The game finds Keel's sources through the keel command, which need not be on the user's PATH.
  add_custom_target(${target}_web
    COMMAND ${CMAKE_COMMAND} -E env "PATH=$<TARGET_FILE_DIR:Keel::keel>:$ENV{PATH}"
      $<TARGET_FILE:${target}> export web --out ${given_OUT}
    USES_TERMINAL
    VERBATIM)
  add_dependencies(${target}_web ${target} Keel::keel)
endfunction()
