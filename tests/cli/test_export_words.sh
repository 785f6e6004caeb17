#!/usr/bin/env bash
# A game's name and title stay text in what it exports. tests/web has the same for the page.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

for name in "" "My Game" ../up 'a"b' "<b>" $'a\nb' "$(printf 'a%.0s' {1..64})"; do
    exits 1 env GAME_NAME="$name" awkward export desktop --out made
    has err "1 to 63 lower-case letters"
done
[ ! -e made ] || fail "a refused export left a folder"

export GAME_NAME=odd_one-2
title="<b>Tom's \"\$(touch ran)\" 100%s"
exits 0 awkward export desktop --out desktop
has desktop/README.txt "$title"
exits 0 desktop/play --help
[ ! -e ran ] || fail "the launcher ran the game's title"

# Tools that build nothing leave only what the export writes itself.
mkdir tools
printf '#!/bin/sh\necho /bin/sh\n' | tee tools/{cmake,ninja} >tools/arm-none-eabi-gcc
chmod +x tools/*
exits 0 env PATH="$PWD/tools:$PATH" XDG_CACHE_HOME="$PWD/cache" PLAYDATE_SDK_PATH="$root/tests/playdate/sdk" \
    awkward export playdate --out playdate
same "$(cat playdate/Source/pdxinfo)" "name=$title
author=
description=\`touch ran\` a=b
bundleID=local.keel.odd_one-2
version=1.0
buildNumber=1"
