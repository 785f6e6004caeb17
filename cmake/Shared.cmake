# The shared libraries.

# Makes keel_<name>_shared from the objects of the static libraries listed, so that nothing is compiled twice. It holds
# the layers under it as well, since it calls their private functions; they have no globals, so a second copy is harmless.
function(keel_add_shared_library name)
  set(target keel_${name}_shared)
  add_library(${target} SHARED)
  add_library(Keel::${name}_shared ALIAS ${target})
  foreach(part ${ARGN})
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    set_property(TARGET ${part} APPEND PROPERTY COMPILE_DEFINITIONS KEEL_EXPORT_API)
    target_compile_options(${part} PRIVATE -fno-semantic-interposition)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
  target_link_libraries(${target} PRIVATE keel_${name} INTERFACE m)
  if(NOT APPLE AND NOT WIN32) # where the linker would add _end and its like
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install/exports.map)
  endif()
  foreach(property INCLUDE_DIRECTORIES COMPILE_FEATURES COMPILE_OPTIONS COMPILE_DEFINITIONS)
    get_target_property(value keel_core INTERFACE_${property})
    set_target_properties(${target} PROPERTIES INTERFACE_${property} "${value}")
  endforeach()
  # Releases agree in source, not in the layout of structs, so each minor one has its own soname.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME keel_${name} VERSION ${Keel_VERSION} SOVERSION ${Keel_VERSION_MAJOR}.${Keel_VERSION_MINOR})
endfunction()

keel_add_shared_library(core keel_core)
if(KEEL_DESKTOP)
  keel_add_shared_library(import keel_core keel_import)
  keel_add_shared_library(desktop keel_core keel_import keel_desktop)
endif()
