/* What a column's name says: "Zeit (ms)", "θ/°", "Latest: X (cm)", "cap_y_m". */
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
    char track[HEADING_SIZE]; /* what stands before a colon */
    char stem[HEADING_SIZE];  /* the name without that, and without its unit */
    char unit[HEADING_SIZE];
    enum measured_quantity quantity; /* that the stem names */
};

struct heading heading_parse(const char *name);

/* Our name for the column ("theta_rad"), and its unit ("rad"). */
const char *quantity_column(enum measured_quantity quantity);
const char *quantity_unit(enum measured_quantity quantity);

/* Reads a stem such as "cap x", "x_cap" or "X 2" as a coordinate of a named point. Returns
 * QUANTITY_X, QUANTITY_Y or QUANTITY_OTHER. */
enum measured_quantity heading_find_point(const char *stem, char point[HEADING_SIZE]);

/* Whether a user who types `typed` means the column `name`. */
bool heading_answers_to(const char *name, const char *typed);

/* Whether two names differ only in letter case, spaces and punctuation. */
bool heading_same_words(const char *a, const char *b);

/* Whether `name` is one of `words`, each of which is followed by a space. */
bool heading_is_among(const char *name, const char *words);

/* Both return `copy`. The first cuts between characters; the second drops brackets too. */
char *heading_copy(char copy[HEADING_SIZE], const char *text);
char *heading_bare_unit(const char *text, char copy[HEADING_SIZE]);

#endif
