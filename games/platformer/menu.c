/* The title, the list of levels, and the records that it shows. Winning a level opens the next. */
#include "view.h"

#include "keel/font.h"
#include "keel/format.h"
#include "keel/front.h"
#include "keel/pack.h"
#include "keel/save.h"

#define LONGEST_TIME 59999.0f

enum { PAGE_TITLE, PAGE_LEVELS, PAGE_FINALE };
enum { STARS_A_LEVEL = 3 };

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

static int32_t title_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t furthest = furthest_level(front->save);
    if (keel_menu_button(front->menu, furthest % PLATFORMER_LEVELS == 0 ? "Play" : "Continue")) {
        keel_front_play(front, platformer_levels[furthest % PLATFORMER_LEVELS], front->seed);
    }
    int32_t next = keel_menu_button(front->menu, "Levels") ? PAGE_LEVELS : PAGE_TITLE;
    keel_front_standard_rows(front);
    draw_logo(front);
    theme->anchor = (keel_vec2){1, 1};
    theme->width = 100;
    theme->centered = true;
    return next;
}

static int32_t embers_in(const keel_front *front, const char *level)
{
    const keel_map *map = keel_pack_map(front->pack, keel_label_of("levels/%s", level).text, NULL);
    return map ? keel_map_count_objects(map, "ember") : 0;
}

static void level_row(keel_front *front, const char *level)
{
    if (keel_menu_button(front->menu, keel_front_level_text(front, level, "title", level))) {
        keel_front_play(front, level, front->seed);
    } else if (keel_menu_is_selected(front->menu)) {
        keel_front_preview(front, level);
    }
    platformer_record best = platformer_saved_record(front->save, level);
    keel_label record = keel_label_of("Best time %s\n%d of %d embers", keel_label_of_time(best.seconds, 1).text,
                                      (int)best.embers, (int)embers_in(front, level));
    keel_menu_detail(front->menu, keel_label_of_stars(platformer_count_stars(best.stars), STARS_A_LEVEL).text);
    keel_menu_hint(front->menu, best.seconds > 0 ? record.text : "Three stars are hidden on the way to its beacon.");
}

static int32_t levels_page(keel_front *front, keel_menu_theme *theme)
{
    const keel_ending *ending = front->fresh ? front->ending : NULL;
    keel_menu_heading(front->menu, "Beacons");
    if (ending) { /* it opens on the next level, or on the same again */
        keel_menu_select(front->menu, 1 + ending->index + (ending->result.outcome == OUTCOME_WON));
    }
    for (int32_t i = 0; i < PLATFORMER_LEVELS; i++) {
        if (i <= furthest_level(front->save)) {
            level_row(front, platformer_levels[i]);
        } else {
            keel_menu_label(front->menu, "Still dark");
        }
    }
    theme->anchor = (keel_vec2){1, 0.5f};
    theme->width = 170;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_LEVELS;
}

static int32_t finale_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t stars = 0, embers = 0, all_embers = 0;
    for (int32_t i = 0; i < PLATFORMER_LEVELS; i++) {
        platformer_record best = platformer_saved_record(front->save, platformer_levels[i]);
        stars += platformer_count_stars(best.stars);
        embers += keel_clamp_int(best.embers, 0, embers_in(front, platformer_levels[i]));
        all_embers += embers_in(front, platformer_levels[i]);
    }
    keel_menu_heading(front->menu, "Every beacon is lit");
    keel_menu_label(front->menu, "Stars");
    keel_menu_detail(front->menu, keel_label_of("%d of %d", (int)stars, STARS_A_LEVEL * PLATFORMER_LEVELS).text);
    keel_menu_label(front->menu, "Embers");
    keel_menu_detail(front->menu, keel_label_of("%d of %d", (int)embers, (int)all_embers).text);
    platformer_draw_finale(front);
    theme->heading_font = keel_font_bold();
    theme->anchor = (keel_vec2){0, 0};
    theme->width = 140;
    bool all_found = stars == STARS_A_LEVEL * PLATFORMER_LEVELS && embers == all_embers;
    bool leaving = keel_menu_button(front->menu, all_found ? "Go faster" : "Find the rest");
    return leaving || keel_menu_back(front->menu) ? PAGE_LEVELS : PAGE_FINALE;
}

void platformer_menu(keel_front *front)
{
    static const keel_front_page pages[] = {
        {"title", title_page}, {"levels", levels_page}, {"finale", finale_page}, {0}};
    platformer_menu_memory *memory = front->memory;
    const keel_ending *ending = front->ending;
    if (front->fresh) {
        bool all_won = ending && ending->index == PLATFORMER_LEVELS - 1 && ending->result.outcome == OUTCOME_WON;
        memory->page = all_won ? PAGE_FINALE : ending && ending->index >= 0 ? PAGE_LEVELS : PAGE_TITLE;
    }
    keel_front_loop_tune(front, &platformer_title_tune);
    keel_menu_theme theme = *front->theme;
    theme.area = (keel_rect){{0.03f, 0.04f}, {0.97f, 0.96f}};
    theme.centered = false;
    memory->page = keel_front_show_page(front, pages, memory->page, &theme);
}
