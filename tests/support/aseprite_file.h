/* Writes .aseprite files, field by field as the format's specification lists them. */
#ifndef KEEL_TEST_ASEPRITE_FILE_H
#define KEEL_TEST_ASEPRITE_FILE_H

#include "support/media.h"

typedef struct test_aseprite {
    keel_buffer file;
    size_t frame, chunk; /* where the last of each begins */
    int depth;
} test_aseprite;

typedef struct test_aseprite_layer {
    int flags, type, level, blend, opacity;
} test_aseprite_layer;

typedef struct test_aseprite_cel {
    int layer, x, y, opacity, type, z_index;
} test_aseprite_cel;

/* Begins the first frame, of 100 ms, too. An indexed sprite's transparent index is 1. */
test_aseprite test_aseprite_begin(int width, int height, int depth, int flags);
void test_aseprite_frame(test_aseprite *sprite, int milliseconds);
/* Each of these three returns the buffer that the rest of the chunk goes in. */
keel_buffer *test_aseprite_chunk(test_aseprite *sprite, int type);
keel_buffer *test_aseprite_add_layer(test_aseprite *sprite, test_aseprite_layer layer);
keel_buffer *test_aseprite_add_cel(test_aseprite *sprite, test_aseprite_cel cel);
/* A cel of type 0 or 2. */
void test_aseprite_add_pixels(test_aseprite *sprite, test_aseprite_cel cel, int width, int height, const char *pixels);
void test_aseprite_deflate(keel_buffer *buffer, const void *bytes, size_t size);
/* Frees the sprite, and returns the file's path. */
const char *test_aseprite_save(test_aseprite *sprite, const char *name);

#endif
