/* strtod and snprintf do the rounding. They spell the decimal mark as the locale says, and a
 * program that uses our library may have set any. So strtod is given no mark, and snprintf's is
 * replaced. */
#include "text/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

enum {
    EXACT_DIGITS = 15,      /* every decimal this short survives a trip through a double */
    ROUND_TRIP_DIGITS = 17, /* every double survives a trip through a decimal this long */
    WORD_DIGITS = 19,       /* that fit in 64 bits, */
    MOST_FIVES = 27,        /* as does 5 to this power */
    MOST_DIGITS = 400,      /* on each side of the mark: more than a double can tell */
};

static const char DIGITS[] = "0123456789";

/* The powers of ten that a double holds exactly. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 wide;

static uint64_t power_of_five(int power)
{
    uint64_t product = 1;
    for (uint64_t square = 5; power > 0; power /= 2, square *= square) {
        product *= power % 2 ? square : 1;
    }
    return product;
}
#endif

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
    uint64_t digits = 0;
    int count = 0; /* without leading zeros */
    for (size_t i = 0; i < whole + places && count <= WORD_DIGITS; i++) {
        digits = 10 * digits + (uint64_t)(text[i + (i >= whole)] - '0');
        count += count > 0 || digits > 0;
    }
    /* Two short cuts, several times faster. Their operands are exact, so they round only once. */
    if (count <= EXACT_DIGITS && llabs(power) < COUNT_OF(POWERS_OF_TEN)) {
        return power < 0 ? (double)digits / POWERS_OF_TEN[-power]
                         : (double)digits * POWERS_OF_TEN[power];
    }
#ifdef __SIZEOF_INT128__
    if (digits > 0 && count <= WORD_DIGITS && power <= 0 && power >= -MOST_FIVES) {
        uint64_t fives = power_of_five((int)-power);
        int shift = 63 + __builtin_clzll(digits) - __builtin_clzll(fives); /* for 63 or 64 bits */
        wide scaled = (wide)digits << shift;
        uint64_t quotient = (uint64_t)(scaled / fives);
        quotient |= (wide)quotient * fives != scaled; /* so that a remainder breaks a tie */
        return ldexp((double)quotient, (int)power - shift);
    }
#endif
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

static char *write_fixed(char text[NUMBER_SIZE], bool negative, uint64_t digits, int places)
{
    for (; places > 0 && digits % 10 == 0; digits /= 10) {
        places--;
    }
    char figures[NUMBER_SIZE];
    char *end = figures + NUMBER_SIZE, *start = end;
    memset(figures, '0', sizeof figures);
    for (; digits > 0; digits /= 100) { /* two at a time halves the long divisions */
        unsigned pair = (unsigned)(digits % 100);
        *--start = (char)('0' + pair % 10);
        *--start = (char)('0' + pair / 10);
    }
    const char *point = end - places;
    const char *first = start < point - 1 ? start + (*start == '0') : point - 1;
    char *at = text;
    *at = '-';
    at += negative;
    while (first < point) {
        *at++ = *first++;
    }
    *at = '.';
    memcpy(at + 1, point, (size_t)places);
    at[places > 0 ? places + 1 : 0] = '\0';
    return text;
}

/* A short cut to the digits that snprintf and strtod agree on, ten times as fast. The size is
 * m 2^e, so 10^places times it is the whole number m 5^places, shifted: nothing is rounded but the
 * result. That reads back if it is within half of 2^e. Returns the places, or -1 if it cannot. */
static int fewest_digits(double size, uint64_t *digits)
{
#ifdef __SIZEOF_INT128__
    if (size >= 1e-11 && size < 1e14 && size != (double)(int64_t)size) {
        int e;
        uint64_t m = (uint64_t)(frexp(size, &e) * 0x1p53);
        int places = EXACT_DIGITS - 2 - (int)floor((e - 1) * 0.30102999566398); /* or one too few */
        for (uint64_t fives = power_of_five(places); places <= MOST_FIVES; places++, fives *= 5) {
            int shift = 53 - e - places;
            wide exact = (wide)m * fives, half = (wide)1 << (shift - 1);
            wide rounded = (exact + half - 1 + (exact >> shift & 1)) >> shift; /* ties to even */
            wide near = rounded << shift;
            /* Below a power of two, the doubles lie twice as close. */
            wide error = near > exact ? near - exact : (exact - near) << (m == 1ULL << 52);
            if (2 * error < fives) {
                *digits = (uint64_t)rounded;
                return places;
            }
        }
    }
#endif
    *digits = (uint64_t)fmin(size, 1e14);
    return (double)*digits == size ? 0 : -1;
}

char *number_format(char text[NUMBER_SIZE], double value)
{
    if (!isfinite(value)) {
        return text_copy_into(text, NUMBER_SIZE, isnan(value) ? "NaN" : value < 0 ? "-Inf" : "Inf");
    }
    double size = fabs(value);
    uint64_t whole = 0;
    int places = fewest_digits(size, &whole);
    if (places >= 0 && (size >= 1e-4 || size == 0)) {
        return write_fixed(text, value < 0, whole, places);
    }
    if (places >= 0) {
        int power = 0; /* of ten, of the first digit */
        for (uint64_t rest = whole; rest >= 10; rest /= 10) {
            power++;
        }
        const char exponent[] = {'e', '-', DIGITS[(places - power) / 10],
                                 DIGITS[(places - power) % 10], '\0'};
        char *end = strchr(write_fixed(text, value < 0, whole, power), '\0');
        memcpy(end, exponent, sizeof exponent);
        return text;
    }
    for (int digits = EXACT_DIGITS;; digits++) {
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
