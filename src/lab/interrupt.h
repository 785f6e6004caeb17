/* Turns Ctrl-C and SIGTERM into a request to stop, so that a command can still give what it has. Another, a few
 * seconds later, ends the process as usual. */
#ifndef KEEL_LAB_INTERRUPT_H
#define KEEL_LAB_INTERRUPT_H

#include "keel/common.h"

void keel_interrupt_catch(void);
bool keel_interrupt_seen(void);

/* Puts back what was there. Does nothing if they were not being caught. */
void keel_interrupt_release(void);

#endif
