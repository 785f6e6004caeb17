#ifndef KEEL_IMPORT_MAP_BASE64_H
#define KEEL_IMPORT_MAP_BASE64_H

#include "keel/common.h"

/* The bytes, from malloc, or NULL if `text` holds anything but base64 and blanks. */
uint8_t *keel_base64_decode(const char *text, size_t *size);

#endif
