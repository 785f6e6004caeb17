/* usage: compat check|write FOLDER     checks the API and the files stored there, or writes the player's files anew
 *        compat names                  prints the name of every control and setting
 *        compat COMMAND...             the game `tally`, through keel_main */
#include "compat.h"

#include "keel/import.h"
#include "keel/main.h"

#include <stdio.h>
#include <string.h>

#if KEEL_VERSION < 100
#error "this needs Keel 0.1.0 or later"
#endif

void fail(const char *text, const char *file, int line)
{
    fprintf(stderr, "%s:%d: it no longer holds that %s\n", file, line, text);
    exit(1);
}

void *allocate(size_t size)
{
    static _Alignas(max_align_t) uint8_t memory[64 << 20];
    static keel_arena arena;
    if (!arena.memory) {
        arena = keel_arena_over(memory, sizeof memory);
    }
    void *block = keel_arena_reserve(&arena, size);
    CHECK(size > 0 && block);
    return block;
}

const void *read_file(const char *folder, const char *name, size_t *size)
{
    char path[4096];
    keel_format(path, sizeof path, "%s/%s", folder, name);
    void *bytes = keel_file_read(path, 1 << 20, size, NULL);
    CHECK(bytes);
    void *kept = memcpy(allocate(*size), bytes, *size);
    free(bytes);
    return kept;
}

static const keel_pack *stored_pack(const char *folder)
{
    size_t size;
    const void *bytes = read_file(folder, "game.pack", &size);
    const keel_pack *pack = keel_pack_check(bytes, size, NULL);
    CHECK(pack);
    return pack;
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "check") == 0) {
        CHECK(strcmp(keel_label_of("%d.%d.%d", KEEL_VERSION_MAJOR, KEEL_VERSION_MINOR, KEEL_VERSION_PATCH).text,
                     KEEL_VERSION_STRING) == 0);
        check_modules();
        check_media(stored_pack(argv[2]));
        check_player_files(stored_pack(argv[2]), argv[2]);
    } else if (argc == 3 && strcmp(argv[1], "write") == 0) {
        write_player_files(stored_pack(argv[2]), argv[2]);
    } else if (argc == 2 && strcmp(argv[1], "names") == 0) {
        print_player_names();
    } else {
        return keel_main(argc, argv, &tally_game);
    }
    return 0;
}
