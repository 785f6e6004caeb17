/* A user's program, as it was written for the first release. It sees only the public headers. */
#ifndef COMPAT_H
#define COMPAT_H

#include "keel/keel.h"

#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __FILE__, __LINE__))
#define CHECK_NEAR(actual, expected, tolerance)                                                                        \
    CHECK((actual) >= (expected) - (tolerance) && (actual) <= (expected) + (tolerance))

/* Declares `name`, a block made from a descriptor with these fields. */
#define BLOCK(type, name, ...)                                                                                         \
    const type##_desc name##_desc = {__VA_ARGS__};                                                                     \
    type *name = type##_init(allocate(type##_size(&name##_desc)), type##_size(&name##_desc), &name##_desc) /* NOLINT   \
                                                                                                            */

#define DT (1.0f / 60)

_Noreturn void fail(const char *text, const char *file, int line);

/* It lasts until the program ends. */
void *allocate(size_t size);
const void *read_file(const char *folder, const char *name, size_t *size);

void check_modules(void);
void check_media(const keel_pack *pack);

/* A small game, whose play rests on nothing that a release may change. */
extern const keel_game tally_game;

void write_player_files(const keel_pack *pack, const char *folder);
void check_player_files(const keel_pack *pack, const char *folder);
void print_player_names(void);

#endif
