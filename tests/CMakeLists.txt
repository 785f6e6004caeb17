# Each <folder>/test_<name>.c is a cmocka program, and each <folder>/test_<name>.sh a script that uses the built
# command as a person would. Both run as the test <folder>/<name>.

add_subdirectory(targets)
if(KEEL_DESKTOP OR TARGET keel_board)
  add_subdirectory(playdate)
endif()
if(NOT KEEL_DESKTOP)
  return()
endif()

pkg_check_modules(KEEL_CMOCKA REQUIRED IMPORTED_TARGET cmocka)

keel_sources(support_sources support)
add_library(keel_test_support STATIC ${support_sources})
keel_engine_target(keel_test_support)
target_include_directories(keel_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(keel_test_support PUBLIC _XOPEN_SOURCE=700 KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(keel_test_support PUBLIC
  keel_games keel_desktop PkgConfig::KEEL_FORMATS PkgConfig::KEEL_SDL PkgConfig::KEEL_SCRIPTS PkgConfig::KEEL_CMOCKA)

add_subdirectory(lua)

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */test_*.sh)
foreach(file ${test_files})
  string(REGEX REPLACE "^(.*)/test_(.*)\\.(c|sh)$" "\\1/\\2" name ${file})
  if(file MATCHES "\\.c$")
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${file})
    keel_warnings(${target})
    target_link_libraries(${target} PRIVATE keel_test_support)
    add_test(NAME ${name} COMMAND ${target})
  else()
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR})
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
target_link_libraries(test_playdate_host PRIVATE keel_playdate_host)
target_link_libraries(test_playdate_lua PRIVATE keel_playdate_host)

# Programs that the scripts run: three games outside the engine, and one that looks inside a recorded race.
foreach(source ${PROJECT_SOURCE_DIR}/examples/catch.c lab/dice.c cli/awkward.c host/racer_heading.c)
  cmake_path(GET source STEM program)
  add_executable(${program} ${source})
  keel_warnings(${program})
  target_link_libraries(${program} PRIVATE keel_desktop keel_games)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

# What `keel new --c` writes. scripts/distribution builds it with its own CMakeLists.txt.
keel_sources(starter_sources ${PROJECT_SOURCE_DIR}/src/starter/c)
add_executable(starter_in_c ${starter_sources})
keel_warnings(starter_in_c)
target_compile_definitions(starter_in_c PRIVATE GAME_NAME="puffin")
target_link_libraries(starter_in_c PRIVATE keel_desktop_shared)
keel_embed_assets(starter_in_c game_pack ${PROJECT_SOURCE_DIR}/src/starter/shared)
set_target_properties(starter_in_c PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(compat)
add_subdirectory(numbers)
add_subdirectory(soak)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)
keel_add_playdate_export(catch OUT ${PROJECT_BINARY_DIR}/playdate/catch SOURCE playdate/extras)
keel_add_playdate_export(awkward)
