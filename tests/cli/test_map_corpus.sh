#!/usr/bin/env bash
# Other people's maps, where a copy of them lies beside the project: their counts, and Tiled's own pictures of them.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=tests/support/maps.sh
source "$root/tests/support/maps.sh"

corpus=$root/../shared/corpus
[ -d "$corpus/public" ] || skip "there is no corpus of public maps beside the project"
counts_match "$corpus/public"

for project in "$corpus"/public/ldtk/*/*.ldtk; do
    exits 0 keel map render "$project" --out ldtk.png
done

command -v tmxrasterizer >/dev/null || skip "the counts match, but Tiled is not installed to compare pictures"
while IFS=$'\t' read -r path orientation _; do
    # Tiled 1.8.2 draws forest.tmx wrongly.
    if [[ $path == tiled/* && $orientation == orthogonal && $path != */forest.tmx ]]; then
        python3 "$corpus/reference.py" "$corpus/public/$path" tiled.png
        exits 0 keel map render "$corpus/public/$path" --tiles-only --out keel.png
        looks_like keel.png tiled.png "$path"
    fi
done <"$corpus/public/expected.tsv"
