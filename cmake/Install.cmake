# What `cmake --install` and CPack take. Every path is relative to the prefix, so an installed Keel can be moved.

include(CMakePackageConfigHelpers)
set(generated ${Keel_BINARY_DIR}/generated)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Keel)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/keel)
set(development_packages pkg-config libsdl2-dev libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev libpng-dev
  libjpeg-dev libgif-dev libsndfile1-dev libfreetype-dev liblua5.4-dev)
list(JOIN development_packages " " development_packages)

function(keel_install_targets)
  foreach(name ${ARGN})
    set_target_properties(keel_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS keel_${name} EXPORT KeelTargets RUNTIME DESTINATION ${KEEL_INSTALL_PACKER}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
endfunction()

# Installs a library, static and shared, with keel-<name>.pc. After `description` comes what the static one links.
function(keel_install_library name description)
  keel_install_targets(${name} ${name}_shared)
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(JOIN KEEL_EXACT_FLOAT_FLAGS " " pc_flags)
  list(TRANSFORM ARGN PREPEND -l OUTPUT_VARIABLE pc_private)
  list(JOIN pc_private " " pc_private)
  configure_file(cmake/install/keel.pc.in ${generated}/keel-${name}.pc @ONLY)
  install(FILES ${generated}/keel-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

keel_install_library(core "Keel's core, which has no dependency and calls no allocator")
install(DIRECTORY include/keel TYPE INCLUDE)
install(FILES cmake/Assets.cmake cmake/OwnSources.cmake cmake/Playdate.cmake DESTINATION ${KEEL_INSTALL_SUPPORT}/cmake)
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)

install(EXPORT KeelTargets NAMESPACE Keel:: DESTINATION ${package_folder})
configure_package_config_file(cmake/install/KeelConfig.cmake.in ${generated}/KeelConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS KEEL_INSTALL_SUPPORT)
write_basic_package_version_file(${generated}/KeelConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/KeelConfig.cmake ${generated}/KeelConfigVersion.cmake DESTINATION ${package_folder})

if(NOT KEEL_DESKTOP)
  return()
endif()

keel_install_library(import "Keel's core, and its importers of maps, pictures, fonts and sounds"
  keel_core ${KEEL_FORMATS_LIBRARIES} m)
keel_install_library(desktop "All of Keel: the core, the importers, the window and keel_main"
  keel_import keel_core ${KEEL_FORMATS_LIBRARIES} ${KEEL_SDL_LIBRARIES} ${KEEL_SCRIPTS_LIBRARIES} gif m)
keel_install_targets(packer)
install(TARGETS keel EXPORT KeelTargets)
install(FILES ${KEEL_LUA_ANNOTATIONS} DESTINATION ${KEEL_INSTALL_SUPPORT}/annotations)

# What `keel export` builds from.
install(FILES CMakeLists.txt LICENSE DESTINATION ${KEEL_INSTALL_SUPPORT})
install(DIRECTORY cmake games include src DESTINATION ${KEEL_INSTALL_SUPPORT})

install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${doc_folder})
install(DIRECTORY docs examples DESTINATION ${doc_folder})

add_executable(keel_describe src/cli/describe_main.c)
keel_engine_target(keel_describe)
target_link_libraries(keel_describe PRIVATE keel_desktop keel_games)
add_custom_command(
  OUTPUT ${generated}/keel.1 ${generated}/keel.bash
  COMMAND ${CMAKE_COMMAND} -DDESCRIBE=$<TARGET_FILE:keel_describe> -DOUT=${generated}
    -P ${Keel_SOURCE_DIR}/cmake/install/describe.cmake
  DEPENDS keel_describe cmake/install/describe.cmake cmake/install/completion.sh
  COMMENT "Writing the man page and the completion"
  VERBATIM)
install(FILES ${generated}/keel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/keel.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME keel)

set(single ${Keel_BINARY_DIR}/single)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/keel/* src/*.h)
add_custom_command(
  OUTPUT ${single}/keel.c ${single}/keel.h
  COMMAND ${KEEL_HOST_LUA} ${Keel_SOURCE_DIR}/cmake/single_file/join.lua ${Keel_SOURCE_DIR} ${single} ${core_sources}
  DEPENDS cmake/single_file/join.lua cmake/single_file/names.lua ${core_sources} ${headers}
  COMMENT "Joining the core into keel.c and keel.h"
  VERBATIM)
file(MAKE_DIRECTORY ${single})
install(FILES ${single}/keel.c ${single}/keel.h DESTINATION ${KEEL_INSTALL_SUPPORT}/single)

add_custom_target(keel_generated ALL DEPENDS ${generated}/keel.1 ${single}/keel.c)
add_custom_target(keel_installed) # all that is installed, without the tests
add_dependencies(keel_installed keel keel_generated keel_core_shared keel_import_shared keel_desktop_shared)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
