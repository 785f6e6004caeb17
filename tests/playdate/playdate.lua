-- The part of the device's `playdate` table that the example uses. A test sets stand_in.crank and stand_in.buttons.
local white = false

local function painter(shape)
    return function(...)
        stand_in.paint(shape, white, ...)
    end
end

stand_in.buttons, stand_in.menu = 0, {}

function import() end

playdate = {
    kButtonLeft = 1,
    kButtonRight = 2,
    kButtonA = 32,
    display = { setRefreshRate = function() end },
    buttonIsPressed = function(button)
        return stand_in.buttons & button ~= 0
    end,
    isCrankDocked = function()
        return stand_in.crank == nil
    end,
    getCrankPosition = function()
        return (stand_in.crank or 180) % 360
    end,
    getSystemMenu = function()
        return {
            addMenuItem = function(_, title, chosen)
                stand_in.menu[title] = chosen
            end,
        }
    end,
    graphics = {
        kColorBlack = 0,
        kColorWhite = 1,
        image = { new = stand_in.new_image },
        pushContext = stand_in.set_context,
        popContext = stand_in.set_context,
        setColor = function(color)
            white = color == 1
        end,
        drawLine = painter("outline"),
        drawPolygon = painter("outline"),
        fillPolygon = painter("fill"),
        fillCircleAtPoint = painter("disc"),
        fillRect = function(x, y, width, height)
            stand_in.paint("fill", white, x, y, x + width, y, x + width, y + height, x, y + height)
        end,
        drawText = function(text, x, y)
            stand_in.text = text
            stand_in.paint("text", false, x, y, text)
        end,
    },
}
