/* A game's assets in one block, read where it lies: in the program, in a file's bytes, or in flash.
 *
 *     const keel_pack *pack = keel_pack_check(racer_pack.bytes, racer_pack.size, &error);
 *     const keel_map *bay = pack ? keel_pack_map(pack, "levels/bay", &error) : NULL;
 *
 * An asset's name is its path under the packed folder, without the extension. Each level of an LDtk project that has
 * several is "PATH/LEVEL". docs/formats.md has the format. */
#ifndef KEEL_PACK_H
#define KEEL_PACK_H

#include "keel/status.h"

KEEL_BEGIN_DECLS

typedef struct keel_drawing keel_drawing;
typedef struct keel_font keel_font;
typedef struct keel_image keel_image;
typedef struct keel_map keel_map;
typedef struct keel_sheet keel_sheet;
typedef struct keel_sound keel_sound;

enum { KEEL_PACK_VERSION = 1 };

/* Bytes not yet checked, as the build-time packer embeds them. */
typedef struct keel_pack_data {
    const void *bytes;
    size_t size;
} keel_pack_data;

typedef struct keel_pack {
    uint8_t magic[8]; /* "KEELPACK" */
    uint32_t version;
    uint32_t size;       /* in bytes, with all that follows this struct */
    uint8_t checksum[8]; /* of everything after it */
    int32_t count;       /* of assets */
} keel_pack;

/* Packs store these numbers. */
typedef enum keel_asset_kind {
    KEEL_ASSET_MAP = 1,
    KEEL_ASSET_IMAGE = 2,
    KEEL_ASSET_SHEET = 3,
    KEEL_ASSET_FONT = 4,
    KEEL_ASSET_SOUND = 5,
    KEEL_ASSET_DRAWING = 6,
    KEEL_ASSET_SCRIPT = 7
} keel_asset_kind;

typedef struct keel_asset {
    const char *name;
    keel_asset_kind kind;
    const void *bytes;
    size_t size;
} keel_asset;

/* Checks untrusted bytes, aligned to 4, and every asset in them. NULL if they fail. */
const keel_pack *keel_pack_check(const void *bytes, size_t size, keel_error *error);

/* The same for a map on its own, with the images inside it. */
const keel_map *keel_pack_check_map(const void *bytes, size_t size, keel_error *error);

/* Each gives NULL if the pack has no such asset, with an error that names the nearest. A NULL pack is an empty one. */
const keel_map *keel_pack_map(const keel_pack *pack, const char *name, keel_error *error);
const keel_image *keel_pack_image(const keel_pack *pack, const char *name, keel_error *error);
const keel_sheet *keel_pack_sheet(const keel_pack *pack, const char *name, keel_error *error);
const keel_font *keel_pack_font(const keel_pack *pack, const char *name, keel_error *error);
const keel_sound *keel_pack_sound(const keel_pack *pack, const char *name, keel_error *error);
const keel_drawing *keel_pack_drawing(const keel_pack *pack, const char *name, keel_error *error);
const void *keel_pack_find(const keel_pack *pack, keel_asset_kind kind, const char *name, keel_error *error);

/* Assets in order of name. Past the last, all fields are zero. */
keel_asset keel_pack_asset_at(const keel_pack *pack, int32_t index);

/* One word, such as "map". */
const char *keel_asset_kind_name(keel_asset_kind kind);

KEEL_END_DECLS

#endif
