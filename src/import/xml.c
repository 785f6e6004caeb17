#include "import/xml.h"

#include <string.h>

static void explain(enum XML_Error code, keel_error *error)
{
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        keel_fail(error, KEEL_MALFORMED, "broken XML: the file ends early; save it again");
    } else if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        keel_fail(error, KEEL_LIMIT, "its entities expand past the limit; save it without them");
    } else if (code != XML_ERROR_ABORTED) {
        keel_fail(error, KEEL_MALFORMED, "broken XML: %s; mend that line, or save the file again",
                  XML_ErrorString(code));
    }
}

int32_t keel_xml_parse(XML_Parser parser, const char *text, size_t size, keel_error *error)
{
    /* XML allows no blank before the declaration, but people add them. */
    size_t blank = strspn(text, " \t\r\n");
    const char *declaration_end = blank && strncmp(text + blank, "<?xml", 5) == 0 ? strstr(text, "?>") : NULL;
    size_t skipped = declaration_end ? (size_t)(declaration_end + 2 - text) : 0;
    XML_Parse(parser, text, skipped ? (int)blank : 0, XML_FALSE);
    if (XML_Parse(parser, text + skipped, (int)(size - skipped), XML_TRUE) == XML_STATUS_OK) {
        return 0;
    }
    explain(XML_GetErrorCode(parser), error);
    return (int32_t)XML_GetCurrentLineNumber(parser);
}
