#!/usr/bin/env bash
# Levels, segments and seeds as a person would write them, rightly and wrongly.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

# level NAME=VALUE...: writes my.tmx, with the first property on line 3.
level() {
    {
        echo '<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">'
        echo '<properties>'
        for pair in "$@"; do
            echo "<property name=\"${pair%%=*}\" value=\"${pair#*=}\"/>"
        done
        echo '</properties></map>'
    } >my.tmx
}

exits 0 keel sim labyrinth --seed Ember --json
mv out by-word
exits 0 keel sim labyrinth --seed 3002514868 --json # E, M, B, E, R in base 26
same "$(cat by-word)" "$(cat out)"
exits 2 keel sim labyrinth --seed 12x

# Everything has a default, and the smallest world still has room for its beacons.
level
exits 0 keel sim labyrinth --level my.tmx --json
has out '"outcome":"won"'
level limit=3 beacons=12 leg=60 loops=0 segment.chasm=1000
exits 0 keel sim labyrinth --level my.tmx --json --set autopilot.skill=1 --set clock.most=600
has out '"outcome":"won"'

level limit=100000
exits 1 keel sim labyrinth --level my.tmx
has err my.tmx:3: "3 to 1200" "57222 MB" # 200,001 cells each way, of a byte and a half
level title=Mine loops=0.9
exits 1 keel sim labyrinth --level my.tmx
has err my.tmx:4: loops 0.5
level segment.runwya=3
exits 1 keel sim labyrinth --level my.tmx
has err my.tmx:3: runway
level art=frots
exits 1 keel sim labyrinth --level my.tmx
has err my.tmx:3: frost
level lops=0.2
exits 1 keel sim labyrinth --level my.tmx
has err my.tmx:3: '"lops"' '"loops"'
level straigthness=0.2
exits 1 keel sim labyrinth --level my.tmx
has err my.tmx:3: '"straightness"'
for slip in segments.gate=3 segment_gate=3 segmnet.gate=3 segment=gate; do
    level "$slip"
    exits 1 keel sim labyrinth --level my.tmx
    has err my.tmx:3: "\"${slip%=*}\"" segment.NAME
done

# Case does not count, and a designer's own properties pass.
level Segment.trail=1000 log=mine comment=mine
exits 0 keel sim labyrinth --level my.tmx --json
if grep -Eq '"sparks":0[,.}]' out; then
    fail "the segment was left out: $(cat out)"
fi

# broken SED-SCRIPT TEXT...: edits one segment of a copy of the assets.
cp -r "$root/games/labyrinth/assets" .
broken() {
    sed "$1" "$root/games/labyrinth/assets/segments/gate.tmx" >assets/segments/gate.tmx
    exits 1 keel sim labyrinth --assets assets
    shift
    has err gate.tmx: "$@"
}
broken 's/^5,5,5,5,$/5,2,5,5,/' "leave a way through"
broken 's/y="32"/y="3"/' "in a wall"
broken 's/"spark"/"coin"/' '"coin"' '"lamp"'
broken 's/"straight"/"strait"/' straight
broken 's/"hall"/"floor"/' '"hall"'
