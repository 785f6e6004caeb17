#!/usr/bin/env bash
# Includes point one way, games use public headers only, and SDL stays in its folder.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

declare -A rank=([base]=0 [world]=1 [motion]=2 [ai]=3 [draw]=3 [audio]=3 [runtime]=4 [import]=5
    [host]=6 [lab]=6 [lua]=6 [cli]=7)

# Sets `layer`. A public header's is that of the lowest source file of the same name.
find_layer() {
    local tree=$1 path=$2 name
    case $path in
    keel/common.h | keel/math.inl) layer=base ;;
    keel/keel.h | keel/game.h | keel/files.h) layer=runtime ;;
    keel/import*.h) layer=import ;;
    keel/playdate.h) layer=host ;;
    keel/*)
        name=${path#keel/}
        for layer in base world motion ai draw audio runtime import lab lua cli unknown; do
            [ ! -e "$tree/src/$layer/${name%.h}.c" ] || break
        done
        ;;
    *) layer=${path%%/*} ;;
    esac
}

# Prints each include that breaks the rules.
violations() {
    local tree=$1 file included own layer
    while read -r file included; do
        if [[ $included == SDL* ]]; then
            [[ $file == src/host/sdl/* ]] || echo "$file uses SDL"
        elif [[ $file == src/starter/* ]]; then
            [[ $included != */* || $included == keel/* ]] || echo "$file includes $included"
        elif [[ $file == games/* ]]; then
            find_layer "$tree" "$included"
            [[ $included != */* || ($included == keel/* && ${rank[$layer]:-9} -le 4) ]] || echo "$file includes $included"
        elif [[ $file != src/cli/builtin_games.c ]]; then
            find_layer "$tree" "${file#*/}"
            own=$layer
            find_layer "$tree" "$included"
            [[ $layer == "$own" || ${rank[$layer]:-9} -lt ${rank[$own]:-0} ]] || echo "$file ($own) includes $included ($layer)"
        fi
    done < <(cd "$tree" && grep -rE '^#include ("|<SDL)' include src games --include='*.[ch]' |
        sed -E 's/:#include ["<]([^">]*).*/ \1/')
}

same "$(violations "$root")" ""

# The check itself must be able to fail.
mkdir -p bad/{include/keel,games/g,src/{base,draw,ai}}
touch bad/src/draw/canvas.c
echo '#include "keel/canvas.h"' | tee bad/src/base/up.c >bad/src/ai/sideways.c
echo '#include "base/bytes.h"' >bad/games/g/private.c
echo '#include <SDL.h>' >bad/src/draw/window.c
same "$(violations "$PWD/bad" | wc -l)" 4

for header in "$root"/include/keel/*.h; do
    find_layer "$root" "keel/${header##*/}"
    if [[ ${rank[$layer]:-9} -le 4 && $header != */keel.h ]]; then
        has "$root/include/keel/keel.h" "\"keel/${header##*/}\""
    fi
done
