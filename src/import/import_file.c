#include "keel/import.h"

#include "import/buffer.h"
#include "import/source.h"
#include "keel/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static keel_status fail_system(keel_error *error, const char *action)
{
    return keel_fail(error, errno == ENOENT ? KEEL_NOT_FOUND : KEEL_IO, "cannot %s: %s", action, strerror(errno));
}

static uint8_t *read_all(int file, size_t limit, size_t *size, keel_error *error)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) {
        fail_system(error, "read");
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        keel_fail(error, KEEL_IO, "cannot read: it is %s, not a file",
                  S_ISDIR(status.st_mode) ? "a folder" : "a device or pipe");
        return NULL;
    }
    if ((uint64_t)status.st_size > limit) {
        keel_fail(error, KEEL_LIMIT, "holds %lld bytes, past the limit of %zu", (long long)status.st_size, limit);
        return NULL;
    }
    size_t expected = (size_t)status.st_size;
    uint8_t *bytes = malloc(expected + 1);
    if (!bytes) {
        keel_fail_memory(error);
        return NULL;
    }
    for (*size = 0; *size < expected;) {
        ssize_t count = read(file, bytes + *size, expected - *size);
        if (count == 0) {
            break;
        }
        if (count < 0 && errno != EINTR) {
            fail_system(error, "read");
            free(bytes);
            return NULL;
        }
        *size += count > 0 ? (size_t)count : 0;
    }
    bytes[*size] = 0;
    return bytes;
}

void *keel_file_read(const char *path, size_t limit, size_t *size, keel_error *error)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* a pipe with no writer would block */
    uint8_t *bytes = read_all(file, limit, size, error);
    if (file >= 0) {
        close(file);
    }
    if (!bytes) {
        keel_error_locate(error, path, 0);
    }
    return bytes;
}

static bool write_and_close(int file, const uint8_t *bytes, size_t size, bool durably)
{
    if (file < 0) {
        return false;
    }
    while (size > 0) {
        ssize_t count = write(file, bytes, size);
        if (count < 0 && errno != EINTR) {
            break;
        }
        bytes += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
    }
    bool written = size == 0 && (!durably || fsync(file) == 0);
    return close(file) == 0 && written;
}

/* In the same folder, since a rename cannot cross file systems. */
static int create_beside(const char *path, char temporary[KEEL_SOURCE_PATH_SIZE])
{
    int folder = (int)(keel_path_name(path) - path);
    for (int attempt = 0;; attempt++) {
        keel_format(temporary, KEEL_SOURCE_PATH_SIZE, "%.*s.keel-%d-%d.part", folder, path, (int)getpid(), attempt);
        int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST || attempt == 1000) {
            return file;
        }
    }
}

static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    char temporary[KEEL_SOURCE_PATH_SIZE];
    int file = old && access(path, W_OK) != 0 ? -1 : create_beside(path, temporary);
    if (file < 0) {
        return false;
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    if (write_and_close(file, bytes, size, true) && rename(temporary, path) == 0) {
        return true;
    }
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static keel_status fail_to_write(const char *path, keel_error *error)
{
    keel_fail(error, KEEL_IO, "cannot write: %s", errno == ENOENT ? "its folder does not exist" : strerror(errno));
    keel_error_locate(error, path, 0);
    return KEEL_IO;
}

keel_status keel_file_check_writable(const char *path, keel_error *error)
{
    struct stat old;
    char folder[KEEL_SOURCE_PATH_SIZE];
    keel_format(folder, sizeof folder, "%.*s.", (int)(keel_path_name(path) - path), path);
    bool exists = stat(path, &old) == 0;
    if (exists ? S_ISDIR(old.st_mode) : !keel_path_name(path)[0]) {
        return keel_fail(error, KEEL_IO, "cannot write '%s': name a file, not a folder", path);
    }
    return access(exists ? path : folder, W_OK) == 0 ? KEEL_OK : fail_to_write(path, error);
}

keel_status keel_file_write(const char *path, const void *bytes, size_t size, keel_error *error)
{
    struct stat old;
    char target[KEEL_SOURCE_PATH_SIZE];
    bool written;
    if (stat(path, &old) != 0) {
        written = replace(path, NULL, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        written = replace(realpath(path, target) ? target : path, &old, bytes, size); /* a link stays a link */
    } else {
        written = write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, false);
    }
    return written ? KEEL_OK : fail_to_write(path, error);
}
