#include "keel/bit_matrix.h"

#include "world/world_grid_private.h"

#include <string.h>

struct keel_bit_matrix {
    keel_bit_matrix_desc desc;
    uint32_t words[];
};

size_t keel_bit_matrix_size(const keel_bit_matrix_desc *desc)
{
    if (!desc || desc->limit < 0 || desc->limit > KEEL_WORLD_GRID_MAX_LIMIT ||
        (desc->bits != 1 && desc->bits != 2 && desc->bits != 4 && desc->bits != 8)) {
        return 0;
    }
    size_t side = 2 * (size_t)desc->limit + 1, cells_in_word = 32 / (size_t)desc->bits;
    return sizeof(keel_bit_matrix) + (side * side + cells_in_word - 1) / cells_in_word * sizeof(uint32_t);
}

keel_bit_matrix *keel_bit_matrix_init(void *memory, size_t size, const keel_bit_matrix_desc *desc)
{
    size_t needed = keel_bit_matrix_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_bit_matrix *matrix = memset(memory, 0, needed);
    matrix->desc = *desc;
    return matrix;
}

static uint64_t first_bit(const keel_bit_matrix *matrix, keel_cell cell)
{
    int32_t limit = matrix->desc.limit, index = (cell.y + limit) * (2 * limit + 1) + cell.x + limit;
    return (uint64_t)index * (uint32_t)matrix->desc.bits;
}

static uint32_t all_flags(const keel_bit_matrix *matrix)
{
    return (1u << matrix->desc.bits) - 1;
}

uint32_t keel_bit_matrix_get(const keel_bit_matrix *matrix, keel_cell cell)
{
    if (!keel_within_limit(matrix->desc.limit, cell)) {
        return 0;
    }
    uint64_t bit = first_bit(matrix, cell);
    return matrix->words[bit / 32] >> bit % 32 & all_flags(matrix);
}

keel_status keel_bit_matrix_set(keel_bit_matrix *matrix, keel_cell cell, uint32_t flags)
{
    if (!keel_within_limit(matrix->desc.limit, cell) || flags > all_flags(matrix)) {
        return KEEL_RANGE;
    }
    uint64_t bit = first_bit(matrix, cell);
    uint32_t *word = &matrix->words[bit / 32];
    *word = (*word & ~(all_flags(matrix) << bit % 32)) | flags << bit % 32;
    return KEEL_OK;
}
