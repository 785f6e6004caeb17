#ifndef RULES_H
#define RULES_H

#include "keel/keel.h"

void slide_tick(keel_step *step, const keel_input *input);

#endif
