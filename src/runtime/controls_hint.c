/* Words for the controls that a player has in their hands. */
#include "keel/format.h"
#include "runtime/controls_kinds.h"

#include <string.h>

enum { WORDS_SIZE = KEEL_CONTROL_WORDS_SIZE };

static bool scheme_has(keel_scheme scheme, keel_control control)
{
    switch (scheme) {
    case KEEL_SCHEME_PAD:
        return keel_control_is_on_pad(control);
    case KEEL_SCHEME_TOUCH:
        return control == KEEL_TOUCH;
    case KEEL_SCHEME_HANDHELD:
        return control == KEEL_PAD_A || control == KEEL_PAD_B || keel_control_is_crank(control) ||
               keel_control_is_on_cross(control) || keel_control_is_left_stick(control);
    default:
        return control < KEEL_CRANK && control != KEEL_TOUCH;
    }
}

/* "left_shift" as "Left shift". */
static size_t spell(char *words, size_t size, const char *name)
{
    size_t length = keel_format(words, size, "%s", name);
    words[0] = (char)(words[0] >= 'a' && words[0] <= 'z' ? words[0] - 'a' + 'A' : words[0]);
    for (char *gap = strchr(words, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    return length;
}

static const char *name_of(keel_control control)
{
    if (keel_control_is_stick(control)) {
        return keel_control_is_left_stick(control) ? "stick" : "right stick";
    }
    return keel_control_is_crank(control)    ? "crank"
           : keel_control_is_dial(control)   ? "mouse"
           : keel_control_is_on_pad(control) ? keel_control_name(control) + strlen("pad_")
           : control == KEEL_MOUSE_LEFT      ? "click"
           : control == KEEL_TOUCH           ? "tap"
                                             : keel_control_name(control);
}

static bool is_arrow(keel_control control)
{
    return control >= KEEL_KEY_RIGHT && control <= KEEL_KEY_UP;
}

static size_t spell_source(char *words, size_t size, keel_scheme scheme, keel_control_source source)
{
    keel_control negative = (keel_control)source.negative, positive = (keel_control)source.positive;
    if (scheme == KEEL_SCHEME_HANDHELD && keel_control_is_left_stick(keel_control_of_source(source))) {
        return spell(words, size, "d-pad");
    }
    if (!negative || !positive) {
        return spell(words, size, name_of(keel_control_of_source(source)));
    }
    if (is_arrow(negative) && is_arrow(positive)) {
        return spell(words, size, "arrows");
    }
    if (keel_control_is_on_cross(negative) && keel_control_is_on_cross(positive)) {
        return spell(words, size, "d-pad");
    }
    size_t length = spell(words, size, name_of(negative));
    length += keel_format(words + length, size - length, "/");
    return length + spell(words + length, size - length, name_of(positive));
}

/* The first player's first control in the scheme, and the crank as well. */
bool keel_controls_spell(char words[KEEL_CONTROL_WORDS_SIZE], const keel_controls *controls, int32_t index)
{
    bool crank = false;
    size_t length = 0;
    for (int32_t i = 0; i < controls->bindings[index].count; i++) {
        keel_control_source source = controls->bindings[index].items[i];
        keel_control control = keel_control_of_source(source);
        if (source.player == 0 && scheme_has(controls->scheme, control)) {
            crank |= keel_control_is_crank(control);
            length = length || keel_control_is_crank(control)
                         ? length
                         : spell_source(words, WORDS_SIZE, controls->scheme, source);
        }
    }
    if (crank) {
        keel_format(words + length, WORDS_SIZE - length, "%s", length ? " or crank" : "Crank");
    }
    return crank || length > 0;
}

/* What an app itself answers to. */
static const char *standard_words(keel_scheme scheme, const char *name)
{
    static const char *const rows[][1 + KEEL_SCHEME_HANDHELD + 1] = {{"accept", "Enter", "A", "Tap", "A"},
                                                                     {"pause", "Esc", "Start", "Pause", "Menu"},
                                                                     {"restart", "R", "B", "Pause", "B"}};
    for (int32_t i = 0; i < KEEL_COUNT_OF(rows); i++) {
        if (strcmp(rows[i][0], name) == 0) {
            return rows[i][1 + ((uint32_t)scheme <= KEEL_SCHEME_HANDHELD ? scheme : KEEL_SCHEME_KEYS)];
        }
    }
    return NULL;
}

static void spell_name(char words[WORDS_SIZE], const keel_controls *controls, const char *name)
{
    int32_t index = controls ? keel_controls_index(controls, name) : -1;
    const char *standard = standard_words(controls ? controls->scheme : KEEL_SCHEME_KEYS, name);
    if (index < 0) {
        spell(words, WORDS_SIZE, standard ? standard : name);
    } else if (!keel_controls_spell(words, controls, index)) {
        /* With no control, it is named as a touch screen shows it: a stick, or a button with the binding's name. */
        bool touch = controls->scheme == KEEL_SCHEME_TOUCH, stick = touch && index >= controls->action_count;
        size_t length = spell(words, WORDS_SIZE, stick ? "stick" : name);
        keel_format(words + length, WORDS_SIZE - length, "%s", touch && !stick ? " button" : "");
    }
}

keel_hint keel_controls_hint(const keel_controls *controls, const char *text)
{
    keel_hint hint = {{0}};
    for (size_t length = 0; text && *text;) {
        size_t plain = 1 + strcspn(text + 1, "{}");
        char name[WORDS_SIZE], words[WORDS_SIZE];
        bool named = text[0] == '{' && text[plain] == '}' && plain <= sizeof name;
        if (named) {
            keel_format(name, sizeof name, "%.*s", (int)plain - 1, text + 1);
            spell_name(words, controls, name);
        }
        size_t wanted = named ? strlen(words) : plain;
        size_t added =
            keel_format(hint.text + length, sizeof hint.text - length, "%.*s", (int)wanted, named ? words : text);
        length += added;
        text = added < wanted ? "" : text + plain + named;
    }
    return hint;
}
