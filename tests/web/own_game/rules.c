#include "rules.h"

/* CMakeLists.txt gives another, so an export that lost the definition would not verify the desktop's replay. */
#ifndef SPEED
#define SPEED 1
#endif

void slide_tick(keel_step *step, const keel_input *input)
{
    *(float *)step->state += (keel_input_axis(input, 0, 0) * SPEED + keel_sin((float)step->tick)) * step->dt;
}
