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

# The system's hooks are about the system's lists, and some need root.
printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$work/apt.conf"
cat >>"$work/apt.conf" <<CONF
Dir::State::Lists "$work/lists";
Dir::Cache "$work/cache";
APT::Sandbox::User "$(id -un)";
CONF

# Only the sources that offer Lua are asked. A row is "lua5.4 | VERSION | URI SUITE/COMPONENT ARCHITECTURE Packages".
list_sources() {
    apt-cache "$@" madison lua5.4 |
        sed -nE 's#^.*\| +([^ ]+) ([^ ]+)/([^ /]+) [^ ]+ Packages$#deb-src \1 \2 \3#p' | sort -u >"$work/sources.list"
    [ -s "$work/sources.list" ]
}

# A container's image often comes with no lists at all.
if ! list_sources && ! { apt-get -qq -c "$work/apt.conf" update && list_sources -c "$work/apt.conf"; }; then
    echo "none of apt's sources offers the package lua5.4" >&2
    exit 1
fi

private_apt() {
    apt-get -qq -c "$work/apt.conf" -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null "$@"
}
private_apt update
(cd "$work/download" && private_apt source --download-only lua5.4)

mkdir "$work/lua"
tar -xf "$work"/download/lua5.4_*.orig.tar.?z -C "$work/lua" --strip-components=1 --no-same-owner
mv -T "$work/lua" "$target"
