# With Keel installed and PLAYDATE_SDK_PATH set: cmake -B build && cmake --build build, which leaves build/buoys.pdx.
cmake_minimum_required(VERSION 3.21)
project(Buoys LANGUAGES C)

if(NOT COMMAND keel_add_playdate_lua_game)
  find_package(Keel REQUIRED)
endif()
keel_add_playdate_lua_game(buoys SOURCE Source C_FILES main.c)
