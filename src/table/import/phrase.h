/* Finding known words in a heading, whether they are joined ("angleDeg", "瓶盖x") or apart.
 *
 * Letter case, spaces and punctuation do not count. In a list, each word is followed by a space. */
#ifndef TABLE_IMPORT_PHRASE_H
#define TABLE_IMPORT_PHRASE_H

#include <stdbool.h>
#include <stddef.h>

struct phrase {
    size_t start, length; /* bytes */
};

/* The longest run of whole words in `text` that spells one of the list; of length 0 if none does.
 */
struct phrase phrase_find(const char *text, const char *list);

/* Writes spaces over every such run. */
void phrase_erase(char *text, const char *list);

/* Whether a word of `text` starts at `at`. */
bool phrase_starts_at(const char *text, const char *at);

/* Drops punctuation from both ends, in place, and returns the new start. */
char *phrase_tidy(char *text);

/* Whether the whole of `text` spells one of the list; whether two texts spell the same. */
bool phrase_is_among(const char *text, const char *list);
bool phrase_same(const char *a, const char *b);

#endif
