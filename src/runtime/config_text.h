/* The syntax that config files, scripts for `exec` and the console's prompt share. */
#ifndef KEEL_RUNTIME_CONFIG_TEXT_H
#define KEEL_RUNTIME_CONFIG_TEXT_H

#include "keel/config.h"

/* A file that Keel writes opens with this word and its version, and closes with this word and "end". */
#define KEEL_CONFIG_MAGIC "keel_config"

enum { KEEL_CONFIG_VERSION = 1, KEEL_CONFIG_MAX_WORDS = 17 };

typedef struct keel_config_reader {
    const uint8_t *bytes;
    size_t size, at;
    bool wide, big_endian; /* UTF-16 */
    int32_t line;          /* the one last read or found at fault; 0 for the file as a whole */
} keel_config_reader;

typedef struct keel_config_words {
    const char *items[KEEL_CONFIG_MAX_WORDS];
    int32_t count;
} keel_config_words;

/* Checks that the bytes are text, whole, and of a version that Keel knows. */
keel_status keel_config_open(keel_config_reader *reader, const void *bytes, size_t size, keel_error *error);

/* The next line of a file that opened, as UTF-8 without its comment. False at the end. */
bool keel_config_next_line(keel_config_reader *reader, char line[KEEL_CONFIG_LINE_SIZE]);

/* Cuts the statement at `*cursor` into words, in place, and steps past it and its semicolon. */
keel_status keel_config_split(char **cursor, keel_config_words *words, keel_error *error);

/* The quotation mark, if any, that `word` needs to be read back as one. */
const char *keel_config_quote_for(const char *word);

/* NULL if no registry has it, and then the error names the nearest. */
const keel_tunable_entry *keel_config_find(keel_tunables *const *registries, const char *name, keel_error *error);

/* Reads the value in a statement that names `entry`. */
keel_status keel_config_parse_value(const keel_tunable_entry *entry, const keel_config_words *words, double *value,
                                    keel_error *error);

#endif
