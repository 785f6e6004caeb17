-- usage: names.lua BUILD [LIST]
-- Prints every public name of that build, a line each. Given a stored list, prints instead each of its lines that no
-- longer holds. A line holds if it begins one of the build's, so fields, values and arguments may be added at the end.
-- One that says "at least" holds for any larger number too.

local build, list = arg[1], arg[2]
local root = arg[0]:match("^(.*)/") .. "/../.."

local names = {}

local function add(heading, items)
    names[#names + 1] = heading .. ";" .. (items and #items > 0 and " " .. table.concat(items, "; ") .. ";" or "")
end

local function quoted(path)
    return "'" .. path:gsub("'", "'\\''") .. "'"
end

local function output_of(command)
    local pipe = assert(io.popen(command))
    local text = pipe:read("a")
    assert(pipe:close(), command .. " failed")
    return text
end

local LIMITS = { "_MAX", "_SIZE$", "_LIMIT$", "_VERSION$", "_NODES$", "_NOTES$", "_TRACKS$" }

local function promise_about(name, value, is_control)
    local is_key = name:find("^KEEL_KEY_") and name ~= "KEEL_KEY_LIMIT"
    if value == true or name:find("^KEEL_VERSION") or is_control and not is_key then
        return {}
    end
    for _, pattern in ipairs(LIMITS) do
        if name:find(pattern) and name ~= "KEEL_MAP_OWN_SIZE" and name ~= "KEEL_LIMIT" then
            return { name:find("_MIN_") and value or "at least " .. value }
        end
    end
    return { value }
end

local function add_c()
    local paths = {}
    for path in output_of("ls " .. quoted(root) .. "/include/keel/*.h"):gmatch("[^\n]+") do
        paths[#paths + 1] = path
    end
    local api = dofile(root .. "/tests/support/headers.lua")(paths)
    local symbols = output_of("cd " .. quoted(build) .. " && nm -g libkeel_core.a libkeel_import.a libkeel_desktop.a")
    local defined = {}
    for symbol in symbols:gmatch(" [TDR] _?(keel_[%w_]+)") do
        defined[symbol] = true
    end

    for _, header in ipairs(api.headers) do
        add("c header " .. header)
    end
    for _, call in ipairs(api.functions) do
        assert(defined[call.name], call.name .. " is declared, but is in no library")
        add("c function " .. call.name, { call.header, call.signature })
    end
    for _, data in ipairs(api.data) do
        assert(defined[data.name], data.name .. " is declared, but is in no library")
        add("c data " .. data.name, { data.type .. (data.bounds and "[]" or "") })
    end
    for name in pairs(api.types) do
        local items = {}
        for i, field in ipairs(api.structs[name] and api.structs[name].fields or {}) do
            items[i] = field.name .. ": " .. field.type .. (field.bounds and "[]" or "")
        end
        add("c type " .. name, items)
    end
    local is_control = {}
    for _, name in ipairs(api.enums.keel_control) do
        is_control[name] = true
    end
    for name, value in pairs(api.constants) do
        if name ~= "KEEL_MATH" then -- math.h's own
            add("c constant " .. name, promise_about(name, value, is_control[name]))
        end
    end
    for line in output_of(quoted(build .. "/compat") .. " names"):gmatch("[^\n]+") do
        add(line)
    end
end

-- From the annotations, which the binding's own tests hold to what it does.
local function add_lua()
    local class, results = nil, {}
    for line in io.lines(build .. "/generated/lua/keel.lua") do
        class = line:match("^%-%-%-@class .-(keel[%w_.]*)") or class
        local field = line:match("^%-%-%-@field ([%w_]+)")
        local alias, words = line:match("^%-%-%-@alias (%S+) (.*)")
        local call, list_of_arguments = line:match("^function ([%w_.:]+)%((.-)%)")
        local result_type, result = line:match("^%-%-%-@return (%S+) ?(%S*)")
        if result then
            results[#results + 1] = result ~= "" and result or result_type
        elseif field then
            add("lua field " .. class .. "." .. field)
        elseif alias then
            for word in words:gmatch('"(.-)"') do
                add("lua word " .. alias .. " " .. word)
            end
        elseif call then
            local arguments = {}
            for argument in list_of_arguments:gmatch("[%w_.]+") do
                arguments[#arguments + 1] = argument
            end
            add("lua function " .. call, arguments)
            if #results > 0 then
                add("lua results " .. call, results)
            end
            results = {}
        end
    end
end

local function add_commands()
    local keel = quoted(build .. "/keel")
    for command in output_of(keel .. " --help"):gmatch("\n  (%l[%l ]-)  ") do
        add("command " .. command)
        for flag in output_of(keel .. " " .. command .. " --help"):gmatch("\n  (%-%-[%l-]+)") do
            add("flag " .. command .. " " .. flag)
        end
    end
    for game in output_of(keel .. " list"):gmatch("(%l+)[^\n]*") do
        add("game " .. game)
        for tunable in output_of(keel .. " list " .. game):match("\ntunables(\n.*)"):gmatch("\n  (%S+)") do
            add("tunable " .. game .. " " .. tunable)
        end
    end
end

local function add_json_keys(command, arguments)
    local keys = [=[paths | map(strings) | join(".")]=]
    local keel = quoted(build .. "/keel")
    local line = ("%s %s %s --json | jq -r %s | sort -u"):format(keel, command, arguments, quoted(keys))
    for key in output_of(line):gmatch("[^\n]+") do
        add("json " .. command .. " " .. key)
    end
end

add_c()
add_lua()
add_commands()
add_json_keys("map info", quoted(root .. "/tests/compat/game/levels/yard.tmx"))
add_json_keys("sim", quoted(root .. "/tests/compat/game") .. " --sweep legs.run_speed=120:120 2>/dev/null")
table.sort(names)

if not list then
    print(table.concat(names, "\n"))
    return
end

local function holds(stored, now)
    local least, number = stored:match("; at least (.*);"), now:match("; at least (.*);")
    if least and number then
        return tonumber(number) >= tonumber(least)
    end
    return now:sub(1, #stored) == stored
end

local by_heading = {}
for _, name in ipairs(names) do
    by_heading[name:match("^[^;]*")] = name
end
for stored in io.lines(list) do
    local now = by_heading[stored:match("^[^;]*")]
    if not (now and holds(stored, now)) then
        print(("was: %s\nnow: %s"):format(stored, now or "gone"))
    end
end
