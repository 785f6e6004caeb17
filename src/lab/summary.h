/* The tables that sum up a study's results. */
#ifndef KEEL_LAB_SUMMARY_H
#define KEEL_LAB_SUMMARY_H

#include "lab/results.h"
#include "lab/table.h"

typedef void keel_table_printer(keel_table *table, FILE *out);

/* "racer on bay: 1000 runs, seeds 1 to 1000", and the tunables that were set. From malloc; NULL without memory. */
char *keel_summary_title(const keel_results *results);

/* The table of outcomes, and all the others. */
void keel_summary_outcomes(const keel_results *results, keel_table_printer *print, FILE *out);
void keel_summary_details(const keel_results *results, keel_table_printer *print, FILE *out);

/* The title, then the tables as text. */
void keel_summary_print(const keel_results *results, FILE *out);

/* The game's own outcomes always; "timeout" and "crashed" only if they happened. */
bool keel_summary_shows_outcome(const keel_results *results, int32_t outcome);

#endif
