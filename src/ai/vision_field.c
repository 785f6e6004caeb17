#include "keel/vision_field.h"

#include "ai/sight_private.h"
#include "ai/steps.h"
#include "world/grid_private.h"

static const keel_sighting unseen = {-1, 0};

struct keel_vision_field {
    uint64_t fingerprint; /* of the grid that the sights were cast on */
    int32_t width, height, radius, max_targets;
    uint32_t sights_start, sight_size; /* bytes */
    keel_sighting tiles[];             /* then a sight for each target */
};

static keel_sight_desc sight_desc_of(const keel_vision_field_desc *desc)
{
    return (keel_sight_desc){desc->width, desc->height, desc->blocked_by, desc->radius};
}

static size_t sights_start_of(const keel_vision_field_desc *desc)
{
    return sizeof(keel_vision_field) + (size_t)((desc->width * desc->height + 1) & ~1) * sizeof(keel_sighting);
}

static size_t sight_offset(const keel_vision_field *field, int32_t target)
{
    return field->sights_start + (size_t)target * field->sight_size;
}

static const keel_sight *sight_of(const keel_vision_field *field, int32_t target)
{
    return (const void *)((const uint8_t *)field + sight_offset(field, target));
}

size_t keel_vision_field_size(const keel_vision_field_desc *desc)
{
    if (!desc || desc->radius < 1 || desc->radius > KEEL_VISION_MAX_RADIUS || desc->max_targets < 1 ||
        desc->max_targets > KEEL_VISION_MAX_TARGETS) {
        return 0;
    }
    keel_sight_desc sight = sight_desc_of(desc);
    size_t sight_size = keel_sight_size(&sight);
    return sight_size == 0 ? 0 : sights_start_of(desc) + (size_t)desc->max_targets * sight_size;
}

keel_vision_field *keel_vision_field_init(void *memory, size_t size, const keel_vision_field_desc *desc)
{
    size_t needed = keel_vision_field_size(desc);
    if (!memory || needed == 0 || size < needed) {
        return NULL;
    }
    keel_sight_desc sight = sight_desc_of(desc);
    keel_vision_field *field = memory;
    *field = (keel_vision_field){.width = desc->width,
                                 .height = desc->height,
                                 .radius = desc->radius,
                                 .max_targets = desc->max_targets,
                                 .sights_start = (uint32_t)sights_start_of(desc),
                                 .sight_size = (uint32_t)keel_sight_size(&sight)};
    for (int32_t i = 0; i < desc->width * desc->height; i++) {
        field->tiles[i] = unseen;
    }
    for (int32_t target = 0; target < desc->max_targets; target++) {
        keel_sight_init((uint8_t *)field + sight_offset(field, target), field->sight_size, &sight);
    }
    return field;
}

/* Orders sightings by priority, and then by lowest target. */
static inline uint32_t rank_of(keel_sighting sighting)
{
    return (uint32_t)sighting.priority << 16 | (uint16_t)~sighting.target;
}

/* Claims each tile of one lane of a sight that no nearer target holds, or else frees each one. */
static inline void stamp_lane(keel_vision_field *field, int32_t target, bool columns, int32_t offset, bool claim)
{
    const keel_sight *sight = sight_of(field, target);
    const uint64_t *words = sight->seen + keel_sight_lane(sight, columns, offset);
    keel_cell origin = sight->origin;
    keel_sighting *middle = field->tiles + origin.y * field->width + origin.x + offset * (columns ? 1 : field->width);
    int32_t stride = columns ? field->width : 1, top = field->radius * field->radius + 1 - offset * offset;
    uint32_t along = (uint32_t)(columns ? origin.y : origin.x),
             length = (uint32_t)(columns ? field->height : field->width);
    for (int32_t word = 0; word < sight->lane_words; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            int32_t across = word * 64 + __builtin_ctzll(bits) - sight->reach;
            if (along + (uint32_t)across < length) {
                keel_sighting *tile = middle + across * stride;
                keel_sighting mine = {(int16_t)target, (uint16_t)(top - across * across)};
                *tile = !claim ? unseen : rank_of(mine) > rank_of(*tile) ? mine : *tile;
            }
        }
    }
}

static inline void stamp(keel_vision_field *field, int32_t target, bool claim)
{
    const keel_sight *sight = sight_of(field, target);
    for (int32_t offset = -sight->reach; sight->has_origin && offset <= sight->reach; offset++) {
        if ((uint32_t)(sight->origin.y + offset) < (uint32_t)field->height) {
            stamp_lane(field, target, false, offset, claim);
        }
        if ((uint32_t)(sight->origin.x + offset) < (uint32_t)field->width) {
            stamp_lane(field, target, true, offset, claim);
        }
    }
}

/* Frees a target's tiles, and notes in `stale` everyone who may have a claim on them. */
static void withdraw(keel_vision_field *field, int32_t target, bool *stale)
{
    const keel_sight *sight = sight_of(field, target);
    stamp(field, target, false);
    for (int32_t other = 0; sight->has_origin && other < field->max_targets; other++) {
        const keel_sight *theirs = sight_of(field, other);
        stale[other] |= theirs->has_origin &&
                        keel_cell_distance_squared(sight->origin, theirs->origin) <= 4 * field->radius * field->radius;
    }
}

int32_t keel_vision_field_update(keel_vision_field *field, const keel_grid *grid, const keel_cell *targets,
                                 int32_t target_count)
{
    if (grid->width != field->width || grid->height != field->height || target_count < 0 ||
        target_count > field->max_targets) {
        return -1;
    }
    bool stale[KEEL_VISION_MAX_TARGETS] = {false};
    int32_t casts = 0;
    for (int32_t target = 0; target < field->max_targets; target++) {
        keel_sight *sight = (void *)((uint8_t *)field + sight_offset(field, target));
        bool present = target < target_count && keel_grid_holds(field->width, field->height, targets[target]);
        if (present != sight->has_origin || (present && (field->fingerprint != grid->fingerprint ||
                                                         !keel_cell_equals(sight->origin, targets[target])))) {
            withdraw(field, target, stale);
            keel_sight_cast(sight, grid, present ? targets[target] : (keel_cell){-1, -1});
            stale[target] = true;
            casts += present;
        }
    }
    for (int32_t target = 0; target < field->max_targets; target++) {
        if (stale[target]) {
            stamp(field, target, true);
        }
    }
    field->fingerprint = grid->fingerprint;
    return casts;
}

keel_sighting keel_vision_field_at(const keel_vision_field *field, keel_cell tile)
{
    return keel_grid_holds(field->width, field->height, tile) ? field->tiles[tile.y * field->width + tile.x] : unseen;
}

const keel_sighting *keel_vision_field_tiles(const keel_vision_field *field)
{
    return field->tiles;
}

bool keel_vision_field_sees(const keel_vision_field *field, int32_t target, keel_cell tile)
{
    return target >= 0 && target < field->max_targets && keel_sight_sees(sight_of(field, target), tile);
}

int32_t keel_vision_field_foes(const keel_vision_field *field, const keel_grid *grid, int32_t target,
                               keel_positions foes, int32_t *found, int32_t capacity)
{
    if (target < 0 || target >= field->max_targets || !sight_of(field, target)->has_origin) {
        return 0;
    }
    const keel_sight *sight = sight_of(field, target);
    keel_vec2 center = keel_grid_center(grid, sight->origin);
    float reach = (float)(sight->reach + 1) * grid->tile_size;
    keel_rect nearby = {{center.x - reach, center.y - reach}, {center.x + reach, center.y + reach}};
    int32_t count = 0;
    for (int32_t i = 0; i < foes.count; i++) {
        const keel_vec2 *position = (const void *)((const uint8_t *)foes.first + (size_t)i * foes.stride);
        if (keel_rect_contains(nearby, *position) && keel_sight_sees(sight, keel_grid_tile_at(grid, *position))) {
            if (count < capacity) {
                found[count] = i;
            }
            count++;
        }
    }
    return count;
}

void keel_vision_field_debug_draw(const keel_vision_field *field, const keel_grid *grid, const keel_debug_draw *draw)
{
    keel_region shown = keel_grid_shown(grid, draw);
    for (int32_t i = 0; i < shown.width * shown.height; i++) {
        keel_cell tile = {shown.x + i % shown.width, shown.y + i / shown.width};
        keel_sighting sighting = keel_vision_field_at(field, tile);
        if (sighting.target >= 0) {
            keel_color color = keel_target_color(sighting.target);
            keel_debug_fill(draw, keel_grid_rect(grid, tile), (color & 0xFFFFFFu) | 0x48000000u);
            keel_debug_text(draw, keel_grid_center(grid, tile), color, "%d", sighting.priority);
        }
    }
}
