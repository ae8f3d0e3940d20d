/* Numbers to and from text, the same in every locale and on every machine. */
#ifndef TEXT_NUMBER_H
#define TEXT_NUMBER_H

#include <stdbool.h>

enum {
    NUMBER_SIZE = 32,
};

/* Which characters may stand between the whole part and the fraction. */
enum decimal_mark {
    DECIMAL_POINT = 1,
    DECIMAL_COMMA = 2,
    DECIMAL_EITHER = DECIMAL_POINT | DECIMAL_COMMA,
};

/* Reads the number that starts `text`, and returns what follows it; NULL if there is none, or it is
 * too large for a double. Takes a sign (the Unicode minus too) and an exponent, but not "nan",
 * "inf" or hexadecimal. A comma counts only before a digit. */
const char *number_scan(const char *text, enum decimal_mark marks, double *value);

/* True if `text` is one number, with either mark and any spaces around it. */
bool number_parse(const char *text, double *value);

/* Whether the mark in the number that starts `text` could as well group thousands: "1,250". */
bool number_may_be_grouped(const char *text, char mark);

/* Writes few digits that read back as exactly `value`: "0.1", "240", "1.5e-07". Both zeros are
 * "0"; what is not finite is "NaN", "Inf" or "-Inf". Returns `text`. */
char *number_format(char text[NUMBER_SIZE], double value);

/* The same, rounded to at most `digits` significant digits (1 to 15), for people to read. */
char *number_format_rounded(char text[NUMBER_SIZE], double value, int digits);

#endif
