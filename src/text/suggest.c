#include "text/suggest.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "text/words.h"

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* The fewest letters to add, drop, change or swap to make one word the other. */
static int count_slips(const char *a, int a_length, const char *b, int b_length)
{
    int rows[3][SUGGESTION_SIZE] = {{0}}; /* slips between the starts of the words */
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            int changed = to_lower(a[i - 1]) != to_lower(b[j - 1]);
            row[j] = least(above[j - 1] + changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

/* Two for each slip, so that other kinds of nearness can rank between. INT_MAX if far. */
static int distance_to(const char *typed, const char *name)
{
    int length = (int)strlen(typed);
    int slips = count_slips(typed, length, name, (int)strlen(name));
    int allowed = least(least(length - 1, 3), 1 + (length - 1) / 4);
    int distance = slips <= allowed ? 2 * slips : INT_MAX;
    return length >= 2 && text_starts_with(name, typed) ? least(distance, 3) : distance;
}

struct suggestion suggestion_for(const char *typed)
{
    return (struct suggestion){.typed = typed, .distance = INT_MAX};
}

void suggestion_consider(struct suggestion *suggestion, const char *name)
{
    const char *typed = suggestion->typed;
    if (strlen(typed) >= SUGGESTION_SIZE || strlen(name) >= SUGGESTION_SIZE) {
        return;
    }
    int distance = distance_to(typed, name);
    const char *dot = strrchr(name, '.');
    if (dot) {
        /* The right key, with no section or under the wrong one. */
        const char *typed_dot = strrchr(typed, '.');
        int key_distance = distance_to(typed_dot ? typed_dot + 1 : typed, dot + 1);
        if (key_distance < INT_MAX) {
            distance = least(distance, key_distance + (typed_dot ? 5 : 1));
        }
    }
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->best, sizeof suggestion->best, "%s", name);
    }
}

const char *suggestion_phrase(struct suggestion *suggestion)
{
    if (suggestion->best[0] == '\0') {
        return "";
    }
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean '%s'?",
             suggestion->best);
    return suggestion->phrase;
}
