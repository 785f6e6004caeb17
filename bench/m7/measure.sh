#!/usr/bin/env bash
# Measures one of the Cortex-M7 rows: `measure.sh ROW BUILD-FOLDER`.
set -euo pipefail
source scripts/packages.sh

install_packages "${m7_packages[@]}"
command -v qemu-system-arm >/dev/null || exit 77
cmake --preset cortex-m7 -DKEEL_PACKER="$2/keel_packer" -DKEEL_BENCHMARKS=ON --no-warn-unused-cli --log-level=WARNING >/dev/null
cmake --build build-cortex-m7 --target keel_bench_water keel_bench_frame -- --quiet >&2

case $1 in
water-mono-m7)
    tests/targets/board/run.sh build-cortex-m7/bench/m7/keel_bench_water.elf
    ;;
*-frame-m7)
    game=${1%%-*}
    # The worst level comes first.
    find "games/$game/assets/levels" -name '*.tmx' -o -name '*.ldtk' | sed 's|.*/||; s|\..*||' |
        xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" tests/targets/board/run.sh build-cortex-m7/bench/m7/keel_bench_frame.elf "$game" |
        sort -rn
    ;;
esac
