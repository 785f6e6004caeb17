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
m:fn(
    "get_ghost(name: string, ghost: Ghost) -> boolean",
    "Fills a ghost with a saved one. False, with the ghost left empty, if there is none.",
    "keel_ghost_load(ghost, keel_script_save_to_read(lua), name) == KEEL_OK"
)
m:fn(
    "set_ghost(name: string, ghost: Ghost) -> boolean",
    "Saves a ghost. False if the save has no room.",
    "keel_ghost_store(ghost, keel_script_save_to_write(lua, name), name) == KEEL_OK"
)
m:fn("names() -> strings", "The name of every saved value.", "return keel_script_save_names(lua);")
