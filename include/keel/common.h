/* What every Keel header needs, and the conventions that they share.
 *
 * x points right and y down. Angles are radians from +x towards +y, so clockwise on screen. Time is in seconds.
 * A world unit is a pixel of a map, and a pixel of the canvas at zoom 1. Memory handed to Keel is aligned as malloc's
 * is. A `keel_error *` may always be NULL. docs/api.md has the rest, and says what later releases promise. */
#ifndef KEEL_COMMON_H
#define KEEL_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KEEL_VERSION_MAJOR 0
#define KEEL_VERSION_MINOR 1
#define KEEL_VERSION_PATCH 0
#define KEEL_VERSION_STRING "0.1.0"
/* For `#if KEEL_VERSION >= 10200`, which means 1.2.0 or later. */
#define KEEL_VERSION (KEEL_VERSION_MAJOR * 10000 + KEEL_VERSION_MINOR * 100 + KEEL_VERSION_PATCH)

/* clang-format off */
#ifdef __cplusplus
#define KEEL_BEGIN_DECLS extern "C" {
#define KEEL_END_DECLS }
#elif defined(KEEL_EXPORT_API) /* while Keel's libraries are built: they export what these enclose, and hide the rest */
#define KEEL_BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define KEEL_END_DECLS _Pragma("GCC visibility pop")
#else
#define KEEL_BEGIN_DECLS
#define KEEL_END_DECLS
#endif
/* clang-format on */

/* Lets the compiler check a printf-style call. */
#if defined(__MINGW32__) && !defined(__clang__)
#define KEEL_PRINTF(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define KEEL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define KEEL_PRINTF(format_index)
#endif

#define KEEL_COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* How far from the origin, in world units, modules keep their stated accuracy. Floats are 1/128 apart there. */
#define KEEL_WORLD_LIMIT 100000.0f

/* 0xAARRGGBB, not premultiplied. */
typedef uint32_t keel_color;

#define KEEL_RGB(hex) ((keel_color)(0xFF000000u | (uint32_t)(hex)))
#define KEEL_BLACK KEEL_RGB(0x000000)
#define KEEL_WHITE KEEL_RGB(0xFFFFFF)

#endif
