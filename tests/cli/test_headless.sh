#!/usr/bin/env bash
# Seeds, pictures and replays of a race, with no window.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

exits 0 keel sim racer --runs 3 --seed 7 --json
mv out three
same "$(jq -sc 'map(.seed)' three)" "[7,8,9]"
same "$(jq -s 'map(.hash | select(test("^[0-9a-f]{16}$"))) | unique | length' three)" 3
exits 0 keel sim racer --seed 8 --json --record race.replay
same "$(jq -c 'del(.settings)' out)" "$(sed -n 2p three | jq -c 'del(.settings)')"
hash=$(jq -r .hash out)

printf '\xef\xbb\xbffast.top_speed = 150\r\n' >tuned.cfg
exits 0 keel sim racer --seed 8 --json --config tuned.cfg
mv out configured
exits 0 keel sim racer --seed 8 --json --set fast.top_speed=150
same "$(cat out)" "$(cat configured)"
[ "$(jq -r .hash out)" != "$hash" ] || fail "the tunable changed nothing"

exits 0 keel replay race.replay --verify
has out verifies "$hash"
exits 0 env KEEL_SIMD=off keel replay race.replay --verify

head -c 5000 race.replay >cut.replay
exits 1 keel replay cut.replay --verify
has err "cut.replay: the replay is cut short"
exits 1 keel replay tuned.cfg --verify
has err "not a Keel replay"
sed -E 's/(fast\.top_speed\x00.)./\11/' race.replay >edited.replay
exits 1 keel replay edited.replay --verify
has err "differs at tick 0" "checksum"
exits 1 keel replay edited.replay --out never.gif
has err "corrupt"

# A picture of the replay is the picture of the run, and the last frame of a GIF is that picture too.
exits 0 keel shot racer --seed 8 --ticks 400 --out live.png
exits 0 keel replay race.replay --ticks 400 --out again.png
cmp live.png again.png
exits 0 keel replay race.replay --from 340 --ticks 400 --out clip.gif
same "$(identify -format '%T\n' clip.gif | awk '{ time += $1 } END { print NR, time }')" "31 104"
same "$(compare -metric AE 'clip.gif[30]' live.png null: 2>&1)" 0

exits 0 keel shot racer --seed 8 --ticks 400 --set display.mono=0 --overlay gates --scale 2 --out colour.png
exits 0 keel shot racer --seed 8 --ticks 400 --set display.mono=0 --overlay gates --scale 2 --from 398 --out colour.gif
same "$(compare -metric AE -fuzz 6% 'colour.gif[1]' colour.png null: 2>&1)" 0

exits 0 env -u DISPLAY -u WAYLAND_DISPLAY keel play racer
has err "no display" keel-racer.png
has out lap_seconds
same "$(identify -format '%m' keel-racer.png)" PNG

# A recording that could not be kept is refused before the run, and never replaces what the run reads.
exits 1 keel shot racer --record nowhere/run.replay --out unwritten.png
has err "nowhere/run.replay" "its folder does not exist"
[ ! -e unwritten.png ] || fail "the run went ahead"
exits 1 keel shot racer --record . --out unwritten.png
has err "not a folder"
cp "$root/games/racer/assets/levels/bay.tmx" mine.tmx
exits 1 keel shot racer --level mine.tmx --record ./mine.tmx --out unwritten.png
has err "the run reads this file"
cmp mine.tmx "$root/games/racer/assets/levels/bay.tmx"

exits 0 env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR -u SDL_VIDEODRIVER keel play racer
same "$(head -n 1 err)" "There is no display to open a window on, so the autopilot plays."
