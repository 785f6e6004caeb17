#!/usr/bin/env bash
# Saves a course and a config file, whole and broken, while the window plays them.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

cp -r "$root/games/racer/assets" assets
course=assets/levels/bay.tmx
cp "$course" whole.tmx
echo "fast.top_speed 150" >tuned.cfg
open_window play racer --assets assets --level bay --seed 1 --config tuned.cfg --set display.mono=0 --set time.paused=1
console "step 200"
console "nimble.top_speed 111"

tunables_include() {
    catch_up
    grep -qE "$1" caught-up
}
echo "fast.top_speed 160" >tuned.cfg
eventually tunables_include 'fast.top_speed.* 160'
tunables_include 'nimble.top_speed.* 111' || fail "the console's change was lost"
echo "fast.top_speed 1,5" >tuned.cfg
eventually grep -F "tuned.cfg:1:" game.log
tunables_include 'fast.top_speed.* 160' || fail "a broken file changed a tunable"
console "sound.effects 0.5"
printf '%s\n' "fast.top_speed 170" "sound.music 0.25" >tuned.cfg
eventually tunables_include 'fast.top_speed.* 170'

# The problem's banner is the only thing of its colour.
problem_shown() {
    screenshot window.png
    convert window.png -format %c histogram:info: | grep -c '#8C1D28'
}
problem_gone() {
    ! problem_shown
}
looks_different() {
    screenshot window.png
    [ "$(compare -metric AE 'before.png[100%x50%+0+0]' 'window.png[100%x50%+0+0]' null: 2>&1)" != 0 ]
}
eventually problem_gone
screenshot before.png
head -c 400 whole.tmx >"$course"
eventually problem_shown
grep -qE 'bay\.tmx:[0-9]+: ' game.log || fail "no file and line in: $(cat game.log)"
! looks_different || fail "the old course was not kept"

cp assets/levels/slalom.tmx "$course"
eventually problem_gone
eventually looks_different
close_window

settings=$XDG_DATA_HOME/keel/racer/settings.sav
grep -qaF sound.effects "$settings" || fail "the player's own setting was not saved"
! grep -qaF sound.music "$settings" || fail "a config file's setting was saved as the player's"
