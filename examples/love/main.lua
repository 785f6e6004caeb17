-- Keel reads a Tiled map and moves things over its slopes. LÖVE has the window, the keys and all the drawing.
-- Install the rock as docs/love.md says, then run: love examples/love
local keel = require("keel")

local graphics = love.graphics
local TICK, SCALE, MARBLE_RADIUS = 1 / 60, 2, 5

local map = assert(keel.import.map(love.filesystem.getSource() .. "/hills.tmx"))
local nav = keel.nav.from_map(map, "ground")
local width, height = map.width * map.tile_width, map.height * map.tile_height

local start = map:objects("start")[1]
local hero = keel.jumper.at(start.x, start.y, 10, 14)
local tuning = keel.jumper.tuning({ jump_height = 70 })

---@type keel.Ball[]
local marbles = {}
for i, object in ipairs(map:objects("marble")) do
    marbles[i] = keel.ball.at(object.x, object.y, MARBLE_RADIUS)
end

local unspent, jump_pressed, overlay = 0, false, true

---@param color keel.Color
local function set_color(color)
    graphics.setColor(keel.color.channels(color))
end

---A layer whose tiles all come from the map's first picture.
---@param layer string
---@return table batch
local function batch_tiles(layer)
    local picture = assert(map:image(1))
    local image = graphics.newImage(love.image.newImageData(picture.width, picture.height, "rgba8", picture:bytes()))
    image:setFilter("nearest")
    local batch = graphics.newSpriteBatch(image)
    for y = 0, map.height - 1 do
        for x = 0, map.width - 1 do
            local index, flip_x, flip_y = map:tile_at(layer, x, y)
            local tile = index and map:tile(index)
            if tile then
                local quad = graphics.newQuad(tile.x, tile.y, tile.width, tile.height, picture.width, picture.height)
                batch:add(quad, (x + 0.5) * map.tile_width, (y + 0.5) * map.tile_height, 0, flip_x and -1 or 1,
                    flip_y and -1 or 1, tile.width / 2, tile.height / 2)
            end
        end
    end
    return batch
end

---A dusk sky and three ridges of noise, painted once.
---@return table canvas
local function paint_distance()
    local canvas = graphics.newCanvas(width, height)
    canvas:setFilter("nearest")
    canvas:renderTo(function()
        for y = 0, height, 4 do
            set_color(keel.color.lerp(map.background, 0xF29A76, math.min(y / 170, 1) ^ 2))
            graphics.rectangle("fill", 0, y, width, 4)
        end
        set_color(0xFFE9B8)
        graphics.circle("fill", 104, 122, 24)
        for ridge = 1, 3 do
            set_color(keel.color.lerp(0xB8708A, map.background, ridge / 3.5))
            for x = 0, width do
                graphics.rectangle("fill", x, 112 + 26 * ridge + 56 * keel.noise.at(ridge, x / 130, 0.5, 3), 1, height)
            end
        end
    end)
    return canvas
end

local distance, ground = paint_distance(), batch_tiles("ground")

-- Every `debug_draw` method draws through a pen. These modules need only lines.
---@type keel.Pen
local pen = {
    line = function(from_x, from_y, to_x, to_y, color)
        set_color(color)
        graphics.line(from_x, from_y, to_x, to_y)
    end,
}

---@param less string
---@param more string
---@return number
local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function tick()
    local jump_held = love.keyboard.isDown("space")
    hero:step(tuning, axis("left", "right"), axis("up", "down"), jump_pressed, jump_held, nav, TICK)
    jump_pressed = false
    if hero.x < 0 or hero.x > width then
        hero:place(start.x, start.y)
    end
    keel.ball.step_all(marbles, nil, nav, TICK)
end

---Ticks are of one length whatever the frame rate, so a jump is always the same jump.
---@param dt number
function love.update(dt)
    unspent = math.min(unspent + dt, 0.25)
    while unspent >= TICK do
        unspent = unspent - TICK
        tick()
    end
end

---@param key string
function love.keypressed(key)
    jump_pressed = jump_pressed or key == "space"
    overlay = overlay ~= (key == "tab")
end

function love.draw()
    local fraction = unspent / TICK
    set_color(0xFFFFFF)
    graphics.draw(distance, 0, 0, 0, SCALE)
    graphics.print("Arrows: run and climb     Space: jump     Tab: overlay", 16, 14)
    graphics.scale(SCALE)
    graphics.draw(ground)

    set_color(0x7FD6F2)
    for _, marble in ipairs(marbles) do
        local x, y = marble:blend(fraction)
        graphics.circle("fill", x, y - MARBLE_RADIUS, MARBLE_RADIUS, 24)
    end
    local x, y = hero:blend(fraction)
    set_color(0xFFB454)
    graphics.rectangle("fill", x - 5, y - 14, 10, 14, 3)
    set_color(map.background)
    graphics.rectangle("fill", x - 2, y - 11, 1.5, 3)
    graphics.rectangle("fill", x + 1.5, y - 11, 1.5, 3)

    if overlay then
        nav:debug_draw(pen)
        hero:debug_draw(pen)
    end
end
