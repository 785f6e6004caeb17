#include "support/test.h"

#include "keel/tunable.h"

typedef struct boat {
    float grip;
    int32_t crew, lights, hull;
} boat;

static const char *const hulls[] = {"wood", "steel", "glass", NULL};
static const keel_tunable table[] = {
    KEEL_NUMBER(boat, grip, 0.1, 2.7, "How it holds a line"),
    KEEL_INTEGER(boat, crew, 1, 16, "People aboard"),
    KEEL_FLAG(boat, lights, "Lit at night"),
    KEEL_CHOICE(boat, hull, hulls, "What it is made of"),
    {0},
};

static boat ferry;
static keel_error error;

static keel_tunables with_ferry(int32_t capacity)
{
    keel_tunables tunables = {.entries = test_memory(16 * sizeof(keel_tunable_entry)), .capacity = capacity};
    ferry = (boat){.grip = 1, .crew = 3};
    assert_int_equal(keel_tunables_add(&tunables, "ferry", &ferry, table), KEEL_OK);
    return tunables;
}

TEST(each_kind_is_set_by_name_and_read_as_a_field)
{
    keel_tunables tunables = with_ferry(4);
    assert_int_equal(keel_tunables_set(&tunables, "ferry.grip", "2.7", NULL), KEEL_OK);
    assert_int_equal(keel_tunables_set(&tunables, "ferry.crew", "16", NULL), KEEL_OK);
    assert_int_equal(keel_tunables_set(&tunables, "ferry.lights", "On", NULL), KEEL_OK);
    assert_int_equal(keel_tunables_set(&tunables, "ferry.hull", "glass", NULL), KEEL_OK);
    assert_true(ferry.grip == 2.7f && ferry.crew == 16 && ferry.lights == 1 && ferry.hull == 2);
}

TEST(a_refusal_gives_the_range_and_changes_nothing)
{
    const char *cases[][3] = {
        {"ferry.grip", "2.71", "a number from 0.1 to 2.7"},
        {"ferry.grip", "1,5", "decimal point"},
        {"ferry.grip", "nan", "from 0.1 to 2.7"},
        {"ferry.crew", "2.5", "a whole number from 1 to 16"},
        {"ferry.crew", "1e30", "from 1 to 16"},
        {"ferry.lights", "2", "0 or 1"},
        {"ferry.hull", "1", "wood, steel or glass"},
        {"ferry.grpi", "1", "did you mean 'ferry.grip'?"},
        {"crew", "1", "did you mean 'ferry.crew'?"},
    };
    keel_tunables tunables = with_ferry(4);
    for (int i = 0; i < KEEL_COUNT_OF(cases); i++) {
        assert_int_not_equal(keel_tunables_set(&tunables, cases[i][0], cases[i][1], &error), KEEL_OK);
        assert_contains(error.message, cases[i][2]);
        assert_true(ferry.grip == 1 && ferry.crew == 3 && ferry.lights == 0 && ferry.hull == 0);
    }
}

TEST(adding_is_all_or_nothing)
{
    keel_tunables tunables = with_ferry(7);
    boat tug = {.grip = 1, .crew = 1}, wreck = {.grip = 1};
    assert_int_equal(keel_tunables_add(&tunables, "wreck", &wreck, table), KEEL_RANGE);
    assert_int_equal(keel_tunables_add(&tunables, "ferry", &tug, table), KEEL_INVALID);
    assert_int_equal(keel_tunables_add(&tunables, "tug", &tug, table), KEEL_FULL);
    assert_int_equal(tunables.count, 4);
    assert_int_equal(tunables.status, KEEL_RANGE);
}

TEST(an_owner_removes_only_its_own)
{
    keel_tunables tunables = with_ferry(8);
    boat tug = {.grip = 1, .crew = 1};
    keel_tunables_add(&tunables, "tug", &tug, table);
    keel_tunables_remove(&tunables, &ferry, sizeof ferry);
    assert_null(keel_tunables_find(&tunables, "ferry.hull", NULL));
    assert_ptr_equal(keel_tunables_find(&tunables, "tug.crew", NULL)->field, &tug.crew);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_set_by_name_and_read_as_a_field),
        cmocka_unit_test(a_refusal_gives_the_range_and_changes_nothing),
        cmocka_unit_test(adding_is_all_or_nothing),
        cmocka_unit_test(an_owner_removes_only_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
