-- Packs and maps: docs/packs.md and docs/maps.md.
local module = require("describe").module

local m = module("pack", "A game's assets, by their paths without extensions.",
    { headers = { "pack", "sound" }, include = "lua/bind/assets.h" })
m:block("Pack", "Asking again for an asset gives the same object.", { unhashed = true })
m:block("Sound", "A recording, for a game's mixer.",
    { unhashed = true, "const rate: int -- Frames a second", "const frames: int", "const channels: int" })
m:fn("from_bytes(bytes: bytes) -> Pack?, problem: string?", "Checks and copies what `keel pack` wrote.",
    "return keel_lua_pack_from_bytes(lua, bytes);")
for _, class in ipairs({ "Map", "Image", "Sheet", "Font", "Drawing", "Sound" }) do
    m:fn(("Pack:%s(name: string) -> %s"):format(class:lower(), class), "An error names the nearest that there is.",
        ("(void)self; (void)name; return keel_lua_push_asset(lua, 1, 2, KEEL_ASSET_%s);"):format(class:upper()))
end
m:fn("Pack:asset(index: index) -> name: string?, kind: string", "Assets in order of name; nil past the last.", [[
    keel_asset asset = keel_pack_asset_at(self, index);
    if (!asset.name) { return keel_lua_none(lua); }
    name = asset.name; kind = keel_asset_kind_name(asset.kind);]])

m = module("map", "A level as Tiled or LDtk saved it.", { include = "lua/bind/maps.h" })
m:block("Map", "A layer is given by its name or its place from the bottom. Read its tables when a level begins.", {
    unhashed = true,
    "const area: region = bounds -- In cells",
    "const tile_width: int",
    "const tile_height: int",
    "const background: color",
    "const world: vec2 = world_position -- Of an LDtk level among its neighbours",
})
local PROPERTIES = "properties: table<string,any> -- A point is {x = x, y = y}, and a list is a list"
m:table("MapObject", "A placed object, or an LDtk entity.", {
    "id: integer",
    "name: string",
    "class: string",
    'shape: "rectangle"|"point"|"ellipse"|"polygon"|"polyline"|"tile"|"text"|"capsule"',
    "x: number -- Of its top left corner, before it is turned",
    "y: number",
    "width: number",
    "height: number",
    "angle: number",
    "center_x: number",
    "center_y: number",
    "visible: boolean",
    "layer: integer",
    "tile?: integer -- That it shows",
    "text: string -- That it shows",
    "points: number[] -- Of a polygon or polyline, in the world: {x, y, x, y, ...}",
    PROPERTIES,
    'source: string -- Such as "cave.tmx:31", for your error messages',
})
m:table("MapLayer", "What a layer is.", {
    "name: string",
    "class: string",
    'kind: "tiles"|"objects"|"image"',
    "visible: boolean",
    "opacity: number",
    "tint: keel.Color",
    "x: integer -- With the next three, its bounds in cells",
    "y: integer",
    "width: integer",
    "height: integer",
    "cell_width: integer",
    "cell_height: integer",
    "offset_x: number",
    "offset_y: number",
    "parallax_x: number",
    "parallax_y: number",
    "image?: integer -- For `map:image`",
    PROPERTIES,
})
m:table("MapTile", "A tile of a tileset.", {
    "tileset: string",
    "id: integer -- As the editor shows it",
    "class: string",
    "image?: integer -- For `map:image`",
    "x: integer -- With the next three, its part of that image",
    "y: integer",
    "width: integer",
    "height: integer",
    PROPERTIES,
})
m:fn("Map:properties() -> table", "The map's own.", "return keel_lua_push_properties(lua, self, self->properties);")
m:fn("Map:objects(class: string?) -> MapObject[]", "Those of a class, or all, in the order of the file.",
    "return keel_lua_push_objects(lua, self, class);")
m:fn("Map:layers() -> MapLayer[]", "From the bottom up.", "return keel_lua_push_layers(lua, self);")
m:fn("Map:tile_at(layer: layer, at: cell) -> tile: index?, flip_x: boolean, flip_y: boolean, flip_diagonal: boolean",
    "The tile in a cell, or nil. The diagonal flip swaps x and y, and comes first.", [[
    keel_map_cell cell = keel_map_cell_at(self, keel_lua_layer(lua, layer, self), at.x, at.y);
    tile = (int32_t)(cell & KEEL_MAP_TILE_MASK) - 1;
    flip_x = cell & KEEL_MAP_FLIP_X; flip_y = cell & KEEL_MAP_FLIP_Y; flip_diagonal = cell & KEEL_MAP_FLIP_DIAGONAL;]])
m:fn("Map:value_at(layer: layer, at: cell) -> int", "The value in an LDtk IntGrid, or 0.",
    "keel_map_value_at(self, keel_lua_layer(lua, layer, self), at.x, at.y)")
m:fn("Map:tile(tile: index) -> MapTile?", "Nil past the last.", "return keel_lua_push_tile(lua, self, tile);")
m:fn("Map:tile_frame(tile: index, seconds: double) -> tile_shown: index?", "Itself, unless it is animated.", [[
    const keel_map_tile *own = keel_map_tile_at(self, tile);
    tile_shown = own ? (int32_t)(keel_map_tile_frame(self, own, seconds) - keel_map_tile_at(self, 0)) : -1;]])
m:fn("Map:image(image: index) -> Image?", "One of its pictures; nil past the last.",
    "return keel_lua_push_part(lua, &keel_lua_Image, keel_map_image_at(self, image), 1);")

m = module("import", [[Reads editors' files. Each function gives nil and a message if it cannot, and otherwise any
    warnings as a second result. Only `require "keel"` has it: a Keel game's files are in its pack.]],
    { set = "import", headers = { "import", "import_media" }, include = "lua/module/import.h" })

---@param signature string
---@param class string
---@param doc string
---@param arguments string?
local function importer(signature, class, doc, arguments)
    m:fn(("%s -> %s?, message: string?"):format(signature, class), doc, ([[
    keel_lua_import job;
    keel_lua_import_begin(&job);
    void *block = keel_import_%s(&job.importer, path%s, &job.error);
    return keel_lua_import_end(lua, &job, &keel_lua_%s, block, block ? ((keel_%s *)block)->size : 0);]])
        :format(signature:match("^%a+"), arguments or "", class, class:lower()))
end
importer("map(path: string, level: string?)", "Map", "A Tiled map, or a level of an LDtk project.", ", level")
importer("levels(path: string)", "Pack", "Every level in such a file.")
importer("folder(path: string)", "Pack", "Every asset in a folder and those below it.")
importer("image(path: string)", "Image", "A PNG, a JPEG, or the first frame of an Aseprite file.", ", NULL")
importer("sheet(path: string)", "Sheet", "An Aseprite file, or a picture cut as import.cfg says.", ", NULL")
importer("font(path: string)", "Font", "A TrueType, OpenType or BDF font, sized as import.cfg says.", ", NULL")
importer("drawing(path: string)", "Drawing", "An SVG file.")
