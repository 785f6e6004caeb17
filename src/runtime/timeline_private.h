/* What the app needs of a timeline to go on when its recording cannot. */
#ifndef KEEL_RUNTIME_TIMELINE_PRIVATE_H
#define KEEL_RUNTIME_TIMELINE_PRIVATE_H

#include "keel/timeline.h"

/* True once the recording has little room left: save the replay if it is wanted, then cut. */
bool keel_timeline_nearly_full(const keel_timeline *timeline);

/* Forgets the past. Rewinding works again from here on, but there is no replay until the next start. */
void keel_timeline_cut(keel_timeline *timeline);

#endif
