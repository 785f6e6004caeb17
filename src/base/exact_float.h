/* Refuses the compiler settings under which the core's floats would differ from those of other builds. */
#ifndef KEEL_BASE_EXACT_FLOAT_H
#define KEEL_BASE_EXACT_FLOAT_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||  \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__
#error "Keel needs exact floats: compile it without -ffast-math, -Ofast or any of their parts"
#endif

/* 16 and 32 widen only types that are narrower than float. */
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16 && FLT_EVAL_METHOD != 32
#error "Keel needs exact floats: on 32-bit x86, compile it with -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 1.0 == 8, "Keel needs exact floats: compile it without -fsingle-precision-constant");

#endif
