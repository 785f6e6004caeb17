/* The functions of a keel_game, each as a job for an interpreter. A failure becomes the session's fault. */
#include "lua/script/jobs.h"
#include "lua/script/script_private.h"
#include "runtime/app_private.h"

static bool run(keel_session *session, keel_vm *vm, keel_call *call, lua_CFunction job)
{
    if (session->fault.status != KEEL_OK) {
        return false;
    }
    call->pack = session->pack;
    call->tuning = session->run + session->layout.tuning;
    call->console = session->console;
    keel_status status = keel_vm_run(vm, call, job, &session->fault);
    vm->begun &= status != KEEL_FULL; /* what filled the heap is most likely in `state` */
    return status == KEEL_OK;
}

static bool run_in_level(const keel_level *level, keel_call *call, lua_CFunction job)
{
    keel_session *session = keel_session_of(level);
    call->level = level;
    call->tick = keel_session_header(session)->level_ticks;
    call->profiler = session->profiler;
    return run(session, session->state, call, job);
}

static bool play(keel_step *step, keel_call call, lua_CFunction job)
{
    call.step = step;
    call.plays = true;
    return run_in_level(step->level, &call, job);
}

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)error;
    loader->state_size = (size_t)keel_script_of(loader->level->game)->megabytes << 20;
    return KEEL_OK;
}

/* Each level of a run, and each try at one, gets other numbers. */
static keel_random first_random(const keel_step *step)
{
    const keel_run_header *header = keel_session_header(step->session);
    return keel_random_stream(header->seed, header->ticks - header->level_ticks);
}

static void init(keel_step *step)
{
    keel_vm *vm = keel_vm_init(step->state, step->session->loaded.state_size, keel_script_of(step->level->game));
    keel_random seeds = vm->play_random = first_random(step);
    uint32_t seed = keel_random_bits(&seeds);
    vm->pilot_random = keel_random_stream(seed, 1);
    vm->look_random = keel_random_stream(seed, 2);
    play(step, (keel_call){.phase = KEEL_PHASE_SCRIPTS}, keel_job_begin);
}

static void reload(keel_step *step, bool same_map)
{
    keel_vm *vm = step->state;
    if (!vm->begun) {
        keel_session_reset_carry(step->session);
        keel_session_header(step->session)->level_ticks = 0;
        init(step);
        return;
    }
    /* The scripts draw the numbers that they drew when the level began, so `load` builds the same again. */
    keel_random reached = vm->play_random;
    vm->play_random = first_random(step);
    play(step, (keel_call){.phase = KEEL_PHASE_SCRIPTS, .answer = same_map}, keel_job_reload);
    vm->play_random = same_map ? reached : vm->play_random;
}

static void tick(keel_step *step, const keel_input *input)
{
    play(step, (keel_call){.phase = KEEL_PHASE_TICK, .input = input}, keel_job_tick);
}

static void command(keel_step *step, int32_t index, float argument)
{
    play(step, (keel_call){.phase = KEEL_PHASE_TICK, .index = index, .argument = argument}, keel_job_command);
}

static void autopilot(const keel_scene *scene, void *pilot, keel_input *input)
{
    (void)pilot;
    keel_call call = {.phase = KEEL_PHASE_AUTOPILOT, .input = input, .steered = input};
    run_in_level(scene->level, &call, keel_job_autopilot);
}

static bool result(const keel_scene *scene, keel_result *decided)
{
    keel_call call = {.phase = KEEL_PHASE_LOOK, .result = decided};
    return run_in_level(scene->level, &call, keel_job_result) && call.answer;
}

static uint64_t hash(const keel_scene *scene, uint64_t seed)
{
    keel_call call = {.phase = KEEL_PHASE_LOOK, .hash = seed};
    return run_in_level(scene->level, &call, keel_state_hash) ? call.hash : seed;
}

static size_t used(const void *state)
{
    return offsetof(keel_vm, heap) + ((const keel_vm *)state)->heap.top;
}

static void animate(const keel_scene *scene, keel_stage *stage)
{
    run_in_level(scene->level, &(keel_call){.phase = KEEL_PHASE_ANIMATE, .stage = stage}, keel_job_animate);
}

static void paint(const keel_scene *scene, const keel_frame *frame, int32_t index, lua_CFunction job)
{
    keel_vm *vm = keel_session_of(scene->level)->state;
    keel_region clip = frame->canvas->clip;
    keel_lua_lend(vm->canvas, frame->canvas);
    run_in_level(scene->level, &(keel_call){.phase = KEEL_PHASE_DRAW, .frame = frame, .index = index}, job);
    keel_lua_lend(vm->canvas, NULL);
    keel_canvas_set_clip(frame->canvas, clip);
}

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    paint(scene, frame, 0, keel_job_draw);
}

static void overlay(const keel_scene *scene, const keel_frame *frame, int32_t index)
{
    paint(scene, frame, index, keel_job_overlay);
}

static void menu(keel_front *front)
{
    keel_script *script = keel_script_of(front->game);
    keel_session *session = front->app->session;
    if (!script->front) {
        keel_vm *vm = keel_vm_init(script->front_memory, sizeof script->front_memory, script);
        if (!run(session, vm, &(keel_call){.phase = KEEL_PHASE_SCRIPTS}, keel_job_begin_menu)) {
            return;
        }
        script->front = vm;
    }
    keel_call call = {.phase = KEEL_PHASE_MENU, .front = front};
    keel_region clip = front->canvas->clip;
    keel_lua_lend(script->front->canvas, front->canvas);
    run(session, script->front, &call, keel_job_menu);
    keel_lua_lend(script->front->canvas, NULL);
    keel_canvas_set_clip(front->canvas, clip);
    if (call.page_begun) {
        keel_menu_end(front->menu);
        keel_menu_draw(front->canvas, front->menu, front->theme);
    }
}

void keel_script_connect(keel_script *script)
{
    keel_game *game = &script->game;
    game->load = load;
    game->init = init;
    game->tick = tick;
    game->animate = animate;
    game->draw = draw;
    game->autopilot = script->description->has_autopilot ? autopilot : NULL;
    game->result = script->description->has_result ? result : NULL;
    game->menu = script->description->has_menu ? menu : NULL;
    script->guest.command = command;
    script->guest.overlay = overlay;
    script->guest.used = used;
    script->guest.hash = hash;
    script->guest.reload = reload;
}
