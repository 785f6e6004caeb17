-- Loads the descriptions, and answers what the generators and tests ask about them.
local describe = require("describe")
local types = require("types")

local model = {
    modules = describe.modules,
    ---@type table<string, Class>
    classes = {},
    ---@type table<string, boolean>
    tables = {},
}

---@param path string
---@return string
function model.read(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

local TUNABLE_TYPES = { NUMBER = "number", INTEGER = "int", FLAG = "boolean", CHOICE = "Integrator" }

---Adds a field for each line of the class's table of tunables, which is in one of `sources`.
---@param class Class
---@param sources string
local function add_tunable_fields(class, sources)
    local lines = sources:match("const keel_tunable " .. class.tunables .. "%[%] = (%b{})")
    for kind, arguments in assert(lines, class.tunables):gmatch("KEEL_(%u+)(%b())") do
        assert(kind ~= "CHOICE" or arguments:find("keel_integrator_names"), arguments)
        local doc = arguments:match('"(.*)"'):gsub('"%s+"', "")
        local name = arguments:match(",%s*([%w_]+)")
        table.insert(class.fields, { name = name, type = assert(TUNABLE_TYPES[kind]), doc = doc })
    end
end

---@param paths string[] descriptions, and the C files that hold tables of tunables
function model.load(paths)
    local sources = {}
    for _, path in ipairs(paths) do
        if path:find("%.lua$") then
            dofile(path)
        else
            table.insert(sources, model.read(path))
        end
    end
    table.sort(model.modules, function(a, b)
        return a.name < b.name
    end)
    local source = table.concat(sources)
    for _, module in ipairs(model.modules) do
        for _, class in ipairs(module.classes) do
            assert(not types[class.name], class.name .. " is described twice")
            model.classes[class.name] = class
            local lua = "keel." .. class.name
            types[class.name] = {
                c = class.c .. " *",
                lua = { class.defaults and not class.plain and lua .. "|" .. lua .. "Fields" or lua },
                class = class,
                nilable = class.defaults ~= nil,
            }
            if class.tunables then
                add_tunable_fields(class, source)
            end
        end
        for _, choice in ipairs(module.choices) do
            local names = "keel_lua_" .. choice.name .. "_names"
            types[choice.name] = {
                c = "uint8_t",
                lua = { "keel." .. choice.name },
                read = "(uint8_t)keel_lua_choice(lua, @, " .. names .. ")",
                push = "lua_pushstring(lua, " .. names .. "[@])",
                field = "CHOICE",
                choice = choice,
            }
        end
        for _, plain in ipairs(module.tables) do
            model.tables[plain.name] = true
            types[plain.name] = { c = "int", lua = { "keel." .. plain.name }, read = types.table.read }
        end
    end
end

---@param slot Slot
---@return Type
function model.type(slot)
    return types[slot.type] or error(("%s has the unknown type %s"):format(slot.name, slot.type))
end

---A slot with one of these names gives its Lua values the bare names x, y, width and so on.
local UNNAMED = { at = true, size = true, area = true, result = true }

---@class Part
---@field name string
---@field lua string its LuaLS type
---@field optional boolean
---@field slot Slot
---@field position integer within the slot

---The Lua values that the slots stand for.
---@param slots Slot[]
---@return Part[]
function model.parts(slots)
    local parts = {}
    for _, slot in ipairs(slots) do
        local kind = model.type(slot)
        for i, lua in ipairs(kind.lua) do
            local name = kind.parts and kind.parts[i] or "="
            if name:find("^_") then
                name = UNNAMED[slot.name] and name:sub(2) or slot.name .. name
            end
            table.insert(parts, {
                name = name == "=" and slot.name or name,
                lua = lua:gsub("%?$", "") .. (slot.list and "[]" or ""),
                optional = slot.optional or lua:find("%?$") ~= nil,
                slot = slot,
                position = i,
            })
        end
    end
    return parts
end

---The Lua arguments of a function, after `self`.
---@param fn Function
---@return Part[]
function model.arguments(fn)
    local parts = model.parts(fn.params)
    for _, part in ipairs(parts) do
        local nilable = model.type(part.slot).nilable == true and not part.slot.required
        part.optional = part.optional or part.slot.value ~= nil or nilable
    end
    return parts
end

---Every function, or with `class` its own methods, which any module may add to.
---@param class string?
---@return Function[]
function model.functions(class)
    local found = {}
    for _, module in ipairs(model.modules) do
        for _, fn in ipairs(module.functions) do
            if not class or fn.class == class then
                table.insert(found, fn)
            end
        end
    end
    return found
end

return model
