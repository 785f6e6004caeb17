#!/usr/bin/env bash
# keel pack, and the packer that embeds the same bytes in a program.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

mkdir -p "my assets/levels" empty
cp "$root"/tests/import/maps/{flip-flags.tmx,tiles.png} "my assets/levels"
exits 0 keel pack "my assets" --out game.pack
has out "levels/flip-flags" "game.pack: 2 assets, $(wc -c <game.pack) bytes"

exits 0 keel_packer "$scratch/my assets" game_pack game.c
cat >dump.c <<'C'
#include "keel/pack.h"
#include <stdio.h>
extern const keel_pack_data game_pack;
int main(void)
{
    return (uintptr_t)game_pack.bytes % 4 || fwrite(game_pack.bytes, 1, game_pack.size, stdout) == 0;
}
C
cc -std=c11 -Wall -Werror -I "$root/include" game.c dump.c -o dump
./dump >embedded.pack
cmp game.pack embedded.pack
if grep -qF "$(basename "$scratch")" game.pack game.c; then
    fail "the pack names the folder that it was made in"
fi

echo '<map' >"my assets/levels/broken.tmx"
exits 1 keel pack "my assets" --out game.pack
has err "my assets/levels/broken.tmx:1: broken XML"
cmp game.pack embedded.pack
exits 1 keel_packer "my assets" game_pack game.c
has err "my assets/levels/broken.tmx:1: broken XML"

exits 1 keel pack empty --out game.pack
has err "empty: there is no map"
exits 2 keel pack empty
exits 2 keel_packer empty "not a name" game.c
