#!/usr/bin/env bash
# keel map path gives every length that the Moving AI Lab published.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

corpus=$root/../shared/corpus/public/movingai
[ -d "$corpus" ] || skip "no Moving AI maps in $corpus"

total=0
while read -r scenarios; do
    exits 0 keel map path "$(find "$corpus/" -name "$(basename "$scenarios" .scen)")" --scen "$scenarios"
    tail -n +2 "$scenarios" | cut -f 9 | paste - out >both
    same "$(awk '$2 !~ /^[0-9.]+$/ || $1 - $2 > 0.001 || $2 - $1 > 0.001' both)" ''
    total=$((total + $(wc -l <both)))
done < <(find "$corpus/" -name '*.scen')
[ "$total" -gt 0 ] || fail "no scenarios in $corpus"
echo "$total lengths match"
