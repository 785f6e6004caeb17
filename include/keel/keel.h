/* All of Keel's core. A program that needs one module can include that module's header alone. */
#ifndef KEEL_KEEL_H
#define KEEL_KEEL_H

#include "keel/arena.h"
#include "keel/camera.h"
#include "keel/canvas.h"
#include "keel/common.h"
#include "keel/config.h"
#include "keel/console.h"
#include "keel/controls.h"
#include "keel/debug_draw.h"
#include "keel/files.h"
#include "keel/format.h"
#include "keel/game.h"
#include "keel/hash.h"
#include "keel/input.h"
#include "keel/math.h"
#include "keel/menu.h"
#include "keel/mixer.h"
#include "keel/noise.h"
#include "keel/profiler.h"
#include "keel/random.h"
#include "keel/save.h"
#include "keel/session.h"
#include "keel/sound.h"
#include "keel/status.h"
#include "keel/synth.h"
#include "keel/tunable.h"
#include "keel/view_cover.h"
#include "keel/water.h"

#endif
