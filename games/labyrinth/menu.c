/* The title, the choice of level and seed, and the page that follows a run. */
#include "view.h"

#include "keel/format.h"
#include "keel/front.h"
#include "keel/hash.h"
#include "keel/map.h"
#include "keel/pack.h"
#include "keel/save.h"

#include <string.h>

enum { PAGE_TITLE, PAGE_LEVELS, PAGE_AFTER, PAGE_FINALE };
enum { ABYSS = LABYRINTH_LEVELS - 2 }; /* the last that is meant to be won; the one after asks how far you get */

typedef struct level_card {
    const char *title, *about;
    int32_t beacons;
} level_card;

static level_card card_for(const keel_front *front, int32_t level)
{
    const keel_map *map = keel_pack_map(front->pack, keel_label_of("levels/%s", labyrinth_levels[level]).text, NULL);
    level_card card = {labyrinth_levels[level], "", MOST_BEACONS};
    if (map) {
        card.title = keel_map_get_string(map, map->properties, "title", card.title);
        card.about = keel_map_get_string(map, map->properties, "about", card.about);
        keel_map_get_int(map, map->properties, "beacons", 1, MOST_BEACONS, &card.beacons, NULL);
    }
    return card;
}

/* Consonants and vowels in turn, so that it can be said aloud. */
static uint32_t fresh_seed(const keel_front *front, uint32_t old)
{
    static const char *const letters[] = {"BDGHLMNRSTVZ", "AEIOU"};
    char word[7] = {0};
    for (int32_t i = 0; i < 6; i++) {
        word[i] = letters[i % 2][keel_hash_cell(old, (int32_t)(front->seed / 2), i) % strlen(letters[i % 2])];
    }
    return keel_seed_from_text(word);
}

/* Records and ghosts belong to a seed, so the menu opens on the one last played. */
static uint32_t first_seed(const keel_front *front)
{
    const char *last = keel_save_get_text(front->save, "seed", NULL);
    return front->fixed_seed ? front->seed : last ? keel_seed_from_text(last) : fresh_seed(front, front->seed);
}

static bool was_ever_won(const keel_front *front, int32_t level)
{
    return labyrinth_saved_record(front->save, labyrinth_levels[level], NULL).lit >= card_for(front, level).beacons;
}

static void play(keel_front *front, int32_t level)
{
    labyrinth_menu_memory *memory = front->memory;
    memory->level = level;
    keel_save_set_text(front->save, "seed", keel_seed_to_text(memory->seed).text);
    keel_front_play(front, labyrinth_levels[level], memory->seed);
}

static void draw_logo(const keel_front *front)
{
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_text_style style = {.font = keel_font_bold(), .scale = 3, .color = KEEL_WHITE, .outline = KEEL_BLACK};
    keel_cell size = keel_text_measure(&style, "EMBERWAY");
    if (mono) {
        keel_canvas_fill_panel(canvas, (keel_region){8, 12, size.x + 16, 56}, 6, KEEL_BLACK);
    }
    keel_text_draw(canvas, &style, 16, 18, "EMBERWAY");
    style.outline = 0;
    for (int32_t band = 0; !mono && band < size.y / 3; band++) { /* white heat at the top, embers below */
        float heat = (float)band / 8 + 0.1f * keel_sin(3 * front->seconds + (float)band * 0.6f);
        style.color = heat < 0.5f ? keel_color_lerp(LABYRINTH_CREAM, LABYRINTH_GOLD, 2 * heat)
                                  : keel_color_lerp(LABYRINTH_GOLD, LABYRINTH_EMBER, 2 * heat - 1);
        keel_region clip = keel_canvas_set_clip(canvas, (keel_region){0, 18 + 3 * band, LABYRINTH_WIDTH, 3});
        keel_text_draw(canvas, &style, 16, 18, "EMBERWAY");
        keel_canvas_set_clip(canvas, clip);
    }
    style = (keel_text_style){.color = mono ? KEEL_WHITE : LABYRINTH_CREAM, .outline = KEEL_BLACK};
    keel_text_draw(canvas, &style, 17, 54, "Carry the last light outward");
}

static int32_t title_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t next = keel_menu_button(front->menu, "Play") ? PAGE_LEVELS : PAGE_TITLE;
    keel_front_standard_rows(front);
    draw_logo(front);
    theme->width = 96;
    theme->anchor.y = 1;
    return next;
}

static void seed_rows(keel_front *front)
{
    labyrinth_menu_memory *memory = front->memory;
    char typed[24] = ""; /* or a friend's seed would be typed on the end of this one */
    if (keel_menu_text(front->menu, "Seed", typed, sizeof typed) && typed[0]) {
        memory->seed = keel_seed_from_text(typed);
    }
    keel_menu_detail(front->menu, keel_seed_to_text(memory->seed).text);
    keel_menu_hint(front->menu, "Any word or number. Share it, and a friend gets this maze.");
    if (keel_menu_button(front->menu, "New seed")) {
        memory->seed = fresh_seed(front, memory->seed);
    }
    keel_menu_hint(front->menu, "Each seed keeps its own best run and ghost.");
}

static int32_t levels_page(keel_front *front, keel_menu_theme *theme)
{
    const labyrinth_menu_memory *memory = front->memory;
    keel_menu_heading(front->menu, "Descend");
    for (int32_t level = 0; level < LABYRINTH_LEVELS; level++) {
        level_card card = card_for(front, level);
        if (keel_menu_button(front->menu, card.title)) {
            play(front, level);
        } else if (keel_menu_is_selected(front->menu)) {
            keel_front_preview(front, labyrinth_levels[level]);
        }
        labyrinth_record here = labyrinth_saved_record(front->save, labyrinth_levels[level], &memory->seed);
        labyrinth_record best = labyrinth_saved_record(front->save, labyrinth_levels[level], NULL);
        keel_menu_detail(front->menu, keel_label_of("%s %s", labyrinth_describe_record(here, card.beacons).text,
                                                    keel_label_of_stars(was_ever_won(front, level), 1).text)
                                          .text);
        char hint[2 * KEEL_MENU_TEXT_SIZE];
        keel_format(hint, sizeof hint, best.lit > 0 ? "%s Best on any seed: %s" : "%s", card.about,
                    labyrinth_describe_record(best, card.beacons).text);
        keel_menu_hint(front->menu, hint);
    }
    seed_rows(front);
    theme->width = 176;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_LEVELS;
}

/* The first row after a run: Enter leads on from a win, and to one more go from a loss. */
static void deeper_row(keel_front *front)
{
    const labyrinth_menu_memory *memory = front->memory;
    if (front->fresh) {
        keel_menu_select(front->menu, 1);
    }
    if (memory->won && memory->level + 1 < LABYRINTH_LEVELS && keel_menu_button(front->menu, "Go deeper")) {
        play(front, memory->level + 1);
    }
}

static int32_t after_page(keel_front *front, keel_menu_theme *theme)
{
    labyrinth_menu_memory *memory = front->memory;
    level_card card = card_for(front, memory->level);
    labyrinth_record best = labyrinth_saved_record(front->save, labyrinth_levels[memory->level], &memory->seed);
    keel_menu_heading(front->menu, card.title);
    deeper_row(front);
    if (keel_menu_button(front->menu, best.lit > 0 ? "Race your ghost" : "Try again")) {
        play(front, memory->level);
    }
    keel_menu_detail(front->menu, labyrinth_describe_record(best, card.beacons).text);
    if (keel_menu_button(front->menu, "New maze")) {
        memory->seed = fresh_seed(front, memory->seed);
        play(front, memory->level);
    }
    theme->width = 176;
    return keel_menu_button(front->menu, "Levels") || keel_menu_back(front->menu) ? PAGE_LEVELS : PAGE_AFTER;
}

static int32_t finale_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t won = 0;
    for (int32_t level = 0; level < LABYRINTH_LEVELS; level++) {
        won += was_ever_won(front, level);
    }
    keel_menu_heading(front->menu, "The way is lit");
    deeper_row(front);
    int32_t next = keel_menu_button(front->menu, "Levels") ? PAGE_LEVELS : PAGE_FINALE;
    keel_menu_detail(front->menu, keel_label_of_stars(won, LABYRINTH_LEVELS).text);
    labyrinth_draw_finale(front);
    theme->heading_font = keel_font_bold();
    theme->width = 120;
    return keel_menu_back(front->menu) ? PAGE_LEVELS : next;
}

static void come_back(const keel_front *front)
{
    labyrinth_menu_memory *memory = front->memory;
    const keel_ending *ending = front->ending;
    if (!ending || ending->index < 0) {
        memory->page = PAGE_TITLE;
        return;
    }
    memory->level = ending->index;
    memory->seed = ending->seed;
    memory->won = ending->result.outcome == OUTCOME_WON;
    memory->page = memory->won && memory->level >= ABYSS ? PAGE_FINALE : PAGE_AFTER;
}

void labyrinth_theme(keel_menu_theme *theme, const keel_pack *pack)
{
    (void)pack;
    theme->panel = keel_color_fade(LABYRINTH_INK, 0.9f);
    theme->border = KEEL_RGB(0x44476B);
    theme->heading = theme->highlight = LABYRINTH_GOLD;
    theme->text = LABYRINTH_CREAM;
    theme->faint = LABYRINTH_ASH;
    theme->highlighted_text = LABYRINTH_INK;
}

void labyrinth_menu(keel_front *front)
{
    static const keel_front_page pages[] = {
        {"title", title_page}, {"levels", levels_page}, {"after", after_page}, {"finale", finale_page}, {0}};
    labyrinth_menu_memory *memory = front->memory;
    if (!memory->has_seed) {
        memory->has_seed = true;
        memory->seed = first_seed(front);
    }
    if (front->fresh) {
        come_back(front);
    }
    keel_front_loop_tune(front, &labyrinth_title_tune);
    keel_menu_theme theme = *front->theme;
    theme.area = (keel_rect){{0.03f, 0.04f}, {0.97f, 0.95f}};
    theme.anchor = (keel_vec2){0, 0.5f};
    theme.centered = false;

    memory->page = keel_front_show_page(front, pages, memory->page, &theme);
}
