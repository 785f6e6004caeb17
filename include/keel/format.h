/* Numbers to text and back, the same in every locale and on every target, with no allocation.
 *
 *     char label[32];
 *     keel_format(label, sizeof label, "lap %d  %.2f", lap, seconds); */
#ifndef KEEL_FORMAT_H
#define KEEL_FORMAT_H

#include "keel/common.h"

#include <stdarg.h>

KEEL_BEGIN_DECLS

/* Like snprintf, for %d %u %x %X (with l, ll or z), %c, %s, %f, %g and %%, with the flags - + 0, width and precision.
 * %g prints the fewest digits that read back as the same float. Text that does not fit is cut between characters.
 * Returns the length written. */
size_t keel_format(char *buffer, size_t size, const char *format, ...) KEEL_PRINTF(3);
size_t keel_format_list(char *buffer, size_t size, const char *format, va_list arguments);

/* A short text by value, for a caption or a name in a save: `keel_label_of("%s.lap", level).text`. Unless the label is
 * kept in a variable, its text lasts only to the end of the statement. */
typedef struct keel_label {
    char text[128];
} keel_label;

keel_label keel_label_of(const char *format, ...) KEEL_PRINTF(1);

/* Minutes and seconds, such as "1:02.35", rounded to 0 to 3 `decimals`. It stops at "0:00" and "999:59". */
keel_label keel_label_of_time(float seconds, int32_t decimals);

/* A rating: `earned` stars, then a dot for each up to `most`, which stops at 10. The built-in fonts have both marks. */
keel_label keel_label_of_stars(int32_t earned, int32_t most);

/* Reads a decimal number such as -1.5e3, with blanks allowed around it. False for anything else, and for a number
 * too large for a float. */
bool keel_parse_number(const char *text, double *number);

/* Decodes the character at `*text` and steps past it. Gives 0, without stepping, at the end, and U+FFFD for each byte
 * that is not valid UTF-8. */
uint32_t keel_utf8_next(const char **text);

/* Finds the real name nearest to a mistyped one: set `typed`, offer every real name, then read `nearest`, which
 * stays NULL if none was offered. */
typedef struct keel_suggestion {
    const char *typed;
    const char *nearest;
    int32_t distance;
} keel_suggestion;

void keel_suggestion_offer(keel_suggestion *suggestion, const char *name);

KEEL_END_DECLS

#endif
