-- Images, sheets, tile layers and particles: docs/sprites.md.
local module = require("describe").module

local PICTURES = { include = "lua/bind/pictures.h" }
local SPRITES = { include = "lua/bind/sprites.h" }

local m = module("image", "Pictures that draw fast on either canvas.", PICTURES)
m:block("Image", "A picture. It never changes.", { unhashed = true, "const width: int", "const height: int" })
m:fn("Image:get_pixel(x: int, y: int) -> color", "Wholly transparent outside the image.",
    "keel_image_get_pixel(self, KEEL_CANVAS_COLOR, x, y)")
m:fn("Image:bytes() -> string", "Red, green, blue and alpha for each pixel, row by row, for another renderer.",
    "return keel_lua_image_bytes(lua, self);")
m:fn("Canvas:image(image: Image, at: cell, part: region?)",
    "Puts the top left corner of an image, or of a part of it, at (x, y) on the screen.", [[
    keel_region whole = {0, 0, image->width, image->height};
    keel_image_draw_part(self, image, lua_isnil(lua, 5) ? whole : part, at.x, at.y);]])

m = module("sheet", "Frames cut from one image, and tags that name runs of them as animations.", SPRITES)
m:block("Sheet", "A tag is given by its name or its number; nil stands for every frame.",
    { unhashed = true, "const frame_count: int", "const tag_count: int" })
m:fn("Sheet:image() -> Image", "The picture that the frames are cut from.",
    "return keel_lua_push_part(lua, &keel_lua_Image, keel_sheet_image(self), 1);")
m:fn("Sheet:frame(frame: index) -> area: region, pivot: vec2", "A frame's part of that, and its pivot within the part.",
    "keel_sprite sprite = keel_lua_frame(lua, self, frame); area = sprite.part; pivot = sprite.pivot;")
m:fn("Sheet:find_tag(name: string) -> tag: index?", "Nil if it has none of that name.")
m:fn("Sheet:frame_at(tag: tag?, seconds: number = 0) -> frame: index", "The frame that shows this long into a tag.",
    "keel_sheet_frame_at(self, keel_lua_tag(lua, tag, self), seconds)")
m:fn("Sheet:duration(tag: tag?) -> seconds: number", "Until a tag ends, or starts over.",
    "keel_sheet_duration(self, keel_lua_tag(lua, tag, self))")
m:class("Animation", "A tag being played.", { "const tag: index?", "const time: number" })
m:fn("animation() -> Animation", "At the start of a sheet's first tag.", "(keel_animation){0}")
m:fn("Animation:play(sheet: Sheet, tag: tag?)", "Starts a tag, unless it is playing already.",
    "keel_animation_play(self, keel_lua_tag(lua, tag, sheet))")
m:fn("Animation:step(sheet: Sheet, dt: number) -> boolean", "True if the tag has ended, or has just started over.")
m:fn("Animation:frame(sheet: Sheet) -> index", "The frame that shows now.")

m = module("sprite", "Frames and images placed in the world: flipped, turned, scaled, tinted and outlined.", SPRITES)
m:class("Look", "A sprite is flipped, then scaled, then turned, all about its pivot.", {
    c = "keel_sprite",
    unhashed = true,
    defaults = "keel_sprite_of_image(NULL)",
    "flip_x: boolean = flips & KEEL_FLIP_X",
    "flip_y: boolean = flips & KEEL_FLIP_Y",
    "flip_diagonal: boolean = flips & KEEL_FLIP_DIAGONAL -- Swaps x and y, before the other two",
    "scale: vec2",
    "angle: number",
    "pivot: vec2 -- Added to the frame's own pivot, or to an image's middle",
    "tint: color -- Multiplies every channel",
    "flash: color -- Colours then move towards this one, as far as it is opaque",
    "outline: color",
})
m:maker("look", "Look")
m:table("Sprite", "One of many to draw. It may have other fields too. A Body, Mover or the like will also do.",
    { "x: number", "y: number", "frame?: integer", "angle?: number", "flip_x?: boolean", "flip_y?: boolean" })
m:fn("Image:draw(canvas: Canvas, camera: Camera?, at: vec2, look: Look)", "Puts its middle at (x, y).",
    "keel_lua_draw_sprite(canvas, camera, keel_sprite_of_image(self), at, look)")
m:fn("Sheet:draw(canvas: Canvas, camera: Camera?, frame: index, at: vec2, look: Look)",
    "Puts a frame's pivot at (x, y).",
    "keel_lua_draw_sprite(canvas, camera, keel_lua_frame(lua, self, frame), at, look)")
m:fn("Sheet:draw_all(canvas: Canvas, camera: Camera?, sprites: table, frame: index = 1, look: Look)",
    "Draws a list of Sprites, in order. `frame` and `look` serve for whatever one leaves out.",
    "keel_lua_draw_sprites(lua, canvas, camera, self, sprites, frame, look)")
m:fn("Sheet:draw_heading(canvas: Canvas, camera: Camera?, tag: tag?, at: pose, look: Look)",
    "For art that was turned beforehand: the tag's frames are even steps through half a turn.", [[
    keel_sprite sprite = keel_sprite_of_heading(self, keel_lua_tag(lua, tag, self), at.angle);
    keel_lua_draw_sprite(canvas, camera, sprite, at.position, look);]])
m:class("StackLook", "How a pile of slices looks.", {
    c = "keel_stack",
    unhashed = true,
    defaults = "keel_stack_of_tag(NULL, -1)",
    "height: number -- Of the bottom slice above the ground",
    "roll: number -- Positive leans to its right",
    "pitch: number -- Positive lifts its nose",
    "scale: number",
    "spacing: number -- Texels from one slice to the next",
    "rise: number -- How far up the screen a unit of height shows",
    "tint: color",
    "flash: color",
    "outline: color",
    "shadow: color",
    "shadow_slice: index -- The one whose shape the shadow has",
    "shadow_offset: vec2",
})
m:maker("stack_look", "StackLook")
m:fn("Sheet:draw_stack(canvas: Canvas, camera: Camera?, tag: tag?, at: pose, look: StackLook)",
    "A solid thing: the tag's frames are its slices, seen from above, from the bottom up.", [[
    keel_stack slices = keel_stack_of_tag(self, keel_lua_tag(lua, tag, self)), stack = *look;
    stack.sheet = self; stack.first = slices.first; stack.count = slices.count;
    stack.position = at.position; stack.heading = at.angle;
    keel_stack_draw(canvas, camera, &stack);]])

m = module("draw_list", "Puts sprites in order: by layer, then by y, then as they were added.", SPRITES)
m:block("DrawList", "Sprites that wait to be drawn.", { c = "keel_lua_draw_list", unhashed = true })
m:fn("new(capacity: int(1, 1000000)) -> DrawList", "An empty list.", "return keel_lua_new_draw_list(lua, capacity);")
m:fn("DrawList:add(sheet: Sheet, frame: index, at: vec2, layer: int(-128, 127) = 0, look: Look) -> boolean",
    "False if the list is full.",
    "keel_lua_draw_list_add(lua, self, layer, keel_lua_dress(keel_lua_frame(lua, sheet, frame), at, look))")
m:fn([[DrawList:add_all(sheet: Sheet, sprites: table, frame: index = 1, layer: int(-128, 127) = 0, look: Look)
    -> boolean]], "Adds a list of Sprites. False if they did not all fit.",
    "keel_lua_draw_list_add_all(lua, self, layer, sheet, sprites, frame, look)")
m:fn("DrawList:flush(canvas: Canvas, camera: Camera?)", "Draws all, and empties the list.",
    "keel_lua_draw_list_flush(self, canvas, camera)")

m = module("tile_draw", "Draws a map as its editor shows it.", { include = "lua/bind/maps.h" })
m:fn("Map:draw(canvas: Canvas, camera: Camera?, seconds: double = 0)",
    "Every visible layer, but not the background colour. `seconds` is the clock of animated tiles.",
    "keel_lua_check_drawn(lua, keel_tile_draw_map(canvas, self, &(keel_tile_view){camera, seconds}))")
m:fn("Map:draw_layer(canvas: Canvas, camera: Camera?, layer: layer, seconds: double = 0)", "One, even if hidden.", [[
    const keel_map_layer *shown = keel_lua_layer(lua, layer, self);
    keel_lua_check_drawn(lua, keel_tile_draw_layer(canvas, self, shown, &(keel_tile_view){camera, seconds}));]])
m:fn("Map:draw_tile(canvas: Canvas, camera: Camera?, tile: index, at: vec2, look: Look, seconds: double = 0)",
    "Puts a tile's middle at (x, y).", [[
    keel_lua_require(lua, keel_map_tile_at(self, tile), "the map has no such tile");
    keel_lua_draw_sprite(canvas, camera, keel_sprite_of_cell(self, (keel_map_cell)tile + 1, seconds), at, look);]])

m = module("particles", "Sparks, spray, dust and smoke.")
m:choice("ParticleShape", "KEEL_PARTICLE_", "square disc ring streak sprite")
m:block("Particles", "A pool, in which the new take the places of the oldest.", { unhashed = true })
m:class("Burst", "What one emission makes.", {
    unhashed = true,
    defaults = [[(keel_burst){.count = 8, .spread = KEEL_TAU, .speed = {20, 60}, .life = {0.25f, 0.5f},
        .size = {2, 1}, .color = {KEEL_WHITE, KEEL_WHITE}}]],
    "count: int(0, 1048576)",
    "shape: ParticleShape",
    'tag: index -- That a "sprite" plays once in its life',
    "radius: number -- They start anywhere in this circle",
    "direction: number -- The middle of the fan that they fly out in",
    "spread: number -- Its whole width; all round unless given",
    "least_speed: number = speed[0]",
    "most_speed: number = speed[1]",
    "least_life: number = life[0] -- Seconds",
    "most_life: number = life[1]",
    "first_size: number = size[0]",
    "last_size: number = size[1]",
    "first_color: color = color[0]",
    "last_color: color = color[1]",
    "gravity: vec2",
    "drag: number",
})
m:maker("burst", "Burst")
m:fn("new(capacity: int(1, 1048576), seed: unsigned = 0) -> Particles", "An empty pool.",
    "keel_particles_desc desc = {capacity, seed}; return KEEL_LUA_BLOCK(Particles, keel_particles, &desc);")
m:fn("Particles:emit(burst: Burst, at: vec2, velocity: vec2 = 0)", "`velocity` is added to each one's own.")
m:fn("Particles:step(dt: number)", "Moves and ages them all.")
m:getter("Particles.count: int -- How many are alive")
m:fn("Particles:draw(canvas: Canvas, camera: Camera?, fraction: number = 1, sheet: Sheet?)",
    "Draws them all. Only sprites need the sheet.", "keel_particles_draw(canvas, camera, self, sheet, fraction)")
