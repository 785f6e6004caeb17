#!/usr/bin/env bash
# Shards under GNU parallel, keel report over them, and the page in a browser.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

study=(sim --runs 50 --seed 11 --sweep odds=0.2:0.6:0.2 --set crash_seed=13)
dice "${study[@]}" --report whole.html >whole.txt 2>/dev/null
dice "${study[@]}" --json >whole.jsonl 2>/dev/null
HOME=$scratch parallel "dice ${study[*]} --json --jobs 1 --shard {}/4 >shard-{}.jsonl" ::: 1 2 3 4 2>/dev/null
cat shard-*.jsonl | cmp - whole.jsonl

exits 0 dice report shard-3.jsonl shard-1.jsonl shard-4.jsonl shard-2.jsonl --out merged.html
cmp out whole.txt
cmp merged.html whole.html

# Any keel can sum up any game's runs, however the file was saved or sorted.
jq -Sc . whole.jsonl | tac | sed 's/$/\r\n/' | iconv -t UTF-16 >windows.jsonl
exits 0 keel report windows.jsonl
cmp out whole.txt
tr '\n' '\r' <whole.jsonl >returns.jsonl
exits 0 keel report returns.jsonl
cmp out whole.txt
printf '\r\n\r\n{}\r\n' >third.jsonl
exits 1 keel report third.jsonl
has err "third.jsonl:3:"

exits 1 dice report shard-1.jsonl shard-3.jsonl shard-4.jsonl shard-4.jsonl
has err "missing seeds: 23-35" "repeated seeds, each counted once: 48-60"
has out "112 of 150 runs"
dice "${study[@]}" --set luck=0.5 --json --shard 2/4 >other.jsonl 2>/dev/null
exits 1 dice report shard-1.jsonl other.jsonl
has err 'other.jsonl:1: the settings differ: "set"' shard-1.jsonl
head -c -40 whole.jsonl >cut.jsonl
exits 1 dice report cut.jsonl
has err "cut.jsonl:150: the last line is cut short" "missing seeds: 60"
has out "149 of 150 runs"
cat cut.jsonl whole.jsonl >joined.jsonl
exits 1 dice report joined.jsonl
has err "joined.jsonl:150: this is not a whole line"
sed '3s/"seed":11/"seed":5/' whole.jsonl >stray.jsonl
exits 1 dice report stray.jsonl
has err 'stray.jsonl:3: the run'"'"'s "seed"'

# Saved runs read back as they were: the largest and smallest floats, seeds that wrap, empty shards, and an outcome
# that is named like one of the lab's.
odd=(sim --runs 3 --seed 4294967295 --sweep "unit=1e30,-1e7,1e-14" --set crash_seed=2)
DICE_LOSS=crashed dice "${odd[@]}" >odd.txt 2>/dev/null
for part in $(seq 11); do
    DICE_LOSS=crashed dice "${odd[@]}" --json --shard "$part/11" >"odd-$part.jsonl" 2>/dev/null
done
exits 0 dice report odd-*.jsonl
cmp out odd.txt
has out game.crashed

# The page never goes over runs, even when a forgotten name leaves --out with the first shard.
cp whole.jsonl runs
for words in "runs --out ./runs" "- --out runs" "--out $(echo shard-*.jsonl)" "runs --out no/page.html"; do
    # shellcheck disable=SC2086 # several words
    exits 1 dice report $words <runs
    same "$(cat out)" ""
done
cat shard-*.jsonl | cmp - runs

# Curves run from left to right however the values were listed, and no heading stands over nothing.
dice sim --runs 20 --sweep odds=0.9,0.1,0.5 --report unordered.html >/dev/null
grep -oE 'class="curve"[^>]*' unordered.html | tr ML '  ' |
    awk '{ backwards += $4 >= $6 } END { exit NR != 6 || backwards }' || fail "a curve doubles back"
dice sim --report single.html >/dev/null
has single.html "1 run, seed 1<"
! grep "Spread of" single.html || fail "an empty part has a heading"

# A level's name goes into a page, a spreadsheet and a shell command, and is text in each.
# shellcheck disable=SC2016 # it is meant not to expand
level='=<img src=x onerror="document.title=1">'"'"'$(touch run) é.tmx'
cp -r "$root/games/racer/assets" assets
cp assets/levels/bay.tmx "assets/levels/$level"
cd assets/levels
race=(sim racer --level "$level" --runs 4 --set race.laps=1)
exits 0 keel "${race[@]}" --csv
has out ",\"'=<img src=x onerror=\"\"document"
exits 0 keel "${race[@]}" --report "$scratch/race.html"
command=$(sed -nE 's/^ *lap_seconds +lowest +[0-9.]+ +//p' out)
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY bash -c "$command"
[ ! -e run ] || fail "the name ran as a command"
keel "${race[@]}" --json | keel report - --out "$scratch/race-again.html" >/dev/null
cd "$scratch"
cmp race.html race-again.html

browser=$(command -v chromium || command -v chromium-browser) || skip "there is no Chromium to open the page in"
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$scratch/profile")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
for page in race whole; do
    HOME=$scratch "$browser" "${flags[@]}" --dump-dom "file://$scratch/$page.html" >"$page.dom" 2>/dev/null
    has "$page.dom" 'class="bin"' 'class="heat"' "<table>"
    ! grep -E '<(img|script|link|b>throw)|https?:' "$page.dom" || fail "the page holds markup or links of a user's"
done
has race.dom 'class="bar"' 'class="interval"' "&lt;img src=x"
has whole.dom 'class="curve"' "&lt;b&gt;throw"
