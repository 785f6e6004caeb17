/* Hashes for comparing states, checking files and seeding cells. None resists an attacker.
 *
 *     bool same = keel_hash(&mine, sizeof mine, 0) == theirs;
 *     bool has_reed = keel_hash_cell(seed, x, y) % 8 == 0; */
#ifndef KEEL_HASH_H
#define KEEL_HASH_H

#include "keel/common.h"

KEEL_BEGIN_DECLS

/* XXH64. To hash several blocks, pass each result as the next seed. */
uint64_t keel_hash(const void *bytes, size_t size, uint64_t seed);

/* Random bits that belong to one cell of a grid. */
uint32_t keel_hash_cell(uint32_t seed, int32_t x, int32_t y);

KEEL_END_DECLS

#endif
