#include "support/memory_files.h"

#include "keel/format.h"
#include "support/test.h"

#include <string.h>

memory_file *memory_files_find(memory_files *folder, const char *name)
{
    for (int32_t i = 0; i < KEEL_COUNT_OF(folder->files); i++) {
        if (strcmp(folder->files[i].name, name) == 0) {
            return &folder->files[i];
        }
    }
    return NULL;
}

void memory_files_put(memory_files *folder, const char *name, const void *bytes, size_t size)
{
    memory_file *file = memory_files_find(folder, name);
    file = file ? file : memory_files_find(folder, "");
    if (!file || size >= sizeof file->bytes) {
        fail_msg("no room for %s", name);
        return;
    }
    keel_format(file->name, sizeof file->name, "%s", name);
    memcpy(file->bytes, bytes, size);
    file->bytes[size] = 0;
    file->size = size;
}

static keel_status read_file(void *user, const char *name, void *buffer, size_t capacity, size_t *size,
                             keel_error *error)
{
    memory_files *folder = user;
    const memory_file *file = memory_files_find(folder, name);
    if (folder->refuse_reads) {
        return keel_fail(error, KEEL_IO, "%s: permission denied", name);
    }
    if (!file || file->size > capacity) {
        return keel_fail(error, file ? KEEL_FULL : KEEL_NOT_FOUND, "%s: %s", name, file ? "too long" : "no such file");
    }
    memcpy(buffer, file->bytes, file->size);
    *size = file->size;
    return KEEL_OK;
}

static keel_status write_file(void *user, const char *name, const void *bytes, size_t size, keel_error *error)
{
    memory_files *folder = user;
    if (folder->refuse_writes) {
        return keel_fail(error, KEEL_IO, "%s: the disk is full", name);
    }
    memory_files_put(folder, name, bytes, size);
    folder->writes++;
    return KEEL_OK;
}

static keel_status rename_file(void *user, const char *from, const char *to, keel_error *error)
{
    memory_files *folder = user;
    memory_file *file = memory_files_find(folder, from);
    assert_null(memory_files_find(folder, to));
    if (!file || folder->refuse_renames) {
        return keel_fail(error, KEEL_IO, "%s: cannot rename", from);
    }
    keel_format(file->name, sizeof file->name, "%s", to);
    return KEEL_OK;
}

void memory_files_init(memory_files *folder)
{
    memset(folder, 0, sizeof *folder);
    folder->callbacks = (keel_files){folder, read_file, write_file, rename_file};
}
