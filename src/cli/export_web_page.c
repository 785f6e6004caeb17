#include "cli/export_web_page.h"

#include "host/headless/folder.h"
#include "import/buffer.h"
#include "import/source.h"
#include "keel/pack.h"
#include "lab/table.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct web_page {
    keel_export *job;
    const char *folder; /* of the template and its parts */
    const char *program;
    const keel_pack *pack;
    FILE *out;
} web_page;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A module's import lines are left out, since all that they name is in the same script. */
static bool print_part(void *user, const char *path, const char *name, keel_error *error)
{
    size_t size = 0;
    char *text = keel_file_read(path, KEEL_IMPORT_FILE_LIMIT, &size, error);
    for (const char *line = text; line && *line; line += size) {
        size = strcspn(line, "\n");
        size += line[size] == '\n';
        if (!keel_path_has_extension(name, ".js") || !starts_with(line, "import ")) {
            fwrite(line, 1, size, ((web_page *)user)->out);
        }
    }
    free(text);
    return text != NULL;
}

static bool print_if_module(void *user, const char *path, const char *name, keel_error *error)
{
    return !keel_path_has_extension(name, ".js") || strcmp(name, "main.js") == 0 || print_part(user, path, name, error);
}

static bool print_named_part(web_page *page, const char *name)
{
    return print_part(page, keel_export_text(page->job, "%s/%s", page->folder, name), name, &page->job->error);
}

/* Deflated first, so that the page is small even from a server that compresses nothing. */
static bool print_packed(web_page *page, const char *name, const void *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    uint8_t *packed = malloc(packed_size);
    bool done = packed && compress2(packed, &packed_size, bytes, size, Z_BEST_COMPRESSION) == Z_OK;
    if (done) {
        fprintf(page->out, "<script type=\"application/octet-stream\" data-file=\"%s\">", name);
        keel_html_base64(page->out, packed, packed_size);
        fputs("</script>\n", page->out);
    } else {
        keel_fail_memory(&page->job->error);
    }
    free(packed);
    return done;
}

static bool print_files(web_page *page)
{
    size_t size = 0;
    void *program = keel_file_read(page->program, KEEL_IMPORT_FILE_LIMIT, &size, &page->job->error);
    const char *name = page->job->game->name;
    bool done = program && print_packed(page, "game.wasm", program, size) &&
                (!page->pack || (print_packed(page, "game.pack", page->pack, page->pack->size) &&
                                 print_packed(page, "game.name", name, strlen(name))));
    free(program);
    return done;
}

/* `blank` is what follows "{{" in the template. */
static bool fill_blank(web_page *page, const char *blank)
{
    const keel_game *game = page->job->game;
    if (starts_with(blank, "style}}")) {
        return print_named_part(page, "style.css");
    }
    if (starts_with(blank, "script}}")) {
        return keel_folder_visit(page->folder, print_if_module, page, &page->job->error) &&
               print_named_part(page, "main.js");
    }
    if (starts_with(blank, "files}}")) {
        return print_files(page);
    }
    const char *const texts[][2] = {
        {"name}}", game->name},
        {"title}}", game->title ? game->title : game->name},
        {"summary}}", game->summary ? game->summary : ""},
        {"width}}", keel_export_text(page->job, "%d", game->width)},
        {"height}}", keel_export_text(page->job, "%d", game->height)},
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(texts); i++) {
        keel_html_text(page->out, starts_with(blank, texts[i][0]) ? texts[i][1] : "");
    }
    return true;
}

static bool print_page(web_page *page, const char *rest)
{
    for (const char *open, *close; (open = strstr(rest, "{{")) && (close = strstr(open, "}}")); rest = close + 2) {
        fwrite(rest, 1, (size_t)(open - rest), page->out);
        if (!fill_blank(page, open + 2)) {
            return false;
        }
    }
    fputs(rest, page->out);
    return true;
}

bool keel_export_web_page(keel_export *job, const char *program, const keel_pack *pack)
{
    web_page page = {job, keel_export_text(job, "%s/src/host/web/page", job->support), program, pack};
    size_t size = 0;
    char *template =
        keel_file_read(keel_export_text(job, "%s/index.html", page.folder), KEEL_IMPORT_FILE_LIMIT, &size, &job->error);
    if (!template) {
        return false;
    }
    char *html = NULL;
    page.out = open_memstream(&html, &size);
    bool printed = page.out && print_page(&page, template), whole = page.out && !ferror(page.out);
    if (!page.out || fclose(page.out) != 0 || !whole) {
        printed = keel_fail_memory(&job->error) == KEEL_OK;
    }
    bool written = printed && keel_export_write(job, "index.html", html, size);
    free(html);
    free(template);
    return written;
}
