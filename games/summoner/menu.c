/* The title, the choice of floor, and the progress that they show. */
#include "view.h"

#include "keel/format.h"
#include "keel/front.h"
#include "keel/pack.h"
#include "keel/save.h"

enum { PAGE_TITLE, PAGE_FLOORS, PAGE_ALLIES, PAGE_FINALE };
enum { FLOORS = 5, DEPTHS = FLOORS }; /* of summoner_levels: the drawn floors in order, then the generated one */
enum { HORDE = 4, HANDHELD_CROWD = 300 };

static keel_label stars_name(const char *level)
{
    return keel_label_of("stars.%s", level);
}

static int32_t saved_stars(const keel_save *save, int32_t floor)
{
    return keel_clamp_int(keel_save_get_int(save, stars_name(summoner_levels[floor]).text, 0), 0, 3);
}

static int32_t saved_depth(const keel_save *save)
{
    return keel_clamp_int(keel_save_get_int(save, "depth", 0), 0, SUMMONER_MAX_DEPTH);
}

/* A win with a rewind in it still opens the way, but earns only the first star. */
void summoner_save_progress(const keel_scene *scene, const keel_stage *stage)
{
    const summoner_state *state = scene->state;
    if (state->phase != PHASE_WON || scene->level->index < 0) {
        return;
    }
    if (scene->level->index == DEPTHS) {
        keel_save_raise_int(stage->save, "depth", ((const summoner_carry *)scene->carry)->depth + 1);
    } else {
        keel_save_raise_int(stage->save, stars_name(scene->level->name).text, stage->fair ? summoner_stars(state) : 1);
    }
}

void summoner_theme(keel_menu_theme *theme, const keel_pack *pack)
{
    (void)pack;
    theme->heading_font = keel_font_bold();
    theme->panel = keel_color_fade(SUMMONER_INK, 0.92f);
    theme->border = theme->faint = SUMMONER_DUSK;
    theme->heading = theme->highlight = SUMMONER_GOLD;
    theme->text = SUMMONER_CREAM;
    theme->highlighted_text = SUMMONER_INK;
}

static bool on_handheld(const keel_front *front)
{
    return front->controls->scheme == KEEL_SCHEME_HANDHELD;
}

static void play(keel_front *front, int32_t floor)
{
    if (on_handheld(front)) {
        ((summoner_carry *)front->choices)->crowd = HANDHELD_CROWD;
    }
    ((summoner_carry *)front->choices)->depth = floor == DEPTHS ? saved_depth(front->save) : 0;
    keel_front_play(front, summoner_levels[floor], front->seed);
}

void summoner_draw_figure(const keel_front *front, int32_t frame, keel_vec2 position, float scale)
{
    const char *name = front->canvas->format == KEEL_CANVAS_MONO ? "mono/sprites" : "color/sprites";
    keel_sprite sprite = summoner_sprite(keel_pack_sheet(front->pack, name, NULL), frame, position);
    sprite.scale = (keel_vec2){scale, scale};
    keel_sprite_draw(front->canvas, NULL, &sprite);
}

/* The letters are drawn in bands, from white heat down to ember. */
static void draw_logo(const keel_front *front)
{
    static const keel_color heat[] = {KEEL_RGB(0xFFF6D0), KEEL_RGB(0xFFDF7A), KEEL_RGB(0xFFB347), KEEL_RGB(0xF57A3A)};
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    keel_canvas_fill_rect(canvas, (keel_region){0, 14, SUMMONER_WIDTH, 66},
                          mono ? KEEL_BLACK : keel_color_fade(SUMMONER_INK, 0.8f));
    keel_text_style style = {keel_font_bold(), KEEL_WHITE, SUMMONER_INK, mono ? 0 : KEEL_RGB(0x5A1F3A), 3,
                             KEEL_ALIGN_CENTER};
    keel_text_draw(canvas, &style, SUMMONER_WIDTH / 2 + 22, 24, "WICKWARDEN");
    style.outline = style.shadow = 0;
    for (int32_t i = 0; i < KEEL_COUNT_OF(heat) && !mono; i++) {
        int32_t top = i == 0 ? 0 : 24 + 7 * i + keel_round_to_int(1.5f * keel_sin(front->seconds * 1.5f + (float)i));
        keel_region clip = keel_canvas_set_clip(canvas, (keel_region){0, top, SUMMONER_WIDTH, SUMMONER_HEIGHT});
        style.color = heat[i];
        keel_text_draw(canvas, &style, SUMMONER_WIDTH / 2 + 22, 24, "WICKWARDEN");
        keel_canvas_set_clip(canvas, clip);
    }
    style = (keel_text_style){.color = mono ? KEEL_WHITE : SUMMONER_CREAM, .align = KEEL_ALIGN_CENTER};
    keel_text_draw(canvas, &style, SUMMONER_WIDTH / 2 + 22, 63, front->game->summary);
    summoner_draw_figure(front, FRAME_HERO + (int32_t)(front->seconds * 2) % 2, (keel_vec2){56, 60}, 3);
}

static int32_t title_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t floor = 0, next = PAGE_TITLE;
    while (floor < DEPTHS && saved_stars(front->save, floor) > 0) {
        floor++;
    }
    if (keel_menu_button(front->menu, floor == 0 ? "Begin" : "Continue")) {
        play(front, floor);
    }
    next = keel_menu_button(front->menu, "Floors") ? PAGE_FLOORS : next;
    next = keel_menu_button(front->menu, "Allies") ? PAGE_ALLIES : next;
    keel_front_standard_rows(front);
    keel_front_preview(front, "choke");
    draw_logo(front);
    theme->width = 96;
    theme->anchor = (keel_vec2){1, 1};
    return next;
}

static int32_t floors_page(keel_front *front, keel_menu_theme *theme)
{
    keel_menu_heading(front->menu, "Floors");
    if (front->fresh && front->ending) {
        keel_menu_select(front->menu, 1 + front->ending->index);
    }
    for (int32_t floor = 0; floor <= DEPTHS; floor++) {
        bool thinned = floor == HORDE && on_handheld(front); /* which a preview would not be */
        if (keel_menu_button(front->menu,
                             keel_front_level_text(front, summoner_levels[floor], "title", summoner_levels[floor]))) {
            play(front, floor);
        } else if (keel_menu_is_selected(front->menu)) {
            keel_front_preview(front, thinned ? "choke" : summoner_levels[floor]);
        }
        char depth[16];
        keel_format(depth, sizeof depth, "depth %d", (int)saved_depth(front->save) + 1);
        keel_menu_detail(front->menu,
                         floor == DEPTHS ? depth : keel_label_of_stars(saved_stars(front->save, floor), 3).text);
        keel_menu_hint(front->menu, thinned ? "Hundreds. Last until dawn."
                                            : keel_front_level_text(front, summoner_levels[floor], "about", ""));
    }
    theme->width = 160;
    theme->centered = false;
    theme->anchor = (keel_vec2){1, 0.5f};
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_FLOORS;
}

static int32_t allies_page(keel_front *front, keel_menu_theme *theme)
{
    static const char *const about[ALLY_KINDS][2] = {
        [KNIGHT] = {"Knight", "Hits least, but nothing gets past him while he stands."},
        [BOMBER] = {"Bomber", "Lobs over walls and clears a crowd. Poor against bone."},
        [ARCHER] = {"Archer", "Hits hardest and farthest, but needs a clear line."}};
    keel_canvas *canvas = front->canvas;
    bool mono = canvas->format == KEEL_CANVAS_MONO;
    for (int32_t kind = 0; kind < ALLY_KINDS; kind++) {
        keel_region card = {14 + 126 * kind, 30, 120, 140};
        keel_color color = mono ? KEEL_WHITE : summoner_ally_color(kind);
        keel_text_style style = {keel_font_bold(), color, .align = KEEL_ALIGN_CENTER};
        keel_canvas_plate(canvas, card, 3, theme->panel, color);
        summoner_draw_figure(front, FRAME_ALLIES + kind * FRAME_ROW + ((int32_t)(front->seconds * 2) + kind) % 2,
                             (keel_vec2){(float)card.x + 60, 86}, 3);
        keel_text_draw(canvas, &style, card.x + 60, 108, about[kind][0]);
        style = (keel_text_style){
            .color = mono ? KEEL_WHITE : SUMMONER_CREAM, .align = KEEL_ALIGN_CENTER, .wrap_width = 108, .line_gap = 1};
        keel_text_draw(canvas, &style, card.x + 60, 126, about[kind][1]);
    }
    theme->width = 64;
    theme->anchor = (keel_vec2){0.5f, 0.9f};
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_ALLIES;
}

static int32_t finale_page(keel_front *front, keel_menu_theme *theme)
{
    int32_t stars = 0;
    for (int32_t floor = 0; floor < FLOORS; floor++) {
        stars += saved_stars(front->save, floor);
    }
    keel_menu_heading(front->menu, "The night is over");
    keel_menu_label(front->menu, "But the stairs go on down.");
    keel_menu_label(front->menu, "Stars");
    keel_menu_detail(front->menu, keel_label_of("%d of %d", (int)stars, 3 * FLOORS).text);
    if (keel_menu_button(front->menu, "Enter the Depths")) {
        play(front, DEPTHS);
    }
    summoner_draw_finale(front);
    theme->width = 150;
    theme->centered = false;
    theme->anchor = (keel_vec2){0, 0.03f};
    return keel_menu_back_button(front->menu) ? PAGE_FLOORS : PAGE_FINALE;
}

/* The floor that was just won, or -1. */
static int32_t floor_won(const keel_front *front)
{
    const keel_ending *ending = front->fresh ? front->ending : NULL;
    return ending && ending->result.outcome == OUTCOME_WON ? ending->index : -1;
}

void summoner_menu(keel_front *front)
{
    static const keel_front_page pages[] = {
        {"title", title_page}, {"floors", floors_page}, {"allies", allies_page}, {"finale", finale_page}, {0}};
    summoner_menu_memory *memory = front->memory;
    int32_t won = floor_won(front);
    if (won >= 0 && won != HORDE) {
        keel_canvas_clear(front->canvas, KEEL_BLACK);
        play(front, keel_min_int(won + 1, DEPTHS));
        return;
    }
    if (front->fresh) {
        memory->page = won == HORDE ? PAGE_FINALE : front->ending ? PAGE_FLOORS : PAGE_TITLE;
    }
    keel_front_loop_tune(front, &summoner_title_tune);
    memory->page = keel_front_show_page(front, pages, memory->page, NULL);
}
