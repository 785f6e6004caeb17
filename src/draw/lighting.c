/* No rays are cast. Each quadrant of a light is swept outwards, and a sample sees as much of the light as the two
 * samples that lie towards it do, blended by direction. That costs the same with any number of walls, and the blending
 * is what softens a shadow with distance. */
#include "draw/lighting_private.h"

#include "draw/color.h"
#include "world/walls_private.h"

#include <math.h>
#include <string.h>

#define FARTHEST 1.6e7f /* pixels from the origin, where floats still count whole ones */

/* Shares, and distances in samples, are fixed-point in the inner loops. */
enum { SHIFT = 12, ONE = 1 << SHIFT };
enum {
    SEEP = ONE * 5 / 8,  /* the share of light that goes one sample further into a wall */
    FAINTEST = ONE / 256 /* less is darkness */
};

enum { MOST_SIDE = 8192, BORDER = 24 /* pixels of samples beyond the canvas, both sides together */ };

/* A light's samples along one axis, in one direction. */
typedef struct ray {
    int32_t start, step; /* in the light map */
    float offset;        /* from the light to the first, in samples */
    int32_t hidden;      /* how many come before the map begins */
    int32_t count;       /* how many come before the light or the map ends */
} ray;

/* How far along a row of a quadrant, in samples, things hold. */
typedef struct extent {
    int32_t open;  /* there is no wall before this */
    int32_t clear; /* all before this see the whole light */
    int32_t lit;   /* none from here on sees any */
} extent;

typedef struct lamp {
    keel_vec2 position; /* in the light map, where samples are at whole numbers */
    float radius;
    uint32_t levels[3];
    const keel_walls *walls;
} lamp;

static int32_t samples_along(int32_t pixels)
{
    return (pixels + BORDER) / KEEL_LIGHT_STEP + 1;
}

static int32_t channels_of(keel_canvas_format format)
{
    return format == KEEL_CANVAS_MONO ? 1 : 3;
}

size_t keel_lighting_size(const keel_lighting_desc *desc)
{
    if (!desc || desc->width < 1 || desc->width > MOST_SIDE || desc->height < 1 || desc->height > MOST_SIDE ||
        (desc->format != KEEL_CANVAS_MONO && desc->format != KEEL_CANVAS_COLOR)) {
        return 0;
    }
    int32_t levels = samples_along(desc->width) * samples_along(desc->height) * channels_of(desc->format);
    return sizeof(keel_lighting) + (size_t)levels * sizeof(uint16_t);
}

keel_lighting *keel_lighting_init(void *memory, size_t size, const keel_lighting_desc *desc)
{
    size_t needed = keel_lighting_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_lighting *lighting = memset(memory, 0, needed);
    lighting->desc = *desc;
    lighting->columns = samples_along(desc->width);
    lighting->rows = samples_along(desc->height);
    lighting->channels = channels_of(desc->format);
    lighting->zoom = 1;
    lighting->first = (keel_cell){-2, -2};
    lighting->inset = (keel_cell){2 * KEEL_LIGHT_STEP, 2 * KEEL_LIGHT_STEP};
    return lighting;
}

static float level_of(const keel_lighting *lighting, keel_color color, int32_t channel)
{
    uint32_t byte = lighting->channels == 1 ? keel_brightness(color) : color >> (16 - 8 * channel) & 0xFF;
    return (float)(byte + (byte >> 7));
}

/* `origin` is the pixel at which the world's origin shows. */
static void place_axis(float origin, int32_t *first, int32_t *inset)
{
    int32_t scroll = -keel_round_to_int(keel_clamp(origin, -FARTHEST, FARTHEST));
    *inset = 8 + (scroll & 7);
    *first = (scroll - *inset) / KEEL_LIGHT_STEP;
}

keel_status keel_lighting_begin(keel_lighting *lighting, const keel_camera *camera, keel_color ambient)
{
    keel_camera upright = camera ? *camera : (keel_camera){.zoom = 1};
    bool turned = upright.angle != 0;
    upright.angle = 0;
    keel_projection projection = keel_camera_projection(&upright);
    keel_vec2 origin = keel_project_to_pixel(&projection, (keel_vec2){0, 0});
    lighting->zoom = projection.turn.x;
    place_axis(origin.x, &lighting->first.x, &lighting->inset.x);
    place_axis(origin.y, &lighting->first.y, &lighting->inset.y);

    size_t filled = (size_t)lighting->channels, total = filled * (size_t)lighting->columns * (size_t)lighting->rows;
    for (int32_t channel = 0; channel < lighting->channels; channel++) {
        lighting->levels[channel] = (uint16_t)level_of(lighting, ambient, channel);
    }
    for (; filled < total; filled *= 2) {
        size_t more = filled < total - filled ? filled : total - filled;
        memcpy(lighting->levels + filled, lighting->levels, more * sizeof(uint16_t));
    }
    return turned ? KEEL_UNSUPPORTED : KEEL_OK;
}

static keel_vec2 to_samples(const keel_lighting *lighting, keel_vec2 point)
{
    float scale = lighting->zoom / KEEL_LIGHT_STEP;
    return (keel_vec2){point.x * scale - (float)lighting->first.x - 0.5f,
                       point.y * scale - (float)lighting->first.y - 0.5f};
}

static int32_t tile_of(const keel_lighting *lighting, const keel_walls *walls, int32_t sample_from_origin)
{
    return keel_floor_to_int(((float)sample_from_origin + 0.5f) * KEEL_LIGHT_STEP / lighting->zoom / walls->tile_size);
}

static ray ray_from(float position, float radius, int32_t step, int32_t samples)
{
    ray line = {.start = keel_floor_to_int(position) + (step > 0), .step = step};
    line.offset = fabsf((float)line.start - position);
    line.hidden = keel_max_int(step > 0 ? -line.start : line.start - (samples - 1), 0);
    line.count =
        keel_min_int(keel_floor_to_int(radius - line.offset) + 1, step > 0 ? samples - line.start : line.start + 1);
    return line;
}

/* Returns how many samples come before the first wall. */
static int32_t find_walls(keel_lighting *lighting, const keel_walls *walls, int32_t tile_row, int32_t count)
{
    const int32_t *columns = lighting->tile_columns;
    int32_t open = count;
    for (int32_t i = 0; i < count;) {
        int32_t column = columns[i];
        bool solid = walls->is_solid(walls->user, (keel_cell){column, tile_row});
        open = solid ? keel_min_int(open, i) : open;
        do {
            lighting->solid[i++] = solid;
        } while (i < count && columns[i] == column);
    }
    return open;
}

/* What a wall sees is kept negative. It passes some of that on to more wall, and none to open floor. */
static int32_t seep(int32_t seen)
{
    return seen >= 0 ? seen : -seen * SEEP >> SHIFT;
}

/* What a sample sees, given the two that lie towards the light: `slant` of the way from the straight one to the
 * diagonal one. */
static inline int32_t blend(int32_t straight, int32_t diagonal, uint32_t slant, bool solid)
{
    straight = solid ? seep(straight) : keel_max_int(straight, 0);
    diagonal = solid ? seep(diagonal) : keel_max_int(diagonal, 0);
    int32_t seen = (straight * ONE + (diagonal - straight) * (int32_t)slant) >> SHIFT;
    return seen < FAINTEST ? 0 : (solid ? -seen : seen);
}

/* Turns `seen` from the row before into this one, `down` from the light. Nearer than the diagonal, light comes from
 * the row before, and beyond it from along this one. In the first row it all comes along. */
static void sweep_row(keel_lighting *lighting, uint32_t offset, uint32_t down, int32_t count, extent *reach)
{
    int32_t *seen = lighting->seen, i = keel_min_int(keel_min_int(reach->clear, reach->open), count);
    int32_t diagonal = i > 0 ? ONE : seen[0], beside = diagonal;
    uint32_t along = offset + (uint32_t)i * ONE;
    reach->clear = i;
    for (int32_t end = keel_min_int(reach->lit + 1, count); i < end && along < down; i++, along += ONE) {
        beside = blend(seen[i], diagonal, along * ONE / down, lighting->solid[i]);
        diagonal = seen[i];
        seen[i] = beside;
    }
    for (int32_t lit = reach->lit; i < count && (i <= lit || beside != 0); i++, along += ONE) {
        beside = blend(beside, diagonal, down * ONE / (along | 1), lighting->solid[i]);
        diagonal = seen[i];
        seen[i] = beside;
    }
    while (i > 0 && seen[i - 1] == 0) {
        i--;
    }
    reach->lit = i;
}

/* One channel of one row. Falloff is the square of a quadratic, which takes two adds a sample. */
static void shine_row(uint16_t *levels, ptrdiff_t stride, const int32_t *seen, int32_t count, const int32_t curve[3],
                      uint32_t level)
{
    int32_t nearness = curve[0], slope = curve[1], bend = curve[2];
    for (ptrdiff_t i = 0; i < count; i++) {
        int32_t root = nearness >> SHIFT;
        uint32_t share = (uint32_t)((root * root >> SHIFT) * (seen[i] < 0 ? -seen[i] : seen[i])) >> SHIFT;
        uint32_t sum = levels[i * stride] + (share * level >> SHIFT);
        levels[i * stride] = (uint16_t)(sum < KEEL_LIGHT_MOST ? sum : KEEL_LIGHT_MOST);
        nearness -= slope;
        slope += bend;
    }
}

static void shine_channels(keel_lighting *lighting, const lamp *source, const ray *across, int32_t row, float down,
                           int32_t count)
{
    const float whole = (float)ONE * ONE, fall = whole / (source->radius * source->radius);
    float along = across->offset + (float)across->hidden;
    const int32_t curve[3] = {(int32_t)(whole - (down * down + along * along) * fall),
                              (int32_t)((2 * along + 1) * fall), (int32_t)(2 * fall)};
    int32_t channels = lighting->channels, column = across->start + across->hidden * across->step;
    for (int32_t channel = 0; channel < channels; channel++) {
        shine_row(&lighting->levels[(row * lighting->columns + column) * channels + channel],
                  (ptrdiff_t)across->step * channels, &lighting->seen[across->hidden], count - across->hidden, curve,
                  source->levels[channel]);
    }
}

static void shine_quadrant(keel_lighting *lighting, const lamp *source, const ray *across, const ray *downward)
{
    extent reach = {across->count, across->count, across->count};
    for (int32_t i = 0; i < across->count; i++) {
        lighting->seen[i] = ONE;
    }
    for (int32_t j = 0, tile_row = 0; j < downward->count && reach.lit > 0; j++) {
        int32_t row = downward->start + j * downward->step;
        float down = downward->offset + (float)j;
        float half_chord = sqrtf(keel_max(source->radius * source->radius - down * down, 0));
        int32_t count = keel_min_int((int32_t)(half_chord - across->offset + 1), across->count);
        if (source->walls) {
            int32_t tile_row_before = tile_row;
            tile_row = tile_of(lighting, source->walls, lighting->first.y + row);
            if (j == 0 || tile_row != tile_row_before) {
                reach.open = find_walls(lighting, source->walls, tile_row, count);
            }
            sweep_row(lighting, (uint32_t)(across->offset * ONE), j == 0 ? 0 : (uint32_t)(down * ONE), count, &reach);
            count = reach.lit;
        }
        if (j >= downward->hidden && count > across->hidden) {
            shine_channels(lighting, source, across, row, down, count);
        }
    }
}

static void shine_half(keel_lighting *lighting, const lamp *source, int32_t side)
{
    ray across = ray_from(source->position.x, source->radius, side, lighting->columns);
    if (across.hidden >= across.count) {
        return;
    }
    for (int32_t i = 0; source->walls && i < across.count; i++) {
        lighting->tile_columns[i] = tile_of(lighting, source->walls, lighting->first.x + across.start + i * side);
    }
    for (int32_t step = -1; step <= 1; step += 2) {
        ray downward = ray_from(source->position.y, source->radius, step, lighting->rows);
        if (downward.hidden < downward.count) {
            shine_quadrant(lighting, source, &across, &downward);
        }
    }
}

void keel_lighting_add(keel_lighting *lighting, const keel_light *light, const keel_walls *walls)
{
    lamp source = {.position = to_samples(lighting, light->position),
                   .radius = keel_clamp(light->radius * lighting->zoom, 0, KEEL_LIGHT_MAX_RADIUS) / KEEL_LIGHT_STEP,
                   .walls = keel_walls_exist(walls) ? walls : NULL};
    keel_rect reached = {{-source.radius, -source.radius},
                         {(float)lighting->columns + source.radius, (float)lighting->rows + source.radius}};
    if (source.radius < 0.5f || !(light->strength > 0) || !keel_rect_contains(reached, source.position)) {
        return;
    }
    for (int32_t channel = 0; channel < lighting->channels; channel++) {
        source.levels[channel] = (uint32_t)(level_of(lighting, light->color, channel) * keel_min(light->strength, 4));
    }
    shine_half(lighting, &source, -1);
    shine_half(lighting, &source, 1);
}

static uint32_t byte_of(uint32_t level)
{
    return level >= KEEL_LIGHT_FULL ? 0xFF : level - (level >> 7);
}

keel_color keel_lighting_at(const keel_lighting *lighting, keel_vec2 point)
{
    keel_vec2 sample = to_samples(lighting, point);
    int32_t column = keel_round_to_int(sample.x), row = keel_round_to_int(sample.y);
    if (column < 0 || column >= lighting->columns || row < 0 || row >= lighting->rows) {
        return KEEL_BLACK;
    }
    const uint16_t *levels = keel_lighting_row(lighting, row) + (ptrdiff_t)column * lighting->channels;
    if (lighting->channels == 1) {
        return KEEL_BLACK | byte_of(levels[0]) * 0x010101;
    }
    return KEEL_BLACK | byte_of(levels[0]) << 16 | byte_of(levels[1]) << 8 | byte_of(levels[2]);
}

void keel_light_debug_draw(const keel_light *light, const keel_debug_draw *draw)
{
    keel_debug_circle(draw, light->position, 2, light->color);
    keel_debug_circle(draw, light->position, light->radius, light->color);
}
