#!/usr/bin/env bash
# Every released name is still there: in C, in Lua and on the command line.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"
compat=$root/tests/compat

# The three lines added show that the check can fail: a name that went, a changed argument, and a moved field.
cat "$compat/stored/names.txt" - >names.txt <<'END'
flag sim --no-such-flag;
c function keel_sin; keel/math.h; float (double);
c type keel_vec2; y: float; x: float;
END
lua5.4 "$compat/names.lua" "$build" names.txt >broken
same "$(head -n -6 broken)" ""
same "$(grep -c '^was: ' broken)" 3
