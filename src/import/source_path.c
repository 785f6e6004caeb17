#include "import/source.h"

#include "import/buffer.h"
#include "keel/format.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *keel_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *keel_path_extension(const char *path)
{
    const char *name = keel_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

/* The next letter in lower case and without its accent. macOS stores an accent as a character of its own, and other
 * systems do not, so the same name reaches us in both forms. */
static uint32_t next_plain_letter(const char **text)
{
    static const char latin[] = "aaaaaa-ceeeeiiii-nooooo--uuuuy--aaaaaa-ceeeeiiii-nooooo--uuuuy-y";
    uint32_t letter = keel_utf8_next(text);
    while (letter >= 0x300 && letter < 0x370) {
        letter = keel_utf8_next(text);
    }
    if (letter >= 0xC0 && letter <= 0xFF && latin[letter - 0xC0] != '-') {
        return (uint8_t)latin[letter - 0xC0];
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool looks_the_same(const char *a, const char *b)
{
    uint32_t letter;
    do {
        letter = next_plain_letter(&a);
        if (letter != next_plain_letter(&b)) {
            return false;
        }
    } while (letter);
    return true;
}

bool keel_path_has_extension(const char *path, const char *extension)
{
    return looks_the_same(keel_path_extension(path), extension);
}

void keel_path_identity(const char *path, char identity[KEEL_IDENTITY_SIZE])
{
    struct stat status = {0};
    stat(path, &status);
    keel_format(identity, KEEL_IDENTITY_SIZE, "%llx:%llx", (unsigned long long)status.st_dev,
                (unsigned long long)status.st_ino);
}

static bool exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

/* Respells the name at `path + start` as its folder does. The first in byte order wins, so every machine agrees. */
static bool respell(char path[KEEL_SOURCE_PATH_SIZE], size_t start)
{
    char wanted[256], found[256] = "";
    keel_format(wanted, sizeof wanted, "%s", path + start);
    path[start] = 0;
    DIR *folder = opendir(start ? path : ".");
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (looks_the_same(entry->d_name, wanted) && (!found[0] || strcmp(entry->d_name, found) < 0)) {
            keel_format(found, sizeof found, "%s", entry->d_name);
        }
    }
    closedir(folder);
    return keel_format(path + start, KEEL_SOURCE_PATH_SIZE - start, "%s", found) > 0;
}

/* Follows `relative` from the folder in the first `length` bytes of `path`. */
static bool follow(char path[KEEL_SOURCE_PATH_SIZE], size_t length, const char *relative)
{
    while (*relative) {
        size_t part = strcspn(relative, "/");
        if (length + part + 2 > KEEL_SOURCE_PATH_SIZE) {
            return false;
        }
        memcpy(path + length, relative, part);
        path[length + part] = 0;
        if (part && !exists(path) && !respell(path, length)) {
            return false;
        }
        length = strlen(path);
        relative += part;
        if (*relative && length + 1 < KEEL_SOURCE_PATH_SIZE) {
            path[length++] = *relative++;
            path[length] = 0;
        }
    }
    return true;
}

static bool search(const keel_importer *importer, char path[KEEL_SOURCE_PATH_SIZE], const char *from,
                   const char *reference)
{
    bool absolute = reference[0] == '/' || reference[1] == ':';
    int folder = (int)(keel_path_name(from) - from);
    keel_format(path, KEEL_SOURCE_PATH_SIZE, "%.*s%s", absolute ? 0 : folder, from, reference);
    if (exists(path)) {
        return true;
    }
    keel_import_depend(importer, path);
    for (const char *tail = reference; tail; tail = absolute ? strchr(tail + 1, '/') : NULL) {
        size_t length = keel_format(path, KEEL_SOURCE_PATH_SIZE, "%.*s", folder, from);
        if (!tail[*tail == '/']) {
            return false;
        }
        if (follow(path, length, tail + (*tail == '/'))) {
            return true;
        }
    }
    return false;
}

char *keel_import_resolve(const keel_importer *importer, const char *from, const char *reference, keel_error *error)
{
    if (strncmp(reference, "file://", 7) == 0) {
        reference += 7;
    }
    if (strstr(reference, "://") || strncmp(reference, "data:", 5) == 0) {
        keel_fail(error, KEEL_UNSUPPORTED, "\"%.200s\" is a URL, and Keel fetches nothing; save it as a file",
                  reference);
        return NULL;
    }
    char slashed[KEEL_SOURCE_PATH_SIZE], path[KEEL_SOURCE_PATH_SIZE];
    size_t length = keel_format(slashed, sizeof slashed, "%s", reference);
    for (char *backslash = slashed; (backslash = strchr(backslash, '\\'));) {
        *backslash = '/';
    }
    if (length == 0 || reference[length] || !search(importer, path, from, slashed)) {
        keel_fail(error, KEEL_NOT_FOUND, "cannot find \"%.200s\"; put the file there, or mend the path", reference);
        return NULL;
    }
    struct stat found;
    if (stat(path, &found) == 0 && S_ISDIR(found.st_mode)) {
        keel_fail(error, KEEL_IO, "\"%.200s\" is a folder, not a file; mend the path", reference);
        return NULL;
    }
    char *result = strdup(path);
    if (!result) {
        keel_fail_memory(error);
    }
    return result;
}
