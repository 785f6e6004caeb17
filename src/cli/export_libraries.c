#include "cli/export_libraries.h"

#include "host/headless/tool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool starts_with_any(const char *text, const char *const *starts)
{
    while (*starts && strncmp(text, *starts, strlen(*starts)) != 0) {
        starts++;
    }
    return *starts;
}

/* These work only with the loader that they were built with. */
static bool is_part_of_libc(const char *name)
{
    return starts_with_any(name, (const char *[]){"libc.so", "libm.so", "libmvec.so", "libdl.so", "libpthread.so",
                                                  "librt.so", "libresolv.so", "libutil.so", "ld-", "/", NULL});
}

static bool is_keel(const char *name)
{
    return starts_with_any(name, (const char *[]){"libkeel_", NULL});
}

static bool belongs_to_system(const char *name, const char *path)
{
    return starts_with_any(path, (const char *[]){"/lib", "/usr/lib", NULL}) && !is_keel(name);
}

/* All that a program printed, even if it failed, with a line break before it. */
static const char *ask(keel_export *job, const char *const *words)
{
    char *output;
    keel_tool_run(words, &output, NULL);
    const char *answer = keel_export_text(job, "\n%s", output ? output : "");
    free(output);
    return answer;
}

/* What lies between `key` and the end of its line, or NULL. */
static const char *look_up(keel_export *job, const char *lines, const char *key)
{
    const char *found = strstr(lines, key);
    return found ? keel_export_text(job, "%.*s", (int)strcspn(found + strlen(key), "\n"), found + strlen(key)) : NULL;
}

/* What dpkg knows, asked once because each question is slow. */
typedef struct packages {
    const char *owners;  /* "PACKAGE:ARCHITECTURE: PATH", a line for each library */
    const char *sources; /* "PACKAGE SOURCE=VERSION" */
} packages;

/* With /lib a link to /usr/lib, dpkg knows a file by only one of its two names. */
static const char *package_of(keel_export *job, const packages *known, const char *path)
{
    char real[KEEL_PATH_SIZE];
    if (!realpath(path, real)) {
        return NULL;
    }
    const char *found = strstr(known->owners, keel_export_text(job, ": %s\n", real));
    if (!found && strncmp(real, "/usr/", 5) == 0) {
        found = strstr(known->owners, keel_export_text(job, ": %s\n", real + strlen("/usr")));
    }
    while (found && found[-1] != '\n') {
        found--;
    }
    return found ? keel_export_text(job, "%.*s", (int)strcspn(found, ":"), found) : NULL;
}

/* Returns the library's row for the list of licences, "" if its licence is not known, or NULL after an error. */
static const char *add_license(keel_export *job, const packages *known, const char *name, const char *path)
{
    const char *package = package_of(job, known, path);
    const char *license = package ? keel_export_text(job, "/usr/share/doc/%s/copyright", package) : NULL;
    if (!license || access(license, R_OK) != 0) {
        return "";
    }
    const char *source = look_up(job, known->sources, keel_export_text(job, "\n%s ", package));
    const char *file = keel_export_text(job, "%s.txt", package);
    return keel_export_copy(job, keel_export_text(job, "licenses/%s", file), license)
               ? keel_export_text(job, "%-30s %-26s %s\n", name, file, source ? source : package)
               : NULL;
}

static bool add_list(keel_export *job, const char *rows)
{
    const char *release = look_up(job, ask(job, (const char *[]){"cat", "/etc/os-release", NULL}), "\nPRETTY_NAME=");
    const char *list = keel_export_text(
        job,
        "The libraries in spare/ are unchanged copies from %s, and you may replace them.\n"
        "Each is listed with its licence and its source package, which `apt-get source` gets on that system.\n"
        "Where a licence points to /usr/share/common-licenses, see common/.\n\n%s",
        release ? release : "a Debian system", rows);
    return keel_export_write(job, "licenses/README.txt", list, strlen(list)) &&
           keel_export_copy(job, "licenses/common", "/usr/share/common-licenses");
}

/* `listing` is ldd's: lines such as "\tlibz.so.1 => /lib/libz.so.1 (0x7f0c)". */
static bool add_listed(keel_export *job, char *listing)
{
    packages known = {ask(job, (const char *[]){"dpkg-query", "--search", "*lib*.so*", NULL}),
                      ask(job, (const char *[]){"dpkg-query", "--show", "-f",
                                                "${Package} ${source:Package}=${source:Version}\n", NULL})};
    const char *rows = "", *unknown = "";
    char *rest;
    for (char *line = strtok_r(listing, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
        const char *name = line + strspn(line, "\t ");
        if (!arrow || is_part_of_libc(name)) {
            continue;
        }
        *arrow = '\0';
        if (!address || address < arrow) {
            keel_fail(&job->error, KEEL_NOT_FOUND, "ldd cannot find %s; put its folder in LD_LIBRARY_PATH", name);
            return false;
        }
        address[-1] = '\0';
        const char *path = arrow + strlen(" => ");
        const char *place = belongs_to_system(name, path) ? keel_export_text(job, "spare/%s/%s", name, name)
                                                          : keel_export_text(job, "lib/%s", name);
        const char *row = is_keel(name) ? "" : add_license(job, &known, name, path);
        if (!row || !keel_export_copy(job, place, path)) {
            return false;
        }
        rows = keel_export_text(job, "%s%s", rows, row);
        unknown = *row || is_keel(name) ? unknown : keel_export_text(job, "%s %s", unknown, name);
    }
    if (*unknown) {
        fprintf(stderr,
                "warning: no package gives the licence of these; add each to licenses/ before you share the "
                "game:%s\n",
                unknown);
    }
    return !*rows || add_list(job, rows);
}

bool keel_export_libraries(keel_export *job, const char *program)
{
    if (!keel_export_need(job, (const keel_export_tool[]){{"ldd", "libc-bin"}, {0}})) {
        return false;
    }
    char *listing;
    bool added =
        keel_tool_run((const char *[]){"ldd", program, NULL}, &listing, &job->error) && add_listed(job, listing);
    free(listing);
    return added;
}
