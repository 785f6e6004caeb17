-- Calls every bound function with bad arguments. Each call may fail with a message, but must come back.
-- KEEL_ROUNDS lengthens the random part, KEEL_SEED changes it, and KEEL_TRACE prints each call first.
local calls = require("calls")
local check = require("check")
local keel = require("keel")
local specimens = require("specimens")

local model, test = calls.model, check.test
local unpack = table.unpack or unpack
local all = calls.all(specimens())
local tracing = os.getenv("KEEL_TRACE")

local function try(call, arguments)
    if tracing then
        local shown = {}
        for i = 1, arguments.n do
            shown[i] = tostring(arguments[i])
        end
        io.stderr:write(("%.3f %s(%s)\n"):format(os.clock(), call.name, table.concat(shown, ", "):sub(1, 300)))
    end
    local ok, message = pcall(call.run, unpack(arguments, 1, arguments.n))
    assert(ok or type(message) == "string", call.name)
    return ok, message
end

local NOT_NUMBERS = { 0 / 0, math.huge, -math.huge, 1e39, 2 ^ 53, -2 ^ 63 }
local NEVER_RIGHT = { coroutine.create(print), io.stdout }
local EXTREMES = { 0, -1, 0.5, 2, 3, 17, 255, 1e-30, -1e-3, 99999, -1e5, 1e9, -1e9, 2 ^ 31, 2 ^ 32 - 1 }

local function odd_values(pool)
    local function fail() error("from a callback") end
    local holes = { 1, 2, 3, 4 }
    holes[2] = nil
    local far = { x = 1e9, y = -1e9, width = 1e9, height = -1, radius = 1e9, frame = 1, angle = 1e9 }
    return {
        true, "", "12", "no\0such", ("%s\255"):rep(500), fail, function() return 0 / 0, 1e30 end, {}, holes,
        { 1e9, -1e9, -1e9, 1e9, 0, 1e9 }, { 0 / 0, 1 }, { 1 }, { {} }, { far, far }, { { x = "1" } }, { [{}] = 1 },
        { width = 1e9 }, { pool.Nav[1], 1 }, { pool.Platform[1] }, { pool.Body[1], pool.Body[1] }, { pool.Grid[1] },
        { line = fail, circle = 1, fill = fail, text = fail }, { x = -1e9, y = -1e9, width = 1e9, height = 1e9 },
        setmetatable({}, { __index = fail, __newindex = fail, __len = fail }), pool.Timer[1], pool.Nav[2],
    }
end

local function is_number(part)
    local kind = model.type(part.slot).lua[part.position]
    return kind == "number" or kind == "integer" or kind == "keel.Color"
end

test("every class has specimens, and every function accepts the good arguments that the bad ones start from", function()
    local pool = specimens()
    for name, class in pairs(model.classes) do
        assert(pool[name] or class.plain or class.module.set == "script", "specimens.lua has no " .. name)
    end
    for _, call in ipairs(all) do
        local ok, message = try(call, call.arguments(specimens()))
        assert(ok, ("%s: %s"):format(call.name, message))
    end
end)

test("NaN, infinity, huge numbers and foreign objects are refused wherever they are given", function()
    local pool = specimens()
    for _, call in ipairs(all) do
        for i, part in ipairs(call.parts) do
            for _, values in ipairs({ NEVER_RIGHT, is_number(part) and NOT_NUMBERS or {} }) do
                for _, value in ipairs(values) do
                    local arguments = call.arguments(pool)
                    arguments[i] = value
                    assert(not try(call, arguments), ("%s took %s as %s"):format(call.name, tostring(value), part.name))
                end
            end
        end
    end
end)

test("any one argument may be missing, extreme, of another type, or made for something else", function()
    for _, call in ipairs(all) do
        local pool = specimens()
        for i, part in ipairs(call.parts) do
            for _, values in ipairs({ pool[part.slot.type] or {}, odd_values(pool), EXTREMES }) do
                for n = 0, #values do
                    local arguments = call.arguments(pool)
                    arguments[i] = values[n]
                    try(call, arguments)
                end
            end
        end
    end
end)

test("a callback may call anything, even its own caller without end", function()
    local pool, random = specimens(), keel.random.stream(2)
    local CALLED_BACK = { pen = true, walls = true, ["function"] = true, table = true, Blocker = true, PartPose = true }
    local reached = 0
    for _, call in ipairs(all) do
        for i, part in ipairs(call.parts) do
            if CALLED_BACK[part.slot.type] and part.position == 1 then
                local arguments, meddling = call.arguments(pool), nil
                local function callback()
                    reached = reached + 1
                    return meddling()
                end
                local thing = setmetatable({}, { __index = callback })
                local pen = { line = callback, circle = callback, fill = callback, text = callback }
                local kind = part.slot.type
                local is_function = kind == "walls" or kind == "function"
                arguments[i] = kind == "pen" and pen or is_function and callback or { thing }
                local budget = 200
                function meddling()
                    for _ = 1, math.min(budget, 10) do
                        local other = all[random:integer(1, #all)]
                        try(other, other.arguments(pool))
                        budget = budget - 1
                    end
                    return 1, 1
                end
                try(call, arguments)
                function meddling()
                    call.run(unpack(arguments, 1, arguments.n))
                end
                try(call, arguments)
            end
        end
    end
    assert(reached > 1000)
end)

test("a stale object is refused by every function and field", function()
    if not check.host then
        return
    end
    local pool = specimens()
    local function stale(object)
        local borrowed = check.host.borrow(object)
        check.host.lend(borrowed, nil)
        return borrowed
    end
    for _, call in ipairs(all) do
        for i = 1, #call.parts do
            local arguments = call.arguments(pool)
            if type(arguments[i]) == "userdata" then
                arguments[i] = stale(arguments[i])
                check.refused("is stale", call.run, unpack(arguments, 1, arguments.n))
            end
        end
    end
    for name, objects in pairs(pool) do
        for _, field in ipairs(model.parts(model.classes[name].fields)) do
            check.refused("is stale", function() return stale(objects[1])[field.name] end)
        end
    end
end)

test("a field refuses nonsense, and keeps its value", function()
    for name, objects in pairs(specimens()) do
        local object = objects[1]
        for _, field in ipairs(model.parts(model.classes[name].fields)) do
            local before = object[field.name]
            for _, values in ipairs({ NOT_NUMBERS, NEVER_RIGHT, { "nonsense", {} } }) do
                for _, value in ipairs(values) do
                    assert(not pcall(function() object[field.name] = value end), name .. "." .. field.name)
                end
            end
            check.same(object[field.name], before)
        end
    end
end)

test("calls with many extremes at once may follow each other, on objects whose fields are extreme too", function()
    local random = keel.random.stream(tonumber(os.getenv("KEEL_SEED") or 1))
    local function any(list)
        return list[random:integer(1, #list)]
    end
    local function spoil(object, class)
        local fields = model.parts(class.fields)
        if class.base and random:chance(0.5) then
            spoil(object, model.classes[class.base])
        elseif #fields > 0 then
            local field = any(fields)
            local choice = model.type(field.slot).choice
            local value = choice and any(choice.names) or field.lua == "boolean" or any(EXTREMES)
            if pcall(function() object[field.name] = value end) and tracing then
                io.stderr:write(("%.3f %s.%s = %s\n"):format(os.clock(), class.name, field.name, tostring(value)))
            end
        end
    end

    local accepted = 0
    for _ = 1, tonumber(os.getenv("KEEL_ROUNDS") or 20) do
        local pool, share = specimens(), random:between(0.05, 0.7)
        for _ = 1, 3000 do
            local call = any(all)
            local arguments = call.arguments(pool)
            for i, part in ipairs(call.parts) do
                local kind = model.type(part.slot)
                if kind.class and not part.slot.list then
                    arguments[i] = pool[kind.class.name] and any(pool[kind.class.name]) or arguments[i]
                    if random:chance(share) then
                        spoil(arguments[i], kind.class)
                    end
                elseif is_number(part) and random:chance(share) then
                    arguments[i] = any(EXTREMES)
                elseif kind.choice then
                    arguments[i] = any(kind.choice.names)
                elseif part.lua == "boolean" then
                    arguments[i] = random:chance(0.5)
                end
            end
            accepted = accepted + (try(call, arguments) and 1 or 0)
        end
    end
    assert(accepted > 30000, "too few calls got past the checks")
end)
