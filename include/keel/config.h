/* Tunables as a text file, one "name value" or "name = value" a line.
 *
 *     keel_tunables *registries[] = {&tunables, NULL};
 *     keel_config_read(registries, "easy.cfg", bytes, size, &error);
 *     keel_config_write(registries, buffer, sizeof buffer, &length, &error);
 *
 * docs/formats.md describes the format. */
#ifndef KEEL_CONFIG_H
#define KEEL_CONFIG_H

#include "keel/tunable.h"

KEEL_BEGIN_DECLS

/* Sets every tunable that the text names or, on any error, none. `registries` ends with NULL. `file` is only for
 * errors. The text is UTF-8 or UTF-16, and need not end with a zero. */
keel_status keel_config_read(keel_tunables *const *registries, const char *file, const void *bytes, size_t size,
                             keel_error *error);

/* Writes the tunables that differ from their initial values, as `length` bytes and then a zero. KEEL_FULL if `size` is
 * too small; KEEL_CONFIG_LINE_SIZE bytes for each tunable, and as many for the header, are always enough. */
keel_status keel_config_write(keel_tunables *const *registries, char *buffer, size_t size, size_t *length,
                              keel_error *error);

/* A line has fewer bytes than this, not counting its comment. */
enum { KEEL_CONFIG_LINE_SIZE = 256 };

KEEL_END_DECLS

#endif
