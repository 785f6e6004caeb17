#!/bin/bash
# A player's own floor can be won, and each kind of mistake in one names the file, the line and the cause.
# shellcheck source=tests/support/test.sh
. "$(dirname "$0")/../support/test.sh"

# The example in the docs, as a reader would copy it.
cp "$root"/games/summoner/assets/levels/terrain.* .
sed -n '/^<map/,/^<\/map>/p' "$root/docs/summoner.md" >good.tmx
exits 0 keel sim summoner --level good.tmx --runs 3 --json
same "$(grep -c '"outcome":"won".*"kills":20[,}]' out)" 3

exits 0 keel shot summoner --level good.tmx --ticks 170 --out plain.png
for overlay in hitboxes path vision targeting traffic; do
    exits 0 keel shot summoner --level good.tmx --ticks 170 --overlay "$overlay" --out "$overlay.png"
done
same "$(cksum plain.png {hitboxes,path,vision,targeting,traffic}.png | cut -d ' ' -f 1 | sort -u | wc -l)" 6

# The designer's own notes and properties are no mistake.
sed 's|<objectgroup>|&<object id="9" name="ambush here"/>|; s|<properties>|&<property name="author" value="me"/>|' good.tmx >noted.tmx
exits 0 keel sim summoner --level noted.tmx --runs 1

# mistake EDIT PATTERN-OF-ITS-LINE CAUSE
mistake() {
    sed "$1" good.tmx >floor.tmx
    local line
    line=$(grep -n -m1 -- "$2" floor.tmx)
    exits 1 keel sim summoner --level floor.tmx
    has err "floor.tmx:${line%%:*}:" "$3"
}

mistake '/"start"/d' '<map' 'there is no start'
mistake '/"exit"/d' '<map' 'there is no exit'
mistake 's/"exit"/"start"/' 'id="2"' 'one start too many'
mistake 's/name="terrain"/name="ground"/' '<map' 'no tile layer called "terrain"'
mistake 's/orthogonal/isometric/' '<map' 'use an orthogonal map'
mistake 's/"nest"/"spawner"/' 'spawner' 'no class "spawner"; use start, exit, nest, swarm, potion or sign'
mistake 's/type="nest"/name="nest"/' '"nest"' 'make it its class'
mistake 's/"count"/"cuont"/' 'cuont' 'did you mean "count"'
mistake 's|<tileset|<properties><property name="wisp" value="5"/></properties>&|' '"wisp"' 'did you mean "wisps"'
mistake 's/"nest"/"swarm"/' '"swarm"' 'draw it as a rectangle'
mistake 's/"nest"/"sign"/; s/"monster"/"text"/' '"sign"' 'draw it as a rectangle'
mistake 's/x="216"/x="152"/' '"nest"' 'not on open ground'
mistake 's/x="216"/x="9000"/' '"nest"' 'not on open ground'
mistake 's/^1,1,1,1,1,1,1,1,1,3/1,1,1,1,1,1,3,1,1,3/' '"nest"' 'cannot be walked to'
mistake 's/"rat"/"bat"/' '"bat"' 'rat'
mistake 's/value="20"/value="-1"/' '"count"' '1 to 20000'
mistake 's/"nest" x="216" y="24"/"swarm" x="192" y="0" width="32" height="32"/' '"swarm"' 'room for 16, not 20'
mistake 's/"nest"/"sign"/' '"sign"' 'give it a "text"'
mistake 's|<tileset|<properties><property name="generated" value="true"/></properties>&|' '<map' 'use 24 to 256'
