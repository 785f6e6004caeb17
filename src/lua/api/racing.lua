-- Craft, courses and rivals: docs/craft.md and docs/courses.md.
local module = require("describe").module

local m = module("craft", "Top-down handling for a jet ski, boat or hovercraft.")
m:choice("Profile", "KEEL_CRAFT_", "balanced nimble fast")
m:tuning("tuning", "CraftTuning", "keel_craft", { defaults = "keel_craft_defaults(KEEL_CRAFT_BALANCED)" })
m:fn("profile(profile: Profile) -> CraftTuning", "A tuning to start from.", "keel_craft_defaults(profile)")
m:class("Craft", "Thrust from behind, grip, roll, waves and air time.", {
    "at: vec2 = pose.position",
    "const heading: number = pose.heading",
    "const height: number = pose.height -- Above the water's rest level",
    "velocity: vec2",
    "turn: number -- Radians a second, positive to the right",
    "climb: number -- Units a second upwards",
    "const clearance: number -- Between hull and surface",
})
m:fn("at(at: vec2, heading: number) -> Craft", "A craft at rest.")
m:fn([[Craft:step(tuning: CraftTuning, steer: number, throttle: number, dt: number, height: number = 0, slope: vec2 = 0,
    rise_speed: number = 0, slickness: number = 0)]],
    "One tick. The arguments after `dt` are the surface under it, as `water:surface(x, y)` gives it.", [[
    keel_craft_surface surface = {height, slope, rise_speed, slickness};
    keel_craft_step(self, tuning, (keel_craft_controls){steer, throttle}, &surface, dt);]])
m:getter("Craft.airborne: boolean -- Whether it has left the surface", "keel_craft_is_airborne(self)")
m:getter("Craft.slip: number -- Radians from its heading to its direction of travel")
m:fn("Craft:blend(fraction: number) -> at: vec2, heading: number, height: number",
    "Where to draw it, part of the way through its last step.", [[
    keel_craft_pose pose = keel_craft_blend(self, fraction);
    at = pose.position; heading = pose.heading; height = pose.height;]])
m:fn("Craft:collide(tuning: CraftTuning, other: Craft, other_tuning: CraftTuning) -> impact: number",
    "Parts two craft that overlap. Gives the speed of the impact, or 0.")
m:fn("Craft:collide_post(tuning: CraftTuning, at: vec2, radius: number) -> impact: number",
    "Moves it out of something fixed and round.")
m:fn("Craft:bounce(tuning: CraftTuning, normal: vec2) -> impact: number", "Turns it back from a wall.")
m:fn("Craft:debug_handling(tuning: CraftTuning, pen: pen)", "Crank, slip, desired turn and actual turn.")
m:fn("Craft:debug_hitbox(tuning: CraftTuning, pen: pen)", "The hitbox, and where a quarter of a second leads.")

m = module("course", "Race courses, and each racer's way round one.", { include = "lua/bind/maps.h" })
m:choice("GateKind", "KEEL_GATE_", "dark white finish")
m:choice("RaceStatus", "KEEL_COURSE_", "racing finished out")
m:tuning("rules", "CourseRules", "keel_course_rules")
m:block("Course", "Buoys, a finish line, land and ramps. It never changes.", { unhashed = true })
m:class("CourseProgress", "How far a racer has come. Times are in seconds.", {
    "const status: RaceStatus",
    "const gate: index -- The next one",
    "const laps: int -- Completed",
    "const misses: int",
    "const distance: number -- To the next gate",
    "const penalty: number -- Seconds of it left",
    "const this_lap: number",
    "const last_lap: number",
    "const best_lap: number",
    "const total: number -- Of the completed laps",
})
m:fn("from_map(map: Map) -> Course", "The course that a map's objects describe.", "return keel_lua_course(lua, map);")
m:getter("Course.gate_count: int -- The buoys, and then the finish", "keel_lua_gate_count(self)")
m:fn("Course:gate(index: index) -> kind: GateKind?, at: vec2, forward: vec2",
    "A buoy or the middle of the finish line, and the racing direction there; nil past the last.", [[
    int32_t count;
    const keel_gate *gates = keel_course_gates(self, &count);
    if (index >= count) { return keel_lua_none(lua); }
    kind = (uint8_t)gates[index].kind; at = gates[index].position; forward = gates[index].forward;]])
m:fn("Course:ramp(index: index) -> foot: vec2?, lip: vec2, width: number, height: number",
    "A deck that rises from `foot` to `height` at `lip`; nil past the last.", [[
    int32_t count;
    const keel_ramp *ramps = keel_course_ramps(self, &count);
    if (index >= count) { return keel_lua_none(lua); }
    foot = ramps[index].foot; lip = ramps[index].lip; width = ramps[index].width; height = ramps[index].height;]])
m:fn("Course:land(index: index, into: numbers?) -> points: numbers?, shore: boolean",
    "A polygon of land, and whether the water is inside it; nil past the last.", [[
    keel_land land = keel_course_land(self, index);
    if (land.count == 0) { return keel_lua_none(lua); }
    keel_lua_list list = keel_lua_list_begin(lua, into);
    for (int32_t i = 0; i < land.count; i++) { keel_lua_list_add_point(&list, land.points[i]); }
    keel_lua_list_end(&list);
    lua_pushboolean(lua, land.shore);
    return 2;]])
m:fn("Course:bounds() -> rect", "Around every buoy, post, ramp and point of land.")
m:fn("Course:is_land(at: vec2) -> boolean", "Whether a point is on land.")
m:fn("Course:grid_position(slot: index(1, 1000)) -> vec2", "Where a racer waits behind the finish line.")
m:fn("Course:collide(from: vec2, to: vec2, radius: number, height: number) -> at: vec2?, normal: vec2, land: boolean",
    "Where a moving circle ends up if land, a buoy or a post is in its way; otherwise nil.", [[
    keel_course_contact contact;
    if (!keel_course_collide(self, from, to, radius, height, &contact)) { return keel_lua_none(lua); }
    at = contact.position; normal = contact.normal; land = contact.land;]])
m:fn("Course:ramp_height(at: vec2) -> height: number, slope: vec2", "Zeros off the ramps.",
    "keel_course_ramp_height(self, at, &slope)")
m:fn("Course:way_round(from: vec2, to: vec2, clearance: number) -> vec2", "Where to head for, to get there by water.")
m:fn("Course:start(at: vec2) -> CourseProgress", "The progress of a racer that starts here.")
m:fn([[Course:advance(rules: CourseRules, progress: CourseProgress, from: vec2, to: vec2, dt: number)
    -> passed: boolean, missed: boolean, lapped: boolean, ended: boolean]], "Follows a racer's move.", [[
    keel_lua_check_gate(lua, self, progress->gate);
    uint32_t events = keel_course_advance(self, rules, progress, from, to, dt);
    passed = events & KEEL_COURSE_PASSED; missed = events & KEEL_COURSE_MISSED;
    lapped = events & KEEL_COURSE_LAPPED; ended = events & KEEL_COURSE_ENDED;]])
m:fn("CourseProgress:power(rules: CourseRules) -> number", "What to scale the throttle by: 1, except after a miss.",
    "keel_course_power(rules, self)")
m:fn("CourseProgress:leads(other: CourseProgress) -> boolean", "Whether it stands above the other. Sort by it.",
    "keel_course_leads(self, other)")
m:fn("Course:debug_gates(pen: pen)", "Solid success lines, dotted fail lines, and each gate's number.")
m:fn("Course:debug_hitboxes(pen: pen)", "Buoys, posts, the edges of land, and ramps.")

m = module("rival", "A driver that only ever works the player's two controls.")
m:tuning("tuning", "RivalTuning", "keel_rival", { defaults = "keel_rival_defaults(KEEL_CRAFT_BALANCED)" })
m:fn("profile(profile: Profile) -> RivalTuning", "The tuning for that kind of craft.", "keel_rival_defaults(profile)")
m:class("Rival", "A driver.", {
    "const offset: int -- How far from the buoys it aims, from 0 to 6",
    "const target: vec2 -- Its point on the next gate",
})
m:fn("start(tuning: RivalTuning, seed: unsigned, index: index) -> Rival", "Each index strays differently.")
m:fn([[Rival:drive(tuning: RivalTuning, course: Course, progress: CourseProgress, craft: Craft, handling: CraftTuning,
    dt: number) -> steer: number, throttle: number]], "The controls for the craft's next step.", [[
    keel_lua_check_gate(lua, course, progress->gate);
    keel_rival_situation now = {course, progress, craft, handling};
    keel_craft_controls controls = keel_rival_drive(self, tuning, &now, dt);
    steer = controls.steer; throttle = controls.throttle;]])
m:fn("Rival:balance(tuning: RivalTuning, ahead: boolean)", "Call it at each buoy: a rival that is ahead aims wider.")
m:fn("debug_offsets(tuning: RivalTuning, course: Course, pen: pen)", "The seven offsets of every gate.")
m:fn("Rival:debug_target(craft: Craft, pen: pen)", "A line from the craft to its target.")

m = module("ghost", "Where something was at each moment, to race against.")
m:block("Ghost", "Ten poses a second.", { unhashed = true, "const count: int", "const capacity: int" })
m:fn("new(seconds: int(1, 100000)) -> Ghost", "With room for this long.", [[
    int32_t capacity = seconds * KEEL_GHOST_RATE + 1;
    keel_ghost *ghost = keel_lua_new(lua, &keel_lua_Ghost, sizeof *ghost + (size_t)capacity * sizeof *ghost->samples);
    *ghost = keel_ghost_over((keel_ghost_sample *)(ghost + 1), capacity);
    return 1;]])
m:fn("Ghost:clear()", "Empties it, to record afresh.", "self->count = 0")
m:fn("Ghost:record(from: pose, to: pose, seconds: number, dt: number, from_height: number = 0, to_height: number = 0)",
    "Takes a step that lasted `dt`, and ended `seconds` after the start.", [[
    keel_ghost_record(self, (keel_ghost_pose){from.position, from.angle, from_height},
        (keel_ghost_pose){to.position, to.angle, to_height}, seconds, dt);]])
m:fn("Ghost:pose_at(seconds: number) -> at: pose?, height: number", "Nil before the start, and from the end on.", [[
    keel_ghost_pose pose;
    if (!keel_ghost_pose_at(self, seconds, &pose)) { return keel_lua_none(lua); }
    at = (keel_pose){pose.position, pose.angle}; height = pose.height;]])
