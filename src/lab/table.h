/* A table that is filled once and printed as text or as HTML. Start with {.columns = N}; the first row is the head. */
#ifndef KEEL_LAB_TABLE_H
#define KEEL_LAB_TABLE_H

#include "import/buffer.h"
#include "lab/statistics.h"

#include <stdio.h>

enum { KEEL_TABLE_MAX_COLUMNS = 64, KEEL_FIGURE_SIZE = 32 };

typedef struct keel_table {
    const char *title;
    int32_t columns;
    uint64_t left_aligned; /* a bit for each column */
    keel_buffer cells;     /* each ends with a zero */
    int64_t cell_count;
} keel_table;

void keel_table_add(keel_table *table, const char *format, ...) KEEL_PRINTF(2);

/* With about four significant digits, or "-" for NaN. */
void keel_table_add_number(keel_table *table, double value);

/* "34.2% (31.3 to 37.2)" for a rate, and "29.41 (29.35 to 29.47)" for anything else. */
void keel_table_add_rate(keel_table *table, keel_estimate rate, bool is_change);
void keel_table_add_estimate(keel_table *table, keel_estimate estimate);

/* Both empty the table, and print nothing for one with only a head. */
void keel_table_print(keel_table *table, FILE *out);
void keel_table_print_html(keel_table *table, FILE *out);

/* What keel_table_add_number would add. Returns `text`. */
const char *keel_figure(char text[KEEL_FIGURE_SIZE], double value);

/* Writes `text` so that it stays text, in an element or a quoted attribute. */
void keel_html_text(FILE *out, const char *text);
void keel_html_base64(FILE *out, const uint8_t *bytes, size_t size);

#endif
