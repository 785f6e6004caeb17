# Built as a user's program is, so it cannot see the engine's private headers.
file(GLOB sources program/*.c)
add_executable(compat ${sources})
keel_warnings(compat)
target_link_libraries(compat PRIVATE Keel::desktop)
set_target_properties(compat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
