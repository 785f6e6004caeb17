-- Calls the modules for cameras and looks.
local keel = require("keel")

local BLACK, RED, WHITE = 0x000000, 0xFF0000, 0xFFFFFF

local function check_views()
    local camera = keel.follow.new(64, 48, 100, 200):camera(1)
    local x, y = camera:to_screen(100, 200)
    assert(x == 32 and y == 24)

    local transform = keel.transform.new()
    transform:place(10, 20, 0, 2, 3)
    x, y = transform:point(1, 1)
    assert(x == 12 and y == 23 and transform:invert())

    local cover, stream = keel.view_cover.new(32, 8, 8), keel.stream.new(32, 8, 8)
    assert(cover:update(16, 16, 8, 8, 0) and #cover:entered() == 3 and cover:slot(0, 0) and not cover:slot(5, 5))
    assert(stream:update(16, 16, 0) and stream:slot(0, 0) and stream.waiting == 0)
end

local function check_pictures(pack, canvas)
    local red = keel.canvas.new(16, 16)
    red:clear(RED)
    keel.backdrop.new(red:to_image()):draw(canvas)
    assert(canvas:get_pixel(40, 40) == RED)

    local lighting = keel.lighting.new(canvas)
    lighting:begin(nil, BLACK)
    lighting:add(4, 4, 16, WHITE)
    assert(lighting:apply(canvas) and canvas:get_pixel(60, 44) == BLACK and canvas:get_pixel(4, 4) ~= BLACK)

    local sheet, animation, list = pack:sheet("art/hero"), keel.sheet.animation(), keel.draw_list.new(1)
    assert(list:add(sheet, animation:frame(sheet), 50, 30, 0, { flash = WHITE }) and not list:add(sheet, 1, 0, 0))
    list:flush(canvas)
    assert(canvas:get_pixel(50, 30) == WHITE)

    keel.water.calm():draw(canvas, nil, keel.water_draw.style())
    assert(canvas:get_pixel(60, 44) ~= BLACK and keel.font.measure("AA") > keel.font.measure("A"))
end

local function check_pens()
    local drawn = {}
    keel.debug_draw.circle(1, 2, 3, RED, { circle = function(...) drawn = { ... } end })
    assert(drawn[1] == 1 and drawn[2] == 2 and drawn[3] == 3 and drawn[4] == RED)
end

return function(pack)
    check_views()
    check_pictures(pack, keel.canvas.new(64, 48))
    check_pens()
end
