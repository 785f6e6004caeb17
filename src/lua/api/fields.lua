-- Paths, sight and crowds on a grid: docs/fields.md.
local module = require("describe").module

local CROWD = { include = "lua/bind/crowd.h" }
local BLOCKED_BY = "blocked_by: byte(1, 255) -- The flags that %s; 1 unless given"
local UNWALKABLE, OPAQUE = BLOCKED_BY:format("cannot be walked on"), BLOCKED_BY:format("cannot be seen through")

local m = module("path", "The shortest path between two tiles.", { include = "lua/bind/queries.h" })
m:choice("Moves", "KEEL_PATH_", "four_way eight_way cutting_corners")
m:block("PathFinder", "Room to search in.", { unhashed = true })
m:options("PathFinderDesc", "How to walk.", {
    defaults = "(keel_path_finder_desc){.blocked_by = 1}",
    UNWALKABLE,
    "moves: Moves",
    "nearest_approach: boolean -- A goal out of reach gives the path to the tile nearest to it",
})
m:fn("finder(grid: Grid, desc: PathFinderDesc) -> PathFinder", "For grids of this one's size.",
    "KEEL_LUA_FIT(desc, grid); return KEEL_LUA_BLOCK(PathFinder, keel_path_finder, desc);")
m:fn("PathFinder:find(grid: Grid, start: cell, goal: cell, into: integers?) -> steps: integers?, length: number",
    "Where each step lands, as {x, y, x, y, ...}, and the length in tiles; nil if there is no way.",
    "return keel_lua_find_path(lua, self, grid, start, goal, into);")

m = module("path_field", "The way to the nearest of many targets, from every tile at once.", CROWD)
m:block("PathField", "A step adds 1 to a distance in a four-way field; in the others 5, or 7 if it is diagonal.",
    { unhashed = true })
m:options("PathFieldDesc", "How to walk.", {
    defaults = "(keel_path_field_desc){.blocked_by = 1}",
    UNWALKABLE,
    "moves: Moves",
    "has_costs: boolean -- Builds may be given a traffic field",
    "nearest_approach: boolean -- Tiles that are cut off lead as near to a target as they can",
})
m:fn("new(grid: Grid, desc: PathFieldDesc) -> PathField", "For grids of this one's size. No tile has a path yet.",
    "KEEL_LUA_FIT(desc, grid); return KEEL_LUA_BLOCK(PathField, keel_path_field, desc);")
m:fn("PathField:build(grid: Grid, targets: cells, traffic: TrafficField?)",
    "Builds it afresh for these tiles, {x, y, x, y, ...}.", [[
    const uint8_t *costs = traffic ? keel_lua_costs(lua, 4, grid) : NULL;
    keel_lua_require(lua, keel_path_field_build(self, grid, targets.cells, targets.count, costs) == KEEL_OK,
        "this field is for a grid of another size, or lacks has_costs, or the targets are too many");]])
m:fn("PathField:distance(at: cell) -> unsigned?", "To where the path ends; nil if there is none.", [[
    result = keel_path_field_distance(self, at);
    if (result == KEEL_PATH_UNREACHED) { return keel_lua_none(lua); }]])
m:fn("PathField:target(at: cell) -> index?", "The one that the path leads to; nil if there is none.")
m:fn("PathField:arrives(at: cell) -> boolean", "Whether the path ends on its target, and not at a nearest approach.")
m:fn("PathField:next(at: cell) -> cell", "The next tile of the path; the same at its end, or if there is none.")
m:fn("PathField:debug_draw(grid: Grid, pen: pen)", "Writes each tile's distance on it.")

m = module("sight", "What can be seen from one tile. If one open tile sees another, that one sees it back.", CROWD)
m:block("Sight", "The tiles that the last cast reached.", { unhashed = true })
m:options("SightDesc", "How to look.",
    { defaults = "(keel_sight_desc){.blocked_by = 1}", OPAQUE, "radius: int(0, 8192) -- In tiles; 0 for no limit" })
m:fn("new(grid: Grid, desc: SightDesc) -> Sight", "For grids of this one's size. It sees nothing yet.",
    "KEEL_LUA_FIT(desc, grid); return KEEL_LUA_BLOCK(Sight, keel_sight, desc);")
m:fn("Sight:cast(grid: Grid, at: cell)", "Looks from a tile.")
m:fn("Sight:sees(at: cell) -> boolean", "Whether a tile was seen.")

m = module("vision_field", "Who can be seen from each tile.", CROWD)
m:block("VisionField", "The sights of a few targets.", { unhashed = true })
m:options("VisionFieldDesc", "How to look.", {
    defaults = "(keel_vision_field_desc){.blocked_by = 1, .radius = 8, .max_targets = 4}",
    OPAQUE,
    "radius: int(1, 255) -- In tiles; 8 unless given",
    "max_targets: int(1, 256) -- 4 unless given",
})
m:fn("new(grid: Grid, desc: VisionFieldDesc) -> VisionField", "For grids of this one's size. It has no targets yet.",
    "KEEL_LUA_FIT(desc, grid); return KEEL_LUA_BLOCK(VisionField, keel_vision_field, desc);")
m:fn("VisionField:update(grid: Grid, targets: cells)",
    "Takes the targets' tiles, {x, y, x, y, ...}. Call it every tick: it casts only for what changed.", [[
    keel_lua_require(lua, keel_vision_field_update(self, grid, targets.cells, targets.count) >= 0,
        "this field is for a grid of another size, or for fewer targets");]])
m:fn("VisionField:at(at: cell) -> target: index?, priority: int",
    "The nearest target that a tile sees, or nil; and a number that is higher the nearer that is.",
    "keel_sighting seen = keel_vision_field_at(self, at); target = seen.target; priority = seen.priority;")
m:fn("VisionField:sees(target: index, at: cell) -> boolean", "Whether one target sees a tile.")
m:fn("VisionField:foes(grid: Grid, target: index, crowd: Crowd, into: integers?) -> integers",
    "The chasers that stand in one target's sight.", "return keel_lua_foes(lua, self, grid, target, crowd, into);")
m:fn("VisionField:debug_draw(grid: Grid, pen: pen)", "Tints each tile for its target.")

m = module("traffic_field", "Makes crowded tiles costly, so that a path field leads a horde round a queue.", CROWD)
m:tuning("tuning", "TrafficTuning", "keel_traffic")
m:block("TrafficField", "A cost for each tile.")
m:fn("new(grid: Grid) -> TrafficField", "For grids of this one's size.", [[
    keel_traffic_field_desc desc; KEEL_LUA_FIT(&desc, grid);
    return KEEL_LUA_BLOCK(TrafficField, keel_traffic_field, &desc);]])
m:fn("TrafficField:add(at: cell)", "Counts one body.")
m:fn("TrafficField:add_crowd(grid: Grid, crowd: Crowd)", "Counts every chaser.", [[
    for (int32_t i = 0; i < crowd->count; i++) {
        keel_traffic_field_add(self, keel_grid_tile_at(grid, crowd->chasers[i].position));
    }]])
m:fn("TrafficField:settle(tuning: TrafficTuning)", "Moves the costs towards what was counted, and starts a new count.")
m:fn("TrafficField:debug_draw(grid: Grid, pen: pen)", "Writes each tile's cost on it.")

m = module("chaser", "Monsters by the thousand that follow a path field, and walk straight at what they see.", CROWD)
m:choice("ChaserMode", "KEEL_CHASER_", "idle following hunting")
m:tuning("tuning", "ChaserTuning", "keel_chaser")
m:block("Crowd", "A list of chasers, of up to 16 kinds. None enters a wall, a blocker or another chaser.", {
    c = "keel_lua_crowd",
    "const count: int",
    "const capacity: int",
    "blocked_by: byte(1, 255) -- The flags that they cannot walk on",
})
m:table("Blocker", "A disc that chasers cannot enter or push. It may have other fields too.",
    { "x: number", "y: number", "radius: number" })
m:fn("crowd(capacity: int(1, 1000000), blocked_by: byte(1, 255) = 1) -> Crowd", "An empty crowd.",
    "return keel_lua_new_crowd(lua, capacity, blocked_by);")
m:fn("Crowd:tune(kind: index(1, 16), tuning: ChaserTuning)", "Sets the speed and radius of a kind.",
    "self->kinds[kind] = *tuning")
m:fn("Crowd:add(at: vec2, kind: index(1, 16) = 1) -> index?", "Adds a chaser; nil if the crowd is full.",
    "keel_lua_crowd_add(self, at, kind)")
m:fn("Crowd:remove(index: index)", "The last chaser takes its place.",
    "keel_lua_crowd_remove(self, keel_lua_chaser(lua, self, index))")
m:fn("Crowd:get(index: index) -> at: vec2, kind: index, mode: ChaserMode, target: index?",
    "A chaser, and whom it is hunting.", [[
    const keel_chaser *chaser = keel_lua_chaser(lua, self, index);
    at = chaser->position; kind = chaser->kind; mode = chaser->mode;
    target = mode == KEEL_CHASER_HUNTING ? chaser->target : -1;]])
m:fn("Crowd:step(grid: Grid, paths: PathField, vision: VisionField?, blockers: Blocker[], dt: number)",
    "Moves every chaser. The first blockers are the fields' targets, in the same order; there may be 16.",
    "keel_lua_crowd_step(lua, self, (keel_chase){.grid = grid, .paths = paths, .vision = vision}, blockers, dt)")
m:fn("Crowd:slide(grid: Grid, at: vec2, radius: number, by: vec2) -> vec2",
    "Where a hero ends up who tries to move among the chasers and the walls.", [[
    keel_chase chase = keel_lua_chase(self, grid);
    result = keel_chase_slide(&chase, self->chasers, self->count, (keel_blocker){at, radius}, by);]])
m:fn("Crowd:near(at: vec2, radius: number, into: integers?) -> integers",
    "The chasers whose centres are within `radius`, the last first, so that they can be removed in turn.",
    "return keel_lua_crowd_near(lua, self, at, radius, into);")
m:fn("Crowd:positions(grid: Grid, fraction: number = 1, into: numbers?) -> numbers",
    "Where to draw each, as {x, y, x, y, ...}.", [[
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < self->count; i++) {
        keel_lua_list_add_point(&list, keel_chaser_blend(&self->chasers[i], grid, fraction));
    }
    return keel_lua_list_end(&list);]])
m:fn("Crowd:draw(canvas: Canvas, camera: Camera?, grid: Grid, sheet: Sheet, frames: integers, fraction: number = 1)",
    "Draws each chaser as `frames[kind]`.",
    "keel_lua_crowd_draw(lua, self, canvas, camera, grid, sheet, frames, fraction)")
m:fn("Crowd:debug_draw(grid: Grid, pen: pen)", "Each chaser, in a shape for its mode.",
    "keel_chase chase = keel_lua_chase(self, grid); keel_chase_debug_draw(&chase, self->chasers, self->count, pen);")
