#include "support/app_driver.h"

#include "keel/clock.h"
#include "runtime/app_private.h"
#include "runtime/menu_state.h"
#include "support/test.h"

#include <string.h>

keel_app *test_app(keel_app_desc desc)
{
    enum { SIZE = 48 << 20 };
    static void *memory;
    memory = memory ? memory : test_memory(SIZE);
    desc.history_size = 8 << 20;
    keel_error error = {0};
    keel_app *app = keel_app_init(memory, SIZE, &desc, &error);
    assert_string_equal(error.message, "");
    assert_non_null(app);
    return app;
}

keel_app *test_app_at_title(const keel_game *game, const keel_files *saves)
{
    keel_app *app = test_app((keel_app_desc){.game = game, .saves = saves});
    assert_int_equal(keel_app_open(app, &(keel_app_opening){0}, NULL), KEEL_OK);
    test_app_frames(app, 2);
    return app;
}

const keel_canvas *test_app_frames(keel_app *app, int count)
{
    const keel_canvas *canvas = NULL;
    for (int i = 0; i < count; i++) {
        canvas = keel_app_frame(app, KEEL_NANOSECONDS_PER_SECOND / 60 + 1);
    }
    return canvas;
}

void test_app_key(keel_app *app, keel_control key, bool down)
{
    keel_app_feed(app, &(keel_control_event){down ? KEEL_CONTROL_DOWN : KEEL_CONTROL_UP, key});
}

void test_app_tap(keel_app *app, keel_control key)
{
    test_app_key(app, key, true);
    test_app_key(app, key, false);
    test_app_frames(app, 1);
}

const char *test_app_row(const keel_app *app, int32_t row)
{
    assert_in_range(row, 0, app->menu.count - 1);
    return row == 0 && keel_menu_pinned(&app->menu) ? app->menu.title.label : app->menu.rows[row].label;
}

int32_t test_app_find_row(const keel_app *app, const char *label)
{
    int32_t row = app->menu.count - 1;
    while (row >= 0 && strcmp(test_app_row(app, row), label) != 0) {
        row--;
    }
    return row;
}

const char *test_app_detail(const keel_app *app, const char *label)
{
    int32_t row = test_app_find_row(app, label);
    assert_true(row >= 0);
    return app->menu.rows[row].value;
}

const keel_canvas *test_app_choose(keel_app *app, const char *label)
{
    for (int32_t presses = 0; keel_menu_selected(&app->menu) != test_app_find_row(app, label); presses++) {
        if (presses == app->menu.count) {
            fail_msg("no row can be chosen as '%s'", label);
        }
        test_app_tap(app, KEEL_KEY_DOWN);
    }
    test_app_tap(app, KEEL_KEY_ENTER);
    return test_app_frames(app, 2);
}

void test_app_leave_ending(keel_app *app)
{
    int32_t rate = app->desc.game->tick_rate;
    for (int32_t ticks = 0; app->decided_ticks <= (uint32_t)rate; ticks++) {
        assert_true(ticks < 10 * rate);
        assert_int_equal(keel_app_step(app, NULL), KEEL_OK);
    }
    test_app_tap(app, KEEL_KEY_ENTER);
    test_app_frames(app, 2);
}

const char *test_app_level(const keel_app *app)
{
    return app->mode == KEEL_APP_PLAY ? app->session->level.name : "";
}

void test_app_type(keel_app *app, const char *line)
{
    assert_int_equal(keel_console_queue(keel_app_console(app), line), KEEL_OK);
    assert_int_equal(keel_console_run(keel_app_console(app)), KEEL_OK);
}
