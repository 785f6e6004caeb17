-- What the Lua tests share. They run in this folder.
local check = { root = "../../" }

-- Only interpreter.c has it.
local hosted, host = pcall(require, "host")
check.host = hosted and host or nil

function check.test(name, body)
    io.write(name, "\n")
    io.flush()
    body()
end

local function show(value)
    return type(value) == "table" and "{" .. table.concat(value, ", ") .. "}" or tostring(value)
end

function check.same(actual, expected)
    if type(actual) == "table" and type(expected) == "table" then
        for i = 1, math.max(#actual, #expected) do
            if actual[i] ~= expected[i] then
                error(("item %d is %s, not %s"):format(i, show(actual[i]), show(expected[i])), 2)
            end
        end
    elseif actual ~= expected then
        error(("got %s, expected %s"):format(show(actual), show(expected)), 2)
    end
end

function check.near(actual, expected, tolerance)
    local within = math.abs(actual - expected) <= (tolerance or 1e-4)
    if not within then
        error(("got %s, expected about %s"):format(actual, expected), 2)
    end
end

function check.refused(text, fn, ...)
    local ok, message = pcall(fn, ...)
    if ok or not message:find(text, 1, true) then
        error(("expected an error with '%s', got %s"):format(text, ok and "none" or message), 2)
    end
end

function check.files(pattern)
    local found = {}
    local listing = assert(io.popen("ls " .. check.root .. pattern))
    for line in listing:lines() do
        found[#found + 1] = line
    end
    listing:close()
    return found
end

-- The descriptions that the binding was generated from.
function check.model()
    package.path = check.root .. "src/lua/generate/?.lua;" .. package.path
    local model = require("model")
    local folders = { "lua/api/*.lua", "world/*.c", "motion/*.c", "ai/*.c", "draw/*.c" }
    model.load(check.files("src/" .. table.concat(folders, " " .. check.root .. "src/")))
    return model
end

return check
