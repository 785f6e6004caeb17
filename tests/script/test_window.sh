#!/usr/bin/env bash
# The starter in a real window: played, rewound and recorded; then broken and mended while it runs.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

keel new mygame >/dev/null
open_window play mygame --level shore --seed 3 --record run.replay --set time.paused=1
console "input.autopilot 1; step 500; rewind 4; input.autopilot 0; step 40; input.autopilot 1; step 200"
catch_up
close_window
for _ in $(seq 10); do
    exits 0 keel replay run.replay --verify
    has out "mygame on shore, seed 3, 500 ticks"
done

# The heading of the error's page is the only thing of its colour.
error_shown() {
    screenshot window.png
    convert window.png -format %c histogram:info: | grep -c '#FF7D73'
}
playing() {
    ! error_shown
}
# Through a rename, as editors do, so that the game never reads half a file.
save_with() {
    sed "s/^return game\$/$1; return game/" whole.lua >saving.lua
    mv saving.lua mygame/main.lua
}

cp mygame/main.lua whole.lua
save_with 'oops oops'
keel play mygame --level shore >game.log 2>&1 &
player=$!
eventually find_window
eventually error_shown
has game.log "main.lua:$(wc -l <whole.lua): syntax error"

save_with 'function game.tick(state) state.mark = "kept"; print("marked") end'
eventually grep -q marked game.log
eventually find_window
save_with 'function game.tick() nothing() end'
eventually error_shown
has game.log "attempt to call a nil value (global 'nothing')" "stack traceback:"
save_with 'function game.tick(state) print("state was " .. state.mark) end'
eventually grep -q 'state was kept' game.log
eventually playing
close_window
