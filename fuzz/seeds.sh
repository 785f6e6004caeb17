# shellcheck shell=bash
# Sourced by scripts/fuzz: makes each target's seeds and dictionary, and the files that its inputs may name.
: "${root:?}" "${build:?}"

# The tests whose files are kept as seeds.
sample_tests=(tiled ldtk map_refusals aseprite sheet_file svg picture font_file sound_file)

# add_seeds TARGET FILE...: named by content, so that copies count once. Large ones would only slow the fuzzer.
add_seeds() {
    local target=$1 sum file
    shift
    find "$@" -type f -size -25k -print0 | xargs -0r md5sum | while read -r sum file; do
        cp "$file" "$target/$sum"
    done
}

# add_words TARGET SOURCE...: a reader's dictionary is the short strings in its source.
add_words() {
    local target=$1
    shift
    grep -hv '^#include' "$@" | grep -oE '"[^"% \\]{2,32}"' | sort -u >"$target.dict"
}

seed_maps() {
    local games=(racer platformer labyrinth porpoise summoner) number file
    add_seeds map "$root"/tests/import/maps/*.tmx samples/*.{tmx,tmj,ldtk} "$root"/games/*/assets/levels/*.tmx
    add_seeds map "$root"/fuzz/samples/map-*
    for number in 1 2 3 4 5; do
        for file in "$root/games/${games[number - 1]}"/assets/levels/*.tmx; do
            { printf '%b' "\\0$number" && cat "$file"; } >"level/$number-${file##*/}"
        done
    done
    add_seeds moving_ai "$root/fuzz/samples/moving-ai"
    add_words map "$root"/src/import/{import_map.c,map/*.c} "$root/src/world/nav_map.c"
    add_words level "$root"/games/*/level.c "$root"/src/world/*_map.c
    add_words moving_ai "$root/src/import/moving_ai.c"
    cp "$root"/tests/import/maps/*.png "$root"/games/*/assets/levels/*.tsx room
    cp -r "$root"/tests/import/maps/{sets,templates} room
}

seed_media() {
    add_seeds svg "$root"/tests/import/svg "$root"/games/porpoise/assets/{art,boats} samples/*.svg*
    add_seeds aseprite samples/*.ase* "$root"/games/platformer/assets/art/*.aseprite
    add_seeds aseprite_json samples/*.json "$root/games/racer/assets/mono/craft.json"
    add_seeds picture samples/*.png "$root"/tests/import/maps/*.png
    add_seeds font samples/*.bdf "$root/games/porpoise/assets/fonts/body.ttf"
    add_seeds sound samples/*.{wav,ogg,flac}
    add_words svg "$root"/src/import/svg/*.c
    add_words aseprite_json "$root/src/import/sheet_json.c"
    cp "$root/games/racer/assets/mono/craft.png" room
    cp samples/*-strip.png room/strip.png
}

seed_own_formats() {
    mkdir assets
    cp -r "$root"/tests/import/{maps,svg} assets
    rm -r assets/maps/pictures
    cp samples/*-{tiny.bdf,tone.wav} "$root/games/porpoise/assets/fonts/body.ttf" assets
    printf '[body.ttf]\nfont_size = 6\ncharacters = é\n' >assets/import.cfg
    cp -r room/* samples
    local parts
    for parts in tileset levels; do
        cp -r room "$parts"
        awk -v RS='\f' '{ print >(prefix NR) }' prefix="$parts/part" "$root/fuzz/samples/map-$parts"
        mv "$parts/part2" "$parts/second"
    done
    "$build/fuzz/keel_fuzz_seeds" assets/ samples/*.{tmx,tmj,ldtk} {tileset,levels}/part1
    add_seeds console "$root"/fuzz/samples/console-*
    add_seeds config "$root"/fuzz/samples/config-*
    add_words console "$root"/src/runtime/{console*,app_commands,app_settings,controls_names}.c
    add_words config "$root"/src/runtime/config*.c "$root/src/base/tunable.c" "$root/src/import/media_options.c"
    add_words save "$root"/src/runtime/{app_settings,controls_names}.c "$root"/games/*/{menu,records,scores}.c
}

seed_lab() {
    "$build/keel" sim racer --runs 2 --max-ticks 9 --json >results/plain
    "$build/keel" sim platformer --runs 1 --max-ticks 200 --json --sweep hero.fall_gravity=1.5,2 >results/sweep
    local number=0 line
    while read -r line; do
        number=$((number + 1))
        printf '%s' "$line" >"expression/$number"
    done <"$root/fuzz/samples/expressions"
    add_words results "$root"/src/lab/{study,run_text}.c
    add_words expression "$root"/src/lab/{expression,target}.c
}

# make_seeds TARGET...: fills the working folder.
make_seeds() {
    mkdir samples room "$@"
    local test
    for test in "${sample_tests[@]}"; do
        KEEL_SAMPLES=$PWD/samples "$build/tests/test_import_$test" >/dev/null 2>&1
    done
    seed_maps
    seed_media
    seed_own_formats
    seed_lab
}
