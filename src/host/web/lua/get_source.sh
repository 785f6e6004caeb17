#!/bin/sh
# Unpacks Lua 5.4 from the distribution's source package: `get_source.sh FOLDER`. It needs no root, and leaves the
# system's apt alone: the deb-src entries and their lists live in a folder of its own.
set -eu
export LC_ALL=C
target=$1
work=$target.part
rm -rf "$work"
mkdir -p "$work/lists/partial" "$work/cache" "$work/download"
trap 'rm -rf "$work"' EXIT

# Only the sources that offer Lua are asked. A row is "lua5.4 | VERSION | URI SUITE/COMPONENT ARCHITECTURE Packages".
apt-cache madison lua5.4 |
    sed -nE 's#^.*\| +([^ ]+) ([^ ]+)/([^ /]+) [^ ]+ Packages$#deb-src \1 \2 \3#p' | sort -u >"$work/sources.list"
if [ ! -s "$work/sources.list" ]; then
    echo "apt knows of no package lua5.4; run apt-get update" >&2
    exit 1
fi

# The system's hooks are about the system's lists, and some need root.
printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$work/apt.conf"
private_apt() {
    apt-get -qq -c "$work/apt.conf" -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
(cd "$work/download" && private_apt source --download-only lua5.4)

mkdir "$work/lua"
tar -xf "$work"/download/lua5.4_*.orig.tar.?z -C "$work/lua" --strip-components=1 --no-same-owner
mv -T "$work/lua" "$target"
