#include "fuzz.h"

#include "cli/builtin_games.h"
#include "support/toy_game.h"

#include <stdlib.h>

enum { MOST_GAMES = 16 };

static _Alignas(32) uint8_t memory[24 << 20];

const keel_game *fuzz_game(uint8_t number)
{
    for (int32_t i = 0; keel_builtin_games[i]; i++) {
        if (i + 1 == number) {
            return keel_builtin_games[i];
        }
    }
    return &toy_game;
}

/* Checked once, where a session would check it every time. */
static const keel_pack *pack_of(const keel_game *game)
{
    static const keel_pack *packs[MOST_GAMES];
    for (int32_t i = 0; i < MOST_GAMES && keel_builtin_games[i]; i++) {
        if (game == keel_builtin_games[i]) {
            packs[i] = packs[i] ? packs[i] : keel_pack_check(game->pack->bytes, game->pack->size, NULL);
            return packs[i];
        }
    }
    return toy_pack();
}

keel_session *fuzz_session(keel_session_desc desc)
{
    desc.pack = pack_of(desc.game);
    keel_session *session = keel_session_init(memory, sizeof memory, &desc, NULL);
    REQUIRE(session);
    return session;
}

keel_app *fuzz_app(keel_app_desc desc)
{
    desc.pack = pack_of(desc.game);
    keel_app *app = keel_app_init(memory, sizeof memory, &desc, NULL);
    REQUIRE(app);
    return app;
}

void fuzz_show(keel_session *session)
{
    const keel_game *game = keel_session_scene(session)->level->game;
    keel_canvas_format format = keel_session_hash(session) % 2 ? KEEL_CANVAS_MONO : KEEL_CANVAS_COLOR;
    void *pixels = calloc(keel_canvas_size(format, game->width, game->height), 1);
    keel_canvas canvas;
    REQUIRE(keel_canvas_init(&canvas, format, pixels, game->width, game->height, 0) == KEEL_OK);
    keel_session_animate(session, &(keel_stage){0});
    keel_session_draw(session, (keel_frame){.canvas = &canvas, .fraction = 0.5f}, 0);
    free(pixels);
}
