#include "import/xml.h"

#include "import/buffer.h"

#include <string.h>

enum { ATTRIBUTE_LIMIT = 1000, DEFAULTS_LIMIT = 1024 };

static void explain(enum XML_Error code, keel_error *error)
{
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        keel_fail(error, KEEL_MALFORMED, "broken XML: the file ends early; save it again");
    } else if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        keel_fail(error, KEEL_LIMIT, "its entities expand past the limit; save it without them");
    } else if (code == XML_ERROR_NO_MEMORY) {
        keel_fail_memory(error);
    } else if (code != XML_ERROR_ABORTED) {
        keel_fail(error, KEEL_MALFORMED, "broken XML: %s; mend that line, or save the file again",
                  XML_ErrorString(code));
    }
}

/* Expat takes in a whole tag before any handler can stop it, which is seconds for one of millions of attributes. So
 * the quoted values in each tag are counted first. No value holds a "<", which bounds the harm of a stray quote.
 * Returns the line on which a tag has too many, or 0. */
static int32_t find_crowded_tag(const char *text, size_t size)
{
    int32_t line = 1, tag_line = 0, values = 0;
    char quote = 0;
    for (size_t i = 0; i < size; i++) {
        char letter = text[i];
        line += letter == '\n';
        if (letter == '<') {
            bool is_tag = text[i + 1] != '!' && text[i + 1] != '?';
            tag_line = is_tag ? line : 0;
            values = 0;
            quote = 0;
        } else if (letter == quote) {
            quote = 0;
        } else if (tag_line && !quote && letter == '>') {
            tag_line = 0;
        } else if (tag_line && !quote && (letter == '"' || letter == '\'')) {
            quote = letter;
            if (++values > ATTRIBUTE_LIMIT) {
                return tag_line;
            }
        }
    }
    return 0;
}

/* What a DOCTYPE says of attributes is applied to every element, so it multiplies as an entity does. Returns the line
 * on which there is too much of it, or 0. */
static int32_t find_excess_defaults(const char *text)
{
    size_t total = 0;
    for (const char *list = text; (list = strstr(list, "<!ATTLIST")); list++) {
        total += strcspn(list + 1, "<");
        if (total > DEFAULTS_LIMIT) {
            int32_t line = 1;
            for (; text < list; text++) {
                line += *text == '\n';
            }
            return line;
        }
    }
    return 0;
}

int32_t keel_xml_parse(XML_Parser parser, const char *text, size_t size, keel_error *error)
{
    int32_t excess = find_excess_defaults(text);
    if (excess) {
        keel_fail(error, KEEL_LIMIT, "its ATTLIST declarations are past the limit of %d bytes; remove them",
                  DEFAULTS_LIMIT);
        return excess;
    }
    int32_t crowded = find_crowded_tag(text, size);
    if (crowded) {
        keel_fail(error, KEEL_LIMIT, "an element is past the limit of %d attributes; remove some", ATTRIBUTE_LIMIT);
        return crowded;
    }
    /* XML allows no blank before the declaration, but people add them. */
    size_t blank = strspn(text, " \t\r\n");
    const char *declaration_end = blank && strncmp(text + blank, "<?xml", 5) == 0 ? strstr(text, "?>") : NULL;
    size_t skipped = declaration_end ? (size_t)(declaration_end + 2 - text) : 0;
    if (XML_Parse(parser, text, skipped ? (int)blank : 0, XML_FALSE) == XML_STATUS_OK &&
        XML_Parse(parser, text + skipped, (int)(size - skipped), XML_TRUE) == XML_STATUS_OK) {
        return 0;
    }
    explain(XML_GetErrorCode(parser), error);
    return (int32_t)XML_GetCurrentLineNumber(parser);
}
