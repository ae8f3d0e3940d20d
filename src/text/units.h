/* Values that carry a unit: "22cm", "25 g", "90°", "30%", "3 rev/s", "1 mPa s". */
#ifndef TEXT_UNITS_H
#define TEXT_UNITS_H

#include <stdbool.h>

#include "base/status.h"

enum base_unit {
    BASE_METRE,
    BASE_KILOGRAM,
    BASE_SECOND,
    BASE_RADIAN,
    BASE_COUNT,
};

/* One of this unit is `multiplier / divisor` in SI. Dividing makes 22 cm exactly 0.22 m. */
struct unit {
    int power[BASE_COUNT];
    double multiplier, divisor;
};

/* Reads products and quotients of known symbols, such as "kg m^2", "N*s/m", "m/s²", "1/s" and
 * "m^3/(kg s^2)". All that follows a '/' divides. "" is a pure number. */
bool unit_parse(const char *text, struct unit *unit);

bool unit_same_kind(const struct unit *a, const struct unit *b);
double unit_to_si(const struct unit *unit, double value);

/* The largest of km, m, cm and mm that this length fills. */
struct length_unit {
    double metres;
    const char *name;
};
struct length_unit length_unit_for(double metres);

/* Reads a number and an optional unit into `si_unit`, which is any text that unit_parse() reads,
 * with "" for a pure number or a share. A bare number is taken to be in `si_unit` already. If
 * `si_unit` is not known, it alone may follow the number. "1,000" is refused as ambiguous. The
 * message quotes `text`. */
enum status quantity_parse(const char *text, const char *si_unit, double *value,
                           struct error *error);

#endif
