/* A tunable's range in words, for errors and listings. */
#ifndef KEEL_BASE_TUNABLE_RANGE_H
#define KEEL_BASE_TUNABLE_RANGE_H

#include "keel/tunable.h"

/* What the field allows: "0 to 400", "0 or 1", "easy, normal or hard". */
void keel_tunable_format_range(const keel_tunable_entry *entry, char *buffer, size_t size);

#endif
