#include "keel/pack.h"

#include "base/bytes.h"
#include "keel/drawing.h"
#include "keel/font.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "keel/image.h"
#include "keel/sheet.h"
#include "keel/sound.h"
#include "runtime/pack_format.h"
#include "runtime/script_asset.h"
#include "world/map_format.h"

#include <string.h>

const char *keel_asset_kind_name(keel_asset_kind kind)
{
    static const char *const names[] = {
        [KEEL_ASSET_MAP] = "map",       [KEEL_ASSET_IMAGE] = "image", [KEEL_ASSET_SHEET] = "sheet",
        [KEEL_ASSET_FONT] = "font",     [KEEL_ASSET_SOUND] = "sound", [KEEL_ASSET_DRAWING] = "drawing",
        [KEEL_ASSET_SCRIPT] = "script",
    };
    return (uint32_t)kind < (uint32_t)KEEL_COUNT_OF(names) && names[kind] ? names[kind] : "asset";
}

static bool lies_in_image(const keel_map *map, int32_t index, keel_region region)
{
    const keel_image *image = keel_map_image_at(map, index);
    return !image || (region.x >= 0 && region.y >= 0 && region.x + region.width <= image->width &&
                      region.y + region.height <= image->height);
}

const keel_map *keel_pack_check_map(const void *bytes, size_t size, keel_error *error)
{
    const keel_map *map = keel_map_check(bytes, size, error);
    if (!map) {
        return NULL;
    }
    const keel_map_blob *images = keel_map_entries(map, map->images);
    for (int32_t i = 0; i < map->images.count; i++) {
        if (!keel_image_check(keel_map_image_at(map, i), (size_t)images[i].count, error)) {
            return NULL;
        }
    }
    bool fits = true;
    for (int32_t i = 0; i < map->tiles.count; i++) {
        fits &= lies_in_image(map, keel_map_tile_at(map, i)->image, keel_map_tile_at(map, i)->region);
    }
    for (int32_t i = 0; i < map->layers.count; i++) {
        fits &= lies_in_image(map, keel_map_layer_at(map, i)->image, keel_map_layer_at(map, i)->image_region);
    }
    if (!fits) {
        keel_fail(error, KEEL_MALFORMED, "the stored map cuts a tile from outside its image; import it again");
    }
    return fits ? map : NULL;
}

static bool script_is_sound(keel_asset asset, keel_error *error)
{
    bool sound = asset.size >= sizeof(keel_script_asset) && keel_load_u32(asset.bytes) == asset.size;
    if (!sound) {
        keel_fail(error, KEEL_MALFORMED, "the stored script is not of the size that it states; pack it again");
    }
    return sound;
}

static bool asset_is_sound(keel_asset asset, keel_error *error)
{
    switch (asset.kind) {
    case KEEL_ASSET_MAP:
        return keel_pack_check_map(asset.bytes, asset.size, error);
    case KEEL_ASSET_IMAGE:
        return keel_image_check(asset.bytes, asset.size, error);
    case KEEL_ASSET_SHEET:
        return keel_sheet_check(asset.bytes, asset.size, error);
    case KEEL_ASSET_FONT:
        return keel_font_check(asset.bytes, asset.size, error);
    case KEEL_ASSET_SOUND:
        return keel_sound_check(asset.bytes, asset.size, error);
    case KEEL_ASSET_DRAWING:
        return keel_drawing_check(asset.bytes, asset.size, error);
    case KEEL_ASSET_SCRIPT:
        return script_is_sound(asset, error);
    }
    return true; /* a kind from a later Keel, which nothing here reads */
}

static const keel_pack_entry *entries_of(const keel_pack *pack)
{
    return (const keel_pack_entry *)(pack + 1);
}

static keel_asset asset_at(const keel_pack *pack, int32_t index)
{
    keel_pack_entry entry = entries_of(pack)[index];
    const char *start = (const char *)pack;
    return (keel_asset){start + entry.name, (keel_asset_kind)entry.kind, start + entry.offset, entry.size};
}

keel_asset keel_pack_asset_at(const keel_pack *pack, int32_t index)
{
    return pack && index >= 0 && index < pack->count ? asset_at(pack, index) : (keel_asset){0};
}

int keel_pack_compare(keel_asset a, keel_asset b)
{
    int order = strcmp(a.name, b.name);
    return order ? order : (a.kind > b.kind) - (a.kind < b.kind);
}

uint64_t keel_pack_checksum(const keel_pack *pack)
{
    size_t start = offsetof(keel_pack, count);
    return keel_hash((const uint8_t *)pack + start, pack->size - start, 0);
}

/* Assets may not share bytes, so that checking them all is one pass over the pack. */
static bool entries_are_sound(const keel_pack *pack)
{
    if (pack->count < 0 || (uint32_t)pack->count > (pack->size - sizeof *pack) / sizeof(keel_pack_entry)) {
        return false;
    }
    size_t used = sizeof *pack + (size_t)pack->count * sizeof(keel_pack_entry);
    for (int32_t i = 0; i < pack->count; i++) {
        keel_pack_entry entry = entries_of(pack)[i];
        if (entry.name < used || entry.name >= entry.offset || entry.offset % 4 || entry.offset > pack->size ||
            entry.size > pack->size - entry.offset || entry.kind > UINT8_MAX ||
            !memchr((const char *)pack + entry.name, 0, entry.offset - entry.name) ||
            (i && keel_pack_compare(asset_at(pack, i - 1), asset_at(pack, i)) >= 0)) {
            return false;
        }
        used = entry.offset + entry.size;
    }
    return true;
}

static keel_status check_frame(const void *bytes, size_t size, keel_error *error)
{
    if (!bytes || size < sizeof(keel_pack) || memcmp(bytes, KEEL_PACK_MAGIC, strlen(KEEL_PACK_MAGIC)) != 0) {
        return keel_fail(error, KEEL_MALFORMED, "this is not a pack; make one with keel pack");
    }
    if ((uintptr_t)bytes % 4) {
        return keel_fail(error, KEEL_INVALID, "a pack must be aligned to 4 bytes");
    }
    const keel_pack *pack = bytes;
    if (pack->version != KEEL_PACK_VERSION) {
        return keel_fail(error, KEEL_UNSUPPORTED, "the pack is in format %u, and this Keel reads %d; pack it again",
                         (unsigned)pack->version, KEEL_PACK_VERSION);
    }
    if (pack->size > size) {
        return keel_fail(error, KEEL_MALFORMED, "the pack is cut short, at %zu of %u bytes; copy or pack it again",
                         size, (unsigned)pack->size);
    }
    if (pack->size < sizeof *pack || keel_load_u64(pack->checksum) != keel_pack_checksum(pack)) {
        return keel_fail(error, KEEL_MALFORMED, "the pack is damaged: its checksum is wrong; copy or pack it again");
    }
    if (!entries_are_sound(pack)) {
        return keel_fail(error, KEEL_MALFORMED, "the pack's list of assets is damaged; pack it again");
    }
    return KEEL_OK;
}

const keel_pack *keel_pack_check(const void *bytes, size_t size, keel_error *error)
{
    if (check_frame(bytes, size, error) != KEEL_OK) {
        return NULL;
    }
    const keel_pack *pack = bytes;
    for (int32_t i = 0; i < pack->count; i++) {
        keel_asset asset = asset_at(pack, i);
        if (!asset_is_sound(asset, error)) {
            keel_error_locate(error, asset.name, 0);
            return NULL;
        }
    }
    return pack;
}

static void explain_absence(const keel_pack *pack, keel_asset wanted, keel_error *error)
{
    keel_suggestion suggestion = {.typed = wanted.name};
    const char *other_kind = NULL;
    keel_asset asset;
    for (int32_t i = 0; (asset = keel_pack_asset_at(pack, i)).name; i++) {
        if (asset.kind == wanted.kind) {
            keel_suggestion_offer(&suggestion, asset.name);
        } else if (strcmp(asset.name, wanted.name) == 0) {
            other_kind = keel_asset_kind_name(asset.kind);
        }
    }
    keel_fail(error, KEEL_NOT_FOUND, "the pack has no %s \"%.100s\"", keel_asset_kind_name(wanted.kind), wanted.name);
    if (other_kind) {
        keel_error_append(error, "; that is the name of its %s", other_kind);
    } else if (suggestion.nearest) {
        keel_error_append(error, "; did you mean \"%s\"?", suggestion.nearest);
    } else {
        keel_error_append(error, ", nor any other; add the file to the game's assets");
    }
}

const void *keel_pack_find(const keel_pack *pack, keel_asset_kind kind, const char *name, keel_error *error)
{
    keel_asset wanted = {name ? name : "", kind};
    for (int32_t low = 0, high = pack ? pack->count : 0; low < high;) {
        int32_t middle = low + (high - low) / 2;
        keel_asset asset = asset_at(pack, middle);
        int order = keel_pack_compare(asset, wanted);
        if (order == 0) {
            return asset.bytes;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (error) {
        explain_absence(pack, wanted, error);
    }
    return NULL;
}

const keel_map *keel_pack_map(const keel_pack *pack, const char *name, keel_error *error)
{
    return keel_pack_find(pack, KEEL_ASSET_MAP, name, error);
}

const keel_image *keel_pack_image(const keel_pack *pack, const char *name, keel_error *error)
{
    return keel_pack_find(pack, KEEL_ASSET_IMAGE, name, error);
}

const keel_sheet *keel_pack_sheet(const keel_pack *pack, const char *name, keel_error *error)
{
    return keel_pack_find(pack, KEEL_ASSET_SHEET, name, error);
}

const keel_font *keel_pack_font(const keel_pack *pack, const char *name, keel_error *error)
{
    return keel_pack_find(pack, KEEL_ASSET_FONT, name, error);
}

const keel_sound *keel_pack_sound(const keel_pack *pack, const char *name, keel_error *error)
{
    return keel_pack_find(pack, KEEL_ASSET_SOUND, name, error);
}

const keel_drawing *keel_pack_drawing(const keel_pack *pack, const char *name, keel_error *error)
{
    return keel_pack_find(pack, KEEL_ASSET_DRAWING, name, error);
}
