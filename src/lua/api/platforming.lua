-- Boxes that move over tiles and slopes: docs/mover.md.
local module = require("describe").module

local m = module("nav", "A tile map as collision sees it, with slopes, ladders and one-way floors.",
    { include = "lua/bind/maps.h" })
m:choice("NavKind", "KEEL_NAV_", "open solid floor ceiling one_way ladder")
m:block("Nav", "A navigation layer. All is open outside its bounds.")
m:options("NavDesc", "Where a navigation layer lies.", {
    "area: region = bounds -- In cells",
    "tile_width: int(1, 255)",
    "tile_height: int(1, 255)",
    "offset: vec2 -- Where the corner of cell (0, 0) lies",
})
m:fn("new(desc: NavDesc!) -> Nav", "All open.", "return KEEL_LUA_BLOCK(Nav, keel_nav, desc);")
m:fn("from_map(map: Map, layer: layer) -> Nav", "From a Tiled tile layer or an LDtk IntGrid.", [[
    const keel_map_layer *source = keel_lua_layer(lua, layer, map);
    keel_nav_desc desc;
    keel_lua_raise(lua, keel_nav_desc_from_map(map, source, &desc, &error), &error);
    size_t size = keel_nav_size(&desc);
    keel_nav *nav = keel_nav_init(keel_lua_new(lua, &keel_lua_Nav, size), size, &desc);
    keel_lua_raise(lua, keel_nav_load(nav, map, source, &error), &error);
    return 1;]])
m:fn("Nav:set(at: cell, kind: NavKind, left: number(0, 1) = 1, right: number(0, 1) = 1, tag: int(0, 65535) = 0)",
    "Changes a cell. `left` and `right` are a floor's, ceiling's or one-way tile's thickness at each edge.", [[
    keel_status status = keel_nav_set(self, at, (keel_nav_tile){kind, left, right, tag});
    keel_lua_require(lua, status == KEEL_OK, "that cell is out of bounds");]])
m:fn("Nav:get(at: cell) -> kind: NavKind, left: number, right: number, tag: int", "What a cell holds.", [[
    keel_nav_tile tile = keel_nav_get(self, at);
    kind = (uint8_t)tile.kind; left = tile.left; right = tile.right; tag = tile.tag;]])
m:fn("Nav:sides(at: cell) -> top: boolean, bottom: boolean, left: boolean, right: boolean",
    "The sides through which a cell cannot be entered.", [[
    uint32_t sides = keel_nav_sides(self, at);
    top = sides & KEEL_SIDE_TOP; bottom = sides & KEEL_SIDE_BOTTOM;
    left = sides & KEEL_SIDE_LEFT; right = sides & KEEL_SIDE_RIGHT;]])
m:fn("Nav:cell_at(at: vec2) -> cell", "The cell that holds a point.")
m:fn("Nav:cell_rect(at: cell) -> rect", "Where a cell lies.")
m:fn("Nav:ray(from: vec2, to: vec2, one_way: boolean) -> fraction: number?, at: vec2, normal: vec2, cell: cell",
    "The first solid place between two points, or nil. With `one_way`, such floors stop a ray from above.", [[
    keel_nav_hit hit;
    if (!keel_nav_ray(self, from, to, one_way, &hit)) { return keel_lua_none(lua); }
    fraction = hit.fraction; at = hit.point; normal = hit.normal; cell = hit.cell;]])
m:fn("Nav:debug_draw(pen: pen)", "Floors green, ceilings blue, walls red, slopes yellow, one-way floors purple.")

m = module("platform", "Boxes that carry and push movers.", { headers = { "mover" } })
m:class("Platform", "List platforms after the Nav in a terrain, in the same order every tick.", {
    "const x: subpixels = corner.x -- Of its top left corner",
    "const y: subpixels = corner.y",
    "const width: subpixels = size.x",
    "const height: subpixels = size.y",
    "one_way: boolean",
})
m:fn("at(area: rect, one_way: boolean) -> Platform", "A platform at rest.")
m:fn("Platform:move(at: vec2)", "Places its top left corner. Call it every tick, moving or not, before movers move.")
m:fn("Platform:blend(fraction: number) -> rect", "Where to draw it, part of the way through its last move.")

m = module("mover", "A swept box that moves over a terrain, seen from the side or from above.")
m:class("Mover", "It meets walls with its whole width, and slopes with its centre line.", {
    "const x: subpixels = feet.x -- Of its feet: the middle of its bottom side",
    "const y: subpixels = feet.y",
    "const on_floor: boolean = contacts & KEEL_CONTACT_FLOOR -- Its last move ended on the ground",
    "const on_one_way: boolean = contacts & KEEL_CONTACT_ONE_WAY -- Its ground can be dropped through",
    "const hit_ceiling: boolean = contacts & KEEL_CONTACT_CEILING",
    "const hit_left: boolean = contacts & KEEL_CONTACT_LEFT",
    "const hit_right: boolean = contacts & KEEL_CONTACT_RIGHT",
    "const crushed: boolean = contacts & KEEL_CONTACT_CRUSHED -- A platform squeezed it, or it is inside a tile",
    "const platform: index? -- The one that it stands on: `terrain[platform + 1]`",
    "const slope: number -- How far its ground falls for each unit to the right",
})
m:fn("at(at: vec2, size: size) -> Mover", "A mover at rest, with its feet at (x, y).")
m:fn("Mover:place(at: vec2)", "Teleports it.", [[
    keel_vec2 size = {(float)self->half_width * 2 / KEEL_SUBPIXELS, (float)self->height / KEEL_SUBPIXELS};
    *self = keel_mover_at(at, size);]])
m:fn("Mover:move(terrain: terrain, by: vec2, cling: boolean, drop: boolean)",
    "One tick's move. `cling` follows the ground down slopes, and `drop` falls through one-way floors.",
    "keel_mover_move(self, terrain, by, (cling ? KEEL_MOVE_CLING : 0u) | (drop ? KEEL_MOVE_DROP : 0u))")
m:fn("Mover:slide(terrain: terrain, by: vec2, nudge: number = 0)",
    "A move seen from above. It is steered round a corner that it overlaps by at most `nudge`.")
m:fn("Mover:fits(terrain: terrain) -> boolean", "Whether it may be where it is.")
m:fn("Mover:unstick(terrain: terrain, reach: number) -> boolean", "Frees it from a wall, if there is room in reach.")
m:fn("Mover:rect() -> rect", "Its box.")
m:fn("Mover:blend(fraction: number) -> vec2", "Where to draw its feet, part of the way through its last move.")
m:fn("Mover:normal() -> vec2", "The unit vector out of its ground; zero in the air.")
m:fn("Mover:debug_draw(pen: pen)", "The box, with the sides in contact in red, and the ground's normal.")

m = module("jumper", "Running, jumping and climbing, with the forgiveness that makes a platformer feel fair.")
m:tuning("tuning", "JumperTuning", "keel_jumper")
m:class("Jumper", "A mover that runs and jumps.", {
    base = "Mover",
    "velocity: vec2 -- Change it between steps for a dash or a knock",
    "const impact: number -- The speed of its last landing",
    "const climbing: boolean",
    "const rising: boolean -- In a jump that letting go would cut short",
})
m:fn("at(at: vec2, size: size) -> Jumper", "A jumper at rest, with its feet at (x, y).")
m:fn([[Jumper:step(tuning: JumperTuning, stick: vec2, jump_pressed: boolean, jump_held: boolean, terrain: terrain,
    dt: number) -> jumped: boolean, landed: boolean, bumped: boolean, dropped: boolean, grabbed: boolean]],
    "One tick. Up or down takes a ladder; down and jump drops through a one-way floor.", [[
    keel_jumper_controls controls = {stick.x, stick.y, jump_pressed, jump_held};
    uint32_t events = keel_jumper_step(self, tuning, controls, terrain, dt);
    jumped = events & KEEL_JUMPER_JUMPED; landed = events & KEEL_JUMPER_LANDED; bumped = events & KEEL_JUMPER_BUMPED;
    dropped = events & KEEL_JUMPER_DROPPED; grabbed = events & KEEL_JUMPER_GRABBED;]])
m:fn("Jumper:launch(tuning: JumperTuning, height: number, variable: boolean)",
    "Throws it up, as off a spring. If `variable`, letting go of jump cuts that short.")

m = module("ball", "A marble that rolls over hills and bounces.")
m:tuning("tuning", "BallTuning", "keel_ball")
m:class("Ball", "It collides as the square round it.",
    { base = "Mover", "velocity: vec2", "angle: number -- That it has turned through, for drawing" })
m:fn("at(at: vec2, radius: number) -> Ball", "A ball at rest, with its lowest point at (x, y).")
m:fn("Ball:step(tuning: BallTuning, terrain: terrain, dt: number) -> impact: number",
    "One tick. Gives the speed with which it struck something, or 0.")
m:fn("step_all(balls: Ball[], tuning: BallTuning, terrain: terrain, dt: number)", "Steps every ball in a list.",
    "keel_ball_step(each, tuning, terrain, dt)")
