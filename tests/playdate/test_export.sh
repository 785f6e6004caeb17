#!/usr/bin/env bash
# What export playdate says when it cannot go on. scripts/playdate checks what it builds.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

exits 1 env -u PLAYDATE_SDK_PATH keel export playdate racer --out made
has err "PLAYDATE_SDK_PATH is not set" "install the Playdate SDK" "Panic's own terms"

cp -r "$root/tests/playdate/sdk" "my sdk"
rm "my sdk/bin/pdc"
exits 1 env PLAYDATE_SDK_PATH="my sdk" keel export playdate racer --out made
has err "my sdk, which has no bin/pdc"

exits 1 env -u PLAYDATE_SDK_PATH PATH=/nowhere "$build/keel" export playdate racer --out made
has err "Playdate SDK" gcc-arm-none-eabi libnewlib-arm-none-eabi ninja-build

export PLAYDATE_SDK_PATH=$root/tests/playdate/sdk
exits 1 keel export playdate porpoise --out made
has err "porpoise draws 960x540 pixels" 400x240

exits 0 keel new scripted
exits 1 keel export playdate scripted --out made
has err "is a Lua game" keel_playdate_register_lua

[ ! -e made ] || fail "a refused export left a folder"
