/* A game's own title, in pages. */
#include "support/app_driver.h"
#include "support/test.h"
#include "support/toy_game.h"

enum { PAGE_TITLE, PAGE_HELP, PAGE_MISSING };

#define HELP_PANEL KEEL_RGB(0x123456)

static int32_t title_page(keel_front *front, keel_menu_theme *theme)
{
    assert_int_equal(theme->panel, front->theme->panel);
    int32_t next = keel_menu_button(front->menu, "Nowhere") ? PAGE_MISSING : PAGE_TITLE;
    return keel_menu_button(front->menu, "Help") ? PAGE_HELP : next;
}

static int32_t help_page(keel_front *front, keel_menu_theme *theme)
{
    theme->panel = HELP_PANEL;
    return keel_menu_back_button(front->menu) ? PAGE_TITLE : PAGE_HELP;
}

static void menu(keel_front *front)
{
    static const keel_front_page pages[] = {{"title", title_page}, {"help", help_page}, {0}};
    int32_t *page = front->memory;
    *page = keel_front_show_page(front, pages, *page, NULL);
}

static keel_app *open_title(void)
{
    static keel_game game;
    game = toy_game;
    game.mono = false;
    game.menu = menu;
    game.menu_size = sizeof(int32_t);
    keel_app *app = test_app((keel_app_desc){.game = &game, .pack = toy_pack()});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){0}, NULL), KEEL_OK);
    test_app_frames(app, 1);
    return app;
}

static bool shows(const keel_canvas *canvas, keel_color color)
{
    bool found = false;
    for (int32_t i = 0; i < canvas->width * canvas->height; i++) {
        found |= keel_canvas_get_pixel(canvas, i % canvas->width, i / canvas->width) == color;
    }
    return found;
}

TEST(a_page_leads_to_another_and_keeps_its_look_to_itself)
{
    keel_app *app = open_title();
    assert_true(shows(test_app_choose(app, "Help"), HELP_PANEL));
    assert_false(shows(test_app_choose(app, "Back"), HELP_PANEL));
    assert_string_equal(test_app_row(app, 1), "Help");
}

TEST(a_page_that_the_table_lacks_is_the_first)
{
    keel_app *app = open_title();
    test_app_choose(app, "Nowhere");
    test_app_choose(app, "Help");
    assert_string_equal(test_app_row(app, 0), "Back");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_leads_to_another_and_keeps_its_look_to_itself),
        cmocka_unit_test(a_page_that_the_table_lacks_is_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
