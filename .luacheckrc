-- Most of Keel's Lua runs on both Lua 5.4 and LuaJIT.
std = "max"
max_line_length = 120
exclude_files = { "build*/**", "node_modules/**" }

files["examples/love/**"] = { std = "luajit+love" }
files["examples/playdate/**"] = { globals = { "playdate" }, read_globals = { "keel", "import" } }
files["src/host/playdate/**"] = { globals = { "keel" }, unused_args = false }
files["tests/playdate/**"] = { globals = { "playdate", "keel", "import", "stand_in" } }
files["tests/lua/love_driver.lua"] = { std = "luajit+love", globals = { "love", "hero", "unspent", "TICK" } }
