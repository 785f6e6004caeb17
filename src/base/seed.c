/* Words are numbered A, B, ... Z, AA, AB, like the columns of a spreadsheet, so a seed can be spelled again. */
#include "keel/seed.h"

#include "keel/format.h"
#include "keel/hash.h"

#define BEFORE_FIRST_WORD 3000000000u
#define WORD_COUNT 321272406u /* of one to six letters */

enum { LETTERS = 26 };

uint32_t keel_seed_from_text(const char *text)
{
    uint64_t number = 0, word = 0, hash = 0;
    bool is_number = true, is_word = true;
    for (; text && *text; text++) {
        uint8_t letter = (uint8_t)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
        if (letter > ' ') {
            number = number * 10 + letter - '0';
            word = word * LETTERS + letter - 'A' + 1;
            hash = keel_hash(&letter, 1, hash);
            is_number = is_number && letter >= '0' && letter <= '9' && number <= UINT32_MAX;
            is_word = is_word && letter >= 'A' && letter <= 'Z' && word <= WORD_COUNT;
        }
    }
    return (uint32_t)(is_number ? number : BEFORE_FIRST_WORD + (is_word ? word : 1 + hash % WORD_COUNT));
}

keel_seed_text keel_seed_to_text(uint32_t seed)
{
    keel_seed_text spelled = {{0}};
    uint32_t word = seed - BEFORE_FIRST_WORD;
    if (word == 0 || word > WORD_COUNT) {
        keel_format(spelled.text, sizeof spelled.text, "%lu", (unsigned long)seed);
        return spelled;
    }
    int32_t length = 0;
    for (uint32_t rest = word; rest > 0; rest = (rest - 1) / LETTERS) {
        length++;
    }
    for (uint32_t rest = word; rest > 0; rest = (rest - 1) / LETTERS) {
        spelled.text[--length] = (char)('A' + (rest - 1) % LETTERS);
    }
    return spelled;
}
