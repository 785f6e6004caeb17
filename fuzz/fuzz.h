/* A target gives one input to one of Keel's readers, then uses whatever was accepted. scripts/fuzz runs them, and
 * docs/fuzzing.md says how to add one. */
#ifndef KEEL_FUZZ_H
#define KEEL_FUZZ_H

#include "keel/import.h"
#include "keel/keel.h"

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

/* Returns whether the input was accepted. */
typedef bool fuzz_target(fuzz_input input);

fuzz_target fuzz_map, fuzz_level, fuzz_moving_ai, fuzz_svg, fuzz_sheet, fuzz_font, fuzz_sound; /* sources.c */
fuzz_target fuzz_pack, fuzz_replay, fuzz_save;                                                 /* stored.c */
fuzz_target fuzz_config, fuzz_console;                                                         /* typed.c */
fuzz_target fuzz_results, fuzz_expression;                                                     /* lab.c */

/* Ends the program, which libFuzzer reports with the input, unless the condition holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *what, const char *file, int line);

/* A refusal must say why, and name `file` unless that is NULL. */
void fuzz_require_reason(const keel_error *error, const char *file);

/* Takes what comes before the next form feed, so that one input can hold several files. */
fuzz_input fuzz_take_part(fuzz_input *input);
/* Takes the first byte, or 0. */
uint8_t fuzz_take_byte(fuzz_input *input);

/* From malloc, with `before` zeros in front and `after` behind. Its exact size lets ASan see any read past the end. */
void *fuzz_copy(fuzz_input input, size_t before, size_t after);

/* Writes a file in the working folder, and returns `name`. */
const char *fuzz_write(const char *name, fuzz_input input);

/* Files that all hold `*content`. What is written to them is dropped. */
keel_files fuzz_files(fuzz_input *content);

/* Reads its warnings, and lets images be missing. */
extern const keel_importer fuzz_importer;

/* use.c: does with a checked asset what a game might. */
void fuzz_use_asset(keel_asset asset);
void fuzz_use_text(const char *text);

/* games.c */

/* The built-in game that the byte numbers from 1, or else the tests' toy, which is far quicker. */
const keel_game *fuzz_game(uint8_t number);
/* Each lasts until the next call of either. */
keel_session *fuzz_session(keel_session_desc desc);
keel_app *fuzz_app(keel_app_desc desc);
/* Animates and draws the last tick. */
void fuzz_show(keel_session *session);

#endif
