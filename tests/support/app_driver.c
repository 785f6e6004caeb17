#include "support/app_driver.h"

#include "keel/clock.h"
#include "support/test.h"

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

void test_app_type(keel_app *app, const char *line)
{
    assert_int_equal(keel_console_queue(keel_app_console(app), line), KEEL_OK);
    assert_int_equal(keel_console_run(keel_app_console(app)), KEEL_OK);
}
