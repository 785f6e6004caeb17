/* Saves through the desktop's real files, in a child that is killed or runs out of disk. */
#include "support/test.h"

#include "host/headless/desktop.h"
#include "keel/format.h"
#include "keel/hash.h"
#include "keel/save.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define NAME "progress.sav"

enum { GHOST_SIZE = 200000, FILE_SIZE_AT_LEAST = GHOST_SIZE + KEEL_SAVE_HEADER_SIZE };

static char folder[KEEL_PATH_SIZE];
static uint8_t memory[2 * GHOST_SIZE], ghost[GHOST_SIZE];
static keel_error error;

/* Every byte of a save tells its generation, so a mixture of two would show even without the checksum. */
static keel_status store(int32_t generation)
{
    keel_files files = keel_desktop_files(folder);
    keel_save save;
    keel_save_init(&save, memory, sizeof memory);
    keel_save_set_int(&save, "generation", generation);
    keel_save_set_bytes(&save, "ghost", memset(ghost, generation, sizeof ghost), sizeof ghost);
    return keel_save_store(&save, &files, NAME, &error);
}

static int32_t whole_generation_on_disk(void)
{
    keel_files files = keel_desktop_files(folder);
    keel_save save;
    keel_save_init(&save, memory, sizeof memory);
    if (keel_save_load(&save, &files, NAME, &error) != KEEL_OK) {
        fail_msg("%s", error.message);
    }
    int32_t generation = keel_save_get_int(&save, "generation", -1);
    size_t size = 0;
    const void *bytes = keel_save_get_bytes(&save, "ghost", &size);
    assert_int_equal(size, sizeof ghost);
    assert_memory_equal(bytes, memset(ghost, generation, sizeof ghost), sizeof ghost);
    return generation;
}

/* Removes every file but `kept`, and counts them. */
static int sweep(const char *kept)
{
    int count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        count += strcmp(entry->d_name, kept) != 0 && unlinkat(dirfd(listing), entry->d_name, 0) == 0;
    }
    assert_true(listing && closedir(listing) == 0);
    return count;
}

static pid_t start_child(void)
{
    pid_t child = fork();
    assert_true(child >= 0);
    return child;
}

static int wait_for(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

/* Writes each generation to `reports` just before it begins to store it. */
static void save_until_killed(int32_t generation, int reports)
{
    while (write(reports, &generation, sizeof generation) > 0 && store(generation) == KEEL_OK) {
        generation++;
    }
    _exit(EXIT_FAILURE);
}

/* Returns the generation that the child was storing. */
static int32_t kill_a_saver(int32_t first_generation, long nanoseconds)
{
    int reports[2];
    assert_int_equal(pipe(reports), 0);
    pid_t child = start_child();
    if (child == 0) {
        close(reports[0]);
        save_until_killed(first_generation, reports[1]);
    }
    close(reports[1]);
    int32_t generation = 0;
    assert_int_equal(read(reports[0], &generation, sizeof generation), sizeof generation);
    nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
    kill(child, SIGKILL);
    assert_true(WIFSIGNALED(wait_for(child)));
    while (read(reports[0], &generation, sizeof generation) > 0) {
    }
    close(reports[0]);
    return generation;
}

TEST(a_kill_during_a_save_leaves_the_old_one_or_the_new_one_whole)
{
    enum { KILLS = 40, MOST_KILLS = 2000, LATEST = 3000000 };
    assert_int_equal(store(1), KEEL_OK);
    int caught_writing = 0; /* such a kill leaves the unfinished file beside the save */
    for (int32_t i = 0, generation = 1; i < KILLS || (caught_writing == 0 && i < MOST_KILLS); i++) {
        int32_t attempted = kill_a_saver(generation + 1, keel_hash_cell(7, i, 0) % LATEST);
        generation = whole_generation_on_disk();
        assert_in_range(generation, attempted - 1, attempted);
        caught_writing += sweep(NAME);
    }
    assert_true(caught_writing > 0);
}

/* The child's wait status. Past the limit a write fails if SIGXFSZ is ignored, and kills the child if it is not. */
static int save_with_room_for(rlim_t bytes, void (*on_full)(int))
{
    pid_t child = start_child();
    if (child == 0) {
        signal(SIGXFSZ, on_full);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
        bool reported = store(2) == KEEL_IO && strstr(error.message, NAME) && strstr(error.message, "cannot write");
        _exit(reported ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return wait_for(child);
}

static const rlim_t rooms[] = {0, 1, KEEL_SAVE_HEADER_SIZE, 4096, GHOST_SIZE / 2, FILE_SIZE_AT_LEAST};

TEST(a_full_disk_is_reported_and_leaves_only_the_old_save)
{
    assert_int_equal(store(1), KEEL_OK);
    for (int32_t i = 0; i < KEEL_COUNT_OF(rooms); i++) {
        assert_int_equal(save_with_room_for(rooms[i], SIG_IGN), 0);
        assert_int_equal(whole_generation_on_disk(), 1);
        assert_int_equal(sweep(NAME), 0);
    }
}

TEST(death_at_any_byte_of_a_save_leaves_the_old_one_and_does_not_hinder_the_next)
{
    assert_int_equal(store(1), KEEL_OK);
    for (int32_t i = 0; i < KEEL_COUNT_OF(rooms); i++) {
        int status = save_with_room_for(rooms[i], SIG_DFL);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
        assert_int_equal(whole_generation_on_disk(), 1);
    }
    assert_int_equal(store(3), KEEL_OK);
    assert_int_equal(whole_generation_on_disk(), 3);
}

static int make_folder(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    keel_format(folder, sizeof folder, "%s/keel-save-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(folder) ? 0 : -1;
}

static int remove_folder(void **state)
{
    (void)state;
    sweep("");
    return rmdir(folder);
}

int main(void)
{
#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(a_kill_during_a_save_leaves_the_old_one_or_the_new_one_whole),
        IN_NEW_FOLDER(a_full_disk_is_reported_and_leaves_only_the_old_save),
        IN_NEW_FOLDER(death_at_any_byte_of_a_save_leaves_the_old_one_and_does_not_hinder_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
