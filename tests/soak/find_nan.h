/* Finds a NaN in memory whose layout is unknown.
 *
 * A float has millions of NaNs, and a small negative integer looks like one. But arithmetic and the NAN macro make only
 * one, apart from the sign, and pass it on unchanged. So a search for that one misses nothing. Its only mistake is a
 * false alarm, at an integer with the same bits. */
#ifndef KEEL_SOAK_FIND_NAN_H
#define KEEL_SOAK_FIND_NAN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The offset of the first float or double in `block` that is NaN, or -1. */
static inline ptrdiff_t find_nan(const void *block, size_t size)
{
    const uint32_t float_nan = 0x7FC00000, double_nan_top = 0x7FF80000, all_but_sign = 0x7FFFFFFF;
    uint32_t word = 0;
    for (size_t at = 0; at + sizeof word <= size; at += sizeof word) {
        uint32_t previous = word;
        memcpy(&word, (const char *)block + at, sizeof word);
        if ((word & all_but_sign) == float_nan) {
            return (ptrdiff_t)at;
        }
        if ((word & all_but_sign) == double_nan_top && previous == 0 && at % sizeof(double) != 0) {
            return (ptrdiff_t)(at - sizeof word);
        }
    }
    return -1;
}

#endif
