# Each test_<name>.lua runs as the test lua/<name>. scripts/rock runs them again on the installed module.

add_executable(lua_interpreter interpreter.c)
keel_engine_target(lua_interpreter)
target_link_libraries(lua_interpreter PRIVATE keel_lua_objects PkgConfig::KEEL_LUA)

file(GLOB lua_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.lua)
foreach(file ${lua_tests})
  string(REGEX REPLACE "^test_(.*)\\.lua$" "lua/\\1" name ${file})
  add_test(NAME ${name} COMMAND lua_interpreter ${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()
