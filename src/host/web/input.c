/* The page's events as Keel's. */
#include "host/web/web.h"

#include "keel/format.h"
#include "runtime/app_private.h"

#include <string.h>

keel_control keel_web_control(const char *name)
{
    return keel_control_find(name, NULL);
}

void keel_web_feed(const char *kind, keel_control control, int32_t device, float value, int32_t x, int32_t y)
{
    static const char *const kinds[] = {
        [KEEL_CONTROL_DOWN] = "down",           [KEEL_CONTROL_UP] = "up",           [KEEL_CONTROL_REPEAT] = "repeat",
        [KEEL_CONTROL_ANALOG] = "analog",       [KEEL_CONTROL_POINTER] = "pointer", [KEEL_CONTROL_PLUGGED] = "plugged",
        [KEEL_CONTROL_UNPLUGGED] = "unplugged", [KEEL_CONTROL_FOCUS_LOST] = "blur",
    };
    for (int32_t i = 0; i < KEEL_COUNT_OF(kinds); i++) {
        if (kinds[i] && strcmp(kinds[i], kind) == 0) {
            keel_app_feed(keel_web_app,
                          &(keel_control_event){(keel_control_event_kind)i, control, device, value, {x, y}});
        }
    }
    if (device == KEEL_WEB_TOUCH_DEVICE) {
        keel_web_app->controls.scheme = KEEL_SCHEME_TOUCH; /* so that hints name the buttons as they are labelled */
    }
}

void keel_web_type(const char *text)
{
    keel_control_event event = {KEEL_CONTROL_TEXT};
    keel_format(event.text, sizeof event.text, "%s", text);
    keel_app_feed(keel_web_app, &event);
}

void keel_web_command(const char *line)
{
    keel_console_queue(keel_app_console(keel_web_app), line);
}

void keel_web_pause(void)
{
    if (keel_web_app->mode != KEEL_APP_TITLE && keel_web_app->page == KEEL_PAGE_NONE) {
        keel_app_pause(keel_web_app);
    }
}

const char *keel_web_binding(int32_t index)
{
    static char line[KEEL_BINDING_TEXT_SIZE + 128];
    const keel_controls *controls = &keel_web_app->controls;
    const char *name = keel_controls_name(controls, index);
    if (!name) {
        return "";
    }
    char label[KEEL_MENU_TEXT_SIZE], sources[KEEL_BINDING_TEXT_SIZE];
    keel_controls_format(controls, name, sources, sizeof sources);
    keel_format(line, sizeof line, "%s\t%s\t%s", index < controls->action_count ? "action" : "axis",
                keel_app_label(label, name), sources);
    return line;
}
