#include "support/aseprite_file.h"

#include "base/bytes.h"
#include "support/test.h"

#include <zlib.h>

static void close_section(test_aseprite *sprite, size_t start)
{
    keel_store_u32(sprite->file.bytes + start, (uint32_t)(sprite->file.size - start));
}

static void count_one_more(test_aseprite *sprite, size_t section)
{
    uint8_t *count = sprite->file.bytes + section + 6;
    keel_store_u16(count, (uint16_t)(keel_load_u16(count) + 1));
}

static void close_chunk(test_aseprite *sprite)
{
    close_section(sprite, sprite->chunk);
    close_section(sprite, sprite->frame);
    close_section(sprite, 0);
}

test_aseprite test_aseprite_begin(int width, int height, int depth, int flags)
{
    test_aseprite sprite = {.depth = depth};
    test_media_put(&sprite.file, "4222224281", 0, 0xA5E0, 0, width, height, depth, flags, 70, 0, 1);
    keel_buffer_grow(&sprite.file, 128 - sprite.file.size);
    test_aseprite_frame(&sprite, 100);
    return sprite;
}

void test_aseprite_frame(test_aseprite *sprite, int milliseconds)
{
    close_chunk(sprite);
    count_one_more(sprite, 0);
    sprite->chunk = sprite->frame = sprite->file.size;
    test_media_put(&sprite->file, "42226", 0, 0xF1FA, 0, milliseconds, 0);
}

keel_buffer *test_aseprite_chunk(test_aseprite *sprite, int type)
{
    close_chunk(sprite);
    count_one_more(sprite, sprite->frame);
    sprite->chunk = sprite->file.size;
    test_media_put(&sprite->file, "42", 0, type);
    return &sprite->file;
}

keel_buffer *test_aseprite_add_layer(test_aseprite *sprite, test_aseprite_layer layer)
{
    test_media_put(test_aseprite_chunk(sprite, 0x2004), "222421321", layer.flags, layer.type, layer.level, 0,
                   layer.blend, layer.opacity, 0, 1, 'L');
    return &sprite->file;
}

keel_buffer *test_aseprite_add_cel(test_aseprite *sprite, test_aseprite_cel cel)
{
    test_media_put(test_aseprite_chunk(sprite, 0x2005), "2221225", cel.layer, cel.x, cel.y, cel.opacity, cel.type,
                   cel.z_index, 0);
    return &sprite->file;
}

void test_aseprite_deflate(keel_buffer *buffer, const void *bytes, size_t size)
{
    uLongf length = compressBound(size);
    uint8_t *packed = test_memory(length);
    assert_int_equal(compress(packed, &length, bytes, size), Z_OK);
    keel_buffer_add(buffer, packed, length);
}

void test_aseprite_add_pixels(test_aseprite *sprite, test_aseprite_cel cel, int width, int height, const char *pixels)
{
    test_media_put(test_aseprite_add_cel(sprite, cel), "22", width, height);
    (cel.type == 0 ? keel_buffer_add : test_aseprite_deflate)(&sprite->file, pixels,
                                                              (size_t)(width * height * sprite->depth / 8));
}

const char *test_aseprite_save(test_aseprite *sprite, const char *name)
{
    close_chunk(sprite);
    const char *path = test_media_write(name, sprite->file.bytes, sprite->file.size);
    keel_buffer_free(&sprite->file);
    return path;
}
