/* A few flags for each cell of a keel/world_grid.h, kept apart from it. The ids then never change, and only these bits
 * need be a game's state.
 *
 *     enum { VISITED = 1, LOOTED = 2 };
 *     keel_bit_matrix_desc desc = {.limit = 250, .bits = 2};
 *     size_t size = keel_bit_matrix_size(&desc);
 *     keel_bit_matrix *flags = keel_bit_matrix_init(malloc(size), size, &desc);
 *     keel_bit_matrix_set(flags, cell, keel_bit_matrix_get(flags, cell) | VISITED); */
#ifndef KEEL_BIT_MATRIX_H
#define KEEL_BIT_MATRIX_H

#include "keel/math.h"
#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_bit_matrix keel_bit_matrix;

typedef struct keel_bit_matrix_desc {
    int32_t limit; /* as a world grid's */
    int32_t bits;  /* for each cell: 1, 2, 4 or 8 */
} keel_bit_matrix_desc;

/* A multiple of four; 0 if `desc` is invalid. */
size_t keel_bit_matrix_size(const keel_bit_matrix_desc *desc);
/* All flags start clear. NULL if `desc` is invalid or the memory is missing or too small. It holds no pointers. */
keel_bit_matrix *keel_bit_matrix_init(void *memory, size_t size, const keel_bit_matrix_desc *desc);

/* 0 beyond the limit. */
uint32_t keel_bit_matrix_get(const keel_bit_matrix *matrix, keel_cell cell);
/* Replaces the cell's flags. KEEL_RANGE for a cell beyond the limit, or flags that do not fit in its bits. */
keel_status keel_bit_matrix_set(keel_bit_matrix *matrix, keel_cell cell, uint32_t flags);

KEEL_END_DECLS

#endif
