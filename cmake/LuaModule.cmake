# lua/keel.so, for `require "keel"`. LuaRocks sets the two variables; without them it is built for the system's Lua 5.4.

set(KEEL_LUA_MODULE_HEADERS "" CACHE PATH "The folder with lua.h, of Lua 5.4 or LuaJIT")
set(KEEL_LUA_MODULE_DESTINATION "" CACHE PATH "Where cmake --install puts the module")

if(NOT TARGET keel_import)
  include(${CMAKE_CURRENT_LIST_DIR}/Import.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/LuaBinding.cmake)

keel_sources(module_sources src/lua/module)
add_library(keel_lua_objects OBJECT ${module_sources})
keel_engine_target(keel_lua_objects)
keel_add_lua_binding(keel_lua_objects core import)
target_link_libraries(keel_lua_objects PUBLIC keel_import)
if(KEEL_LUA_MODULE_HEADERS)
  target_include_directories(keel_lua_objects SYSTEM PUBLIC ${KEEL_LUA_MODULE_HEADERS})
else()
  pkg_search_module(KEEL_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
  target_include_directories(keel_lua_objects SYSTEM PUBLIC ${KEEL_LUA_INCLUDE_DIRS})
endif()
set_target_properties(keel_core keel_import keel_lua_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# Lua's own functions come from the program that loads it.
add_library(keel_lua_module MODULE)
target_link_libraries(keel_lua_module PRIVATE keel_lua_objects)
target_link_options(keel_lua_module PRIVATE
  "$<IF:$<PLATFORM_ID:Darwin>,LINKER:-undefined$<COMMA>dynamic_lookup,LINKER:--exclude-libs$<COMMA>ALL>")
set_target_properties(keel_lua_module PROPERTIES
  PREFIX "" OUTPUT_NAME keel LIBRARY_OUTPUT_DIRECTORY ${Keel_BINARY_DIR}/lua)

if(KEEL_LUA_MODULE_DESTINATION)
  install(TARGETS keel_lua_module DESTINATION ${KEEL_LUA_MODULE_DESTINATION})
  install(FILES ${KEEL_LUA_ANNOTATIONS} DESTINATION types)
endif()
