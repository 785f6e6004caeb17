#include "keel/import.h"

#include "import/buffer.h"
#include "import/source.h"
#include "keel/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PARTS = 1000 };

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

/* A file is written under a numbered name, locked for as long as its writer lives, and then renamed. So one that
 * nobody has locked was left by a kill. It is in the same folder, since a rename cannot cross file systems. */
static void name_part(const char *path, int number, char part[KEEL_SOURCE_PATH_SIZE])
{
    keel_format(part, KEEL_SOURCE_PATH_SIZE, "%.*s.keel-%d.part", (int)(keel_path_name(path) - path), path, number);
}

static bool still_named(int file, const char *name)
{
    struct stat opened, named;
    return fstat(file, &opened) == 0 && lstat(name, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

static void remove_abandoned_parts(const char *path)
{
    enum { LONGEST_GAP = 8 };
    char part[KEEL_SOURCE_PATH_SIZE];
    for (int number = 0, last_found = 0; number < MOST_PARTS && number <= last_found + LONGEST_GAP; number++) {
        name_part(path, number, part);
        int file = open(part, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (file < 0) {
            continue;
        }
        if (flock(file, LOCK_EX | LOCK_NB) == 0 && still_named(file, part)) {
            unlink(part);
        }
        close(file);
        last_found = number;
    }
}

static int create_part(const char *path, char part[KEEL_SOURCE_PATH_SIZE])
{
    for (int number = 0; number < MOST_PARTS; number++) {
        name_part(path, number, part);
        int file = open(part, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) {
            return -1;
        }
        /* Until it is locked, another writer may take it for abandoned. */
        if (file >= 0 && (flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && still_named(file, part)) {
            return file;
        }
        if (file >= 0) {
            close(file);
        }
    }
    return -1;
}

static bool replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    char part[KEEL_SOURCE_PATH_SIZE];
    remove_abandoned_parts(path);
    int file = old && access(path, W_OK) != 0 ? -1 : create_part(path, part);
    if (file < 0) {
        return false;
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    /* Closing a copy reports any late failure, and keeps the lock. */
    bool replaced = write_and_close(fcntl(file, F_DUPFD_CLOEXEC, 0), bytes, size, true) && still_named(file, part) &&
                    rename(part, path) == 0;
    int cause = errno;
    if (!replaced && still_named(file, part)) {
        unlink(part);
    }
    close(file);
    errno = cause;
    return replaced;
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
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) {
        return fail_to_write(path, error);
    }
    if (exists ? S_ISDIR(old.st_mode) : !keel_path_name(path)[0]) {
        return keel_fail(error, KEEL_IO, "cannot write '%s': name a file, not a folder", path);
    }
    /* Replacing a file takes a new one beside it. */
    char target[KEEL_SOURCE_PATH_SIZE], folder[KEEL_SOURCE_PATH_SIZE];
    const char *real = exists && realpath(path, target) ? target : path;
    keel_format(folder, sizeof folder, "%.*s.", (int)(keel_path_name(real) - real), real);
    bool writable =
        (!exists || access(path, W_OK) == 0) && ((exists && !S_ISREG(old.st_mode)) || access(folder, W_OK) == 0);
    return writable ? KEEL_OK : fail_to_write(path, error);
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
