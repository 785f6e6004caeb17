/* Editing text without splitting a character. */
#ifndef KEEL_RUNTIME_UTF8_H
#define KEEL_RUNTIME_UTF8_H

#include "keel/format.h"

/* Where the character that holds byte `place` begins. */
static inline size_t keel_utf8_start(const char *text, size_t place)
{
    while (place > 0 && ((uint8_t)text[place] & 0xC0) == 0x80) {
        place--;
    }
    return place;
}

/* Adds a character and a zero to the `length` bytes in a buffer. Returns the bytes added, which is 0 without room. */
static inline size_t keel_utf8_append(char *buffer, size_t length, size_t size, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t extra = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    if (length + extra + 1 >= size) {
        return 0;
    }
    buffer[length] = (char)(leads[extra] | character >> 6 * extra);
    for (size_t i = 1; i <= extra; i++) {
        buffer[length + i] = (char)(0x80 | (character >> 6 * (extra - i) & 0x3F));
    }
    buffer[length + extra + 1] = '\0';
    return extra + 1;
}

/* Copies up to `size` - 1 bytes of `text`, which need not end with a zero, without control characters or broken
 * UTF-8. */
static inline void keel_utf8_copy_printable(char *buffer, const char *text, size_t size)
{
    keel_format(buffer, size, "%.*s", (int)size - 1, text);
    char *kept = buffer;
    for (const char *next = buffer; *next;) {
        const char *start = next;
        uint32_t character = keel_utf8_next(&next);
        for (; character >= ' ' && character != 0x7F && character != 0xFFFD && start < next; start++) {
            *kept++ = *start;
        }
    }
    *kept = '\0';
}

#endif
