#include "support/maps.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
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
        MAP_TEST(a_replaced_file_keeps_its_mode_and_a_link_stays_a_link),
        MAP_TEST(failures_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
