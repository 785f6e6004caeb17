#include "lab/expression.h"

#include "keel/format.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { DEEPEST = 64, NOT_BINDS = 3, SIGN_BINDS = 6 };

typedef enum operation {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER
} operation;

typedef struct infix {
    const char *spelling;
    operation operation;
    int binds;
} infix;

/* Longer spellings come before those that they begin with. */
static const infix infixes[] = {
    {"||", OR, 1},      {"or", OR, 1},      {"&&", AND, 2},      {"and", AND, 2},     {"==", EQUAL, 3}, {"=", EQUAL, 3},
    {"!=", UNEQUAL, 3}, {"<=", AT_MOST, 3}, {">=", AT_LEAST, 3}, {"<", LESS, 3},      {">", MORE, 3},   {"+", ADD, 4},
    {"-", SUBTRACT, 4}, {"*", MULTIPLY, 5}, {"/", DIVIDE, 5},    {"%", REMAINDER, 5},
};

typedef struct parser {
    const char *at;
    keel_name_lookup *look_up;
    void *user;
    int depth;
    keel_status status;
    keel_error *error;
} parser;

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '.';
}

static bool sees(parser *in, const char *spelling)
{
    in->at += strspn(in->at, " \t");
    size_t length = strlen(spelling);
    return strncmp(in->at, spelling, length) == 0 &&
           !(is_word_character(spelling[0]) && is_word_character(in->at[length]));
}

static bool takes(parser *in, const char *spelling)
{
    bool seen = sees(in, spelling);
    in->at += seen ? strlen(spelling) : 0;
    return seen;
}

static double expected(parser *in, const char *what)
{
    if (in->status == KEEL_OK) {
        in->status = keel_fail(in->error, KEEL_MALFORMED,
                               *in->at ? "expected %s at '%.20s'" : "expected %s at the end%s", what, in->at);
    }
    return 0;
}

/* As in 1e-3. */
static bool is_sign_of_exponent(const char *word, size_t at)
{
    return at > 1 && (word[at] == '-' || word[at] == '+') && tolower((unsigned char)word[at - 1]) == 'e' &&
           strspn(word, "0123456789.") == at - 1;
}

static double read_word(parser *in)
{
    size_t length = 0;
    while (is_word_character(in->at[length]) || is_sign_of_exponent(in->at, length)) {
        length++;
    }
    char word[128];
    double value = 0;
    keel_format(word, sizeof word, "%.*s", (int)length, in->at);
    if (length == 0) {
        return expected(in, "a number or a name");
    }
    in->at += length;
    if (!keel_parse_number(word, &value) && in->status == KEEL_OK) {
        in->status = in->look_up(in->user, word, &value, in->error);
    }
    return value;
}

static double apply(operation what, double a, double b)
{
    bool same = fabs(a - b) <= 1e-9 * fmax(fmax(fabs(a), fabs(b)), 1e-3);
    const double results[] = {
        [OR] = a != 0 || b != 0,  [AND] = a != 0 && b != 0,  [EQUAL] = same,
        [UNEQUAL] = !same,        [AT_MOST] = a < b || same, [AT_LEAST] = a > b || same,
        [LESS] = a < b && !same,  [MORE] = a > b && !same,   [ADD] = a + b,
        [SUBTRACT] = a - b,       [MULTIPLY] = a * b,        [DIVIDE] = b != 0 ? a / b : NAN,
        [REMAINDER] = fmod(a, b),
    };
    return results[what];
}

static const infix *next_infix(parser *in)
{
    for (int32_t i = 0; i < KEEL_COUNT_OF(infixes); i++) {
        if (sees(in, infixes[i].spelling)) {
            return &infixes[i];
        }
    }
    return NULL;
}

/* Reads an operand, then every operator that binds at least as tightly as `least`. */
static double read_expression(parser *in, int least)
{
    if (++in->depth > DEEPEST) {
        return expected(in, "no more nesting");
    }
    double value;
    if (takes(in, "(")) {
        value = read_expression(in, 0);
        value = takes(in, ")") ? value : expected(in, "')'");
    } else if (takes(in, "-")) {
        value = -read_expression(in, SIGN_BINDS);
    } else if (takes(in, "not") || takes(in, "!")) {
        value = read_expression(in, NOT_BINDS) == 0;
    } else {
        value = read_word(in);
    }
    for (const infix *next; in->status == KEEL_OK && (next = next_infix(in)) && next->binds >= least;) {
        takes(in, next->spelling);
        value = apply(next->operation, value, read_expression(in, next->binds + 1));
    }
    in->depth--;
    return value;
}

keel_status keel_evaluate(const char *text, keel_name_lookup *look_up, void *user, double *value, keel_error *error)
{
    parser in = {.at = text, .look_up = look_up, .user = user, .error = error};
    *value = read_expression(&in, 0);
    if (*in.at) {
        expected(&in, "an operator");
    }
    return in.status;
}
