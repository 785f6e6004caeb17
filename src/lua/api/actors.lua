-- Things that come and go, and which of them meet: docs/actors.md.
local module = require("describe").module

local SECTORS = { headers = { "sectors" }, include = "lua/bind/sectors.h" }

local m = module("actors", "Checked handles for things that come and go. Keep their data in lists, by slot.")
m:block("Actors", "A pool. Its actors run in the order in which they were added.")
m:fn("new(capacity: int(1, 1048576)) -> Actors", "An empty pool.",
    "keel_actors_desc desc = {capacity}; return KEEL_LUA_BLOCK(Actors, keel_actors, &desc);")
m:fn("Actors:add() -> id: unsigned?, slot: index", "Adds an actor; nil if the pool is full.", [[
    keel_actor actor;
    if (keel_actors_add(self, &actor) != KEEL_OK) { return keel_lua_none(lua); }
    id = actor.id; slot = keel_actors_slot(self, actor);]])
m:fn("Actors:remove(id: unsigned) -> boolean", "It keeps its slot until the tick ends. False if it was not alive.",
    "keel_actors_remove(self, (keel_actor){id}) == KEEL_OK")
m:fn("Actors:end_tick()", "Frees the slots of those that were removed.")
m:fn("Actors:is_alive(id: unsigned) -> boolean", "False once removed.", "keel_actors_is_alive(self, (keel_actor){id})")
m:getter("Actors.count: int -- How many are alive")
m:fn("Actors:slot(id: unsigned) -> index?", "Nil once it has lost it.", "keel_actors_slot(self, (keel_actor){id})")
m:fn("Actors:list(into: integers?) -> ids: integers", "The living, in order.", [[
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (keel_actor_cursor at = {0}; keel_actors_next(self, &at);) { keel_lua_list_add_whole(&list, at.actor.id); }
    return keel_lua_list_end(&list);]])

m = module("sectors", "A spatial index: which things are in a box, a view or a ray's way, and which overlap.", SECTORS)
m:block("Sectors", "A query finds a thing if they share a bit of `layers`.", { unhashed = true })
m:table("Thing", "A box in the index. It may have other fields too. A Mover or a Platform will also do.", {
    "x: number -- Of its top left corner",
    "y: number",
    "width: number",
    "height: number",
    "id?: integer -- Its place in the list, unless given",
    "layers?: integer -- 1 unless given",
})
m:fn("new(area: rect, sector_size: number, capacity: int, still_capacity: int = 0) -> Sectors",
    "Things outside the area are still found. Make a sector a little larger than the commonest thing.", [[
    keel_sectors_desc desc = {area, sector_size, capacity, still_capacity};
    return KEEL_LUA_BLOCK(Sectors, keel_sectors, &desc);]])
m:fn("Sectors:build(things: table)", "Replaces the moving things with a list of Things. Call it every tick.",
    "keel_lua_build_sectors(lua, self, things, keel_sectors_build)")
m:fn("Sectors:build_still(things: table)", "Replaces those that never move, two of which are never a pair.",
    "keel_lua_build_sectors(lua, self, things, keel_sectors_build_still)")
m:fn("Sectors:in_box(area: rect, layers: unsigned = 0xFFFFFFFF, into: integers?) -> ids: integers",
    "The things that overlap a box.", "return keel_lua_in_box(lua, self, area, layers, into);")
m:fn("Sectors:in_view(at: vec2, size: size, angle: number, layers: unsigned = 0xFFFFFFFF, into: integers?) "
    .. "-> ids: integers", "Those in a turned rectangle, centred here.",
    "return keel_lua_in_view(lua, self, (keel_pose){at, angle}, size, layers, into);")
m:fn("Sectors:on_ray(from: vec2, to: vec2, layers: unsigned = 0xFFFFFFFF, into: numbers?) -> hits: numbers",
    "Those in a ray's way, nearest first, as {id, fraction, id, fraction, ...}.",
    "return keel_lua_on_ray(lua, self, from, to, layers, into);")
m:fn("Sectors:pairs(a_layers: unsigned = 0xFFFFFFFF, b_layers: unsigned = 0xFFFFFFFF, into: integers?) -> integers",
    "Every two that overlap, as {a, b, a, b, ...}.", "return keel_lua_pairs(lua, self, a_layers, b_layers, into);")
m:fn("Sectors:debug_draw(pen: pen)", "The sectors, and every thing's box.")

m = module("triggers", "Turns each tick's overlapping pairs into events.", SECTORS)
m:block("Triggers", "Remembers which pairs overlapped. Its lists are {a, b, a, b, ...}.")
m:fn("new(capacity: int) -> Triggers", "For this many pairs at once.",
    "keel_triggers_desc desc = {capacity}; return KEEL_LUA_BLOCK(Triggers, keel_triggers, &desc);")
m:fn("Triggers:update(pairs: integers) -> boolean", "Takes all that overlap now. False, with no change, if too many.",
    "keel_lua_update_triggers(lua, self, pairs)")
m:fn("Triggers:entered(into: integers?) -> integers", "The pairs that began to overlap.",
    "return keel_lua_push_pairs(lua, keel_triggers_entered(self), into);")
m:fn("Triggers:left(into: integers?) -> integers", "Those that ceased to.",
    "return keel_lua_push_pairs(lua, keel_triggers_left(self), into);")
m:fn("Triggers:inside(into: integers?) -> integers", "Those that do now.",
    "return keel_lua_push_pairs(lua, keel_triggers_inside(self), into);")
