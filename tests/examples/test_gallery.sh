#!/usr/bin/env bash
# Every example plays by itself, passes its own checks, and still looks like its picture in the gallery.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

for source in "$root"/examples/*.c; do
    name=$(basename "$source" .c)
    has "$root/examples/README.md" "($name.c)"
    [ "$name" != catch ] || continue
    exits 0 "$build/examples/$name" --picture "$name.png"
    has "$root/examples/README.md" "(pictures/$name.png)"
    # Versions of SDL round a line's pixels differently.
    changed=$(compare -metric AE -fuzz 5% "$name.png" "$root/examples/pictures/$name.png" null: 2>&1) || true
    [[ $changed =~ ^[0-9]+ ]] || fail "$changed"
    ((BASH_REMATCH[0] < 2000)) || fail "$changed pixels of $name differ from examples/pictures/$name.png"
done

for source in "$root"/src/{world,motion,ai}/*.c; do
    module=$(basename "$source" .c)
    [ ! -f "$root/include/keel/$module.h" ] || has "$root/examples/README.md" "\`keel/$module.h\`"
done

exits 2 "$build/examples/water" --pitcure water.png
has err usage
exits 1 "$build/examples/water" --picture nowhere/water.png
has err nowhere/water.png
