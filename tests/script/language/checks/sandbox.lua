local checks = {}

local function refused(part, fn, ...)
    local succeeded, message = pcall(fn, ...)
    assert(not succeeded and message:find(part, 1, true), message)
end

function checks.nothing_reaches_outside()
    for _, name in ipairs({ "os", "io", "debug", "package", "dofile", "loadfile" }) do
        assert(_G[name] == nil, name)
        refused("not found", require, name)
    end
    refused("not found", require, "../language/main")
    refused("did you mean 'checks/order'?", require, "checks.ordr")
    assert(require("checks/order") == require("checks.order"))
end

function checks.a_module_that_failed_fails_the_same_way_again()
    refused("never loads", require, "checks.broken")
    refused("never loads", require, "checks.broken")
end

function checks.only_text_loads()
    assert(string.dump == nil and load("return 1 + 1")() == 2 and load("return x", "x", "t", { x = 5 })() == 5)
    local chunk, message = load("\27Lua", "bytes", "b")
    assert(chunk == nil and message:find("attempt to load a binary chunk"))
end

function checks.nothing_depends_on_the_collector()
    refused("__gc", setmetatable, {}, { __gc = true })
    refused("__mode", setmetatable, {}, { __mode = "k" })
    refused("works only in animate, draw and menu", collectgarbage, "count")
    refused("invalid option", collectgarbage, "stop")
    refused("built-in function as a key", next, { [print] = 1 })
    collectgarbage()
end

function checks.no_text_holds_an_address()
    assert(tostring({}) == "table" and tostring(print) == "function" and tostring(coroutine.running()) == "thread")
    assert(("%d%% %5s %s"):format(1, {}, setmetatable({}, { __name = "Thing" })) == "1% table Thing")
    assert(tostring(0 / 0) == "nan" and tostring(-(0 / 0)) == "nan" and ("%.1f"):format(0 / 0) == "nan")
    assert(tostring(setmetatable({}, { __tostring = function() return "mine" end })) == "mine")
    refused("address", string.format, "%-8p", {})
    refused("bad argument #2", string.format, "%d")
    refused("invalid", string.format, "%", 1)
end

function checks.errors_and_coroutines_work_as_in_plain_lua()
    local thrown = {}
    assert(select(2, pcall(error, thrown)) == thrown)
    assert(select(2, xpcall(error, string.upper, "low", 0)) == "LOW")
    local closed = false
    local step = coroutine.wrap(function(a)
        local _ <close> = setmetatable({}, { __close = function() closed = true end })
        local _, b = pcall(coroutine.yield, a + 1)
        coroutine.yield(b, nil, 3)
        error(thrown)
    end)
    assert(step(1) == 2 and select("#", step(5)) == 3)
    assert(select(2, pcall(step)) == thrown and closed)
    refused("dead coroutine", step)
end

return checks
