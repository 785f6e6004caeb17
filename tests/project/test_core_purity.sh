#!/usr/bin/env bash
# The core and the games allocate nothing, call no inexact maths, and have no mutable globals.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

libraries=("$build/libkeel_core.a" "$build"/libkeel_game_*.a)
nm "${libraries[@]}" >symbols
if grep -q __asan symbols; then
    skip "the sanitizers add symbols and data of their own"
fi

allowed='^(mem(chr|cmp|cpy|move|set)|bcmp|str(chr|rchr|cmp|ncmp|len|str|spn|cspn|pbrk)'
allowed+='|(sqrt|fabs|floor|ceil|trunc|copysign|fmod)f?|getenv'
allowed+='|__cpu_model|__cpu_indicator_init|__popcount.i2|__stack_chk_fail|__(mem|str)[a-z]*_chk|_GLOBAL_OFFSET_TABLE_)$'
awk 'NF == 3 { print $3 }' symbols | sort -u >defined
awk '$1 == "U" { print $2 }' symbols | sort -u | comm -23 - defined >outside
has outside memcpy
same "$(grep -vE "$allowed" outside || true)" ""

same "$(objdump --syms "${libraries[@]}" | grep -E ' O (\.t?(data|bss)|\*COM\*)' | grep -v '\.data\.rel\.ro' || true)" ""
