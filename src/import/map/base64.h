#ifndef KEEL_IMPORT_MAP_BASE64_H
#define KEEL_IMPORT_MAP_BASE64_H

#include "keel/common.h"

/* Enough bytes for what the text decodes to. */
size_t keel_base64_room(const char *text);

/* Skips blanks and padding. False if the text is not base64. */
bool keel_base64_decode(const char *text, uint8_t *bytes, size_t *size);

#endif
