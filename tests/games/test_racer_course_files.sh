#!/bin/bash
# A player's own course races, and each kind of mistake in one names the file, the line and the cause.
# shellcheck source=tests/support/test.sh
. "$(dirname "$0")/../support/test.sh"

# The example in the docs, as a reader would copy it.
sed -n '/^<map/,/^<\/map>/p' "$root/docs/courses.md" >good.tmx
exits 0 keel sim racer --level good.tmx --runs 5 --json
same "$(grep -c '"rivals_finished":1[,}]' out)" 5
exits 0 keel shot racer --level good.tmx --overlay gates --overlay hitboxes --out good.png

# refused EDIT LINE-PATTERN CAUSE
refused() {
    sed "$1" good.tmx >my.tmx
    exits 1 keel sim racer --level my.tmx
    has err "my.tmx:$(grep -n -m1 -- "$2" my.tmx | cut -d: -f1):" "$3"
}

refused '/type="finish"/d' '<map' 'no finish line'
refused '/_buoy"/d' '<map' 'at least 2 buoys'
refused 's/type="ramp"/type="finish"/' 'id="8"' 'a second finish line'
refused 's/0,0 0,140/0,0 0,140 5,5/' 'type="finish"' 'not a line of two points'
refused 's/x="700" y="600"/x="7oo" y="600"/' '7oo' 'number'
refused 's/x="700" y="600"/x="600" y="400"/' 'x="600" y="400"' 'buoy 1 is on land'
refused 's/"white_buoy"/"white_bouy"/' 'bouy' 'did you mean "white_buoy"'
refused 's/"white_buoy"/"buoy"/' '"buoy"' 'has no colour'
refused 's/\(name="sea_height".*value="\)8/\1900/' 'sea_height' '0 to 40'
refused 's/\(name="height".*value="\)14/\1high/' 'high' 'high'
refused 's/"marsh"/"mars"/' '"mars"' 'marsh'
refused 's/<\/objectgroup>/<\/objectgrop>/' 'objectgrop' 'tag'
refused 's/x="500" y="350" width="250" height="100"/x="340" y="560" width="40" height="100"/' 'type="finish"' 'behind the finish line'
refused 's/"sea_height"/"sea_hieght"/' 'hieght' 'did you mean "sea_height"'
refused 's/name="height"/name="hight"/' 'hight' 'did you mean "height"'
refused '/object id="3"/s|<point/>|<properties><property name="oder" value="2"/></properties>&|' 'oder' 'did you mean "order"'
refused 's/type="island"/name="island"/' 'island' 'as its name, and no class'
refused 's/x="620" y="230"/x="620" y="340"/' 'y="340"' 'no craft fits between buoy 4 and the land on its left'

# A designer's own notes are left alone, even beside a property that they resemble.
sed 's|<property name="scenery"|<property name="author" value="me"/><property name="scenery2" value="x"/>&|' good.tmx >my.tmx
exits 0 keel sim racer --level my.tmx

# `order` overrides the order in the file: with the first two buoys swapped and numbered, the race is the same.
exits 0 keel sim racer --level good.tmx --json
mv out expected
sed '/object id="2"/{s|<point/>|<properties><property name="order" value="2"/></properties>&|;}
     /object id="1"/{s|<point/>|<properties><property name="order" value="0.5"/></properties>&|;h;d;}
     /object id="2"/G' good.tmx >my.tmx
exits 0 keel sim racer --level my.tmx --json
same "$(grep -o '"metrics":{[^}]*}' out)" "$(grep -o '"metrics":{[^}]*}' expected)"
