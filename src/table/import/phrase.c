#include "table/import/phrase.h"

#include <string.h>

#include "text/words.h"

enum script {
    PUNCTUATION,
    DIGIT,
    SMALL_LETTER,
    CAPITAL,
    SIGN, /* such as ° */
    OTHER_ALPHABET,
    IDEOGRAPH,
};

static bool is_continuation(char c)
{
    return ((unsigned char)c & 0xc0) == 0x80;
}

/* The first byte of a character in UTF-8 is enough to tell. */
static enum script script_of(char first)
{
    unsigned char byte = (unsigned char)first;
    if (is_letter(first) || (byte >= 0xc3 && byte <= 0xc5)) { /* those are accented letters */
        return to_lower(first) == first ? SMALL_LETTER : CAPITAL;
    }
    if (byte >= 0x80) {
        return byte == 0xc2 ? SIGN : (byte >= 0xe3 ? IDEOGRAPH : OTHER_ALPHABET);
    }
    return is_digit(first) ? DIGIT : PUNCTUATION;
}

/* Words part where the script changes, except after a capital, and at every ideograph. */
static bool is_boundary(const char *text, const char *at)
{
    if (at == text || is_continuation(*at)) {
        return at == text;
    }
    const char *before = at - 1;
    while (before > text && is_continuation(*before)) {
        before--;
    }
    enum script left = script_of(*before), right = script_of(*at);
    return left == right ? left == IDEOGRAPH : !(left == CAPITAL && right == SMALL_LETTER);
}

bool phrase_starts_at(const char *text, const char *at)
{
    return script_of(*at) != PUNCTUATION && is_boundary(text, at);
}

static const char *skip_punctuation(const char *text)
{
    while (*text && script_of(*text) == PUNCTUATION) {
        text++;
    }
    return text;
}

/* Where `text` has spelt the word that starts the list, or NULL if it spells something else. */
static const char *after_word(const char *text, const char *list)
{
    for (; *list != ' '; list++, text++) {
        text = skip_punctuation(text);
        if (to_lower(*text) != to_lower(*list)) {
            return NULL;
        }
    }
    return text;
}

struct phrase phrase_find(const char *text, const char *list)
{
    struct phrase best = {0};
    for (const char *at = text; *at; at++) {
        for (const char *word = phrase_starts_at(text, at) ? list : ""; *word;
             word = strchr(word, ' ') + 1) {
            const char *end = after_word(at, word);
            if (end && is_boundary(text, end) && (size_t)(end - at) > best.length) {
                best = (struct phrase){(size_t)(at - text), (size_t)(end - at)};
            }
        }
    }
    return best;
}

void phrase_erase(char *text, const char *list)
{
    for (struct phrase found; (found = phrase_find(text, list)).length > 0;) {
        memset(text + found.start, ' ', found.length);
    }
}

char *phrase_tidy(char *text)
{
    for (size_t end = strlen(text); end > 0 && script_of(text[end - 1]) == PUNCTUATION; end--) {
        text[end - 1] = '\0';
    }
    return text + (skip_punctuation(text) - text);
}

bool phrase_is_among(const char *text, const char *list)
{
    for (; *list; list = strchr(list, ' ') + 1) {
        const char *end = after_word(text, list);
        if (end && *skip_punctuation(end) == '\0') {
            return true;
        }
    }
    return false;
}

bool phrase_same(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (*a == '\0' || to_lower(*a) != to_lower(*b)) {
            return *a == *b;
        }
    }
}
