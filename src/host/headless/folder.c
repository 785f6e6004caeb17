#include "host/headless/folder.h"

#include "import/buffer.h"
#include "keel/format.h"
#include "keel/import.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool keel_path_fail(keel_error *error, const char *path, const char *action)
{
    keel_fail(error, KEEL_IO, "%s: cannot %s: %s", path, action, strerror(errno));
    return false;
}

bool keel_path_join(char path[KEEL_PATH_SIZE], const char *folder, const char *name, keel_error *error)
{
    if (strlen(folder) + 1 + strlen(name) >= KEEL_PATH_SIZE) {
        keel_fail(error, KEEL_LIMIT, "the path of '%s' is longer than %d bytes", name, KEEL_PATH_SIZE - 1);
        return false;
    }
    keel_format(path, KEEL_PATH_SIZE, "%s/%s", folder, name);
    return true;
}

bool keel_folder_make_above(const char *path, keel_error *error)
{
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        char above[KEEL_PATH_SIZE];
        keel_format(above, sizeof above, "%.*s", (int)(slash - path), path);
        if (mkdir(above, 0777) != 0 && errno != EEXIST) {
            return keel_path_fail(error, above, "make the folder");
        }
    }
    return true;
}

bool keel_folder_visit(const char *folder, keel_folder_visitor *visit, void *user, keel_error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        return keel_path_fail(error, folder, "read the folder");
    }
    bool going = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char path[KEEL_PATH_SIZE];
        if (going && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            going = keel_path_join(path, folder, name, error) && visit(user, path, name, error);
        }
        free(entries[i]);
    }
    free(entries);
    return going;
}

static bool copy_file(const char *from, const char *to, bool runnable, keel_error *error)
{
    size_t size;
    void *bytes = keel_file_read(from, KEEL_BUFFER_LIMIT, &size, error);
    bool copied = bytes && keel_file_write(to, bytes, size, error) == KEEL_OK;
    free(bytes);
    return copied && (!runnable || chmod(to, 0755) == 0 || keel_path_fail(error, to, "make it runnable"));
}

static bool copy_into(void *folder, const char *path, const char *name, keel_error *error)
{
    char other[KEEL_PATH_SIZE];
    if (name[0] == '.' || (keel_path_join(other, path, KEEL_EXPORT_MARK, NULL) && access(other, F_OK) == 0)) {
        return true;
    }
    return keel_path_join(other, folder, name, error) && keel_folder_copy(path, other, error);
}

bool keel_folder_copy(const char *from, const char *to, keel_error *error)
{
    struct stat facts;
    if (stat(from, &facts) != 0) {
        return keel_path_fail(error, from, "read");
    }
    if (!S_ISDIR(facts.st_mode)) {
        return copy_file(from, to, facts.st_mode & S_IXUSR, error);
    }
    if (mkdir(to, 0777) != 0 && errno != EEXIST) {
        return keel_path_fail(error, to, "make the folder");
    }
    return keel_folder_visit(from, copy_into, (void *)to, error);
}

static bool remove_entry(void *user, const char *path, const char *name, keel_error *error)
{
    (void)user;
    (void)name;
    return keel_folder_remove(path, error);
}

bool keel_folder_remove(const char *path, keel_error *error)
{
    struct stat facts;
    if (lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode) && !keel_folder_visit(path, remove_entry, NULL, error)) {
        return false;
    }
    return remove(path) == 0 || errno == ENOENT || keel_path_fail(error, path, "remove");
}
