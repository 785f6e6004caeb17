#include "cli/export_stage.h"

#include "host/headless/folder.h"
#include "import/buffer.h"
#include "import/source.h"
#include "keel/format.h"
#include "keel/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The mark lists each file of an export as "HASH NAME", under this line. */
static const char heading[] = "keel-export 1\n";

typedef struct listing {
    size_t root_length;
    const char *earlier; /* the mark to check against, or NULL to add to `lines` */
    keel_buffer lines;
} listing;

static bool list_entry(void *user, const char *path, const char *name, keel_error *error)
{
    (void)name;
    listing *list = user;
    const char *relative = path + list->root_length + 1;
    struct stat facts;
    if (lstat(path, &facts) != 0) {
        return keel_path_fail(error, path, "read");
    }
    if (S_ISDIR(facts.st_mode)) {
        return keel_folder_visit(path, list_entry, list, error);
    }
    if (strcmp(relative, KEEL_EXPORT_MARK) == 0) {
        return true;
    }
    size_t size = 0;
    void *bytes = S_ISREG(facts.st_mode) ? keel_file_read(path, KEEL_BUFFER_LIMIT, &size, NULL) : NULL;
    char line[KEEL_PATH_SIZE + 32];
    snprintf(line, sizeof line, "\n%016llx %s\n", bytes ? (unsigned long long)keel_hash(bytes, size, 0) : 0, relative);
    free(bytes);
    if (!list->earlier) {
        keel_buffer_add_text(&list->lines, line + 1);
    } else if (!strstr(list->earlier, line)) {
        keel_fail(error, KEEL_IO,
                  "%s: no export left this file as it is, and it would be lost; move it, or choose "
                  "another --out",
                  path);
        return false;
    }
    return true;
}

static bool may_replace(const char *place, keel_error *error)
{
    char path[KEEL_PATH_SIZE];
    struct stat facts;
    if (lstat(place, &facts) != 0 && errno == ENOENT) {
        return true;
    }
    size_t size;
    char *mark = keel_path_join(path, place, KEEL_EXPORT_MARK, NULL)
                     ? keel_file_read(path, KEEL_BUFFER_LIMIT, &size, NULL)
                     : NULL;
    listing list = {.root_length = strlen(place), .earlier = mark ? mark : heading};
    bool replaceable = keel_folder_visit(place, list_entry, &list, error);
    free(mark);
    return replaceable;
}

static bool write_mark(const char *folder, keel_error *error)
{
    char path[KEEL_PATH_SIZE];
    listing list = {.root_length = strlen(folder)};
    keel_buffer_add_text(&list.lines, heading);
    bool listed = keel_folder_visit(folder, list_entry, &list, error);
    char *text = keel_buffer_take(&list.lines, listed ? error : NULL);
    bool written = listed && text && keel_path_join(path, folder, KEEL_EXPORT_MARK, error) &&
                   keel_file_write(path, text, strlen(text), error) == KEEL_OK;
    free(text);
    return written;
}

/* The full path of a folder that need not exist yet. */
static bool resolve(const char *typed, char place[KEEL_PATH_SIZE], keel_error *error)
{
    if (realpath(typed, place)) {
        return true;
    }
    if (errno != ENOENT || !*typed) {
        return keel_path_fail(error, *typed ? typed : "''", "write a folder here");
    }
    char bare[KEEL_PATH_SIZE], above[KEEL_PATH_SIZE], real[KEEL_PATH_SIZE];
    size_t length = strlen(typed);
    while (typed[length - 1] == '/') {
        length--;
    }
    keel_format(bare, sizeof bare, "%.*s", (int)length, typed);
    const char *name = keel_path_name(bare);
    keel_format(above, sizeof above, "%.*s.", (int)(name - bare), bare);
    return keel_folder_make_above(bare, error) &&
           (realpath(above, real) || keel_path_fail(error, typed, "write a folder here")) &&
           keel_path_join(place, real, name, error);
}

/* Replacing it would leave the user's shell in a folder that is gone. */
static bool is_apart_from_here(const char *place, keel_error *error)
{
    char here[KEEL_PATH_SIZE];
    size_t length = strlen(place);
    if (realpath(".", here) && strncmp(here, place, length) == 0 && (length == 1 || strchr("/", here[length]))) {
        keel_fail(error, KEEL_INVALID,
                  "%s: cannot replace the folder that you are in; name a new one, as in --out dist", place);
        return false;
    }
    return true;
}

bool keel_export_stage_begin(keel_export_stage *stage, const char *place, keel_error *error)
{
    if (!resolve(place, stage->place, error) || !is_apart_from_here(stage->place, error) ||
        !may_replace(stage->place, error)) {
        return false;
    }
    const char *name = keel_path_name(stage->place);
    keel_format(stage->work, sizeof stage->work, "%.*s.%s.keel-part", (int)(name - stage->place), stage->place, name);
    if (!keel_path_join(stage->folder, stage->work, "new", error) ||
        !keel_path_join(stage->old, stage->work, "old", error)) {
        return false;
    }
    if ((mkdir(stage->work, 0700) != 0 && errno != EEXIST) ||
        (stage->lock = open(stage->work, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)) < 0) {
        return keel_path_fail(error, place, "write a folder here");
    }
    if (flock(stage->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(stage->lock);
        keel_fail(error, KEEL_IO, "%s: another export is writing it; wait for that one to end", place);
        return false;
    }
    /* What is there already was left by an export that was killed. */
    bool ready = keel_folder_remove(stage->folder, error) && keel_folder_remove(stage->old, error) &&
                 (mkdir(stage->folder, 0777) == 0 || keel_path_fail(error, place, "write a folder here"));
    if (!ready) {
        keel_export_stage_end(stage);
    }
    return ready;
}

bool keel_export_stage_commit(keel_export_stage *stage, keel_error *error)
{
    /* A build takes long enough for someone to have put a file there. */
    if (!write_mark(stage->folder, error) || !may_replace(stage->place, error)) {
        return false;
    }
    if (rename(stage->place, stage->old) != 0 && errno != ENOENT) {
        return keel_path_fail(error, stage->place, "replace it");
    }
    if (rename(stage->folder, stage->place) != 0) {
        keel_path_fail(error, stage->place, "write a folder here");
        rename(stage->old, stage->place);
        return false;
    }
    return true;
}

void keel_export_stage_end(keel_export_stage *stage)
{
    keel_folder_remove(stage->work, NULL);
    close(stage->lock);
}
