#include "import/map/base64.h"

#include <string.h>

static int digit_of(char character)
{
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 26;
    }
    if (character >= '0' && character <= '9') {
        return character - '0' + 52;
    }
    return character == '+' ? 62 : character == '/' ? 63 : -1;
}

size_t keel_base64_room(const char *text)
{
    return strlen(text) / 4 * 3 + 3;
}

bool keel_base64_decode(const char *text, uint8_t *bytes, size_t *size)
{
    uint32_t bits = 0, bit_count = 0;
    for (*size = 0; *text; text++) {
        int digit = digit_of(*text);
        if (digit >= 0) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
        } else if (!strchr("= \t\r\n", *text)) {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}
