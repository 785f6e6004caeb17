#include "keel/random.h"

#include "base/within_world.h"
#include "keel/math.h"

static uint32_t rotate_left(uint32_t bits, int count)
{
    return bits << count | bits >> (32 - count);
}

keel_random keel_random_stream(uint32_t seed, uint32_t stream)
{
    /* SplitMix64 spreads neighbouring seeds apart, and never gives the all-zero state. */
    keel_random random;
    uint64_t counter = (uint64_t)stream << 32 | seed;
    for (int i = 0; i < 4; i += 2) {
        counter += 0x9E3779B97F4A7C15u;
        uint64_t mixed = (counter ^ counter >> 30) * 0xBF58476D1CE4E5B9u;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
        mixed ^= mixed >> 31;
        random.words[i] = (uint32_t)mixed;
        random.words[i + 1] = (uint32_t)(mixed >> 32);
    }
    return random;
}

uint32_t keel_random_bits(keel_random *random)
{
    uint32_t *words = random->words;
    uint32_t bits = rotate_left(words[1] * 5, 7) * 9;
    uint32_t shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 11);
    return bits;
}

int32_t keel_random_below(keel_random *random, int32_t count)
{
    if (count <= 0) {
        return 0;
    }
    /* The top of a product, drawn again in the rare case that would favour some results. A stream that was left
     * zeroed gives only zeros, so the attempts are counted. */
    uint32_t range = (uint32_t)count;
    uint64_t product = (uint64_t)keel_random_bits(random) * range;
    for (int attempt = 0; (uint32_t)product < range && (uint32_t)product < (0u - range) % range && attempt < 64;
         attempt++) {
        product = (uint64_t)keel_random_bits(random) * range;
    }
    return (int32_t)(product >> 32);
}

float keel_random_unit(keel_random *random)
{
    return (float)(keel_random_bits(random) >> 8) * 0x1p-24f;
}

float keel_random_between(keel_random *random, float low, float high)
{
    return keel_finite_or_zero(keel_lerp(low, high, keel_random_unit(random)));
}

bool keel_random_chance(keel_random *random, float probability)
{
    return keel_random_unit(random) < probability;
}

void keel_random_shuffle(keel_random *random, void *items, int32_t count, size_t item_size)
{
    for (int32_t left = count; left > 1; left--) {
        uint8_t *last = (uint8_t *)items + (size_t)(left - 1) * item_size;
        uint8_t *chosen = (uint8_t *)items + (size_t)keel_random_below(random, left) * item_size;
        for (size_t i = 0; i < item_size; i++) {
            uint8_t byte = last[i];
            last[i] = chosen[i];
            chosen[i] = byte;
        }
    }
}
