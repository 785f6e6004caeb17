#include "lua/script/script_private.h"

#include <string.h>

static void use_description(keel_script *script, const keel_description *description, const keel_pack *pack)
{
    script->description = description;
    script->desc.pack = pack;
    script->pack = (keel_pack_data){pack, pack->size};
    script->game = description->game;
    script->game.name = script->desc.name;
    script->game.pack = &script->pack;
    script->game.tuning_size = sizeof description->defaults;
    script->game.carry_size = sizeof(keel_script_carry);
    script->game.guest = &script->guest;
    keel_script_connect(script);
}

static const keel_description *describe(keel_script *script, const keel_pack *pack, keel_console *console,
                                        keel_error *error)
{
    keel_description *spare = &script->descriptions[script->description == script->descriptions];
    keel_call call = {.phase = KEEL_PHASE_SCRIPTS, .pack = pack, .console = console, .describing = spare};
    script->front = keel_vm_init(script->front_memory, sizeof script->front_memory, script);
    keel_error cause;
    if (keel_vm_run(script->front, &call, keel_describe, error ? error : &cause) != KEEL_OK) {
        script->front = NULL;
        return NULL;
    }
    return spare;
}

static keel_status adopt(const keel_game *game, const keel_pack *pack, keel_console *console, keel_error *error)
{
    keel_script *script = keel_script_of(game);
    const keel_description *fresh = describe(script, pack, console, error);
    if (!fresh) {
        return error->status;
    }
    /* The window, the clock and the level's memory were made for these. */
    keel_game old = *game;
    use_description(script, fresh, pack);
    if (game->width != old.width || game->height != old.height || game->tick_rate != old.tick_rate ||
        fresh->megabytes != script->megabytes) {
        keel_console_log(console, KEEL_LOG_WARNING,
                         "a new width, height, tick_rate or memory waits for the next start");
    }
    script->game.width = old.width;
    script->game.height = old.height;
    script->game.tick_rate = old.tick_rate;
    return KEEL_OK;
}

static void theme(const keel_game *game, keel_menu_theme *chosen)
{
    *chosen = keel_script_of(game)->description->theme;
}

static void draw_monitor(const keel_game *game, const keel_profiler *profiler, keel_canvas *canvas)
{
    keel_monitor_draw(&keel_script_of(game)->monitor, profiler, canvas);
}

size_t keel_script_size(void)
{
    return sizeof(keel_script);
}

keel_script *keel_script_init(void *memory, size_t size, const keel_script_desc *desc, keel_error *error)
{
    if (!memory || size < sizeof(keel_script) || !desc->name || !desc->pack) {
        keel_fail(error, KEEL_INVALID, "a script needs a name, a pack, and %zu KB", sizeof(keel_script) / 1024 + 1);
        return NULL;
    }
    keel_script *script = memset(memory, 0, offsetof(keel_script, front_memory));
    script->desc = *desc;
    script->guest = (keel_guest){.folder = desc->folder ? desc->folder : desc->name,
                                 .declare = keel_script_declare,
                                 .theme = theme,
                                 .adopt = adopt,
                                 .draw_monitor = draw_monitor};
    const keel_description *description = describe(script, desc->pack, NULL, error);
    if (!description) {
        return NULL;
    }
    script->megabytes = description->megabytes;
    use_description(script, description, desc->pack);
    return script;
}

const keel_game *keel_script_game(const keel_script *script)
{
    return &script->game;
}

uint64_t keel_script_allocated(const keel_scene *scene)
{
    return ((const keel_vm *)scene->state)->allocated;
}
