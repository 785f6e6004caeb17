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

# sky WIDTH HEIGHT: a scene whose sky has the colour of the level's horizon.
sky() {
    redraw scenes/cove ''
    sed -i '/"horizon_color"/d' own/levels/cove.tmx
    echo "<svg width='1920' height='1700'><rect id='sky' width='$1' height='$2' fill='#a8ecec'/></svg>" >own/scenes/cove.svg
}
sky 1920 1080
exits 0 shoot whole.png
for size in "100 1080" "1920 40"; do
    sky "${size% *}" "${size#* }"
    exits 0 shoot small.png
    cmp whole.png small.png || fail "what a sky of $size leaves bare is not filled with the horizon's colour"
done

redraw boats/dinghy '<rect id="hull" width="100" height="40"/>'
exits 1 shoot none.png
has err 'boats/dinghy.svg' '"keel"'
