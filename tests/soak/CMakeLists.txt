add_library(keel_soak_rig STATIC monkey.c rig.c)
keel_engine_target(keel_soak_rig)
target_include_directories(keel_soak_rig PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(keel_soak_rig PUBLIC keel_games keel_desktop)

add_executable(soak soak.c)
keel_warnings(soak)
target_link_libraries(soak PRIVATE keel_soak_rig)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
