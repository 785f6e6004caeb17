#!/bin/bash
# A player's own level plays, and each kind of mistake in one names the file, the line and the cause.
# shellcheck source=tests/support/test.sh
. "$(dirname "$0")/../support/test.sh"

awk '/^<map/, /^<\/map>/' "$root/docs/platformer.md" >example.tmx
exits 0 keel sim platformer --level example.tmx --max-ticks 600 --json
has out '"outcome":"won"'
exits 0 keel shot platformer --level example.tmx --ticks 30 --overlay nav --overlay hitboxes --overlay sectors --out x.png

# With no art, the ground still shows: a block more is another picture.
sed 's/csv">0,/csv">1,/' example.tmx >level.tmx
exits 0 keel shot platformer --level level.tmx --ticks 1 --out more.png
cp example.tmx level.tmx
exits 0 keel shot platformer --level level.tmx --ticks 1 --out plain.png
if cmp -s plain.png more.png; then
    fail "the ground is not drawn"
fi

# A start against the map's end, or drawn over the floor, is moved to where the hero can stand.
for place in 'x="0" y="32"' 'x="192" y="32"' 'x="16" y="32" width="16" height="16"'; do
    sed "s/x=\"16\" y=\"32\"/$place/" example.tmx >level.tmx
    exits 0 keel sim platformer --level level.tmx --runs 1 --max-ticks 600 --set autopilot.skill=1 --json
    has out '"outcome":"won"' '"deaths":0'
done

# Each row: an edit, something on the line that is then at fault, and the cause.
while IFS='|' read -r edit line cause; do
    sed "$edit" example.tmx >level.tmx
    exits 1 keel sim platformer --level level.tmx
    has err "level.tmx:$(awk -v text="$line" 'index($0, text) { print NR; exit }' level.tmx):" "$cause"
done <<'ROWS'
/"start"/d|<map|there is no start
s/"snail"/"goal"/|id="4"|a second goal
s/"snail"/"snale"/|snale|did you mean "snail"
s/x="150"/x="1500"/|1500|snail is outside the map
s/"ground"/"earth"/|<map|no layer called "ground"
s/tilewidth="16" tileheight="16">$/tilewidth="8" tileheight="8">/|<layer|of 16x16
s/floor_0_100/ramp/|ramp|use open, solid
s/value="2"/value="far"/|far|"dx"
s/ width="16" height="8"//|"platform"|draw a rectangle
s/"dx"/"second"/|"second"|did you mean "seconds"
s/"look"/"looks"/|looks|did you mean "look"
s/type="snail"/name="snail"/|snail|make that its class
s/type="platform"/& rotation="90"/|rotation|platform is turned
s/"summit"/"moon"/|moon|downs
ROWS
