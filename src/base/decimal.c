/* Decimal digits by way of doubles, whose 29 spare bits are enough to bring every float back unchanged. */
#include "base/decimal.h"

#include "keel/format.h"

#include <float.h>
#include <string.h>

static double times_power_of_ten(double value, int exponent)
{
    double power = 1;
    for (int i = exponent < 0 ? -exponent : exponent; i > 0; i--) {
        power *= 10;
    }
    return exponent < 0 ? value / power : value * power;
}

static uint64_t round_half_even(double value)
{
    uint64_t whole = (uint64_t)value;
    double rest = value - (double)whole;
    return whole + (rest > 0.5 || (rest == 0.5 && (whole & 1)) ? 1 : 0);
}

/* Writes `digits` with a point before the last `decimals` of them. */
static size_t write_digits(char *text, uint64_t digits, int decimals)
{
    char reversed[KEEL_DECIMAL_SIZE];
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10) {
        reversed[count++] = (char)('0' + digits % 10);
    }
    size_t length = 0;
    while (count > 0) {
        if (count == decimals) {
            text[length++] = '.';
        }
        text[length++] = reversed[--count];
    }
    return length;
}

size_t keel_decimal_fixed(char text[KEEL_DECIMAL_SIZE], double magnitude, int decimals)
{
    decimals = decimals < 12 ? decimals : 12;
    double scaled = times_power_of_ten(magnitude, decimals);
    return scaled < 1e19 ? write_digits(text, round_half_even(scaled), decimals)
                         : keel_decimal_shortest(text, magnitude);
}

size_t keel_decimal_shortest(char text[KEEL_DECIMAL_SIZE], double magnitude)
{
    if (!(magnitude <= FLT_MAX)) {
        memcpy(text, magnitude > 0 ? "inf" : "nan", 4);
        return 3;
    }
    float target = (float)magnitude;
    if (target == 0) {
        return write_digits(text, 0, 0);
    }
    int leading = 0; /* the power of ten of the first digit */
    while (times_power_of_ten(1, leading + 1) <= target) {
        leading++;
    }
    while (times_power_of_ten(1, leading) > target) {
        leading--;
    }
    uint64_t digits = 0;
    int exponent = leading + 1;
    for (int count = 1; count <= 9; count++) {
        exponent--;
        digits = round_half_even(times_power_of_ten(target, -exponent));
        double read_back = times_power_of_ten((double)digits, exponent);
        if (read_back <= FLT_MAX && (float)read_back == target) {
            break;
        }
    }
    for (; digits % 10 == 0; digits /= 10) {
        exponent++;
    }
    if (leading >= -7 && leading < 15) {
        return exponent < 0 ? write_digits(text, digits, -exponent)
                            : write_digits(text, (uint64_t)times_power_of_ten((double)digits, exponent), 0);
    }
    size_t length = write_digits(text, digits, 0);
    text[length++] = 'e';
    if (exponent < 0) {
        text[length++] = '-';
    }
    return length + write_digits(text + length, (uint64_t)(exponent < 0 ? -exponent : exponent), 0);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
        text++;
    }
    return text;
}

static int read_sign(const char **text)
{
    int sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+' ? 1 : 0;
    return sign;
}

bool keel_parse_number(const char *text, double *number)
{
    text = skip_blanks(text);
    int sign = read_sign(&text);
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool any_digit = false, past_point = false;
    for (; is_digit(*text) || (*text == '.' && !past_point); text++) {
        if (*text == '.') {
            past_point = true;
            continue;
        }
        any_digit = true;
        bool kept = digits < UINT64_MAX / 10 - 1;
        digits = kept ? digits * 10 + (uint64_t)(*text - '0') : digits;
        exponent += (kept ? 0 : 1) - (past_point ? 1 : 0);
    }
    if (*text == 'e' || *text == 'E') {
        text++;
        int exponent_sign = read_sign(&text);
        int64_t written = 0;
        any_digit &= is_digit(*text);
        for (; is_digit(*text); text++) {
            written = written < INT32_MAX ? written * 10 + (*text - '0') : written;
        }
        exponent += exponent_sign * written;
    }
    double magnitude = times_power_of_ten((double)digits, exponent < -99 ? -99 : exponent > 99 ? 99 : (int)exponent);
    if (!any_digit || *skip_blanks(text) || magnitude > FLT_MAX) {
        return false;
    }
    *number = magnitude == 0 ? 0 : sign * magnitude;
    return true;
}
