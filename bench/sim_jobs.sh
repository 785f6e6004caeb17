#!/usr/bin/env bash
# Measures how much faster two jobs are than one: `sim_jobs.sh ROW BUILD-FOLDER`.
set -euo pipefail
[ "$(getconf _NPROCESSORS_ONLN)" -ge 2 ] || exit 77
cmake --build "$2" --target keel -- --quiet >&2

best=(0 0 0)
printed=()
for _ in 1 2 3 4 5; do
    for jobs in 1 2; do
        began=$(date +%s%N)
        printed[jobs]=$("$2/keel" sim racer --runs 200 --jobs "$jobs")
        took=$(($(date +%s%N) - began))
        best[jobs]=$((best[jobs] == 0 || took < best[jobs] ? took : best[jobs]))
    done
done
if [ "${printed[1]}" != "${printed[2]}" ]; then
    echo "one job and two disagree" >&2
    exit 1
fi
awk -v one="${best[1]}" -v two="${best[2]}" 'BEGIN { printf "%f one job %.2f s, two %.2f s\n", one / two, one / 1e9, two / 1e9 }'
