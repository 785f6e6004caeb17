-- Appended to the LÖVE example's main.lua, whose locals it reads. It holds Right, and checks the hero against the
-- heights of the map's hills, and the window against the overlay's colours.
local HALF_TILES = { 14, 14, 14, 12, 10, 8, 7, 6, 6, 6, 7, 8, 9, 10, 10, 10, 8, 6 } -- at each column's left edge

local function surface(x)
    local column = math.floor(x / 16)
    local left, right = HALF_TILES[column + 1], HALF_TILES[column + 2]
    return 17 * 16 - 8 * (left + (right - left) * (x / 16 - column))
end

local function count(shot, red, green, blue)
    local found = 0
    shot:mapPixel(function(_, _, r, g, b, a)
        found = found + (math.abs(r - red) + math.abs(g - green) + math.abs(b - blue) < 0.1 and 1 or 0)
        return r, g, b, a
    end)
    return found
end

local function finish(shot)
    assert(count(shot, 1, 0.88, 0.3) > 300, "the overlay shows no yellow slopes")
    assert(count(shot, 0.345, 0.235, 0.22) > 50000, "the tiles show no earth")
    local file = assert(io.open(os.getenv("PICTURE"), "wb"))
    file:write(shot:encode("png"):getString())
    file:close()
    print("the hero crossed the hills")
    love.event.quit(0)
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

function love.keyboard.isDown(key)
    return key == "right"
end

local update = love.update
function love.update()
    for _ = 1, 600 do
        update(1 / 60)
        assert(hero.on_floor, "the hero left the ground")
        -- Its box is held up for a moment at each crest.
        assert(math.abs(hero.y - surface(hero.x)) < (hero.slope == 0 and 5.1 or 0.1), "the hero is off the slope")
        if hero.x > 184 then
            love.update, unspent = nil, TICK -- the picture shows the last tick, as the overlay does
            return love.graphics.captureScreenshot(finish)
        end
    end
    error("the hero is stuck")
end
