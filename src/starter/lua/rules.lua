-- How the game plays. All that changes during play lives in `state`.
local keel = require("keel")

---@class Crab
---@field body keel.Mover
---@field direction number -1 for left, 1 for right

---@class State
---@field hero keel.Jumper
---@field facing number -1 for left, 1 for right
---@field coins keel.Sprite[] those still to be found
---@field crabs Crab[]
---@field found integer
---@field lives integer
---@field seconds number
---@field outcome? "won"|"lost"

-- Try changing these as you play: here, or in the console as `hero.jump_height 90`.
local hero_tuning = keel.tunables.declare("hero", keel.jumper.tuning({ run_speed = 120, jump_height = 54 }))
local crab_tuning = keel.tunables.declare("crab", {
    speed = { 28, min = 0, max = 200, help = "Pixels a second" },
    bounce = { 36, min = 0, max = 200, help = "Pixels that the hero rises after a stomp" },
})

local HERO_WIDTH, HERO_HEIGHT = 10, 14

---What follows from the level is filled in by `load`, and holds still while it is played.
---@class Rules
---@field level keel.Level
---@field nav keel.Nav the ground, as collision sees it
---@field start keel.MapObject
---@field goal keel.MapObject
local rules = {}

---@param level keel.Level
function rules.load(level)
    rules.level = level
    rules.nav = keel.nav.from_map(level.map, "ground")
    rules.start = assert(level.map:objects("start")[1], 'the level needs an object of the class "start"')
    rules.goal = assert(level.map:objects("goal")[1], 'the level needs an object of the class "goal"')
end

---@param state State
local function put_hero_at_start(state)
    state.hero = keel.jumper.at(rules.start.x, rules.start.y, HERO_WIDTH, HERO_HEIGHT)
    state.facing = 1
end

---@param state State
---@param level keel.Level
function rules.init(state, level)
    state.found, state.lives, state.seconds = 0, 3, 0
    state.coins, state.crabs = {}, {}
    put_hero_at_start(state)
    for i, coin in ipairs(level.map:objects("coin")) do
        state.coins[i] = { x = coin.x, y = coin.y }
    end
    for i, crab in ipairs(level.map:objects("crab")) do
        -- math.random follows the run's seed, so a replay draws the same numbers.
        state.crabs[i] = { body = keel.mover.at(crab.x, crab.y, 12, 9), direction = math.random(2) == 1 and -1 or 1 }
    end
end

---When you save the level in Tiled it begins again, and this keeps the hero in place.
---@param state State
---@param old State
function rules.inherit(state, old)
    if old.hero:unstick(rules.nav, 64) then
        state.hero = old.hero
    end
end

---Whether there is something to stand on, at most `depth` below a point.
---@param x number
---@param y number
---@param depth number
---@return boolean
function rules.has_ground(x, y, depth)
    return rules.nav:ray(x, y - 1, x, y + depth, true) ~= nil
end

---@param state State
local function hurt(state)
    keel.game.emit("hurt", state.hero.x, state.hero.y)
    state.lives = state.lives - 1
    if state.lives == 0 then
        state.outcome = "lost"
    else
        put_hero_at_start(state)
    end
end

---@param state State
---@param dt number
local function move_hero(state, dt)
    local hero, map = state.hero, rules.level.map
    local move = state.outcome and 0 or keel.input.axis("move")
    local jump = keel.input.pressed("jump") and not state.outcome
    local jumped, landed = hero:step(hero_tuning, move, 0, jump, keel.input.held("jump"), rules.nav, dt)
    if move ~= 0 then
        state.facing = move < 0 and -1 or 1
    end
    if jumped or landed then
        keel.game.emit(jumped and "jump" or "land", hero.x, hero.y)
    end
    if hero.y > map.height * map.tile_height + HERO_HEIGHT and not state.outcome then
        hurt(state)
    end
end

---@param crab Crab
---@param dt number
local function move_crab(crab, dt)
    local body = crab.body
    body:move(rules.nav, crab.direction * crab_tuning.speed * dt, 120 * dt, true)
    local at_ledge = body.on_floor and not rules.has_ground(body.x + crab.direction * 7, body.y, 10)
    if at_ledge or body.hit_left or body.hit_right then
        crab.direction = -crab.direction
    end
end

---@param state State
local function meet_crabs(state)
    for i = #state.crabs, 1, -1 do -- backwards, so that one can be removed on the way
        local hero, crab = state.hero, state.crabs[i].body
        if math.abs(hero.x - crab.x) < 10 and hero.y > crab.y - 9 and hero.y - HERO_HEIGHT < crab.y then
            if hero.velocity_y > 0 and not hero.on_floor then
                table.remove(state.crabs, i)
                hero:launch(hero_tuning, crab_tuning.bounce, true)
                keel.game.emit("stomp", crab.x, crab.y)
            else
                return hurt(state)
            end
        end
    end
end

---@param state State
local function pick_up_coins(state)
    local x, y = state.hero.x, state.hero.y - HERO_HEIGHT / 2
    for i = #state.coins, 1, -1 do
        local coin = state.coins[i]
        if math.abs(coin.x - x) < 11 and math.abs(coin.y - y) < 13 then
            table.remove(state.coins, i)
            state.found = state.found + 1
            keel.game.emit("coin", coin.x, coin.y)
        end
    end
end

---One step of play, 60 times a second.
---@param state State
---@param dt number seconds
function rules.tick(state, dt)
    move_hero(state, dt)
    for _, crab in ipairs(state.crabs) do
        move_crab(crab, dt)
    end
    if state.outcome then
        return
    end
    state.seconds = state.seconds + dt
    pick_up_coins(state)
    meet_crabs(state)
    if math.abs(state.hero.x - rules.goal.x) < 12 and math.abs(state.hero.y - rules.goal.y) < 64 then
        state.outcome = "won" -- or, a moment later, go on: keel.game.go_to("cliffs", { lives = state.lives })
        keel.game.emit("goal", rules.goal.x, rules.goal.y - 72)
    end
end

---Nothing until the run is decided.
---@param state State
---@return string? outcome
---@return table<string, number>? metrics
function rules.result(state)
    if state.outcome then
        return state.outcome, { coins = state.found, seconds = state.seconds }
    end
end

return rules
