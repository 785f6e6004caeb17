/* The linker sends Keel's calls of these functions here. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { LARGEST_BLOCK = 16 << 20 };

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker gives these names */
__typeof__(keel_file_read) __wrap_keel_file_read, __real_keel_file_read;
__typeof__(malloc) __wrap_malloc, __real_malloc;
__typeof__(calloc) __wrap_calloc, __real_calloc;
__typeof__(realloc) __wrap_realloc, __real_realloc;
__typeof__(inflate) __wrap_inflate, __real_inflate;
__typeof__(uncompress) __wrap_uncompress;

/* A made-up path must not reach the machine's own files. */
void *__wrap_keel_file_read(const char *path, size_t limit, size_t *size, keel_error *error)
{
    bool is_ours = path[0] != '/' || strncmp(path, KEEL_SOURCE_DIR "/", sizeof KEEL_SOURCE_DIR) == 0;
    if (!is_ours || strstr(path, "..")) {
        keel_fail(error, KEEL_IO, "%.200s: cannot read: it is outside the fuzzer's folder", path);
        return NULL;
    }
    return __real_keel_file_read(path, limit, size, error);
}

/* Large blocks are refused, which keeps each input quick and tries the paths that run out of memory. */
void *__wrap_malloc(size_t size)
{
    return size > LARGEST_BLOCK ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return size > 0 && count > LARGEST_BLOCK / size ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return size > LARGEST_BLOCK ? NULL : __real_realloc(block, size);
}

/* These two skip zlib's checksum, which nearly every changed stream would fail. */
int __wrap_inflate(z_streamp stream, int flush)
{
    inflateValidate(stream, 0);
    return __real_inflate(stream, flush);
}

int __wrap_uncompress(Bytef *bytes, uLongf *size, const Bytef *packed, uLong packed_size)
{
    z_stream stream = {.next_in = (Bytef *)packed, .avail_in = (uInt)packed_size, .avail_out = (uInt)*size};
    stream.next_out = bytes;
    int result = inflateInit(&stream) == Z_OK ? __wrap_inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    *size = stream.total_out;
    inflateEnd(&stream);
    return result == Z_STREAM_END ? Z_OK : Z_DATA_ERROR;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
