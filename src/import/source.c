#include "import/source.h"

#include "import/buffer.h"
#include "keel/format.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void keel_import_warn(const keel_importer *importer, const char *path, int32_t line, const char *format, ...)
{
    if (!importer || !importer->warn) {
        return;
    }
    keel_error warning = {0};
    va_list arguments;
    va_start(arguments, format);
    keel_format_list(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    keel_error_locate(&warning, path, line);
    importer->warn(importer->user, warning.message);
}

void keel_import_depend(const keel_importer *importer, const char *path)
{
    if (importer && importer->depend) {
        importer->depend(importer->user, path);
    }
}

uint8_t *keel_import_read(const keel_importer *importer, const char *path, size_t *size, keel_error *error)
{
    keel_import_depend(importer, path);
    return keel_file_read(path, KEEL_IMPORT_FILE_LIMIT, size, error);
}

static void add_character(keel_buffer *text, uint32_t character)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(leads[tail] | character >> 6 * tail)};
    for (int i = 1; i <= tail; i++) {
        bytes[i] = (uint8_t)(0x80 | (character >> 6 * (tail - i) & 0x3F));
    }
    keel_buffer_add(text, bytes, (size_t)tail + 1);
}

static void add_utf16(keel_buffer *text, const uint8_t *bytes, size_t size, bool big_endian)
{
    uint32_t high_half = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if ((unit & 0xFC00) == 0xDC00) {
            add_character(text, high_half ? 0x10000 + ((high_half & 0x3FF) << 10 | (unit & 0x3FF)) : 0xFFFD);
        } else if ((unit & 0xFC00) != 0xD800) {
            add_character(text, unit);
        }
        high_half = (unit & 0xFC00) == 0xD800 ? unit : 0;
    }
}

static void add_windows_1252(keel_buffer *text, const uint8_t *bytes, size_t size)
{
    /* It differs from Latin-1 only from 0x80 to 0x9F. */
    static const uint16_t extras[32] = {0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                        0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                        0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                        0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    for (size_t i = 0; i < size; i++) {
        add_character(text, (bytes[i] & 0xE0) == 0x80 ? extras[bytes[i] & 0x1F] : bytes[i]);
    }
}

static bool is_utf8(const char *text)
{
    while (*text) {
        const char *start = text;
        if ((uint8_t)*text < 0x80) {
            text++;
        } else if (keel_utf8_next(&text) == 0xFFFD && strncmp(start, "\xEF\xBF\xBD", 3) != 0) {
            return false;
        }
    }
    return true;
}

/* Finds NAME in <?xml ... encoding="NAME"?>. False if there is none, or it is one that the bytes themselves show. */
static bool declares_encoding(const char *text, char name[static 40])
{
    char declaration[128];
    keel_format(declaration, sizeof declaration, "%.*s", (int)strcspn(text, ">"), text);
    const char *found = strncmp(declaration, "<?xml", 5) == 0 ? strstr(declaration, "encoding") : NULL;
    if (!found) {
        return false;
    }
    found += strlen("encoding");
    found += strspn(found, " \t\r\n=\"'");
    keel_format(name, 40, "%.*s", (int)strcspn(found, "\"'/"), found);
    return name[0] && strncasecmp(name, "utf", 3) != 0;
}

static bool add_converted(keel_buffer *text, uint8_t *bytes, size_t size, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = (char *)bytes;
    for (size_t before = 0; size > 0 && size != before;) {
        char block[4096], *to = block;
        size_t room = sizeof block;
        before = size;
        iconv(converter, &from, &size, &to, &room);
        keel_buffer_add(text, block, sizeof block - room);
    }
    iconv_close(converter);
    return size == 0;
}

char *keel_import_read_text(const keel_importer *importer, const char *path, size_t *size, keel_error *error)
{
    uint8_t *bytes = keel_import_read(importer, path, size, error);
    return bytes ? keel_import_decode_text(bytes, path, size, error) : NULL;
}

char *keel_import_decode_text(uint8_t *bytes, const char *path, size_t *size, keel_error *error)
{
    keel_buffer text = {0};
    char encoding[40];
    /* Without a mark, UTF-16 shows by the zero half of a first character in ASCII. */
    if (*size >= 2 && (bytes[0] == 0xFF ? bytes[1] == 0xFE : bytes[0] && !bytes[1])) {
        add_utf16(&text, bytes, *size, false);
    } else if (*size >= 2 && (bytes[0] == 0xFE ? bytes[1] == 0xFF : !bytes[0] && bytes[1])) {
        add_utf16(&text, bytes, *size, true);
    } else if (!is_utf8((const char *)bytes)) {
        if (!declares_encoding((const char *)bytes, encoding) || !add_converted(&text, bytes, *size, encoding)) {
            text.size = 0;
            add_windows_1252(&text, bytes, *size);
        }
    } else {
        text = (keel_buffer){.bytes = bytes, .size = *size, .capacity = *size + 1};
        bytes = NULL;
    }
    free(bytes);
    if (text.size >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0) {
        text.size -= 3;
        memmove(text.bytes, text.bytes + 3, text.size);
    }
    *size = text.size;
    char *result = keel_buffer_take(&text, error);
    if (!result) {
        keel_error_locate(error, path, 0);
    }
    return result;
}
