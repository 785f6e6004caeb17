#!/bin/bash
# An artist's own drawings are used, and one that lacks a part that the game needs is named with its mend.
# shellcheck source=tests/support/test.sh
. "$(dirname "$0")/../support/test.sh"

# redraw NAME ELEMENT: the game's assets, with that one drawing replaced.
redraw() {
    rm -rf own
    cp -r "$root/games/porpoise/assets" own
    echo "<svg width='100' height='40'>$2</svg>" >"own/$1.svg"
}

shoot() {
    keel shot porpoise --assets own --ticks 30 --out "$1"
}

redraw art/porpoise '<rect id="body" width="100" height="40" fill="red"/>'
exits 0 shoot marked.png
redraw art/porpoise '<rect width="100" height="40" fill="red"/>'
exits 0 shoot plain.png
cmp marked.png plain.png || fail "a porpoise with no body marked is not drawn about the middle of its page"

redraw scenes/cove '<rect width="100" height="40" fill="blue"/>'
exits 1 shoot none.png
has err 'scenes/cove.svg' '"sky"'

redraw boats/dinghy '<rect id="hull" width="100" height="40"/>'
exits 1 shoot none.png
has err 'boats/dinghy.svg' '"keel"'
