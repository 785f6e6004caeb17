-- Every bound function, with arguments that it accepts.
local check = require("check")
local keel = require("keel")

local model = check.model()
local calls = { model = model }

local function nothing() end

local function things()
    return { { x = 1, y = 2, width = 3, height = 4, radius = 2 } }
end

local BY_TYPE = {
    boolean = function() return false end,
    string = function() return "strip" end,
    text = function() return "Hi" end,
    bytes = function() return "KEELPACK" end,
    layer = function() return "ground" end,
    tag = nothing,
    points = function() return { 0, 0, 8, 0, 8, 8 } end,
    cells = function() return { 1, 1 } end,
    integers = function() return { 1, 1, 1, 1, 1, 1, 1, 1 } end,
    numbers = function() return { 0, 0xFF, 1, 0xFF00 } end,
    table = things,
    Blocker = things,
    PartPose = function(pool) return { { part = "cloth", transform = pool.Transform[1], tint = 0xFF } } end,
    terrain = function(pool) return { pool.Nav[1], pool.Platform[1] } end,
    paint = function(pool) return pool.Gradient[1] end,
    pen = function(pool, position) return position == 1 and pool.Canvas[1] or pool.Camera[1] end,
    walls = function(pool, position) return position == 1 and pool.Grid[1] or 1 end,
    ["function"] = function() return function() return 1, 2 end end,
    NavDesc = function() return { width = 4, height = 4, tile_width = 8, tile_height = 8 } end,
    GridDesc = function() return { width = 4, height = 4 } end,
    WaveDesc = function() return { length = 40 } end,
    AutotileDesc = function() return { terrain = 1 } end,
}

-- Where the usual value would be refused.
local BY_NAME = {
    ["Pack:map name"] = "slopes",
    ["Pack:image name"] = "tiles",
    ["Pack:font name"] = "tiny",
    ["Pack:sound name"] = "click",
    ["Pack:drawing name"] = "flag",
    ["Drawing:draw_part name"] = "cloth",
    ["maze.build variants"] = { { weight = 1 } },
}

local function good(pool, call, part)
    local slot = part.slot
    local kind = model.type(slot)
    if BY_NAME[call.name .. " " .. slot.name] then
        return BY_NAME[call.name .. " " .. slot.name]
    elseif call.name == "course.from_map" then
        return pool.Map[3]
    elseif BY_TYPE[slot.type] then
        return BY_TYPE[slot.type](pool, part.position)
    elseif kind.choice then
        return kind.choice.names[1]
    elseif kind.class and kind.class.plain then
        return {}
    elseif kind.class then
        return slot.list and { pool[slot.type][1] } or pool[slot.type][1]
    end
    return 1
end

-- A call has a name, `run`, its `parts`, and `arguments(pool)`, which gives a list with a count `n`.
function calls.all(pool)
    local list = {}
    for _, fn in ipairs(model.functions()) do
        if fn.module.set ~= "script" then
            local call = { fn = fn, parts = model.arguments(fn) }
            if fn.class then
                call.name, call.run = fn.class .. ":" .. fn.name, pool[fn.class][1][fn.name]
                table.insert(call.parts, 1, { name = "self", slot = { name = "self", type = fn.class }, position = 1 })
            else
                call.name, call.run = fn.module.name .. "." .. fn.name, keel[fn.module.name][fn.name]
            end
            function call.arguments(objects)
                local arguments = { n = #call.parts }
                for i, part in ipairs(call.parts) do
                    arguments[i] = good(objects, call, part)
                end
                return arguments
            end
            list[#list + 1] = call
        end
    end
    return list
end

return calls
