-- Every public module has a binding, or a reason to have none.
local check = require("check")
local keel = require("keel")

local UNBOUND = {
    keel = "only includes the others",
    common = "has only macros",
    arena = "Lua owns the memory",
    status = "a failure is a Lua error",
    format = "Lua has string.format and utf8",
    files = "a script reaches only its pack and its saves",
    main = "starts a game that is written in C",
    app = "the engine runs it around a script",
    clock = "the engine runs it around a script",
    session = "the engine runs it around a script",
    timeline = "the engine runs it around a script",
    replay = "the engine runs it around a script",
    profiler = "it times a script's functions without a call",
}

local model = check.model()

check.test("each public header is bound or excused, and not both", function()
    local bound = {}
    for _, module in ipairs(model.modules) do
        for _, header in ipairs(module.headers) do
            assert(io.open(check.root .. "include/keel/" .. header .. ".h")):close()
            bound[header] = true
        end
    end
    local headers = check.files("include/keel/*.h")
    assert(#headers > 50)
    local faults = {}
    for _, path in ipairs(headers) do
        local name = path:match("([%w_]+)%.h$")
        if (bound[name] ~= nil) == (UNBOUND[name] ~= nil) then
            faults[#faults + 1] = name
        end
    end
    assert(#faults == 0, "describe in src/lua/api, or else list here: " .. table.concat(faults, ", "))
end)

check.test("the module holds what is described, and nothing else", function()
    local described, found = 0, 0
    for _, fn in ipairs(model.functions()) do
        if not fn.class and fn.module.set ~= "script" then
            check.same(type(keel[fn.module.name][fn.name]), "function")
            described = described + 1
        end
    end
    for name, module in pairs(keel) do
        for _ in pairs(name == "version" and {} or module) do
            found = found + 1
        end
    end
    check.same(found, described)
end)

check.test("the reference is up to date", function()
    assert(model.read(check.root .. "docs/lua-reference.md") == require("reference")(),
        "after a build, run: cp build/generated/lua/reference.md docs/lua-reference.md")
end)
