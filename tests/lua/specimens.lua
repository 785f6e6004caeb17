-- Objects of every class, for the tests that call every function. The first of each fit together, and the others are
-- made for something else: a grid of another size, a longer course.
local check = require("check")
local keel = require("keel")

local function import(kind, path)
    return assert(keel.import[kind](check.root .. path))
end

local RACES = "games/racer/assets/levels/"
local pack = import("folder", "tests/lua/assets")
local maps = { pack:map("slopes"), import("map", "games/platformer/assets/levels/caves.ldtk") }
local races = { import("map", RACES .. "bay.tmx"), import("map", RACES .. "slalom.tmx") }
local sheets = { pack:sheet("strip"), import("sheet", "games/platformer/assets/art/sprites.aseprite") }
local drawings = { pack:drawing("flag"), import("drawing", "games/porpoise/assets/boats/skiff.svg") }

local function each(list, make)
    local made = {}
    for i, item in ipairs(list) do
        made[i] = make(item, i)
    end
    return made
end

local function finished_lap(course)
    local progress = course:start(course:grid_position(1))
    for gate = 1, course.gate_count - 1 do
        local _, x, y, forward_x, forward_y = course:gate(gate)
        for _, side in ipairs({ 10, -10 }) do
            local at_x, at_y = x - forward_y * side, y + forward_x * side
            course:advance({ miss_limit = 0 }, progress, at_x - forward_x, at_y - forward_y, at_x + forward_x,
                at_y + forward_y, 0.1)
        end
    end
    return progress
end

return function()
    local grids = each({ { 12, 9, 16 }, { 5, 5, 1 }, { 40, 3, 8 }, { 9, 12, 16 } }, function(size)
        local grid = keel.grid.new({ width = size[1], height = size[2], tile_size = size[3] })
        grid:set(3, 2, 1)
        return grid
    end)
    local targets = { 1, 1, 4, 0 }
    local canvases = { keel.canvas.new(48, 32), keel.canvas.new(21, 50, "mono") }
    local courses = each(races, keel.course.from_map)
    local box, water = keel.shape.box(8, 4), keel.water.from_sea(nil, 1)
    local nav, platform = keel.nav.from_map(maps[1], "ground"), keel.platform.at(0, 8, 16, 4)
    local rider = keel.mover.at(8, 7, 4, 4)
    rider:move({ nav, keel.platform.at(90, 90, 1, 1), platform }, 0, 3)
    local sectors = keel.sectors.new(0, 0, 100, 100, 10, 4, 2)
    sectors:build({ rider, platform })
    local particles = keel.particles.new(16)
    particles:emit({ shape = "sprite" }, 4, 4)
    local outline = keel.vector.outline()
    outline:ellipse(8, 8, 6, 4)
    local actors = keel.actors.new(2)
    actors:add()
    local ghost = keel.ghost.new(2)
    ghost:record(0, 0, 0, 5, 5, 1, 1.5, 1.5)

    return {
        Actors = { actors },
        Animation = { keel.sheet.animation() },
        Autotile = each(grids, function(grid) return keel.autotile.new(grid, { terrain = 1 }) end),
        Backdrop = { keel.backdrop.new(sheets[1]:image()) },
        Ball = { keel.ball.at(20, 20, 4) },
        BallTuning = { keel.ball.tuning() },
        BitMatrix = { keel.bit_matrix.new(3, 2) },
        Body = { keel.body.at(1, 1, 0, box, 1), keel.body.at(2, 2, 1, nil, 0) },
        Burst = { keel.particles.burst() },
        Camera = { keel.camera.centered(48, 32) },
        Canvas = canvases,
        ChaserTuning = { keel.chaser.tuning() },
        Course = courses,
        CourseProgress = { courses[1]:start(0, 0), finished_lap(courses[1]), finished_lap(courses[2]) },
        CourseRules = { keel.course.rules() },
        Craft = { keel.craft.at(0, 0, 0), keel.craft.at(1, 0, 1) },
        CraftTuning = { keel.craft.tuning() },
        Crowd = each({ 3, 1 }, function(count)
            local crowd = keel.chaser.crowd(4)
            for i = 1, count do
                crowd:add(170 - 40 * i, 130 / i)
            end
            return crowd
        end),
        Drawing = drawings,
        DrawList = { keel.draw_list.new(2) },
        DungeonTuning = { keel.dungeon.tuning() },
        Floater = { keel.floater.at(5, 0, 0, box, 1) },
        FloaterTuning = { keel.floater.tuning() },
        Follow = { keel.follow.new(48, 32, 0, 0, 0, 0, 100, 100) },
        FollowTuning = { keel.follow.tuning() },
        Font = { keel.font.bold() },
        Ghost = { ghost },
        Gradient = { keel.vector.radial(8, 8, 8, { 0, 0xFF0000, 1, 0x0000FF }) },
        Grid = grids,
        Image = { maps[1]:image(1) },
        Jumper = { keel.jumper.at(20, 20, 8, 8) },
        JumperTuning = { keel.jumper.tuning() },
        Lighting = each(canvases, keel.lighting.new),
        Look = { keel.sprite.look({ outline = 0 }) },
        Map = { maps[1], maps[2], races[1] },
        Material = { keel.body.material() },
        MazeTuning = { keel.maze.tuning() },
        Motion = { keel.integrator.motion() },
        Mover = { rider },
        Nav = { nav, keel.nav.new({ width = 1, height = 1, tile_width = 1, tile_height = 1 }) },
        Outline = { outline, keel.vector.outline(1) },
        Pack = { pack },
        Particles = { particles },
        PathField = each(grids, function(grid, i)
            local field = keel.path_field.new(grid, { has_costs = true, moves = i == 3 and "cutting_corners" or nil })
            field:build(grid, targets)
            return field
        end),
        PathFinder = each(grids, function(grid) return keel.path.finder(grid) end),
        Platform = { platform },
        Random = { keel.random.stream(1) },
        RippleTuning = { keel.side_water.ripples() },
        Rival = { keel.rival.start(nil, 1, 1) },
        RivalTuning = { keel.rival.tuning() },
        Roller = { keel.roller.at(20, 20) },
        RollerTuning = { keel.roller.tuning() },
        Sea = { keel.water.sea() },
        Sectors = { sectors },
        Shape = { box, keel.shape.circle(3) },
        Sheet = sheets,
        SideWater = { keel.side_water.new(0, 0, 64, 32, 8, water) },
        Sight = each(grids, function(grid) return keel.sight.new(grid) end),
        Sound = { pack:sound("click") },
        Spring = { keel.spring.at(0) },
        SpringTuning = { keel.spring.tuning() },
        StackLook = { keel.sprite.stack_look({ shadow = 0, outline = 0 }) },
        Stream = { keel.stream.new(16, 32, 32) },
        Stroke = { keel.vector.stroke() },
        Swimmer = { keel.swimmer.at(0, 5, 0, 1) },
        SwimmerControls = { keel.swimmer.controls() },
        SwimmerTuning = { keel.swimmer.tuning() },
        TextStyle = { keel.font.style({ outline = 0 }) },
        Timer = { keel.timer.new(1) },
        TrafficField = each(grids, keel.traffic_field.new),
        TrafficTuning = { keel.traffic_field.tuning() },
        Transform = { keel.transform.new() },
        Triggers = { keel.triggers.new(2) },
        ViewCover = { keel.view_cover.new(16, 32, 32) },
        VisionField = each(grids, function(grid)
            local field = keel.vision_field.new(grid)
            field:update(grid, targets)
            return field
        end),
        Water = { keel.water.calm(), water },
        Waterline = { keel.side_water.waterline() },
        WaterStyle = { keel.water_draw.style() },
        WorldGrid = { keel.world_grid.new(3), keel.world_grid.new(0, "wide") },
    }
end
