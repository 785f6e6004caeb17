/* The page's shelves as keel_files. */
#include "host/web/web.h"

static keel_shelf shelf_of(const void *user)
{
    return *(const keel_shelf *)user;
}

static keel_status read_file(void *user, const char *name, void *buffer, size_t capacity, size_t *size,
                             keel_error *error)
{
    int32_t found = keel_page_read(shelf_of(user), name, buffer, capacity);
    if (found < 0) {
        return keel_fail(error, KEEL_NOT_FOUND, "%s: there is no such file; drop it on the page first", name);
    }
    *size = (size_t)found;
    return *size <= capacity ? KEEL_OK : keel_fail(error, KEEL_FULL, "%s: it is over %zu bytes long", name, capacity);
}

static keel_status check_stored(bool stored, const char *name, keel_error *error)
{
    return stored ? KEEL_OK : keel_fail(error, KEEL_IO, "%s: the browser's storage is full", name);
}

static keel_status write_file(void *user, const char *name, const void *bytes, size_t size, keel_error *error)
{
    return check_stored(keel_page_write_file(shelf_of(user), name, bytes, size), name, error);
}

static keel_status rename_file(void *user, const char *from, const char *to, keel_error *error)
{
    return check_stored(keel_page_rename(shelf_of(user), from, to), to, error);
}

keel_files keel_web_files(keel_shelf shelf)
{
    static keel_shelf shelves[] = {KEEL_SHELF_SAVES, KEEL_SHELF_FILES};
    return (keel_files){.user = &shelves[shelf], .read = read_file, .write = write_file, .rename = rename_file};
}
