#!/usr/bin/env bash
# keel sim, on a game whose odds are known.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

# The summary against jq's own sums over the same runs.
dice sim --runs 500 --json >runs.jsonl
exits 0 dice sim --runs 500
same "$(awk '$1 == "won" { print $2 }' out)" "$(jq -s 'map(select(.outcome == "won")) | length' runs.jsonl)"
same "$(awk '$1 == "score" && $2 == 500 { print $3 }' out)" "$(printf %.3f "$(jq -s 'map(.metrics.score) | add / length' runs.jsonl)")"
same "$(cat err)" ""
best=$(jq -s 'max_by(.metrics.score)' runs.jsonl)
read -ra command < <(sed -nE 's/^ *score +highest +[0-9.]+ +//p' out)
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY "${command[@]}"
has out "seed $(jq .seed <<<"$best"):" "$(jq -r .hash <<<"$best")"

# The printed intervals of 200 separate studies cover the true 30% about 95% of the time.
for study in $(seq 0 199); do
    dice sim --runs 100 --seed $((study * 100)) --jobs 1
done | tr -d '()' | awk '$1 == "won" { covered += $4 <= 30 && 30 <= $6 } END { exit !(covered >= 182 && covered <= 197) }' ||
    fail "the intervals do not cover the truth"

# A sweep plays the same seeds at each point, so better odds never lose a seed that worse odds won.
sweep=(--runs 60 --sweep odds=0.2:0.8:0.2 --sweep "colour=red,blue" --where 'odds < 0.7 or colour == blue')
dice sim "${sweep[@]}" --json --jobs 1 >sweep.jsonl
same "$(jq -sc 'map(.point) | unique | length' sweep.jsonl)" 7
same "$(jq -s 'group_by(.seed) | map(map(.outcome) | . == sort) | unique == [true]' sweep.jsonl)" true
for format in --json --csv --report=page.html; do
    dice sim "${sweep[@]}" "$format" --jobs 1 >one
    dice sim "${sweep[@]}" "$format" --jobs 5 | cmp - one
done
has one "paired by seed"

# A choice means the same in every list, whatever its place there.
exits 0 dice sim --json --sweep colour=red,blue --sweep trim=blue,green,red --sweep odds=0.001,0.1 \
    --where 'colour == trim and trim != red and odds < 1e-2 and on - off == 1'
same "$(jq -c .point out)" '{"colour":"blue","trim":"blue","odds":0.001}'

exits 0 dice sim --runs 40 --csv --set offset=-20 --set odds=0
same "$(head -n 1 out)" "seed,ticks,hash,level,outcome,score"
same "$(grep -cE "^[0-9]+,1,0x[0-9a-f]{16},,\"'=lost\",-[0-9.]+$" out)" 40

# Crashes and endless runs cost only themselves.
exits 0 dice sim --runs 30 --json --set crash_seed=7 --set endless_seed=5 --max-ticks 99 --jobs 3
same "$(jq -sc 'map(select(.outcome == "crashed") | .seed)' out)" "[7,14,21,28]"
same "$(jq -sc 'map(select(.outcome == "timeout") | [.seed, .ticks])' out)" "[[5,99]]"
same "$(jq -sc 'map(.seed) == [range(1; 31)]' out)" true
has err "seed 14 crashed"

# Ctrl-C keeps what had finished. Job control is on so that the job does not ignore it.
set -m
dice sim --runs 1000000 --set length=20000 --json --report partial.html >partial.jsonl 2>err &
while [ ! -s partial.jsonl ]; do sleep 0.05; done
kill -INT -- -$!
wait $! && fail "an interrupted run must not look complete"
set +m
has err "interrupted; the $(jq -s length partial.jsonl) runs"
has partial.html "$(jq -s length partial.jsonl) of 1000000 runs"

# A signal that comes after the last run, here while the page waits for a reader, costs nothing.
mkfifo slow.html
dice sim --runs 3 --json --report slow.html >late.jsonl &
while [ ! -s late.jsonl ]; do sleep 0.05; done
kill -TERM $!
timeout 20 cat slow.html >late.html
wait $!
has late.html "3 runs"

# It stops once nobody can take its output.
exits 1 timeout -s KILL 60 bash -c 'exec dice sim --runs 100000000 --json >/dev/full'
has err "cannot write the output"
exits 1 timeout -s KILL 60 bash -c 'set -o pipefail; trap "" PIPE; dice sim --runs 100000000 --csv | head -n 1'
has err "cannot write the output"

# The bar is for terminals only.
timeout 60 script -qec "timeout --foreground -s INT 2 dice sim --runs 1000000 --set length=20000" terminal.txt >/dev/null || true
has terminal.txt " of 1000000, " " left"

refuses() {
    local message=$1
    shift
    exits 1 dice sim "$@"
    has err "$message"
}
refuses "did you mean 'odds'?" --sweep odsd=0:1:0.5
refuses "from 0 to 1" --sweep luck=0:2:1
refuses "more than 1000 values" --sweep luck=0:1:0
refuses "once for each tunable" --sweep luck=0,1 --sweep luck=0.5
refuses "keeps no point" --sweep luck=0,1 --where 'luck > 1'
refuses "did you mean 'luck'?" --sweep luck=0,1 --where 'luk > 1'
refuses "there is no event 'x'" --events x
exits 2 dice sim --shard 3/2
exits 2 dice sim --shard 1/2 --record empty-shard.replay

# A page that cannot be written is refused before anything is played.
echo "odds = 0.5" >mine.cfg
for page in no/page.html . mine.cfg mine.cfg/page.html "$(printf %0300d 0)"; do
    exits 1 dice sim --runs 2 --json --config mine.cfg --report "$page"
    same "$(cat out)" ""
done
has mine.cfg odds
