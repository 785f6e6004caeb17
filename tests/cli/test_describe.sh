#!/usr/bin/env bash
# The man page and the shell completion agree with --help.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

# offers WORD...: what Tab offers for the last word.
offers() {
    # shellcheck disable=SC2016
    bash -c 'source "$0"; COMP_WORDS=(keel "$@"); COMP_CWORD=$#; _keel; printf "%s\n" "${COMPREPLY[@]}"' \
        "$build/generated/keel.bash" "$@" | sort -u | paste -sd ' '
}

exits 0 groff -man -ww -Tascii -P-cbou -rLL=300n "$build/generated/keel.1"
same "$(cat err)" ""
mv out manual
keel --help | sed -nE 's/^  ([a-z]+( [a-z]+)?)  .*/\1/p' >commands
has commands play "export desktop"
while read -ra command; do
    keel "${command[@]}" --help >said
    has manual "$(sed -n 's/^usage: //p' said)" "$(sed -n 's/^example: //p' said)"
    while read -r line; do
        has manual "$line"
    done < <(sed -nE 's/^  --[a-z-]+( [A-Z][^ ]*)? +//p' said)
    same "$(offers "${command[@]}" --)" "$({ grep -oE '^  --[a-z-]+' said || true; echo --help; } | tr -d ' ' | sort | paste -sd ' ')"
done <commands

mkdir -p files/{pond,"my game"}
cd files
touch pond.tmx
same "$(offers s)" "shot sim"
same "$(offers ma)" map
same "$(offers map "")" "info path render"
same "$(offers play p)" "platformer pond porpoise"
same "$(offers play m)" "my game"
same "$(offers export desktop --out dist ra)" racer
same "$(offers play racer ra)" ""
same "$(offers play racer --level po)" "pond pond.tmx"
same "$(offers play racer --level = pond.)" pond.tmx
same "$(offers play racer --seed "")" ""
same "$(offers map info pond.)" pond.tmx
same "$(offers nonsense "")" ""
