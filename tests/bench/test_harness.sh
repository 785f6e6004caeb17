#!/usr/bin/env bash
# The benchmarks' command line. It asserts no time.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

bench=$build/bench/keel_bench
[ -x "$bench" ] || skip "configure with -DKEEL_BENCHMARKS=ON"

exits 0 "$bench" --json water-mono
same "$(jq -c '[keys, .name, .value > 0]' out)" '[["name","value"],"water-mono",true]'

exits 2 "$bench" water-mon
has err "no row or option 'water-mon'" "water-mono-portable"

# Every row has its line in the docs.
exits 0 "$bench" --help
while read -r row; do
    has "$root/docs/performance.md" "| \`$row\` |"
done < <(sed -n 's/^  //p' out)
