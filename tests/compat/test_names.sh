#!/usr/bin/env bash
# Every released name is still there: in C, in Lua and on the command line.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
compat=$root/tests/compat

# The first five lines added show that the check can fail: a name that went, a changed argument, a moved field, a changed
# value and a lowered limit. The last is a limit that rose, which is allowed.
cat "$compat/stored/names.txt" - >names.txt <<'END'
flag sim --no-such-flag;
c function keel_sin; keel/math.h; float (double);
c type keel_vec2; y: float; x: float;
c constant KEEL_DOOR_EAST; 4;
c constant KEEL_MAX_PLAYERS; at least 1000;
c constant KEEL_MAX_PLAYERS; at least 1;
END
lua5.4 "$compat/names.lua" "$build" names.txt >broken
same "$(head -n -10 broken)" ""
same "$(grep -c '^was: ' broken)" 5
