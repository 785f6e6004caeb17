-- A game that does all that might upset a snapshot: garbage, closures, coroutines, sets of tables, Keel's objects,
-- play data outside `state`, changes of level, and drawing that allocates and draws random numbers.
local keel = require("keel")
local game = { actions = { act = "space" }, events = { "born" }, levels = { "shore" } }
local tuning = keel.tunables.declare("churn", { births = { 3, min = 1, max = 9, integer = true } })
local nav, spawner, hidden = nil, nil, 0

function game.load(level)
    nav = keel.nav.from_map(level.map, "ground")
end

function game.init(state, level)
    state.rounds, state.things, state.log = level.carry.rounds or 0, {}, ""
    state.hero = keel.jumper.at(72, 100, 10, 14)
    state.itself = state
    spawner = coroutine.wrap(function()
        while true do
            for key in pairs(state) do
                coroutine.yield(key)
            end
        end
    end)
end

function game.tick(state, dt)
    local acting = keel.input.held("act")
    hidden = hidden + (acting and 3 or 1)
    for _ = 1, tuning.births do
        local life = math.random(40)
        state.things[{ name = spawner() .. hidden, angle = math.sin(hidden) }] = function()
            life = life - 1
            return life
        end
        keel.game.emit("born")
    end
    local names = {}
    for thing, age in pairs(state.things) do
        names[#names + 1] = thing.name
        if age() == 0 then
            state.things[thing] = nil
        end
    end
    table.sort(names, function(a, b)
        return #a < #b
    end)
    state.log = table.concat(names, ",")
    state.hero:step(nil, acting and 1 or -0.2, 0, keel.input.pressed("act"), acting, nav, dt)
    if keel.game.ticks() == 200 then
        keel.game.go_to("shore", { rounds = state.rounds + 1 })
    end
end

function game.autopilot()
    keel.input.hold("act", math.random(2) == 1)
end

function game.draw(state, canvas)
    for thing in pairs(state.things) do
        canvas:text(tostring({}) .. thing.name, math.random(400), math.random(240))
        if math.random(10) == 1 then
            break
        end
    end
    next(state)
end

return game
