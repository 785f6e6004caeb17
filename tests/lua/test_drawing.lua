-- Drawing, against pixels that can be worked out by hand.
local check = require("check")
local keel = require("keel")

local test, same, near = check.test, check.same, check.near
local RED, GREEN, BLUE, WHITE, BLACK = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0

local pack = assert(keel.import.folder("assets"))
local strip = pack:sheet("strip") -- red, green, and blue with a white top left pixel

local function blank(format)
    local canvas = keel.canvas.new(32, 32, format)
    canvas:clear(BLACK)
    return canvas
end

local function count(canvas, color)
    local found = 0
    for i = 0, 32 * 32 - 1 do
        found = found + (canvas:get_pixel(i % 32, math.floor(i / 32)) == color and 1 or 0)
    end
    return found
end

test("colours are 0xRRGGBB, with transparency above", function()
    same(keel.color.rgb(1, 0.5, 0), 0xFF8000)
    same({ keel.color.channels(keel.color.fade(RED, 0)) }, { 1, 0, 0, 0 })
    local canvas = blank()
    canvas:set_pixel(0, 0, keel.color.fade(BLUE, 0.5))
    near(canvas:get_pixel(0, 0), 128, 1)
end)

test("shapes cover their area, within the clip", function()
    local canvas = blank()
    canvas:fill_circle(16, 16, 10, RED)
    near(count(canvas, RED), math.pi * 100, 6)
    same({ canvas:set_clip(0, 0, 4, 32) }, { 0, 0, 32, 32 })
    canvas:fill_rect(1.9, 2, 10, 3, GREEN)
    canvas:fill_polygon({ 0, 20, 8, 20, 8, 25, 0, 25 }, BLUE)
    same({ count(canvas, GREEN), count(canvas, BLUE) }, { 3 * 3, 4 * 5 })
    canvas = blank("mono")
    canvas:fill_rect(0, 0, 32, 32, 0x808080)
    same(count(canvas, WHITE), 512)
end)

test("text has its font's pixels, and a number reads as its digits", function()
    local canvas = blank()
    same({ canvas:text("LL", 0, 0, { color = RED, scale = 2 }, pack:font("tiny")) }, { 16, 10 })
    same(count(canvas, RED), 2 * 6 * 4)
    for number, text in pairs({ [1250] = "1250", [-0.5] = "-0.5" }) do
        local a, b = blank(), blank()
        a:text(number, 0, 0)
        b:text(text, 0, 0)
        same(a:to_image():bytes(), b:to_image():bytes())
    end
end)

test("a sprite lands on its pivot, through the camera, flipped", function()
    local canvas, camera = blank(), keel.camera.centered(32, 32)
    camera.x = 100
    strip:draw(canvas, camera, 3, 100, 0, { flip_x = true })
    same({ canvas:get_pixel(17, 14), count(canvas, BLUE) }, { WHITE, 15 })
    same({ strip:frame_at(nil, 0.15), strip:frame(2) }, { 2, 4, 0, 4, 4, 2, 2 })
    check.refused("there is no frame 4 in a sheet of 3", strip.draw, strip, canvas, nil, 4, 0, 0)
end)

test("a batch draws in order, and a draw list by layer and y", function()
    local canvas, list = blank(), keel.draw_list.new(4)
    local sprites = { { x = 8, y = 9, frame = 1 }, keel.body.at(8, 8, 0, nil, 1) }
    strip:draw_all(canvas, nil, sprites, 2)
    same({ count(canvas, RED), count(canvas, GREEN) }, { 4, 16 })
    list:add(strip, 3, 8, 10, -1)
    list:add_all(strip, sprites, 2)
    list:flush(canvas)
    same({ count(canvas, RED), count(canvas, GREEN), count(canvas, BLUE) }, { 16, 4, 4 })
end)

test("a following camera stays inside the level, and shows the map there", function()
    local canvas, camera = blank(), keel.camera.centered(1, 1)
    local follow = keel.follow.new(32, 32, 0, 500, 0, 0, 128, 64)
    assert(rawequal(follow:camera(1, camera), camera))
    same({ camera:visible(0, 0, 32, 32) }, { 0, 32, 32, 32 })
    pack:map("slopes"):draw(canvas, camera)
    same(count(canvas, 0x804020), 32 * 16)
end)

test("paths and drawings go where their transforms put them", function()
    local canvas, path, place = blank(), keel.vector.outline(), keel.transform.new()
    path:rect(0, 0, 4, 2)
    place:place(20, 10, math.pi / 2, 2, 2)
    path:fill(canvas, nil, place, GREEN, nil, true)
    same({ count(canvas, GREEN), canvas:get_pixel(16, 17) }, { 32, GREEN })
    path:clear()
    path:rect(0, 0, 32, 32)
    path:fill(canvas, nil, nil, keel.vector.linear(0, 0, 32, 0, { 0, BLACK, 1, BLUE }))
    near(canvas:get_pixel(8, 0), 255 * 8.5 / 32, 2)

    place:place(0, 20)
    pack:drawing("flag"):draw(canvas, nil, nil, nil, { { part = "cloth", transform = place } })
    same({ count(canvas, RED), canvas:get_pixel(2, 20) }, { 60, RED })
end)

test("light falls off as documented, and particles die", function()
    local canvas = blank()
    local lighting, particles = keel.lighting.new(canvas), keel.particles.new(8)
    lighting:begin(nil, BLACK)
    lighting:add(10, 10, 32, BLUE)
    near(lighting:at(26, 10), 255 * (1 - 0.25) ^ 2, 2)
    particles:emit({ count = 5, least_life = 1, most_life = 1 }, 0, 0)
    particles:step(0.9)
    same(particles.count, 5)
    particles:step(0.2)
    same(particles.count, 0)
end)

test("a pen is given the overlay's strokes, for what it has in view", function()
    local nav, slopes = keel.nav.from_map(pack:map("slopes"), "ground"), {}
    local pen = {
        line = function(from_x, from_y, to_x, to_y)
            if from_x ~= to_x and from_y ~= to_y then
                slopes[#slopes + 1] = ("%d,%d %d,%d"):format(from_x, from_y, to_x, to_y)
            end
        end,
    }
    nav:debug_draw(pen)
    same(slopes, { "48,48 64,32", "80,32 96,48" })
    slopes, pen.x, pen.y, pen.width, pen.height = {}, 0, 0, 20, 64
    nav:debug_draw(pen)
    same(slopes, {})
end)
