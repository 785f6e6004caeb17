-- Reads the declarations in Keel's public headers. It is no C parser, and knows only their style.
-- What a comment marks as private is left out.

local function trim(text)
    return (text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""))
end

-- Splits at each `separator` that no bracket encloses.
local function split(text, separator)
    local parts, depth, start = {}, 0, 1
    for at, mark in (text .. separator):gmatch("()([(){}" .. separator .. "])") do
        if mark == "(" or mark == "{" then
            depth = depth + 1
        elseif mark ~= separator then
            depth = depth - 1
        elseif depth == 0 then
            local part = trim(text:sub(start, at - 1))
            if part ~= "" then
                parts[#parts + 1] = part
            end
            start = at + 1
        end
    end
    return parts
end

local read_variable

local function read_parameters(text)
    local parameters = {}
    for _, part in ipairs(split(text, ",")) do
        if part ~= "void" then
            parameters[#parameters + 1] = part == "..." and { type = part } or read_variable(part)
        end
    end
    return parameters
end

local function signature(result, parameters)
    local types = {}
    for i, parameter in ipairs(parameters) do
        types[i] = parameter.type
    end
    return trim(result) .. " (" .. table.concat(types, ", ") .. ")"
end

-- "const keel_vec2 *points" gives its name, whole type, base type, number of stars and array bounds.
function read_variable(text)
    local result, callback, parameters = text:match("^(.-)%(%*([%w_]+)%)%((.*)%)$")
    if callback then
        return { name = callback, type = signature(result, read_parameters(parameters)), callback = true, stars = 1 }
    end
    local type, name, bounds = text:match("^(.-)([%a_][%w_]*)(%[.*)$")
    if not type then
        type, name = text:match("^(.-)([%a_][%w_]*)$")
    end
    local base = type:gsub("const ", ""):gsub("struct ", ""):match("[%w_]+")
    return { name = name, type = trim(type), base = base, stars = select(2, type:gsub("%*", "")), bounds = bounds }
end

local function read_fields(body)
    local fields = {}
    for _, line in ipairs(split(body:match("^(.-)@rest") or body, ";")) do
        if not line:find("@field") then
            local names = split(line, ",")
            local first = read_variable(names[1])
            fields[#fields + 1] = first
            for i = 2, #names do
                fields[#fields + 1] = read_variable(first.type:gsub("%*", "") .. " " .. names[i])
            end
        end
    end
    return fields
end

local function read_statement(api, header, text)
    local hidden, closed = text:find("@hidden"), text:find("@closed")
    text = trim(text:gsub("@hidden", ""):gsub("@closed", ""):gsub("KEEL_PRINTF%b()", ""):gsub("KEEL_MATH ", ""))
    local struct, body = text:gsub("^typedef ", ""):match("^struct ([%w_]+) (%b{})")
    local enum, values = text:gsub("^typedef ", ""):match("^enum ([%w_]*) ?(%b{})")
    if struct then
        api.structs[struct] = { name = struct, fields = (hidden or closed) and {} or read_fields(body:sub(2, -2)) }
        api.types[struct] = not hidden or nil
    elseif enum then
        values = split(values:sub(2, -2), ",")
        local number = -1
        for i, value in ipairs(values) do
            local given = value:match("= (.*)")
            number = given and assert(load("return " .. given, value, "t", api.constants))() or number + 1
            values[i] = value:match("[%w_]+")
            api.constants[values[i]] = number
        end
        if enum ~= "" then
            api.enums[enum], api.types[enum] = values, true
        end
    elseif text:find("^typedef ") then
        if not text:find("@field") then
            api.types[text:match("([%w_]+)%(") or text:match("[%w_]+$")] = true
        end
    elseif text:find("^extern ") then
        api.data[#api.data + 1] = read_variable(text:sub(#"extern " + 1))
    else
        local head, list = text:match("^(.-)(%b())$")
        local result = read_variable(assert(head, header .. ": cannot read: " .. text))
        local parameters = read_parameters(list:sub(2, -2))
        api.functions[#api.functions + 1] = {
            name = result.name,
            header = header,
            result = result,
            parameters = parameters,
            signature = signature(result.type, parameters),
        }
    end
end

local function mark_privacy(comment)
    if comment:find("^/%* Private") then
        return "@hidden "
    elseif comment:find("Its fields are private") then
        return "@closed "
    end
    return comment:find("The rest is private") and "@rest" or " "
end

-- Takes a list of paths. Each of `constants` is its number, or true for a macro that is no plain number.
return function(paths)
    local api = { headers = {}, functions = {}, data = {}, structs = {}, enums = {}, types = {}, constants = {} }
    for _, path in ipairs(paths) do
        local header = path:match("keel/[%w_]+%.h$")
        local file = assert(io.open(path))
        local text = file:read("a"):gsub("; */%* private[^\n]*%*/", " @field;"):gsub("/%*.-%*/", mark_privacy)
        file:close()
        text = ("\n" .. text):gsub("\\\n", ""):gsub("\n#([^\n]*)", function(line)
            local macro = line:match("^define (KEEL_[%w_]+)")
            if macro then
                api.constants[macro] = tonumber(line:match("^define %S+ (%d[%x.x]-)[uf]?%f[%s\0]") or "") or true
            end
            return "\n"
        end)
        api.constants[header:upper():gsub("%W", "_")] = nil
        api.headers[#api.headers + 1] = header
        for _, statement in ipairs(split(text:gsub("KEEL_%u+_DECLS", ""), ";")) do
            read_statement(api, header, statement)
        end
    end
    return api
end
