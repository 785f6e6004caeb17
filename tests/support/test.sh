# shellcheck shell=bash
# What every shell test sources. The test's first argument is the build folder; it runs in an empty folder of its own.
set -euo pipefail

build=$(cd "$1" && pwd)
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export build root PATH="$build:$PATH" XDG_DATA_HOME="$scratch/data" XDG_CACHE_HOME="$scratch/cache" SDL_AUDIODRIVER=dummy

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# exits STATUS COMMAND...: runs the command, leaving what it printed in the files `out` and `err`.
exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" = "$expected" ] || fail "'$*' exited with $status, not $expected: $(cat out err)"
}

# has FILE TEXT...
has() {
    local file=$1 text
    shift
    for text in "$@"; do
        grep -qF -- "$text" "$file" || fail "no '$text' in: $(cat "$file")"
    done
}

# same ACTUAL EXPECTED
same() {
    [ "$1" = "$2" ] || fail "got '$1', expected '$2'"
}
