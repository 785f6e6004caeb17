#include "runtime/config_text.h"

#include "runtime/utf8.h"

#include <string.h>

enum { END = 0x110000, NOT_A_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A };

static uint32_t next_unit(keel_config_reader *reader)
{
    if (reader->size - reader->at < 2) {
        reader->at = reader->size;
        return NOT_A_CHARACTER;
    }
    const uint8_t *pair = reader->bytes + reader->at;
    reader->at += 2;
    return (uint32_t)pair[!reader->big_endian] << 8 | pair[reader->big_endian];
}

static uint32_t next_wide(keel_config_reader *reader)
{
    uint32_t high = next_unit(reader);
    if (high < 0xD800 || high > 0xDFFF) {
        return high;
    }
    keel_config_reader ahead = *reader;
    uint32_t low = next_unit(&ahead);
    if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
        return NOT_A_CHARACTER;
    }
    *reader = ahead;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static uint32_t next_character(keel_config_reader *reader)
{
    size_t left = reader->size - reader->at;
    if (left == 0 || reader->wide) {
        return left == 0 ? END : next_wide(reader);
    }
    char window[5] = {0};
    memcpy(window, reader->bytes + reader->at, left < 4 ? left : 4);
    const char *cursor = window;
    uint32_t character = keel_utf8_next(&cursor);
    reader->at += character ? (size_t)(cursor - window) : 1;
    return character;
}

static uint32_t peek(keel_config_reader reader)
{
    return next_character(&reader);
}

/* What a person meant by the characters that word processors and web pages put in. 0 for one to leave out. */
static uint32_t plain(uint32_t character)
{
    switch (character) {
    case '\t':
    case '\f':
    case 0xA0:
    case 0x202F:
    case 0x3000:
        return ' ';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201C:
    case 0x201D:
        return '"';
    case 0x2013:
    case 0x2212:
        return '-';
    case BYTE_ORDER_MARK:
    case DOS_END_OF_FILE:
    case 0x200B:
        return 0;
    default:
        return character;
    }
}

static bool is_quote(uint32_t character)
{
    return character == '"' || character == '\'';
}

static keel_status read_line(keel_config_reader *reader, char *line, keel_error *error)
{
    size_t length = 0;
    uint32_t quote = 0, raw = next_character(reader);
    bool comment = false;
    line[0] = '\0';
    reader->line += reader->line < INT32_MAX;
    for (; raw != END && raw != '\n' && raw != '\r'; raw = next_character(reader)) {
        uint32_t character = plain(raw);
        if (raw == 0 || (character > 0 && character < ' ')) {
            return keel_fail(error, KEEL_MALFORMED, "this is binary data, not text; a config has 'name = value' lines");
        }
        bool word_begins = length == 0 || strchr(" =;", line[length - 1]);
        comment |= !quote && (character == '#' || (character == ';' && length == 0) ||
                              (character == '/' && word_begins && peek(*reader) == '/'));
        if (comment || character == 0 || (character == ' ' && !quote && word_begins)) {
            continue;
        }
        if (character == NOT_A_CHARACTER) {
            return keel_fail(error, KEEL_MALFORMED, "this is not UTF-8 or UTF-16 text; save the file as UTF-8");
        }
        quote = character == quote ? 0 : !quote && word_begins && is_quote(character) ? character : quote;
        size_t added = keel_utf8_append(line, length, KEEL_CONFIG_LINE_SIZE, character);
        length += added;
        if (added == 0) {
            return keel_fail(error, KEEL_LIMIT, "the line is over %d bytes; split it", KEEL_CONFIG_LINE_SIZE - 1);
        }
    }
    if (raw == '\r' && peek(*reader) == '\n') {
        next_character(reader);
    }
    while (length > 0 && line[length - 1] == ' ') {
        line[--length] = '\0';
    }
    return KEEL_OK;
}

/* What follows the magic word, or NULL if the line does not begin with it. */
static const char *after_magic(const char *line)
{
    size_t length = strcspn(line, " =");
    bool is_magic = length == strlen(KEEL_CONFIG_MAGIC) && memcmp(line, KEEL_CONFIG_MAGIC, length) == 0;
    return is_magic ? line + length + strspn(line + length, " =") : NULL;
}

static keel_status check_version(const char *text, keel_error *error)
{
    double version = 0;
    if (keel_parse_number(text, &version) && version > KEEL_CONFIG_VERSION) {
        return keel_fail(error, KEEL_UNSUPPORTED,
                         "the file is of format %.20s, newer than the %d that this build reads; update Keel", text,
                         KEEL_CONFIG_VERSION);
    }
    if (version != KEEL_CONFIG_VERSION) {
        return keel_fail(error, KEEL_MALFORMED, "'%.20s' is not a format version; write '" KEEL_CONFIG_MAGIC " %d'",
                         text, KEEL_CONFIG_VERSION);
    }
    return KEEL_OK;
}

static keel_status check(keel_config_reader *reader, keel_error *error)
{
    bool unclosed = false;
    while (reader->at < reader->size) {
        char line[KEEL_CONFIG_LINE_SIZE];
        keel_status status = read_line(reader, line, error);
        const char *word = after_magic(line);
        if (status == KEEL_OK && word && strcmp(word, "end") == 0) {
            unclosed = false;
        } else if (status == KEEL_OK && reader->at == reader->size && line[0] &&
                   strncmp(line, KEEL_CONFIG_MAGIC " end", strlen(line)) == 0) {
            unclosed = true; /* it breaks off inside one of the two marks */
        } else if (status == KEEL_OK && word) {
            unclosed = true;
            status = check_version(word, error);
        }
        if (status != KEEL_OK) {
            return status;
        }
    }
    if (unclosed) {
        return keel_fail(error, KEEL_MALFORMED,
                         "the file is cut short; get it again or, if nothing is missing, add the last line "
                         "'" KEEL_CONFIG_MAGIC " end'");
    }
    return KEEL_OK;
}

/* Without a byte order mark, UTF-16 shows in the zero halves of its first characters. */
static bool is_utf16(const keel_config_reader *reader, bool big_endian)
{
    keel_config_reader trial = {.bytes = reader->bytes, .size = reader->size, .big_endian = big_endian};
    uint32_t first = next_unit(&trial), second = next_unit(&trial);
    return first == BYTE_ORDER_MARK || (first < 0x80 && second < 0x80);
}

keel_status keel_config_open(keel_config_reader *reader, const void *bytes, size_t size, keel_error *error)
{
    *reader = (keel_config_reader){.bytes = bytes, .size = bytes ? size : 0};
    reader->big_endian = is_utf16(reader, true);
    reader->wide = reader->big_endian || is_utf16(reader, false);
    keel_status status = check(reader, error);
    if (status == KEEL_OK) {
        reader->at = 0;
        reader->line = 0;
    }
    return status;
}

bool keel_config_next_line(keel_config_reader *reader, char line[KEEL_CONFIG_LINE_SIZE])
{
    while (reader->at < reader->size && read_line(reader, line, NULL) == KEEL_OK) {
        if (!after_magic(line)) {
            return true;
        }
    }
    return false;
}

keel_status keel_config_split(char **cursor, keel_config_words *words, keel_error *error)
{
    char *text = *cursor + strspn(*cursor, " \t");
    bool equals_allowed = true;
    words->count = 0;
    for (; *text && *text != ';'; text += strspn(text, " \t")) {
        if (*text == '=' && words->count == 1 && equals_allowed) {
            equals_allowed = false;
            *text++ = '\0';
            continue;
        }
        if (words->count == KEEL_CONFIG_MAX_WORDS) {
            return keel_fail(error, KEEL_LIMIT, "there are more than %d arguments", KEEL_CONFIG_MAX_WORDS - 1);
        }
        bool quoted = is_quote((uint8_t)*text);
        char *end = quoted ? strchr(text + 1, *text) : text + strcspn(text, words->count == 0 ? " \t;=" : " \t;");
        if (!end) {
            return keel_fail(error, KEEL_MALFORMED, "the quotation %.40s is never closed; add a %c", text, *text);
        }
        words->items[words->count++] = text + quoted;
        /* A semicolon or an equals sign still has work to do, and ends the word when it is reached. */
        if (*end && *end != ';' && *end != '=') {
            *end++ = '\0';
        }
        text = end;
    }
    if (*text) {
        *text++ = '\0';
    }
    *cursor = text;
    return KEEL_OK;
}

const char *keel_config_quote_for(const char *word)
{
    if (word[0] && !strpbrk(word, " \t;#'\"") && word[0] != '/') {
        return "";
    }
    return strchr(word, '"') ? "'" : "\"";
}
