/* Plays a replay against its recorded hashes, while moving it about in memory and drawing it. */
#include "probe.h"

#include <stdio.h>
#include <string.h>

enum { MOVES = 3, STOPS = 12 };

typedef struct playback {
    probe *run;
    keel_session *session;
    keel_arena homes[2]; /* the session lives in one, and moves to the other */
    int32_t home;
    void *snapshot; /* what the next session goes on from; NULL for the first */
    size_t snapshot_size;
    void *pixels;
    keel_canvas canvas;
    uint32_t overlays;
    keel_status status;
} playback;

static void load(void *argument)
{
    playback *play = argument;
    keel_error *error = &play->run->error;
    keel_arena *home = &play->homes[play->home];
    size_t start = keel_arena_footprint(home->used); /* a snapshot may end anywhere, and a session must be aligned */
    play->session = keel_session_init(home->memory + start, home->capacity - start,
                                      &(keel_session_desc){.game = play->run->game}, error);
    play->status = !play->session   ? KEEL_INVALID
                   : play->snapshot ? keel_session_restore(play->session, play->snapshot, play->snapshot_size, error)
                                    : keel_replay_start(&play->run->replay, play->session, error);
}

static void tick(void *argument)
{
    playback *play = argument;
    play->status = keel_replay_tick(&play->run->replay, play->session, &play->run->error);
}

static void animate(void *argument)
{
    const playback *play = argument;
    keel_session_animate(play->session, &(keel_stage){0});
}

static void draw(void *argument)
{
    playback *play = argument;
    keel_session_draw(play->session, (keel_frame){.canvas = &play->canvas, .fraction = 0.625f}, play->overlays);
}

static void call(playback *play, probe_stack stack, void (*function)(void *argument))
{
    if (play->session) {
        keel_arena *scratch = keel_session_scene(play->session)->scratch;
        memset(scratch->memory, play->run->junk++, scratch->capacity);
    }
    probe_call(stack, function, play);
    probe_require(play->run, play->status == KEEL_OK);
}

static void vacate(playback *play, int32_t home)
{
    play->homes[home].used = 0;
    memset(play->homes[home].memory, play->run->junk++, play->homes[home].capacity);
}

/* The snapshot is all that survives, and it too is overwritten once it has been read. */
static void move(playback *play)
{
    play->snapshot_size = keel_session_snapshot_size(play->session);
    play->snapshot = keel_arena_reserve(&play->homes[!play->home], play->snapshot_size);
    keel_session_snapshot(play->session, play->snapshot);
    vacate(play, play->home);
    play->session = NULL;
    play->home = !play->home;
    call(play, STACK_LOAD, load);
    memset(play->snapshot, play->run->junk, play->snapshot_size);
}

static void print_picture(playback *play, keel_canvas_format format)
{
    const keel_game *game = play->run->game;
    memset(play->pixels, play->run->junk, keel_canvas_size(format, game->width, game->height));
    keel_canvas_init(&play->canvas, format, play->pixels, game->width, game->height, 0);
    call(play, STACK_DRAW, draw);
    probe_print_picture(&play->canvas);
}

static void print_stop(playback *play)
{
    unsigned ticks = keel_session_ticks(play->session);
    printf("state at tick %u:", ticks);
    probe_print_hash(keel_session_hash(play->session));
    printf("\npictures at tick %u, 1-bit and colour:", ticks);
    print_picture(play, KEEL_CANVAS_MONO);
    print_picture(play, KEEL_CANVAS_COLOR);
    putchar('\n');
}

/* True at the end of each of `parts` equal parts of the run. */
static bool ends_part(uint32_t tick, uint32_t ticks, uint32_t parts)
{
    return tick * parts / ticks != (tick - 1) * parts / ticks;
}

void probe_play_back(probe *run)
{
    keel_arena memory = run->memory;
    playback play = {.run = run};
    play.pixels = keel_arena_reserve(&memory, keel_canvas_size(KEEL_CANVAS_COLOR, run->game->width, run->game->height));
    size_t home_size = (memory.capacity - memory.used) / 2 - 2 * KEEL_ARENA_ALIGNMENT;
    for (int32_t home = 0; home < 2; home++) {
        play.homes[home] = keel_arena_over(keel_arena_reserve(&memory, home_size), home_size);
        vacate(&play, home);
    }
    call(&play, STACK_LOAD, load);
    for (uint32_t at = 1, ticks = run->replay.ticks; !run->replay.ended; at++) {
        call(&play, STACK_TICK, tick);
        if (run->replay.differs) {
            keel_fail(&run->error, KEEL_MISMATCH, "the replay differs at tick %u", (unsigned)run->replay.differs_at);
        }
        probe_require(run, !run->replay.differs);
        call(&play, STACK_DRAW, animate);
        if (at <= ticks && ends_part(at, ticks, STOPS)) {
            play.overlays = at * STOPS / ticks % 4 == 1 ? UINT32_MAX : 0;
            print_stop(&play);
        }
        if (at < ticks && ends_part(at, ticks, MOVES + 1)) {
            move(&play);
        }
    }
}
