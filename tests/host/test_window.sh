#!/usr/bin/env bash
# Drives a race in the real window. Time is stepped by key, so that the outcome does not depend on the machine's speed.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# The window shows the race at twice its size, in all but the strip at the foot where the clock's state is written.
shows_the_race() {
    screenshot window.png
    [ "$(compare -metric AE 'window.png[800x400+0+0]' 'expected.png[800x400+0+0]' null: 2>&1)" = 0 ]
}

steer() {
    open_window play racer --level bay --seed 1 --record "$1.replay" --set race.rivals=0 --set time.paused=1 \
        --set display.mono=0 --set display.scale=2
    console "step 180"
    xdotool keydown Up keydown "$1" key --delay 4 --repeat 70 F3 keyup "$1" keyup Up
    catch_up
    console "record so-far.replay"
    eventually test -e so-far.replay
    keel replay so-far.replay --set display.mono=0 --scale 2 --out expected.png
    rm so-far.replay
    eventually shows_the_race
    close_window
    exits 0 keel replay "$1.replay" --verify
    has out "250 ticks"
}

steer Right
[ "$(racer_heading Right.replay)" -gt 30 ] || fail "right turned it $(racer_heading Right.replay) degrees"
steer Left
[ "$(racer_heading Left.replay)" -lt -30 ] || fail "left turned it $(racer_heading Left.replay) degrees"

# From the title into a race in real time, with sound, and settings that last.
has_sound() {
    [ "$(tr -d '\0' <sound.raw | wc -c)" -gt 20000 ]
}
SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw open_window play racer --record title.replay
xdotool key --delay 200 Return Return Return
eventually has_sound
console "display.scale 1"
close_window
exits 0 keel replay title.replay --verify

SDL_AUDIODRIVER=absent open_window play racer
screenshot window.png
same "$(identify -format '%wx%h' window.png)" 400x240
close_window
