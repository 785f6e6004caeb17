-- Writes docs/lua-reference.md: every function and field, in Markdown.
local model = require("model")

---@param parts Part[]
---@return string
local function names(parts)
    local list = {}
    for i, part in ipairs(parts) do
        local default = part.slot.value and " = " .. part.slot.value
        local name = part.name == "result" and part.lua:match("[%w_.%[%]]+"):gsub("keel%.", "") or part.name
        list[i] = name .. (default or part.optional and "?" or "")
    end
    return table.concat(list, ", ")
end

---@param fn Function
---@return string
local function function_row(fn)
    local owner = fn.class and fn.class .. ":" or "keel." .. fn.module.name .. "."
    local results = names(model.parts(fn.results))
    local call = ("`%s%s(%s)`"):format(owner, fn.name, names(model.arguments(fn)))
    return ("| %s | %s | %s |"):format(call, results, fn.doc)
end

---@param heading string
---@param items string[]
---@return string
local function sentence(heading, items)
    return #items > 0 and (" %s: %s."):format(heading, table.concat(items, ", ")) or ""
end

---@param name string
---@param doc string
---@param fields (Part|Slot)[]
---@return string
local function record(name, doc, fields)
    local open, constant = {}, {}
    for _, field in ipairs(fields) do
        local slot = field.slot or field
        local remark = (field.position or 1) == 1 and slot.doc
        remark = remark and " (" .. remark:gsub("^%u%f[%U]", string.lower) .. ")" or ""
        table.insert(slot.constant and constant or open, ("`%s`%s"):format(field.name, remark))
    end
    return ("- **%s**. %s%s%s"):format(name, doc, sentence("Fields", open), sentence("Read-only", constant))
end

---@param module Module
---@return string
local function section(module)
    local types, rows = {}, { "| Call | Gives | |", "| --- | --- | --- |" }
    for _, class in ipairs(module.classes) do
        local base = class.base and " It is also a " .. class.base .. "." or ""
        table.insert(types, record(class.name, class.doc .. base, model.parts(class.fields)))
    end
    for _, plain in ipairs(module.tables) do
        table.insert(types, record(plain.name, plain.doc, plain.fields))
    end
    for _, choice in ipairs(module.choices) do
        table.insert(types, ('- **%s**: `"%s"`.'):format(choice.name, table.concat(choice.names, '"`, `"')))
    end
    for _, fn in ipairs(module.functions) do
        table.insert(rows, function_row(fn))
    end
    local blocks = { "## " .. module.name, module.doc .. (module.set == "script" and " Only in a Keel game." or "") }
    blocks[#blocks + 1] = #types > 0 and table.concat(types, "\n") or nil
    blocks[#blocks + 1] = #module.functions > 0 and table.concat(rows, "\n") or nil
    return table.concat(blocks, "\n\n")
end

---@return string
return function()
    local links, sections = {}, {}
    for i, module in ipairs(model.modules) do
        links[i] = ("[%s](#%s)"):format(module.name, module.name)
        sections[i] = section(module)
    end
    return table.concat({
        "# Lua reference",
        "Generated from `src/lua/api`. Read [the conventions](lua-api.md) first. `?` marks what may be nil.",
        table.concat(links, " ·\n"),
        table.concat(sections, "\n\n"),
    }, "\n\n") .. "\n"
end
