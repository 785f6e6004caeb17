/* Makes art, font and sound files to import, and damages them. */
#ifndef KEEL_TEST_MEDIA_H
#define KEEL_TEST_MEDIA_H

#include "import/buffer.h"
#include "keel/import_media.h"

/* In a folder that is removed when the program ends. The text lasts as long. */
const char *test_media_path(const char *name);
/* These return the file's path. */
const char *test_media_write(const char *name, const void *bytes, size_t size);
const char *test_media_write_text(const char *name, const char *text);
const char *test_media_write_png(const char *name, const keel_color *colors, int32_t width, int32_t height);
/* `format` is libsndfile's. Channel n is a sine of half full scale at (n + 1) * `frequency`. */
const char *test_media_write_tone(const char *name, int format, int rate, int channels, int frames, double frequency);

/* Forgets the warnings so far, and gathers those to come, one a line. */
const keel_importer *test_media_importer(void);
const char *test_media_warnings(void);

/* Each imports a file and checks the block, which lasts until the program ends; or gives NULL and an error. */
typedef const void *test_media_reader(const char *path, keel_error *error);
test_media_reader test_media_image, test_media_sheet, test_media_font, test_media_sound;

/* Fails unless the file is refused with an error that names it and holds `part`. */
void test_media_refused(test_media_reader *read, const char *path, const char *part);

/* Every cut-off copy of a good file must be refused; every corrupted one must be refused or give a valid block. */
void test_media_damage(test_media_reader *read, const char *path, int32_t rounds);

/* Adds little-endian fields, one for each digit of `sizes`, which is its bytes. */
void test_media_put(keel_buffer *buffer, const char *sizes, ...);

/* A BDF font of "A", "g" and an e with an acute accent, on lines of 8 pixels. */
extern const char test_media_bdf[];

#endif
