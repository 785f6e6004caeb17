-- Calls each function of the modules that `modules` names with seeded jumbles of arguments, from each of the game's
-- functions. A call may fail, but with a message. Each must also succeed, or its checks were all that was tested.
local keel = require("keel")
local game = {
    actions = { shore = "space" },
    axes = { move = "left/right" },
    events = { "shore" },
    choices = { shore = { "shore" } },
}
keel.tunables.declare("a", { b = { true } })

local function fail()
    error("from a metamethod")
end

local looped, canvas = {}, nil
looped[1] = looped
local synth = { volume = 1, frequency = 400, decay = 1 }
local GOOD = {
    "shore", "move", "a.b", "info", 1, 1, 0.5, true, {}, { "x", "y" }, synth, keel.ghost.new(1),
    keel.game.assets():sound("beep"), { tracks = { { instrument = synth, notes = "C4" } } },
}
local BAD = {
    0 / 0, math.huge, -1, 0, 1e9, -1e9, 2 ^ 32, math.mininteger, 1e-30, false, "", "no\0such", ("%s\255"):rep(100),
    fail, looped, { fail }, { [{}] = 1 }, coroutine.create(fail), setmetatable({}, { __index = fail, __len = fail }),
    keel.jumper.tuning(), keel.mixer.synth(), keel.game.assets(), { volume = 0 / 0 }, { tracks = { 1 } },
    { tracks = { { instrument = 1, notes = "C4" } } }, { tempo = 1e9, tracks = { { instrument = {}, notes = "H9" } } },
    { b = { 1, min = 2, max = 0 / 0 } }, { b = { "x", choices = {} } }, { b = { "x", choices = { "y" } } },
}

-- These end the test of the place that they leave.
local LEAVING = { play = true, preview = true, go_to = true }

local function jumble()
    local arguments, spoiled = {}, math.random() < 0.5 and 0 or 0.5
    for i = 1, math.random(0, 5) do
        local pool = math.random() < spoiled and BAD or GOOD
        arguments[i] = pool[math.random(#pool + 1)]
    end
    if math.random(30) == 1 then
        arguments[math.random(2)] = canvas -- which is stale
    end
    return table.unpack(arguments, 1, 5)
end

-- So that a function's success does not hang on the seed.
local function takes_good_arguments(fn)
    for a = 0, #GOOD do
        for b = 0, #GOOD do
            for c = 0, #GOOD do
                if pcall(fn, GOOD[a], GOOD[b], GOOD[c]) then
                    return true
                end
            end
        end
    end
    return pcall(fn, "x", 1e9, 1e9, -1e9, 0) -- a slider's
end

local function call_all(leaving)
    for _, module in ipairs(require("modules")) do
        for name, fn in pairs(keel[module]) do
            local succeeded, allowed = false, (LEAVING[name] or false) == leaving
            for _ = 1, allowed and (name == "log" and 40 or 1500) or 0 do
                local ok, message = pcall(fn, jumble())
                assert(ok or type(message) == "string")
                succeeded = succeeded or ok
                if not ok and message:find("works only", 1, true) then
                    allowed = false
                    break
                end
            end
            if succeeded or allowed and takes_good_arguments(fn) then
                print(module .. "." .. name)
            end
        end
    end
end

local done = {}
local function once(place)
    if not done[place] then
        done[place] = true
        call_all(false)
    end
end

function game.menu()
    if done.menu then
        call_all(true)
        return keel.menu.play()
    end
    keel.menu.begin("page")
    print("menu.begin")
    once("menu")
end

function game.tick()
    if keel.game.ticks() == 8 then
        call_all(true)
    elseif keel.game.ticks() == 4 then
        once("tick")
    end
end

function game.draw(_, lent)
    canvas = lent
    if keel.game.ticks() == 3 then
        once("draw")
    end
end

for _, place in ipairs({ "autopilot", "animate" }) do
    game[place] = function()
        if keel.game.ticks() == 3 then
            once(place)
        end
    end
end

-- Declaring works only here.
for i = 1, 300 do
    if pcall(keel.tunables.declare, "group" .. i, (i % 2 == 0 and BAD or GOOD)[i // 2 % #BAD + 1]) and i < 20 then
        print("tunables.declare")
    end
end

return game
