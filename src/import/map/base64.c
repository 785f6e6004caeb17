#include "import/map/base64.h"

#include <stdlib.h>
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

uint8_t *keel_base64_decode(const char *text, size_t *size)
{
    uint8_t *bytes = malloc(strlen(text) + 1);
    uint32_t bits = 0, bit_count = 0;
    for (*size = 0; bytes && *text; text++) {
        int digit = digit_of(*text);
        if (digit >= 0) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
        } else if (!strchr("= \t\r\n", *text)) {
            free(bytes);
            return NULL;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return bytes;
}
