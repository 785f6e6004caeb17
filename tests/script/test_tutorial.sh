#!/usr/bin/env bash
# Follows docs/tutorial.md: each Lua listing goes into main.lua and is played, and each shell listing is run.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
unset DISPLAY WAYLAND_DISPLAY

mkdir listings
awk '/^```(lua|sh)$/ { file = sprintf("listings/%02d.%s", ++count, substr($0, 4)); next }
    /^```/ { file = "" } file { print > file }' "$root/docs/tutorial.md"

# Adds a listing as the page says: above `return game`, in place of any game function that it has again.
add() {
    local name
    while read -r name; do
        sed -i "/^function game\.$name(/,/^end/d" chase/main.lua
    done < <(grep -oP '^function game\.\K\w+' "$1")
    sed -i '/^return game$/d' chase/main.lua
    { sed '/^return game$/d' "$1" && echo 'return game'; } >>chase/main.lua
}

steps=0
for listing in listings/*; do
    if [[ $listing == *.sh ]]; then
        exits 0 bash -e "$listing"
        cat out >>printed
    else
        touch chase/main.lua
        add "$listing"
        exits 0 keel shot chase --ticks 400 --out "step$((++steps)).png"
        luacheck --quiet --no-config --std lua54 --no-max-line-length chase/main.lua >out || fail "$listing: $(cat out)"
    fi
done
same "$steps" 5
if cmp -s step1.png step2.png || cmp -s step2.png step3.png; then
    fail "a step changed nothing"
fi
has printed "chase.replay verifies"

# It is a game: standing still loses, the autopilot can win, and faster ghosts are harder.
wins() {
    keel sim chase --runs 10 --json --set "$1" | jq -s 'map(select(.outcome == "won")) | length'
}
slow=$(wins ghost.speed=30)
[ "$slow" -ge 6 ] || fail "the autopilot won $slow of 10 against slow ghosts"
[ "$(wins ghost.speed=90)" -lt "$slow" ] || fail "faster ghosts were no harder"
sed -i 's/^return game$/game.autopilot = nil; return game/' chase/main.lua
exits 0 keel sim chase --json
same "$(jq -r .outcome out)" lost
