-- Plays the example as a person would, by turning the crank the way that a rival would steer. It learns of the
-- player's craft by watching the example make it.
local new_craft = keel.craft.new
local craft, hands

function keel.craft.new(profile, ...)
    local made = new_craft(profile, ...)
    craft = profile == "balanced" and made or craft
    return made
end

function stand_in.play_frame()
    hands = hands or keel.rival.new(craft, 9)
    local steer, throttle = hands:drive(1 / 30)
    stand_in.crank, stand_in.buttons = steer * 90, throttle > 0.5 and playdate.kButtonA or 0
    playdate.update()
end

function stand_in.restart()
    stand_in.menu.restart()
    hands = nil
    collectgarbage()
end

function stand_in.assert_finished()
    local status, _, laps, misses = craft:progress()
    assert(status == "finished" and laps == 2 and misses == 0, status)
    assert(stand_in.text:match("^Finished %d"), stand_in.text)
end
