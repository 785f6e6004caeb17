-- Puffin Point: run to the lighthouse, and pick up coins on the way.
--
--   keel play .              play it; save any file here and it reloads as you play
--   keel sim . --runs 100    let the autopilot play it a hundred times
--   keel list .              its controls, and what the console (~) can change
--
-- In the window, Backspace rewinds, R restarts, F1 shows the profiler and F5 the collision shapes.
-- rules.lua is how it plays, view.lua how it looks, and levels/shore.tmx opens in Tiled.
local rules = require("rules")
local view = require("view")

---@type keel.Game
local game = {
    title = "Puffin Point",
    summary = "Run to the lighthouse, and pick up coins on the way",
    width = 400,
    height = 240,
    theme = { width = 150, anchor_y = 0.1, heading = 0xFFD23F }, -- of the menus

    -- Scripts know the controls by these names, so that players can rebind them.
    actions = { jump = "space z up w pad_a" },
    axes = { move = "left/right a/d pad_left/pad_right pad_left_x" },

    -- A tick tells the view what happened through events. `keel sim` sums up the metrics.
    events = { "jump", "land", "coin", "stomp", "hurt", "goal" },
    metrics = { "coins", "seconds" },

    -- Play. Only these may change `state`, which is what makes rewinds and replays work.
    load = rules.load,
    init = rules.init,
    inherit = rules.inherit,
    tick = rules.tick,

    -- These only look at it.
    result = rules.result,
    autopilot = require("autopilot"),
    start_view = view.start,
    on_event = view.on_event,
    animate = view.animate,
    draw = view.draw,
    overlays = { nav = { help = "What the hero and the crabs collide with", draw = view.draw_collision } },
}

return game
