/* Style sheets and style attributes. Selectors are of tags, classes and ids, alone or within one another. */
#include "import/source.h"
#include "import/svg/svg.h"
#include "keel/format.h"

#include <string.h>
#include <strings.h>

enum { SELECTOR_LIMIT = 256, RULE_LIMIT = 100000 };

/* A declaration's rank: any in a style beats an attribute, and among equals the later text wins. */
enum {
    RANK_UNREADABLE = 1,
    RANK_ATTRIBUTE = 2,
    RANK_STYLE = 3,
    RANK_TAG = 1 << 2,
    RANK_CLASS = 1 << 10,
    RANK_ID = 1 << 18,
    RANK_INLINE = 1 << 28,
    RANK_IMPORTANT = 1 << 29
};

typedef struct declaration {
    svg_attribute attribute;
    int32_t rank;
} declaration;

typedef struct rule {
    const char *selector;
    int32_t rank;
    int32_t first, end; /* its declarations */
    int32_t next;       /* 1 more than the index of another rule whose selector ends as this one's does, or 0 */
} rule;

typedef struct sheet {
    svg_reader *svg;
    keel_buffer declarations, rules;
    json_t *last_rules; /* from a "tag", ".class" or "#id" to the head of that list */
} sheet;

static char *trim(char *text)
{
    text += strspn(text, KEEL_SVG_BLANKS);
    for (char *end = text + strlen(text); end > text && strchr(KEEL_SVG_BLANKS, end[-1]);) {
        *--end = 0;
    }
    return text;
}

/* Ends `*text` at the first `stop` that is outside all brackets and quotes, steps past it, and returns what was cut. */
static char *cut(char **text, const char *stops)
{
    char *start = *text, *at = start, quote = 0;
    for (int32_t depth = 0; *at && (quote || depth > 0 || !strchr(stops, *at)); at++) {
        if (quote || *at == '"' || *at == '\'') {
            quote = (char)(!quote ? *at : quote == *at ? 0 : quote);
        } else {
            depth = keel_max_int(depth + (*at == '(' || *at == '{') - (*at == ')' || *at == '}'), 0);
        }
    }
    *text = *at ? at + 1 : at;
    *at = 0;
    return trim(start);
}

static void blank_out_comments(char *text)
{
    while ((text = strstr(text, "/*"))) {
        char *end = strstr(text + 2, "*/");
        size_t length = end ? (size_t)(end + 2 - text) : strlen(text);
        memset(text, ' ', length);
        text += length;
    }
}

/* Figma follows each colour with one in a wider gamut, counting on readers that lack it to keep the first. */
static bool is_readable(svg_key key, const char *value)
{
    return key > SVG_STOP_COLOR || strncasecmp(value, "color(", 6) != 0;
}

static void add_declarations(sheet *styles, char *text)
{
    while (*text) {
        char *value = cut(&text, ";");
        svg_key key = keel_svg_key(cut(&value, ":"));
        const char *kept = cut(&value, "!");
        if (key >= SVG_FILL && key < SVG_KEY_COUNT) {
            declaration added = {{key, (int32_t)(kept - keel_svg_string(styles->svg, 0)), (int32_t)strlen(kept)}};
            added.rank = !is_readable(key, kept) ? RANK_UNREADABLE : RANK_STYLE + (*value ? RANK_IMPORTANT : 0);
            keel_buffer_add(&styles->declarations, &added, sizeof added);
        }
    }
}

static bool is_combinator(char letter)
{
    return letter && strchr(KEEL_SVG_BLANKS ">", letter);
}

/* Where the tag, class or id that ends at `end` starts. */
static const char *simple_start(const char *selector, const char *end)
{
    while (end > selector && !is_combinator(end[-1])) {
        if (strchr(".#", *--end)) {
            break;
        }
    }
    return end;
}

static int32_t rank_of(const char *selector)
{
    int32_t rank = 0;
    for (const char *at = selector; *at; at++) {
        bool is_tag = *at != '*' && !is_combinator(*at) && (at == selector || is_combinator(at[-1]));
        rank += *at == '#' ? RANK_ID : *at == '.' ? RANK_CLASS : is_tag ? RANK_TAG : 0;
    }
    return rank;
}

static void add_rule(sheet *styles, const char *selector, int32_t first)
{
    svg_reader *svg = styles->svg;
    const char *end = selector + strlen(selector);
    if (end - selector >= SELECTOR_LIMIT || strpbrk(selector, "[:+~\\")) {
        if (svg->warnings++ < KEEL_SVG_WARNING_LIMIT) {
            svg_element *style = keel_svg_element(svg, 0);
            while (style->tag != SVG_TAG_STYLE) {
                style++;
                svg->work++;
            }
            keel_import_warn(svg->importer, svg->path, style->line,
                             "<style>: the rule for \"%.60s\" is ignored; select by tag, class or id", selector);
        }
        return;
    }
    const char *key = simple_start(selector, end);
    rule added = {selector, rank_of(selector), first, SVG_COUNT(styles->declarations, declaration),
                  (int32_t)json_integer_value(json_object_get(styles->last_rules, key))};
    keel_buffer_add(&styles->rules, &added, sizeof added);
    if (*key && !styles->rules.failed) {
        styles->rules.failed = !keel_json_note(styles->last_rules, key, SVG_COUNT(styles->rules, rule));
    }
    if (SVG_COUNT(styles->rules, rule) > RULE_LIMIT) {
        keel_svg_fail(svg, keel_svg_element(svg, 0), KEEL_LIMIT,
                      "its styles are past the limit of %d rules; simplify them", RULE_LIMIT);
    }
}

static void add_rules(sheet *styles, char *text)
{
    blank_out_comments(text);
    while (*text && styles->svg->error.status == KEEL_OK) {
        text += strspn(text, KEEL_SVG_BLANKS);
        bool is_at_rule = *text == '@';
        if (is_at_rule && text[strcspn(text, "{;")] == ';') {
            cut(&text, ";");
            continue;
        }
        char *selectors = cut(&text, "{");
        char *block = cut(&text, "}");
        int32_t first = SVG_COUNT(styles->declarations, declaration);
        if (!is_at_rule) {
            add_declarations(styles, block);
        }
        while (*selectors && first < SVG_COUNT(styles->declarations, declaration) &&
               styles->svg->error.status == KEEL_OK) {
            add_rule(styles, cut(&selectors, ","), first);
        }
    }
}

static bool has_word(const char *list, const char *word, size_t length)
{
    while (list && *list) {
        size_t found = strcspn(list, KEEL_SVG_BLANKS);
        if (found == length && memcmp(list, word, length) == 0) {
            return true;
        }
        list += found + strspn(list + found, KEEL_SVG_BLANKS);
    }
    return false;
}

static bool matches_simple(svg_reader *svg, const svg_element *element, const char *start, const char *end)
{
    svg->work += KEEL_SVG_STEP_COST + (end - start);
    if (*start == '.' || *start == '#') {
        return has_word(keel_svg_get(svg, element, *start == '.' ? SVG_CLASS : SVG_ID), start + 1,
                        (size_t)(end - start - 1));
    }
    const char *name = keel_svg_string(svg, element->name);
    return *start == '*' || (strncmp(name, start, (size_t)(end - start)) == 0 && !name[end - start]);
}

/* From the right, as far as `end`. */
static bool matches(svg_reader *svg, const svg_element *element, const char *selector, const char *end)
{
    while (end > selector && !is_combinator(end[-1])) {
        const char *start = simple_start(selector, end);
        if (!keel_svg_may_go_on(svg, element) || !matches_simple(svg, element, start, end)) {
            return false;
        }
        end = start;
    }
    if (end == selector) {
        return true;
    }
    bool only_parent = false;
    for (; end > selector && is_combinator(end[-1]); end--) {
        only_parent |= end[-1] == '>';
    }
    while (element != keel_svg_element(svg, 0)) {
        element = keel_svg_element(svg, element->parent);
        bool found = matches(svg, element, selector, end);
        if (found || only_parent) {
            return found;
        }
    }
    return false;
}

static void offer(sheet *styles, int32_t first, int32_t end, int32_t rank, declaration winners[SVG_KEY_COUNT])
{
    styles->svg->work += KEEL_SVG_STEP_COST + end - first;
    for (int32_t i = first; i < end; i++) {
        declaration offered = SVG_ITEMS(styles->declarations, declaration)[i];
        declaration *winner = &winners[offered.attribute.key];
        offered.rank += offered.rank == RANK_UNREADABLE ? 0 : rank;
        if (offered.rank > winner->rank ||
            (offered.rank == winner->rank && offered.attribute.text > winner->attribute.text)) {
            *winner = offered;
        }
    }
}

/* Those whose selectors end in `prefix` and one of `words`. */
static void offer_rules(sheet *styles, const svg_element *element, const char *prefix, const char *words,
                        declaration winners[SVG_KEY_COUNT])
{
    while (words && *words && keel_svg_may_go_on(styles->svg, element)) {
        char key[SELECTOR_LIMIT + 1];
        size_t length = strcspn(words, KEEL_SVG_BLANKS);
        keel_format(key, sizeof key, "%s%.*s", prefix, (int)length, words);
        words += length + strspn(words + length, KEEL_SVG_BLANKS);
        styles->svg->work += KEEL_SVG_STEP_COST;
        for (int32_t next = (int32_t)json_integer_value(json_object_get(styles->last_rules, key)); next;) {
            const rule *candidate = SVG_ITEMS(styles->rules, rule) + next - 1;
            if (matches(styles->svg, element, candidate->selector, strchr(candidate->selector, 0))) {
                offer(styles, candidate->first, candidate->end, candidate->rank, winners);
            }
            next = candidate->next;
        }
    }
}

static void choose(sheet *styles, const svg_element *element, declaration winners[SVG_KEY_COUNT])
{
    svg_reader *svg = styles->svg;
    for (int32_t i = 0; i < element->attribute_count; i++) {
        svg_attribute attribute = SVG_ITEMS(svg->attributes, svg_attribute)[element->first_attribute + i];
        winners[attribute.key] = (declaration){attribute, RANK_ATTRIBUTE};
    }
    if (styles->rules.size > 0) {
        offer_rules(styles, element, "", "*", winners);
        offer_rules(styles, element, "", keel_svg_string(svg, element->name), winners);
        offer_rules(styles, element, ".", keel_svg_get(svg, element, SVG_CLASS), winners);
        offer_rules(styles, element, "#", keel_svg_get(svg, element, SVG_ID), winners);
    }
    if (winners[SVG_STYLE].rank) {
        char *text = (char *)svg->strings.bytes + winners[SVG_STYLE].attribute.text;
        int32_t first = SVG_COUNT(styles->declarations, declaration);
        blank_out_comments(text);
        add_declarations(styles, text);
        offer(styles, first, SVG_COUNT(styles->declarations, declaration), RANK_INLINE, winners);
        styles->declarations.size = (size_t)first * sizeof(declaration);
    }
}

/* A sheet's text joins the strings, and is cut up where it lies. An element's winners follow all the attributes as
 * they were read, and take their place. */
void keel_svg_cascade(svg_reader *svg)
{
    sheet styles = {svg, .last_rules = json_object()};
    size_t start = svg->strings.size;
    keel_buffer_add(&svg->strings, svg->css.bytes, svg->css.size);
    if (keel_buffer_grow(&svg->strings, 1)) {
        add_rules(&styles, (char *)svg->strings.bytes + start);
    }
    for (int32_t i = 0; i < SVG_COUNT(svg->elements, svg_element) && svg->error.status == KEEL_OK; i++) {
        svg_element *element = keel_svg_element(svg, i);
        declaration winners[SVG_KEY_COUNT] = {0};
        choose(&styles, element, winners);
        element->first_attribute = SVG_COUNT(svg->attributes, svg_attribute);
        for (int key = 0; key < SVG_KEY_COUNT; key++) {
            if (winners[key].rank) {
                keel_buffer_add(&svg->attributes, &winners[key].attribute, sizeof(svg_attribute));
            }
        }
        element->attribute_count = SVG_COUNT(svg->attributes, svg_attribute) - element->first_attribute;
    }
    if (!styles.last_rules || styles.declarations.failed || styles.rules.failed || svg->strings.failed ||
        svg->attributes.failed) {
        keel_fail_memory(&svg->error);
        keel_error_locate(&svg->error, svg->path, 0);
    }
    json_decref(styles.last_rules);
    keel_buffer_free(&styles.declarations);
    keel_buffer_free(&styles.rules);
}
