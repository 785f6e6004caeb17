# How a user's game in C is compiled again for another platform.
include_guard(GLOBAL)

# Writes TARGET_FILE.PLATFORM.cmake, from which `TARGET export PLATFORM` compiles a user's game again: one call of
# keel_add_own_part for the program, and one for each of the project's libraries that it links.
function(keel_list_own_sources target platform)
  set(calls "# Made by keel_add_${platform}_export.\n")
  set(waiting ${target})
  set(seen "")
  while(waiting)
    list(POP_FRONT waiting part)
    if(NOT TARGET "${part}" OR part IN_LIST seen OR part MATCHES "^Keel::|^keel_(core|import|desktop|games)")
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
  file(GENERATE OUTPUT $<TARGET_FILE:${target}>.${platform}.cmake CONTENT "${calls}")
endfunction()

# In the platform's project, adds one part to the program `own`.
function(keel_add_own_part folder sources includes definitions)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  target_sources(own PRIVATE ${sources})
  # An installed Keel may lie among the desktop's own C headers.
  list(FILTER includes EXCLUDE REGEX "^/usr/include(/|$)")
  set_source_files_properties(${sources} PROPERTIES INCLUDE_DIRECTORIES "${includes}" COMPILE_DEFINITIONS "${definitions}")
endfunction()

# Adds the target TARGET_PLATFORM, which runs `TARGET export PLATFORM ARGUMENT...`.
function(keel_add_export_target target platform)
  keel_list_own_sources(${target} ${platform})
  # The game finds Keel's sources through the keel command, which need not be on the user's PATH.
  add_custom_target(${target}_${platform}
    COMMAND ${CMAKE_COMMAND} -E env "PATH=$<TARGET_FILE_DIR:Keel::keel>:$ENV{PATH}"
      $<TARGET_FILE:${target}> export ${platform} ${ARGN}
    USES_TERMINAL
    VERBATIM)
  add_dependencies(${target}_${platform} ${target} Keel::keel)
endfunction()
