#!/usr/bin/env bash
# The generator of keel.c keeps files apart that share private names. scripts/single-file checks the real one's hashes.
# shellcheck source=tests/support/test.sh
source "$(dirname "$0")/../support/test.sh"

mkdir -p tree/{include/keel,src/base}
cp "$root/LICENSE" tree
cat >tree/include/keel/keel.h <<'END'
#ifndef KEEL_H
#define KEEL_H
typedef struct keel_box { int height; } keel_box;
int keel_one(keel_box *box), keel_two(keel_box *box);
#endif
END
cat >tree/src/base/shared.h <<'END'
#ifndef SHARED_H
#define SHARED_H
enum { SHARED = 1000 };
#endif
END
# The two differ only in N. Merged, `count` would be one variable, and the compiler would not say so.
for file in one:31 two:32; do
    sed "s/NAME/${file%:*}/; s/\bN\b/${file#*:}/g" >"tree/src/base/${file%:*}.c" <<'END'
#include "keel/keel.h"
#if N == 0
#include "base/shared.h"
#endif
#include "base/shared.h"
#define TWICE(x) (height(x) * N)
enum { FIRST = N, SIZE };
static int count, table[SIZE] = {FIRST, [1] = SIZE};
static const char text[] = "count \" height"; /* it's count's */
typedef int (*reader)(int);
typedef struct pair { int height, count[SIZE]; reader read; int (*table)(int); } pair;
static int height(int value) { return value + FIRST; }
static int (*const chosen)(int) = height;
int keel_NAME(keel_box *box)
{
    pair both = {.height = box->height, .count = {++count}, .read = chosen, .table = height};
    return TWICE(both.height) + both.count[0] + both.read(table[1]) + both.table(1) + (int)sizeof text + SHARED + '"';
}
END
done
cat >main.c <<'END'
#include "keel.h"
#include <stdio.h>
int main(void)
{
    int one = keel_one(&(keel_box){5});
    printf("%d %d\n", one, keel_two(&(keel_box){7}));
}
END
lua5.4 "$root/cmake/single_file/join.lua" tree . tree/src/base/{one,two}.c
gcc -Wall -Werror keel.c main.c -o joined
gcc -Itree/include -Itree/src tree/src/base/*.c main.c -o apart
same "$(./joined)" "$(./apart)"

exits 0 gcc -std=c11 -Wall -Wextra -Werror -fsyntax-only "$build/single/keel.c"
for flags in -ffast-math -Ofast -ffinite-math-only -funsafe-math-optimizations -freciprocal-math -mfpmath=387; do
    [[ $flags != -m* || $(uname -m) == x86_64 ]] || continue
    exits 1 gcc $flags -E "$root/src/base/exact_float.h"
    has err "Keel needs exact floats"
done
