/* Seeds that people can say and type.
 *
 *     uint32_t seed = keel_seed_from_text("ember");
 *     keel_text_print(canvas, &style, 4, 4, "Seed %s", keel_seed_to_text(seed).text);   // "Seed EMBER" */
#ifndef KEEL_SEED_H
#define KEEL_SEED_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

typedef struct keel_seed_text {
    char text[12];
} keel_seed_text;

/* A number from 0 to 4294967295 is itself, and each word of up to six letters from A to Z has a seed of its own. Any
 * other text is hashed to the seed of some such word. Blanks and the case of ASCII letters do not count, and no text
 * at all gives 0. */
uint32_t keel_seed_from_text(const char *text);

/* Text that reads back as `seed`: its word in capitals if it has one, or else its number. */
keel_seed_text keel_seed_to_text(uint32_t seed);

KEEL_END_DECLS

#endif
