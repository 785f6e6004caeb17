#!/usr/bin/env bash
# Each shared library exports what its public headers declare, as the compiler reads them, and nothing else. The
# headers are also clean C++.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

# declared HEADER...
declared() {
    printf '#include "%s"\n' "$@" >all.c
    gcc -I"$root/include" -fsyntax-only -aux-info functions all.c
    {
        sed -nE 's|^/\* [^*]*/keel/[^*]*\*/ extern [^(]*[ *](keel_[a-z0-9_]+) \(.*|\1|p' functions
        gcc -I"$root/include" -E all.c | sed -nE 's/^extern .*[ *](keel_[a-z0-9_]+)(\[.*\])?;$/\1/p'
    } | sort -u
}

# exports_match NAME HEADER...
exports_match() {
    declared "${@:2}" >expected
    has expected keel_water_height keel_vec2_add
    nm --dynamic --defined-only --format=just-symbols "$build/libkeel_$1.so" | sort | diff expected - ||
        fail "libkeel_$1.so: < is declared but missing, > is exported but private"
}
exports_match core keel/keel.h
exports_match import keel/keel.h "$root"/include/keel/import*.h
exports_match desktop "$root"/include/keel/*.h

same "$(objdump -p "$build/libkeel_core.so" | awk '$1 == "NEEDED" && $2 !~ /^(lib[cm]\.so|ld-)/')" ""

for standard in c++11 c++20; do
    g++ -std=$standard -Wall -Wextra -Wpedantic -Werror -DKEEL_EXACT_FLOAT -I"$root/include" -fsyntax-only -xc++ all.c
done
# A header that forgot KEEL_BEGIN_DECLS would give its functions C++'s longer names.
{
    cat all.c
    sed 's/.*/auto address_of_& = \&&;/' expected
} >uses.cpp
g++ -I"$root/include" -c uses.cpp
nm --undefined-only --format=just-symbols uses.o | sort | diff expected - || fail "these lack C linkage"
