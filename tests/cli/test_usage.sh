#!/usr/bin/env bash
# Help, mistakes and exit statuses.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

exits 2 keel
exits 0 keel --help
sed -nE 's/^  ([a-z]+( [a-z]+)?)  .*/\1/p' out >commands
has commands play "map info"
while read -ra command; do
    exits 0 keel "${command[@]}" --help
    has out "usage: keel ${command[*]}" "example: keel ${command[*]}"
done <commands

exits 0 keel list
has out racer
exits 0 keel list racer
has out bay gates fast.top_speed display.mono

wrong_usage() {
    local message=$1
    shift
    exits 2 keel "$@"
    has err "$message"
    same "$(cat out)" ""
}
wrong_usage "did you mean 'play'?" paly racer
wrong_usage "did you mean 'play racer'?" racer
wrong_usage "did you mean 'map info'?" map inof x
wrong_usage "did you mean '--runs'?" sim racer --rusn 3
wrong_usage "--runs needs a value" sim racer --runs
wrong_usage "--json takes no value" sim racer --json=1
wrong_usage "whole number from 1" sim racer --runs 0
wrong_usage "from 0 to 4294967295" shot racer --seed -1 --out x.png
wrong_usage "name a game" sim
wrong_usage "'extra' was not expected" sim racer extra
wrong_usage "needs --out FILE" shot racer
wrong_usage ".png or .gif" shot racer --out x.jpg
wrong_usage "takes one run" sim racer --runs 2 --record x

bad_input() {
    local message=$1
    shift
    exits 1 keel "$@"
    has err "$message"
}
bad_input "did you mean 'racer'?" sim raser
bad_input "did you mean 'bay'?" sim racer --level bya
bad_input "missing.tmx" sim racer --level missing.tmx
bad_input "did you mean 'fast.top_speed'?" sim racer --set fast.topspeed=1
bad_input "it takes a number from" sim racer --set fast.top_speed=1e9
bad_input "did you mean 'gates'?" shot racer --overlay gate --out x.png
bad_input "nowhere/x.png" shot racer --ticks 1 --out nowhere/x.png
printf '# tuned\nfast.top_speed quick\n' >bad.cfg
bad_input "bad.cfg:2:" sim racer --config bad.cfg
[ ! -e x.png ] || fail "a failed command left a file"
exits 1 bash -c 'keel list >/dev/full'

exits 0 keel help map render
has out "--tiles-only"
