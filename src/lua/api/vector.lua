-- Antialiased paths and SVG drawings: docs/vector.md.
local module = require("describe").module

local VECTOR = { include = "lua/bind/vector.h" }

local m = module("transform", "Any mix of moving, turning, scaling, mirroring and shearing.")
m:class("Transform", "Takes (x, y) to origin + x * x_axis + y * y_axis. Nil for a transform changes nothing.",
    { defaults = "keel_transform_identity()", "x_axis: vec2", "y_axis: vec2", "origin: vec2" })
m:maker("new", "Transform")
m:fn("Transform:place(at: vec2, angle: number = 0, scale: vec2 = 1, pivot: vec2 = 0)",
    "Becomes one that scales and turns about the pivot, and puts that at (x, y).",
    "*self = keel_transform_place(pivot, at, angle, scale)")
m:fn("Transform:append(other: Transform)", "Then does the other too.", "*self = keel_transform_then(*self, *other)")
m:fn("Transform:invert() -> boolean", "Becomes its opposite. False, with no change, if it flattens the plane.",
    "keel_transform_invert(*self, self)")
m:fn("Transform:point(at: vec2) -> vec2", "Where it takes a point.", "keel_transform_point(*self, at)")
m:fn("Transform:rect(area: rect) -> rect", "The least upright rectangle around where it takes one.",
    "keel_transform_rect(*self, area)")

m = module("vector", "Paths, filled and stroked under any transform.", VECTOR)
m:choice("FillRule", "KEEL_FILL_", "nonzero even_odd")
m:choice("Join", "KEEL_JOIN_", "miter round bevel")
m:choice("Cap", "KEEL_CAP_", "butt round square")
m:choice("Spread", "KEEL_SPREAD_", "pad repeat reflect")
m:block("Outline", "A path. A line takes 1 node, a curve 3, and an arc, ellipse or rectangle up to 32.", {
    unhashed = true,
    "const count: int -- Of nodes",
    "const overflowed: boolean -- Something did not fit, so it draws nothing",
})
m:block("Gradient", "Paint that varies.", { c = "keel_paint", unhashed = true, "spread: Spread -- Past its ends" })
m:class("Stroke", "The pen that a path is drawn with.", {
    unhashed = true,
    defaults = "(keel_stroke){.width = 1}",
    "width: number",
    "join: Join",
    "cap: Cap",
    "miter_limit: number -- 4 unless given",
})
m:maker("stroke", "Stroke")
m:fn("outline(capacity: int(1, 1000000) = 128) -> Outline", "An empty path.", "return keel_lua_outline(lua, capacity);")
m:fn("linear(from: vec2, to: vec2, stops: numbers) -> Gradient", "Up to 64 stops, as {offset, color, ...}.", [[
    keel_paint *paint = keel_lua_gradient(lua, stops);
    *paint = keel_paint_linear(from, to, paint->stops, paint->stop_count);
    return 1;]])
m:fn("radial(at: vec2, radius: number, stops: numbers) -> Gradient", "Up to 64 stops, as {offset, color, ...}.", [[
    keel_paint *paint = keel_lua_gradient(lua, stops);
    *paint = keel_paint_radial(at, radius, paint->stops, paint->stop_count);
    return 1;]])
m:fn("Outline:clear()", "Empties it.", "*self = keel_outline_over(self->nodes, self->capacity)")
m:fn("Outline:move(at: vec2)", "Begins a contour.")
m:fn("Outline:line(at: vec2)", "A line to here.")
m:fn("Outline:quadratic(control: vec2, at: vec2)", "A curve to here.")
m:fn("Outline:cubic(first: vec2, second: vec2, at: vec2)", "A curve to here, with two control points.")
m:fn("Outline:arc(at: vec2, radius: vec2, start: number, sweep: number)", "Part of an upright ellipse.")
m:fn("Outline:arc_to(radius: vec2, angle: number, long_way: boolean, clockwise: boolean, at: vec2)", "SVG's arc.")
m:fn("Outline:close()", "Joins the contour's end to its start.")
m:fn("Outline:rect(area: rect, corner: vec2 = 0)", "A closed rectangle, with corners of these radii.")
m:fn("Outline:ellipse(at: vec2, radius: vec2)", "A closed ellipse.")
m:fn("Outline:bounds(transform: Transform) -> rect", "Around its fill.", "keel_outline_bounds(self, *transform, NULL)")
m:fn([[Outline:fill(canvas: Canvas, camera: Camera?, transform: Transform, paint: paint, rule: FillRule = "nonzero",
    crisp: boolean)]], "`transform` puts it in the world. `crisp` turns antialiasing off.",
    "keel_painter_fill(keel_lua_painter(lua, canvas, crisp), self, keel_lua_view(camera, transform), paint, rule)")
m:fn([[Outline:stroke(canvas: Canvas, camera: Camera?, transform: Transform, paint: paint, stroke: Stroke,
    crisp: boolean)]], "Draws along it.",
    "keel_painter_stroke(keel_lua_painter(lua, canvas, crisp), self, keel_lua_view(camera, transform), paint, *stroke)")

m = module("drawing", "Pictures from SVG files, with parts that a game can move.", VECTOR)
m:block("Drawing", "A part is an element that has an id.",
    { unhashed = true, "const width: number -- Of its page", "const height: number" })
m:table("PartPose", "Moves one part, with those inside it.",
    { "part: string", "transform?: keel.Transform -- Within the drawing", "tint?: keel.Color" })
m:fn("Drawing:part(name: string) -> area: rect?, pivot: vec2", "A part's bounds and pivot; nil if there is none.", [[
    keel_drawing_part part = keel_drawing_part_at(self, keel_drawing_find(self, name));
    if (!part.name) { return keel_lua_none(lua); }
    area = part.bounds; pivot = part.pivot;]])
m:fn("Drawing:draw(canvas: Canvas, camera: Camera?, transform: Transform, tint: color = 0xFFFFFF, poses: PartPose[]?)",
    "`transform` puts it in the world.", [[
    keel_drawing_style style = keel_lua_drawing_style(lua, self, tint, poses);
    keel_drawing_draw(keel_lua_painter(lua, canvas, false), self, keel_lua_view(camera, transform), &style);]])
m:fn("Drawing:draw_part(canvas: Canvas, camera: Camera?, name: string, transform: Transform, tint: color = 0xFFFFFF)",
    "One part alone, where it lies in the drawing.", [[
    keel_drawing_style style = keel_lua_drawing_style(lua, self, tint, 0);
    int32_t part = keel_lua_drawing_part(lua, self, name);
    keel_painter *painter = keel_lua_painter(lua, canvas, false);
    keel_drawing_draw_part(painter, self, part, keel_lua_view(camera, transform), &style);]])
