/* A study's results as one self-contained page, with no script. */
#ifndef KEEL_LAB_PAGE_H
#define KEEL_LAB_PAGE_H

#include "lab/results.h"

/* `level` goes under the heat maps, and may be NULL. */
keel_status keel_page_write(const char *path, const keel_results *results, const keel_map *level, keel_error *error);

#endif
