local m = require("describe").module("tunables", "Values that the console, --set, `sim` and `tune` can change.", {
    set = "script",
    headers = { "tunable", "config" },
    include = "lua/script/services.h",
})

m:fn(
    "declare(group: string, fields: any) -> values: any",
    [[At the top level of a script: declares the tunables GROUP.NAME, and gives a table that always holds their values.
    Each field is like { 5, min = 0, max = 10, integer = true, help = "..." }, { true }, or
    { "easy", choices = { "easy", "hard" } }. `fields` may instead be a tuning, such as keel.jumper.tuning().]],
    "return keel_script_declare_group(lua, group, fields);"
)
