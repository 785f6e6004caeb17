/* The one camera that the sea is drawn through, so that it is passed once a frame rather than with each call. */
#include "host/playdate/lua/binding.h"

keel_camera keel_pd_camera;
static keel_projection projection;

void keel_pd_reset_camera(void)
{
    keel_pd_camera = keel_camera_centered(LCD_COLUMNS, LCD_ROWS);
    projection = keel_camera_projection(&keel_pd_camera);
}

keel_canvas keel_pd_screen(void)
{
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_MONO, keel_pd_api->graphics->getFrame(), LCD_COLUMNS, LCD_ROWS, LCD_ROWSIZE);
    keel_pd_api->graphics->markUpdatedRows(0, LCD_ROWS - 1);
    return canvas;
}

static void change_to(const keel_call *call, keel_camera camera)
{
    if (!call->failed) {
        keel_pd_camera = camera;
        projection = keel_camera_projection(&camera);
    }
}

KEEL_METHOD(camera, set)
{
    keel_camera camera = keel_pd_camera;
    camera.position = keel_call_point(call);
    camera.angle = keel_call_has_more(call) ? keel_call_number(call) : 0;
    camera.zoom = keel_call_has_more(call) ? keel_call_number(call) : 1;
    change_to(call, camera);
}

KEEL_METHOD(camera, set_anchor)
{
    keel_camera camera = keel_pd_camera;
    camera.anchor = keel_call_point(call);
    change_to(call, camera);
}

KEEL_METHOD(camera, to_screen)
{
    keel_call_push_point(call, keel_project(&projection, keel_call_point(call)));
}

KEEL_METHOD(camera, to_world)
{
    keel_call_push_point(call, keel_unproject(&projection, keel_call_point(call)));
}

const lua_reg keel_camera_functions[] = {{"set", camera_set},
                                         {"set_anchor", camera_set_anchor},
                                         {"to_screen", camera_to_screen},
                                         {"to_world", camera_to_world},
                                         {0}};
