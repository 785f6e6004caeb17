#include "support/maps.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected)
{
    size_t size = 0;
    char *text = keel_file_read(path, 100, &size, NULL);
    assert_string_equal(text ? text : "(unreadable)", expected);
    free(text);
}

TEST(a_write_that_fails_half_way_leaves_the_old_file_and_no_other)
{
    assert_int_equal(keel_file_write("save.dat", "old", 3, NULL), KEEL_OK);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    keel_error error;
    keel_status status = keel_file_write("save.dat", "new and longer", 14, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, KEEL_IO);
    assert_contains(error.message, "save.dat: cannot write");
    assert_holds("save.dat", "old");
    glob_t found;
    assert_int_equal(glob(".[!.]*", 0, NULL, &found), GLOB_NOMATCH);
}

static void die(int signal_number)
{
    (void)signal_number;
    raise(SIGKILL);
}

TEST(the_next_write_removes_what_a_killed_writer_left)
{
    pid_t writer = fork();
    if (writer == 0) {
        signal(SIGXFSZ, die);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit(keel_file_write("save.dat", "new and longer", 14, NULL) != KEEL_OK);
    }
    assert_int_equal(waitpid(writer, NULL, 0), writer);
    assert_holds(".keel-0.part", "new ");
    test_maps_write(".keel-5.part", "from one of several writers");
    assert_int_equal(keel_file_write("other.dat", "", 0, NULL), KEEL_OK);
    glob_t found;
    assert_int_equal(glob(".[!.]*", 0, NULL, &found), GLOB_NOMATCH);
}

TEST(a_write_leaves_alone_what_a_living_writer_holds)
{
    test_maps_write(".keel-0.part", "half");
    int held = open(".keel-0.part", O_WRONLY | O_CLOEXEC);
    assert_int_equal(flock(held, LOCK_EX), 0);
    assert_int_equal(keel_file_write("save.dat", "new", 3, NULL), KEEL_OK);
    assert_holds("save.dat", "new");
    assert_holds(".keel-0.part", "half");
    close(held);
}

TEST(writers_that_share_a_folder_each_keep_their_own_bytes)
{
    const char *const names[] = {"a", "b", "c", "d"};
    for (int32_t i = 0; i < KEEL_COUNT_OF(names); i++) {
        if (fork() == 0) {
            bool right = true;
            for (int round = 0; right && round < 25; round++) {
                size_t size;
                bool written = keel_file_write(names[i], names[i], 1, NULL) == KEEL_OK;
                char *text = keel_file_read(names[i], 1, &size, NULL);
                right = written && text && text[0] == names[i][0];
                free(text);
            }
            _exit(!right);
        }
    }
    for (int status; wait(&status) > 0;) {
        assert_int_equal(status, 0);
    }
    assert_holds("d", "d");
}

TEST(a_replaced_file_keeps_its_mode_and_a_link_stays_a_link)
{
    test_maps_write("real.dat", "old");
    assert_int_equal(chmod("real.dat", 0600), 0);
    assert_int_equal(symlink("real.dat", "link.dat"), 0);
    assert_int_equal(keel_file_write("link.dat", "new", 3, NULL), KEEL_OK);
    assert_holds("real.dat", "new");
    struct stat status;
    assert_true(lstat("link.dat", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("real.dat", &status) == 0 && (status.st_mode & 0777) == 0600);
}

TEST(failures_say_why)
{
    keel_error error;
    keel_file_write("no/such.dat", "", 0, &error);
    assert_string_equal(error.message, "no/such.dat: cannot write: its folder does not exist");
    assert_int_equal(keel_file_write(".", "", 0, NULL), KEEL_IO);
    test_maps_write("five.dat", "12345");
    size_t size;
    assert_null(keel_file_read("five.dat", 4, &size, &error));
    assert_string_equal(error.message, "five.dat: holds 5 bytes, past the limit of 4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_write_that_fails_half_way_leaves_the_old_file_and_no_other),
        MAP_TEST(the_next_write_removes_what_a_killed_writer_left),
        MAP_TEST(a_write_leaves_alone_what_a_living_writer_holds),
        MAP_TEST(writers_that_share_a_folder_each_keep_their_own_bytes),
        MAP_TEST(a_replaced_file_keeps_its_mode_and_a_link_stays_a_link),
        MAP_TEST(failures_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
