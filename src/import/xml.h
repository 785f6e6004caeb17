/* What the readers of XML share. */
#ifndef KEEL_IMPORT_XML_H
#define KEEL_IMPORT_XML_H

#include "keel/status.h"

#include <expat.h>

/* Parses text that is UTF-8 by now, whatever it declares. A handler that stops the parser fills `error` first, and
 * any other fault is explained there. Returns the line of the fault, or 0. */
int32_t keel_xml_parse(XML_Parser parser, const char *text, size_t size, keel_error *error);

#endif
