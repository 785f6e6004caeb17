cmake_minimum_required(VERSION 3.21)
project(Keel VERSION 0.1.0 DESCRIPTION "A deterministic, allocation-free 2D game engine" LANGUAGES C)

option(KEEL_DESKTOP "Build the importers, the window and the keel command" ${PROJECT_IS_TOP_LEVEL})
option(KEEL_TESTS "Build the tests" OFF)
option(KEEL_BENCHMARKS "Build the benchmarks" OFF)
option(KEEL_SANITIZE "Build with ASan and UBSan" OFF)
option(KEEL_WERROR "Treat warnings as errors" OFF)

include(cmake/Flags.cmake)
include(cmake/Games.cmake)

# The core: a C compiler is all that it needs.
keel_sources(core_sources src/base src/world src/motion src/ai src/draw src/audio src/runtime)
add_library(keel_core ${core_sources})
add_library(Keel::core ALIAS keel_core)
keel_engine_target(keel_core)
target_include_directories(keel_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(keel_core PUBLIC c_std_11)
target_compile_options(keel_core PUBLIC ${KEEL_EXACT_FLOAT_FLAGS})
target_compile_definitions(keel_core PUBLIC KEEL_EXACT_FLOAT)
target_link_libraries(keel_core PUBLIC m)

if(KEEL_DESKTOP)
  include(cmake/Desktop.cmake)
endif()

if(KEEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(KEEL_BENCHMARKS)
  add_subdirectory(bench)
endif()
