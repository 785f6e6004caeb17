/* Says how a function is to be compiled, where the compiler can be told. */
#ifndef KEEL_BASE_INLINE_H
#define KEEL_BASE_INLINE_H

/* A SPECIALIZED function is compiled afresh into each caller, and one that is OUT_OF_LINE never is. */
#ifdef __GNUC__
#define KEEL_SPECIALIZED static inline __attribute__((always_inline))
#define KEEL_OUT_OF_LINE static __attribute__((noinline))
#else
#define KEEL_SPECIALIZED static inline
#define KEEL_OUT_OF_LINE static
#endif

#endif
