#include "import/buffer.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *extend(keel_buffer *buffer, size_t size)
{
    if (buffer->failed || size > KEEL_BUFFER_LIMIT - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t needed = buffer->size + size + 1; /* one more, for the zero that `take` adds */
    if (needed > buffer->capacity) {
        size_t roomy = buffer->capacity + buffer->capacity / 2 + 64;
        size_t capacity = needed > roomy ? needed : roomy;
        uint8_t *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void *keel_buffer_grow(keel_buffer *buffer, size_t size)
{
    uint8_t *added = extend(buffer, size);
    return added ? memset(added, 0, size) : NULL;
}

void keel_buffer_add(keel_buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *added = size ? extend(buffer, size) : NULL;
    if (added) {
        memcpy(added, bytes, size);
    }
}

void keel_buffer_add_text(keel_buffer *buffer, const char *text)
{
    keel_buffer_add(buffer, text, strlen(text));
}

void keel_buffer_align(keel_buffer *buffer)
{
    keel_buffer_grow(buffer, (4 - buffer->size % 4) % 4);
}

void *keel_buffer_take(keel_buffer *buffer, keel_error *error)
{
    uint8_t *end = extend(buffer, 0);
    if (!end) {
        keel_buffer_free(buffer);
        keel_fail_memory(error);
        return NULL;
    }
    *end = 0;
    void *bytes = buffer->bytes;
    *buffer = (keel_buffer){0};
    return bytes;
}

void keel_buffer_free(keel_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (keel_buffer){0};
}

keel_status keel_fail_memory(keel_error *error)
{
    return keel_fail(error, KEEL_LIMIT, "needs more memory than there is, or than the limit of %d MiB for one block",
                     KEEL_BUFFER_LIMIT >> 20);
}
