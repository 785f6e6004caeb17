/* The one switch between vector code and its portable twin. */
#ifndef KEEL_BASE_SIMD_H
#define KEEL_BASE_SIMD_H

#include "keel/common.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define KEEL_HAS_AVX2 1
/* Marks a function that may run only after keel_simd_available() said so. */
#define KEEL_AVX2 __attribute__((target("avx2")))
#else
#define KEEL_HAS_AVX2 0
#endif

/* True if the processor has AVX2 and the environment does not say KEEL_SIMD=off. Ask once, when setting up. */
bool keel_simd_available(void);

#endif
