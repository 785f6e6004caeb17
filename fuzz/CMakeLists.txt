# keel_fuzz is a libFuzzer program, which links only in the sanitize preset; other builds list it for the linter. It is
# made of the same objects as the sanitized tests. Only the code that reads files reports its coverage: in the loops
# that move and draw things, that would slow the tests and teach the fuzzer little.
file(GLOB_RECURSE readers CONFIGURE_DEPENDS
  ../src/import/*.c ../src/runtime/*.c ../src/lab/*.c ../src/world/map*.c ../src/world/*_map.c
  ../src/base/decimal.c ../src/base/tunable.c ../src/audio/sound*.c
  ../src/draw/drawing*.c ../src/draw/font.c ../src/draw/image.c ../src/draw/sheet.c)
if(KEEL_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set_property(SOURCE ${readers} DIRECTORY .. APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

keel_sources(fuzz_sources .)
list(FILTER fuzz_sources EXCLUDE REGEX "/make_seeds\\.c$")
add_executable(keel_fuzz ${fuzz_sources})
target_link_options(keel_fuzz PRIVATE -fsanitize=fuzzer
  LINKER:--wrap=keel_file_read,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=inflate,--wrap=uncompress)

add_executable(keel_fuzz_seeds make_seeds.c)

foreach(program keel_fuzz keel_fuzz_seeds)
  keel_warnings(${program})
  target_link_libraries(${program} PRIVATE keel_test_support)
endforeach()
