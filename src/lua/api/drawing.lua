-- Canvases, cameras and text: docs/drawing.md.
local module = require("describe").module

local PICTURES = { include = "lua/bind/pictures.h" }

local m = module("color", "A colour is 0xRRGGBB. A fourth byte above those is transparency.", { headers = {} })
m:fn("rgb(red: number(0, 1), green: number(0, 1), blue: number(0, 1), opacity: number(0, 1) = 1) -> color",
    "From channels.", "keel_lua_color_of((float[]){opacity, red, green, blue})")
m:fn("channels(color: color) -> red: double, green: double, blue: double, opacity: double",
    "Each from 0 to 1, as LÖVE takes them.", [[
    opacity = (color >> 24) / 255.0; red = (color >> 16 & 255) / 255.0;
    green = (color >> 8 & 255) / 255.0; blue = (color & 255) / 255.0;]])
m:fn("lerp(a: color, b: color, fraction: number) -> color", "Blends all four channels.")
m:fn("fade(color: color, opacity: number) -> color", "Scales its opacity.")
m:fn("brightness(color: color) -> int", "From 0 to 255.")

m = module("canvas", "Pixels, 1-bit or colour, and the shapes that go on them.", PICTURES)
m:choice("CanvasFormat", "KEEL_CANVAS_", "mono color")
m:block("Canvas", "In 1-bit, a colour's brightness becomes a pattern. Nothing is drawn outside the clip.",
    { unhashed = true, "const width: int", "const height: int", "const format: CanvasFormat" })
m:fn('new(width: int(1, 8192), height: int(1, 8192), format: CanvasFormat = "color") -> Canvas',
    "A canvas of your own, off screen.", "return keel_lua_new_canvas(lua, format, width, height);")
m:fn("Canvas:set_clip(area: region) -> old: region", "Gives the clip that it replaces, to be set again later.")
m:fn("Canvas:set_dither(level: int(0, 64))", "From now on, shapes and text leave out this many of every 64 pixels.",
    "self->holes = keel_pattern_bayer(level)")
m:fn("Canvas:clear(color: color)", "Replaces all within the clip, without blending.")
m:fn("Canvas:get_pixel(x: int, y: int) -> color", "Wholly transparent outside the canvas.")
m:fn("Canvas:set_pixel(x: int, y: int, color: color)", "Blends, as every shape does.")
m:fn("Canvas:line(from: vec2, to: vec2, color: color, width: number = 1)", "A thick one has round ends.",
    "keel_canvas_thick_line(self, from, to, width, color)")
for _, shape in ipairs({
    { "rect", "area: region", "a rectangle" },
    { "panel", "area: region, radius: int", "a rectangle with round corners" },
    { "circle", "at: vec2, radius: number", "a circle" },
    { "ellipse", "at: vec2, radius: vec2", "an ellipse" },
    { "triangle", "a: vec2, b: vec2, c: vec2", "a triangle" },
}) do
    m:fn(("Canvas:fill_%s(%s, color: color)"):format(shape[1], shape[2]), "Fills " .. shape[3] .. ".")
    m:fn(("Canvas:outline_%s(%s, color: color)"):format(shape[1], shape[2]), "Outlines " .. shape[3] .. ".")
end
m:fn("Canvas:fill_ring(at: vec2, inner_radius: number, outer_radius: number, color: color)", "Fills a ring.")
m:fn("Canvas:fill_polygon(points: points, color: color)", "Fills {x, y, x, y, ...}, which may be concave.",
    "keel_canvas_fill_polygon(self, points.points, points.count, color)")
m:fn("Canvas:outline_polygon(points: points, color: color)", "Outlines {x, y, x, y, ...}.",
    "keel_canvas_outline_polygon(self, points.points, points.count, color)")
m:fn("Canvas:fill_pattern(area: region, rows: integers, set: color, unset: color)",
    "Fills a rectangle with eight rows of eight bits, the leftmost in 0x80.", [[
    keel_pattern pattern;
    for (int32_t i = 0; i < 8; i++) { pattern.rows[i] = (uint8_t)keel_lua_item_number(lua, rows, i, 0, 255); }
    keel_canvas_fill_pattern(self, area, pattern, set, unset);]])
m:fn("Canvas:to_image() -> Image", "A copy of it.", "return keel_lua_canvas_to_image(lua, self);")

m = module("font", "UTF-8 text that wraps and aligns.", PICTURES)
m:choice("Align", "KEEL_ALIGN_", "left center right")
m:block("Font", "A bitmap font.", { unhashed = true, "const line_height: int", "const ascent: int" })
m:class("TextStyle", "How text looks.", {
    unhashed = true,
    defaults = "(keel_text_style){.color = KEEL_WHITE, .scale = 1}",
    "color: color -- White unless given",
    "outline: color",
    "shadow: color",
    "scale: int(1, 64)",
    "align: Align -- Which end of each line is at x",
    "wrap_width: int(0, 32768) -- 0 never wraps",
    "line_gap: int(-1024, 1024)",
})
m:maker("style", "TextStyle")
m:fn("regular() -> Font", "Capitals 7 pixels tall on a line of 9. Nil means this one.",
    "keel_lua_borrow(lua, &keel_lua_Font, keel_font_regular()); return 1;")
m:fn("bold() -> Font", "Capitals 9 pixels tall on a line of 12.",
    "keel_lua_borrow(lua, &keel_lua_Font, keel_font_bold()); return 1;")
m:fn("measure(text: text, style: TextStyle, font: Font?) -> width: int, height: int", "Without outline or shadow.", [[
    keel_text_style look = *style; look.font = font;
    keel_cell size = keel_text_measure(&look, text); width = size.x; height = size.y;]])
m:fn("Canvas:text(text: text, at: cell, style: TextStyle, font: Font?) -> width: int, height: int",
    "Draws text, or a number without making a string of it. `y` is the top of the first line.", [[
    keel_text_style look = *style; look.font = font;
    keel_cell size = keel_text_draw(self, &look, at.x, at.y, text); width = size.x; height = size.y;]])

m = module("camera", "A view of the world that moves, turns and zooms. Nil for a camera means the screen's own.")
m:class("Camera", "A view.", {
    "at: vec2 = position -- The point of the world that shows at the anchor",
    "anchor: vec2 -- On screen; the view turns and zooms about it",
    "angle: number -- The direction in the world that points right on screen",
    "zoom: number(0.001, 1000)",
})
m:fn("centered(width: int, height: int) -> Camera", "With the origin in the middle of a screen of this size.")
m:fn("Camera:to_screen(at: vec2) -> vec2", "Where a point of the world shows.")
m:fn("Camera:to_world(at: vec2) -> vec2", "What shows at a point of the screen.")
m:fn("Camera:visible(area: region) -> rect", "The least rectangle of the world around this part of the screen.")

m = module("follow", "A camera that trails a body, stays inside the level and shakes, all in whole pixels.")
m:tuning("tuning", "FollowTuning", "keel_follow")
m:class("Follow", "Step it every tick, and take a camera from it every frame.")
m:fn([[new(width: int(1, 32768), height: int(1, 32768), at: vec2, bounds: rect?, zoom: number(0.001, 1000) = 1)
    -> Follow]],
    "For a screen of this size, starting on the body at (x, y). The view stays inside the bounds, if there are any.",
    "keel_follow_init(&result, &(keel_follow_desc){width, height, zoom, bounds, at});")
m:fn("Follow:set_bounds(area: rect)", "Changes what the view stays inside.", "self->bounds = area")
m:fn("Follow:step(tuning: FollowTuning, at: vec2, dt: number)", "Trails the body, which is now at (x, y).")
m:fn("Follow:shake(strength: number)", "0.3 is a bump, and 1 an explosion.")
m:fn("Follow:camera(fraction: number, into: Camera?) -> Camera", "The view, part of the way through the last tick.")
