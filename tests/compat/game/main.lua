-- A user's game, as it was written for the first release. Run right to the wall, and hop on the way.
local keel = require("keel")

local walker = keel.tunables.declare("walker", {
    stride = { 1, min = 1, max = 9, integer = true, help = "Units a tick" },
    gait = { "walk", choices = { "walk", "hop" } },
})
local legs = keel.tunables.declare("legs", keel.jumper.tuning({ jump_height = 10 }))
local blip = keel.mixer.synth({ volume = 0.3, frequency = 440, decay = 0.1 })
local nav, map, goal, particles

local game = {
    title = "Yard",
    rules = 1,
    width = 64,
    height = 48,
    levels = { "yard" },
    actions = { jump = "space pad_a" },
    axes = { move = "left/right pad_left_x" },
    events = { "jump" },
    metrics = { "distance", "jumps", "right_edge", "head_start" },
    choices = { start = { "line", "ahead" } },
    commands = {
        leap = {
            help = "Go this much further",
            run = function(state, distance)
                state.distance = state.distance + distance
            end,
        },
    },
    overlays = {
        nav = {
            draw = function(_, canvas)
                nav:debug_draw(canvas)
            end,
        },
    },
}

function game.load(level)
    map, nav, goal = level.map, keel.nav.from_map(level.map, "ground"), level.map:properties().goal
    for _, checks in ipairs({ "modules", "crowds", "scenery" }) do
        require(checks)(keel.game.assets())
    end
end

function game.init(state, level)
    local start = level.map:objects("start")[1]
    state.hero = keel.jumper.at(start.center_x, 24, 4, 6)
    state.head_start = level.choices.start == "ahead" and 20 or 0
    state.distance, state.jumps = state.head_start, 0
end

function game.tick(state, dt)
    local move, pressed = keel.input.axis("move"), keel.input.pressed("jump")
    if state.hero:step(legs, move, 0, pressed, keel.input.held("jump"), nav, dt) then
        state.jumps = state.jumps + 1
        keel.game.emit("jump", state.hero.x, state.hero.y)
    end
    state.distance = state.distance + (move > 0 and walker.stride or 0)
end

function game.autopilot()
    keel.input.set_axis("move", 1)
    keel.input.hold("jump", keel.game.ticks() == 10)
end

function game.result(state)
    if state.distance >= goal then
        local x, _, width = state.hero:rect()
        return "won",
            { distance = state.distance, jumps = state.jumps, right_edge = x + width, head_start = state.head_start }
    end
end

function game.start_view()
    particles = keel.particles.new(16)
end

function game.on_event(state, name, x, y)
    assert(name == "jump")
    particles:emit({ count = 4 }, x, y)
    keel.mixer.play_synth(blip)
    keel.mixer.play(keel.game.assets():sound("sounds/blip"))
    keel.input.rumble(0.5)
    if keel.game.is_fair() then
        keel.save.set("jumps", math.max(keel.save.get("jumps", 0), state.jumps))
    end
end

function game.animate(_, dt)
    particles:step(dt)
end

function game.draw(state, canvas, fraction)
    canvas:clear(0x000000)
    map:draw(canvas)
    keel.game.assets():sheet("art/hero"):draw(canvas, nil, 1, state.hero:blend(fraction))
    particles:draw(canvas, nil, fraction)
    if not keel.game.is_behind_menu() then
        canvas:text("Jumps " .. state.jumps, 0, 36)
    end
end

function game.menu()
    keel.menu.begin("title")
    if keel.menu.button("Start ahead") then
        keel.menu.choose("start", "ahead")
        keel.menu.play()
    end
    keel.menu.standard_rows()
end

return game
