#include "keel/format.h"

#include "keel/math.h"

#include <string.h>

enum { LONGEST_NAME = 63 };

static int lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool is_swap(const char *a, const char *b)
{
    return lower(a[0]) == lower(b[1]) && lower(a[1]) == lower(b[0]);
}

/* Letters changed, added, dropped or swapped with the next, ignoring case and whatever lies past LONGEST_NAME. */
static int32_t edit_distance(const char *a, const char *b)
{
    uint8_t rows[3][LONGEST_NAME + 1] = {{0}};
    int32_t i = 0, columns = 0;
    for (; columns < LONGEST_NAME && b[columns]; columns++) {
        rows[0][columns + 1] = (uint8_t)(columns + 1);
    }
    for (; i < LONGEST_NAME && a[i]; i++) {
        const uint8_t *older = rows[(i + 2) % 3], *old = rows[i % 3];
        uint8_t *row = rows[(i + 1) % 3];
        row[0] = (uint8_t)(i + 1);
        for (int32_t j = 0; j < columns; j++) {
            bool swapped = i > 0 && j > 0 && is_swap(a + i - 1, b + j - 1);
            int32_t replaced = old[j] + (lower(a[i]) != lower(b[j]));
            int32_t least = keel_min_int(replaced, keel_min_int(old[j + 1], row[j]) + 1);
            row[j + 1] = (uint8_t)(swapped ? keel_min_int(least, older[j - 1] + 1) : least);
        }
    }
    return rows[i % 3][columns];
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
