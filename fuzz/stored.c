/* Files that Keel writes. Each has its size and checksum repaired first, as someone who meant harm would do. */
#include "fuzz.h"

#include "base/bytes.h"
#include "runtime/pack_format.h"
#include "runtime/replay_format.h"

#include <stdlib.h>
#include <string.h>

/* Packs, replays and saves begin alike. */
enum { SIZE_AT = 12, CHECKSUM_AT = 16, HEADER_SIZE = 24 };

static uint8_t *copy_with_size(fuzz_input input)
{
    uint8_t *file = fuzz_copy(input, 0, 0);
    if (input.size >= HEADER_SIZE) {
        keel_store_u32(file + SIZE_AT, (uint32_t)input.size);
    }
    return file;
}

bool fuzz_pack(fuzz_input input)
{
    uint8_t *file = copy_with_size(input);
    if (input.size >= sizeof(keel_pack)) {
        keel_store_u64(file + CHECKSUM_AT, keel_pack_checksum((const keel_pack *)file));
    }
    keel_error error = {0};
    const keel_pack *pack = keel_pack_check(file, input.size, &error);
    bool accepted = pack != NULL;
    if (!accepted) {
        fuzz_require_reason(&error, NULL);
    }
    for (int32_t i = 0; pack && i < pack->count; i++) {
        keel_asset asset = keel_pack_asset_at(pack, i);
        REQUIRE(keel_pack_find(pack, asset.kind, asset.name, NULL) == asset.bytes);
        /* On its own, a read past its end cannot hide in the next asset. */
        void *alone = fuzz_copy((fuzz_input){asset.bytes, asset.size}, 0, 0);
        asset.bytes = alone;
        fuzz_use_asset(asset);
        free(alone);
    }
    keel_pack_map(pack, "absent", &error);
    free(file);
    return accepted;
}

static const keel_game *game_named(const char *name)
{
    uint8_t number = 1;
    while (fuzz_game(number) != fuzz_game(0) && strcmp(fuzz_game(number)->name, name) != 0) {
        number++;
    }
    return fuzz_game(number);
}

static bool play(keel_replay *replay)
{
    enum { MOST_TICKS = 24 };
    keel_session *session = fuzz_session((keel_session_desc){.game = game_named(replay->game)});
    bool watched = replay->seed % 8 == 0;
    keel_session_set_unseen(session, !watched);
    keel_error error = {0};
    keel_status status = keel_replay_start(replay, session, &error);
    for (int32_t tick = 0; status == KEEL_OK && !replay->ended && tick < MOST_TICKS; tick++) {
        status = keel_replay_tick(replay, session, &error);
    }
    if (status != KEEL_OK) {
        fuzz_require_reason(&error, NULL);
    } else if (watched) {
        fuzz_show(session);
    }
    return status == KEEL_OK;
}

bool fuzz_replay(fuzz_input input)
{
    uint8_t *file = copy_with_size(input);
    /* One in two stays wrong: such a replay still opens, and need not state its length truly. */
    if (input.size >= HEADER_SIZE && file[CHECKSUM_AT] % 2) {
        keel_store_u64(file + CHECKSUM_AT, keel_hash(file + HEADER_SIZE, input.size - HEADER_SIZE, 0));
    }
    keel_replay replay;
    keel_error error = {0};
    bool played = false;
    if (keel_replay_open(&replay, file, input.size, &error) == KEEL_OK) {
        played = play(&replay);
    } else {
        fuzz_require_reason(&error, NULL);
    }
    free(file);
    return played;
}

static void change_values(keel_save *save)
{
    const char *found;
    for (int32_t i = 0; i < 8 && (found = keel_save_name(save, i)); i++) {
        char name[KEEL_SAVE_NAME_SIZE];
        keel_format(name, sizeof name, "%s", found);
        size_t size;
        const void *bytes = keel_save_get_bytes(save, name, &size);
        fuzz_use_text(keel_save_get_text(save, name, ""));
        REQUIRE(keel_is_finite(keel_save_get_float(save, name, 0)));
        keel_save_set_bytes(save, "copy", bytes, size);
        if (i % 3 == 0) {
            keel_save_remove(save, name);
        } else if (keel_save_set_int(save, name, i) == KEEL_OK) {
            REQUIRE(keel_save_get_int(save, name, -1) == i);
        }
    }
}

/* The file serves as both the settings and the progress of a game, which shows its title and begins a level. */
static void open_game(const keel_game *game, const keel_files *files)
{
    keel_app *app = fuzz_app((keel_app_desc){.game = game, .saves = files});
    REQUIRE(keel_app_open(app, &(keel_app_opening){0}, NULL) == KEEL_OK);
    for (int32_t i = 0; game != fuzz_game(0) && i < 4; i++) {
        keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_DOWN, .control = KEEL_KEY_ENTER});
        keel_app_feed(app, &(keel_control_event){.kind = KEEL_CONTROL_UP, .control = KEEL_KEY_ENTER});
        keel_app_frame(app, KEEL_NANOSECONDS_PER_SECOND / 20);
    }
    keel_app_close(app, NULL);
}

/* The first byte of the checksum numbers the game. */
bool fuzz_save(fuzz_input input)
{
    uint8_t *file = copy_with_size(input), game = 0;
    if (input.size >= HEADER_SIZE) {
        game = file[CHECKSUM_AT];
        uint64_t seed = keel_hash(file, CHECKSUM_AT, 0);
        keel_store_u64(file + CHECKSUM_AT, keel_hash(file + HEADER_SIZE, input.size - HEADER_SIZE, seed));
    }
    keel_files files = fuzz_files(&(fuzz_input){file, input.size});
    size_t capacity = input.size < HEADER_SIZE ? HEADER_SIZE : input.size;
    void *memory = malloc(capacity);
    keel_save save;
    keel_error error = {0};
    keel_save_init(&save, memory, capacity);
    if (keel_save_load(&save, &files, "input", &error) == KEEL_OK) {
        change_values(&save);
        REQUIRE(keel_save_store(&save, &files, "input", NULL) == KEEL_OK);
        open_game(fuzz_game(game), &files);
    } else {
        fuzz_require_reason(&error, "input");
    }
    free(memory);
    free(file);
    return error.status == KEEL_OK;
}
