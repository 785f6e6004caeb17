-- How things move, against arithmetic.
local check = require("check")
local keel = require("keel")

local test, same, near = check.test, check.same, check.near
local DT = 1 / 60

local nav = keel.nav.from_map(assert(keel.import.map("assets/slopes.tmx")), "ground")

test("maths agrees with Lua's", function()
    near(keel.math.sin(2), math.sin(2), 1e-6)
    near(keel.math.atan2(1, -1), 3 * math.pi / 4, 1e-6)
    near(keel.math.distance(1, 2, 4, 6), 5)
    near(select(2, keel.math.rotate(2, 0, math.pi / 2)), 2)
    near(keel.ease.start("quadratic", 0.5), 0.25)
    near(keel.ease.finish("quadratic", 0.5), 0.75)
    same({ keel.math.overlaps(0, 0, 2, 2, 1, 1, 2, 2), keel.math.overlaps(0, 0, 2, 2, 2, 0, 2, 2) }, { true, false })
    same(keel.seed.to_text(keel.seed.from_text("ember")), "EMBER")
end)

test("half a second is thirty ticks", function()
    local timer, ticks = keel.timer.new(0.5), 1
    while not timer:step(DT) do
        ticks = ticks + 1
    end
    same(ticks, 30)
end)

test("a die is fair, and a shuffle keeps every item", function()
    local random, counts, list = keel.random.stream(7), { 0, 0, 0, 0, 0, 0 }, { 1, 2, 3, 4, 5, 6, 7, 8 }
    for _ = 1, 6000 do
        local face = random:integer(1, 6)
        counts[face] = counts[face] + 1
    end
    for _, count in ipairs(counts) do
        near(count, 1000, 120) -- four standard deviations
    end
    random:shuffle(list)
    assert(table.concat(list) ~= "12345678")
    table.sort(list)
    same(table.concat(list), "12345678")
end)

test("a mover follows the map's hill up and down", function()
    local mover = keel.mover.at(24, 48, 8, 8)
    for _ = 1, 90 do
        mover:move(nav, 1, 1, true)
        assert(mover.on_floor)
        if mover.x < 60 or mover.x > 84 then
            same(mover.y, 48 - math.max(0, math.min(mover.x - 48, 96 - mover.x)))
        end
    end
    same({ mover:rect() }, { 110, 40, 8, 8 })
    same({ nav:get(5, 2) }, { "floor", 1, 0, 0 })
    same({ nav:ray(8, 0, 8, 96) }, { 0.5, 8, 48, 0, -1, 0, 3 })
    same(nav:ray(0, 0, 100, 0), nil)
end)

test("a platform carries its rider", function()
    local lift, rider = keel.platform.at(0, 16, 16, 4), keel.mover.at(8, 15, 4, 4)
    local terrain = { nav, lift }
    rider:move(terrain, 0, 2)
    lift:move(3, 10)
    rider:move(terrain, 0, 1)
    same({ rider.x, rider.y, rider.platform }, { 11, 10, 1 })
end)

test("a jump is as high as it is tuned", function()
    local hero, top, landed = keel.jumper.at(16, 48, 8, 8), 48, false
    local tuning = keel.jumper.tuning({ jump_height = 40 })
    hero:step(tuning, 0, 0, false, false, nav, DT)
    assert(hero:step(tuning, 0, 0, true, true, nav, DT))
    while not landed do
        landed = select(2, hero:step(tuning, 0, 0, false, true, nav, DT))
        top = math.min(top, hero.y)
    end
    near(48 - top, 40, 0.5)
end)

test("a batch does what its calls would", function()
    local balls, twins = {}, {}
    for i = 1, 5 do
        balls[i], twins[i] = keel.ball.at(45 + 8 * i, 10, 3), keel.ball.at(45 + 8 * i, 10, 3)
    end
    for _ = 1, 40 do
        keel.ball.step_all(balls, nil, nav, DT)
        for i, twin in ipairs(twins) do
            twin:step(nil, nav, DT)
            same({ balls[i].x, balls[i].y }, { twin.x, twin.y })
        end
    end
    assert(balls[1].x < 53)
end)

test("bodies fall by g t squared over two, and equal ones trade speeds", function()
    local disc = keel.shape.circle(1)
    local a, b = keel.body.at(0, 0, 0, disc, 1), keel.body.at(1.9, 0, 0, disc, 1)
    for _ = 1, 60 do
        keel.body.step_all({ a, b }, 0, 10, DT)
    end
    near(a.y, 5, 0.1)
    a.velocity_x = 4
    near(a:bounce(disc, b, disc, { bounce = 1, friction = 0 }), 4)
    near(a.velocity_x, 0)
    near(b.velocity_x, 4)
    near(keel.shape.polygon({ 0, 0, 4, 0, 0, 3 }).area, 6)
    near(disc:collide(0, 0, 0, disc, 1.5, 0, 0), 0.5)
end)

test("forces written in Lua swing a mass as a cosine", function()
    local motion = keel.integrator.motion({ x = 1 })
    for _ = 1, 60 do
        motion:integrate("rk4", function(x, y) return -x, -y end, DT)
    end
    near(motion.x, math.cos(1))
end)

test("a roller stops at a wall, whether a grid or a function says where that is", function()
    local grid = keel.grid.new({ width = 4, height = 4, tile_size = 16 })
    for _, walls in ipairs({ { grid, 1 }, { function(x) return x >= 4 end, 16 } }) do
        local ball = keel.roller.at(32, 32)
        for _ = 1, 300 do
            ball:step({ radius = 5 }, 1, 0, 0, walls[1], walls[2], DT)
        end
        near(ball.x, 59, 0.1)
    end
end)

test("a wave is a sine", function()
    local water = keel.water.calm()
    water:add_wave({ length = 100, height = 2, speed = 10 })
    water:step(1)
    near(water:height(30, 7), 2 * math.sin(2 * math.pi * 20 / 100), 1e-3)
    near(select(2, water:surface(10, 0)), 2 * 2 * math.pi / 100, 1e-3)
end)

test("a hull floats as deep as its density says", function()
    local water, hull = keel.side_water.new(0, 0, 200, 100, 8), keel.shape.box(40, 10)
    local boats = { keel.floater.at(100, -5, 0, hull, 1) }
    for _ = 1, 900 do
        keel.floater.step_all(boats, { density = 0.3 }, hull, water, DT)
    end
    near(boats[1].y + 5, 3, 0.05)
end)

test("a swimmer that heads up leaps, and then dives", function()
    local swimmer, events = keel.swimmer.at(0, 60, -math.pi / 2, 1), {}
    for _ = 1, 200 do
        local leapt, dived = swimmer:step(nil, swimmer:aim(0, swimmer.airborne and 0 or -1), nil, DT)
        events[#events + 1] = leapt and "leapt" or dived and "dived" or nil
    end
    same({ events[1], events[2] }, { "leapt", "dived" })
end)

test("a rival finishes a race", function()
    local course = keel.course.from_map(assert(keel.import.map(check.root .. "games/racer/assets/levels/bay.tmx")))
    local x, y = course:grid_position(1)
    local kind, _, _, forward_x, forward_y = course:gate(course.gate_count)
    local craft, progress = keel.craft.at(x, y, keel.math.atan2(forward_y, forward_x)), course:start(x, y)
    local rival, ticks = keel.rival.start(nil, 1, 1), 0
    while progress.status == "racing" and ticks < 20000 do
        local steer, throttle = rival:drive(nil, course, progress, craft, nil, DT)
        x, y, ticks = craft.x, craft.y, ticks + 1
        craft:step(nil, steer, throttle, DT)
        course:advance({ laps = 1 }, progress, x, y, craft.x, craft.y, DT)
    end
    same({ kind, progress.status, progress.laps }, { "finish", "finished", 1 })
    near(progress.total, ticks * DT, 2 * DT)
end)

test("a ghost is where its racer was", function()
    local ghost = keel.ghost.new(2)
    for tick = 1, 60 do
        ghost:record(tick - 1, 5, 0, tick, 5, 0, tick * DT, DT)
    end
    near(ghost:pose_at(0.55), 33, 0.25)
    same(ghost:pose_at(1.5), nil)
end)
