#include "probe.h"

#include "base/simd.h"
#include "cli/builtin_games.h"
#include "keel/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_SIZE = 15 << 20 }; /* what the Cortex-M7's board can spare */

void probe_require(const probe *run, bool holds)
{
    if (!holds) {
        fprintf(stderr, "%s\n", run->error.message);
        exit(EXIT_FAILURE);
    }
}

void probe_print_hash(uint64_t hash)
{
    printf(" %016llx", (unsigned long long)hash);
}

void probe_print_picture(const keel_canvas *canvas)
{
    size_t row_size = (size_t)(canvas->format == KEEL_CANVAS_MONO ? canvas->width / 8 : canvas->width * 4);
    uint64_t hash = 0;
    for (int32_t y = 0; y < canvas->height; y++) {
        hash = keel_hash(canvas->pixels + y * canvas->stride, row_size, hash);
    }
    probe_print_hash(hash);
}

static void open_replay(probe *run, const char *path)
{
    FILE *file = fopen(path, "rb");
    keel_fail(&run->error, KEEL_IO, "%s: cannot open it", path);
    probe_require(run, file != NULL);
    size_t size = fread(run->memory.memory, 1, run->memory.capacity, file);
    fclose(file);
    probe_require(run,
                  keel_replay_open(&run->replay, keel_arena_reserve(&run->memory, size), size, &run->error) == KEEL_OK);
}

static void find_game(probe *run)
{
    run->game = keel_find_builtin_game(run->replay.game);
    keel_fail(&run->error, KEEL_NOT_FOUND, "'%s' is not a built-in game", run->replay.game);
    probe_require(run, run->game != NULL);
}

int main(int argc, char **argv)
{
    static _Alignas(KEEL_ARENA_ALIGNMENT) uint8_t memory[MEMORY_SIZE];
    if (argc != 3) {
        fputs("usage: keel_probe FILE.replay JUNK-BYTE\n", stderr);
        return 2;
    }
    probe run = {.memory = keel_arena_over(memory, sizeof memory), .junk = (uint8_t)strtol(argv[2], NULL, 0)};
    open_replay(&run, argv[1]);
    find_game(&run);
    printf("kernels %s\n", keel_simd_available() ? "avx2" : "portable");
    probe_paint_stacks();
    probe_play_back(&run);
    probe_tour(&run);
    probe_print_stacks();
    return EXIT_SUCCESS;
}
