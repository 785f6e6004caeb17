#include "keel/hash.h"

#include "base/bytes.h"

#define PRIME_1 0x9E3779B185EBCA87u
#define PRIME_2 0xC2B2AE3D27D4EB4Fu
#define PRIME_3 0x165667B19E3779F9u
#define PRIME_4 0x85EBCA77C2B2AE63u
#define PRIME_5 0x27D4EB2F165667C5u

static uint64_t rotate_left(uint64_t bits, int count)
{
    return bits << count | bits >> (64 - count);
}

static uint64_t absorb(uint64_t lane, uint64_t word)
{
    return rotate_left(lane + word * PRIME_2, 31) * PRIME_1;
}

static uint64_t hash_stripes(const uint8_t *bytes, size_t stripes, uint64_t seed)
{
    uint64_t lanes[4] = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1};
    for (; stripes > 0; stripes--, bytes += 32) {
        lanes[0] = absorb(lanes[0], keel_load_u64(bytes));
        lanes[1] = absorb(lanes[1], keel_load_u64(bytes + 8));
        lanes[2] = absorb(lanes[2], keel_load_u64(bytes + 16));
        lanes[3] = absorb(lanes[3], keel_load_u64(bytes + 24));
    }
    uint64_t hash =
        rotate_left(lanes[0], 1) + rotate_left(lanes[1], 7) + rotate_left(lanes[2], 12) + rotate_left(lanes[3], 18);
    for (int i = 0; i < 4; i++) {
        hash = (hash ^ absorb(0, lanes[i])) * PRIME_1 + PRIME_4;
    }
    return hash;
}

uint64_t keel_hash(const void *bytes, size_t size, uint64_t seed)
{
    const uint8_t *data = bytes;
    uint64_t hash = (size >= 32 ? hash_stripes(data, size / 32, seed) : seed + PRIME_5) + size;
    size_t at = size - size % 32;
    for (; size - at >= 8; at += 8) {
        hash = rotate_left(hash ^ absorb(0, keel_load_u64(data + at)), 27) * PRIME_1 + PRIME_4;
    }
    for (; size - at >= 4; at += 4) {
        hash = rotate_left(hash ^ keel_load_u32(data + at) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    }
    for (; at < size; at++) {
        hash = rotate_left(hash ^ data[at] * PRIME_5, 11) * PRIME_1;
    }
    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}

static uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

uint32_t keel_hash_cell(uint32_t seed, int32_t x, int32_t y)
{
    return scramble(scramble(scramble(seed + 0x9E3779B9u) + (uint32_t)x) + (uint32_t)y * 0x9E3779B1u);
}
