#include "keel/format.h"

#include <string.h>

enum { LONGEST_NAME = 63 };

static int lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

/* Levenshtein distance, ignoring case and whatever lies past LONGEST_NAME. */
static int32_t edit_distance(const char *a, const char *b)
{
    int32_t row[LONGEST_NAME + 1];
    int32_t columns = 0;
    for (row[0] = 0; columns < LONGEST_NAME && b[columns]; columns++) {
        row[columns + 1] = columns + 1;
    }
    for (int32_t i = 0; i < LONGEST_NAME && a[i]; i++) {
        int32_t diagonal = row[0]++;
        for (int32_t j = 1; j <= columns; j++) {
            int32_t replaced = diagonal + (lower(a[i]) != lower(b[j - 1]));
            int32_t skipped = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[columns];
}

void keel_suggestion_offer(keel_suggestion *suggestion, const char *name)
{
    /* "grip" more likely means "fast.grip" than some other short name, so a part counts as a near miss. */
    int32_t distance = 2 * edit_distance(suggestion->typed, name);
    if (distance > 3 && strlen(suggestion->typed) >= 3 && strstr(name, suggestion->typed)) {
        distance = 3;
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}
