/* A 1-bit picture in ink and paper is easier on the eye than in a lit screen's own extremes. */
#ifndef KEEL_HOST_PAPER_H
#define KEEL_HOST_PAPER_H

#include "keel/common.h"

#define KEEL_INK KEEL_RGB(0x14181F)
#define KEEL_PAPER KEEL_RGB(0xEEF0E8)

#endif
