# keel_bench, which scripts/bench runs. Each C file here is a family of rows; rows.h lists them.

add_subdirectory(m7)
if(NOT KEEL_DESKTOP)
  return()
endif()

pkg_check_modules(KEEL_PEERS REQUIRED IMPORTED_TARGET pixman-1 libtcod cairo)
find_library(KEEL_CHIPMUNK chipmunk REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.c harness/*.c)
add_executable(keel_bench ${bench_sources})
keel_warnings(keel_bench)
target_include_directories(keel_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(keel_bench PRIVATE
  _XOPEN_SOURCE=700 KEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KEEL_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(keel_bench PRIVATE keel_games keel_desktop PkgConfig::KEEL_PEERS ${KEEL_CHIPMUNK})
