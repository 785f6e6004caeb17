/* What Tab does. */
#include "runtime/console_state.h"
#include "runtime/utf8.h"

#include <string.h>

/* The word that ends at the cursor, and what stands before it. */
typedef struct context {
    const keel_console *console;
    size_t start;
    char typed[KEEL_CONSOLE_LINE_SIZE];
    int32_t argument; /* -1 for the statement's first word */
    const keel_console_command *command;
    const keel_tunable_entry *entry;
    bool anywhere; /* a candidate may hold the typed text anywhere, not just begin with it */
} context;

static context find_context(const keel_console *console)
{
    context found = {.console = console, .start = console->cursor};
    while (found.start > 0 && !strchr(" =;", console->line[found.start - 1])) {
        found.start--;
    }
    /* `typed` first serves to split what comes before, as running the line would. */
    keel_config_words words = {0};
    memcpy(found.typed, console->line, found.start);
    char *cursor = found.typed;
    for (bool more = true; more;) {
        size_t begin = (size_t)(cursor - found.typed);
        more = keel_config_split(&cursor, &words, NULL) == KEEL_OK && cursor > found.typed + begin &&
               console->line[cursor - found.typed - 1] == ';';
    }
    found.argument = words.count - 1;
    if (words.count > 0) {
        found.command = keel_console_find_command(console, words.items[0]);
        found.entry = keel_config_find(console->registries, words.items[0], NULL);
    }
    keel_format(found.typed, sizeof found.typed, "%.*s", (int)(console->cursor - found.start),
                console->line + found.start);
    return found;
}

static const char *candidate(const context *where, int32_t index)
{
    static const char *const flag_words[] = {"off", "on", NULL};
    const keel_console_command *command = where->command;
    if (where->argument < 0) {
        return keel_console_name(where->console, index);
    }
    if (command) {
        bool offers = command->complete && where->argument < command->max_arguments;
        return offers ? command->complete(command->user, where->argument, index) : NULL;
    }
    if (!where->entry || where->argument > 0) {
        return NULL;
    }
    const keel_tunable *tunable = where->entry->tunable;
    const char *const *words = tunable->kind == KEEL_TUNABLE_FLAG ? flag_words : tunable->choices;
    return words ? words[index] : NULL;
}

/* The next candidate from `*index` on that fits what was typed, or NULL. */
static const char *next_match(const context *where, int32_t *index)
{
    for (;;) {
        const char *word = candidate(where, (*index)++);
        const char *place = word ? strstr(word, where->typed) : NULL;
        if (!word || place == word || (place && where->anywhere)) {
            return word;
        }
    }
}

/* Counts the matches, and gives the start that they all share. */
static int32_t find_common(const context *where, char common[KEEL_CONSOLE_LINE_SIZE])
{
    int32_t count = 0, index = 0;
    for (const char *word = next_match(where, &index); word; word = next_match(where, &index)) {
        if (count++ == 0) {
            keel_format(common, KEEL_CONSOLE_LINE_SIZE, "%s", word);
        }
        size_t shared = 0;
        while (common[shared] && common[shared] == word[shared]) {
            shared++;
        }
        common[keel_utf8_start(common, shared)] = '\0';
    }
    return count;
}

static void list_matches(keel_console *console, const context *where)
{
    char text[2 * KEEL_CONSOLE_LINE_SIZE];
    size_t length = 0;
    int32_t index = 0;
    for (const char *word = next_match(where, &index); word; word = next_match(where, &index)) {
        if (length > 0 && length + strlen(word) + 2 >= sizeof text) {
            keel_console_print(console, KEEL_CONSOLE_REPLY, text);
            length = 0;
        }
        length += keel_format(text + length, sizeof text - length, "%s%s", length ? "  " : "", word);
    }
    keel_console_print(console, KEEL_CONSOLE_REPLY, length ? text : "");
    console->scroll = 0;
}

void keel_console_complete(keel_console *console)
{
    context where = find_context(console);
    char common[KEEL_CONSOLE_LINE_SIZE] = "";
    int32_t count = find_common(&where, common);
    if (count == 0) {
        where.anywhere = true;
        count = find_common(&where, common);
    }
    if (count == 1) {
        const char *quote = keel_config_quote_for(common);
        size_t length = keel_format(where.typed, sizeof where.typed, "%s%s%s%s", quote, common, quote,
                                    console->line[console->cursor] == ' ' ? "" : " ");
        keel_console_replace(console, where.start, where.typed, length);
    } else if (count > 1) {
        list_matches(console, &where);
        if (!where.anywhere && !*keel_config_quote_for(common)) {
            keel_console_replace(console, where.start, common, strlen(common));
        }
    }
}
