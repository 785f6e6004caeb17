-- usage: generate.lua OUT.c HEADER...
-- Writes a trial for every public function that takes numbers: its arguments from samples.c, each number in them
-- offered for spoiling, then the call. So a new function is covered as soon as it is declared, or else fails for want
-- of a sample.

local folder = arg[0]:match("^(.*)/")
local api = dofile(folder .. "/../support/headers.lua")({ table.unpack(arg, 2) })
local rules = dofile(folder .. "/rules.lua")

local kinds, blocks = {}, {}
for line in io.lines(folder .. "/samples.c") do
    local kind, type = line:match("^([%u_]+)%(([%w_]+)")
    if kind then
        blocks[type] = kind:find("^BLOCK")
        kinds[type] = blocks[type] and "HANDLE" or kind
    end
end

local lines = {}
local function put(format, ...)
    lines[#lines + 1] = format:format(...)
end

local function is_integer(type)
    return api.enums[type] or rules.integer_types[type] or (type or ""):find("^u?int%d+_t$")
end

local function is_open(type)
    return api.structs[type] and kinds[type] ~= "HANDLE"
end

local function has_pointer(variables)
    for _, variable in ipairs(variables) do
        if (variable.stars or 0) > 0 then
            return true
        end
    end
    return false
end

-- Offers the numbers in `place`. A length of the caller's memory is never made larger, since no callee could tell.
local function offer(variable, place, name, beside_pointer)
    local type = variable.base
    if variable.stars == 0 and (type == "float" or type == "double") then
        put('    offer_%s(&%s, "%s");', type, place, name)
    elseif variable.stars == 0 and is_integer(type) then
        local length = beside_pointer and rules.is_length(variable.name)
        local limit = length and (type == "size_t" and "ZERO_ONLY" or "NO_LARGER") or "ANY_VALUE"
        put('    offer_integer(&%s, sizeof %s, %s, "%s");', place, place, limit, name)
    elseif variable.name == "value" and variable.stars == 1 and (type == "float" or type == "int32_t") then
        offer({ base = type, stars = 0 }, place .. "[0]", name)
    elseif variable.stars == 0 and is_open(type) then
        put("    offer_%s(&%s);", type, place)
    elseif variable.stars == 1 and is_open(type) then
        put("    offer_%s((%s *)%s);", type, type, place)
    end
end

local function write_struct(struct)
    local state = kinds[struct.name] == "STATE"
    put("void offer_%s(%s *it)\n{\n    if (!it) {\n        return;\n    }", struct.name, struct.name)
    put('    trial_enter("%s", %s);', struct.name, state)
    for _, field in ipairs(struct.fields) do
        if field.stars == 0 or not state then
            local place = "it->" .. field.name .. (field.bounds or ""):gsub("%b[]", "[0]")
            offer(field, place, field.name, has_pointer(struct.fields))
        end
    end
    put("    trial_leave();\n}")
end

local function sample_of(call, index)
    local name, parameter, previous = call.name, call.parameters[index], call.parameters[index - 1]
    local type, stars = parameter.base, parameter.stars
    local given = rules.arguments[name .. "." .. parameter.name] or rules.arguments[parameter.type .. parameter.name]
    if given then
        return given
    elseif parameter.name == "size" and previous and previous.name == "memory" then
        return "TRIAL_BLOCK_SIZE"
    elseif parameter.callback then
        return nil
    elseif stars == 0 and kinds[type] then
        return ("sample_%s()"):format(type)
    elseif stars == 0 then
        return api.structs[type] and "{0}" or rules.numbers[parameter.name] or (api.enums[type] and "0" or "1")
    elseif stars == 1 and kinds[type] == "HANDLE" then
        return ("(%s *)sample_%s()"):format(type, type)
    elseif stars == 1 and kinds[type] then
        return ("trial_array(sizeof(%s), fill_%s)"):format(type, type)
    elseif parameter.type == "const char *" then
        return '"a"'
    elseif stars == 1 and (api.structs[type] or not api.types[type] or type == "keel_color") then
        return "trial_memory(TRIAL_BUFFER_SIZE)"
    end
end

local function holds_numbers(variable)
    local type = variable.base
    local is_number = type == "float" or type == "double" or is_integer(type)
    return is_number and (variable.stars == 0 or variable.name == "value")
        or blocks[type]
        or is_open(type) and #api.structs[type].fields > 0
end

local function takes_numbers(call)
    for _, parameter in ipairs(call.parameters) do
        if holds_numbers(parameter) then
            return true
        end
    end
    return false
end

local function success_of(call)
    local result = call.result
    if rules.may_refuse[call.name] then
        return "true"
    elseif result.type == "keel_status" then
        return "result == KEEL_OK"
    end
    return (result.stars > 0 or call.name:find("_size$")) and "result != 0" or "true"
end

local function write_call(call)
    put("static void try_%s(void)\n{", call.name)
    for index, parameter in ipairs(call.parameters) do
        if parameter.name and not sample_of(call, index) then
            put('    trial_lacks_sample("%s");\n}', parameter.type)
            return
        end
    end
    local names, has_result = {}, call.result.type ~= "void"
    for index, parameter in ipairs(call.parameters) do
        if parameter.name then
            local sample = sample_of(call, index)
            names[#names + 1] = parameter.callback and sample or "the_" .. parameter.name
            if not parameter.callback then
                put("    %s the_%s = %s;", parameter.type, parameter.name, sample)
                put('    trial_argument("%s");', parameter.name)
                offer(parameter, "the_" .. parameter.name, "", has_pointer(call.parameters))
            end
        end
    end
    put("    trial_begin();")
    put("    %s%s(%s);", has_result and call.result.type .. " result = " or "", call.name, table.concat(names, ", "))
    local type = call.result.stars == 0 and call.result.base
    if (type == "float" or api.structs[type]) and not rules.passes_on_nan(call) then
        put("    trial_keep(&result, sizeof result);")
    end
    put("    %strial_end(%s);\n}", has_result and "(void)result;\n    " or "", success_of(call))
end

local function sorted_keys(set)
    local keys = {}
    for key in pairs(set) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return keys
end

put('#include "numbers/trial.h"')
for _, header in ipairs(api.headers) do
    put('#include "%s"', header)
end
for _, type in ipairs(sorted_keys(kinds)) do
    if kinds[type] == "HANDLE" then
        put("const %s *sample_%s(void);", type, type)
    else
        put("%s sample_%s(void);\nvoid fill_%s(void *item);", type, type, type)
    end
end
for _, type in ipairs(sorted_keys(api.structs)) do
    put("void offer_%s(%s *it);", type, type)
end
for _, type in ipairs(sorted_keys(api.structs)) do
    write_struct(api.structs[type])
end
local tried = {}
for _, call in ipairs(api.functions) do
    if takes_numbers(call) and not rules.left_out[call.name] then
        write_call(call)
        tried[#tried + 1] = ('    {"%s", try_%s},'):format(call.name, call.name)
    end
end
put("const trial_function trial_functions[] = {\n%s\n    {0}};", table.concat(tried, "\n"))

local out = assert(io.open(arg[1], "w"))
assert(out:write(table.concat(lines, "\n"), "\n"))
assert(out:close())
