/* The host, on the stand-in, with a game that only shows what it is given. scripts/playdate plays the real games. */
#include "stand_in.h"

#include "host/playdate/host.h"
#include "keel/keel.h"
#include "support/test.h"

#include <float.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    int32_t presses, held_ticks;
    float turn, tiny;
} tally;

static const keel_synth hum = {.wave = KEEL_WAVE_SINE, .volume = 0.5f, .frequency = 220, .sustain = 1};
static int32_t lit_rows[2];
static keel_playdate_desc desc;
static keel_game game;

static keel_status load(keel_loader *loader, keel_error *error)
{
    (void)error;
    loader->state_size = sizeof(tally);
    return KEEL_OK;
}

static void init(keel_step *step)
{
    ((tally *)step->state)->tiny = FLT_MIN;
}

static void tick(keel_step *step, const keel_input *input)
{
    tally *state = step->state;
    state->presses += keel_input_pressed(input, 0, 0);
    state->held_ticks += keel_input_held(input, 0, 0);
    state->turn = keel_input_axis(input, 0, 0);
    state->tiny /= step->tick == 1 ? 4.0f : 1.0f;
}

static void animate(const keel_scene *scene, keel_stage *stage)
{
    const tally *state = scene->state;
    if (stage->fresh) {
        keel_mixer_play_synth(stage->mixer, &hum, (keel_playback){.volume = 1, .loop = true});
    }
    if (stage->save && state->presses > 0) {
        keel_save_set_int(stage->save, "presses", state->presses);
    }
}

static int32_t saved_presses;

static void draw(const keel_scene *scene, const keel_frame *frame)
{
    (void)scene;
    keel_canvas_clear(frame->canvas, KEEL_BLACK);
    for (int i = 0; i < 2; i++) {
        keel_canvas_fill_rect(frame->canvas, (keel_region){0, lit_rows[i], 400, 1}, KEEL_WHITE);
    }
    saved_presses = frame->save ? keel_save_get_int(frame->save, "presses", 0) : -1;
}

static int handle(PlaydateAPI *playdate, PDSystemEvent event, uint32_t argument)
{
    (void)argument;
    return keel_playdate_event(playdate, event, &desc);
}

static keel_session *session(void)
{
    return keel_app_session(((keel_playdate *)device.host)->app);
}

static const tally *state(void)
{
    return keel_session_scene(session())->state;
}

static void frames(int count)
{
    while (count-- > 0) {
        device_frame(20);
    }
}

static void tap(uint32_t button)
{
    device_set_buttons(button);
    device_set_buttons(0);
    frames(2);
}

static void launch_and_play(void)
{
    device_reset();
    device_launch(handle);
    frames(1);
    tap(kButtonA);
    frames(2);
}

static int set_up(void **unused)
{
    static const keel_binding actions[] = {{"act", "pad_a"}, {0}}, axes[] = {{"turn", "crank"}, {0}};
    (void)unused;
    game = (keel_game){.name = "tally",
                       .width = 400,
                       .height = 240,
                       .tick_rate = 50,
                       .actions = actions,
                       .axes = axes,
                       .load = load,
                       .init = init,
                       .tick = tick,
                       .animate = animate,
                       .draw = draw};
    desc = (keel_playdate_desc){.game = &game};
    lit_rows[0] = lit_rows[1] = -1;
    device_reset();
    return 0;
}

static int tear_down(void **unused)
{
    (void)unused;
    device_send(kEventTerminate);
    device_erase_files();
    return device.heap != 0 || device.fill_audio;
}

TEST(only_rows_that_changed_are_sent)
{
    launch_and_play();
    assert_int_equal(device.rows_sent, 0);
    lit_rows[0] = 0, lit_rows[1] = 239;
    frames(1);
    assert_int_equal(device.rows_sent, 2);
    assert_true(device.display[0][0] == 0xFF && device.display[239][49] == 0xFF && device.display[1][0] == 0);
    lit_rows[0] = 100;
    frames(1);
    assert_int_equal(device.rows_sent, 2);
    device_choose(NULL);
    frames(1);
    assert_memory_equal(device.display, device.frame, sizeof device.frame);
}

TEST(a_smaller_canvas_is_centred_on_black)
{
    game.width = 300, game.height = 200;
    lit_rows[0] = 0;
    launch_and_play();
    uint8_t expected[LCD_ROWS][LCD_ROWSIZE] = {{0}};
    memset(&expected[20][6], 0xFF, 37);
    expected[20][43] = 0xF0;
    assert_memory_equal(device.display, expected, sizeof expected);
}

TEST(no_press_is_lost_between_frames)
{
    launch_and_play();
    tap(kButtonA);
    assert_int_equal(state()->presses, 1);
    device_set_buttons(kButtonA);
    frames(5);
    device_set_buttons(0);
    device_set_buttons(kButtonA);
    frames(5);
    assert_int_equal(state()->presses, 3);
    assert_int_equal(state()->held_ticks, 10);
}

TEST(the_crank_counts_from_the_top_and_rests_when_folded_away)
{
    const float angles[][2] = {{45, 0.25f}, {180, 1}, {270, -0.5f}, {DEVICE_DOCKED, 0}};
    launch_and_play();
    for (int i = 0; i < KEEL_COUNT_OF(angles); i++) {
        device.crank = angles[i][0];
        frames(1);
        assert_near(state()->turn, angles[i][1], 1e-4);
    }
}

TEST(tiny_numbers_are_not_flushed_to_zero)
{
    launch_and_play();
    assert_true(state()->tiny == FLT_MIN / 4 && state()->tiny > 0);
}

TEST(the_system_menu_costs_no_time_and_its_button_is_not_the_games)
{
    launch_and_play();
    frames(100); /* past where the clock wraps */
    uint32_t ticks = keel_session_ticks(session());
    assert_in_range(ticks, 102, 104);
    device_set_buttons(kButtonA);
    device_choose(NULL);
    frames(1);
    assert_int_equal(keel_session_ticks(session()), ticks + 1);
    assert_int_equal(state()->held_ticks, 0);
    device_choose("restart");
    frames(1);
    assert_int_equal(keel_session_ticks(session()), 1);
    device_choose("title");
    frames(1);
    assert_int_equal(saved_presses, -1);
    device_choose("restart");
    frames(1);
    assert_string_equal(device.logged, "");
}

TEST(a_run_waits_after_the_lock_screen_and_the_crank_works_its_menu)
{
    launch_and_play();
    for (int turn = 0; turn <= 200; turn += 20) {
        device.crank = (float)turn;
        frames(1);
    }
    uint32_t ticks = keel_session_ticks(session());
    device_send(kEventLock);
    device_send(kEventUnlock);
    device.crank = 210;
    frames(10);
    assert_int_equal(keel_session_ticks(session()), ticks);
    device.crank = 250; /* from Resume to Restart */
    frames(1);
    tap(kButtonA);
    assert_int_equal(keel_session_ticks(session()), 1);
}

TEST(saves_are_kept_at_the_lock_screen_and_a_full_disk_leaves_the_old_one)
{
    launch_and_play();
    tap(kButtonA);
    device_send(kEventLock);
    device_send(kEventUnlock);
    tap(kButtonB);
    device.disk_full = true;
    tap(kButtonA);
    device_send(kEventTerminate);
    assert_string_equal(device.logged, "progress.sav: cannot write it: the disk is full");
    assert_null(device_find_file("progress.sav.part"));
    launch_and_play();
    assert_int_equal(saved_presses, 1);
}

TEST(a_damaged_save_is_set_aside)
{
    launch_and_play();
    tap(kButtonA);
    device_send(kEventTerminate);
    device_find_file("progress.sav")->size--;
    launch_and_play();
    assert_int_equal(saved_presses, 0);
    assert_non_null(device_find_file("progress.sav.damaged-1"));
}

TEST(a_recorded_run_verifies)
{
    keel_replay replay;
    desc.record_to = "last.replay";
    launch_and_play();
    tap(kButtonA);
    device_send(kEventTerminate);
    const device_file *file = device_find_file("last.replay");
    keel_session *other = keel_session_init(test_memory(1 << 20), 1 << 20, &(keel_session_desc){.game = &game}, NULL);
    assert_int_equal(keel_replay_open(&replay, file->bytes, file->size, NULL), KEEL_OK);
    assert_int_equal(keel_replay_verify(&replay, other, NULL), KEEL_OK);
    assert_int_equal(((const tally *)keel_session_scene(other)->state)->presses, 1);
}

TEST(a_game_that_cannot_start_says_why)
{
    game.width = 960;
    device_launch(handle);
    assert_contains(device.error, "960x240");
    game.width = 400;
    device.heap_limit = 1 << 20;
    device_launch(handle);
    assert_contains(device.error, "cannot have 4096 KB");
    desc.memory_size = 200 << 10;
    device_launch(handle);
    assert_contains(device.error, "needs more than");
    assert_null(device.host);
}

TEST(sound_dies_away_without_a_click_when_frames_stop)
{
    enum { COUNT = 2 * KEEL_PLAYDATE_QUEUE_FRAMES };
    static int16_t left[COUNT], right[COUNT];
    launch_and_play();
    frames(30);
    assert_true(device.loudest > 5000);
    device.fill_audio(device.audio_user, left, right, COUNT);
    for (int i = 1; i < COUNT; i++) {
        assert_true(abs(left[i] - left[i - 1]) < device.loudest / 20); /* the hum itself moves by 1/32 */
    }
    assert_int_equal(left[COUNT - 1], 0);
}

enum { STREAMED = 200000 };

typedef struct listener {
    keel_playdate_queue queue;
    int16_t left[STREAMED], right[STREAMED];
    atomic_bool done;
} listener;

static void *listen_in(void *user)
{
    listener *ear = user;
    for (uint32_t heard = 0; heard < STREAMED; sched_yield()) {
        int count =
            keel_min_int(keel_min_int((int)(atomic_load(&ear->queue.written) - atomic_load(&ear->queue.played)), 257),
                         (int)(STREAMED - heard));
        keel_playdate_play_audio(&ear->queue, ear->left + heard, ear->right + heard, count);
        heard += (uint32_t)count;
    }
    ear->done = true;
    return NULL;
}

static keel_mixer *humming_mixer(void)
{
    size_t size = keel_mixer_size(&(keel_mixer_desc){0});
    keel_mixer *mixer = keel_mixer_init(test_memory(size), size, &(keel_mixer_desc){0});
    keel_mixer_play_synth(mixer, &hum, (keel_playback){.volume = 1, .pan = 0.5f, .loop = true});
    return mixer;
}

TEST(another_thread_hears_exactly_what_the_mixer_makes)
{
    static listener ear = {.queue = {.written = UINT32_MAX - 5000, .played = UINT32_MAX - 5000}};
    static int16_t left[STREAMED], right[STREAMED];
    keel_mixer *mixer = humming_mixer();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, listen_in, &ear), 0);
    for (uint32_t frame = 0; !ear.done; frame++, sched_yield()) {
        keel_playdate_queue_audio(&ear.queue, mixer, frame % 100);
    }
    pthread_join(thread, NULL);
    keel_mixer_render_split(humming_mixer(), left, right, STREAMED);
    assert_memory_equal(ear.left, left, sizeof left);
    assert_memory_equal(ear.right, right, sizeof right);
}

#define ON_DEVICE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_DEVICE(only_rows_that_changed_are_sent),
        ON_DEVICE(a_smaller_canvas_is_centred_on_black),
        ON_DEVICE(no_press_is_lost_between_frames),
        ON_DEVICE(the_crank_counts_from_the_top_and_rests_when_folded_away),
        ON_DEVICE(tiny_numbers_are_not_flushed_to_zero),
        ON_DEVICE(the_system_menu_costs_no_time_and_its_button_is_not_the_games),
        ON_DEVICE(a_run_waits_after_the_lock_screen_and_the_crank_works_its_menu),
        ON_DEVICE(saves_are_kept_at_the_lock_screen_and_a_full_disk_leaves_the_old_one),
        ON_DEVICE(a_damaged_save_is_set_aside),
        ON_DEVICE(a_recorded_run_verifies),
        ON_DEVICE(a_game_that_cannot_start_says_why),
        ON_DEVICE(sound_dies_away_without_a_click_when_frames_stop),
        cmocka_unit_test(another_thread_hears_exactly_what_the_mixer_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
