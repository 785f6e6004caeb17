#!/usr/bin/env bash
# The first release's C program and Lua game still run, and the files that it stored still hold what they held.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
stored=$root/tests/compat/stored game=$root/tests/compat/game

exits 0 compat check "$stored"

# The C game through keel_main. From 5, it walks past 100 at 2 a tick, and taps at ticks 0, 10, 20, 30 and 40.
exits 0 compat replay "$stored/run.replay" --verify --assets "$stored/game.pack"
exits 0 compat sim --assets "$stored/game.pack" --config "$stored/tuning.cfg" --seed 9 --json
has out '"seed":9' '"ticks":48,' '"hash":"' '"outcome":"won"' '"metrics":{' '"distance":101' '"taps":5'
exits 1 compat sim --assets "$stored/game.pack" --set walker.stride=10
exits 2 compat sim --no-such-flag

# The lab's results: three seeds at each of two strides. Status 0 means that none is missing.
exits 0 keel report "$stored/runs.jsonl" --out report.html
has out tally won walker.stride

# The Lua game. From 20, it walks to 100 at 1 a tick, and ends against the wall at x = 56.
exits 0 keel sim "$game" --set start.start=ahead --set legs.run_speed=120 --json --record run.replay
has out '"ticks":80,' '"outcome":"won"' '"distance":100' '"jumps":1' '"right_edge":56,' '"head_start":20'
exits 0 keel replay run.replay --verify
exits 0 keel shot "$game" --ticks 30 --overlay nav --out shot.png
has shot.png PNG

exits 0 keel sim "$root/tests/compat/hashed" --seed 5 --json
has out '"ticks":20,' '"hash":"30f43e2fa803d02e"'
