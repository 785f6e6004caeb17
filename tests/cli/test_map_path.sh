#!/usr/bin/env bash
# keel map path, on files as people save them and on broken ones.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

printf 'type octile\nheight 3\nwidth 5\nmap\n..@WW\n.G@WW\nS.T@.\n' >a.map
journeys() {
    echo 'version 1'
    printf '0\tmy maps/a.map\t5\t3\t%s\t%s\t%s\t%s\t0\n' "$@"
}
journeys 0 0 1 2 1 1 1 1 3 0 4 1 0 0 4 2 >a.scen
lengths=$'2.41421356\n0.00000000\n1.41421356\nnone'

exits 0 keel map path a.map --scen a.scen
same "$(cat out)" "$lengths"
has err 'a.scen:5' 'no way from (0, 0) to (4, 2)'

# Windows line ends, byte-order marks, blanks for tabs, stray blank lines, no last line end.
{ printf '\xef\xbb\xbf' && sed 's/$/ \r/' a.map && echo; } >b.map
printf '%s' "$(tr '\t' ' ' <a.scen | sed 's/version 1/Version 1.0\n/')" | iconv -t UTF-16 >b.scen
exits 0 keel map path b.map --scen b.scen
same "$(cat out)" "$lengths"

# refused FILE EDIT MESSAGE...: after the edit, nothing is printed and the error says this.
refused() {
    cp a.map bad.map && cp a.scen bad.scen
    sed -i "$2" "$1"
    exits 1 keel map path bad.map --scen bad.scen
    same "$(cat out)" ''
    has err "${@:3}"
}
refused bad.map 's/width 5/width 99999999999/' 'bad.map:3' '1 to 4096'
refused bad.map '/height/d' 'bad.map:3' "put 'height N'"
refused bad.map 's/octile/hex/' 'bad.map:1' "only 'octile'"
refused bad.map 's/G/x/' 'bad.map:6' 'column 2'
refused bad.map 's/G//' 'bad.map:6' 'has 4 tiles'
refused bad.map '7d' 'bad.map:6' '2 of 3 rows'
refused bad.map '7p' 'bad.map:8' 'more rows'
refused bad.map 'd' 'bad.map' 'ends before any tiles'
refused bad.map 's/G/\x00/' 'bad.map' 'not a text file'
refused bad.scen '1d' 'bad.scen:1' "starts with 'version 1'"
refused bad.scen '1s/1/2/' 'bad.scen:1' 'only version 1'
refused bad.scen '3s/\t5\t/\t6\t/' 'bad.scen:3' '6x3, not 5x3'
refused bad.scen '5s/\t4\t/\t5\t/' 'bad.scen:5' "goal's x is '5'" '0 to 4'
refused bad.scen '4s/\t.*//' 'bad.scen:4' 'a field is missing'
exits 1 keel map path a.scen --scen a.map
has err 'a.scen:1' "no part of a map's header"
exits 1 keel map path absent.map --scen a.scen
has err 'absent.map'
exits 2 keel map path a.map
