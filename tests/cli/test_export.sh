#!/usr/bin/env bash
# What every export does with --out, and the desktop export as a friend would run it.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

odd="a friend's \"games\": \$HOME"
exits 0 keel export desktop racer --out "new/$odd/"
same "$(cat err)" ""
mv "new/$odd" "$odd"
same "$(ls -A new)" ""
has "$odd/README.txt" Slipwake ./play
cmp "$odd/licenses/keel.txt" "$root/LICENSE"
[ ! -e "$odd/spare/libc.so.6" ] || fail "the C library was copied"
for library in "$odd"/spare/*; do
    read -r _ license source < <(grep -F "${library##*/} " "$odd/licenses/README.txt")
    [[ -s $odd/licenses/$license && $source == *=* ]] || fail "$library has no licence or source"
done
has "$odd/licenses/common/LGPL-2.1" "LESSER GENERAL PUBLIC LICENSE"

# With no display, the autopilot plays and leaves a picture.
ln -s "$odd/play" shortcut
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY PATH=/usr/bin:/bin ./shortcut --seed 3
[ -s keel-racer.png ] || fail "the export did not play"

# Under another name, a library is one that this machine lacks; so is the one that it needs in turn.
cp -r "$odd" "lacking: two"
(
    cd "lacking: two"
    LC_ALL=C sed -i 's/libpng16\.so/libPNG16.so/' bin/game
    mkdir spare/libPNG16.so.16 spare/libZ.so.1
    LC_ALL=C sed 's/libpng16\.so/libPNG16.so/; s/libz\.so/libZ.so/' spare/libpng16.so.16/* >spare/libPNG16.so.16/libPNG16.so.16
    LC_ALL=C sed 's/libz\.so/libZ.so/' spare/libz.so.1/* >spare/libZ.so.1/libZ.so.1
    exits 127 bin/game --version
    exits 0 env LD_DEBUG=libs ./play --help
    same "$(grep -oP 'calling init: .*/spare/\K[^/]*' err | sort -u | paste -sd ' ')" "libPNG16.so.16 libZ.so.1"
)

# A game of one's own exports itself.
exits 0 catch export desktop --out own
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY own/play
[ -s keel-catch.png ] || fail "the export did not play"

# A Lua game goes without its hidden files or its earlier exports, and needs nothing that it leaves behind.
keel new "My 'Game'" >/dev/null
(
    cd "My 'Game'"
    keel export desktop . --out dist >/dev/null
    exits 0 keel export desktop . --out dist
    same "$(cd dist/game/my-game && find . -name '.?*' -o -name dist)" ""
    mv dist ../lua-game
    mv levels/tiles.png ..
    sed -i 's|"tiles.png"|"../../tiles.png"|' levels/tiles.tsx
    exits 1 keel export desktop . --out dist
    has err outside
    [ ! -e dist ] || fail "a game was exported without its tiles"
)
rm -r "My 'Game'" tiles.png
exits 0 env -u DISPLAY -u WAYLAND_DISPLAY lua-game/play
[ -s keel-my-game.png ] || fail "the export did not play"

refused() {
    local message=$1 before
    before=$(find . -path ./out -o -path ./err -o -type f -printf '%p %s %T@\n' | sort)
    exits 1 keel export desktop racer --out "$2"
    has err "$message"
    same "$(find . -path ./out -o -path ./err -o -type f -printf '%p %s %T@\n' | sort)" "$before"
}
mkdir -p mine/notes
echo precious >mine/notes/todo.txt
refused "mine/notes/todo.txt: no export left this file" mine
refused "Not a directory" mine/notes/todo.txt
refused "Not a directory" mine/notes/todo.txt/below
refused "the folder that you are in" .
refused "the folder that you are in" ..
refused "cannot write a folder here" ""
echo "my own words" >>own/README.txt
refused "own/README.txt: no export left this file" own
rm own/README.txt
ln -s ../../mine own/bin/link
refused "own/bin/link" own
rm own/bin/link

# A failure part way leaves the earlier export as it was.
exits 1 env PATH="$build" keel export desktop racer --out own
has err "needs ldd" "apt-get install libc-bin"
cmp own/bin/game "$build/catch"

mkdir -p .own.keel-part/new/left-by-a-kill
exits 1 flock .own.keel-part keel export desktop racer --out own
has err "another export is writing it"
exits 0 keel export desktop racer --out own
cmp own/bin/game "$build/keel"
same "$(find . -name '*keel-part' -o -name left-by-a-kill)" ""

exits 2 keel export desktop racer
has err "needs --out DIR"
exits 2 keel export desktp racer --out x
has err "did you mean 'export desktop'?"
