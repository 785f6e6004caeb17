/* The title, the choice of a sea, high scores and help. */
#include "view.h"

#include "keel/format.h"
#include "keel/front.h"
#include "keel/pack.h"

enum { PAGE_TITLE, PAGE_SEAS, PAGE_SCORES, PAGE_HELP, PAGE_FINALE };
enum { FLEET = PORPOISE_LEVELS - 1, BLOCKADE = FLEET - 1 };

static keel_painter *painter_for(const keel_front *front)
{
    porpoise_menu_memory *memory = front->memory;
    return keel_painter_init(memory->vectors, sizeof memory->vectors, front->canvas);
}

/* The sea that was just cleared, or -1. */
static int32_t sea_cleared(const keel_front *front)
{
    const keel_ending *ending = front->fresh ? front->ending : NULL;
    return ending && ending->result.outcome == OUTCOME_WON ? ending->index : -1;
}

static void draw_logo(keel_front *front)
{
    keel_vec2 at = {250, 130 + 5 * keel_sin(1.7f * front->seconds)};
    keel_transform place = keel_transform_place(
        (keel_vec2){210, 95}, at, 0.025f * keel_cos(1.3f * front->seconds) - 0.04f, (keel_vec2){1.05f, 1.05f});
    keel_drawing_draw(painter_for(front), keel_pack_drawing(front->pack, "art/logo", NULL), place, NULL);
}

static int32_t title_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t next = keel_menu_button(front->menu, "Play") ? PAGE_SEAS : PAGE_TITLE;
    next = keel_menu_button(front->menu, "How to play") ? PAGE_HELP : next;
    next = keel_menu_button(front->menu, "High scores") ? PAGE_SCORES : next;
    keel_front_standard_rows(front);
    draw_logo(front);
    theme->width = 230;
    theme->anchor = (keel_vec2){0.15f, 0.88f};
    return next;
}

/* Clearing a sea opens the next. The fleet is there for anyone. */
static bool is_open(const keel_front *front, int32_t level)
{
    return level == 0 || level == FLEET || porpoise_saved_scores(front->save, porpoise_levels[level - 1]).stars > 0;
}

static int32_t seas_page(keel_front *front, keel_menu_theme *theme)
{
    keel_menu_heading(front->menu, "Choose a sea");
    if (front->fresh && front->ending) { /* it opens on the next sea, or on the same again */
        keel_menu_select(front->menu, 1 + keel_min_int(front->ending->index + (sea_cleared(front) >= 0), FLEET));
    }
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        bool open = is_open(front, level);
        if (keel_menu_button(front->menu,
                             keel_front_level_text(front, porpoise_levels[level], "title", porpoise_levels[level])) &&
            open) {
            keel_front_play(front, porpoise_levels[level], front->seed);
        } else if (keel_menu_is_selected(front->menu)) {
            keel_front_preview(front, porpoise_levels[level]);
        }
        keel_label stars = keel_label_of_stars(porpoise_saved_scores(front->save, porpoise_levels[level]).stars, 3);
        keel_menu_detail(front->menu, open ? stars.text : "locked");
        keel_menu_hint(front->menu, open ? keel_front_level_text(front, porpoise_levels[level], "about", "")
                                         : "Clear the sea before it first.");
    }
    theme->centered = false;
    theme->anchor.x = 0.02f;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_SEAS;
}

static int32_t scores_page(keel_front *front, keel_menu_theme *theme)
{
    static const char *const places[PORPOISE_HIGH_SCORES] = {"First", "Second", "Third", "Fourth", "Fifth"};
    porpoise_menu_memory *memory = front->memory;
    const char *titles[PORPOISE_LEVELS + 1] = {0};
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        titles[level] = keel_front_level_text(front, porpoise_levels[level], "title", porpoise_levels[level]);
    }
    keel_menu_heading(front->menu, "High scores");
    keel_menu_choice(front->menu, "Sea", &memory->level, titles);
    porpoise_scores scores = porpoise_saved_scores(front->save, porpoise_levels[memory->level]);
    for (int32_t place = 0; place < PORPOISE_HIGH_SCORES; place++) {
        char text[16];
        keel_format(text, sizeof text, scores.best[place] ? "%d" : "-", (int)scores.best[place]);
        keel_menu_label(front->menu, places[place]);
        keel_menu_detail(front->menu, text);
    }
    theme->width = 520;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_SCORES;
}

static int32_t help_page(keel_front *front, keel_menu_theme *theme)
{
    static const char *const lines[][2] = {{"Swim", "{across}, pointed the way to go"},
                                           {"Dash", "Hold {dash}; leap to get your breath back"},
                                           {"Glide, or drop", "Hold up in the air, or down"},
                                           {"Ram", "Come up fast under a hull"},
                                           {"Slam", "Fall on a deck for double points"},
                                           {"Combo", "Keep hitting boats, rings and buoys"},
                                           {"The clock", "Wrecks add time; shells and mines take it"}};
    keel_menu_heading(front->menu, "How to play");
    for (int32_t i = 0; i < KEEL_COUNT_OF(lines); i++) {
        keel_menu_label(front->menu, lines[i][0]);
        keel_menu_detail(front->menu, keel_controls_hint(front->controls, lines[i][1]).text);
    }
    theme->width = 640;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_HELP;
}

static int32_t finale_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t stars = 0;
    for (int32_t level = 0; level < PORPOISE_LEVELS; level++) {
        stars += porpoise_saved_scores(front->save, porpoise_levels[level]).stars;
    }
    bool fleet_sunk = porpoise_saved_scores(front->save, porpoise_levels[FLEET]).stars > 0;
    keel_menu_heading(front->menu, "The sea is yours");
    keel_menu_label(front->menu, "Stars");
    keel_menu_detail(front->menu, keel_label_of("%d of %d", (int)stars, 3 * PORPOISE_LEVELS).text);
    if (!fleet_sunk && keel_menu_button(front->menu, "Take on the Fleet")) {
        keel_front_play(front, porpoise_levels[FLEET], front->seed);
    }
    porpoise_draw_finale(front, painter_for(front));
    theme->centered = false;
    theme->anchor = (keel_vec2){0.02f, 0.04f};
    return keel_menu_back_button(front->menu) ? PAGE_SEAS : PAGE_FINALE;
}

/* The blockade is the last to open. The fleet ends the game too, but only after it. */
static bool game_is_won(const keel_front *front)
{
    return sea_cleared(front) >= BLOCKADE && porpoise_saved_scores(front->save, porpoise_levels[BLOCKADE]).stars > 0;
}

void porpoise_theme(keel_menu_theme *theme, const keel_pack *pack)
{
    theme->font = keel_pack_font(pack, "fonts/body", NULL);
    theme->heading_font = keel_pack_font(pack, "fonts/large", NULL);
    theme->scale = 1;
    theme->width = 340;
    theme->spacing = 14;
    theme->panel = keel_color_fade(PORPOISE_INK, 0.88f);
    theme->border = 0;
    theme->heading = theme->highlight = PORPOISE_GOLD;
    theme->text = KEEL_WHITE;
    theme->faint = PORPOISE_FOAM;
    theme->highlighted_text = PORPOISE_INK;
}

void porpoise_menu(keel_front *front)
{
    static const keel_front_page pages[] = {{"title", title_page}, {"seas", seas_page},     {"scores", scores_page},
                                            {"help", help_page},   {"finale", finale_page}, {0}};
    porpoise_menu_memory *memory = front->memory;
    if (front->fresh) {
        memory->page = game_is_won(front) ? PAGE_FINALE : front->ending ? PAGE_SEAS : PAGE_TITLE;
    }
    keel_front_loop_tune(front, &porpoise_title_tune);
    memory->page = keel_front_show_page(front, pages, memory->page, NULL);
}
