# shellcheck shell=bash
# What a test of the real window sources, in place of test.sh. It runs the test again under Xvfb.
if [ -z "${KEEL_TEST_DISPLAY:-}" ]; then
    # Tests that start at once would all pick the first free number, so each starts looking at its own.
    # Without -noreset the server restarts when its last client leaves, and turns away the next meanwhile.
    KEEL_TEST_DISPLAY=1 exec xvfb-run -n $((100 + $$ % 20000)) -a -s '-noreset -screen 0 1280x800x24' bash "$0" "$@"
fi
# shellcheck source=tests/support/test.sh
source "$(dirname "${BASH_SOURCE[0]}")/test.sh"

# Plain X drawing: quicker than OpenGL in software, and with no driver whose leaks the sanitizers would report.
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export ASAN_OPTIONS=detect_leaks=0
player=
trap '[ -z "$player" ] || kill "$player"; rm -rf "$scratch"' EXIT

# eventually COMMAND...: waits until it succeeds.
eventually() {
    for _ in $(seq 600); do
        if "$@" >/dev/null 2>&1; then
            return
        fi
        sleep 0.1
    done
    fail "never came true: $*; the game said: $(cat game.log)"
}

find_window() {
    window=$(xdotool search --onlyvisible --pid "$player" | tail -n 1) && [ -n "$window" ] &&
        xdotool windowfocus --sync "$window"
}

# open_window ARGUMENT...: runs keel, and waits until it answers the keyboard.
open_window() {
    keel "$@" >game.log 2>&1 &
    player=$!
    eventually find_window
    catch_up
}

console() {
    xdotool key grave
    xdotool type --delay 4 -- "$1"
    xdotool key Return grave
}

# Returns once the game has dealt with every key sent so far.
catch_up() {
    rm -f caught-up
    console "save caught-up"
    eventually test -e caught-up
}

close_window() {
    console quit
    wait "$player" || fail "the game failed: $(cat game.log)"
    player=
}

screenshot() {
    import -window "$window" "$1"
}
