-- Maps, grids and queries, against the files' text and slow references.
local check = require("check")
local keel = require("keel")

local test, same, near = check.test, check.same, check.near

local map = assert(keel.import.map("assets/slopes.tmx"))

test("a map reads as its file does", function()
    same({ map.width, map.height, map.tile_width, map.background }, { 8, 4, 16, 0x102030 })
    same({ map:properties().title, map:properties().wind, map:layers()[2].kind }, { "Slopes", 1.5, "objects" })
    local coin, route = map:objects("coin")[1], map:objects()[2]
    same({ coin.name, coin.x, coin.center_x, coin.layer, coin.source }, { "gold", 20, 24, 2, "slopes.tmx:24" })
    same({ coin.properties.glow, coin.properties.hidden, coin.properties.worth }, { 0xFFCC00, true, 5 })
    same(route.shape, "polyline")
    same(route.points, { 10, 5, 14, 13 })

    local index, flip_x, flip_y = map:tile_at("ground", 5, 2)
    local tile = map:tile(index)
    same({ flip_x, flip_y, tile.id, tile.class, tile.x }, { true, false, 1, "ramp", 16 })
    same(tile.properties.nav, "floor_0_100")
    same(map:image(tile.image):bytes():sub(1, 4), "\128\064\032\255")
    same(map:tile_at(1, 0, 0), nil)
    check.refused("slopes.tmx has no layer 'grond'; the nearest is 'ground'", map.tile_at, map, "grond", 0, 0)
end)

test("a file that cannot be read gives nil and its name", function()
    local missing, message = keel.import.map("assets/none.tmx")
    assert(not missing and message:find("assets/none.tmx", 1, true))
    same(keel.pack.from_bytes("KEELPACK, but no more"), nil)
end)

local function flood(grid, from_x, from_y)
    local width = grid.width
    local distances, queue = { [from_y * width + from_x] = 0 }, { { from_x, from_y } }
    for _, at in ipairs(queue) do
        for _, step in ipairs({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
            local x, y = at[1] + step[1], at[2] + step[2]
            if not grid:has(x, y, 1) and not distances[y * width + x] then
                distances[y * width + x] = distances[at[2] * width + at[1]] + 1
                queue[#queue + 1] = { x, y }
            end
        end
    end
    return distances
end

test("paths through a dungeon are as long as a flood says", function()
    local grid = keel.grid.new({ width = 48, height = 32 })
    local rooms = keel.dungeon.generate(grid, nil, 5)
    local goal_x, goal_y = rooms[1].center_x, rooms[1].center_y
    local distances, field, finder = flood(grid, goal_x, goal_y), keel.path_field.new(grid), keel.path.finder(grid)
    field:build(grid, { goal_x, goal_y })
    for i = 0, 48 * 32 - 1 do
        same(field:distance(i % 48, math.floor(i / 48)), distances[i])
    end
    assert(#rooms > 3)
    for i = 2, #rooms do
        local steps, length = finder:find(grid, rooms[i].center_x, rooms[i].center_y, goal_x, goal_y)
        same(length, distances[rooms[i].center_y * 48 + rooms[i].center_x])
        same({ #steps, steps[#steps - 1], steps[#steps] }, { 2 * length, goal_x, goal_y })
    end
    same(finder:find(grid, 0, 0, goal_x, goal_y), nil)
    check.refused("another size", field.build, field, keel.grid.new({ width = 4, height = 4 }), {})
end)

test("a wall hides what is behind it, and a crowd goes round it", function()
    local grid = keel.grid.from_map(map, "ground")
    local paths, vision, crowd = keel.path_field.new(grid), keel.vision_field.new(grid), keel.chaser.crowd(2)
    paths:build(grid, { 7, 2 })
    vision:update(grid, { 7, 2 })
    same({ vision:sees(1, 6, 0), vision:sees(1, 1, 2), (vision:at(7, 0)) }, { true, false, 1 })
    same({ crowd:add(8, 40), crowd:add(24, 40), crowd:add(8, 8) }, { 1, 2, nil })
    for _ = 1, 600 do
        crowd:step(grid, paths, vision, { { x = 120, y = 40, radius = 4 } }, 1 / 60)
    end
    same(crowd:near(120, 40, 30), { 2, 1 })
    same(vision:foes(grid, 1, crowd), { 1, 2 })
    local x = crowd:get(2)
    crowd:remove(1)
    same({ crowd.count, (crowd:get(1)) }, { 1, x })
end)

test("the index finds the pairs that trying them all does", function()
    local random, things, expected = keel.random.stream(3), {}, {}
    for i = 1, 200 do
        things[i] = { x = random:integer(0, 200), y = random:integer(0, 200), width = 12, height = 9 }
        for j = 1, i - 1 do
            if math.abs(things[i].x - things[j].x) < 12 and math.abs(things[i].y - things[j].y) < 9 then
                expected[#expected + 1] = j * 1000 + i
            end
        end
    end
    local sectors, triggers, found = keel.sectors.new(0, 0, 200, 200, 16, 200), keel.triggers.new(999), {}
    sectors:build(things)
    local list = sectors:pairs()
    for i = 1, #list, 2 do
        found[#found + 1] = list[i] * 1000 + list[i + 1]
    end
    table.sort(found)
    table.sort(expected)
    same(found, expected)

    triggers:update(list)
    sectors:build({ keel.mover.at(4, 8, 8, 8), { x = 20, y = 0, width = 4, height = 8, id = 9, layers = 2 } })
    triggers:update(sectors:pairs())
    same(#triggers:left(), #list)
    same(sectors:in_box(0, 0, 50, 50, 2), { 9 })
    same(sectors:on_ray(40, 4, -24, 4), { 9, 0.25, 1, 0.5 })
end)

test("a removed actor's handle stays dead when its slot is used again", function()
    local actors = keel.actors.new(1)
    local first = actors:add()
    same(actors:add(), nil)
    actors:remove(first)
    actors:end_tick()
    local second, slot = actors:add()
    same({ actors:is_alive(first), actors:is_alive(second), slot }, { false, true, 1 })
end)

test("a perfect maze has one door fewer than cells", function()
    local world, doors = keel.world_grid.new(3), 0
    keel.maze.build(world, { loops = 0, rooms = 0 }, 9, { { weight = 0 }, { weight = 1, dead_ends = true } })
    for y = -3, 3 do
        for x = -3, 3 do
            local north, east, south, west, variant = keel.maze.at(world, x, y)
            local own = (north and 1 or 0) + (east and 1 or 0) + (south and 1 or 0) + (west and 1 or 0)
            same(east, (select(4, keel.maze.at(world, x + 1, y))))
            same(variant, own == 1 and 2 or 1)
            doors = doors + own / 2
        end
    end
    near(doors, 48)
end)

test("a view covers the tiles under it, and blending counts neighbours", function()
    local cover = keel.view_cover.new(10, 20, 10)
    cover:update(10, 5, 18, 8, 0)
    same(#cover:tiles(), 2 * 3)
    cover:update(20, 5, 18, 8, 0)
    same(cover:entered(), { 2, 0, cover:slot(2, 0) })

    local blend = keel.autotile.new(keel.grid.from_map(map, "ground"), { terrain = 1, layout = "16_counting" })
    same({ blend:at(3, 2) }, { (2 + 4) % 4, 1, 1 }) -- east and south
    same(blend:at(0, 0), nil)
end)
