#!/usr/bin/env bash
# From `keel new` through every command that takes a game.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

game="it's My Game"
cp "$build/keel" alone
exits 0 ./alone new "$game"
has out "keel play 'it'\\''s My Game'"
[ -s "$game/.luarc.json" ] || fail "no editor settings"
grep -q 'function keel.input.held' "$game/.keel/keel.lua" || fail "no annotations"

mkdir -p mine/levels
echo mine >mine/levels/shore.tmx
exits 1 keel new mine
has err "mine/levels/shore.tmx is there already"
same "$(find mine -type f -exec cat {} +)" mine
exits 1 keel new mine/levels/shore.tmx
exits 1 keel play mine
has err "mine: there is no main.lua"

exits 0 keel list "$game"
has out "it-s-my-game:" shore hero.jump_height nav
same "$(cat err)" ""

exits 0 keel sim "$game" --runs 12 --json --jobs 1
mv out runs.jsonl
same "$(jq -r .outcome runs.jsonl | sort -u)" won
exits 0 keel sim "$game" --runs 12 --json --jobs 2
cmp out runs.jsonl
exits 0 keel report runs.jsonl --out page.html
has page.html it-s-my-game
has out "keel play 'it'\\''s My Game' --autopilot --seed"
! grep -q warning err || fail "$(cat err)"
exits 0 keel sim "$game/main.lua" --json --set hero.jump_height=8 --max-ticks 3000
[ "$(jq -r .outcome out)" != won ] || fail "won without jumping"
exits 0 keel sim "$game" --json --level "$game/levels/shore.tmx"
same "$(jq .hash out)" "$(head -n 1 runs.jsonl | jq .hash)"

exits 0 keel tune "$game" --vary hero.run_speed=115:135 --target 'median(seconds)=12.5:13.8' --runs 3 --confirm 5 --generations 5 \
    --max-ticks 2000 --out tuned.cfg
has tuned.cfg hero.run_speed

exits 0 keel shot "$game" --ticks 200 --out plain.png
exits 0 keel shot "$game" --ticks 200 --overlay nav --out overlaid.png
! cmp -s plain.png overlaid.png || fail "the overlay drew nothing"
same "$(identify -format '%wx%h' plain.png)" 400x240
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY keel play "$game"
has out won

keel new numbered >/dev/null
for level in cave10 cave2 cave9b cave; do
    cp numbered/levels/shore.tmx numbered/levels/$level.tmx
done
exits 0 keel list numbered
has out "cave cave2 cave9b cave10 shore"

# A replay finds its game from anywhere, after both have moved, or when told.
exits 0 keel sim "$game" --record run.replay
(cd / && keel replay "$scratch/run.replay" --verify) >out
has out "verifies: it-s-my-game on shore" won
mkdir away
mv "$game" run.replay away
exits 0 keel replay away/run.replay --ticks 30 --out clip.gif
mv "away/$game" renamed
exits 1 keel replay away/run.replay --verify
has err "--game DIR"
exits 0 keel replay away/run.replay --verify --game renamed

# It does not give away the name of its maker's home folder.
mkdir alice
mv renamed alice/puffin
HOME=$scratch/alice exits 0 keel sim alice/puffin --record shared.replay
! grep -q alice shared.replay || fail "the replay names the home folder"
mv alice bob
HOME=$scratch/bob exits 0 keel replay shared.replay --verify
