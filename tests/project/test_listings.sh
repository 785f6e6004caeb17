#!/usr/bin/env bash
# The manual's C listings compile, and those that are programs run and print what the page says. CONTRIBUTING.md has
# the rules.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}
compile=("$(cached CMAKE_C_COMPILER)" -std=c11 -ffp-contract=off -I "$root/include" -Wall -Wextra -Werror
    -Wno-unused-function -Wno-unused-variable -Wno-unused-parameter -Wno-missing-field-initializers)
[[ ! $(cached KEEL_SANITIZE) =~ ^(ON|TRUE|1)$ ]] || compile+=("-fsanitize=address,undefined")
printf '#include <%s.h>\n' keel/keel keel/import keel/import_media keel/main stdio stdlib string >prelude.h

# Leaves PAGE.c for the listings that are not programs, and PAGE-LINE.main.c, perhaps with PAGE-LINE.txt, for the rest.
extract() {
    awk -v page="$(basename "$1" .md)" '
        !inside && /^```/ { inside = 1; kind = substr($0, 4); first = NR + 1; body = ""; next }
        inside && /^```/ {
            inside = 0
            if (kind == "text" && program) printf "%s", body >(program ".txt")
            program = kind == "c" && body ~ /int main\(/ ? page "-" first : ""
            if (kind == "c") printf "#line %d \"%s\"\n%s", first, FILENAME, body >(program ? program ".main.c" : page ".c")
        }
        inside { body = body $0 "\n" }' "$1"
}

for page in "$root"/README.md "$root"/docs/*.md; do
    extract "$page"
done

status=0 programs=0
for listing in *.c; do
    name=${listing%.main.c}
    if [ "$name" = "$listing" ]; then
        "${compile[@]}" -include prelude.h -fsyntax-only "$listing" || status=1
    elif grep -qE 'keel_main|InitWindow' "$listing"; then # it would open a window
        "${compile[@]}" -I "$root/tests/project/stand_in" -fsyntax-only "$listing" || status=1
    else
        "${compile[@]}" "$listing" "$build/libkeel_core.a" -lm -o "$name"
        exits 0 "./$name"
        [ ! -f "$name.txt" ] || diff -u "$name.txt" out || status=1
        programs=$((programs + 1))
    fi
done
[ $status = 0 ] || fail "a listing is wrong; see above"
[ $programs -gt 0 ] || fail "no program was found in the manual"
