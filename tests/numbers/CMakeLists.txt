# The test numbers/all: bad numbers given to every public function. trials.c says how.

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/keel/*.h)
add_custom_command(OUTPUT calls.c
  COMMAND ${KEEL_HOST_LUA} ${CMAKE_CURRENT_SOURCE_DIR}/generate.lua calls.c ${headers}
  DEPENDS generate.lua rules.lua samples.c ../support/headers.lua ${headers}
  VERBATIM)

add_executable(numbers trials.c samples.c calls.c)
keel_warnings(numbers)
set_source_files_properties(calls.c PROPERTIES COMPILE_OPTIONS "-O0;-Wno-format-security;-Wno-missing-braces")
target_link_libraries(numbers PRIVATE keel_test_support)
add_test(NAME numbers/all COMMAND numbers)
