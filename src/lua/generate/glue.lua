-- Writes the C that checks a function's arguments, calls Keel and pushes the results.
local model = require("model")

local glue = {}

local NOTICE = "/* Generated from src/lua/api. */"

---@param template string
---@param at string|integer
---@param slot Slot
---@return string
local function fill(template, at, slot)
    local kind = model.type(slot)
    local range = { min = slot.min or kind.min, max = slot.max or kind.max }
    return (template:gsub("%$(%a+)", range):gsub("@", { ["@"] = tostring(at) }))
end

---The C value of a parameter that is given as nil.
---@param param Slot
---@return string
local function fallback(param)
    local kind, value = model.type(param), param.value or "0"
    if kind.choice and param.value then
        return kind.choice.prefix .. value:sub(2, -2):upper()
    elseif param.type == "index" then
        return value .. " - 1"
    elseif param.type == "color" and param.value then
        return "KEEL_RGB(" .. value .. ")"
    end
    if kind.parts then
        return (param.value and "(%s){%s, %s}" or "(%s){0}"):format(kind.c, value, value)
    end
    return value
end

---@param param Slot
---@param at integer
---@return string
local function read(param, at)
    local kind = model.type(param)
    local c, class = kind.c, kind.class
    local value
    if class and param.list then
        c, value = "keel_lua_items", ("keel_lua_read_items(lua, %d, &keel_lua_%s)"):format(at, class.name)
    elseif class and class.defaults and param.name ~= "into" then
        value = ("keel_lua_fields(lua, %d, &keel_lua_%s, &(%s){0})"):format(at, class.name, class.c)
    elseif class then
        value = ("keel_lua_check(lua, %d, &keel_lua_%s)"):format(at, class.name)
    else
        value = fill(assert(kind.read, param.type), at, param)
    end
    if param.optional or param.value then
        value = ("lua_isnil(lua, %d) ? %s : %s"):format(at, fallback(param), value)
    end
    local check = param.required and ('keel_lua_expect_any(lua, %d, "%s"); '):format(at, param.type) or ""
    return ("%s%s %s = %s;"):format(check, c, param.name, value)
end

---@param fn Function
---@return string
local function c_name(fn)
    return "bound_" .. (fn.class or fn.module.name) .. "_" .. fn.name
end

---The C function of the same name, given the same arguments.
---@param fn Function
---@return string
local function default_call(fn)
    local arguments = { fn.class and "self" or nil }
    for _, param in ipairs(fn.params) do
        if param.name ~= "into" then
            table.insert(arguments, param.name)
        end
    end
    local prefix = fn.class and model.classes[fn.class].c or "keel_" .. fn.module.name
    return ("%s_%s(%s)"):format(prefix, fn.name, table.concat(arguments, ", "))
end

---The lines that run a function's code and push its results.
---@param fn Function
---@param into integer the stack index of the object to fill, or 0
---@return string[]
local function body(fn, into)
    local code = fn.code or default_call(fn)
    if code:find("return [^;]*;%s*$") then
        return { code }
    elseif code:find("%f[%w_]each%f[^%w_]") then
        local loop = "for (int32_t i = 0; i < LIST.count; i++) { void *each = LIST.items[i]; %s; }"
        code = loop:gsub("LIST", fn.params[1].name):format(code)
    elseif not code:find(";") then
        code = (fn.results[1] and fn.results[1].name .. " = " or "") .. code .. ";"
    end
    local lines, pushes = {}, {}
    for _, result in ipairs(fn.results) do
        local kind = model.type(result)
        table.insert(lines, ("%s %s = {0};"):format(kind.class and kind.class.c or kind.c, result.name))
        if kind.class then
            table.insert(pushes, ("keel_lua_push(lua, &keel_lua_%s, &%s, %d);"):format(result.type, result.name, into))
        else
            table.insert(pushes, fill(assert(kind.push, result.type), result.name, result) .. ";")
        end
    end
    table.insert(lines, code)
    table.insert(lines, table.concat(pushes, " "))
    table.insert(lines, ("return %d;"):format(#model.parts(fn.results)))
    return lines
end

---@param fn Function
---@return string
local function define_function(fn)
    local lines, lists, at, into = {}, {}, 1, 0
    if fn.class then
        lines[1] = ("%s *self = keel_lua_self(lua, &keel_lua_%s);"):format(model.classes[fn.class].c, fn.class)
        at = 2
    end
    for _, param in ipairs(fn.params) do
        if param.name == "into" and model.type(param).class then
            into = at
        else
            table.insert(param.list and lists or lines, read(param, at))
        end
        at = at + #model.type(param).lua
    end
    -- A list of objects is pointers in scratch memory, so no collection may come between reading and using it.
    lines[#lines + 1] = lists[1] and table.concat(lists, " ")
    -- What reading an argument leaves on the stack must not be taken for a later one.
    table.insert(lines, 1, ("lua_settop(lua, %d);"):format(at - 1))
    if (fn.code or ""):find("&error") then
        table.insert(lines, "keel_error error = {0};")
    end
    table.insert(lines, table.concat(body(fn, into), "\n    "))
    return ("static int %s(lua_State *lua)\n{\n    %s\n}\n"):format(c_name(fn), table.concat(lines, "\n    "))
end

---@param class Class
---@param slot Slot
---@return string
local function define_getter(class, slot)
    local push = fill(assert(model.type(slot).push), assert(slot.code), slot)
    local getter = "static void get_%s_%s(lua_State *lua, const void *data)\n{\n    const %s *self = data;\n    %s;\n}"
    return getter:format(class.name, slot.name, class.c, push)
end

---@param class Class
---@param part Part
---@return string
local function define_field(class, part)
    local slot = part.slot
    if slot.code then
        return ('    {"%s", .constant = true, .push = get_%s_%s},'):format(slot.name, class.name, slot.name)
    end
    local kind = model.type(slot)
    local member, mask = (slot.value or slot.name):match("^([^ ]*) ?&? ?(.*)$")
    member = member .. (kind.members and kind.members[part.position] or "")
    return ('    {"%s", KEEL_LUA_%s, %s, offsetof(%s, %s), sizeof(((%s *)0)->%s), %s, %s, %s, %s},'):format(
        part.name,
        assert(kind.field, slot.type),
        tostring(slot.constant == true),
        class.c,
        member,
        class.c,
        member,
        mask ~= "" and mask or "0",
        slot.min or kind.min or "-KEEL_LUA_LIMIT",
        slot.max or kind.max or "KEEL_LUA_LIMIT",
        kind.choice and "keel_lua_" .. slot.type .. "_names" or "NULL"
    )
end

---@param name string
---@param functions Function[]
---@return string
local function define_list(name, functions)
    local lines = { "static const luaL_Reg " .. name .. "[] = {" }
    for _, fn in ipairs(functions) do
        table.insert(lines, ('    {"%s", %s},'):format(fn.name, c_name(fn)))
    end
    return table.concat(lines, "\n") .. "\n    {0}};"
end

---@param class Class
---@return string
local function define_class(class)
    local name = class.name
    local lines = { define_list(name .. "_methods", model.functions(name)) }
    for _, slot in ipairs(class.fields) do
        lines[#lines + 1] = slot.code and define_getter(class, slot)
    end
    table.insert(lines, ("static const keel_lua_field %s_fields[] = {"):format(name))
    for _, part in ipairs(model.parts(class.fields)) do
        table.insert(lines, define_field(class, part))
    end
    table.insert(lines, "    {0}};")
    if class.defaults then
        local reset = "static void %s_reset(void *data)\n{\n    *(%s *)data = %s;\n}"
        table.insert(lines, reset:format(name, class.c, class.defaults))
    end
    local members = {
        ('"%s"'):format(name),
        class.base and "&keel_lua_" .. class.base or "NULL",
        class.block and "0" or "sizeof(" .. class.c .. ")",
        tostring(not class.unhashed),
        name .. "_fields",
        name .. "_methods",
        class.tunables or "NULL",
        class.defaults and name .. "_reset" or "NULL",
    }
    table.insert(lines, ("const keel_lua_type keel_lua_%s = {%s};\n"):format(name, table.concat(members, ", ")))
    return table.concat(lines, "\n")
end

---@param choice Choice
---@return string
local function define_choice(choice)
    local names = table.concat(choice.names, '", "')
    local lines = { ('const char *const keel_lua_%s_names[] = {"%s", NULL};'):format(choice.name, names) }
    for i, name in ipairs(choice.prefix and choice.names or {}) do
        table.insert(lines, ('_Static_assert(%s%s == %d, "order");'):format(choice.prefix, name:upper(), i - 1))
    end
    return table.concat(lines, "\n")
end

---@param set string
---@return string
function glue.source(set)
    local includes, functions, rest, modules = { NOTICE, '#include "lua/api.h"' }, {}, {}, {}
    for _, module in ipairs(model.modules) do
        if module.set == set then
            table.insert(includes, module.include and '#include "' .. module.include .. '"' or "")
            local own = {}
            for _, fn in ipairs(module.functions) do
                table.insert(functions, define_function(fn))
                own[#own + 1] = not fn.class and fn or nil
            end
            for _, choice in ipairs(module.choices) do
                table.insert(rest, define_choice(choice))
            end
            for _, class in ipairs(module.classes) do
                table.insert(rest, define_class(class))
            end
            if #own > 0 then
                table.insert(rest, define_list(module.name .. "_functions", own))
                table.insert(modules, ('    {"%s", %s_functions},\n'):format(module.name, module.name))
            end
        end
    end
    local list = "const keel_lua_module keel_lua_%s_modules[] = {\n%s    {0}};\n"
    table.insert(rest, list:format(set, table.concat(modules)))
    return table.concat({ table.concat(includes, "\n"), table.concat(functions, "\n"), table.concat(rest, "\n") }, "\n")
end

---@param sets string[]
---@return string
function glue.header(sets)
    local lines = { NOTICE, "#ifndef KEEL_LUA_API_H", "#define KEEL_LUA_API_H", '#include "lua/bind/bind.h"' }
    for _, set in ipairs(sets) do
        table.insert(lines, ("extern const keel_lua_module keel_lua_%s_modules[];"):format(set))
    end
    for _, module in ipairs(model.modules) do
        for _, class in ipairs(module.classes) do
            table.insert(lines, ("extern const keel_lua_type keel_lua_%s;"):format(class.name))
        end
        for _, choice in ipairs(module.choices) do
            table.insert(lines, ("extern const char *const keel_lua_%s_names[];"):format(choice.name))
        end
    end
    return table.concat(lines, "\n") .. "\n#endif\n"
end

return glue
