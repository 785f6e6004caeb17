#!/usr/bin/env bash
# Half a minute of what scripts/soak does for an hour, with every tunable at both ends of its range.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

for folder in "$root"/games/*/; do
    game=$(basename "$folder")
    exits 0 soak "$game" "saves/$game" 1 play 30
    read -r _ _ seconds _ <out
    ((seconds >= 30)) || fail "$(cat out)"
    ! grep -E ' 0 (s of|frames|restarts|rewinds|menus)' out || fail "the soak left something out"
    exits 0 soak "$game" "saves/$game" 1 mixtures 2 1
done
