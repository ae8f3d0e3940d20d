/* Small jobs on strings. Letter case means ASCII's, whatever the locale. */
#ifndef TEXT_WORDS_H
#define TEXT_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "text/buffer.h"

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c)
{
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == '\x7f';
}

/* These three ignore letter case. */
bool text_same(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

/* Spaces include tabs, line ends, and Unicode's no-break, thin and ideographic spaces. */
size_t text_space_length(const char *text); /* of the one space that starts `text`, or 0 */
const char *text_skip_spaces(const char *text);

/* Of the minus sign that starts `text`, or of a dash that stands for one; else 0. */
size_t text_minus_length(const char *text);

/* These work in place, and return the new start. */
char *text_trim(char *text);
char *text_unquote(char *text); /* takes off one pair of straight or curly quotes */
char *text_lower(char *text);

/* Ends `text` at the first `separator`, and returns what follows; NULL if there is none. */
char *text_cut(char *text, char separator);
/* Cuts the first item off a list between commas, and trims it. `*rest` is NULL after the last. */
char *text_next_item(char **rest);

/* As much as fits in `size` bytes, cut between characters. Returns `copy`. */
char *text_copy_into(char *copy, size_t size, const char *text);

/* From malloc; NULL if memory ran out. */
char *text_copy(const char *text);

/* Reads the code point that starts `text`, and returns its length in bytes: 0 if it is malformed.
 * Never reads past a zero byte. */
int utf8_read(const char *text, uint32_t *code);

void utf8_add(struct buffer *buffer, uint32_t code);

/* "Did you mean": the known name that is nearest to a mistyped one.
 *
 *     struct suggestion suggestion = suggestion_for(typed);
 *     for (each known name) suggestion_consider(&suggestion, name);
 *     error_set(error, "no scene is named '%s'%s", typed, suggestion_phrase(&suggestion));
 */

enum {
    SUGGESTION_SIZE = 80,
};

struct suggestion {
    const char *typed;
    int distance;
    char best[SUGGESTION_SIZE]; /* a copy; empty while nothing is near enough */
    char phrase[SUGGESTION_SIZE + 24];
};

struct suggestion suggestion_for(const char *typed);

/* Near means a few slips of the finger, or the start of the name, or its part after a dot. */
void suggestion_consider(struct suggestion *suggestion, const char *name);

/* "; did you mean 'flip'?", or "". */
const char *suggestion_phrase(struct suggestion *suggestion);

#endif
