#!/usr/bin/env bash
# A game outside the engine gets the commands through keel_main.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

exits 0 catch list
has out "speed" "0 to 1000"

# At 240 pixels a second the bowl crosses the screen, less its reach, in the 220/140 seconds that a drop falls.
exits 0 catch sim --runs 20 --json
same "$(jq -s 'map(select(.outcome == "won" and .metrics.caught == 10 and .ticks == 950)) | length' out)" 20
exits 0 catch sim --runs 20 --json --set speed=0
same "$(jq -s 'map(select(.outcome == "lost")) | length' out)" 20

exits 0 catch sim --seed 3 --record catch.replay
exits 0 catch replay catch.replay --verify
has out "verifies" "950 ticks" "won"
exits 1 keel replay catch.replay --verify
has err "catch.replay: there is no game 'catch'"

exits 0 catch shot --ticks 30 --scale 2 --out catch.png
same "$(identify -format '%m %wx%h' catch.png)" "PNG 800x480"
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY catch
has out "won"
