-- Waves, and what floats and swims: docs/water.md and docs/swimming.md.
local module = require("describe").module

local m = module("water", "A sea seen from above: the sum of up to eight travelling waves.")
m:tuning("sea", "Sea", "keel_sea")
m:class("Water", "The waves of a sea.", { "const wave_count: int" })
m:options("WaveDesc", "One wave.", {
    "length: number(4, 10000) -- Crest to crest",
    "height: number(0, 10000) -- Of a crest above rest level",
    "direction: number",
    "speed: number(-10000, 10000)",
    "phase: number",
})
m:fn("calm() -> Water", "Water without waves.", "(keel_water){0}")
m:fn("from_sea(sea: Sea, seed: unsigned) -> Water", "One sea of a family.")
m:fn("Water:add_wave(wave: WaveDesc!)", "Adds one of at most eight.",
    'keel_lua_require(lua, keel_water_add_wave(self, *wave) == KEEL_OK, "a wave needs a length, and 8 is the most")')
m:fn("Water:step(dt: number)", "Moves the waves on.")
m:getter("Water.peak: number -- The surface stays within this of rest level")
m:fn("Water:height(at: vec2) -> number", "Of the surface above rest level.")
m:fn("Water:surface(at: vec2) -> height: number, slope: vec2, rise_speed: number", "The slope points uphill.", [[
    keel_water_surface surface = keel_water_surface_at(self, at);
    height = surface.height; slope = surface.slope; rise_speed = surface.rise_speed;]])
m:fn([[Water:tilt_under(at: pose, length: number, width: number)
    -> height: number, slope_ahead: number, slope_right: number]], "How a hull of this size lies on the water.", [[
    keel_water_tilt tilt = keel_water_tilt_under(self, at.position, keel_vec2_from_angle(at.angle), length, width);
    height = tilt.height; slope_ahead = tilt.slope_ahead; slope_right = tilt.slope_right;]])
m:fn("Water:debug_draw(area: rect, pen: pen)", "Arrows that point downhill.")

m = module("side_water", "Water seen from the side: waves, and ripples that spread from a splash.")
m:tuning("ripples", "RippleTuning", "keel_ripple")
m:block("SideWater", "A stretch of water.")
m:class("Waterline", "The surface near one place, as a straight line.", {
    defaults = "(keel_waterline){0}",
    "at: vec2 = point -- On the surface",
    "slope: number",
    "velocity: vec2 -- Of the water there",
})
m:maker("waterline", "Waterline")
m:fn("Waterline:depth(at: vec2) -> number", "How far a point is below the line.")
m:fn("new(area: rect, spacing: number(1, 100000), waves: Water?) -> SideWater",
    "The top of the area is the rest level. `spacing` is that of the springs which carry ripples.", [[
    keel_side_water_desc desc = {.bounds = area, .spacing = spacing};
    if (waves) { desc.waves = *waves; }
    return KEEL_LUA_BLOCK(SideWater, keel_side_water, &desc);]])
m:fn("SideWater:step(tuning: RippleTuning, dt: number)", "Moves waves and ripples on.")
m:fn("SideWater:splash(x: number, width: number, speed: number)", "Pushes the surface down, or up if negative.")
m:fn("SideWater:y(x: number, fraction: number = 1) -> number", "Of the surface, part of the way through the last step.")
m:fn("SideWater:line(x: number, width: number, into: Waterline?) -> Waterline", "The line that best fits a stretch.")
m:fn("SideWater:bounds() -> rect", "Around all the water, crests included.")
m:fn("SideWater:debug_draw(pen: pen)", "The surface, and each spring that is moving.")

m = module("floater", "Hulls that bob, lean, capsize and sink.")
m:tuning("tuning", "FloaterTuning", "keel_floater")
m:class("Floater", "A body that floats by the area of its hull that is under water.", {
    base = "Body",
    "const submerged: number -- The share of its hull that is under",
    "flooded: number(0, 1)",
    "leak: number(0, 1e9) -- What `flooded` gains in a second while the hull is wet",
})
m:fn("at(at: pose, hull: Shape, mass: number) -> Floater", "A floater at rest. Its mass counts only in collisions.")
m:fn("Floater:step(tuning: FloaterTuning, hull: Shape, line: Waterline, dt: number)", "One tick.")
m:fn("step_all(floaters: Floater[], tuning: FloaterTuning, hull: Shape, water: SideWater, dt: number)",
    "Steps every floater in a list, each on the water that is under it.", [[
    keel_floater *floater = each;
    keel_waterline line = keel_side_water_line(water, floater->body.motion.position.x, 2 * hull->radius);
    keel_floater_step(floater, tuning, hull, &line, dt)]])
m:fn("Floater:hole(seconds: number)", "Adds a hole that would fill the hull in this time.")
m:fn("Floater:is_sinking(tuning: FloaterTuning) -> boolean", "True once it has taken on too much to float.")
m:fn("Floater:debug_draw(tuning: FloaterTuning, hull: Shape, line: Waterline, pen: pen)", "Weight and buoyancy.")

m = module("swimmer", "A creature that swims along its heading, leaps, glides and dives.")
m:tuning("tuning", "SwimmerTuning", "keel_swimmer")
m:class("Swimmer", "A body whose angle is its heading.", { base = "Body", "const airborne: boolean" })
m:class("SwimmerControls", "What a swimmer is asked to do.", {
    defaults = "(keel_swimmer_controls){0}",
    "turn: number -- In water: from -1, anticlockwise, to 1",
    "thrust: number -- In water: from 0 to 1",
    "pull: number -- In air: from -1, down, to 1",
    "lean: number -- In air: from -1, leftwards, to 1",
})
m:maker("controls", "SwimmerControls")
m:fn("at(at: pose, mass: number) -> Swimmer", "A swimmer at rest.")
m:fn("Swimmer:aim(stick: vec2, into: SwimmerControls?) -> SwimmerControls", "For a stick that points where to go.")
m:fn([[Swimmer:step(tuning: SwimmerTuning, controls: SwimmerControls, line: Waterline, dt: number)
    -> leapt: boolean, dived: boolean]], "One tick.", [[
    keel_swimmer_crossing crossing = keel_swimmer_step(self, tuning, *controls, line, dt);
    leapt = crossing == KEEL_SWIMMER_LEAPT; dived = crossing == KEEL_SWIMMER_DIVED;]])
m:fn("Swimmer:debug_draw(tuning: SwimmerTuning, controls: SwimmerControls, line: Waterline, pen: pen)",
    "Where the next second leads.", "keel_swimmer_debug_draw(self, tuning, *controls, line, pen)")
