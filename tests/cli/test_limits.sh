#!/usr/bin/env bash
# Every command that reads a file refuses an endless or enormous one, by name, within 512 MB.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

grep -q '^KEEL_SANITIZE:.*=\(TRUE\|ON\)' "$build/CMakeCache.txt" && skip "the sanitizer itself needs more than 512 MB"

printf 'type octile\nheight 1\nwidth 1\nmap\n.\n' >small.map
keel sim racer --max-ticks 3 --json >runs.jsonl
keel sim racer --max-ticks 3 --record run.replay >/dev/null
ulimit -v $((512 * 1024))

# each_reader FILE TEXT...: the messages name the file and hold each text.
each_reader() {
    local file=$1 command
    shift
    for command in "map info" "map path small.map --scen" "map path --scen small.map" "replay --verify" \
        "sim racer --config" "sim racer --level" "sim racer --assets"; do
        # shellcheck disable=SC2086
        exits 1 keel $command "$file"
        has err "$file" "$@"
    done
}

ln -s /dev/zero endless.tmx
each_reader endless.tmx "a device or pipe"
mkfifo pipe.tmx
each_reader pipe.tmx "a device or pipe"
truncate -s 2G enormous.tmx
each_reader enormous.tmx "past the limit of"
ln -s loop.tmx loop.tmx
each_reader loop.tmx

# The same, among assets and named by a map.
for ending in png aseprite svg ttf wav json ldtk; do
    mkdir "$ending"
    mkfifo "$ending/a.$ending"
    exits 1 keel pack "$ending" --out a.pack
    has err "a.$ending" "a device or pipe"
done
map="<map width='1' height='1' tilewidth='8' tileheight='8'>"
echo "$map<tileset firstgid='1' source='pipe.tmx'/></map>" >a.tmx
exits 1 keel map info a.tmx
has err "pipe.tmx" "a device or pipe"

# Files and folders that hold themselves.
echo "$map<tileset firstgid='1' source='a.tmx'/><objectgroup><object template='a.tmx'/></objectgroup></map>" >a.tmx
exits 1 keel map info a.tmx
has err "a.tmx:1:"
mkdir -p "deep/$(printf 'a/%.0s' {1..33})b"
exits 1 keel pack deep --out a.pack
has err "limit of 32 levels"
mkdir round
ln -s . round/again
cp "$root/tests/import/maps/red.png" round
exits 0 keel pack round --out a.pack
has err "packed already"

# Stated sizes that the file does not back.
printf 'type octile\nheight 2000000000\nwidth 2000000000\nmap\n' >big.map
exits 1 keel map path big.map --scen small.map
has err "big.map:2:" 4096
printf 'KEELPACK\1\0\0\0\377\377\377\377%12s' '' >big.pack
exits 1 keel sim racer --assets big.pack
has err "cut short" 4294967295
{ head -c 12 run.replay && printf '\377\377\377\377' && tail -c +17 run.replay; } >big.replay
exits 1 keel replay --verify big.replay
has err "cut short" 4294967295
jq -c '.settings.runs = 100000001' runs.jsonl >big.jsonl
exits 1 keel report big.jsonl
has err "big.jsonl:1:" 100000000
jq -c '.settings.runs = 100000000' runs.jsonl >big.jsonl
exits 1 keel report big.jsonl
has err "big.jsonl:1:" "more memory than there is"

# Lines that never end. A report reads pipes, so it has no size to go by.
exits 1 keel report endless.tmx
has err "endless.tmx:1:" "limit of 1048576 bytes"
head -c 1000000 /dev/zero | tr '\0' a >long.cfg
exits 1 keel sim racer --config long.cfg
has err "long.cfg:1:" "over 255 bytes"

# Within its limit, but not within the memory.
truncate -s 1G big.pack
exits 1 keel sim racer --assets big.pack
has err "big.pack" "more memory than there is"
echo "<map width='2048' height='2048' tilewidth='8' tileheight='8'/>" >wide.tmx
exits 1 keel map render wide.tmx --out wide.png
has err "wide.tmx" "more memory than there is"

# The map holds this name once, and the report 600 times. It must not leave out the objects that do not fit.
echo "<template><object name='$(cat long.cfg)'/></template>" >named.tx
echo "$map<objectgroup>$(printf "<object template='named.tx'/>%.0s" {1..600})</objectgroup></map>" >named.tmx
exits 1 keel map info named.tmx
has err "named.tmx" "more memory than there is"

# A missing picture is only a warning here, but one past a limit is not.
printf '\377\330\377\300\0\13\10\377\0\377\0\1\1\21\0\377\332\0\10\1\1\0\0\77\0\377\331' >big.jpg
echo "$map<imagelayer><image source='big.jpg'/></imagelayer></map>" >pictured.tmx
exits 1 keel map info pictured.tmx
has err "big.jpg" "limit of 16384 a side"
