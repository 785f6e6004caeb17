-- Grids, and what fills them: docs/worlds.md, docs/autotile.md and docs/view-cover.md.
local module = require("describe").module

local QUERIES = { include = "lua/bind/queries.h" }

local m = module("grid", "Tiles with eight flags each, whose meanings the game chooses.",
    { include = "lua/bind/maps.h" })
m:block("Grid", "Tile (0, 0) has its top left corner at the origin. A tile off the grid has every flag.")
m:options("GridDesc", "The size of a grid.", {
    "width: int(1, 4096) -- In tiles",
    "height: int(1, 4096)",
    "tile_size: number(0, 1024) -- 1 unless given",
})
m:fn("new(desc: GridDesc!) -> Grid", "A grid with no flags.", "return KEEL_LUA_BLOCK(Grid, keel_grid, desc);")
m:fn("from_map(map: Map, layer: layer, flags: byte = 1) -> Grid",
    "A grid the size of the map, with `flags` wherever the layer has a tile or an IntGrid value.",
    "return keel_lua_grid(lua, map, layer, flags);")
m:getter("Grid.width: int -- In tiles", "keel_grid_describe(self).width")
m:getter("Grid.height: int", "keel_grid_describe(self).height")
m:getter("Grid.tile_size: number", "keel_grid_describe(self).tile_size")
m:fn("Grid:get(at: cell) -> flags: byte", "A tile's flags.")
m:fn("Grid:has(at: cell, mask: byte) -> boolean", "Whether it has any of these.", "keel_grid_get(self, at) & mask")
m:fn("Grid:set(at: cell, flags: byte)", "Replaces a tile's flags.")
m:fn("Grid:fill(area: region, flags: byte)", "Replaces those of a block of tiles.")
m:fn("Grid:tile_at(at: vec2) -> cell", "The tile that holds a point.")
m:fn("Grid:center(at: cell) -> vec2", "The middle of a tile.")
m:fn("Grid:rect(at: cell) -> rect", "Where a tile lies.")
m:fn("Grid:debug_draw(mask: byte, color: color, pen: pen)", "Tints the tiles that have a flag of `mask`.")

m = module("autotile", "Picks, for each tile of a terrain, the picture whose edges meet its neighbours'.", QUERIES)
m:choice("AutotileLayout", "KEEL_AUTOTILE_", "16_counting 16_block 47_counting 47_wang 47_godot")
m:block("Autotile", "A picture for each tile of a grid.")
m:options("AutotileDesc", "What to blend.", {
    "terrain: byte(1, 255) -- Tiles with any of these flags get a picture",
    "joins: byte -- More flags that they blend into, such as a door's",
    "ends_at_edge: boolean -- Otherwise the terrain seems to go on beyond the grid",
    "layout: AutotileLayout -- Of the sheet",
    "seed: unsigned -- Of the variants",
})
m:fn("new(grid: Grid, desc: AutotileDesc, weights: integers?) -> Autotile",
    "Blends the whole grid. Up to eight `weights` say how common each variant is.", [[
    KEEL_LUA_FIT(desc, grid);
    for (int32_t i = 0; weights && i < keel_min_int(keel_lua_length(lua, weights), KEEL_AUTOTILE_MAX_VARIANTS); i++) {
        desc->variant_weights[i] = (uint8_t)keel_lua_item_number(lua, weights, i, 0, 255);
    }
    size_t size = keel_autotile_size(desc);
    keel_autotile_init(keel_lua_new(lua, &keel_lua_Autotile, size), size, desc, grid);
    return 1;]])
m:fn("Autotile:update(grid: Grid, area: region)", "Blends again the tiles that changed, and those next to them.")
m:fn("Autotile:at(at: cell) -> column: int?, row: int, variant: index",
    "Where in the sheet its picture is, counting from 0; nil where the terrain is absent.", [[
    keel_autotile_picture picture = keel_autotile_at(self, at);
    if (picture.column < 0) { return keel_lua_none(lua); }
    column = picture.column; row = picture.row; variant = picture.variant;]])

m = module("dungeon", "Seeded rooms, corridors, pillars and trenches, all of them connected.", QUERIES)
m:tuning("tuning", "DungeonTuning", "keel_dungeon")
m:table("Room", "In tiles. Its centre is always open.", {
    "x: integer", "y: integer", "width: integer", "height: integer", "center_x: integer", "center_y: integer",
})
m:fn([[generate(grid: Grid, tuning: DungeonTuning, seed: unsigned, wall: byte = 1, pillar: byte = 1, trench: byte = 1)
    -> rooms: Room[] ]], "Overwrites a grid of at least 5x5, giving these flags to each kind of obstacle.",
    "return keel_lua_dungeon(lua, (keel_dungeon){wall, pillar, trench}, grid, tuning, seed);")

m = module("world_grid", "A whole world at one byte a cell, with x and y from -limit to limit.")
m:choice("WorldForm", "KEEL_WORLD_GRID_", "packed wide")
m:block("WorldGrid", 'A "packed" cell has seven bits of id and a "spawned" bit; a "wide" one has eight of id.')
m:fn('new(limit: int(0, 8000), form: WorldForm = "packed") -> WorldGrid', "Every id is 0.", [[
    keel_world_grid_desc desc = {limit, form};
    size_t size = keel_world_grid_size(&desc);
    keel_world_grid_init(keel_lua_new(lua, &keel_lua_WorldGrid, size), size, &desc, NULL);
    return 1;]])
m:fn("WorldGrid:id(at: cell) -> byte", "0 beyond the limit.")
m:fn("WorldGrid:set_id(at: cell, id: byte) -> boolean", "False beyond the limit, or if the id does not fit.",
    "keel_world_grid_set_id(self, at, id) == KEEL_OK")
m:fn("WorldGrid:is_spawned(at: cell) -> boolean", "False beyond the limit, and in the wide form.")
m:fn("WorldGrid:set_spawned(at: cell, spawned: boolean) -> boolean", "False beyond the limit, and in the wide form.",
    "keel_world_grid_set_spawned(self, at, spawned) == KEEL_OK")

m = module("bit_matrix", "A few flags for each cell of a world grid, kept apart from it.")
m:block("BitMatrix", "Flags with x and y from -limit to limit.")
m:fn("new(limit: int(0, 8000), bits: int(1, 8)) -> BitMatrix", "With 1, 2, 4 or 8 bits a cell, all clear.",
    "keel_bit_matrix_desc desc = {limit, bits}; return KEEL_LUA_BLOCK(BitMatrix, keel_bit_matrix, &desc);")
m:fn("BitMatrix:get(at: cell) -> flags: unsigned", "0 beyond the limit.")
m:fn("BitMatrix:set(at: cell, flags: byte) -> boolean", "False beyond the limit, or if the flags do not fit.",
    "keel_bit_matrix_set(self, at, flags) == KEEL_OK")

m = module("maze", "Fills a world grid with a maze in which every cell can be reached.", QUERIES)
m:choice("MazePlace", "KEEL_MAZE_", "anywhere in_corridors in_rooms")
m:tuning("tuning", "MazeTuning", "keel_maze")
m:options("MazeVariant", "Each cell draws one of the variants that fit it, by weight.", {
    "weight: int(0, 1000)",
    "place: MazePlace",
    "dead_ends: boolean = shapes & KEEL_MAZE_DEAD_ENDS -- With none of these five, it fits any shape",
    "straights: boolean = shapes & KEEL_MAZE_STRAIGHTS",
    "bends: boolean = shapes & KEEL_MAZE_BENDS",
    "forks: boolean = shapes & KEEL_MAZE_FORKS",
    "crossings: boolean = shapes & KEEL_MAZE_CROSSINGS",
})
m:fn("build(world: WorldGrid, tuning: MazeTuning, seed: unsigned, variants: table?)",
    "Replaces every id. `variants` is a list of up to 8 MazeVariants, or 16 in the wide form.",
    "keel_lua_maze(lua, world, (keel_maze_desc){.tuning = tuning, .seed = seed}, variants)")
m:fn("at(world: WorldGrid, at: cell) -> north: boolean, east: boolean, south: boolean, west: boolean, variant: index",
    "A cell's doors and its variant.", [[
    uint8_t id = keel_world_grid_id(world, at);
    north = id & KEEL_DOOR_NORTH; east = id & KEEL_DOOR_EAST; south = id & KEEL_DOOR_SOUTH; west = id & KEEL_DOOR_WEST;
    variant = id >> KEEL_MAZE_VARIANT_SHIFT;]])
m:fn("debug_draw(world: WorldGrid, cell_size: number, pen: pen)", "The walls, with each cell's place and id.")

local TILES = ", as {x, y, slot, x, y, slot, ...}."

---@param self Module
---@param method string
---@param doc string
local function tiles(self, method, doc)
    local class, name = method:match("(.*):(.*)")
    local call = (class == "Stream" and "keel_stream_" or "keel_view_cover_") .. name
    self:fn(method .. "(into: integers?) -> integers", doc .. TILES,
        ("return keel_lua_push_tiles(lua, %s(self), into);"):format(call))
end

m = module("view_cover", "The square tiles that a turned view touches, each with a slot while it does.", QUERIES)
m:block("ViewCover", "The tiles in view.")
m:fn("new(tile_size: number(1, 100000), size: size) -> ViewCover", "For a view up to this size.",
    "keel_view_cover_desc desc = {tile_size, size}; return KEEL_LUA_BLOCK(ViewCover, keel_view_cover, &desc);")
m:fn("ViewCover:update(at: vec2, size: size, angle: number) -> boolean",
    "Centres the view here. False, with no change, if it is too large or too far out.",
    "keel_view_cover_update(self, at, size, angle) == KEEL_OK")
tiles(m, "ViewCover:tiles", "Every tile in view")
tiles(m, "ViewCover:left", "Those that the last update took out, whose slots may have been taken")
tiles(m, "ViewCover:entered", "Those that it brought in")
m:fn("ViewCover:slot(at: cell) -> index?", "Nil if the tile is not in view.")
m:fn("ViewCover:debug_draw(pen: pen)", "Outlines each tile.")

m = module("stream", "Spawns a world's segments as the view nears them, and recycles those left behind.", QUERIES)
m:block("Stream", "A pool of segments.")
m:fn("new(cell_size: number(1, 100000), size: size, margin: number = 0) -> Stream",
    "For a view of this size. A segment is wanted within `margin` of it.",
    "keel_stream_desc desc = {cell_size, size, margin}; return KEEL_LUA_BLOCK(Stream, keel_stream, &desc);")
m:fn("Stream:update(at: vec2, angle: number, budget: int = 1000000000) -> boolean",
    "Centres the view here, and spawns up to `budget` segments, nearest first. False if it is too far out.",
    "keel_stream_update(self, at, angle, budget) == KEEL_OK")
tiles(m, "Stream:recycled", "The segments that the last update freed, whose slots may have been taken")
tiles(m, "Stream:spawned", "Those that it spawned")
m:getter("Stream.waiting: int -- How many are wanted but have not spawned")
m:fn("Stream:slot(at: cell) -> index?", "Nil unless the segment is in the pool.")
m:fn("Stream:debug_draw(pen: pen)", "Outlines each segment that is wanted.")
