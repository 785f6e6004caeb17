-- Throws in every way that Lua can, each tick, since the browser's build has a mechanism of its own for that.
local keel = require("keel")

local game = { title = "Thrower", width = 400, height = 240, actions = { fail = "space" } }

local function nest(depth)
    if depth == 0 then
        error({ code = 7 })
    end
    local _, problem = pcall(nest, depth - 1)
    error({ code = problem.code + 1 })
end

local function overflow()
    return string.gsub("x", "x", overflow)
end

function game.init(state)
    state.sum, state.text = 0, ""
end

function game.tick(state)
    local count = coroutine.wrap(function()
        pcall(function()
            coroutine.yield(1)
            error("inside")
        end)
        coroutine.yield(2)
    end)
    local _, problem = pcall(nest, 20)
    state.sum = state.sum + problem.code + count() + count() + math.sin(state.sum) + math.random(9)
    state.text = string.format("%s %.3f %s", state.sum, state.sum / 3, select(2, pcall(string.rep)))
    state.overflowed = keel.game.ticks() % 100 == 0 and not pcall(overflow)
    if keel.input.pressed("fail") then
        error("pressed")
    end
end

function game.draw(state, canvas)
    canvas:clear(0x203040)
    canvas:text(state.text, 8, 8)
end

return game
