/* Bindings: to and from text, and changed by the next control pressed. */
#include "keel/format.h"
#include "runtime/controls_kinds.h"

#include <string.h>

#define SEPARATORS " \t,"

static const keel_binding *declared(const keel_controls *controls, int32_t index)
{
    return index < controls->action_count ? &controls->desc.actions[index]
                                          : &controls->desc.axes[index - controls->action_count];
}

const char *keel_controls_name(const keel_controls *controls, int32_t index)
{
    return index >= 0 && index < controls->action_count + controls->axis_count ? declared(controls, index)->name : NULL;
}

int32_t keel_controls_index(const keel_controls *controls, const char *name)
{
    for (int32_t i = 0; name && i < controls->action_count + controls->axis_count; i++) {
        if (strcmp(declared(controls, i)->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool parse_control(const char *name, uint16_t *control, keel_error *error)
{
    *control = (uint16_t)keel_control_find(name, error);
    return *control != KEEL_NO_CONTROL;
}

/* [pN:] then CONTROL, +CONTROL, -CONTROL or NEGATIVE/POSITIVE. */
static keel_status parse_source(char *word, keel_control_source *source, keel_error *error)
{
    char *colon = strchr(word, ':');
    if (colon) {
        if (colon != word + 2 || (word[0] != 'p' && word[0] != 'P') || word[1] < '1' ||
            word[1] > '0' + KEEL_MAX_PLAYERS) {
            return keel_fail(error, KEEL_INVALID, "'%s' names no player; begin it with p1:, p2:, p3: or p4:", word);
        }
        source->player = (uint16_t)(word[1] - '1');
        word = colon + 1;
    }
    char *slash = strchr(word, '/');
    bool known = false;
    if (slash) {
        *slash = '\0';
        known = parse_control(word, &source->negative, error) && parse_control(slash + 1, &source->positive, error);
    } else if (word[0] == '-') {
        known = parse_control(word + 1, &source->negative, error);
    } else {
        known = parse_control(word + (word[0] == '+'), &source->positive, error);
    }
    return known ? KEEL_OK : KEEL_NOT_FOUND;
}

static keel_status check_source(keel_control_source source, bool is_action, keel_error *error)
{
    keel_control negative = (keel_control)source.negative, positive = (keel_control)source.positive;
    if (source.player > 0 && (keel_control_is_on_pad(negative) || keel_control_is_on_pad(positive))) {
        return keel_fail(error, KEEL_INVALID, "a pad drives the player whose seat it has; leave out 'p%d:'",
                         source.player + 1);
    }
    if (is_action && negative && (positive || !(keel_control_is_stick(negative) || keel_control_is_dial(negative)))) {
        return keel_fail(error, KEEL_INVALID, "only an axis can use '%s' as its negative side; name it on its own",
                         keel_control_name(negative));
    }
    return KEEL_OK;
}

static keel_status parse_sources(const char *text, bool is_action, keel_control_sources *sources, keel_error *error)
{
    *sources = (keel_control_sources){0};
    for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS)) {
        if (sources->count == KEEL_MAX_SOURCES) {
            return keel_fail(error, KEEL_LIMIT, "a binding holds at most %d controls", KEEL_MAX_SOURCES);
        }
        char word[64] = {0};
        size_t length = strcspn(text, SEPARATORS);
        memcpy(word, text, length < sizeof word ? length : sizeof word - 1);
        text += length;

        keel_control_source *source = &sources->items[sources->count++];
        keel_status status = parse_source(word, source, error);
        status = status == KEEL_OK ? check_source(*source, is_action, error) : status;
        if (status != KEEL_OK) {
            return status;
        }
    }
    return KEEL_OK;
}

static void replace(keel_controls *controls, int32_t index, const keel_control_sources *sources)
{
    if (memcmp(&controls->bindings[index], sources, sizeof *sources) != 0) {
        controls->bindings[index] = *sources;
        controls->revision++;
        keel_controls_release(controls);
    }
}

static keel_status bind_index(keel_controls *controls, int32_t index, const char *text, keel_error *error)
{
    keel_control_sources sources;
    keel_status status = parse_sources(text ? text : "", index < controls->action_count, &sources, error);
    if (status == KEEL_OK) {
        replace(controls, index, &sources);
    } else {
        keel_error_locate(error, declared(controls, index)->name, 0);
    }
    return status;
}

static int32_t count_bindings(const keel_binding *table)
{
    int32_t count = 0;
    while (table && table[count].name) {
        count++;
    }
    return count;
}

keel_status keel_controls_init(keel_controls *controls, const keel_controls_desc *desc, keel_error *error)
{
    *controls = (keel_controls){.dead_zone = 0.2f, .desc = *desc, .listening.binding = -1};
    keel_controls_set_players(controls, desc->players);
    int32_t actions = count_bindings(desc->actions), axes = count_bindings(desc->axes);
    if (actions > KEEL_MAX_ACTIONS || axes > KEEL_MAX_AXES) {
        return keel_fail(error, KEEL_LIMIT, "there are %d actions and %d axes; the most is %d and %d", (int)actions,
                         (int)axes, KEEL_MAX_ACTIONS, KEEL_MAX_AXES);
    }
    controls->action_count = actions;
    controls->axis_count = axes;
    for (int32_t i = 0; i < actions + axes; i++) {
        const keel_binding *binding = declared(controls, i);
        if (keel_controls_index(controls, binding->name) != i) {
            return keel_fail(error, KEEL_INVALID, "two actions or axes are named '%s'; rename one", binding->name);
        }
        keel_status status = bind_index(controls, i, binding->controls, error);
        if (status != KEEL_OK) {
            return status;
        }
    }
    controls->revision = 0;
    return KEEL_OK;
}

keel_status keel_controls_bind(keel_controls *controls, const char *name, const char *text, keel_error *error)
{
    int32_t index = keel_controls_index(controls, name);
    if (index >= 0) {
        return bind_index(controls, index, text, error);
    }
    keel_suggestion suggestion = {.typed = name ? name : ""};
    for (int32_t i = 0; keel_controls_name(controls, i); i++) {
        keel_suggestion_offer(&suggestion, keel_controls_name(controls, i));
    }
    keel_fail(error, KEEL_NOT_FOUND, "there is no action or axis '%.60s'", suggestion.typed);
    if (suggestion.nearest) {
        keel_error_append(error, "; did you mean '%s'?", suggestion.nearest);
    }
    return KEEL_NOT_FOUND;
}

size_t keel_control_format_source(keel_control_source source, char *buffer, size_t size)
{
    static const char *const players[KEEL_MAX_PLAYERS] = {"", "p2:", "p3:", "p4:"};
    const char *negative = keel_control_name((keel_control)source.negative);
    const char *positive = keel_control_name((keel_control)source.positive);
    if (negative && positive) {
        return keel_format(buffer, size, "%s%s/%s", players[source.player], negative, positive);
    }
    return keel_format(buffer, size, "%s%s%s", players[source.player], negative ? "-" : "",
                       negative ? negative : positive);
}

void keel_controls_format(const keel_controls *controls, const char *name, char *buffer, size_t size)
{
    int32_t index = keel_controls_index(controls, name);
    size_t length = keel_format(buffer, size, "%s", "");
    for (int32_t i = 0; index >= 0 && i < controls->bindings[index].count; i++) {
        length += keel_format(buffer + length, size - length, "%s", i ? " " : "");
        length += keel_control_format_source(controls->bindings[index].items[i], buffer + length, size - length);
    }
}

void keel_controls_reset(keel_controls *controls, const char *name)
{
    for (int32_t i = 0; keel_controls_name(controls, i); i++) {
        if (!name || i == keel_controls_index(controls, name)) {
            bind_index(controls, i, declared(controls, i)->controls, NULL);
        }
    }
}

bool keel_controls_is_default(const keel_controls *controls, const char *name)
{
    int32_t index = keel_controls_index(controls, name);
    if (index < 0) {
        return true;
    }
    keel_control_sources sources;
    const char *text = declared(controls, index)->controls;
    parse_sources(text ? text : "", index < controls->action_count, &sources, NULL);
    return memcmp(&sources, &controls->bindings[index], sizeof sources) == 0;
}

keel_status keel_controls_listen(keel_controls *controls, const char *name, int32_t player)
{
    bool seated = player >= 0 && player < KEEL_MAX_PLAYERS;
    controls->listening.binding = seated ? keel_controls_index(controls, name) : -1;
    controls->listening.player = player;
    controls->listening.first = KEEL_NO_CONTROL;
    if (!name || controls->listening.binding >= 0) {
        return KEEL_OK;
    }
    return seated ? KEEL_NOT_FOUND : KEEL_RANGE;
}

keel_listening keel_controls_listening(const keel_controls *controls)
{
    if (controls->listening.binding < controls->action_count) {
        return controls->listening.binding < 0 ? KEEL_NOT_LISTENING : KEEL_LISTENING_FOR_ACTION;
    }
    return controls->listening.first ? KEEL_LISTENING_FOR_POSITIVE : KEEL_LISTENING_FOR_NEGATIVE;
}

static bool shares_device(keel_control_source a, keel_control_source b)
{
    keel_control first = keel_control_of_source(a), second = keel_control_of_source(b);
    return a.player == b.player && keel_control_is_on_pad(first) == keel_control_is_on_pad(second) &&
           keel_control_is_dial(first) == keel_control_is_dial(second);
}

static void finish_listening(keel_controls *controls, keel_control negative, keel_control positive)
{
    keel_control_source source = {.negative = (uint16_t)negative, .positive = (uint16_t)positive};
    source.player = (uint16_t)(keel_control_is_on_pad(keel_control_of_source(source)) ? 0 : controls->listening.player);

    const keel_control_sources *before = &controls->bindings[controls->listening.binding];
    keel_control_sources after = {.items = {source}, .count = 1};
    for (int32_t i = 0; i < before->count && after.count < KEEL_MAX_SOURCES; i++) {
        if (!shares_device(before->items[i], source)) {
            after.items[after.count++] = before->items[i];
        }
    }
    replace(controls, controls->listening.binding, &after);
    controls->listening.binding = -1;
}

void keel_controls_capture(keel_controls *controls, keel_control control, float direction)
{
    keel_control first = controls->listening.first;
    if (control == KEEL_KEY_ESCAPE || control == KEEL_TOUCH) {
        controls->listening.binding = -1;
    } else if (keel_controls_listening(controls) == KEEL_LISTENING_FOR_ACTION) {
        finish_listening(controls, direction < 0 ? control : KEEL_NO_CONTROL,
                         direction < 0 ? KEEL_NO_CONTROL : control);
    } else if (keel_control_is_stick(control)) {
        finish_listening(controls, KEEL_NO_CONTROL, control);
    } else if (first && first != control && keel_control_is_on_pad(first) == keel_control_is_on_pad(control)) {
        finish_listening(controls, first, control);
    } else {
        controls->listening.first = control;
    }
}
