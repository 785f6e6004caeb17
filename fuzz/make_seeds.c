/* Writes seeds in Keel's own formats into the folders pack, replay, save, config and console. */
#include "cli/builtin_games.h"
#include "import/pack_writer.h"
#include "keel/import_media.h"
#include "keel/keel.h"
#include "support/toy_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_SIZE = 32 << 20, LARGEST_SEED = 24 << 10, SAVE_CHECKSUM_AT = 16 };

static keel_error error;

static void require(bool holds)
{
    if (!holds) {
        fprintf(stderr, "keel_fuzz_seeds: %s\n", error.message);
        exit(1);
    }
}

static void write_seed(const char *target, const void *bytes, size_t size)
{
    static int count;
    char path[64];
    keel_format(path, sizeof path, "%s/made-%03d", target, count++);
    FILE *file = fopen(path, "wb");
    keel_fail(&error, KEEL_IO, "cannot write %s", path);
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

/* A pack for each small asset, so that a change is likely to land on something that matters. */
static void split_pack(const keel_pack *pack)
{
    for (int32_t i = 0; i < pack->count; i++) {
        keel_asset asset = keel_pack_asset_at(pack, i);
        void *block = asset.size <= LARGEST_SEED ? malloc(asset.size) : NULL;
        if (block) {
            keel_pack_writer writer = {0};
            keel_pack_writer_add(&writer, "", "a", asset.kind, memcpy(block, asset.bytes, asset.size), &error);
            keel_pack *single = keel_pack_writer_finish(&writer, &error);
            require(single);
            write_seed("pack", single, single->size);
            free(single);
            keel_pack_writer_free(&writer);
        }
    }
}

/* A folder of assets, or a map; some of those are broken on purpose. */
static void split_source(const char *path)
{
    bool is_folder = path[strlen(path) - 1] == '/';
    keel_pack *pack = (is_folder ? keel_import_folder : keel_import_levels)(NULL, path, &error);
    require(pack || !is_folder);
    if (pack) {
        split_pack(pack);
    }
    free(pack);
}

/* A few ticks, with a changed tunable and every command. */
static void record(keel_session *session, const keel_game *game, const char *level, uint32_t seed)
{
    keel_timeline_desc desc = {.session = session, .recording_size = 1 << 20};
    size_t size = keel_timeline_size(&desc);
    void *memory = malloc(size);
    keel_timeline *timeline = keel_timeline_init(memory, size, &desc);
    require(keel_timeline_start(timeline, &(keel_start){.level = level, .seed = seed}, &error) == KEEL_OK);
    const keel_tunable_entry *first = keel_session_tunables(session)->entries;
    keel_tunable_put(first, first->tunable->max, NULL);
    for (int32_t i = 0; game->commands && game->commands[i].name; i++) {
        keel_timeline_command(timeline, game->commands[i].name, 1, NULL);
    }
    for (int32_t tick = 0; tick < 4; tick++) {
        require(keel_timeline_tick(timeline, keel_session_autopilot(session), &error) == KEEL_OK);
    }
    const void *replay = keel_timeline_replay(timeline, &size, &error);
    if (replay && size <= LARGEST_SEED) {
        write_seed("replay", replay, size);
    }
    keel_tunable_put(first, first->initial, NULL);
    free(memory);
}

static keel_status write_save(void *number, const char *name, const void *bytes, size_t size, keel_error *failure)
{
    (void)name, (void)failure;
    static uint8_t file[LARGEST_SEED];
    memcpy(file, bytes, size);
    file[SAVE_CHECKSUM_AT] = *(const uint8_t *)number;
    write_seed("save", file, size);
    return KEEL_OK;
}

/* The records of a first level, and some settings. */
static void win(keel_session *session, const keel_game *game, uint8_t number)
{
    static uint8_t memory[LARGEST_SEED];
    keel_save save;
    keel_save_init(&save, memory, sizeof memory);
    keel_save_set_text(&save, "sound.music", "0.25");
    keel_save_set_text(&save, "display.mono", "1");
    char key[KEEL_SAVE_NAME_SIZE];
    keel_format(key, sizeof key, "controls.%s", game->axes[0].name);
    keel_save_set_text(&save, key, "a/d pad_left_x");
    keel_save_set_float(&save, "f", 1.5f);
    keel_save_set_bytes(&save, "b", "bytes", 5);
    require(keel_session_start(session, &(keel_start){0}, &error) == KEEL_OK);
    for (int32_t tick = 0; tick < 120 * game->tick_rate && !keel_session_result(session, &(keel_result){0}); tick++) {
        require(keel_session_tick(session, keel_session_autopilot(session), &error) == KEEL_OK);
        keel_session_animate(session, &(keel_stage){.save = &save, .fair = true});
    }
    require(keel_save_store(&save, &(keel_files){.user = &number, .write = write_save}, "", &error) == KEEL_OK);
}

/* Every tunable at the top of its range, a few to a file. */
static void list_tunables(const keel_tunables *tunables, uint8_t number)
{
    char text[1024] = {(char)number}, value[KEEL_TUNABLE_TEXT_SIZE];
    size_t size = 1;
    for (int32_t i = 0; i < tunables->count; i++) {
        const keel_tunable_entry *entry = &tunables->entries[i];
        keel_tunable_format(entry, entry->tunable->max, value, sizeof value);
        size += keel_format(text + size, sizeof text - size, i % 2 ? "%s %s\n" : "%s = \"%s\" # top\r\n", entry->name,
                            value);
        if (i % 6 == 5 || i + 1 == tunables->count) {
            write_seed("config", text, size);
            size = 1;
        }
    }
}

static void seed_from_game(const keel_game *game, const keel_pack *pack, uint8_t number)
{
    static _Alignas(32) uint8_t memory[MEMORY_SIZE];
    keel_session *session =
        keel_session_init(memory, sizeof memory, &(keel_session_desc){.game = game, .pack = pack}, &error);
    require(session);
    split_pack(pack);
    list_tunables(keel_session_tunables(session), number);
    for (uint32_t i = 0; i < 3 && game->levels[i]; i++) {
        record(session, game, game->levels[i], i);
    }
    win(session, game, number);
}

/* The arguments are more things to pack. */
int main(int count, char **arguments)
{
    seed_from_game(&toy_game, toy_pack(), 0);
    for (uint8_t i = 0; keel_builtin_games[i]; i++) {
        const keel_game *game = keel_builtin_games[i];
        seed_from_game(game, keel_pack_check(game->pack->bytes, game->pack->size, NULL), (uint8_t)(i + 1));
    }
    for (int i = 1; i < count; i++) {
        split_source(arguments[i]);
    }
    return 0;
}
