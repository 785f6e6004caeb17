/* A script in a pack: its size, like every asset, and then its text. */
#ifndef KEEL_RUNTIME_SCRIPT_ASSET_H
#define KEEL_RUNTIME_SCRIPT_ASSET_H

#include "keel/common.h"

typedef struct keel_script_asset {
    uint32_t size; /* in bytes, with this field */
    char text[];   /* UTF-8, with no zero after it */
} keel_script_asset;

#endif
