#include "rules.h"

void slide_tick(keel_step *step, const keel_input *input)
{
    *(float *)step->state += (keel_input_axis(input, 0, 0) * SPEED + keel_sin((float)step->tick)) * step->dt;
}
