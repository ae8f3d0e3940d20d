/* strtod and snprintf do the rounding. They spell the decimal mark as the locale says, and a
 * program that uses our library may have set any. So strtod is given no mark, and snprintf's is
 * replaced. */
#include "text/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

enum {
    EXACT_DIGITS = 15,      /* every decimal this short survives a trip through a double */
    ROUND_TRIP_DIGITS = 17, /* every double survives a trip through a decimal this long */
    MOST_DIGITS = 400,      /* on each side of the mark: more than a double can tell */
};

static const char DIGITS[] = "0123456789";

/* The powers of ten that a double holds exactly. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static const char *scan_sign(const char *text, bool *negative)
{
    size_t length = text_minus_length(text);
    *negative = length > 0;
    return text + length + (*text == '+');
}

/* Moves past "e-7", if that comes next, and returns its value. Java writes the "e" as the user's
 * language does: in Cyrillic for Ukrainian, and as a power of ten for Swedish. */
static long long scan_exponent(const char **text)
{
    static const char *const MARKS[] = {"e", "\u0415", "\u0435", "×10^", "·10^", "*10^", "x10^"};
    bool negative = false;
    const char *digits = "";
    for (int i = 0; i < COUNT_OF(MARKS) && **text && !*digits; i++) {
        if (text_starts_with(*text, MARKS[i])) {
            digits = scan_sign(*text + strlen(MARKS[i]), &negative);
        }
    }
    if (!is_digit(*digits)) {
        return 0;
    }
    *text = digits + strspn(digits, DIGITS);
    long long size = (long long)fmin((double)strtoll(digits, NULL, 10), 1e9);
    return negative ? -size : size;
}

/* The size of the number that has `whole` digits, then a mark and `places` digits, if any. */
static double decimal_value(const char *text, size_t whole, size_t places, long long exponent)
{
    long long power = exponent - (long long)places;
    if (whole + places <= EXACT_DIGITS && llabs(power) < COUNT_OF(POWERS_OF_TEN)) {
        /* A short cut, several times faster. Both operands are exact, so it rounds only once. */
        double digits = 0;
        for (size_t i = 0; i < whole + places; i++) {
            digits = 10 * digits + (text[i + (i >= whole)] - '0');
        }
        return power < 0 ? digits / POWERS_OF_TEN[-power] : digits * POWERS_OF_TEN[power];
    }
    size_t before = whole < MOST_DIGITS ? whole : MOST_DIGITS;
    size_t after = places < MOST_DIGITS ? places : MOST_DIGITS;
    char plain[2 * MOST_DIGITS + NUMBER_SIZE];
    memcpy(plain, text, before);
    memcpy(plain + before, text + whole + (after > 0), after);
    snprintf(plain + before + after, NUMBER_SIZE, "e%lld",
             exponent + (long long)(whole - before) - (long long)after);
    return strtod(plain, NULL);
}

const char *number_scan(const char *text, enum decimal_mark marks, double *value)
{
    bool negative;
    const char *start = scan_sign(text, &negative);
    size_t whole = strspn(start, DIGITS), places = 0;
    const char *end = start + whole;
    if ((*end == '.' && (marks & DECIMAL_POINT)) ||
        (*end == ',' && (marks & DECIMAL_COMMA) && is_digit(end[1]))) {
        places = strspn(end + 1, DIGITS);
        end += 1 + places;
    }
    double size = decimal_value(start, whole, places, scan_exponent(&end));
    if (whole + places == 0 || !isfinite(size)) {
        return NULL;
    }
    *value = negative ? -size : size;
    return end;
}

bool number_parse(const char *text, double *value)
{
    double number;
    const char *end = number_scan(text_skip_spaces(text), DECIMAL_EITHER, &number);
    if (!end || *text_skip_spaces(end) != '\0') {
        return false;
    }
    *value = number;
    return true;
}

bool number_may_be_grouped(const char *text, char mark)
{
    bool negative;
    text = scan_sign(text, &negative);
    size_t whole = strspn(text, DIGITS);
    if (whole < 1 || whole > 3 || text[0] == '0' || text[whole] != mark ||
        strspn(text + whole + 1, DIGITS) != 3) {
        return false;
    }
    const char *end = text + whole + 4;
    scan_exponent(&end);
    return end == text + whole + 4;
}

/* Makes a point of the locale's decimal mark, which may be several bytes long. */
static char *with_point(char *text)
{
    char *mark = text + strspn(text, "-0123456789");
    if (*mark != '\0' && *mark != 'e') {
        const char *places = mark + strcspn(mark, DIGITS);
        *mark = '.';
        memmove(mark + 1, places, strlen(places) + 1);
    }
    return text;
}

/* A short cut, several times faster, for counts and for numbers that were typed or measured: the
 * fewest decimal places that give the size exactly in 15 digits, or -1. */
static int exact_places(double size, long long *digits)
{
    for (int places = 0; places < COUNT_OF(POWERS_OF_TEN); places++) {
        double scaled = size * POWERS_OF_TEN[places];
        if (scaled >= POWERS_OF_TEN[EXACT_DIGITS] - 1) {
            break;
        }
        *digits = (long long)(scaled + 0.5);
        if ((double)*digits / POWERS_OF_TEN[places] == size) {
            return places;
        }
    }
    return -1;
}

static char *write_fixed(char text[NUMBER_SIZE], bool negative, long long digits, int places)
{
    char backwards[NUMBER_SIZE];
    char *start = backwards + NUMBER_SIZE - 1;
    *start = '\0';
    for (int i = 0; digits > 0 || i <= places; i++, digits /= 10) {
        if (i == places && places > 0) {
            *--start = '.';
        }
        *--start = DIGITS[digits % 10];
    }
    if (negative) {
        *--start = '-';
    }
    return text_copy_into(text, NUMBER_SIZE, start);
}

char *number_format(char text[NUMBER_SIZE], double value)
{
    if (!isfinite(value)) {
        return text_copy_into(text, NUMBER_SIZE, isnan(value) ? "NaN" : value < 0 ? "-Inf" : "Inf");
    }
    double size = fabs(value);
    long long short_digits = 0;
    int places = exact_places(size, &short_digits);
    if (places >= 0 && (size >= 1e-4 || size == 0)) {
        return write_fixed(text, value < 0, short_digits, places);
    }
    bool is_long = places < 0 && size >= 1e-7 && size < 1e14; /* here the short cut is sure */
    for (int digits = EXACT_DIGITS + is_long;; digits++) {
        /* From 1e15 on there is always an exponent, where %.17g would write none. */
        bool is_huge = size >= 1e15 && digits > EXACT_DIGITS;
        snprintf(text, NUMBER_SIZE, is_huge ? "%.*e" : "%.*g", digits - is_huge, value);
        if (digits == ROUND_TRIP_DIGITS || strtod(text, NULL) == value) {
            return with_point(text);
        }
    }
}

char *number_format_rounded(char text[NUMBER_SIZE], double value, int digits)
{
    if (value == 0 || !isfinite(value) || digits > EXACT_DIGITS) {
        return number_format(text, value);
    }
    snprintf(text, NUMBER_SIZE, "%.*g", digits, value);
    if (fabs(value) >= 1 && fabs(value) < 1e15) { /* 123000, and not 1.23e+05 */
        snprintf(text, NUMBER_SIZE, "%.*g", EXACT_DIGITS, strtod(text, NULL));
    }
    return with_point(text);
}
