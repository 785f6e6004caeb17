-- Numbers, time and chance.
local module = require("describe").module

local m = module("math", [[Maths that gives the same bits on every target. `lerp`, `clamp` and `approach` work in Lua's
    own numbers, and the rest in single precision.]])
m:fn("sin(angle: number) -> number", "Within 2e-7 for angles up to 6,000 radians.", "keel_sin(angle)")
m:fn("cos(angle: number) -> number", "Within 2e-7 for angles up to 6,000 radians.", "keel_cos(angle)")
m:fn("atan2(y: number, x: number) -> number", "From -pi to pi.", "keel_atan2(y, x)")
m:fn("exp(power: number) -> number", "`power` is clamped to -87..88.", "keel_exp(power)")
m:fn("wrap(value: number, period: number) -> number", "From 0 up to `period`.", "keel_wrap(value, period)")
m:fn("wrap_angle(angle: number) -> number", "The same direction, from -pi to pi.", "keel_wrap_angle(angle)")
m:fn("lerp(a: double, b: double, fraction: double) -> double", "Blends from `a` to `b`.",
    "fraction == 1 ? b : a + (b - a) * fraction")
m:fn("lerp_angle(a: number, b: number, fraction: number) -> number", "Blends two angles the short way round.",
    "keel_lerp_angle(a, b, fraction)")
m:fn("clamp(value: double, low: double, high: double) -> double",
    "The nearest number from `low` to `high`. It is one of the three, so integers stay integers.",
    "lua_pushvalue(lua, value < low ? 2 : value > high ? 3 : 1); return 1;")
m:fn("approach(value: double, target: double, step: double) -> double",
    "Moves towards `target` by at most `step`, and ends exactly on it.",
    "value + step < target ? value + step : value - step > target ? value - step : target")
m:fn("length(at: vec2) -> number", "Of a vector.", "keel_vec2_length(at)")
m:fn("distance(a: vec2, b: vec2) -> number", "Between two points.", "keel_vec2_distance(a, b)")
m:fn("normalize(at: vec2) -> vec2", "A vector of length 1. Zero stays zero.", "keel_vec2_normalize(at)")
m:fn("rotate(at: vec2, angle: number) -> vec2", "Turns a vector clockwise on screen.",
    "keel_vec2_rotate(at, keel_vec2_from_angle(angle))")
m:fn("overlaps(a: rect, b: rect) -> boolean", "Rectangles that only touch do not.", "keel_rect_overlaps(a, b)")
m:fn("contains(area: rect, point: vec2) -> boolean", "A rectangle holds its top and left edges, but not the others.",
    "keel_rect_contains(area, point)")

m = module("ease", "Easing curves, which run from exactly 0 to exactly 1.")
m:choice("Ease", "KEEL_EASE_", "linear sine quadratic cubic back elastic bounce")
m:fn("start(curve: Ease, fraction: number) -> number", "The curve shapes the start.", "keel_ease_in(curve, fraction)")
m:fn("finish(curve: Ease, fraction: number) -> number", "The curve shapes the end.", "keel_ease_out(curve, fraction)")
m:fn("both(curve: Ease, fraction: number) -> number", "The curve shapes both.", "keel_ease_in_out(curve, fraction)")

m = module("timer", "Countdowns that rounding does not make a tick longer.", { headers = { "ease" } })
m:class("Timer", "A countdown.", { "const left: number -- Seconds", "const duration: number -- Seconds" })
m:fn("new(seconds: number = 0) -> Timer", "A timer that has just started.", "keel_timer_start(&result, seconds);")
m:fn("Timer:start(seconds: number)", "Starts it afresh.")
m:fn("Timer:step(dt: number) -> boolean", "True in the one step in which it runs out.")
m:fn("Timer:loop(dt: number) -> times: int", "Steps a timer that starts over by itself. Says how often it ran out.",
    "keel_timer_repeat(self, dt)")
m:getter("Timer.running: boolean -- False once it has run out", "keel_timer_is_running(self)")
m:getter("Timer.fraction: number -- From 0 at the start to 1 once it has run out")

m = module("random", "Seeded random streams. Give each concern its own.", { include = "lua/bind/queries.h" })
m:class("Random", "A stream of random numbers.")
m:fn("stream(seed: unsigned, stream: unsigned = 0) -> Random", "The same two numbers always give the same stream.")
m:fn("Random:bits() -> unsigned", "32 random bits.")
m:fn("Random:integer(low: int, high: int) -> int", "From `low` to `high`, both included.", [[
    keel_lua_require(lua, low <= high, "the range is empty");
    result = low + keel_random_below(self, high - low + 1);]])
m:fn("Random:unit() -> number", "From 0 up to, but never, 1.")
m:fn("Random:between(low: number, high: number) -> number", "Anywhere from `low` to `high`.")
m:fn("Random:chance(probability: number) -> boolean", "True this share of the time.")
m:fn("Random:shuffle(list: table)", "Puts a list in an order that is as likely as any other.",
    "keel_lua_shuffle(lua, self, list)")

m = module("noise", "Seeded gradient noise: smooth, with features about one unit across.")
m:fn("at(seed: unsigned, at: vec2, layers: int(1, 16) = 1) -> number",
    "From -1 to 1. Each layer is twice as fine and half as strong as the last.",
    "layers == 1 ? keel_noise(seed, at) : keel_noise_layered(seed, at, layers)")

m = module("seed", "Seeds that people can say and type, and seeds for places.", { headers = { "seed", "hash" } })
m:fn("from_text(text: string) -> unsigned", "A number is itself, and each word of up to six letters has its own.")
m:fn("to_text(seed: unsigned) -> string", "Text that reads back as this seed.",
    "keel_seed_text text = keel_seed_to_text(seed); result = text.text;")
m:fn("of_cell(seed: unsigned, at: cell) -> unsigned", "Random bits that belong to one cell of a grid.",
    "keel_hash_cell(seed, at.x, at.y)")

m = module("debug_draw", "Each `debug_draw` method shows its object on a canvas, or through a pen of your own.")
m:table("Pen", "Draws in any renderer, in world coordinates. Every field may be left out.", {
    "line?: fun(from_x:number,from_y:number,to_x:number,to_y:number,color:keel.Color)",
    "circle?: fun(x:number,y:number,radius:number,color:keel.Color) -- An outline",
    "fill?: fun(x:number,y:number,width:number,height:number,color:keel.Color) -- Often translucent",
    "text?: fun(text:string,x:number,y:number,color:keel.Color) -- Centred",
    "x?: number -- With the next three, the part of the world that is in view",
    "y?: number",
    "width?: number",
    "height?: number",
})
m:fn("line(from: vec2, to: vec2, color: color, pen: pen)", "A line.", "keel_debug_line(pen, from, to, color)")
m:fn("arrow(from: vec2, to: vec2, color: color, pen: pen)", "An arrow.", "keel_debug_arrow(pen, from, to, color)")
m:fn("circle(at: vec2, radius: number, color: color, pen: pen)", "An outline.",
    "keel_debug_circle(pen, at, radius, color)")
m:fn("box(area: rect, color: color, pen: pen)", "An outline.", "keel_debug_box(pen, area, color)")
m:fn("fill(area: rect, color: color, pen: pen)", "A filled rectangle.", "keel_debug_fill(pen, area, color)")
m:fn("text(text: string, at: vec2, color: color, pen: pen)", "Up to 63 bytes, centred.",
    'keel_debug_text(pen, at, color, "%s", text)')
