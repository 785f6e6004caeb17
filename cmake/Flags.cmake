# Compiler settings that every target in the project shares.

# Fused multiply-adds round differently, so a replay would not verify on a processor that has them.
set(KEEL_EXACT_FLOAT_FLAGS -ffp-contract=off -fno-math-errno)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_C_EXTENSIONS OFF)
  set(CMAKE_C_FLAGS_RELEASE "-O2")
endif()

if(KEEL_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

# Sets `result` to every C file under the given folders.
function(keel_sources result)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

function(keel_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes
    -Wno-missing-field-initializers $<$<BOOL:${KEEL_WERROR}>:-Werror>)
endfunction()

# A target that may include the engine's private headers, as "layer/name.h".
function(keel_engine_target target)
  keel_warnings(${target})
  target_include_directories(${target} PRIVATE ${Keel_SOURCE_DIR}/src)
endfunction()
