#!/usr/bin/env bash
# Reads files that Keel writes by what docs/formats.md says of them, with none of Keel's readers.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

page=$root/docs/formats.md

# walk FILE MAGIC PROGRAM: checks the header, then runs awk with the bytes in `b`, and `at` just past the header.
# The program must end with `at` at the end of the file.
walk() {
    has "$page" "\`$2\`"
    same "$(head -c 8 "$1")" "$2"
    od -An -v -tu1 "$1" | awk -v page="$page" '
        function u32(p) { return b[p] + 256 * (b[p + 1] + 256 * (b[p + 2] + 256 * b[p + 3])) }
        function text(  s) { while (b[at++]) s = s sprintf("%c", b[at - 1]); return s }
        function pad() { at += (4 - at % 4) % 4 }
        { for (i = 1; i <= NF; i++) b[size++] = $i + 0 }
        END { if (u32(8) != 1 || u32(12) != size) exit 1; at = 24; '"$3"'; exit at != size }' >out ||
        fail "$1 is not as the page says: $(cat out)"
}

exits 0 keel sim racer --seed 7 --set race.swell=2 --record run.replay
walk run.replay KEELPLAY '
    while ((getline row <page) > 0) if (split(row, cells, / \| /) == 3 && row ~ /^\| .[A-Z]. /) parts[substr(row, 4, 1)] = cells[2]
    while (at < size) {
        line = letter = sprintf("%c", b[at++])
        if (!(letter in parts)) exit 1
        count = split(parts[letter], part, /, /)
        for (i = 1; i <= count; i++) {
            if (part[i] == "name" || part[i] == "text") line = line " " text()
            else if (part[i] ~ /^[uf]32/) { line = line " " (number = u32(at)); at += 4 }
            else if (part[i] == "u64") at += 8
            else if (part[i] == "u8") ticks += b[at++]
            else if (part[i] == "u8 count") at += 1 + 3 * b[at]
            else if (part[i] ~ /^zeros/) pad()
            else if (part[i] == "bytes") at += number
        }
        print line
    }
    if (letter != "E" || number != ticks) exit 1'
has out "G racer" "V race.swell 2" "S bay 7" "L bay" "M lap_seconds"
sed -n "s/^ *KEEL_RECORD_[A-Z_]* = '\(.\)'.*/\1/p" "$root/src/runtime/replay_format.h" | while read -r letter; do
    has "$page" "| \`$letter\` |"
done

exits 0 soak racer saves 1 play 300
walk saves/settings.sav KEELSAVE '
    while (at < size) { type = b[at]; end = at + 6 + b[at + 1] + u32(at + 2); at += 6; name = text(); print type, name, text(); if (at != end) exit 1 }'
has out "3 display.mono "

exits 0 keel pack "$root/games/racer/assets" --out racer.pack
walk racer.pack KEELPACK '
    count = u32(24); at = 28 + 16 * count
    for (entry = 28; count-- > 0; entry += 16) {
        if (at != u32(entry)) exit 1
        print text(), u32(entry + 4); pad()
        if (at != u32(entry + 8)) exit 1
        at += u32(entry + 12); pad()
    }'
has out "levels/bay 1" "color/palm 2" "color/craft 3"

# shellcheck disable=SC2016
{
    echo '#include "keel/map.h"'
    sed -n 's/^| `[^|]* | \([0-9]*\) | `\(keel_map_[a-z]*\)`.*/_Static_assert(sizeof(\2) == \1, "\2");/p' "$page"
    sed -n 's/.* The \([0-9]*\) bytes of$/_Static_assert(sizeof(keel_map) == \1, "keel_map");/p' "$page"
} >sizes.c
same "$(grep -c _Static_assert sizes.c)" 8
cc -fsyntax-only -I "$root/include" sizes.c

exits 0 keel sim racer --json --sweep race.rivals=1:1 --where 'race.rivals == 1'
jq -r 'keys[], (.settings | keys[])' out | while read -r key; do
    has "$page" "\`$key\`"
done
exits 0 keel sim racer --csv --sweep race.rivals=1:1
has out seed,ticks,hash,level,race.rivals,outcome,
