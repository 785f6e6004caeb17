/* Lantern light. The targeting field already says which tiles the heroes see, so the shadows are free. */
#include "view.h"

#include "keel/noise.h"

enum { AMBIENT = 40, FULL = 255, BANDS = 12 };

static float falloff(keel_vec2 point, keel_vec2 source, float radius)
{
    return keel_max(1 - keel_vec2_distance(point, source) / radius, 0);
}

static float lantern_light(const summoner_siege *siege, keel_cell tile)
{
    float light = 0;
    for (int32_t hero = 0; hero <= siege->floor->wisp_count; hero++) {
        if (keel_vision_field_sees(siege->fields->targeting, hero, tile)) {
            float strength = hero > 0 ? 1.05f : siege->state->phase == PHASE_LOST ? 0.3f : 1.35f;
            keel_vec2 source = siege->fields->bodies[hero].position;
            light =
                keel_max(light, strength * falloff(summoner_center_of(tile), source, SUMMONER_SIGHT * SUMMONER_TILE));
        }
    }
    return light;
}

static float daylight(const summoner_siege *siege)
{
    float dawn = siege->floor->dawn, seconds = (float)siege->tick / SUMMONER_TICK_RATE;
    return dawn > 0 ? keel_clamp(0.3f + 0.3f * seconds / dawn + keel_max(seconds - dawn, 0), 0, 1) : 0;
}

static int32_t wanted_light(const summoner_siege *siege, const summoner_view *view, keel_cell tile)
{
    const summoner_floor *floor = siege->floor;
    keel_vec2 center = summoner_center_of(tile);
    float drift = (float)(siege->tick % 30000) * 0.17f;
    float flicker = 1 + 0.25f * keel_noise(1, (keel_vec2){center.x / 90 + drift, center.y / 90});
    float light = keel_max(flicker * floor->look->glow[tile.y * floor->width + tile.x] / FULL, daylight(siege));
    light += lantern_light(siege, tile) * (1 - light);
    for (const summoner_flare *flare = view->flares; flare < view->flares + MAX_FLARES; flare++) {
        light += flare->strength > 0 ? 1.5f * flare->strength * falloff(center, flare->position, 72) : 0;
    }
    if (siege->state->phase == PHASE_OPEN) {
        light += falloff(center, summoner_center_of(floor->exit), 56);
    }
    return keel_clamp_int(AMBIENT + keel_round_to_int(light * (FULL - AMBIENT)), AMBIENT, FULL);
}

/* Each tile eases towards its light, or shadows would jump as a hero changes tile. */
void summoner_step_light(const summoner_siege *siege, summoner_view *view, bool at_once)
{
    keel_camera camera = keel_follow_camera(&view->follow, 1);
    keel_region tiles = keel_region_intersect(summoner_tiles_in_view(&camera),
                                              (keel_region){0, 0, siege->floor->width, siege->floor->height});
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            uint8_t *light = &view->light[y * siege->floor->width + x];
            int32_t change = wanted_light(siege, view, (keel_cell){x, y}) - *light;
            *light = (uint8_t)(*light + (at_once || *light == 0 ? change : change / (change > 0 ? 2 : 4)));
        }
    }
}

static int32_t light_at(const summoner_painter *painter, int32_t x, int32_t y)
{
    const summoner_floor *floor = painter->siege.floor;
    return painter->view
        ->light[keel_clamp_int(y, 0, floor->height - 1) * floor->width + keel_clamp_int(x, 0, floor->width - 1)];
}

/* Multiplies byte by byte. Given a constant count, compilers do it with vector instructions. */
static inline void shade(uint8_t *restrict pixels, const uint8_t *restrict shades, int32_t count)
{
    for (int32_t i = 0; i < count * (int32_t)sizeof(keel_color); i++) {
        pixels[i] = (uint8_t)((uint16_t)(pixels[i] * (shades[i] + 1)) >> 8);
    }
}

/* One row of a square in dithered bands, from its light at each end, times SUMMONER_TILE. */
static void band_row(keel_color shades[SUMMONER_TILE], int32_t left, int32_t right, int32_t parity,
                     const keel_color bands[BANDS + 1])
{
    static const uint8_t dither[2][2] = {{80, 144}, {176, 112}};
    uint32_t slope = (uint32_t)((right - left) * BANDS), start = (uint32_t)(left * SUMMONER_TILE * BANDS);
    uint32_t even = start + dither[parity][0] * 256U, odd = start + dither[parity][1] * 256U + slope;
    for (int32_t x = 0; x < SUMMONER_TILE; x += 2, even += 2 * slope, odd += 2 * slope) {
        shades[x] = bands[even >> 16];
        shades[x + 1] = bands[odd >> 16];
    }
}

/* Shades the square between the centres of four tiles. */
static void shade_square(const summoner_painter *painter, keel_cell tile, const keel_color bands[BANDS + 1])
{
    keel_canvas *canvas = painter->canvas;
    keel_vec2 corner = summoner_on_screen(painter, summoner_center_of(tile));
    keel_cell origin = {keel_round_to_int(corner.x), keel_round_to_int(corner.y)};
    keel_region part =
        keel_region_intersect((keel_region){origin.x, origin.y, SUMMONER_TILE, SUMMONER_TILE}, canvas->clip);
    int32_t left = light_at(painter, tile.x, tile.y), left_fall = light_at(painter, tile.x, tile.y + 1) - left;
    int32_t right = light_at(painter, tile.x + 1, tile.y),
            right_fall = light_at(painter, tile.x + 1, tile.y + 1) - right;
    keel_color rows[2][SUMMONER_TILE];
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        int32_t down = y - origin.y;
        keel_color *shades = rows[down & 1];
        if (y < part.y + 2 || left_fall != 0 || right_fall != 0) { /* in even darkness, two rows serve for all */
            band_row(shades, left * SUMMONER_TILE + left_fall * down, right * SUMMONER_TILE + right_fall * down,
                     down & 1, bands);
        }
        uint8_t *pixels = canvas->pixels + (ptrdiff_t)y * canvas->stride + part.x * (ptrdiff_t)sizeof(keel_color);
        if (part.width == SUMMONER_TILE) {
            shade(pixels, (const uint8_t *)shades, SUMMONER_TILE);
        } else if (part.width > 0) {
            shade(pixels, (const uint8_t *)&shades[part.x - origin.x], part.width);
        }
    }
}

void summoner_draw_light(const summoner_painter *painter)
{
    if (painter->mono) {
        return;
    }
    /* Red fades first and blue last, so shadows are cold and light is warm. */
    keel_color bands[BANDS + 1];
    for (int32_t band = 0; band <= BANDS; band++) {
        bands[band] = keel_color_lerp(KEEL_RGB(0x2B356F), KEEL_RGB(0xFFF5DD), (float)band / BANDS);
    }
    for (int32_t i = 0; i < painter->tiles.width * painter->tiles.height; i++) {
        keel_cell tile = {painter->tiles.x + i % painter->tiles.width, painter->tiles.y + i / painter->tiles.width};
        shade_square(painter, tile, bands);
    }
}
