---@param settings table
function love.conf(settings)
    settings.window.title = "Keel in LÖVE"
    settings.window.width, settings.window.height = 960, 544
    settings.modules.audio = false
end
