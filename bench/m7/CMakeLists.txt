# The programs of the Cortex-M7 rows. Other builds only compile them, which gives clang-tidy their flags.

foreach(name water frame)
  if(TARGET keel_board)
    add_executable(keel_bench_${name} ${name}.c)
    target_link_libraries(keel_bench_${name} PRIVATE keel_board)
  else()
    add_library(keel_bench_${name} OBJECT ${name}.c)
  endif()
  keel_warnings(keel_bench_${name})
  target_include_directories(keel_bench_${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests/targets)
  target_link_libraries(keel_bench_${name} PRIVATE keel_games)
endforeach()
