-- A game whose replay and save are stored. It plays with all that Keel promises to keep the same in Lua, and with no
-- module that a later release might mend.
local keel = require("keel")

local rules = keel.tunables.declare("rules", {
    step = { 0.1, min = 0, max = 1 },
    dice = { 2, min = 1, max = 9, integer = true },
    loud = { true },
    mode = { "easy", choices = { "easy", "hard" } },
})

local KEPT = { best = 12, time = 0.1, name = "Zoë\0", done = false, [2.5] = { "a", { math.mininteger } } }

local game = {
    actions = { roll = "space" },
    axes = { lean = "left/right" },
    choices = { hero = { "knight", "thief" } },
    metrics = { "round" },
}

local function is_alike(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then
        return a == b and math.type(a) == math.type(b)
    end
    for key, value in pairs(a) do
        if not is_alike(value, b[key]) then
            return false
        end
    end
    return true
end

function game.init(state, level)
    state.level, state.hero, state.carry = level.name, level.choices.hero, level.carry
    state.round, state.rolls, state.bag, state.sum = level.carry.round or 1, {}, {}, 0
    state.itself = state
end

function game.tick(state)
    for _ = 1, keel.input.pressed("roll") and rules.dice or 0 do
        state.rolls[#state.rolls + 1] = { face = math.random(6), tick = keel.game.ticks() }
        state.bag["k" .. math.random(20)], state.bag[math.random(20)] = math.random(), rules.loud
    end
    table.sort(state.rolls, function(a, b)
        return a.face < b.face
    end)
    state.order = rules.mode
    for key in pairs(state.bag) do
        state.order = state.order .. key
    end
    local x = state.sum + rules.step + keel.input.axis("lean") + keel.input.pointer()
    state.sum = math.sin(x) + math.exp(math.cos(x)) + math.log(x * x + 1) + math.atan(x, 2)
    if keel.game.ticks() == 50 and state.round == 1 then
        keel.game.go_to(state.level, { round = 2, sum = state.sum, rolls = state.rolls })
    end
end

function game.autopilot()
    local ticks = keel.game.ticks()
    keel.input.hold("roll", ticks % 7 == 0)
    keel.input.set_axis("lean", ticks % 5 / 4)
    keel.input.set_pointer(ticks // 10, 3, false)
end

function game.result(state)
    if state.round == 2 and keel.game.ticks() == 50 then
        return "won", { round = state.round }
    end
end

function game.draw() end

function game.menu(_, _, fresh)
    if not fresh then
        return
    end
    local ghost = keel.ghost.new(2)
    if keel.save.get_ghost("lap", ghost) then
        local x, y = ghost:pose_at(0.5)
        assert(math.abs(x - 50) < 0.5 and math.abs(y - 10) < 0.5, "the ghost has moved")
        assert(is_alike(KEPT, keel.save.get("table")) and keel.save.get("number") == 7, "a saved value has changed")
        print("the save was read")
    else
        ghost:record(0, 0, 0, 100, 20, 0, 1, 1)
        keel.save.set_ghost("lap", ghost)
        keel.save.set("table", KEPT)
        keel.save.set("number", 7)
        print("the save was written")
    end
end

return game
