-- Plays with a player's controls: behind the title, and for `keel sim`, `shot` and `tune`.
local keel = require("keel")
local rules = require("rules")

local ANY_DEPTH = 240

---@param state State
---@return boolean
local function crab_ahead(state)
    for _, crab in ipairs(state.crabs) do
        local distance = crab.body.x - state.hero.x
        if distance > 0 and distance < 36 and math.abs(crab.body.y - state.hero.y) < 24 then
            return true
        end
    end
    return false
end

---Runs right, and jumps at gaps, walls and crabs.
---@param state State
local function autopilot(state)
    local hero = state.hero
    local move, jump = 1, hero.rising
    if hero.on_floor then
        local gap = not rules.has_ground(hero.x + 4, hero.y - 8, ANY_DEPTH)
        -- It lets go between jumps, since only a new press counts.
        jump = (gap or hero.hit_right or crab_ahead(state)) and not keel.input.held("jump")
    elseif not hero.rising and rules.has_ground(hero.x, hero.y, ANY_DEPTH) then
        -- Coming down over ground, it brakes rather than fly past the far edge.
        move = rules.has_ground(hero.x + 24, hero.y, ANY_DEPTH) and 1 or -0.2
    end
    keel.input.set_axis("move", move)
    keel.input.hold("jump", jump)
end

return autopilot
