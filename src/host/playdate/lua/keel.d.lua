---@meta
-- What keel_playdate_register_lua gives the Playdate's own Lua. Angles are radians, clockwise from +x; time is seconds.

keel = {}

---The view that water and backdrops are drawn through.
keel.camera = {}

---@param x number the point of the world that shows at the anchor
---@param y number
---@param angle? number the direction in the world that points right on screen; 0 if left out
---@param zoom? number pixels a world unit; 1 if left out
function keel.camera.set(x, y, angle, zoom) end

---The pixel that the view turns about; the middle of the screen to begin with.
---@param x number
---@param y number
function keel.camera.set_anchor(x, y) end

---@param x number
---@param y number
---@return number x, number y
function keel.camera.to_screen(x, y) end

---@param x number
---@param y number
---@return number x, number y
function keel.camera.to_world(x, y) end

---An endless tiled background, at any angle, from one upright image.
---@class keel.backdrop
keel.backdrop = {}

---@param image userdata a playdate.graphics.image, which is copied; its clear pixels let the water show
---@param frames? integer side by side in it; 1 if left out
---@return keel.backdrop
function keel.backdrop.new(image, frames) end

---@param drift_x number world units a second
---@param drift_y number
---@param frame_rate? number
function keel.backdrop:set_motion(drift_x, drift_y, frame_rate) end

---Draws it alone, over the whole screen.
---@param seconds number
function keel.backdrop:draw(seconds) end

---@class keel.water
keel.water = {}

---@param seed? integer
---@return keel.water
function keel.water.new(seed) end

---Setting a field of the sea makes its waves afresh.
---@param name string a field of keel_sea, "trough_tone", "crest_tone", or "cells" (1 shades in 8x8 cells)
---@param value number
function keel.water:set(name, value) end

---@param backdrop keel.backdrop? drawn over the water from now on
function keel.water:set_backdrop(backdrop) end

---@param dt number
function keel.water:step(dt) end

---@param x number
---@param y number
---@return number height, number slope_x, number slope_y
function keel.water:surface(x, y) end

---Fills the screen with the sea and its backdrop.
function keel.water:draw() end

---@alias keel.buoy_kind "dark"|"white" racers go to the right of a dark one

---Lay it out before a craft joins it or a gate is asked for.
---@class keel.course
keel.course = {}

---@return keel.course
function keel.course.new() end

---@param name "laps"|"miss_limit"|"penalty_seconds"|"penalty_power"
---@param value number
function keel.course:set(name, value) end

---In racing order; at least two.
---@param kind keel.buoy_kind
---@param x number
---@param y number
function keel.course:add_buoy(kind, x, y) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function keel.course:set_finish(x1, y1, x2, y2) end

---@param ... number x and y of each corner
function keel.course:add_island(...) end

---@param ... number x and y of each corner, with the water inside
function keel.course:add_shore(...) end

---@param foot_x number
---@param foot_y number
---@param lip_x number
---@param lip_y number
---@param width number
---@param height number
function keel.course:add_ramp(foot_x, foot_y, lip_x, lip_y, width, height) end

---@param number integer the buoys from 1, then the finish
---@return number x, number y, keel.buoy_kind|"finish" kind
function keel.course:gate(number) end

---@class keel.craft
keel.craft = {}

---@param profile "balanced"|"nimble"|"fast"
---@param water? keel.water flat if left out
---@return keel.craft
function keel.craft.new(profile, water) end

---@param name string a field of keel_craft_tuning
---@param value number
function keel.craft:set(name, value) end

---Puts it there, at rest.
---@param x number
---@param y number
---@param heading number
function keel.craft:place(x, y, heading) end

---Puts it on the starting grid, and begins its race.
---@param course keel.course
---@param slot integer from 1
function keel.craft:join(course, slot) end

---Rides the water, keeps off land and buoys, and takes gates.
---@param steer number from -1 to 1
---@param throttle number from -1 to 1
---@param dt number
---@return "passed"|"missed"|"lap"|"finished"|"out"|nil news
function keel.craft:step(steer, throttle, dt) end

---Parts the two if they overlap.
---@param other keel.craft
---@return number speed of the impact, or 0
function keel.craft:collide(other) end

---@return number x, number y, number heading, number height
function keel.craft:pose() end

---@return number x, number y
function keel.craft:velocity() end

---@return "racing"|"finished"|"out" status, integer next_gate, integer laps_done, integer misses
function keel.craft:progress() end

---@return number this_lap, number last_lap, number best_lap, number total
function keel.craft:times() end

---@param other keel.craft
---@return boolean
function keel.craft:leads(other) end

---A driver, with only the player's two controls.
---@class keel.rival
keel.rival = {}

---@param craft keel.craft one that has joined a course
---@param seed? integer
---@return keel.rival
function keel.rival.new(craft, seed) end

---@param name string a field of keel_rival_tuning
---@param value number
function keel.rival:set(name, value) end

---@param dt number
---@return number steer, number throttle
function keel.rival:drive(dt) end

---Call at each buoy: ahead of the player it takes a wider line, and behind a tighter one.
---@param player keel.craft
function keel.rival:balance(player) end
