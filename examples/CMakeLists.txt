# Each C file here is a program, built as examples/NAME. Those that show one module link only the core and SDL2.

pkg_check_modules(EXAMPLE_WINDOW REQUIRED IMPORTED_TARGET sdl2 libpng)
add_library(keel_example_support STATIC support/window.c support/paint.c)
keel_warnings(keel_example_support)
target_link_libraries(keel_example_support PUBLIC Keel::core PRIVATE PkgConfig::EXAMPLE_WINDOW)

add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/catch\\.c$") # a whole game, which the tests build
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  keel_warnings(example_${name})
  target_link_libraries(example_${name} PRIVATE keel_example_support)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(examples example_${name})
endforeach()

target_link_libraries(example_map PRIVATE Keel::import)
target_compile_definitions(example_map PRIVATE
  EXAMPLE_LEVEL="${PROJECT_SOURCE_DIR}/games/platformer/assets/levels/tower.tmx")
