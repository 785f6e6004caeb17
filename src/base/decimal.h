/* The digits behind keel_format's %f and %g. Both take a magnitude, and return a length with no terminator. */
#ifndef KEEL_BASE_DECIMAL_H
#define KEEL_BASE_DECIMAL_H

#include "keel/common.h"

enum { KEEL_DECIMAL_SIZE = 32 };

size_t keel_decimal_fixed(char text[KEEL_DECIMAL_SIZE], double magnitude, int decimals);
size_t keel_decimal_shortest(char text[KEEL_DECIMAL_SIZE], double magnitude);

#endif
