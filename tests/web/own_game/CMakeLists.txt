# A user's project on an installed Keel, with a library, a definition and assets of its own.
cmake_minimum_required(VERSION 3.21)
project(Slide LANGUAGES C)
find_package(Keel REQUIRED)

add_library(rules STATIC rules.c)
target_compile_definitions(rules PRIVATE SPEED=90)
target_link_libraries(rules PUBLIC Keel::core)

add_executable(slide main.c)
target_link_libraries(slide PRIVATE rules Keel::desktop)
keel_embed_assets(slide slide_pack ${CMAKE_CURRENT_SOURCE_DIR}/../../support/toy_assets)
keel_add_web_export(slide)
