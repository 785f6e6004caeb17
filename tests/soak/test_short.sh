#!/usr/bin/env bash
# Half a minute of what scripts/soak does for an hour, with every tunable at both ends of its range.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

exits 0 keel new starter
for folder in "$root"/games/*/ starter; do
    game=$(basename "$folder")
    exits 0 soak "$game" "saves/$game" 1 play 30
    read -r _ _ seconds _ <out
    ((seconds >= 30)) || fail "$(cat out)"
    ! grep -E ' 0 (s of|frames|restarts|rewinds|menus)' out || fail "the soak left something out"
    exits 0 soak "$game" "saves/$game" 1 mixtures 2 1
done

# The soak must notice each kind of fault. faulty STATEMENT...: a game whose tick is that.
faulty() {
    mkdir -p faulty
    cat >faulty/main.lua <<EOF
local hero = require("keel").tunables.declare("hero", { mass = { 1, min = 0, max = 2, help = "" } })
return { init = function(state) state.x = 0 end, tick = function(state) $* end, draw = function() end }
EOF
}
faulty 'state.x = hero.mass / hero.mass'
exits 0 soak faulty saves/faulty 1 play 5
exits 1 soak faulty saves/faulty 1 ends 1
has err NaN hero.mass=0
faulty 'state.x = state.x + 1; assert(state.x < 20, "worn out")'
exits 1 soak faulty saves/faulty 1 play 30
has err "worn out"
