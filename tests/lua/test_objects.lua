-- The conventions of docs/lua-api.md.
local calls = require("calls")
local check = require("check")
local keel = require("keel")
local specimens = require("specimens")

local test, same, refused, host = check.test, check.same, check.refused, check.host
local unpack = table.unpack or unpack

test("a mistake names the argument or field, and the mend", function()
    local hero = keel.jumper.at(0, 0, 8, 8)
    refused("Nav expected, got Jumper", hero.fits, hero, hero)
    refused("Mover expected, got number; call a method with ':'", hero.place, 1, 2)
    refused("GridDesc expected, got nil", keel.grid.new)
    refused("number expected, got string", keel.math.sin, "1")
    refused("a Jumper has no field 'velocty_x'; the nearest is 'velocity_x'", function() return hero.velocty_x end)
    refused("Jumper.on_floor is read-only", function() hero.on_floor = true end)
    refused("no field 'jump_hieght'; the nearest is 'jump_height'", keel.jumper.tuning, { jump_hieght = 1 })
    refused("JumperTuning.run_speed must be a number from", keel.jumper.tuning, { run_speed = -1 })
    refused("'balanced', 'nimble' or 'fast' expected, got 'quick'", keel.craft.profile, "quick")
    refused("item 2 must be a Body", keel.body.step_all, { keel.body.at(0, 0, 0, nil, 1), hero }, 0, 0, 1)
end)

test("a question with no argument is a field", function()
    local grid, timer = keel.grid.new({ width = 5, height = 3, tile_size = 8 }), keel.timer.new(2)
    timer:step(0.5)
    same({ grid.width, grid.height, grid.tile_size, timer.running, timer.fraction }, { 5, 3, 8, true, 0.25 })
    refused("Timer.running is read-only", function() timer.running = false end)
end)

test("clamp, approach and lerp end on the very numbers that they were given", function()
    local clamp, approach, lerp = keel.math.clamp, keel.math.approach, keel.math.lerp
    same(table.concat({ clamp(7, 0, 3), clamp(-1, 0, 3), clamp(2, 0, 3), clamp(0.1, 0, 3) }, " "), "3 0 2 0.1")
    same({ approach(0, 0.1, 1), approach(0, 9, 0.1), approach(1, -9, 0.25) }, { 0.1, 0.1, 0.75 })
    same({ lerp(0.1, 0.7, 0), lerp(0.7, 0.1, 1), lerp(2, 4, 0.25) }, { 0.1, 0.1, 2.5 })
end)

test("a turned view finds what it covers", function()
    local sectors = keel.sectors.new(0, 0, 100, 100, 10, 2)
    sectors:build({ { x = 80, y = 49, width = 2, height = 2 }, { x = 49, y = 80, width = 2, height = 2 } })
    same(sectors:in_view(50, 50, 80, 10, 0), { 1 })
    same(sectors:in_view(50, 50, 80, 10, math.pi / 2), { 2 })
end)

test("a tuning may be nil, a table or an object, and a maker copies", function()
    local tuning = keel.spring.tuning({ frequency = 2, integrator = "rk4", rope = true })
    local copy = keel.spring.tuning(tuning)
    tuning.frequency = 3
    same({ copy.frequency, copy.integrator, copy.rope, copy.damping }, { 2, "rk4", true, keel.spring.tuning().damping })
    local function followed(given)
        return keel.spring.at(0):follow(given, 1, 0.1)
    end
    same(followed(copy), followed({ frequency = 2, integrator = "rk4" }))
    same(followed(nil), followed(keel.spring.tuning()))
    assert(followed(tuning) ~= followed(copy))
end)

test("every field takes back the value that it gives", function()
    for name, objects in pairs(specimens()) do
        for _, field in ipairs(calls.model.parts(calls.model.classes[name].fields)) do
            if not field.slot.constant then
                local value = objects[1][field.name]
                objects[1][field.name] = value
                same(objects[1][field.name], value)
            end
        end
    end
end)

test("every function gives what its annotation says", function()
    local model = calls.model
    for _, call in ipairs(calls.all(specimens())) do
        local arguments = call.arguments(specimens())
        local results, parts = { call.run(unpack(arguments, 1, arguments.n)) }, model.parts(call.fn.results)
        assert(#results <= #parts, call.name)
        for i, part in ipairs((results[1] ~= nil or #parts > 0 and not parts[1].optional) and parts or {}) do
            local kind, value = model.type(part.slot), results[i]
            local fits = value == nil and part.optional
                or kind.class and tostring(value) == "keel." .. kind.class.name
                or kind.choice and type(value) == "string"
                or (part.lua == "integer" or part.lua == "keel.Color") and type(value) == "number" and value % 1 == 0
                or (part.lua:find("%[%]$") or model.tables[part.slot.type]) and type(value) == "table"
                or part.lua == type(value)
            assert(fits, ("%s gave %s as %s"):format(call.name, tostring(value), part.name))
        end
    end
end)

test("a list that is filled again loses its old tail", function()
    local actors, list = keel.actors.new(4), { 7, 7, 7, 7 }
    local id = actors:add()
    assert(rawequal(actors:list(list), list))
    same(list, { id })
end)

test("no function makes garbage, unless it makes an object or a table", function()
    if jit then
        jit.off() -- its compiler allocates
    end
    local function makes(call)
        for _, part in ipairs(call.parts) do
            if part.name == "into" then
                return false
            end
        end
        local first = call.fn.results[1]
        local made = first and calls.model.type(first)
        return made and (made.class or made.read and made.c == "int" or first.type == "string")
            and call.fn.class ~= "Pack"
    end
    local measured = 0
    for _, call in ipairs(calls.all(specimens())) do
        if not makes(call) then
            local arguments = call.arguments(specimens())
            collectgarbage("stop")
            local before
            for round = 1, 3 do
                before = round == 3 and collectgarbage("count") or before
                call.run(unpack(arguments, 1, arguments.n))
            end
            assert(collectgarbage("count") == before, call.name .. " made garbage")
            collectgarbage("restart")
            measured = measured + 1
        end
    end
    assert(measured > 200)
end)

test("a part keeps its owner alive", function()
    local image = keel.import.folder("assets"):sheet("strip"):image()
    collectgarbage()
    collectgarbage()
    same(image:get_pixel(4, 0), 0x00FF00)
end)

if host then
    test("a hash follows an object's contents, and not its address or its history", function()
        local a, b = keel.grid.new({ width = 5, height = 3 }), keel.grid.new({ width = 5, height = 3 })
        a:set(1, 1, 4)
        assert(host.hash(a) ~= host.hash(b))
        a:set(1, 1, 0)
        same(host.hash(a), host.hash(b))
        local first, second = specimens(), specimens()
        for name, objects in pairs(first) do
            assert(host.hash(objects[1]) == host.hash(second[name][1]), name)
        end
    end)

    test("a pack's assets follow it through a reload, and their parts go stale", function()
        local old, new = keel.import.folder("assets"), keel.import.folder("assets")
        local pack, canvas, list = host.borrow(old), keel.canvas.new(4, 4), keel.draw_list.new(1)
        local sheet = pack:sheet("strip")
        local image = sheet:image()
        assert(rawequal(pack:sheet("strip"), sheet))
        list:add(sheet, 1, 2, 2)

        host.lend(pack, new)
        same(sheet.frame_count, 3)
        refused("this Image is stale", image.get_pixel, image, 0, 0)
        canvas:clear(0)
        list:flush(canvas)
        same(canvas:get_pixel(2, 2), 0)

        local other = keel.import.levels("assets/slopes.tmx")
        host.lend(pack, other)
        refused("this Sheet is stale", sheet.duration, sheet)
        host.lend(pack, new)
        same(sheet.frame_count, 3)
    end)
end
