/* Arithmetic and conditions, as typed after --where: numbers, names, + - * / %, comparisons, and, or, not. */
#ifndef KEEL_LAB_EXPRESSION_H
#define KEEL_LAB_EXPRESSION_H

#include "keel/status.h"

typedef keel_status keel_name_lookup(void *user, const char *name, double *value, keel_error *error);

/* A condition gives 1 or 0. Comparisons allow for rounding, so 0.1 + 0.2 == 0.3. */
keel_status keel_evaluate(const char *text, keel_name_lookup *look_up, void *user, double *value, keel_error *error);

#endif
