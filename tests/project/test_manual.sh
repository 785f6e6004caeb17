#!/usr/bin/env bash
# The manual is whole: each public header has a page, each page and picture is linked, each link leads somewhere, and
# each name that it gives is in the source.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

cd "$root"
pages=(*.md docs/*.md examples/*.md)

prose() {
    awk '/^```/ { inside = !inside; next } !inside' "$1"
}

# As GitHub makes them from headings.
anchors() {
    prose "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

faults() {
    local header page link file
    for header in include/keel/*.h; do
        grep -qF "${header#include/}" docs/*.md || echo "no page of docs/ names $header"
    done
    for page in "${pages[@]}"; do
        # shellcheck disable=SC2016
        prose "$page" | sed 's/`[^`]*`/code/g' | { grep -oE '\]\([^)]+\)' || true; } | sed 's/^](//; s/)$//' | sort -u |
            while read -r link; do
                [[ $link != *://* ]] || continue
                file=${link%%#*}
                file=$(dirname "$page")/${file:-$(basename "$page")}
                if [ ! -e "$file" ] || { [[ $link == *#* ]] && ! anchors "$file" | grep -xF -- "${link#*#}" >/dev/null; }; then
                    echo "$page: the link $link is dead"
                fi
                echo "$file" >>"$scratch/linked"
            done
    done
    xargs realpath -m --relative-to=. <"$scratch/linked" | sort -u |
        comm -13 - <(printf '%s\n' docs/*.md docs/images/* examples/pictures/* | sort) | sed 's/^/nothing links to /'

    # A name that ends with _, or has NAME in it, stands for several.
    grep -rhoIE '\b(keel|KEEL)_\w+' CMakeLists.txt cmake include src games tests scripts examples --exclude='*.md' |
        sort -u >"$scratch/names"
    grep -hoE '\b(keel|KEEL)_\w*[[:alnum:]]\b' "${pages[@]}" | grep -vE 'keel_.*[A-Z]' | sort -u |
        comm -23 - "$scratch/names" | sed 's/^/the manual has a name that the source lacks: /'
}

faults >"$scratch/faults"
[ ! -s "$scratch/faults" ] || fail "$(cat "$scratch/faults")"
