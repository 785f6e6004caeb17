-- The words in which src/lua/api describes a module. The C glue, the LuaLS annotations, the reference and the test of
-- bad arguments are all made from these descriptions; src/lua/api/README.md explains them.

---A parameter, a result or a field, written "name: type(min, max)? = value".
---@class Slot
---@field name string
---@field type string
---@field list boolean written "type[]"
---@field optional boolean
---@field required boolean? written "type!": nil is refused, though the type has a meaning for it
---@field min string?
---@field max string?
---@field value string? a parameter's default, or a field's member of the struct
---@field constant boolean? a field that Lua cannot set
---@field code string? C that works out a field from `self`
---@field doc string?

---@class Function
---@field name string
---@field class string? that it is a method of
---@field module Module
---@field params Slot[]
---@field results Slot[]
---@field doc string
---@field code string? C; nil calls the function of the same name

---@class Class
---@field name string
---@field doc string
---@field c string
---@field fields Slot[]
---@field module Module
---@field base string? the class that its struct begins with
---@field block boolean? its size varies
---@field unhashed boolean? it is an asset or a cache, or its bytes differ between targets
---@field defaults string? a C expression; with it, a table of fields may stand for an object
---@field plain boolean? only such tables exist
---@field tunables string? the table that holds its fields and their ranges

---@class Choice
---@field name string
---@field prefix string? of the C constants, which are checked against the order here
---@field names string[]

---@class Module
---@field name string
---@field doc string
---@field set string
---@field headers string[]
---@field include string?
---@field classes Class[]
---@field choices Choice[]
---@field functions Function[]
---@field tables { name: string, doc: string, fields: Slot[] }[]
local Module = {}
Module.__index = Module

local describe = {
    ---@type Module[]
    modules = {},
}

---@param text string
---@return Slot
local function parse_slot(text)
    local rest, doc = text:match("^(.-) %-%- (.*)$")
    rest = rest or text
    local head, value = rest:match("^(.-) = (.*)$")
    head = head or rest
    local name, kind = head:match("([%w_]+): (.*)$")
    kind = kind or head
    local min, max = kind:match("%((.-), (.-)%)")
    return {
        name = name or "result",
        type = assert(kind:match("^[%w_]+"), text),
        list = kind:find("[]", 1, true) ~= nil,
        optional = kind:sub(-1) == "?",
        required = kind:sub(-1) == "!",
        min = min,
        max = max,
        value = value,
        constant = head:find("^const ") ~= nil,
        doc = doc,
    }
end

---@param texts string[]
---@return Slot[]
local function parse_slots(texts)
    local slots = {}
    for i, text in ipairs(texts) do
        slots[i] = parse_slot(text)
    end
    return slots
end

---Splits at the commas that are outside brackets.
---@param text string
---@return string[]
local function split(text)
    local items = {}
    local guarded = text:gsub("%b()", function(range)
        return (range:gsub(",", ";"))
    end)
    for item in guarded:gmatch("[^,%s][^,]*") do
        items[#items + 1] = item:gsub(";", ",")
    end
    return items
end

---@param text string
---@return string
local function one_line(text)
    return (text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""))
end

---"PathField" to "keel_path_field".
---@param name string
---@return string
local function c_type(name)
    return "keel_" .. name:gsub("(%l)(%u)", "%1_%2"):lower()
end

---@param name string
---@param doc string
---@param options { set: string?, headers: string[]?, include: string? }?
---@return Module
function describe.module(name, doc, options)
    options = options or {}
    local module = setmetatable({
        name = name,
        doc = one_line(doc),
        set = options.set or "core",
        headers = options.headers or { name },
        include = options.include,
        classes = {},
        choices = {},
        functions = {},
        tables = {},
    }, Module)
    table.insert(describe.modules, module)
    return module
end

---@param signature string "name(params) -> results", or "Class:name(params) -> results"
---@param doc string
---@param code string? a C expression, or statements
function Module:fn(signature, doc, code)
    local path, params, results = one_line(signature):match("^([%w_:]+)(%b())(.*)$")
    assert(path, signature)
    table.insert(self.functions, {
        name = path:match("[%w_]+$"),
        class = path:match("^(.*):"),
        module = self,
        params = parse_slots(split(params:sub(2, -2))),
        results = parse_slots(split(results:match("^ %-> (.*)$") or "")),
        doc = one_line(doc),
        code = code,
    })
end

---@param name string
---@param doc string
---@param class table? the other keys of a Class, with its fields as the list part
function Module:class(name, doc, class)
    class = class or {}
    class.name, class.doc, class.module = name, one_line(doc), self
    class.c = class.c or c_type(name)
    class.fields = parse_slots(class)
    table.insert(self.classes, class)
end

---A read-only field that is worked out whenever it is read.
---@param signature string "Class.name: type -- doc"
---@param code string? a C expression; nil calls the function of the same name
function Module:getter(signature, code)
    local name, field = signature:match("^(%w+)%.(.*)$")
    for _, class in ipairs(self.classes) do
        if class.name == name then
            local slot = parse_slot("const " .. field)
            slot.code = code or ("%s_%s(self)"):format(class.c, slot.name)
            table.insert(class.fields, slot)
            return
        end
    end
    error(signature .. " is not of a class in this module")
end

---A class whose size is fixed when an object is made.
---@param name string
---@param doc string
---@param class table?
function Module:block(name, doc, class)
    class = class or {}
    class.block = true
    self:class(name, doc, class)
end

---A table of named arguments. What it leaves out is zero, unless `class.defaults` says otherwise.
---@param name string
---@param doc string
---@param class table
function Module:options(name, doc, class)
    class.plain = true
    class.defaults = class.defaults or ("(%s){0}"):format(class.c or c_type(name))
    self:class(name, doc, class)
end

---A function that makes an object from a table of its fields.
---@param name string
---@param class string
function Module:maker(name, class)
    local signature = ("%s(fields: %s) -> %s"):format(name, class, class)
    self:fn(signature, "The defaults, with these fields changed; or a copy of another.", "*fields")
end

---A class whose fields, ranges and help are those of a table of tunables, and a function that makes one.
---@param maker string
---@param name string
---@param stem string of the C names STEM_defaults and STEM_tunables
---@param class table?
function Module:tuning(maker, name, stem, class)
    class = class or {}
    class.tunables = stem .. "_tunables"
    class.defaults = class.defaults or stem .. "_defaults()"
    self:class(name, "Each field keeps to the range of its tunable.", class)
    self:maker(maker, name)
end

---A C enum, whose values are strings in Lua.
---@param name string
---@param prefix string?
---@param names string in the enum's order
function Module:choice(name, prefix, names)
    local choice = { name = name, prefix = prefix, names = {} }
    for word in names:gmatch("%S+") do
        table.insert(choice.names, word)
    end
    table.insert(self.choices, choice)
end

---An ordinary table that C reads or builds by hand. Its fields have LuaLS's types.
---@param name string
---@param doc string
---@param fields string[] "name: type -- doc"
function Module:table(name, doc, fields)
    local slots = {}
    for i, text in ipairs(fields) do
        local field, kind = text:match("^([%w_?]+): (%S+)")
        slots[i] = { name = field, type = kind, doc = text:match(" %-%- (.*)$") }
    end
    table.insert(self.tables, { name = name, doc = one_line(doc), fields = slots })
end

return describe
