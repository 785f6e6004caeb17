-- From the top of Keel's source: luarocks make
rockspec_format = "3.0"
package = "keel"
version = "dev-1"
source = { url = "file://." }
description = {
    summary = "Slopes, water, vehicles, crowds and Tiled and LDtk maps for Lua 5.4, LuaJIT and LÖVE",
    license = "MIT",
}
supported_platforms = { "unix" }
dependencies = { "lua >= 5.1" }
build = {
    type = "cmake",
    variables = {
        CMAKE_BUILD_TYPE = "Release",
        CMAKE_INSTALL_PREFIX = "$(PREFIX)",
        KEEL_DESKTOP = "OFF",
        KEEL_INSTALL = "OFF",
        KEEL_HOST_LUA = "$(LUA)",
        KEEL_LUA_MODULE = "ON",
        KEEL_LUA_MODULE_HEADERS = "$(LUA_INCDIR)",
        KEEL_LUA_MODULE_DESTINATION = "$(LIBDIR)",
    },
    copy_directories = {},
}
