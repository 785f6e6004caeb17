-- Most of Keel's Lua runs on both Lua 5.4 and LuaJIT.
std = "max"
max_line_length = 120
exclude_files = { "build*/**", "node_modules/**" }

files["examples/love/**"] = { std = "luajit+love" }
