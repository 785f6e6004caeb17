/* For tests of vector art. */
#ifndef KEEL_TEST_VECTOR_H
#define KEEL_TEST_VECTOR_H

#include "keel/drawing.h"
#include "support/media.h"

/* Empty, with room for 64 nodes. */
keel_outline test_outline(void);

/* Over junk memory of `size` bytes, up to KEEL_PAINTER_SIZE. It lasts until the next call. */
keel_painter *test_painter(keel_canvas *canvas, size_t size);

/* Imports an SVG file, checks the block, and draws it once on each kind of canvas. */
test_media_reader test_media_drawing;

/* Writes "art.svg", a page of 40 by 40 with `body` on its second line, and returns the path. */
const char *test_svg_write(const char *body);
/* The same, imported; test_media_warnings has what was said. */
const keel_drawing *test_svg(const char *body);

/* On a white canvas of 40 by 40. */
keel_canvas test_picture_of(const keel_drawing *drawing, const keel_drawing_style *style);

#endif
