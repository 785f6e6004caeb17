/* The binding for the device's Lua, called from Lua 5.4 through the stand-in. */
#include "lua_runner.h"

#include "keel/keel.h"
#include "keel/playdate.h"
#include "support/test.h"

#include <string.h>

#define COURSE                                                                                                         \
    "course = keel.course.new() course:set_finish(-90, 0, 90, 0) course:add_buoy('white', 0, -400) "                   \
    "course:add_buoy('white', 500, -400) course:add_buoy('white', 500, 300) course:add_buoy('white', 0, 300) "

static int handle(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    (void)argument;
    return event == kEventInitLua && !keel_playdate_register_lua(playdate);
}

static int set_up(void **unused)
{
    (void)unused;
    device_reset();
    device_launch(handle);
    lua_runner_open(NULL);
    return 0;
}

static int tear_down(void **unused)
{
    (void)unused;
    lua_runner_close();
    return device.heap != 0;
}

static void run(const char *code)
{
    const char *error = lua_runner_do(code);
    assert_string_equal(error ? error : "", "");
}

static void refuse(const char *code, const char *message)
{
    const char *error = lua_runner_do(code);
    assert_contains(error ? error : "", message);
}

TEST(one_call_draws_the_sea_that_c_draws)
{
    run("local image = playdate.graphics.image.new(32, 16) playdate.graphics.pushContext(image) "
        "playdate.graphics.fillRect(3, 4, 5, 1) playdate.graphics.setColor(1) playdate.graphics.fillRect(20, 9, 1, 2) "
        "local backdrop = keel.backdrop.new(image, 2) backdrop:set_motion(6, 1, 4) "
        "water = keel.water.new(5) water:set('length', 300) water:set('trough_tone', 0.25) "
        "water:set_backdrop(backdrop)");
    run("collectgarbage() water:step(0.5) keel.camera.set_anchor(200, 180) keel.camera.set(30, -40, 1, 1.5) "
        "water:draw()");
    device_frame(33);

    keel_color texels[16][32] = {[9][20] = KEEL_WHITE, [10][20] = KEEL_WHITE};
    for (int x = 3; x < 8; x++) {
        texels[4][x] = KEEL_BLACK;
    }
    keel_image_desc image = {.pixels = (keel_color *)texels, .width = 32, .height = 16};
    keel_backdrop_desc tile = {.image = keel_image_init(test_memory(1 << 16), 1 << 16, &image), .frame_count = 2};
    keel_sea sea = keel_sea_defaults();
    sea.length = 300;
    keel_water water = keel_water_from_sea(&sea, 5);
    keel_water_style style = keel_water_style_defaults();
    style.trough_tone = 0.25f;
    keel_camera camera = {.position = {30, -40}, .anchor = {200, 180}, .angle = 1, .zoom = 1.5f};
    static uint8_t expected[LCD_ROWS][LCD_ROWSIZE];
    keel_canvas canvas;
    keel_canvas_init(&canvas, KEEL_CANVAS_MONO, expected, LCD_COLUMNS, LCD_ROWS, LCD_ROWSIZE);
    keel_water_step(&water, 0.5f);
    keel_water_draw(&canvas, &camera, &water, &style);
    keel_backdrop_draw(&canvas, &camera, keel_backdrop_init(test_memory(1 << 20), 1 << 20, &tile),
                       &(keel_backdrop_motion){{6, 1}, 4}, 0.5);
    assert_memory_equal(device.display, expected, sizeof expected);
}

TEST(a_craft_reaches_its_top_speed_the_way_that_it_faces)
{
    run("local craft = keel.craft.new('fast') craft:set('top_speed', 120) craft:place(10, 20, math.pi / 2) "
        "for _ = 1, 600 do craft:step(0, 1, 1 / 30) end "
        "local x, y = craft:pose() local vx, vy = craft:velocity() "
        "assert(math.abs(x - 10) < 0.1 and y > 2000 and math.abs(vx) < 0.1 and math.abs(vy - 120) < 0.1) "
        "keel.camera.set(x, y, math.pi) local sx, sy = keel.camera.to_screen(x, y + 50) "
        "assert(math.abs(sx - 200) < 0.01 and math.abs(sy - 70) < 0.01) "
        "assert(math.abs(select(2, keel.camera.to_world(sx, sy)) - y - 50) < 0.01)");
}

TEST(a_rival_finishes_with_only_its_craft_still_held_by_lua)
{
    run(COURSE
        "course:set('laps', 2) course:add_island(200, -100, 300, -100, 300, 0, 200, 0) "
        "course:add_ramp(900, 0, 900, 60, 40, 10) "
        "craft = keel.craft.new('nimble', keel.water.new()) craft:join(course, 1) rival = keel.rival.new(craft) "
        "course = nil collectgarbage() local seen, steps = {}, 0 "
        "while craft:progress() == 'racing' and steps < 9000 do "
        "  local steer, throttle = rival:drive(1 / 30) local news = craft:step(steer, throttle, 1 / 30) or 'none' "
        "  seen[news], steps = (seen[news] or 0) + 1, steps + 1 "
        "end "
        "assert(seen.passed == 8 and seen.lap == 1 and seen.finished == 1 and not seen.missed) "
        "assert(math.abs(select(4, craft:times()) - steps / 30) < 0.05)");
}

TEST(a_shore_holds_a_craft_in)
{
    run(COURSE "course:add_shore(-200, -600, 700, -600, 700, 500, -200, 500) "
               "local craft = keel.craft.new('fast') craft:join(course, 1) "
               "for _ = 1, 600 do craft:step(0, 1, 1 / 30) assert(select(2, craft:pose()) > -600) end "
               "assert(select(2, craft:pose()) < -500)");
}

TEST(mistakes_are_named)
{
    run(COURSE "water = keel.water.new() craft = keel.craft.new('fast')");
    refuse("water.step(1)", "keel.water.step: argument 1 should be a keel.water");
    refuse("water:step()", "argument 2 should be a number");
    refuse("water:step(0 / 0)", "argument 2 should be a finite number");
    refuse("water:set('heigth', 1)", "did you mean 'height'?");
    refuse("water:set('wave_count', 9)", "wave_count");
    refuse("keel.craft.new('nimbel')", "did you mean 'nimble'?");
    refuse("keel.rival.new(craft)", "argument 1 is on no course");
    refuse("keel.course.new():gate(1)", "buoy");
    refuse("course:gate(6)", "argument 2 should be from 1 to 5");
    refuse("course:add_buoy('dark', 1, 2)", "the course is in use");
    refuse("keel.backdrop.new(playdate.graphics.image.new(10, 10), 3)", "does not divide into 3 frames");
    refuse("local long = keel.course.new() for i = 1, 256 do long:add_buoy('dark', i, 0) end", "at most 255 buoys");
    device.heap_limit = device.heap;
    refuse("keel.water.new()", "the heap has no room");
}

TEST(no_arguments_crash_it_or_leak)
{
    run(COURSE
        "math.randomseed(1) local racer = keel.craft.new('fast') racer:join(course, 1) "
        "local image = playdate.graphics.image.new(16, 16) "
        "local selves = {course = keel.course.new(), water = keel.water.new(), craft = racer, "
        "  rival = keel.rival.new(racer), backdrop = keel.backdrop.new(image)} "
        "local pool = {0, 1, 2, -1, 0.5, 3e38, -3e38, 1e-40, 0 / 0, 1e6, 'dark', 'fast', 'grip', 'height', {}, true, "
        "  course, racer, image, selves.water, selves.backdrop, keel.craft.new('nimble')} "
        "local names, accepted = {}, 0 "
        "for class, functions in pairs(keel) do for name in pairs(functions) do "
        "  names[#names + 1] = not name:match('^__') and class .. '.' .. name or nil "
        "end end table.sort(names) "
        "for round = 1, 150 do for _, full in ipairs(names) do "
        "  local class, name = full:match('(.*)%.(.*)') local arguments = {} "
        "  for i = 1, math.random(0, 7) do arguments[i] = pool[math.random(round % 2 == 0 and 10 or #pool)] end "
        "  arguments[1] = round % 5 > 0 and name ~= 'new' and selves[class] or arguments[1] "
        "  accepted = accepted + (pcall(keel[class][name], table.unpack(arguments)) and 1 or 0) "
        "end end "
        "assert(accepted > 1000, accepted) local x, y = racer:pose() assert(x == x and y == y)");
}

TEST(the_example_races_to_its_finish)
{
    run("dofile[[" KEEL_PLAYDATE_TESTS "/example_player.lua]] dofile[[" KEEL_SOURCE_DIR
        "/examples/playdate/Source/main.lua]] "
        "for _ = 1, 30 * 50 do stand_in.play_frame() end stand_in.assert_finished()");
}

TEST(the_annotations_name_every_function_and_no_other)
{
    run("local real, noted = keel, {} assert(loadfile([[" KEEL_SOURCE_DIR
        "/src/host/playdate/lua/keel.d.lua]], 't', noted))() "
        "for _, pair in ipairs({{real, noted.keel}, {noted.keel, real}}) do for class, functions in pairs(pair[1]) do "
        "  for name in pairs(functions) do assert(name:match('^__') or pair[2][class][name], class .. '.' .. name) end "
        "end end");
}

#define IN_LUA(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_LUA(one_call_draws_the_sea_that_c_draws),
        IN_LUA(a_craft_reaches_its_top_speed_the_way_that_it_faces),
        IN_LUA(a_rival_finishes_with_only_its_craft_still_held_by_lua),
        IN_LUA(a_shore_holds_a_craft_in),
        IN_LUA(mistakes_are_named),
        IN_LUA(no_arguments_crash_it_or_leak),
        IN_LUA(the_example_races_to_its_finish),
        IN_LUA(the_annotations_name_every_function_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
