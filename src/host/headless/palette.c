#include "host/headless/palette.h"

#include <math.h>
#include <stdlib.h>

/* One distinct colour of the picture. */
typedef struct shade {
    keel_color color;
    float weight;
    int32_t distance; /* squared, to the nearest colour chosen so far */
    uint8_t nearest;
} shade;

typedef struct census {
    shade *shades;
    uint32_t count;
    uint32_t *slots; /* a hash table of places in `shades`, plus one */
    uint32_t mask;
} census;

static shade *shade_of(census *seen, keel_color color)
{
    color = KEEL_RGB(color);
    uint32_t slot = (color * 0x9E3779B1u >> 7) & seen->mask;
    while (seen->slots[slot] && seen->shades[seen->slots[slot] - 1].color != color) {
        slot = (slot + 1) & seen->mask;
    }
    if (!seen->slots[slot]) {
        seen->shades[seen->count] = (shade){.color = color, .distance = INT32_MAX};
        seen->slots[slot] = ++seen->count;
    }
    return &seen->shades[seen->slots[slot] - 1];
}

static int32_t squared_distance(keel_color a, keel_color b)
{
    int32_t sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t difference = (int32_t)(a >> shift & 0xFF) - (int32_t)(b >> shift & 0xFF);
        sum += difference * difference;
    }
    return sum;
}

/* Each new colour is the one served worst so far. Weighing by the root of its area keeps a small vivid sprite from
 * losing out to the many shades of a sky. */
static int32_t choose_colors(census *seen, keel_color *palette)
{
    for (uint32_t i = 0; i < seen->count; i++) {
        seen->shades[i].weight = sqrtf(seen->shades[i].weight);
    }
    int32_t used = 0;
    for (const shade *worst = seen->count ? seen->shades : NULL; worst && used < KEEL_PALETTE_SIZE; used++) {
        palette[used] = worst->color;
        worst = NULL;
        float worst_error = 0;
        for (shade *each = seen->shades; each < seen->shades + seen->count; each++) {
            int32_t distance = squared_distance(each->color, palette[used]);
            if (distance < each->distance) {
                each->distance = distance;
                each->nearest = (uint8_t)used;
            }
            if ((float)each->distance * each->weight > worst_error) {
                worst_error = (float)each->distance * each->weight;
                worst = each;
            }
        }
    }
    return used;
}

int32_t keel_palette_reduce(const keel_color *pixels, size_t count, keel_color palette[KEEL_PALETTE_SIZE],
                            uint8_t *indices)
{
    size_t slots = 2;
    while (slots < 2 * count) {
        slots *= 2;
    }
    census seen = {.shades = calloc(slots / 2, sizeof(shade)),
                   .slots = calloc(slots, sizeof(uint32_t)),
                   .mask = (uint32_t)slots - 1};
    int32_t used = 0;
    if (seen.shades && seen.slots) {
        for (size_t i = 0; i < count; i++) {
            shade_of(&seen, pixels[i])->weight++;
        }
        used = choose_colors(&seen, palette);
        for (size_t i = 0; i < count; i++) {
            indices[i] = shade_of(&seen, pixels[i])->nearest;
        }
    }
    free(seen.shades);
    free(seen.slots);
    return used;
}
