/* Files that editors save. What an importer returns must pass the check that a pack's reader makes. */
#include "fuzz.h"

#include "import/moving_ai.h"
#include "keel/import_media.h"

#include <stdlib.h>

static bool use_imported(void *block, keel_asset_kind kind, const keel_error *error)
{
    if (!block) {
        fuzz_require_reason(error, "input");
        return false;
    }
    size_t size = *(const uint32_t *)block; /* every asset begins with its size */
    REQUIRE(kind != KEEL_ASSET_IMAGE || keel_image_check(block, size, NULL));
    REQUIRE(kind != KEEL_ASSET_SHEET || keel_sheet_check(block, size, NULL));
    REQUIRE(kind != KEEL_ASSET_FONT || keel_font_check(block, size, NULL));
    REQUIRE(kind != KEEL_ASSET_SOUND || keel_sound_check(block, size, NULL));
    REQUIRE(kind != KEEL_ASSET_DRAWING || keel_drawing_check(block, size, NULL));
    fuzz_use_asset((keel_asset){.kind = kind, .bytes = block, .size = size});
    free(block);
    return true;
}

/* A map, a file that it may name (a tileset, template or level), and a Tiled project. */
bool fuzz_map(fuzz_input input)
{
    keel_error error = {0};
    fuzz_write("input", fuzz_take_part(&input));
    fuzz_write("second", fuzz_take_part(&input));
    fuzz_write("input.tiled-project", input.size > 0 ? input : (fuzz_input){(const uint8_t *)"{}", 2});
    keel_pack *levels = keel_import_levels(&fuzz_importer, "input", &error);
    if (!levels) {
        fuzz_require_reason(&error, NULL);
        return false;
    }
    REQUIRE(keel_pack_check(levels, levels->size, NULL));
    for (int32_t i = 0; i < levels->count; i++) {
        fuzz_use_asset(keel_pack_asset_at(levels, i));
    }
    free(levels);
    return true;
}

static const keel_map *find_own_level(void *map, const char *name)
{
    return name[0] == '*' ? map : NULL;
}

/* The number of a game, and a player's own level for it. */
bool fuzz_level(fuzz_input input)
{
    const keel_game *game = fuzz_game(fuzz_take_byte(&input));
    keel_error error = {0};
    keel_map *map = keel_import_map(&fuzz_importer, fuzz_write("input", input), NULL, &error);
    if (!map) {
        return false;
    }
    keel_session *session = fuzz_session((keel_session_desc){.game = game, .levels = {map, find_own_level}});
    keel_session_set_unseen(session, input.size % 4 != 0);
    if (keel_session_start(session, &(keel_start){.level = "*"}, &error) != KEEL_OK) {
        fuzz_require_reason(&error, NULL);
    }
    for (int32_t tick = 0; tick < 8 && keel_session_is_running(session); tick++) {
        keel_session_tick(session, keel_session_autopilot(session), &error);
    }
    if (keel_session_is_running(session) && input.size % 4 == 0) {
        fuzz_show(session);
    }
    free(map);
    return keel_session_is_running(session);
}

/* A map and its scenarios. */
bool fuzz_moving_ai(fuzz_input input)
{
    keel_error error = {0};
    keel_grid *grid = keel_moving_ai_read_map(&fuzz_importer, fuzz_write("input", fuzz_take_part(&input)), &error);
    keel_moving_ai_scenario *scenario =
        grid ? keel_moving_ai_read_scenario(&fuzz_importer, fuzz_write("input", input), grid, &error) : NULL;
    if (!scenario) {
        fuzz_require_reason(&error, "input");
    }
    for (int32_t i = 0; scenario && i < scenario->count; i++) {
        keel_grid_desc map = keel_grid_describe(grid);
        keel_cell ends[] = {scenario->journeys[i].start, scenario->journeys[i].goal};
        for (int32_t end = 0; end < 2; end++) {
            REQUIRE(ends[end].x >= 0 && ends[end].x < map.width && ends[end].y >= 0 && ends[end].y < map.height);
        }
    }
    bool accepted = scenario != NULL;
    free(scenario);
    free(grid);
    return accepted;
}

bool fuzz_svg(fuzz_input input)
{
    keel_error error = {0};
    return use_imported(keel_import_drawing(&fuzz_importer, fuzz_write("input", input), &error), KEEL_ASSET_DRAWING,
                        &error);
}

/* An Aseprite file, its JSON, or a picture. */
bool fuzz_sheet(fuzz_input input)
{
    keel_error error = {0};
    keel_sheet *sheet = keel_import_sheet(&fuzz_importer, fuzz_write("input", input), &(keel_media_options){0}, &error);
    return use_imported(sheet, KEEL_ASSET_SHEET, &error);
}

bool fuzz_font(fuzz_input input)
{
    keel_error error = {0};
    keel_media_options options = {.font_size = 9, .smooth = input.size % 2, .characters = "é"};
    keel_font *font = keel_import_font(&fuzz_importer, fuzz_write("input", input), &options, &error);
    return use_imported(font, KEEL_ASSET_FONT, &error);
}

bool fuzz_sound(fuzz_input input)
{
    keel_error error = {0};
    return use_imported(keel_import_sound(&fuzz_importer, fuzz_write("input", input), &error), KEEL_ASSET_SOUND,
                        &error);
}
