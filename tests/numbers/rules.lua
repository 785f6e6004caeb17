-- What generate.lua cannot tell from a declaration.

local rules = {}

local function set_of(words)
    local set = {}
    for word in words:gmatch("%S+") do
        set[word] = true
    end
    return set
end

rules.integer_types = set_of("int size_t keel_color keel_map_cell keel_map_text")

-- Sound values of plain numbers, by name. Any other is 1, or an enum's first value.
rules.numbers = {
    dt = "1.0f / 60",
    fraction = "0.5f",
    radius = "6",
    outer_radius = "9",
    width = "12",
    height = "10",
    reach = "20",
    count = "4",
    capacity = "4",
    legend_count = "2",
    target_count = "2",
    stop_count = "2",
    frames = "600",
    color = "0xC0FFFFFF",
    stride = "0",
    size = "64",
    high = "100",
    max = "100",
    layers = "3",
    tick_rate = "60",
    nanoseconds = "40000000",
    limit = "1 << 20",
    index = "0",
    player = "0",
    device = "0",
    tag = "0",
    part = "0",
    slot = "0",
    tileset = "0",
    action = "0",
    axis = "0",
    mark = "0",
    control = "KEEL_KEY_A",
    format = "trial_format()",
}

local function file(path)
    return ('KEEL_SOURCE_DIR "/%s"'):format(path)
end

-- C expressions, by "FUNCTION.PARAMETER" or by the parameter's whole declaration.
rules.arguments = {
    ["void *memory"] = "trial_memory(TRIAL_BLOCK_SIZE)",
    ["const char *const *choices"] = "keel_integrator_names",
    ["keel_draw_call *call"] = "trial_draw_nothing",
    ["keel_height_function *height"] = "trial_height",
    ["keel_profiler_export.write"] = "trial_write",
    -- These two hold no floats, and some of their bit masks look like infinity.
    ["keel_sight_init.memory"] = "trial_scratch(TRIAL_BLOCK_SIZE)",
    ["keel_vision_field_init.memory"] = "trial_scratch(TRIAL_BLOCK_SIZE)",
    ["keel_app_init.memory"] = "trial_memory(TRIAL_APP_SIZE)",
    ["keel_app_init.size"] = "TRIAL_APP_SIZE",
    ["keel_app_show_overlay.name"] = '"corner"',
    ["keel_session_command.name"] = '"push"',
    ["keel_timeline_command.name"] = '"push"',
    ["keel_config_write.size"] = "TRIAL_BUFFER_SIZE",
    ["keel_config_write.registries"] = "(keel_tunables *[]){(keel_tunables *)sample_keel_tunables(), NULL}",
    ["keel_config_read.registries"] = "(keel_tunables *[]){(keel_tunables *)sample_keel_tunables(), NULL}",
    ["keel_config_read.bytes"] = '"a 2"',
    ["keel_config_read.size"] = "3",
    ["keel_console_add_command.command"] = '&(keel_console_command){.name = "b", .run = trial_command}',
    ["keel_tunable_parse.text"] = '"2"',
    ["keel_tunables_add.object"] = "trial_array(sizeof(keel_ball_tuning), fill_keel_ball_tuning)",
    ["keel_tunables_add.table"] = 'memcpy(trial_memory(256), keel_ball_tunables, sizeof(keel_tunable))',
    ["keel_map_get_object.value"] = "trial_memory(sizeof(void *))",
    ["keel_map_check_spelling.known"] = "keel_integrator_names",
    ["keel_file_read.path"] = file("LICENSE"),
    ["keel_file_write.path"] = '"/dev/null"',
    ["keel_png_write.path"] = '"/dev/null"',
    ["keel_import_image.path"] = file("tests/import/maps/tiles.png"),
    ["keel_import_sheet.path"] = file("tests/import/maps/tiles.png"),
    ["keel_import_font.path"] = file("games/porpoise/assets/fonts/body.ttf"),
}

-- Functions with numbers that are not tried, and why.
rules.left_out = {
    keel_format_list = "keel_format is nothing but a call to it",
    keel_main = "argc is the length of the caller's array; tests/cli gives bad numbers to the commands",
}

-- These rightly refuse their samples. The first lot is given bytes that are all zero, where fuzz/ gives them real ones.
rules.may_refuse = set_of([[
    keel_drawing_check keel_font_check keel_image_check keel_map_check keel_pack_check keel_pack_check_map
    keel_replay_open keel_session_restore keel_sheet_check keel_sound_check

    keel_map_fail keel_map_get_choice keel_map_get_color keel_pack_find
]])

local lengths = set_of("count capacity size item_size frames channels stride width height offset")

-- Whether an integer of this name, beside a pointer, says how much memory the caller has.
function rules.is_length(name)
    return lengths[name] or name:find("_count$") or name:find("_capacity$")
end

local arithmetic = set_of([[
    keel/math.h keel/transform.h keel/camera.h
    keel_paint_linear keel_paint_radial keel_save_get_float keel_shape_bounds keel_waterline_depth
]])

-- Plain arithmetic, which keeps nothing, gives what IEEE 754 does: NaN for NaN.
function rules.passes_on_nan(call)
    return arithmetic[call.header] or arithmetic[call.name]
end

return rules
