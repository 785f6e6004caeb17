# keel_probe, which scripts/targets builds for each compiler and processor.

add_library(keel_probe_parts OBJECT probe.c playback.c tour.c stack.c)
keel_engine_target(keel_probe_parts)
target_link_libraries(keel_probe_parts PUBLIC keel_games)

add_executable(keel_probe)
target_link_libraries(keel_probe PRIVATE keel_probe_parts)

if(CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_PROCESSOR STREQUAL arm)
  enable_language(ASM)
  add_library(keel_board STATIC board/board.S)
  target_include_directories(keel_board INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(keel_board INTERFACE KEEL_ON_BOARD)
  target_link_options(keel_board INTERFACE --specs=rdimon.specs -T${CMAKE_CURRENT_SOURCE_DIR}/board/board.ld)
  target_link_libraries(keel_probe_parts PUBLIC keel_board)

  # A probe that must fail: its own copy of keel/math.h's arithmetic fuses multiplies with adds.
  set(math ${PROJECT_SOURCE_DIR}/src/base/math.c)
  set_source_files_properties(${math} PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
  add_executable(keel_probe_fused ${math})
  keel_engine_target(keel_probe_fused)
  target_link_libraries(keel_probe_fused PRIVATE keel_probe_parts)
endif()
