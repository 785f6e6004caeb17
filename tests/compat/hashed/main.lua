-- Each kind of plain value in `state`. Replays of games in Lua verify only while this hashes as it always has.
local keel = require("keel")

local rules = keel.tunables.declare("rules", { step = { 0.25, min = 0, max = 1 } })

return {
    init = function(state, level)
        state.random = keel.random.stream(level.seed)
        state.rolls, state.sum, state.name = {}, 0.5, "a"
    end,
    tick = function(state)
        state.rolls[#state.rolls + 1] = { face = state.random:integer(1, 6), even = #state.rolls % 2 == 0 }
        state.sum, state.name = state.sum + rules.step, state.name .. "b"
    end,
    autopilot = function() end,
    result = function(state)
        return #state.rolls >= 20 and "won" or nil
    end,
    draw = function() end,
}
