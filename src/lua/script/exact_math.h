/* The functions of libm that scripts use, in doubles, with the same bits on every target: they are built from
 * operations that IEEE 754 defines exactly. Each is within a few units in the last place, sine and cosine for angles up
 * to 10^8. */
#ifndef KEEL_LUA_SCRIPT_EXACT_MATH_H
#define KEEL_LUA_SCRIPT_EXACT_MATH_H

#include <stdint.h>

/* A number's bits, with one pattern for every NaN, since theirs differ between processors. */
uint64_t keel_portable_bits(double number);

double keel_exact_sin(double angle);
double keel_exact_cos(double angle);
double keel_exact_tan(double angle);
double keel_exact_asin(double sine);
double keel_exact_acos(double cosine);
double keel_exact_atan2(double y, double x);
double keel_exact_exp(double power);
double keel_exact_log(double value);
/* A whole number where `value` is a whole power of `base`. */
double keel_exact_log_to_base(double value, double base);

#endif
