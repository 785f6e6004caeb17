-- Shapes, bodies and springs: docs/physics.md.
local module = require("describe").module

local m = module("shape", "Circles and convex polygons, and where two of them touch.")
m:class("Shape", "Its origin is its centre of area.", {
    "const radius: number -- Of a circle, or to a polygon's farthest point",
    "const area: number",
    "const center: vec2 -- Where its origin lay among the points that were given",
})
m:fn("circle(radius: number(0.001, 100000)) -> Shape", "A circle.")
m:fn("box(width: number(0.001, 100000), height: number(0.001, 100000)) -> Shape", "A rectangle.",
    "keel_shape_box((keel_vec2){width, height})")
m:fn("polygon(points: points) -> Shape", "From 3 to 8 corners of a convex polygon, as {x, y, x, y, ...}.",
    "keel_lua_raise(lua, keel_shape_polygon(&result, points.points, points.count, &error), &error);")
m:fn("Shape:bounds(at: pose) -> rect", "The least upright rectangle around it.")
m:fn("Shape:collide(at: pose, other: Shape, other_at: pose) -> depth: number?, normal: vec2, point: vec2",
    "How far the two overlap, along a normal that points to the other; nil if they do not.", [[
    keel_contact contact;
    if (!keel_shape_collide(self, at, other, other_at, &contact)) { return keel_lua_none(lua); }
    depth = contact.depth; normal = contact.normal; point = contact.point;]])
m:fn("Shape:cut(at: pose, point: vec2, normal: vec2) -> piece: number, center: vec2",
    "The area of the piece past a line, on its unit normal's side, and its centre from the shape's position.",
    "keel_shape_slice slice = keel_shape_cut(self, at, point, normal); piece = slice.area; center = slice.center;")
m:fn("Shape:debug_draw(at: pose, color: color, pen: pen)", "Its outline.")

m = module("integrator", "Moves a thing under any forces.", { include = "lua/bind/queries.h" })
m:choice("Integrator", "KEEL_INTEGRATOR_", "euler rk4")
m:class("Motion", "Where a thing is, and how it is moving.", {
    defaults = "(keel_motion){0}",
    "at: vec2 = position",
    "velocity: vec2",
    "angle: number",
    "spin: number -- Radians a second",
})
m:maker("motion", "Motion")
m:fn("Motion:integrate(method: Integrator, forces: function, dt: number, rate: number = 0)",
    [[A step under `forces(x, y, velocity_x, velocity_y, angle, spin, time)`, which returns the acceleration along x and
    y, and if it likes about the centre. A step longer than 1 / `rate` is split.]],
    "(void)self; keel_lua_integrate(lua, method, forces, dt, rate);")

m = module("body", "Rigid bodies that bounce, rub and spin.")
m:tuning("material", "Material", "keel_material")
m:class("Body", "A motion with a mass.", {
    base = "Motion",
    "inverse_mass: number(0, 1e9) -- 0 for a body that nothing moves",
    "inverse_inertia: number(0, 1e9) -- 0 for one that nothing turns",
})
m:fn("at(at: pose, shape: Shape?, mass: number) -> Body",
    "A body at rest. A mass of 0 makes it immovable, and without a shape nothing turns it.")
m:fn("Body:blend(fraction: number) -> pose", "Where to draw it, part of the way through its last step.")
m:fn("Body:velocity_at(at: vec2) -> vec2", "Of the bit of it that is at this point of the world.")
m:fn("Body:step(gravity: vec2, dt: number)", "Free flight.")
m:fn("step_all(bodies: Body[], gravity: vec2, dt: number)", "Steps every body in a list.",
    "keel_body_step(each, gravity, dt)")
m:fn("Body:push(impulse: vec2, at: vec2)", "A blow at a point of the world.")
m:fn("Body:bounce(shape: Shape, other: Body, other_shape: Shape, material: Material) -> speed: number?, at: vec2",
    "If the two overlap, parts them and trades an impulse. Gives their closing speed and where they met, or nil.", [[
    keel_contact contact;
    if (self == other || !keel_shape_collide(shape, keel_body_pose(self), other_shape, keel_body_pose(other), &contact))
    { return keel_lua_none(lua); }
    speed = keel_body_bounce(self, other, &contact, material); at = contact.point;]])

m = module("spring", "Damped springs: for a number that chases a target, and for a thing tied to an anchor.")
m:tuning("tuning", "SpringTuning", "keel_spring")
m:class("Spring", "A number on a spring.", { "value: number", "speed: number" })
m:fn("at(value: number) -> Spring", "A spring at rest.", "(keel_spring){value, 0}")
m:fn("Spring:follow(tuning: SpringTuning, target: number, dt: number) -> value: number", "One step towards `target`.",
    "keel_spring_follow(self, tuning, target, dt); value = self->value;")
m:fn("Motion:tether(tuning: SpringTuning, anchor: vec2, push: vec2, dt: number)",
    "One step on a tether. `push` is any other acceleration, such as gravity.",
    "keel_spring_tether(self, tuning, anchor, push, dt)")
m:fn("pull(tuning: SpringTuning, anchor: vec2, motion: Motion) -> vec2", "The acceleration that a tether gives.")
m:fn("debug_draw(tuning: SpringTuning, anchor: vec2, tip: vec2, pen: pen)", "A coil: orange when stretched.")

m = module("roller", "A ball seen from above, steered with a stick among square walls.",
    { headers = { "roller", "walls" } })
m:tuning("tuning", "RollerTuning", "keel_roller")
m:class("Roller", "It neither passes through a wall nor catches on a seam.",
    { "at: vec2 = position", "velocity: vec2 -- Add to it for a kick" })
m:fn("at(at: vec2) -> Roller", "A ball at rest.")
m:fn([[Roller:step(tuning: RollerTuning, stick: vec2, slickness: number, walls: walls, dt: number)
    -> speed: number, at: vec2, normal: vec2]],
    "One tick, on a floor from 0, firm, to 1, ice. Gives its hardest bump, or zeros.", [[
    keel_roller_bump bump = keel_roller_step(self, tuning, (keel_roller_controls){stick, slickness}, walls, dt);
    speed = bump.speed; at = bump.point; normal = bump.normal;]])
m:fn("Roller:blend(fraction: number) -> vec2", "Where to draw it, part of the way through its last step.",
    "keel_vec2_lerp(self->previous, self->position, fraction)")
m:fn("Roller:debug_draw(tuning: RollerTuning, pen: pen)", "Its outline, and where a quarter of a second leads.")
