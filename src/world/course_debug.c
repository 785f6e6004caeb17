#include "world/course_private.h"

#define DOT_SPACING 8.0f

static bool shows(const keel_debug_draw *draw, keel_vec2 a, keel_vec2 b)
{
    return keel_debug_shows(draw, course_box(a, b, KEEL_BUOY_RADIUS));
}

static void fail_line(const keel_debug_draw *draw, keel_vec2 from, keel_vec2 to)
{
    if (shows(draw, from, to)) {
        keel_debug_dotted_line(draw, from, to, DOT_SPACING, KEEL_DEBUG_RED);
    }
}

void keel_course_debug_gates(const keel_course *course, const keel_debug_draw *draw)
{
    const keel_gate *gates = COURSE_ARRAY(course, keel_gate, gates);
    for (int32_t i = 0; i < course->gate_count; i++) {
        const keel_gate *gate = &gates[i];
        if (gate->kind == KEEL_GATE_FINISH) {
            fail_line(draw, gate->success.left, gate->fail.left);
            fail_line(draw, gate->success.right, gate->fail.right);
        } else {
            fail_line(draw, gate->fail.left, gate->fail.right);
        }
        if (shows(draw, gate->success.left, gate->success.right)) {
            keel_debug_line(draw, gate->success.left, gate->success.right, KEEL_DEBUG_GREEN);
            keel_debug_text(draw, keel_vec2_add_scaled(gate->position, gate->forward, -14), KEEL_WHITE, "%d",
                            (int)i + 1);
        }
    }
}

void keel_course_debug_hitboxes(const keel_course *course, const keel_debug_draw *draw)
{
    const course_barrier *barriers = COURSE_ARRAY(course, course_barrier, barriers);
    for (int32_t i = 0; i < course->post_count + course->point_count; i++) {
        if (!shows(draw, barriers[i].from, barriers[i].to)) {
            continue;
        }
        if (i < course->post_count) {
            keel_debug_circle(draw, barriers[i].from, KEEL_BUOY_RADIUS, KEEL_DEBUG_RED);
        } else {
            keel_debug_line(draw, barriers[i].from, barriers[i].to, KEEL_DEBUG_RED);
        }
    }
    const keel_ramp *ramps = COURSE_ARRAY(course, keel_ramp, ramps);
    for (const keel_ramp *ramp = ramps; ramp < ramps + course->ramp_count; ramp++) {
        keel_vec2 across = keel_vec2_right(keel_vec2_normalize(keel_vec2_sub(ramp->lip, ramp->foot)));
        for (int32_t side = -1; side <= 1; side++) {
            keel_vec2 shift = keel_vec2_scale(across, (float)side * ramp->width / 2);
            keel_debug_arrow(draw, keel_vec2_add(ramp->foot, shift), keel_vec2_add(ramp->lip, shift),
                             KEEL_DEBUG_YELLOW);
        }
    }
}
