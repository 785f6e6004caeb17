/* The title, the list of levels, and the records that it shows. Winning a level opens the next. */
#include "view.h"

#include "keel/font.h"
#include "keel/format.h"
#include "keel/front.h"
#include "keel/pack.h"
#include "keel/save.h"

#include <string.h>

#define LONGEST_TIME 59999.0f

platformer_record platformer_saved_record(const keel_save *save, const char *level)
{
    platformer_record record;
    record.seconds = keel_clamp(keel_save_get_float(save, keel_label_of("%s.seconds", level).text, 0), 0, LONGEST_TIME);
    record.embers = keel_save_get_int(save, keel_label_of("%s.embers", level).text, 0);
    record.stars = (uint32_t)keel_save_get_int(save, keel_label_of("%s.stars", level).text, 0);
    return record;
}

/* A win with the help of rewind or the console opens the next level, but sets no record. */
void platformer_save_win(keel_save *save, const keel_scene *scene, bool fair)
{
    const platformer_state *state = scene->state;
    const char *level = scene->level->save_name;
    keel_save_raise_int(save, "open", scene->level->index + 1);
    if (fair) {
        platformer_record best = platformer_saved_record(save, level);
        float seconds = (float)state->phase_tick * scene->dt;
        keel_save_set_float(save, keel_label_of("%s.seconds", level).text,
                            best.seconds > 0 ? keel_min(best.seconds, seconds) : seconds);
        keel_save_raise_int(save, keel_label_of("%s.embers", level).text, state->embers);
        keel_save_set_int(save, keel_label_of("%s.stars", level).text, (int32_t)(best.stars | state->stars));
    }
}

void platformer_theme(keel_menu_theme *theme, const keel_pack *pack)
{
    (void)pack;
    theme->panel = keel_color_fade(PLATFORMER_INK, 0.9f);
    theme->border = theme->heading = theme->highlight = PLATFORMER_GOLD;
    theme->text = PLATFORMER_CREAM;
    theme->highlighted_text = PLATFORMER_INK;
}

/* The index of the furthest level that may be played; one past the last once all are won. */
static int32_t furthest_level(const keel_save *save)
{
    return keel_clamp_int(keel_save_get_int(save, "open", 0), 0, PLATFORMER_LEVELS);
}

static void draw_logo(const keel_front *front)
{
    const keel_sheet *logo = keel_pack_sheet(front->pack, "art/logo", NULL);
    for (int32_t tag = 0; logo && tag < logo->tag_count; tag++) { /* the word, then its flames */
        keel_sprite sprite = keel_sprite_of_frame(logo, keel_sheet_frame_at(logo, tag, front->seconds));
        sprite.position = (keel_vec2){PLATFORMER_WIDTH / 2.0f, 46 + 2 * keel_sin(front->seconds * 2)};
        keel_sprite_draw(front->canvas, NULL, &sprite);
    }
}

static bool title_page(keel_front *front)
{
    int32_t furthest = furthest_level(front->save);
    if (keel_menu_button(front->menu, furthest % PLATFORMER_LEVELS == 0 ? "Play" : "Continue")) {
        keel_front_play(front, platformer_levels[furthest % PLATFORMER_LEVELS], front->seed);
    }
    bool choosing = keel_menu_button(front->menu, "Levels");
    keel_front_standard_rows(front);
    return choosing;
}

static void level_row(keel_front *front, int32_t index)
{
    const char *level = platformer_levels[index];
    char text[KEEL_MENU_TEXT_SIZE];
    keel_format(text, sizeof text, "levels/%s", level);
    const keel_map *map = keel_pack_map(front->pack, text, NULL);
    if (!map || index > furthest_level(front->save)) {
        keel_menu_label(front->menu, "Still dark");
        return;
    }
    if (keel_menu_button(front->menu, keel_map_get_string(map, map->properties, "title", level))) {
        keel_front_play(front, level, front->seed);
    } else if (keel_menu_is_selected(front->menu)) {
        keel_front_preview(front, level);
    }
    platformer_record best = platformer_saved_record(front->save, level);
    if (best.seconds > 0) {
        keel_format(text, sizeof text, "%d/%d  " KEEL_TEXT_STAR "%d  %s", (int)best.embers,
                    (int)keel_map_count_objects(map, "ember"), (int)platformer_count_stars(best.stars),
                    keel_label_of_time(best.seconds, 1).text);
        keel_menu_detail(front->menu, text);
    }
}

static bool levels_page(keel_front *front, platformer_menu_memory *memory)
{
    keel_menu_heading(front->menu,
                      furthest_level(front->save) == PLATFORMER_LEVELS ? "Every beacon is lit" : "Beacons");
    for (int32_t i = 0; i < PLATFORMER_LEVELS; i++) {
        level_row(front, i);
    }
    if (memory->next > 0) {
        keel_menu_select(front->menu, memory->next);
        memory->next = 0;
    }
    return !keel_menu_back_button(front->menu);
}

/* After a level, the list opens on the next one, or on the same again. */
static void follow_ending(const keel_ending *ending, platformer_menu_memory *memory)
{
    for (int32_t i = 0; i < PLATFORMER_LEVELS; i++) {
        if (strcmp(ending->level, platformer_levels[i]) == 0) {
            memory->choosing = true;
            memory->next = 1 + keel_min_int(i + (ending->result.outcome == OUTCOME_WON), PLATFORMER_LEVELS - 1);
        }
    }
}

void platformer_menu(keel_front *front)
{
    platformer_menu_memory *memory = front->memory;
    if (front->fresh && front->ending) {
        follow_ending(front->ending, memory);
    }
    keel_front_loop_tune(front, &platformer_title_tune);
    keel_menu_theme theme = *front->theme;
    theme.area = (keel_rect){{0.03f, 0.04f}, {0.97f, 0.96f}};
    theme.anchor = memory->choosing ? (keel_vec2){0.5f, 0.5f} : (keel_vec2){1, 1};
    theme.width = memory->choosing ? 270 : 100;
    theme.centered = !memory->choosing;
    if (!memory->choosing) {
        draw_logo(front);
    }
    keel_menu_begin(front->menu, memory->choosing ? "levels" : "title", front->dt);
    memory->choosing = memory->choosing ? levels_page(front, memory) : title_page(front);
    keel_menu_end(front->menu);
    keel_menu_draw(front->canvas, front->menu, &theme);
}
