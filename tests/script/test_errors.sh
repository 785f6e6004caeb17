#!/usr/bin/env bash
# What a script may do, and what its author is told of each mistake.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

exits 0 keel sim "$root/tests/script/language" --json
same "$(jq -c '[.outcome, .metrics.checks]' out)" "[\"won\",$(cat "$root"/tests/script/language/checks/* | grep -c '^function')]"

# game CODE: makes a game whose second line is CODE.
game() {
    mkdir -p g
    printf '%s\n' 'local keel, game = require "keel", { tick = function() end, draw = function() end }' "$1" \
        'return game' >g/main.lua
}

# fails CODE TEXT...
fails() {
    game "$1"
    shift
    exits 1 keel shot g --ticks 31 --out shot.png
    has err "$@"
    [ ! -e shot.png ] || fail "a picture was written after an error"
}

mkdir -p g/parts
printf '%s\n' 'local parts = {}' 'function parts.bite(foe)' '  foe.health = 0' 'end' 'return parts' >g/parts/init.lua
fails 'function game.tick() if keel.game.ticks() == 7 then require("parts").bite() end end'
same "$(cat err)" "keel: parts/init.lua:3: attempt to index a nil value (local 'foe')
stack traceback:
  parts/init.lua:3: in function 'bite'
  main.lua:2: in function 'tick'
at tick 7, seed 1"
cp err expected
for command in "sim g" "sim g --runs 4 --jobs 2" "sim g --record r.replay"; do
    # shellcheck disable=SC2086
    exits 1 keel $command
    has err "$(head -n 1 expected)" "main.lua:2: in function 'tick'"
done

for callback in load init tick autopilot result start_view animate draw; do
    fails "function game.$callback() error('oops') end" "main.lua:2: oops" "in function '$callback'"
done
fails 'x = = 1' "main.lua:2: unexpected symbol near '='"
fails 'function game.tick() error({}) end' "main.lua:2: an error was raised with a table value"
fails 'function game.tick() coroutine.yield() end' "main.lua:2: attempt to yield"
fails 'math.randomseed(os.time())' "main.lua:2:" "a game has no os"
fails 'require "./parts/init.lua"' "main.lua:2:" "did you mean 'parts/init'?"
fails 'keel.tunables.declare("a", { b = { 1, min = 0, max = 1, hlep = "" } })' "main.lua:2: the tunable a.b has 'hlep'"
fails 'game = nil' "main.lua: it must end with \`return game\`"
fails 'game.tick = nil' "main.lua: game.tick must be a function, and is nil"
fails 'game.width = 0.5' "game.width must be a whole number from 1 to 4096"
fails 'game.actions = { jump = "spcae" }' "game.actions" "space"
fails 'game.actions = { "space" }' "game.actions has a number where a name should be"
fails 'game.levels = { "nowhere" }' "game.levels" "levels/nowhere"
fails 'game.actions = { jump = "z" }; function game.tick() keel.input.held("jmup") end' "main.lua:2:" "did you mean 'jump'?"
fails 'function game.result() return "drawn" end' "game.outcomes has no 'drawn'"
fails 'keel.tunables.declare("a", { b = { 5, min = 0, max = 1 } })' "main.lua:2: the tunable a.b starts outside its range"
fails 'keel.tunables.declare("a", { b = 5 })' "main.lua:2: the tunable a.b must be like"
fails 'require "main"' "is required while it is still loading"
fails 'function game.tick(s) s.s = s; keel.game.go_to("", s) end' "main.lua:2:" "holds itself"

game 'game.on_events = print; game.helper = print'
exits 0 keel list g
has err "does not use game.on_events; did you mean 'on_event'?" "does not use game.helper; keep"

# What would make a run depend on who watches it.
fails 'function game.tick() keel.save.get("best") end' "main.lua:2: 'get' works only in"
fails 'function game.tick() keel.mixer.play_synth({}) end' "main.lua:2:" "emit an event"
fails 'function game.draw() keel.input.pointer() end' "main.lua:2: 'pointer' works only in tick"
fails 'function game.result() return math.random(2) == 1 and "won" end' "main.lua:2: 'random' works only outside result"
fails 'function game.tick(s) setmetatable(s, s); s.__mode = "v" end' "weak tables"

# Nothing that a script does keeps a stop from ending it.
spin='function() while true do end end'
for loop in "($spin)()" "while true do pcall($spin) end" "xpcall($spin, $spin)" \
    "coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = $spin }); ($spin)() end)()" \
    "while true do coroutine.resume(coroutine.create($spin)) end" "while true do load($spin) end" \
    'table.move({}, 1, math.maxinteger - 1, 1)' 'string.rep("", math.maxinteger)'; do
    fails "function game.tick() $loop end" "main.lua:2: stopped after 20 million instructions"
done
for greed in 'while true do s[#s + 1] = {} end' 'local t = "x"; while true do t = t .. t end' \
    'while true do pcall(string.rep, "x", 1e9) end' 'pcall(function() while true do s[#s + 1] = 1 end end)'; do
    fails "game.memory = 2; function game.tick(s) $greed end" "out of memory: the scripts filled their 2 MB" "main.lua"
done
fails 'local function f() return 1 + f() end; game.tick = f' "main.lua:2:" "call itself without end" "hundreds more calls"

# Garbage alone is no runaway, even in a heap that is more than half full.
game 'game.memory = 2; function game.init(s) s.kept = {}; for i = 1, 1200 do s.kept[i] = ("x"):rep(1000) end end
    function game.tick(s) s.last = table.concat(s.kept, "", 1, 20) end'
exits 0 keel sim g --max-ticks 300
game 'game.memory = 1; function game.tick(s) for i = 1, 2000 do s.last = { i, tostring(i) } end end'
exits 0 keel sim g --max-ticks 100

# An autopilot that tosses coins plays differently for each seed, and the same whether or not it is filmed.
game 'game.axes = { x = "left/right" }; function game.autopilot() keel.input.set_axis("x", math.random()) end
    function game.tick(s) s.x = (s.x or 0) + keel.input.axis("x"); if keel.game.ticks() == 29 then print(s.x) end end
    function game.draw() math.random() end; game.animate = game.draw'
walked() {
    exits 0 keel "$@"
    grep -E '^[0-9.]+$' err
}
unseen=$(walked sim g --max-ticks 30)
same "$(walked shot g --ticks 30 --out film.gif)" "$unseen"
[ "$(walked sim g --max-ticks 30 --seed 2)" != "$unseen" ] || fail "two seeds gave the autopilot the same numbers"

game 'function game.draw(state) state.drawn = true end'
exits 0 keel shot g --ticks 60 --out film.gif --record film.replay
exits 1 keel replay film.replay --verify
has err "differs at tick 0" "changes \`state\` outside \`tick\`"

# As editors save it: a byte-order mark, CRLF, and a first line for the shell.
printf '\xef\xbb\xbf#!/usr/bin/lua\r\nlocal a = 1\r\nerror("line three")\r\n' >g/main.lua
exits 1 keel list g
has err "main.lua:3: line three"
printf '\033LuaT\0\031\223\r\n\032\n' >g/main.lua
exits 1 keel list g
has err "main.lua"
