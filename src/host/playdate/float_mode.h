/* The system may leave the FPU flushing tiny numbers to zero, or rounding some other way, and then play would differ
 * from the desktop's. So each call into Keel sets the standard mode, and puts the system's back afterwards. */
#ifndef KEEL_HOST_PLAYDATE_FLOAT_MODE_H
#define KEEL_HOST_PLAYDATE_FLOAT_MODE_H

#ifdef __arm__ /* where newlib's fenv.h cannot be relied on */
#include <stdint.h>

typedef uint32_t keel_float_mode;

static inline void keel_float_mode_restore(const keel_float_mode *mode)
{
    __asm__ volatile("vmsr fpscr, %0" : : "r"(*mode) : "memory", "cc");
}

static inline void keel_float_mode_standardize(keel_float_mode *before)
{
    enum { ROUNDING = 3 << 22, FLUSH_TO_ZERO = 1 << 24, DEFAULT_NAN = 1 << 25 };
    __asm__ volatile("vmrs %0, fpscr" : "=r"(*before));
    keel_float_mode_restore(&(keel_float_mode){*before & ~(uint32_t)(ROUNDING | FLUSH_TO_ZERO | DEFAULT_NAN)});
}
#else
#include <fenv.h>

typedef fenv_t keel_float_mode;

static inline void keel_float_mode_restore(const keel_float_mode *mode)
{
    fesetenv(mode);
}

static inline void keel_float_mode_standardize(keel_float_mode *before)
{
    fegetenv(before);
    fesetenv(FE_DFL_ENV);
}
#endif

#endif
