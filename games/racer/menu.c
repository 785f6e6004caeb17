/* The title, and the choices on the way to a race. */
#include "view.h"

#include "keel/format.h"
#include "keel/save.h"

enum { PAGE_TITLE, PAGE_RIDER, PAGE_COURSE, PAGE_RECORDS, PAGE_PODIUM };

static int32_t title_page(keel_front *front, keel_menu_theme *theme)
{
    static const struct {
        const char *label;
        int32_t mode;
    } modes[] = {{"Race", MODE_RACE}, {"Cup", MODE_CUP}, {"Time trial", MODE_TRIAL}};
    int32_t next = PAGE_TITLE;
    for (int32_t i = 0; i < KEEL_COUNT_OF(modes); i++) {
        if (keel_menu_button(front->menu, modes[i].label)) {
            ((racer_carry *)front->choices)->mode = modes[i].mode;
            next = PAGE_RIDER;
        }
    }
    next = keel_menu_button(front->menu, "Records") ? PAGE_RECORDS : next;
    keel_front_standard_rows(front);
    racer_draw_logo(front);
    theme->width = 104;
    theme->anchor.y = 1;
    return next;
}

static void rivals_row(const keel_front *front)
{
    static const int32_t easiest_first[] = {RIVALS_RELAXED, RIVALS_KEEN, RIVALS_RUTHLESS};
    static const char *const names[] = {"Relaxed", "Keen", "Ruthless", NULL};
    static const char *const hints[] = {"They wait. No miss limit.", "They race you closely.", "They never go wide."};
    racer_carry *choices = front->choices;
    int32_t shown = 0;
    while (shown + 1 < KEEL_COUNT_OF(easiest_first) && easiest_first[shown] != choices->rivals) {
        shown++;
    }
    if (keel_menu_choice(front->menu, "Rivals", &shown, names)) {
        choices->rivals = easiest_first[shown];
        keel_save_set_int(front->save, "rivals", choices->rivals);
    }
    keel_label stars = keel_label_of_stars(racer_stars_for(choices->rivals), RACER_STARS);
    keel_menu_hint(front->menu, keel_label_of("%s\nA win earns %s", hints[shown], stars.text).text);
}

static int32_t rider_page(keel_front *front, keel_menu_theme *theme)
{
    static const char *const names[] = {"Balanced", "Nimble", "Fast"};
    static const char *const hints[] = {"Good at everything.", "Quick away, and turns tight.",
                                        "Flies, if you steer early."};
    racer_carry *choices = front->choices;
    int32_t next = PAGE_RIDER, selected = -1;
    keel_menu_heading(front->menu, "Rider");
    for (int32_t profile = 0; profile < KEEL_CRAFT_PROFILE_COUNT; profile++) {
        if (keel_menu_button(front->menu, names[profile])) {
            choices->profile = profile + 1;
            next = PAGE_COURSE;
        }
        keel_menu_hint(front->menu, hints[profile]);
        selected = keel_menu_is_selected(front->menu) ? profile : selected;
    }
    if (choices->mode != MODE_TRIAL) {
        rivals_row(front);
    }
    racer_draw_riders(front, selected);
    theme->width = 156;
    if (next == PAGE_COURSE && choices->mode == MODE_CUP) {
        keel_front_play(front, racer_levels[0], front->seed);
        return PAGE_TITLE;
    }
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : next;
}

static int32_t course_page(keel_front *front, keel_menu_theme *theme)
{
    bool trial = ((const racer_carry *)front->choices)->mode == MODE_TRIAL;
    keel_menu_heading(front->menu, "Course");
    if (front->fresh && front->ending && !trial && racer_final_place(front->ending) == 1) {
        keel_menu_select(front->menu, 1 + (front->ending->index + 1) % RACER_COURSES);
    }
    for (int32_t course = 0; course < RACER_COURSES; course++) {
        if (keel_menu_button(front->menu,
                             keel_front_level_text(front, racer_levels[course], "title", racer_levels[course]))) {
            keel_front_play(front, racer_levels[course], front->seed);
        } else if (keel_menu_is_selected(front->menu)) {
            keel_front_preview(front, racer_levels[course]);
        }
        float lap = racer_saved_time(front->save, racer_levels[course], "lap");
        keel_label stars = keel_label_of_stars(racer_saved_stars(front->save, racer_levels[course]), RACER_STARS);
        keel_menu_detail(front->menu, !trial ? stars.text : lap > 0 ? racer_format_time(lap).text : "");
        keel_menu_hint(front->menu, keel_front_level_text(front, racer_levels[course], "about", ""));
    }
    theme->width = 156;
    return keel_menu_back_button(front->menu) ? PAGE_RIDER : PAGE_COURSE;
}

static int32_t records_page(keel_front *front, keel_menu_theme *theme)
{
    char text[KEEL_MENU_TEXT_SIZE];
    keel_menu_heading(front->menu, "Records");
    for (int32_t course = 0; course < RACER_COURSES; course++) {
        keel_menu_label(front->menu, keel_front_level_text(front, racer_levels[course], "title", racer_levels[course]));
        keel_format(text, sizeof text, "lap %s   race %s   %s",
                    racer_format_time(racer_saved_time(front->save, racer_levels[course], "lap")).text,
                    racer_format_time(racer_saved_time(front->save, racer_levels[course], "race")).text,
                    keel_label_of_stars(racer_saved_stars(front->save, racer_levels[course]), RACER_STARS).text);
        keel_menu_detail(front->menu, text);
    }
    keel_menu_label(front->menu, "Cups won");
    keel_format(text, sizeof text, "%d   %s", (int)racer_cups_won(front->save),
                keel_label_of_stars(racer_saved_stars(front->save, RACER_CUP), RACER_STARS).text);
    keel_menu_detail(front->menu, text);
    theme->width = 280;
    theme->anchor.x = 0.5f;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_RECORDS;
}

static int32_t podium_page(keel_front *front, keel_menu_theme *theme)
{
    static const char *const challenges[1 + RACER_STARS] = {"The cup is still to win.", "Now beat keen rivals.",
                                                            "Now beat ruthless ones.", "Nobody is left to beat."};
    int32_t place = racer_final_place(front->ending), stars = racer_saved_stars(front->save, RACER_CUP);
    keel_menu_heading(front->menu, place == 1
                                       ? "Champion"
                                       : keel_label_of("%d%s place", (int)place, racer_ordinal_suffix(place)).text);
    keel_menu_label(front->menu, "Best cup");
    keel_menu_detail(front->menu, keel_label_of_stars(stars, RACER_STARS).text);
    keel_menu_label(front->menu, place == 1 && !front->ending->fair ? "Practice earns no star." : challenges[stars]);
    int32_t next = keel_menu_button(front->menu, "Another cup") ? PAGE_RIDER : PAGE_PODIUM;
    racer_draw_podium(front);
    theme->width = 130;
    theme->anchor.y = 0;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : next;
}

/* Keen rivals are for those who know the craft. The menu starts from the player's last choice, or else from relaxed
 * ones, unless the command line chose. */
static void recall_rivals(const keel_front *front)
{
    racer_carry *choices = front->choices;
    if (choices->rivals == 0) {
        choices->rivals = keel_clamp_int(keel_save_get_int(front->save, "rivals", RIVALS_RELAXED), 0, RIVALS_RUTHLESS);
    }
}

void racer_menu(keel_front *front)
{
    static const keel_front_page pages[] = {{"title", title_page},     {"rider", rider_page},   {"course", course_page},
                                            {"records", records_page}, {"podium", podium_page}, {0}};
    racer_menu_memory *memory = front->memory;
    if (!memory->opened) {
        memory->opened = true;
        recall_rivals(front);
    }
    if (front->fresh && !front->ending) { /* after a finish, it stays on the courses */
        memory->page = PAGE_TITLE;
    } else if (front->fresh && ((const racer_carry *)front->ending->carry)->mode == MODE_CUP) {
        memory->page = PAGE_PODIUM;
    }
    keel_front_loop_tune(front, &racer_title_tune);

    keel_menu_theme theme = *front->theme;
    theme.area = (keel_rect){{0.025f, 0.04f}, {0.975f, 0.96f}};
    theme.anchor = (keel_vec2){0, 0.5f};
    theme.centered = false;
    theme.panel = keel_color_fade(RACER_INK, 0.9f);
    theme.heading = theme.highlight = RACER_GOLD;
    theme.highlighted_text = RACER_INK;
    theme.border = KEEL_WHITE;

    memory->page = keel_front_show_page(front, pages, memory->page, &theme);
}
