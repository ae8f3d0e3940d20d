/* What a column's name says: "Zeit (ms)", "θ/°", "Latest: X (cm)", "cap_y_m", "xbase".
 *
 * A heading is a few words, joined or apart: a quantity, a unit, noise ("position", "elapsed"), and
 * whatever is left, which may name a track. Only the other headings can tell: see meaning.c. */
#ifndef TABLE_IMPORT_HEADING_H
#define TABLE_IMPORT_HEADING_H

#include <stdbool.h>

enum {
    HEADING_SIZE = 96,
};

/* What a column measures, in the order of a recording's columns. */
enum measured_quantity {
    QUANTITY_FRAME,
    QUANTITY_TIME,
    QUANTITY_X,
    QUANTITY_Y,
    QUANTITY_Z,
    QUANTITY_ANGLE,
    QUANTITY_VX,
    QUANTITY_VY,
    QUANTITY_SPIN,
    QUANTITY_OTHER,
};

struct heading {
    char track[HEADING_SIZE]; /* what stands before a colon, or after a unit in brackets */
    char stem[HEADING_SIZE];  /* the name without that, and without its unit */
    char unit[HEADING_SIZE];
    enum measured_quantity mentioned; /* by some of the stem's words */
    char rest[HEADING_SIZE];          /* the words that are no quantity, unit or noise */
    enum measured_quantity quantity;  /* the one mentioned, if there is no rest */
    bool negated;                     /* "-y" */
    bool joined;                      /* "xbase", but also "max" */
    bool has_slash;                   /* "cap/x", but also "x/L" */
    bool says_axis;                   /* it has an x or a y, unlike "height" */
    bool says_position;               /* it has a word such as "coordinate" */
    bool plain;                       /* the stem is a quantity's name and no more */
};

struct heading heading_parse(const char *name);

/* Our name for the column: "theta_rad". */
const char *quantity_column(enum measured_quantity quantity);

/* Whether `text` is a unit of that quantity. */
bool quantity_has_unit(enum measured_quantity quantity, const char *text);
bool is_pixels(const char *unit);

/* "cap" or "base" if that is what the track's name says; otherwise NULL. */
const char *track_role(const char *track);

/* Whether a user who types `typed` means the column `name`. */
bool heading_answers_to(const char *name, const char *typed);

/* Drops punctuation from both ends, in place, and returns the new start. */
char *phrase_tidy(char *text);

/* Whether two texts spell the same, apart from letter case, spaces and punctuation. */
bool phrase_same(const char *a, const char *b);

/* Both return `copy`. The first cuts between characters; the second drops brackets and "in" too. */
char *heading_copy(char copy[HEADING_SIZE], const char *text);
char *heading_bare_unit(const char *text, char copy[HEADING_SIZE]);

#endif
