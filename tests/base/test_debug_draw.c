#include "support/test.h"

#include "keel/debug_draw.h"

#include <math.h>

typedef struct ink {
    int lines;
    double length;
} ink;

static void add_line(void *user, keel_vec2 from, keel_vec2 to, keel_color color)
{
    (void)color;
    ((ink *)user)->lines++;
    ((ink *)user)->length += hypot((double)to.x - from.x, (double)to.y - from.y);
}

TEST(a_box_is_its_perimeter_and_missing_callbacks_are_passed_over)
{
    ink used = {0};
    keel_debug_draw draw = {.user = &used, .line = add_line};
    keel_debug_box(&draw, (keel_rect){{1, 1}, {4, 6}}, KEEL_WHITE);
    keel_debug_circle(&draw, (keel_vec2){0, 0}, 3, KEEL_WHITE);
    keel_debug_fill(&draw, (keel_rect){{1, 1}, {4, 6}}, KEEL_WHITE);
    keel_debug_text(&draw, (keel_vec2){0, 0}, KEEL_WHITE, "%d", 1);
    assert_near(used.length, 16, 1e-6);
}

TEST(dots_follow_their_spacing_up_to_a_limit)
{
    ink used = {0};
    keel_debug_draw draw = {.user = &used, .line = add_line};
    keel_debug_dotted_line(&draw, (keel_vec2){0, 0}, (keel_vec2){30, 40}, 5, KEEL_WHITE);
    assert_int_equal(used.lines, 10);
    keel_debug_dotted_line(&draw, (keel_vec2){0, 0}, (keel_vec2){30, 40}, 0, KEEL_WHITE);
    assert_int_equal(used.lines, 10 + 256);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_its_perimeter_and_missing_callbacks_are_passed_over),
        cmocka_unit_test(dots_follow_their_spacing_up_to_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
