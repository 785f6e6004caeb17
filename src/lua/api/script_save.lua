local m = require("describe").module("save", "Values that outlast the program. Play never reads them.", {
    set = "script",
    include = "lua/script/services.h",
})

m:fn(
    "get(name: string, fallback: any?) -> value: any",
    "A copy of the saved value; `fallback` if there is none, or if no person is playing.",
    "return keel_script_save_get(lua, name, fallback);"
)
m:fn(
    "set(name: string, value: any?)",
    "Saves a number, a string, a boolean or a table of them; nil removes it. Does nothing unless a person is playing.",
    "keel_script_save_set(lua, name, value)"
)
m:fn("names() -> strings", "The name of every saved value.", "return keel_script_save_names(lua);")
