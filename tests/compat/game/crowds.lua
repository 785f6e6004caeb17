-- Calls the modules for things that come in numbers, and for what finds its own way.
local keel = require("keel")

local DT = 1 / 60

local function listed(list)
    return table.concat(list, " ")
end

local function check_paths(grid)
    local steps, length = keel.path.finder(grid, { moves = "four_way" }):find(grid, 1, 1, 3, 1)
    assert(listed(steps) == "2 1 3 1" and length == 2)
    local vision = keel.vision_field.new(grid, { radius = 4 })
    vision:update(grid, { 1, 1 })
    assert(vision:at(2, 2) == 1 and vision:sees(1, 2, 2) and not vision:at(7, 7))
end

local function check_chasers(grid)
    local crowd, traffic = keel.chaser.crowd(2), keel.traffic_field.new(grid)
    local paths = keel.path_field.new(grid, { has_costs = true })
    crowd:tune(1, { speed = 60, radius = 4 })
    assert(crowd:add(grid:center(6, 1)) == 1 and crowd.count == 1 and crowd.capacity == 2)
    for _ = 1, 180 do
        traffic:add_crowd(grid, crowd)
        traffic:settle()
        paths:build(grid, { 1, 1 }, traffic)
        crowd:step(grid, paths, nil, { { x = 24, y = 24, radius = 4 } }, DT)
    end
    assert(listed(crowd:near(24, 24, 20)) == "1")
end

local function check_meetings()
    local sectors, triggers = keel.sectors.new(0, 0, 128, 128, 32, 2), keel.triggers.new(2)
    sectors:build({ { x = 0, y = 0, width = 9, height = 9, id = 5 }, { x = 5, y = 5, width = 9, height = 9, id = 7 } })
    assert(triggers:update(sectors:pairs()) and listed(triggers:entered()) == "5 7")
    assert(triggers:update({}) and listed(triggers:left()) == "5 7" and #triggers:inside() == 0)
    assert(listed(sectors:in_view(12, 40, 60, 2, math.pi / 2)) == "7")
end

local function check_rolling(grid)
    local roller = keel.roller.at(64, 64)
    for _ = 1, 600 do
        roller:step({ radius = 4 }, 1, 0, 0, grid, 1, DT)
    end
    assert(math.abs(roller.x - 124) < 1 and roller.y == 64)

    local nav = keel.nav.new({ width = 8, height = 8, tile_width = 8, tile_height = 8 })
    local lift, balls = keel.platform.at(0, 40, 32, 4), { keel.ball.at(16, 8, 3) }
    for _ = 1, 600 do
        lift:move(0, 40)
        keel.ball.step_all(balls, { bounce = 0 }, { nav, lift }, DT)
    end
    assert(balls[1].y == 40 and balls[1].platform == 1)

    local motion = keel.integrator.motion({ velocity_x = 3 })
    motion:integrate("rk4", function() return 0, 8 end, 1)
    assert(math.abs(motion.x - 3) < 1e-3 and math.abs(motion.y - 4) < 1e-3)

    local swimmer = keel.swimmer.at(0, 50, 0, 1)
    swimmer:step(nil, { thrust = 1 }, { y = 0 }, DT)
    assert(swimmer.velocity_x > 0 and not swimmer.airborne)
end

local function check_dungeon()
    local grid = keel.grid.new({ width = 32, height = 32 })
    local room = keel.dungeon.generate(grid, nil, 1)[1]
    local autotile = keel.autotile.new(grid, { terrain = 1, layout = "16_counting" })
    assert(autotile:at(0, 0) and not autotile:at(room.center_x, room.center_y))
end

return function()
    local grid = keel.grid.new({ width = 8, height = 8, tile_size = 16 })
    assert(grid.width == 8 and grid.tile_size == 16)
    check_paths(grid)
    check_chasers(grid)
    check_meetings()
    check_rolling(grid)
    check_dungeon()
end
