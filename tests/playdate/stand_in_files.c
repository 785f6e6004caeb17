/* The game's data folder, in memory. */
#include "stand_in.h"

#include "keel/format.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_READ = 100 };

device_file device_files[DEVICE_MOST_FILES];

device_file *device_find_file(const char *name)
{
    for (int32_t i = 0; i < DEVICE_MOST_FILES; i++) {
        if (strcmp(device_files[i].name, name) == 0) {
            return &device_files[i];
        }
    }
    return NULL;
}

static int erase(device_file *file)
{
    if (file) {
        free(file->bytes);
        *file = (device_file){0};
    }
    return file ? 0 : -1;
}

void device_erase_files(void)
{
    for (int32_t i = 0; i < DEVICE_MOST_FILES; i++) {
        erase(&device_files[i]);
    }
}

static int unlink_file(const char *name, int recursive)
{
    (void)recursive;
    return erase(device_find_file(name));
}

static int stat_file(const char *name, FileStat *about)
{
    const device_file *file = device_find_file(name);
    about->size = file ? file->size : 0;
    return file ? 0 : -1;
}

static SDFile *open_file(const char *name, FileOptions mode)
{
    if (mode == kFileWrite) {
        unlink_file(name, 0);
    }
    device_file *file = device_find_file(mode == kFileWrite ? "" : name);
    if (file) {
        keel_format(file->name, sizeof file->name, "%s", name);
        file->read = 0;
    }
    return file;
}

static int read_file(SDFile *handle, void *bytes, unsigned size)
{
    device_file *file = handle;
    unsigned left = file->size - file->read;
    size = size < left ? size : left;
    size = size < LONGEST_READ ? size : LONGEST_READ;
    memcpy(bytes, file->bytes + file->read, size);
    file->read += size;
    return (int)size;
}

static int write_file(SDFile *handle, const void *bytes, unsigned size)
{
    device_file *file = handle;
    size = device.disk_full ? size / 2 : size;
    uint8_t *grown = realloc(file->bytes, file->size + size + 1);
    if (!grown) {
        return -1;
    }
    memcpy(grown + file->size, bytes, size);
    file->bytes = grown;
    file->size += size;
    return (int)size;
}

static int close_file(SDFile *file)
{
    (void)file;
    return 0;
}

static int rename_file(const char *from, const char *to)
{
    device_file *file = device_find_file(from);
    if (file) {
        unlink_file(to, 0);
        keel_format(file->name, sizeof file->name, "%s", to);
    }
    return file ? 0 : -1;
}

static const char *get_error(void)
{
    return device.disk_full ? "the disk is full" : NULL;
}

const struct playdate_file device_file_api = {stat_file,  open_file,   read_file,   write_file,
                                              close_file, rename_file, unlink_file, get_error};
