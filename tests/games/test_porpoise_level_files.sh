#!/bin/bash
# A player's own level plays, and each fault in one is named with its line and its mend.
# shellcheck source=tests/support/test.sh
. "$(dirname "$0")/../support/test.sh"

sea='<object id="1" type="sea" x="400" y="900" width="2000" height="480"/>'
dinghy='<object id="2" type="dinghy" x="1200" y="900"/>'

# level PROPERTY OBJECT...: the property is on line 2, and the objects on lines 4 and up.
level() {
    {
        echo '<map orientation="orthogonal" width="9" height="9" tilewidth="40" tileheight="40">'
        echo "<properties>$1</properties>"
        echo '<objectgroup name="things">'
        printf '%s\n' "${@:2}"
        echo '</objectgroup></map>'
    } >own.tmx
}

refused() {
    exits 1 keel sim porpoise --level own.tmx --runs 1
    has err "$@"
}

level '' "$sea" "$dinghy" '<object id="3" name="a note" x="0" y="0"/>'
exits 0 keel sim porpoise --level own.tmx --runs 1 --json
has out '"outcome":"won"' '"sunk":1'
exits 0 keel shot porpoise --level own.tmx --ticks 60 --out own.png

level '' "$dinghy"
refused 'own.tmx:1:' 'no sea'
level '' "$sea"
refused 'own.tmx:1:' 'nothing to sink'
level '' "${sea/2000/20}" "$dinghy"
refused 'own.tmx:4:' '20 by 480'
level '' "$sea" "${dinghy/1200/100}"
refused 'own.tmx:5:' 'outside the sea'
level '' "$sea" "${dinghy/dinghy/dingy}"
refused 'own.tmx:5:' '"dingy"' 'dinghy'
level '<property name="quota" value="2"/>' "$sea" "$dinghy"
refused 'own.tmx:2:' 'quota'
level '<property name="second" value="20"/>' "$sea" "$dinghy"
refused 'own.tmx:2:' '"second"' '"seconds"'
level '' "$sea" "${dinghy%/>}"'><properties><property name="rank" value="3"/></properties></object>'
refused 'own.tmx:5:' '"rank"' '"ranks"'
level '<property name="scene" value="squal"/>' "$sea" "$dinghy"
refused 'own.tmx:2:' 'squall'
level '' "$sea" "${dinghy%/>}"'><properties><property name="ranks" value="64"/><property name="abreast" value="999"/></properties></object>'
refused 'own.tmx:5:' 'more than 10000 boats'
level '' "$sea" "${dinghy%/>}"'><properties><property name="abreast" value="5"/></properties></object>'
refused 'own.tmx:5:' '5 boats abreast' 'rectangle'
patrolling="${dinghy%/>}"'><properties><property name="patrol" value="800"/></properties></object>'
level '' "$sea" "$patrolling"
exits 0 keel shot porpoise --level own.tmx --ticks 1 --out own.png
level '' "$sea" "${patrolling/1200/1100}"
refused 'own.tmx:5:' 'past the shore, 700 away' '"patrol"'
level '' "$sea" "${patrolling/1200/1800}"
refused 'own.tmx:5:' 'past the shore, 600 away'
level '' "$sea" "$dinghy" "${sea/\"1\"/\"3\"}"
refused 'own.tmx:6:' 'second sea'

mines=()
for id in {3..51}; do
    mines+=("<object id=\"$id\" type=\"mine\" x=\"900\" y=\"1000\"/>")
done
level '' "$sea" "$dinghy" "${mines[@]}"
refused 'own.tmx:54:' 'one too many'

# A level added to a copy of the assets plays by its name, just as its file does.
level '' "$sea" "$dinghy"
cp -r "$root/games/porpoise/assets" .
cp own.tmx assets/levels/mine.tmx
exits 0 keel shot porpoise --level own.tmx --ticks 400 --out file.png
exits 0 keel shot porpoise --assets assets --level mine --ticks 400 --out named.png
cmp file.png named.png || fail "a level in the assets does not play as its file does"
exits 1 keel sim porpoise --assets assets --level yours
has err "no level 'yours'"
