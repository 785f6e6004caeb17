/* The build-time packer: turns a folder of assets into a C file that defines a keel_pack_data. */
#include "import/buffer.h"
#include "keel/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_warning(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "warning: %s\n", message);
}

static bool is_identifier(const char *text)
{
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return *text > '9' && strspn(text, allowed) == strlen(text);
}

/* One long string, because compilers read that many times faster than a list of numbers. */
static void add_literal(keel_buffer *source, const uint8_t *bytes, size_t size)
{
    enum { BYTES_A_LINE = 256 };
    for (size_t i = 0; i < size; i++) {
        if (i % BYTES_A_LINE == 0) {
            keel_buffer_add_text(source, i ? "\"\n\"" : "\n\"");
        }
        char escape[] = {'\\', (char)('0' + (bytes[i] >> 6)), (char)('0' + (bytes[i] >> 3 & 7)),
                         (char)('0' + (bytes[i] & 7))};
        keel_buffer_add(source, escape, sizeof escape);
    }
    keel_buffer_add_text(source, "\"");
}

static keel_status write_source(const keel_pack *pack, const char *symbol, const char *path, keel_error *error)
{
    keel_buffer source = {0};
    keel_buffer_add_text(&source, "/* Made by keel_packer. Edit the assets, not this file. */\n"
                                  "#include \"keel/pack.h\"\n\n"
                                  "static _Alignas(16) const unsigned char packed_bytes[] =");
    add_literal(&source, (const uint8_t *)pack, pack->size);
    keel_buffer_add_text(&source, ";\n\nconst keel_pack_data ");
    keel_buffer_add_text(&source, symbol);
    keel_buffer_add_text(&source, " = {packed_bytes, sizeof packed_bytes - 1};\n");
    keel_status status =
        source.failed ? keel_fail_memory(error) : keel_file_write(path, source.bytes, source.size, error);
    keel_buffer_free(&source);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 4 || !is_identifier(argv[2])) {
        fputs("usage: keel_packer FOLDER SYMBOL OUT.c\n"
              "Writes the folder's assets as `const keel_pack_data SYMBOL`, so SYMBOL must be a name in C.\n",
              stderr);
        return 2;
    }
    keel_error error;
    keel_pack *pack = keel_import_folder(&(keel_importer){.warn = print_warning}, argv[1], &error);
    bool written = pack && write_source(pack, argv[2], argv[3], &error) == KEEL_OK;
    free(pack);
    if (!written) {
        fprintf(stderr, "%s\n", error.message);
    }
    return written ? 0 : 1;
}
