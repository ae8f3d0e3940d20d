/* "Did you mean": the known name that is nearest to a mistyped one.
 *
 *     struct suggestion suggestion = suggestion_for(typed);
 *     for (each known name) suggestion_consider(&suggestion, name);
 *     error_set(error, "no scene is named '%s'%s", typed, suggestion_phrase(&suggestion));
 */
#ifndef TEXT_SUGGEST_H
#define TEXT_SUGGEST_H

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
