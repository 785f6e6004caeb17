#!/usr/bin/env bash
# keel tune, on a game whose answers are known.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

# near FILE NAME VALUE TOLERANCE
near() {
    awk -v name="$2" -v value="$3" -v slack="$4" \
        '$1 == name { found = ($3 - value) ^ 2 <= slack ^ 2 } END { exit !found }' "$1" ||
        fail "$2 is not near $3 in: $(cat "$1")"
}

# The mean score is the offset plus 6. The idle tunable cannot help, so it must be left alone.
goals=(--vary odds --vary offset --vary idle --target 'rate(won) = 70%' --target 'mean(score)=19:21' --set colour=blue)
exits 0 dice tune "${goals[@]}" --out tuned.cfg
near tuned.cfg odds 0.7 0.06
near tuned.cfg offset 14 1
has tuned.cfg blue
! grep idle tuned.cfg || fail "a needless change was kept"
has out "seeds 1 to 1000, which the search never saw"
mv out first

# What it printed is what sim finds on those seeds, with any number of jobs.
exits 0 dice sim --runs 1000 --config tuned.cfg
has first "$(sed -nE 's/^ *won +[0-9]+ +//p' out)"
exits 0 dice tune "${goals[@]}" --out again.cfg --jobs 3
cmp out first

for seed in 5000 6000 7000; do
    dice tune "${goals[@]}" --seed "$seed" --runs 40 --confirm 300 --out other.cfg >out 2>err || true
    grep -qE '^ *idle +5 +same' out || fail "a needless change was kept: $(cat out)"
done

# From odds of 3 every run is won, so there is no slope to follow at first.
exits 0 dice tune --set odds=3 --vary odds --target 'rate(won)=0.4:0.6' --target 'p90(score)<=12' --out level.cfg
near level.cfg odds 0.5 0.1

exits 0 dice tune --vary odds --target 'rate(won)>=0.1' --out met.cfg
has out "0 generations" same

exits 1 dice tune --vary odds=0:0.5 --target 'rate(won)=0.9' --generations 12 --out never.cfg
has err "not met"
has out MISSED nearest
near out odds 0.5 0.03
[ ! -e never.cfg ] || fail "a config was written for missed targets"

# A target at the very end of what is possible is met as soon as every run agrees.
exits 0 dice tune --set odds=0 --vary odds --target 'rate(won)<=0' --target 'p90(ticks)<=1' --out edge.cfg
has out " 0 generations"

# A preference for small changes never outweighs a target.
exits 0 dice tune --vary offset --target 'mean(score)=80:100' --runs 20 --confirm 100 --out large.cfg
near large.cfg offset 84 10

# Bounds far from the start are searched from their near end.
exits 0 dice tune --vary offset=90:94 --target 'mean(score)=98:100' --generations 8 --confirm 400 --out far.cfg
near far.cfg offset 93 1

exits 0 dice tune --set crash_seed=25 --vary odds --target 'rate(won)>=0.1' --confirm 100 --out crashing.cfg
has err "12 runs crashed, the first with --seed 125 --set odds=0.3"
has out "4 before, 4 after"

# Ctrl-C shows how far it had come, and writes nothing.
exits 1 timeout --preserve-status -s INT 1 dice tune --vary odds=0:0.5 --target 'rate(won)=0.9' --generations 1000 \
    --out never.cfg
has err interrupted
has out nearest

refuses() {
    exits 1 dice tune --vary "$1" --target "$2" --out never.cfg
    has err "$3"
}
refuses odds 'rate(wn)=0.5' "did you mean 'won'?"
refuses odds 'rate(won)=33' "from 0 to 1"
refuses odds 'average(score)=3' "use rate, mean"
refuses odds 'won=3' "write it like"
refuses odds=0.9:0.1 'rate(won)=0.5' "smaller first"
refuses colour 'rate(won)=0.5' "not a number"
exits 2 dice tune --vary odds --out never.cfg
exits 1 dice tune "${goals[@]}" --out no/tuned.cfg
has err "its folder does not exist"
same "$(cat out)" ""
