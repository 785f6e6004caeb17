-- Writes the LuaLS definition file, from which an editor completes and checks a script.
local model = require("model")

local PREAMBLE = [[
---@meta keel
-- Keel's Lua interface, for lua-language-server. Generated from src/lua/api.

---0xRRGGBB. A fourth byte above those is transparency: 0x80FF0000 is half see-through red.
---@alias keel.Color integer

---What a mover can meet: a navigation layer, or a list of one and then the moving platforms.
---@alias keel.Terrain keel.Nav|(keel.Nav|keel.Platform)[]

---@class keel
---@field version string
local keel = {}
]]

---@type string[]
local lines = {}

---@param format string
---@param ... string
local function add(format, ...)
    table.insert(lines, (format:format(...):gsub(" +$", "")))
end

---@param slot Slot
---@return string
local function range(slot)
    return slot.min and ("From %s to %s."):format(slot.min, slot.max) or ""
end

---Wherever a whole number is wanted, a fraction is rounded down.
---@param part Part
---@return string
local function accepted(part)
    return part.lua == "integer" and "number" or part.lua
end

---@param class Class
---@param as_argument boolean
local function add_fields(class, as_argument)
    for _, part in ipairs(model.parts(class.fields)) do
        local slot = part.slot
        local doc = (slot.doc and slot.doc .. ". " or "") .. (slot.constant and "Read-only." or range(slot))
        local mark = (as_argument or part.optional) and "?" or ""
        if not (as_argument and slot.constant) then
            add("---@field %s%s %s %s", part.name, mark, as_argument and accepted(part) or part.lua, doc)
        end
    end
end

---@param class Class
local function add_class(class)
    add("\n---%s\n---@class (exact) keel.%s%s", class.doc, class.name, class.base and ": keel." .. class.base or "")
    add_fields(class, class.plain == true)
    if #model.functions(class.name) > 0 then
        add("local %s = {}", class.name)
    end
    if class.defaults and not class.plain then
        add("\n---@class (exact) keel.%sFields", class.name)
        add_fields(class, true)
    end
end

---@param fn Function
local function add_function(fn)
    local names = {}
    add("\n---%s", fn.doc)
    for i, part in ipairs(model.arguments(fn)) do
        local slot = part.slot
        local doc = (slot.value and slot.value .. " if nil. " or "") .. range(slot)
        add("---@param %s%s %s %s", part.name, part.optional and "?" or "", accepted(part), doc)
        names[i] = part.name
    end
    for _, part in ipairs(model.parts(fn.results)) do
        local lua = part.lua:gsub("|keel%.%a+Fields", "")
        add("---@return %s%s %s", lua, part.optional and "?" or "", part.name == "result" and "" or part.name)
    end
    local owner = fn.class and fn.class .. ":" or "keel." .. fn.module.name .. "."
    add("function %s%s(%s) end", owner, fn.name, table.concat(names, ", "))
end

---@return string
return function()
    lines = { PREAMBLE }
    for _, module in ipairs(model.modules) do
        for _, choice in ipairs(module.choices) do
            add('\n---@alias keel.%s "%s"', choice.name, table.concat(choice.names, '"|"'))
        end
        for _, plain in ipairs(module.tables) do
            add("\n---%s\n---@class keel.%s", plain.doc, plain.name)
            for _, field in ipairs(plain.fields) do
                add("---@field %s %s %s", field.name, field.type, field.doc and field.doc .. "." or "")
            end
        end
        for _, class in ipairs(module.classes) do
            add_class(class)
        end
    end
    local declared = {}
    for _, fn in ipairs(model.functions()) do
        local module = fn.module
        if not fn.class and not declared[module] then
            declared[module] = true
            add("\n---%s\n---@class keel.%s\nkeel.%s = {}", module.doc, module.name, module.name)
        end
        add_function(fn)
    end
    add("\nreturn keel\n")
    return table.concat(lines, "\n")
end
