#include "keel/format.h"

#include "base/decimal.h"

#include <string.h>

typedef struct output {
    char *buffer;
    size_t room, length;
    bool cut;
} output;

typedef struct conversion {
    bool left, plus, zeros;
    int width, precision; /* precision is -1 if not given */
    char length;          /* 0, 'l', 'L' for ll, or 'z' */
    char kind;
} conversion;

static void put(output *out, char character, size_t count)
{
    for (; count > 0 && out->length < out->room; count--) {
        out->buffer[out->length++] = character;
    }
    out->cut |= count > 0;
}

static void put_padded(output *out, const conversion *how, char sign, const char *text, size_t length)
{
    size_t used = length + (sign ? 1u : 0u);
    size_t padding = (size_t)how->width > used ? (size_t)how->width - used : 0;
    put(out, ' ', !how->left && !how->zeros ? padding : 0);
    put(out, sign, sign ? 1 : 0);
    put(out, '0', !how->left && how->zeros ? padding : 0);
    for (size_t i = 0; i < length; i++) {
        put(out, text[i], 1);
    }
    put(out, ' ', how->left ? padding : 0);
}

static char sign_of(const conversion *how, bool negative)
{
    return (char)(negative ? '-' : how->plus ? '+' : 0);
}

static void put_integer(output *out, const conversion *how, bool negative, uint64_t magnitude)
{
    const char *alphabet = how->kind == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    uint64_t base = how->kind == 'x' || how->kind == 'X' ? 16 : 10;
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = alphabet[magnitude % base];
        magnitude /= base;
    } while (magnitude > 0);
    put_padded(out, how, sign_of(how, negative), digits + start, sizeof digits - start);
}

static void put_real(output *out, const conversion *how, double value)
{
    char text[KEEL_DECIMAL_SIZE];
    double magnitude = value < 0 ? -value : value;
    size_t length = how->kind == 'g' ? keel_decimal_shortest(text, magnitude)
                                     : keel_decimal_fixed(text, magnitude, how->precision < 0 ? 6 : how->precision);
    put_padded(out, how, sign_of(how, value < 0), text, length);
}

static void put_string(output *out, const conversion *how, const char *text)
{
    size_t length = 0;
    text = text ? text : "(null)";
    while ((how->precision < 0 || length < (size_t)how->precision) && text[length]) {
        length++;
    }
    put_padded(out, how, 0, text, length);
}

static int read_count(const char **format, va_list *arguments)
{
    if (**format == '*') {
        (*format)++;
        int given = va_arg(*arguments, int);
        return given < 0 ? 0 : given;
    }
    int count = 0;
    for (; **format >= '0' && **format <= '9'; (*format)++) {
        count = count < 100000 ? count * 10 + (**format - '0') : count;
    }
    return count;
}

static conversion read_conversion(const char **format, va_list *arguments)
{
    conversion how = {.precision = -1};
    for (; **format == '-' || **format == '+' || **format == '0'; (*format)++) {
        how.left |= **format == '-';
        how.plus |= **format == '+';
        how.zeros |= **format == '0';
    }
    how.width = read_count(format, arguments);
    if (**format == '.') {
        (*format)++;
        how.precision = read_count(format, arguments);
    }
    for (; **format == 'l' || **format == 'z'; (*format)++) {
        how.length = (char)(how.length == 'l' ? 'L' : **format);
    }
    how.kind = **format;
    *format += how.kind ? 1 : 0;
    return how;
}

/* NOLINTBEGIN(bugprone-branch-clone): these types are the same on some targets only */
static int64_t next_signed(char length, va_list *arguments)
{
    return length == 'L'   ? va_arg(*arguments, long long)
           : length == 'l' ? va_arg(*arguments, long)
           : length == 'z' ? va_arg(*arguments, ptrdiff_t)
                           : va_arg(*arguments, int);
}

static uint64_t next_unsigned(char length, va_list *arguments)
{
    return length == 'L'   ? va_arg(*arguments, unsigned long long)
           : length == 'l' ? va_arg(*arguments, unsigned long)
           : length == 'z' ? va_arg(*arguments, size_t)
                           : va_arg(*arguments, unsigned);
}
/* NOLINTEND(bugprone-branch-clone) */

static void put_argument(output *out, const conversion *how, va_list *arguments)
{
    switch (how->kind) {
    case 'd': {
        int64_t value = next_signed(how->length, arguments);
        put_integer(out, how, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
        break;
    }
    case 'u':
    case 'x':
    case 'X':
        put_integer(out, how, false, next_unsigned(how->length, arguments));
        break;
    case 'f':
    case 'g':
        put_real(out, how, va_arg(*arguments, double));
        break;
    case 's':
        put_string(out, how, va_arg(*arguments, const char *));
        break;
    case 'c':
        put(out, (char)va_arg(*arguments, int), 1);
        break;
    default:
        put(out, '%', 1);
    }
}

/* The length of `text` without a character that lacks its last bytes. */
static size_t whole_characters(const char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && ((uint8_t)text[start - 1] & 0xC0) == 0x80) {
        start--;
    }
    uint8_t lead = start > 0 ? (uint8_t)text[start - 1] : 0;
    size_t needed = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 0;
    return length - start + 1 < needed ? start - 1 : length;
}

size_t keel_format_list(char *buffer, size_t size, const char *format, va_list arguments)
{
    if (size == 0) {
        return 0;
    }
    output out = {.buffer = buffer, .room = size - 1};
    va_list remaining;
    va_copy(remaining, arguments);
    while (*format) {
        char character = *format++;
        if (character == '%') {
            conversion how = read_conversion(&format, &remaining);
            put_argument(&out, &how, &remaining);
        } else {
            put(&out, character, 1);
        }
    }
    va_end(remaining);
    size_t length = out.cut ? whole_characters(buffer, out.length) : out.length;
    buffer[length] = '\0';
    return length;
}

size_t keel_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = keel_format_list(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

uint32_t keel_utf8_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*text;
    *text += bytes[0] ? 1 : 0;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    int following = bytes[0] >= 0xF8 ? 0 : bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : bytes[0] >= 0xC0 ? 1 : 0;
    uint32_t code = bytes[0] & (0x3Fu >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0xFFFD;
        }
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    if (following == 0 || code < smallest[following] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        return 0xFFFD;
    }
    *text += following;
    return code;
}
