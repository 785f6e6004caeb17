-- Backgrounds and light: docs/backdrop.md, docs/water.md and docs/lighting.md.
local module = require("describe").module

local m = module("backdrop", "An endless tiled background under any turn and zoom.")
m:block("Backdrop", "A tile laid out for drawing.", { unhashed = true })
m:fn("new(image: Image, frame_count: int(1, 4096) = 1) -> Backdrop", "From frames that lie side by side in an image.",
    "keel_backdrop_desc desc = {image, frame_count}; return KEEL_LUA_BLOCK(Backdrop, keel_backdrop, &desc);")
m:fn("Backdrop:draw(canvas: Canvas, camera: Camera?, seconds: double = 0, drift: vec2 = 0, frame_rate: number = 0)",
    "Covers the clip. It drifts by so many units a second.",
    "keel_backdrop_draw(canvas, camera, self, &(keel_backdrop_motion){drift, frame_rate}, seconds)")

m = module("water_draw", "Draws a sea's surface over the whole clip.")
m:tuning("style", "WaterStyle", "keel_water_style", { unhashed = true, "foam_color: color" })
m:fn("WaterStyle:set_gradient(trough: color, crest: color, count: int(1, 15))", "Sets the palette to even steps.")
m:fn("Water:draw(canvas: Canvas, camera: Camera?, style: WaterStyle, fraction: number = 1)", "Shades every pixel.",
    "keel_water now = keel_water_blend(self, fraction); keel_water_draw(canvas, camera, &now, style);")
m:fn("Water:draw_cells(canvas: Canvas, camera: Camera?, style: WaterStyle, fraction: number = 1)",
    "For slow devices: shades each 8x8 cell.",
    "keel_water now = keel_water_blend(self, fraction); keel_water_draw_cells(canvas, camera, &now, style);")

m = module("lighting", "Coloured point lights with soft shadows. Draw the scene as if fully lit, then darken it.")
m:block("Lighting", "A frame's light.", { unhashed = true })
m:fn("new(canvas: Canvas) -> Lighting", "For canvases of this one's size and format.", [[
    keel_lighting_desc desc = {canvas->width, canvas->height, canvas->format};
    return KEEL_LUA_BLOCK(Lighting, keel_lighting, &desc);]])
m:fn("Lighting:begin(camera: Camera?, ambient: color)", "Starts a frame. White leaves a scene as it is.",
    'keel_lua_require(lua, keel_lighting_begin(self, camera, ambient) == KEEL_OK, "the camera must not be turned")')
m:fn("Lighting:add(at: vec2, radius: number, color: color, strength: number = 1, walls: walls)",
    "Adds a light, which does not pass the walls.",
    "keel_lighting_add(self, &(keel_light){at, radius, color, strength}, walls)")
m:fn("Lighting:at(at: vec2) -> color", "The light at a point of the world.")
m:fn("Lighting:apply(canvas: Canvas) -> boolean", "Darkens the canvas. False if it is larger, or of another format.",
    "keel_lighting_apply(self, canvas) == KEEL_OK")
