#include "lua/script/exact_math.h"

#include <math.h>
#include <string.h>

#define PI 0x1.921fb54442d18p1
#define SQUARE_ROOT_OF_2 0x1.6a09e667f3bcdp0

/* Each constant is split, so that a whole number times its leading parts is exact. */
#define QUARTER_TURN_HIGH 0x1.921fb5p0
#define QUARTER_TURN_MIDDLE 0x1.110b46p-26
#define QUARTER_TURN_LOW 0x1.1a62633145c07p-54
#define LOG_2_HIGH 0x1.62e42fep-1
#define LOG_2_LOW 0x1.f473de6af278fp-30

uint64_t keel_portable_bits(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? 0x7FF8000000000000u : bits;
}

/* The series of cos(x) if `first` is 1, and of sin(x) / x if it is 2, for `square` = x^2 up to (pi / 4)^2. */
static double wave_series(double square, int first)
{
    double sum = 1;
    for (int n = first + 14; n >= first; n -= 2) {
        sum = 1 - sum * (square / (n * (n + 1)));
    }
    return sum;
}

/* 1 + x / 3 + x^2 / 5 + ..., which serves both atan and log. */
static double odd_series(double x, int terms)
{
    double sum = 0;
    for (int n = 2 * terms - 1; n >= 1; n -= 2) {
        sum = 1.0 / n + x * sum;
    }
    return sum;
}

static double sine_past_quarters(double angle, int quarters)
{
    if (!isfinite(angle)) {
        return NAN;
    }
    angle = fabs(angle) < 0x1p28 ? angle : fmod(angle, 2 * PI);
    double whole = floor(angle * (2 / PI) + 0.5);
    double rest = angle - whole * QUARTER_TURN_HIGH - whole * QUARTER_TURN_MIDDLE - whole * QUARTER_TURN_LOW;
    unsigned quadrant = (unsigned)((int)whole + quarters);
    double value = quadrant & 1 ? wave_series(rest * rest, 1) : rest * wave_series(rest * rest, 2);
    return quadrant & 2 ? -value : value;
}

double keel_exact_sin(double angle)
{
    return sine_past_quarters(angle, 0);
}

double keel_exact_cos(double angle)
{
    return sine_past_quarters(angle, 1);
}

double keel_exact_tan(double angle)
{
    return keel_exact_sin(angle) / keel_exact_cos(angle);
}

/* For a slope from 0 to 1. */
static double gentle_atan(double slope)
{
    double base = slope > SQUARE_ROOT_OF_2 - 1 ? PI / 4 : 0;
    double rest = base > 0 ? (slope - 1) / (slope + 1) : slope;
    return base + rest * odd_series(-rest * rest, 21);
}

double keel_exact_atan2(double y, double x)
{
    double rise = fabs(y), run = fabs(x);
    double angle = rise == run  ? (rise > 0 ? PI / 4 : 0)
                   : rise < run ? gentle_atan(rise / run)
                                : PI / 2 - gentle_atan(run / rise);
    return isnan(angle) ? NAN : copysign(signbit(x) ? PI - angle : angle, y);
}

double keel_exact_asin(double sine)
{
    return keel_exact_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double keel_exact_acos(double cosine)
{
    return keel_exact_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double keel_exact_exp(double power)
{
    if (!(fabs(power) < 800)) {
        return power > 0 ? INFINITY : power < 0 ? 0 : NAN;
    }
    double doublings = floor(power / LOG_2_HIGH + 0.5);
    double rest = power - doublings * LOG_2_HIGH - doublings * LOG_2_LOW, sum = 1;
    for (int n = 14; n >= 1; n--) {
        sum = 1 + sum * (rest / n);
    }
    return ldexp(sum, (int)doublings);
}

double keel_exact_log(double value)
{
    if (!(value > 0) || isinf(value)) {
        return value == 0 ? -INFINITY : value > 0 ? INFINITY : NAN;
    }
    int doublings;
    double near_one = frexp(value, &doublings);
    if (near_one < SQUARE_ROOT_OF_2 / 2) {
        near_one *= 2;
        doublings--;
    }
    double ratio = (near_one - 1) / (near_one + 1);
    return doublings * LOG_2_HIGH + (2 * ratio * odd_series(ratio * ratio, 11) + doublings * LOG_2_LOW);
}

double keel_exact_log_to_base(double value, double base)
{
    double logarithm = keel_exact_log(value) / keel_exact_log(base), whole = floor(logarithm + 0.5);
    if (!(fabs(logarithm - whole) < 1e-12 && fabs(whole) < 1024)) {
        return logarithm;
    }
    double power = 1;
    for (int n = (int)fabs(whole); n > 0; n--) {
        power *= base;
    }
    return (whole < 0 ? 1 / power : power) == value ? whole : logarithm;
}
