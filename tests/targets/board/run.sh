#!/usr/bin/env bash
# Runs a Cortex-M7 program under QEMU: `run.sh PROGRAM.elf [ARGUMENT...]`. No argument may hold a space or a comma.
set -euo pipefail

exec timeout --foreground --verbose 900 qemu-system-arm -M mps2-an500 -display none -monitor none -serial none -nic none \
    -icount shift=7,align=off,sleep=off -kernel "$1" \
    -semihosting-config "enable=on,target=native$(printf ',arg=%s' "$(basename "$1")" "${@:2}")" \
    2> >(grep -v 'has no peer' >&2)
