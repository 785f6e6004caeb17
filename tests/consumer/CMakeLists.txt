# Someone else's project, which scripts/distribution builds outside the checkout: on Keel's core from KEEL_URL, or on
# an installed Keel.
cmake_minimum_required(VERSION 3.21)
project(Consumer LANGUAGES C)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

if(KEEL_URL)
  include(FetchContent)
  FetchContent_Declare(keel GIT_REPOSITORY ${KEEL_URL} GIT_TAG main)
  FetchContent_MakeAvailable(keel)
  add_program(ride ride.c Keel::core)
  # Every part of the core must link, not only those that the program calls.
  target_sources(ride PRIVATE $<TARGET_OBJECTS:Keel::core>)
else()
  find_package(Keel 0.1 REQUIRED COMPONENTS desktop)
  enable_language(CXX)
  configure_file(ride.c ride.cpp COPYONLY)
  add_program(ride ride.c Keel::core)
  add_program(ride_shared ride.c Keel::core_shared)
  add_program(ride_cpp ${PROJECT_BINARY_DIR}/ride.cpp Keel::import)
  add_program(catch catch.c Keel::desktop)
  keel_embed_assets(catch catch_pack assets)
endif()
