/* The C library rounds exactly, but spells the decimal mark as the locale says. So it is only ever
 * given, or asked for, a string of digits and an exponent; the spelling is done here. */
#include "text/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/status.h"
#include "text/words.h"

enum {
    EXACT_DIGITS = 15,      /* every decimal this short survives a trip through a double */
    ROUND_TRIP_DIGITS = 17, /* every double survives a trip through a decimal this long */
    KEPT_DIGITS = 40,
    HUGE_EXPONENT = 1000000000,
};

/* The powers of ten that a double holds exactly. */
static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The whole number that `digits` spell, times ten to the `exponent`. */
struct decimal {
    char digits[KEPT_DIGITS];
    int count;
    long long exponent;
};

static double decimal_value(const struct decimal *decimal)
{
    long long power = llabs(decimal->exponent);
    if (decimal->count <= EXACT_DIGITS && power < COUNT_OF(POWERS_OF_TEN)) {
        /* Both operands are exact, so the one rounding is the right one. */
        double whole = 0;
        for (int i = 0; i < decimal->count; i++) {
            whole = 10 * whole + (decimal->digits[i] - '0');
        }
        return decimal->exponent < 0 ? whole / POWERS_OF_TEN[power] : whole * POWERS_OF_TEN[power];
    }
    char text[KEPT_DIGITS + NUMBER_SIZE];
    snprintf(text, sizeof text, "0%.*se%lld", decimal->count, decimal->digits, decimal->exponent);
    return strtod(text, NULL);
}

static const char *scan_sign(const char *text, bool *negative)
{
    static const char *const DASHES[] = {"\u2212", "\u2013", "\u2010", "\u2011", "\uff0d"};
    *negative = *text == '-';
    if ((unsigned char)*text < 0x80) {
        return text + (*text == '-' || *text == '+');
    }
    for (int i = 0; i < COUNT_OF(DASHES); i++) {
        if (text_starts_with(text, DASHES[i])) {
            *negative = true;
            return text + strlen(DASHES[i]);
        }
    }
    return text;
}

static const char *scan_digits(const char *text, bool in_fraction, struct decimal *decimal)
{
    for (; is_digit(*text); text++) {
        if (decimal->count == KEPT_DIGITS) {
            decimal->exponent++;
        } else if (decimal->count > 0 || *text != '0') {
            decimal->digits[decimal->count++] = *text;
        }
        decimal->exponent -= in_fraction;
    }
    return text;
}

static const char *scan_exponent(const char *text, struct decimal *decimal)
{
    if (to_lower(*text) != 'e') {
        return text;
    }
    bool negative;
    const char *c = scan_sign(text + 1, &negative);
    if (!is_digit(*c)) {
        return text;
    }
    long long exponent = 0;
    for (; is_digit(*c); c++) {
        if (exponent < HUGE_EXPONENT) {
            exponent = 10 * exponent + (*c - '0');
        }
    }
    decimal->exponent += negative ? -exponent : exponent;
    return c;
}

const char *number_scan(const char *text, enum decimal_mark marks, double *value)
{
    bool negative;
    struct decimal decimal = {0};
    const char *start = scan_sign(text, &negative);
    const char *c = scan_digits(start, false, &decimal);
    if ((*c == '.' && (marks & DECIMAL_POINT) && (c > start || is_digit(c[1]))) ||
        (*c == ',' && (marks & DECIMAL_COMMA) && is_digit(c[1]))) {
        c = scan_digits(c + 1, true, &decimal);
    }
    if (c == start) {
        return NULL;
    }
    c = scan_exponent(c, &decimal);
    double size = decimal_value(&decimal);
    if (!isfinite(size)) {
        return NULL;
    }
    *value = negative ? -size : size;
    return c;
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
    static const char DIGITS[] = "0123456789";
    bool negative;
    text = scan_sign(text, &negative);
    size_t whole = strspn(text, DIGITS);
    return whole >= 1 && whole <= 3 && text[0] != '0' && text[whole] == mark &&
           strspn(text + whole + 1, DIGITS) == 3 && to_lower(text[whole + 4]) != 'e';
}

static struct decimal decimal_rounded(double size, int digits)
{
    char text[2 * NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*e", digits - 1, size);
    struct decimal decimal = {0};
    const char *c = text;
    for (; *c != 'e'; c++) {
        if (is_digit(*c)) {
            decimal.digits[decimal.count++] = *c;
        }
    }
    decimal.exponent = strtol(c + 1, NULL, 10) - (decimal.count - 1);
    return decimal;
}

/* A short cut, several times faster, for counts and for numbers that were typed or measured. */
static bool decimal_if_short(double size, struct decimal *decimal)
{
    for (int power = 0; power < COUNT_OF(POWERS_OF_TEN); power++) {
        double scaled = size * POWERS_OF_TEN[power];
        if (scaled >= POWERS_OF_TEN[EXACT_DIGITS] - 1) {
            return false;
        }
        int64_t whole = (int64_t)(scaled + 0.5);
        if ((double)whole / POWERS_OF_TEN[power] == size) {
            *decimal = (struct decimal){.exponent = -power};
            while ((double)whole >= POWERS_OF_TEN[decimal->count]) {
                decimal->count++;
            }
            for (int i = decimal->count - 1; i >= 0; i--, whole /= 10) {
                decimal->digits[i] = (char)('0' + whole % 10);
            }
            return true;
        }
    }
    return false;
}

static struct decimal decimal_exact(double size)
{
    struct decimal decimal;
    if (decimal_if_short(size, &decimal)) {
        return decimal;
    }
    bool short_cut_was_sure = size >= 1e-7 && size < 1e14;
    for (int digits = EXACT_DIGITS + short_cut_was_sure; digits < ROUND_TRIP_DIGITS; digits++) {
        decimal = decimal_rounded(size, digits);
        if (decimal_value(&decimal) == size) {
            return decimal;
        }
    }
    return decimal_rounded(size, ROUND_TRIP_DIGITS);
}

static char *spell(char text[NUMBER_SIZE], bool negative, struct decimal decimal)
{
    int magnitude = (int)decimal.exponent + decimal.count - 1; /* of the first digit */
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0') {
        decimal.count--;
    }
    bool scientific = magnitude < -4 || magnitude >= EXACT_DIGITS;
    int units_digit = scientific ? 0 : magnitude;

    char *c = text;
    if (negative) {
        *c++ = '-';
    }
    for (int i = units_digit < 0 ? units_digit : 0; i < decimal.count || i <= units_digit; i++) {
        if (i == units_digit + 1) {
            *c++ = '.';
        }
        *c++ = (char)(i >= 0 && i < decimal.count ? decimal.digits[i] : '0');
    }
    *c = '\0';
    if (scientific) {
        snprintf(c, (size_t)(text + NUMBER_SIZE - c), "e%+03d", magnitude);
    }
    return text;
}

char *number_format(char text[NUMBER_SIZE], double value)
{
    if (value == 0 || !isfinite(value)) {
        const char *infinity = value < 0 ? "-Inf" : "Inf";
        snprintf(text, NUMBER_SIZE, "%s", value == 0 ? "0" : (isnan(value) ? "NaN" : infinity));
        return text;
    }
    return spell(text, value < 0, decimal_exact(fabs(value)));
}

char *number_format_rounded(char text[NUMBER_SIZE], double value, int digits)
{
    if (value == 0 || !isfinite(value) || digits >= ROUND_TRIP_DIGITS) {
        return number_format(text, value);
    }
    return spell(text, value < 0, decimal_rounded(fabs(value), digits < 1 ? 1 : digits));
}
