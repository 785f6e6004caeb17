#!/usr/bin/env bash
# What `keel export web` says when it cannot start. scripts/browser tests what it writes.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

mkdir tools
exits 1 env PATH="$PWD/tools" "$build/keel" export web racer --out page
has err "apt-get install cmake ninja-build clang lld llvm wasi-libc libclang-rt-dev-wasm32"
[ ! -e page ] || fail "a failed export left a folder"

# A clang that has its programs, and no C library for WebAssembly.
for tool in cmake ninja wasm-ld llvm-ar; do
    ln -s "$(type -P true)" "tools/$tool"
done
cat >tools/clang <<'CLANG'
#!/bin/sh
case $2 in
-print-libgcc-file-name) echo "$0" ;;
*) echo "${2#*=}" ;;
esac
CLANG
chmod +x tools/clang
exits 1 env PATH="$PWD/tools" "$build/keel" export web racer --out page
has err "needs WASI's C library;"
same "$(sed 's/.*apt-get install //' err)" wasi-libc

exits 1 catch export web --out page
has err "keel_add_web_export(catch)"
