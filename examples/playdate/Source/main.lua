-- Two laps against two rivals. Keel moves the sea and the craft, and draws the sea; the rest is drawn with the SDK.
-- The crank or the d-pad steers, and A is the throttle. Go to the right of dark buoys, and to the left of white ones.
import("CoreLibs/graphics")

local gfx = playdate.graphics
local DT <const> = 1 / 30
local LAPS <const> = 2
local WAKE_FRAMES <const> = 14

---Three frames of ripples side by side, on a clear ground.
---@return keel.backdrop
local function make_ripples()
    local image = gfx.image.new(3 * 64, 64)
    gfx.pushContext(image)
    gfx.setColor(gfx.kColorBlack)
    for frame = 0, 2 do
        for _, at in ipairs({ { 8, 10 }, { 40, 28 }, { 20, 50 } }) do
            local x = frame * 64 + at[1]
            gfx.drawLine(x - frame, at[2], x + 5 + frame, at[2])
        end
    end
    gfx.popContext()
    local ripples = keel.backdrop.new(image, 3)
    ripples:set_motion(6, 0, 4)
    return ripples
end

local water = keel.water.new(7)
water:set("height", 5)
water:set_backdrop(make_ripples())

local course = keel.course.new()
course:set("laps", LAPS)
course:set_finish(-90, 0, 90, 0)
---@type [keel.buoy_kind, number, number][]
local buoys = {
    { "white", 40, -260 },
    { "dark", 120, -520 },
    { "white", 330, -700 },
    { "white", 620, -560 },
    { "dark", 720, -260 },
    { "white", 700, 60 },
    { "white", 430, 330 },
    { "white", 110, 250 },
}
for _, buoy in ipairs(buoys) do
    course:add_buoy(buoy[1], buoy[2], buoy[3])
end

---@type keel.craft[], keel.rival[], keel.craft
local crafts, rivals, player
---@type table<keel.craft, [number, number][]> Where each has been, latest first.
local wakes

local function restart()
    crafts = { keel.craft.new("nimble", water), keel.craft.new("balanced", water), keel.craft.new("fast", water) }
    wakes = {}
    for slot, craft in ipairs(crafts) do
        craft:join(course, slot)
        wakes[craft] = {}
    end
    player = crafts[2]
    rivals = { [1] = keel.rival.new(crafts[1], 1), [3] = keel.rival.new(crafts[3], 2) }
end

---A quarter turn of the crank from the top is full lock.
---@return number steer, number throttle
local function read_controls()
    local steer = playdate.isCrankDocked() and 0 or ((playdate.getCrankPosition() + 180) % 360 - 180) / 90
    if playdate.buttonIsPressed(playdate.kButtonLeft) then
        steer = -1
    elseif playdate.buttonIsPressed(playdate.kButtonRight) then
        steer = 1
    end
    return steer, playdate.buttonIsPressed(playdate.kButtonA) and 1 or 0
end

local function step()
    water:step(DT)
    for index, craft in ipairs(crafts) do
        local rival = rivals[index]
        local steer, throttle
        if rival then
            steer, throttle = rival:drive(DT)
        else
            steer, throttle = read_controls()
        end
        if craft:step(steer, throttle, DT) == "passed" and rival then
            rival:balance(player)
        end
        for other = 1, index - 1 do
            craft:collide(crafts[other])
        end
        local x, y = craft:pose()
        table.insert(wakes[craft], 1, { x, y })
        wakes[craft][WAKE_FRAMES + 1] = nil
    end
end

---@param x number
---@param y number
---@param radius number
---@param kind string
local function draw_buoy(x, y, radius, kind)
    local screen_x, screen_y = keel.camera.to_screen(x, y)
    screen_y = screen_y - water:surface(x, y)
    gfx.setColor(gfx.kColorBlack)
    gfx.fillCircleAtPoint(screen_x, screen_y, radius)
    gfx.setColor(kind == "dark" and gfx.kColorBlack or gfx.kColorWhite)
    gfx.fillCircleAtPoint(screen_x, screen_y, radius - 2)
end

---@param craft keel.craft
local function draw_wake(craft)
    gfx.setColor(gfx.kColorWhite)
    for age, at in ipairs(wakes[craft]) do
        local x, y = keel.camera.to_screen(at[1], at[2])
        gfx.fillCircleAtPoint(x, y, 9 - 8 * age / WAKE_FRAMES)
    end
end

-- Each corner's distance towards the bow, and to starboard.
local HULL <const> = { { 16, 0 }, { 7, 6 }, { -11, 7 }, { -11, -7 }, { 7, -6 } }

---@param craft keel.craft
---@param view_angle number
local function draw_craft(craft, view_angle)
    local world_x, world_y, heading, height = craft:pose()
    local x, y = keel.camera.to_screen(world_x, world_y)
    local cos, sin = math.cos(heading - view_angle), math.sin(heading - view_angle)
    y = y - height
    local corners = {}
    for _, corner in ipairs(HULL) do
        table.insert(corners, x + corner[1] * cos - corner[2] * sin)
        table.insert(corners, y + corner[1] * sin + corner[2] * cos)
    end
    gfx.setColor(craft == player and gfx.kColorBlack or gfx.kColorWhite)
    gfx.fillPolygon(table.unpack(corners))
    gfx.setColor(gfx.kColorBlack)
    gfx.drawPolygon(table.unpack(corners))
    gfx.setColor(craft == player and gfx.kColorWhite or gfx.kColorBlack)
    gfx.fillCircleAtPoint(x - 2 * cos, y - 2 * sin, 3.5) -- the rider
end

---A dot near the craft, on the way to the next gate.
---@param x number
---@param y number
---@param gate integer
local function draw_pointer(x, y, gate)
    local gate_x, gate_y, kind = course:gate(gate)
    local share = 34 / math.max(math.sqrt((gate_x - x) ^ 2 + (gate_y - y) ^ 2), 34)
    draw_buoy(x + (gate_x - x) * share, y + (gate_y - y) * share, 4, kind)
end

---@return string
local function describe_race()
    local status, _, laps, misses = player:progress()
    local place = 1
    for _, craft in ipairs(crafts) do
        place = place + (craft:leads(player) and 1 or 0)
    end
    if status == "racing" then
        return string.format("Lap %d of %d   Place %d   Misses %d", laps + 1, LAPS, place, misses)
    end
    local _, _, _, total = player:times()
    return status == "out" and "Too many misses" or string.format("Finished %d of %d in %.2f s", place, #crafts, total)
end

local function draw()
    local x, y, heading = player:pose()
    local view_angle = heading + math.pi / 2 -- so that the craft points up the screen
    keel.camera.set(x, y, view_angle)
    water:draw()

    for _, craft in ipairs(crafts) do
        draw_wake(craft)
    end
    for _, buoy in ipairs(buoys) do
        draw_buoy(buoy[2], buoy[3], 8, buoy[1])
    end
    for post = -90, 90, 15 do
        draw_buoy(post, 0, math.abs(post) == 90 and 7 or 3, "finish")
    end
    for _, craft in ipairs(crafts) do
        draw_craft(craft, view_angle)
    end
    local status, gate = player:progress()
    if status == "racing" then
        draw_pointer(x, y, gate)
    end

    gfx.setColor(gfx.kColorWhite)
    gfx.fillRect(0, 0, 400, 22)
    gfx.drawText(describe_race(), 6, 3)
end

function playdate.update()
    step()
    draw()
end

playdate.display.setRefreshRate(30)
playdate.getSystemMenu():addMenuItem("restart", restart)
keel.camera.set_anchor(200, 180)
restart()
