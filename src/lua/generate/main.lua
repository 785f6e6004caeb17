-- Usage: lua main.lua FOLDER FILE...
-- From the descriptions and C files named, writes the glue and the annotations into FOLDER. Any Lua from 5.1 runs it.
package.path = arg[0]:gsub("main%.lua$", "?.lua")

local glue = require("glue")
local model = require("model")

local SETS = { "core", "import", "script" }

local folder = table.remove(arg, 1)
model.load(arg)

---A file that would not change is left alone, so that what includes it is not compiled again.
---@param name string
---@param text string
local function write(name, text)
    local path = folder .. "/" .. name
    local exists, old = pcall(model.read, path)
    if not exists or old ~= text then
        local file = assert(io.open(path, "wb"))
        assert(file:write(text))
        assert(file:close())
    end
end

write("api.h", glue.header(SETS))
for _, set in ipairs(SETS) do
    write(set .. ".c", glue.source(set))
end
write("keel.lua", require("annotations")())
write("reference.md", require("reference")())
