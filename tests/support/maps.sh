# shellcheck shell=bash
# For tests of the map commands. Source it after test.sh.

# counts_match FOLDER: `map info` agrees with every row of the folder's expected.tsv.
counts_match() {
    local path expected rows=0
    while IFS=$'\t' read -r path expected; do
        exits 0 keel map info "$1/$path" --json
        same "$path $(jq -r '[.orientation, .tile_width, .tile_height, .tiles, .objects] | @tsv' out)" "$path $expected"
        same "$(cat err)" ""
        rows=$((rows + 1))
    done < <(tail -n +2 "$1/expected.tsv")
    [ "$rows" -gt 0 ] || fail "no rows in $1/expected.tsv"
}

# looks_like PICTURE REFERENCE WHAT: the same size, and within 3/255 in each channel over one background.
looks_like() {
    local sizes difference
    sizes=$(identify -ping -format '%wx%h ' "$1" "$2")
    same "$3 ${sizes%% *} " "$3 ${sizes#* }"
    difference=$(convert "$1" "$2" -background '#8040c0' -alpha remove -compose difference -composite \
        -format '%[fx:round(255 * max(maxima.r, max(maxima.g, maxima.b)))]' info:)
    [ "$difference" -le 3 ] || fail "$3 differs from its reference by $difference/255"
}
