/* Every row, in the order of docs/performance.md. This file is included more than once.
 *
 *     BENCH_ROW(name, unit, must, goal, function)    `bench_result function(void)` measures it
 *     BENCH_SCRIPT(name, unit, must, goal, path)     a script does, given the row's name and the build folder
 *
 * A script runs in the project's folder and prints one line: the value, then any detail. It exits with 77 if this
 * machine cannot measure the row. The units are in bench.h. */

BENCH_ROW("water-mono", TIMES_FASTER, 8, 15, bench_water_mono)
BENCH_ROW("water-mono-portable", TIMES_FASTER, 1.5, 3, bench_water_mono_portable)
BENCH_SCRIPT("water-mono-m7", TIMES_FASTER, 1.4, 2.5, "bench/m7/measure.sh")
BENCH_ROW("backdrop-rgba", TIMES_FASTER, 4, 8, bench_backdrop_rgba)
BENCH_ROW("backdrop-mono", TIMES_FASTER, 10, 100, bench_backdrop_mono)
BENCH_ROW("path-64", TIMES_FASTER, 7, 25, bench_path_64)
BENCH_ROW("path-256", TIMES_FASTER, 11, 25, bench_path_256)
BENCH_ROW("path-octile-256", TIMES_FASTER, 5.5, 15, bench_path_octile_256)
BENCH_ROW("vision", TIMES_FASTER, 4, 10, bench_vision)
BENCH_ROW("vision-crowd", TIMES_FASTER, 4, 15, bench_vision_crowd)
BENCH_ROW("pairs-10k", TIMES_FASTER, 8, 15, bench_pairs)
BENCH_ROW("sprites-10k", MILLISECONDS, 4, 1, bench_sprites_10k)
BENCH_SCRIPT("racer-frame-m7", INSTRUCTIONS, 1300000, 600000, "bench/m7/measure.sh")
BENCH_ROW("racer-tick", INSTRUCTIONS, 10000, 3000, bench_racer_tick)
BENCH_ROW("mover-step", INSTRUCTIONS, 400, 150, bench_mover_step)
BENCH_SCRIPT("sim-jobs", TIMES_FASTER, 1.7, 2, "bench/sim_jobs.sh")
BENCH_ROW("maze-build", INSTRUCTIONS, 200, 50, bench_maze_build)
BENCH_ROW("crowd-growth", TIMES_LONGER, 13, 10, bench_crowd_growth)
BENCH_ROW("horde-frame", MILLISECONDS, 8, 2, bench_horde_frame)
BENCH_SCRIPT("labyrinth-frame-m7", INSTRUCTIONS, 1300000, 600000, "bench/m7/measure.sh")
BENCH_ROW("vector-boats", TIMES_FASTER, 8, 15, bench_vector_boats)
BENCH_ROW("fleet-frame", MILLISECONDS, 16, 6, bench_fleet_frame)
BENCH_ROW("lua-garbage", BYTES, 0, 0, bench_lua_garbage)
BENCH_ROW("spring-euler", INSTRUCTIONS, 250, 150, bench_spring_euler)
BENCH_ROW("spring-rk4", INSTRUCTIONS, 600, 400, bench_spring_rk4)
BENCH_ROW("racer-frame", INSTRUCTIONS, 16000000, 3000000, bench_racer_frame)
BENCH_ROW("platformer-frame", INSTRUCTIONS, 16000000, 3000000, bench_platformer_frame)
BENCH_ROW("summoner-frame", INSTRUCTIONS, 16000000, 3000000, bench_summoner_frame)
BENCH_ROW("porpoise-frame", INSTRUCTIONS, 16000000, 3000000, bench_porpoise_frame)
BENCH_ROW("labyrinth-frame", INSTRUCTIONS, 16000000, 3000000, bench_labyrinth_frame)
