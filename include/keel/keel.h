/* All of Keel's core. A program that needs one module can include that module's header alone. */
#ifndef KEEL_KEEL_H
#define KEEL_KEEL_H

#include "keel/arena.h"
#include "keel/camera.h"
#include "keel/canvas.h"
#include "keel/common.h"
#include "keel/debug_draw.h"
#include "keel/format.h"
#include "keel/game.h"
#include "keel/hash.h"
#include "keel/input.h"
#include "keel/math.h"
#include "keel/mixer.h"
#include "keel/noise.h"
#include "keel/random.h"
#include "keel/session.h"
#include "keel/sound.h"
#include "keel/status.h"
#include "keel/synth.h"
#include "keel/tunable.h"
#include "keel/water.h"

#endif
