-- How the game looks and sounds. Nothing here changes `state`: what the view keeps, it keeps in locals.
-- They are made once and filled in place, so that a frame leaves no garbage.
local keel = require("keel")
local rules = require("rules")
local sounds = require("sounds")

local assets = keel.game.assets()
local hero_sheet, crab_sheet, coin_sheet = assets:sheet("art/hero"), assets:sheet("art/crab"), assets:sheet("art/coin")
local lighthouse = assets:image("art/lighthouse")

local WIDTH, HEIGHT = 400, 240
local INK, GOLD = 0x1F1B33, 0xFFD23F
local bold = keel.font.bold()
local figures = keel.font.style({ outline = INK })
local headline = keel.font.style({ color = GOLD, outline = INK, scale = 2, align = "center" })
local caption = keel.font.style({ outline = INK, align = "center" })

local dust = keel.particles.burst({ count = 6, shape = "disc", direction = -math.pi / 2, spread = 3, first_size = 4 })
local sparks = keel.particles.burst({ count = 12, most_speed = 90, first_size = 3, last_color = GOLD })
local confetti = keel.particles.burst({ count = 90, most_speed = 150, most_life = 2, first_size = 4, gravity_y = 90 })
confetti.first_color, confetti.last_color = GOLD, 0xE8473F
local bursts = { jump = dust, land = dust, coin = sparks, stomp = sparks, hurt = sparks, goal = confetti }

local camera = keel.camera.centered(WIDTH, HEIGHT)
local look = keel.sprite.look()
local follow ---@type keel.Follow
local particles ---@type keel.Particles
local best ---@type integer the most coins that this player has won with

local view = {}

---Runs when the level begins, and again after a rewind or a reload.
---@param state State
function view.start(state)
    local map = rules.level.map
    local width, height = map.width * map.tile_width, map.height * map.tile_height
    follow = keel.follow.new(WIDTH, HEIGHT, state.hero.x, state.hero.y, 0, 0, width, height)
    particles = keel.particles.new(200)
    best = keel.save.get(rules.level.save_name, 0)
    keel.mixer.play_tune(sounds.music, { loop = true, bus = "music" })
end

---@param state State
---@param event string
---@param x number
---@param y number
function view.on_event(state, event, x, y)
    keel.mixer.play_synth(sounds.effects[event])
    particles:emit(bursts[event], x, y)
    if event == "hurt" then
        follow:shake(0.6)
        keel.input.rumble(0.6)
    elseif event == "goal" and keel.game.is_fair() and state.found > best then
        best = state.found
        keel.save.set(rules.level.save_name, best)
    end
end

---@param state State
---@param dt number
function view.animate(state, dt)
    follow:step(nil, state.hero.x, state.hero.y, dt)
    particles:step(dt)
end

---Frame 1 of art/hero.png stands, 2 to 5 run, and 6 flies.
---@param hero keel.Jumper
---@return integer
local function hero_frame(hero)
    if not hero.on_floor then
        return 6
    end
    return math.abs(hero.velocity_x) < 10 and 1 or 2 + keel.game.ticks() // 5 % 4
end

---@param state State
---@param canvas keel.Canvas
local function draw_hud(state, canvas)
    coin_sheet:draw(canvas, nil, 1, 14, 14)
    canvas:text(state.found, 24, 9, figures, bold)
    for life = 1, state.lives do
        hero_sheet:draw(canvas, nil, 1, WIDTH + 2 - 17 * life, 14)
    end
    if state.outcome then
        canvas:text(state.outcome == "won" and "Home and dry!" or "Washed up!", WIDTH / 2, 56, headline, bold)
        local score = ("%d coins in %.1f seconds"):format(state.found, state.seconds)
        canvas:text(best > 0 and score .. "    Best: " .. best or score, WIDTH / 2, 86, caption)
    elseif state.seconds < 3 then
        canvas:text(keel.input.hint("{move}: run    {jump}: jump"), WIDTH / 2, 86, caption)
    end
end

---Frames need not fall on ticks, so what moves is drawn `fraction` of the way through its last move.
---@param state State
---@param canvas keel.Canvas
---@param fraction number
function view.draw(state, canvas, fraction)
    local map, seconds = rules.level.map, keel.game.ticks() / 60
    follow:camera(fraction, camera)
    canvas:clear(map.background)
    map:draw(canvas, camera, seconds)

    -- A picture is placed by its middle, and a body by its feet.
    lighthouse:draw(canvas, camera, rules.goal.x, rules.goal.y - lighthouse.height / 2)
    coin_sheet:draw_all(canvas, camera, state.coins, coin_sheet:frame_at(nil, seconds))
    for _, crab in ipairs(state.crabs) do
        local x, y = crab.body:blend(fraction)
        crab_sheet:draw(canvas, camera, crab_sheet:frame_at(nil, seconds / 2), x, y - 7)
    end
    local x, y = state.hero:blend(fraction)
    look.flip_x = state.facing < 0
    hero_sheet:draw(canvas, camera, hero_frame(state.hero), x, y - 7, look)
    particles:draw(canvas, camera, fraction)

    if not keel.game.is_behind_menu() then
        draw_hud(state, canvas)
    end
end

---@param state State
---@param canvas keel.Canvas
function view.draw_collision(state, canvas)
    rules.nav:debug_draw(canvas, camera)
    state.hero:debug_draw(canvas, camera)
    for _, crab in ipairs(state.crabs) do
        crab.body:debug_draw(canvas, camera)
    end
end

return view
