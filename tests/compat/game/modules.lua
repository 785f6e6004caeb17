-- Calls the modules. Each check is something that the reference promises, whatever the defaults become.
local keel = require("keel")

local DT = 1 / 60
local RED, GREEN, BLUE, WHITE = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF

local function near(actual, expected, tolerance)
    if math.abs(actual - expected) > (tolerance or 1e-3) or actual ~= actual then
        error(("%s is no longer %s"):format(actual, expected), 2)
    end
end

local function check_base()
    near(keel.math.length(3, 4), 5)
    near(keel.math.sin(math.pi / 2), 1)
    near(keel.math.wrap(-1, 10), 9)
    near(keel.ease.finish("bounce", 1), 1)
    near(keel.noise.at(1, 2, 3), 0)
    assert(keel.seed.to_text(keel.seed.from_text("ember")) == "EMBER")
    assert(keel.random.stream(7, 1):bits() == 3011911931)
    assert(keel.color.rgb(1, 0, 0) == RED)
    local timer = keel.timer.new(0.5)
    assert(not timer:step(0.25) and timer:step(0.25) and not timer.running)
end

local function check_water()
    local water = keel.water.calm()
    water:add_wave({ length = 100, height = 4, speed = 25, direction = 0 })
    near(water:height(25, 0), 4, 0.01)
    water:step(1)
    near(water:height(50, 0), 4, 0.01)

    local sea, hull = keel.side_water.new(0, 100, 400, 200, 8), keel.shape.box(40, 10)
    local boat, tuning = keel.floater.at(200, 90, 0, hull, 1), keel.floater.tuning({ density = 0.5 })
    local line = sea:line(200, 40)
    for _ = 1, 1800 do
        boat:step(tuning, hull, line, DT)
    end
    near(boat.submerged, 0.5, 0.05)

    local craft = keel.craft.at(0, 0, 0)
    craft:step(keel.craft.profile("nimble"), 0, 1, DT)
    assert(craft:blend(1) > 0 and not craft.airborne)
end

local function check_motion(map)
    local nav, box = keel.nav.from_map(map, "ground"), keel.mover.at(12, 8, 4, 4)
    box:move(nav, 0, 100)
    assert(box.y == 24 and box.on_floor and box:fits(nav))

    local disc = keel.shape.circle(5)
    local a, b = keel.body.at(0, 0, 0, disc, 1), keel.body.at(9, 0, 0, disc, 1)
    a:push(100, 0, 0, 0)
    a:bounce(disc, b, disc, { bounce = 1 })
    near(b:velocity_at(9, 0), 100, 0.01)

    local zoom = keel.spring.at(0)
    for _ = 1, 1200 do
        zoom:follow(nil, 2, DT)
    end
    near(zoom.value, 2, 0.01)
end

-- A wall down column 8, open only in the last row.
local function check_fields()
    local grid = keel.grid.new({ width = 16, height = 16, tile_size = 16 })
    grid:fill(8, 0, 1, 15, 1)
    local paths = keel.path_field.new(grid, { blocked_by = 1, moves = "four_way" })
    paths:build(grid, { 2, 0 })
    assert(paths:distance(12, 0) == 40)
    local sight = keel.sight.new(grid, { blocked_by = 1, radius = 12 })
    sight:cast(grid, 2, 0)
    assert(sight:sees(5, 0) and not sight:sees(12, 0))
end

local function check_worlds()
    local actors = keel.actors.new(2)
    local first = actors:add()
    actors:remove(first)
    actors:end_tick()
    assert(actors:add() ~= first and actors.count == 1 and not actors:is_alive(first))

    local sectors = keel.sectors.new(0, 0, 256, 256, 32, 2)
    sectors:build({ { x = 0, y = 0, width = 9, height = 9 }, { x = 90, y = 90, width = 9, height = 9 } })
    assert(#sectors:in_box(80, 80, 40, 40) == 1)

    local world = keel.world_grid.new(4)
    keel.maze.build(world, nil, 3)
    assert(world:id(0, 0) > 0 and world:id(5, 0) == 0)
    local flags = keel.bit_matrix.new(4, 2)
    flags:set(-4, 4, 3)
    assert(flags:get(-4, 4) == 3)
end

local function check_drawing(pack)
    local canvas, camera = keel.canvas.new(64, 48), keel.camera.centered(64, 48)
    local sheet = pack:sheet("art/hero")
    canvas:clear(0)
    pack:map("levels/yard"):draw(canvas)
    sheet:draw(canvas, camera, sheet:frame_at(nil, 0.3), 0, -10)
    pack:drawing("art/kite"):draw(canvas)
    canvas:text("A", 20, 40, { color = WHITE }, pack:font("fonts/block"))
    canvas:fill_circle(40, 40, 5, GREEN)
    canvas:image(pack:image("art/tiles"), 0, 36)
    assert(canvas:get_pixel(4, 28) == RED and canvas:get_pixel(32, 14) == BLUE and canvas:get_pixel(8, 5) == GREEN)
    assert(canvas:get_pixel(21, 41) == WHITE and canvas:get_pixel(40, 40) == GREEN and canvas:get_pixel(12, 40) == BLUE)

    local disc = keel.vector.outline()
    disc:ellipse(54, 40, 4, 4)
    disc:fill(canvas, nil, nil, RED)
    assert(canvas:get_pixel(54, 40) == RED)
end

return function(pack)
    check_base()
    check_water()
    check_motion(pack:map("levels/yard"))
    check_fields()
    check_worlds()
    check_drawing(pack)
end
