#!/usr/bin/env bash
# The replay of a game in Lua from the first release still verifies, and its save still holds what it held.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
compat=$root/tests/compat

HOME=$root exits 0 keel replay "$compat/stored/keeper.replay" --verify
has out keeper "101 ticks" won

mkdir -p data/keel/lua/keeper
cp "$compat/stored/keeper.sav" data/keel/lua/keeper/progress.sav
exits 0 "$compat/open_keeper" keel "$scratch/data"
same "$(cat out)" "the save was read"
