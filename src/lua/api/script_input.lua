local m = require("describe").module("input", "What the players do, by the names in `actions` and `axes`.", {
    set = "script",
    headers = { "input", "controls" },
    include = "lua/script/services.h",
})

local PLAYER = "player: index(1, 4) = 1"

m:fn(
    "held(action: string, " .. PLAYER .. ") -> boolean",
    "True while the action is down.",
    "keel_input_held(keel_script_input(lua), player, keel_script_action(lua, action))"
)
m:fn(
    "pressed(action: string, " .. PLAYER .. ") -> boolean",
    "True if the action went down since the last tick, even if it came up again.",
    "keel_input_pressed(keel_script_input(lua), player, keel_script_action(lua, action))"
)
m:fn(
    "axis(axis: string, " .. PLAYER .. ") -> number",
    "From -1 to 1.",
    "keel_input_axis(keel_script_input(lua), player, keel_script_axis(lua, axis))"
)
m:fn(
    "pointer() -> at: cell, held: boolean, pressed: boolean",
    "The mouse or the first finger, in canvas pixels.",
    [[keel_pointer pointer = keel_script_input(lua)->pointer;
    at = (keel_cell){pointer.x, pointer.y}; held = pointer.held != 0; pressed = pointer.pressed != 0;]]
)
m:fn(
    "hold(action: string, held: boolean!, " .. PLAYER .. ")",
    "In `autopilot`: holds an action down, or lets it go. It stays so until told otherwise.",
    "keel_input_hold(keel_script_steered(lua), player, keel_script_action(lua, action), held)"
)
m:fn(
    "set_axis(axis: string, value: number, " .. PLAYER .. ")",
    "In `autopilot`: leans an axis, from -1 to 1.",
    "keel_input_set_axis(keel_script_steered(lua), player, keel_script_axis(lua, axis), value)"
)
m:fn("set_pointer(at: cell, held: boolean)", "In `autopilot`: moves the pointer.", "keel_script_point(lua, at, held)")
m:fn(
    "hint(text: string) -> string",
    [[In `draw` and `menu`: the text, with each {action} or {axis} replaced by its control on the device in hand, as are
    {accept}, {pause} and {restart}. "{jump}: jump" gives "Space: jump" or "A: jump".]],
    "lua_pushstring(lua, keel_controls_hint(keel_script_controls(lua), text).text); return 1;"
)
m:fn(
    "rumble(strength: number(0, 1), " .. PLAYER .. ")",
    "In `on_event` and `animate`: shakes a gamepad briefly.",
    "keel_script_stage(lua)->rumble[player] = strength"
)
