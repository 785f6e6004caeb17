#include "host/playdate/host.h"

#include "keel/format.h"

static keel_status fail(PlaydateAPI *api, const char *name, const char *verb, keel_error *error)
{
    const char *cause = api->file->geterr();
    return keel_fail(error, KEEL_IO, "%s: cannot %s it: %s", name, verb, cause ? cause : "no cause was given");
}

static keel_status read_file(void *user, const char *name, void *buffer, size_t capacity, size_t *size,
                             keel_error *error)
{
    PlaydateAPI *api = user;
    FileStat about;
    if (api->file->stat(name, &about) != 0) {
        return keel_fail(error, KEEL_NOT_FOUND, "%s: no such file", name);
    }
    *size = about.size;
    if (about.size > capacity) {
        return keel_fail(error, KEEL_FULL, "%s: it has %u bytes, and there is room for %zu", name, about.size,
                         capacity);
    }
    SDFile *file = api->file->open(name, kFileReadData);
    if (!file) {
        return fail(api, name, "open", error);
    }
    unsigned done = 0;
    for (int got = 1; done < about.size && got > 0; done += got > 0 ? (unsigned)got : 0) {
        got = api->file->read(file, (uint8_t *)buffer + done, about.size - done);
    }
    keel_status status = done == about.size ? KEEL_OK : fail(api, name, "read", error);
    api->file->close(file);
    return status;
}

/* Written aside and then renamed, so that a full disk or a flat battery leaves the old file. */
static keel_status write_file(void *user, const char *name, const void *bytes, size_t size, keel_error *error)
{
    PlaydateAPI *api = user;
    char aside[128];
    if (keel_format(aside, sizeof aside, "%s.part", name) == sizeof aside - 1) {
        return keel_fail(error, KEEL_IO, "%s: the name is too long", name);
    }
    SDFile *file = api->file->open(aside, kFileWrite);
    if (!file) {
        return fail(api, name, "write", error);
    }
    bool whole = api->file->write(file, bytes, (unsigned)size) == (int)size;
    whole = api->file->close(file) == 0 && whole;
    if (whole && api->file->rename(aside, name) == 0) {
        return KEEL_OK;
    }
    fail(api, name, "write", error);
    api->file->unlink(aside, 0);
    return KEEL_IO;
}

static keel_status rename_file(void *user, const char *from, const char *to, keel_error *error)
{
    PlaydateAPI *api = user;
    return api->file->rename(from, to) == 0 ? KEEL_OK : fail(api, from, "rename", error);
}

keel_files keel_playdate_files(PlaydateAPI *api)
{
    return (keel_files){.user = api, .read = read_file, .write = write_file, .rename = rename_file};
}
