#include "cli/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void list_assets(const keel_pack *pack, const char *out)
{
    /* The pack itself may be going to standard output. */
    FILE *stream = strncmp(out, "/dev/", 5) == 0 ? stderr : stdout;
    keel_asset asset;
    for (int32_t i = 0; (asset = keel_pack_asset_at(pack, i)).name; i++) {
        fprintf(stream, "%-6s %10zu  %s\n", keel_asset_kind_name(asset.kind), asset.size, asset.name);
    }
    fprintf(stream, "%s: %d asset%s, %u bytes\n", out, (int)pack->count, pack->count == 1 ? "" : "s",
            (unsigned)pack->size);
}

static int run(keel_cli *cli)
{
    const char *folder = cli->operands[0], *out = keel_cli_value(cli, "out");
    keel_error error;
    keel_pack *pack = keel_import_folder(&keel_cli_importer, folder, &error);
    if (pack && pack->count == 0) {
        keel_fail(&error, KEEL_NOT_FOUND,
                  "there is no map, picture, font or sound here; name the folder that has them");
        keel_error_locate(&error, folder, 0);
    }
    bool written = pack && pack->count > 0 && keel_file_write(out, pack, pack->size, &error) == KEEL_OK;
    if (written) {
        list_assets(pack, out);
    }
    free(pack);
    return written ? KEEL_EXIT_OK : keel_cli_fail(cli, &error);
}

const keel_cli_command keel_pack_command = {
    .name = "pack",
    .operands = "DIR",
    .summary = "Convert a folder of maps, pictures, fonts and sounds to one pack",
    .example = "assets --out assets.pack",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const keel_cli_option[]){{"out", "FILE", "The pack to write", true}, {0}},
    .run = run,
};
