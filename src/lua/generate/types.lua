-- What each type in a signature is in C and in Lua.

---@class Type
---@field c string
---@field lua string[] the LuaLS type of each Lua value that it takes
---@field parts string[]? their names; "_x" is added to the slot's name, and "=" stands for that name
---@field members string[]? for a field, the C member behind each
---@field read string? C that reads it from stack index @
---@field push string? C that pushes @
---@field field string? its keel_lua_field_kind
---@field min string?
---@field max string?
---@field class Class?
---@field choice Choice?
---@field nilable boolean? nil is a value of it

local N, I = "number", "integer"

---@param name string
---@param lua string
---@param parts string[]
---@param members string[]?
---@return Type
local function compound(name, lua, parts, members)
    local kinds = {}
    for i = 1, #parts do
        kinds[i] = lua
    end
    return {
        c = "keel_" .. name,
        lua = kinds,
        parts = parts,
        members = members,
        read = "keel_lua_" .. name .. "(lua, @)",
        push = "keel_lua_push_" .. name .. "(lua, @)",
        field = lua == N and "NUMBER" or "INT",
    }
end

---@param c string
---@param field string
---@param min string
---@param max string
---@return Type
local function whole(c, field, min, max)
    local read = "(" .. c .. ")keel_lua_whole(lua, @, $min, $max)"
    local push = "keel_lua_push_whole(lua, @)"
    return { c = c, lua = { I }, read = read, push = push, field = field, min = min, max = max }
end

---@param lua string
---@param check string?
---@return Type
local function on_stack(lua, check)
    return { c = "int", lua = { lua }, read = check and "keel_lua_expect(lua, @, " .. check .. ")" or "@" }
end

local LEAST, MOST = "-KEEL_LUA_LIMIT", "KEEL_LUA_LIMIT"

---@type table<string, Type>
local types = {
    number = {
        c = "float",
        lua = { N },
        read = "(float)keel_lua_between(lua, @, $min, $max)",
        push = "lua_pushnumber(lua, @)",
        field = "NUMBER",
        min = LEAST,
        max = MOST,
    },
    double = { c = "double", lua = { N }, read = "keel_lua_number(lua, @)", push = "lua_pushnumber(lua, @)" },
    int = whole("int32_t", "INT", LEAST, MOST),
    unsigned = whole("uint32_t", "UNSIGNED", "0", "UINT32_MAX"),
    byte = whole("uint8_t", "UNSIGNED", "0", "255"),
    index = {
        c = "int32_t",
        lua = { I },
        read = "(int32_t)keel_lua_whole(lua, @, $min, $max) - 1",
        push = "keel_lua_push_index(lua, @)",
        field = "INDEX",
        min = "1",
        max = MOST,
    },
    subpixels = { c = "int32_t", lua = { N }, field = "SUBPIXELS" },
    boolean = {
        c = "bool",
        lua = { "boolean" },
        read = "keel_lua_boolean(lua, @)",
        push = "lua_pushboolean(lua, @)",
        field = "BOOLEAN",
        nilable = true,
    },
    string = {
        c = "const char *",
        lua = { "string" },
        read = "keel_lua_string(lua, @)",
        push = "lua_pushstring(lua, @)",
    },
    text = { c = "const char *", lua = { "string|number" }, read = "keel_lua_text(lua, @, &(keel_label){0})" },
    color = {
        c = "keel_color",
        lua = { "keel.Color" },
        read = "keel_lua_color(lua, @)",
        push = "keel_lua_push_color(lua, @)",
        field = "COLOR",
        min = "0",
        max = "UINT32_MAX",
    },
    vec2 = compound("vec2", N, { "_x", "_y" }, { ".x", ".y" }),
    size = compound("vec2", N, { "_width", "_height" }, { ".x", ".y" }),
    cell = compound("cell", I, { "_x", "_y" }, { ".x", ".y" }),
    pose = compound("pose", N, { "_x", "_y", "_angle" }),
    rect = compound("rect", N, { "_x", "_y", "_width", "_height" }),
    region = compound("region", I, { "_x", "_y", "_width", "_height" }, { ".x", ".y", ".width", ".height" }),

    points = { c = "keel_lua_points", lua = { "number[]" }, read = "keel_lua_read_points(lua, @)" },
    cells = { c = "keel_lua_cells", lua = { "number[]" }, read = "keel_lua_read_cells(lua, @)" },
    terrain = { c = "keel_terrain *", lua = { "keel.Terrain" }, read = "keel_lua_terrain(lua, @, &(keel_terrain){0})" },
    walls = {
        c = "keel_walls *",
        lua = { "keel.Grid|(fun(x: integer, y: integer): boolean)", N },
        parts = { "=", "mask_or_tile_size" },
        read = "keel_lua_walls(lua, @, &(keel_lua_wall_source){0})",
        nilable = true,
    },
    pen = {
        c = "keel_debug_draw *",
        lua = { "keel.Canvas|keel.Pen", "keel.Camera?" },
        parts = { "=", "camera" },
        read = "keel_lua_pen(lua, @, &(keel_lua_pen_source){0})",
    },
    paint = { c = "keel_paint", lua = { "keel.Color|keel.Gradient" }, read = "keel_lua_paint(lua, @)" },

    -- C is given the stack index of these, or 0 for nil.
    table = on_stack("table", "LUA_TTABLE"),
    ["function"] = on_stack("function", "LUA_TFUNCTION"),
    any = on_stack("any"),
    bytes = on_stack("string", "LUA_TSTRING"),
    layer = on_stack("string|integer"),
    tag = on_stack("string|integer"),
    integers = on_stack("integer[]", "LUA_TTABLE"),
    numbers = on_stack("number[]", "LUA_TTABLE"),
    strings = on_stack("string[]", "LUA_TTABLE"),
}

return types
