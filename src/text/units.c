#include "text/units.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "text/number.h"
#include "text/words.h"

enum {
    MAX_FACTORS = 8,
};

/* Powers are of the metre, kilogram, second and radian. */
static const struct {
    const char *spellings; /* each followed by a space */
    struct unit unit;
} SYMBOLS[] = {
    {"1 ", {{0}, 1, 1}},
    {"% ％ percent ", {{0}, 1, 100}},
    {"m metre metres meter meters 米 м ", {{1}, 1, 1}},
    {"km ", {{1}, 1000, 1}},
    {"dm ", {{1}, 1, 10}},
    {"cm 厘米 см ", {{1}, 1, 100}},
    {"mm 毫米 мм ", {{1}, 1, 1000}},
    {"um µm μm micron microns ", {{1}, 1, 1e6}},
    {"in inch inches ", {{1}, 254, 1e4}},
    {"ft ", {{1}, 3048, 1e4}},
    {"l litre litres liter liters 升 ", {{3}, 1, 1000}},
    {"dl ", {{3}, 1, 1e4}},
    {"cl ", {{3}, 1, 1e5}},
    {"ml cc 毫升 ", {{3}, 1, 1e6}},
    {"kg 千克 ", {{0, 1}, 1, 1}},
    {"g gram grams 克 ", {{0, 1}, 1, 1000}},
    {"mg ", {{0, 1}, 1, 1e6}},
    {"s sec secs second seconds 秒 с ", {{0, 0, 1}, 1, 1}},
    {"ms msec millis milliseconds 毫秒 мс ", {{0, 0, 1}, 1, 1000}},
    {"us µs μs ", {{0, 0, 1}, 1, 1e6}},
    {"ns ", {{0, 0, 1}, 1, 1e9}},
    {"min ", {{0, 0, 1}, 60, 1}},
    {"h ", {{0, 0, 1}, 3600, 1}},
    {"day days ", {{0, 0, 1}, 86400, 1}},
    {"Hz fps ", {{0, 0, -1}, 1, 1}},
    {"rad radian radians 弧度 рад ", {{0, 0, 0, 1}, 1, 1}},
    {"deg degree degrees Grad degrés grados gradi ° º ˚ 度 град ", {{0, 0, 0, 1}, PI, 180}},
    {"rev turn turns ", {{0, 0, 0, 1}, 2 * PI, 1}},
    {"rpm ", {{0, 0, -1, 1}, 2 * PI, 60}},
    {"dps ", {{0, 0, -1, 1}, PI, 180}},
    {"N ", {{1, 1, -2}, 1, 1}},
    {"mN ", {{1, 1, -2}, 1, 1000}},
    {"kN ", {{1, 1, -2}, 1000, 1}},
    {"Ns ", {{1, 1, -1}, 1, 1}},
    {"J Nm ", {{2, 1, -2}, 1, 1}},
    {"mJ ", {{2, 1, -2}, 1, 1000}},
    {"Nms ", {{2, 1, -1}, 1, 1}},
    {"Pa ", {{-1, 1, -2}, 1, 1}},
    {"mPa ", {{-1, 1, -2}, 1, 1000}},
    {"kPa ", {{-1, 1, -2}, 1000, 1}},
    {"cP mPas ", {{-1, 1, -1}, 1, 1000}},
};

static const struct unit *find_symbol(const char *word, size_t length, bool any_case)
{
    for (int i = 0; i < COUNT_OF(SYMBOLS); i++) {
        for (const char *known = SYMBOLS[i].spellings; *known; known = strchr(known, ' ') + 1) {
            size_t same = 0;
            while (same < length && (any_case ? to_lower(known[same]) == to_lower(word[same])
                                              : known[same] == word[same])) {
                same++;
            }
            if (same == length && known[same] == ' ') {
                return &SYMBOLS[i].unit;
            }
        }
    }
    return NULL;
}

/* Moves past `start` if the text begins with it. */
static bool take(const char **text, const char *start)
{
    bool found = text_starts_with(*text, start);
    *text += found ? strlen(start) : 0;
    return found;
}

static bool take_joiner(const char **text)
{
    size_t space = text_space_length(*text);
    *text += space;
    return space > 0 || take(text, "*") || take(text, ".") || take(text, "·") || take(text, "⋅") ||
           take(text, "(") || take(text, ")");
}

/* "^2", "2", "^-1", "-1", "²" or "⁻¹". */
static bool take_power(const char **text, int *power)
{
    const char *c = *text;
    take(&c, "^");
    int sign = take(&c, "-") || take(&c, "⁻") || take(&c, "−") ? -1 : 1;
    static const char *const DIGITS[][2] = {{"1", "¹"}, {"2", "²"}, {"3", "³"}, {"4", "⁴"}};
    for (int i = 0; i < COUNT_OF(DIGITS); i++) {
        if (take(&c, DIGITS[i][0]) || take(&c, DIGITS[i][1])) {
            *power = sign * (i + 1);
            *text = c;
            return !is_digit(*c);
        }
    }
    return false;
}

static size_t symbol_length(const char *text)
{
    for (size_t length = 1;; length++) {
        const char *rest = text + length;
        int power;
        if (*rest == '\0' || *rest == '/' || take_joiner(&rest) || take_power(&rest, &power)) {
            return length;
        }
    }
}

static void multiply(struct unit *unit, const struct unit *factor, int power)
{
    for (int base = 0; base < BASE_COUNT; base++) {
        unit->power[base] += power * factor->power[base];
    }
    for (int i = 0; i < abs(power); i++) {
        unit->multiplier *= power > 0 ? factor->multiplier : factor->divisor;
        unit->divisor *= power > 0 ? factor->divisor : factor->multiplier;
    }
}

bool unit_parse(const char *text, struct unit *unit)
{
    *unit = (struct unit){.multiplier = 1, .divisor = 1};
    int sign = 1;
    int factors = 0;
    bool awaits_symbol = false;
    while (*text) {
        if (take(&text, "/")) {
            sign = -1;
            awaits_symbol = true;
        } else if (!take_joiner(&text)) {
            size_t length = symbol_length(text);
            const struct unit *symbol = find_symbol(text, length, false);
            symbol = symbol ? symbol : find_symbol(text, length, true);
            bool is_one = *text == '1';
            text += length;
            if (!symbol || ++factors > MAX_FACTORS || (is_one && *text_skip_spaces(text) != '/')) {
                return false;
            }
            int power = 1;
            take_power(&text, &power);
            multiply(unit, symbol, sign * power);
            awaits_symbol = false;
        }
    }
    return !awaits_symbol;
}

bool unit_same_kind(const struct unit *a, const struct unit *b)
{
    return memcmp(a->power, b->power, sizeof a->power) == 0;
}

double unit_to_si(const struct unit *unit, double value)
{
    return value * unit->multiplier / unit->divisor;
}

static enum status convert(const char *text, const char *unit_text, const char *si_unit,
                           double *number, struct error *error)
{
    struct unit given;
    struct unit wanted;
    if (strspn(unit_text, "0123456789.,") > 0 && !text_starts_with(unit_text, "1/")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "'%.60s' is not one number; write it with no marks between thousands", text);
    }
    if (!unit_parse(unit_text, &given) || !unit_parse(si_unit, &wanted) ||
        !unit_same_kind(&given, &wanted)) {
        return FAIL(error, STATUS_BAD_INPUT, "'%.60s' is not a %s%s", text,
                    *si_unit ? "value in a unit like " : "plain number or a percentage", si_unit);
    }
    *number = unit_to_si(&given, *number) * wanted.divisor / wanted.multiplier;
    return isfinite(*number) ? STATUS_OK
                             : FAIL(error, STATUS_BAD_INPUT, "'%.60s' is too large", text);
}

enum status quantity_parse(const char *text, const char *si_unit, double *value,
                           struct error *error)
{
    double number;
    const char *start = text_skip_spaces(text);
    const char *rest = number_scan(start, DECIMAL_EITHER, &number);
    if (!rest) {
        return FAIL(error, STATUS_BAD_INPUT, "'%.60s' is not a finite number", text);
    }
    if (number_may_be_grouped(start, ',')) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the comma in '%.60s' may mark decimals or thousands: write a point, or "
                    "leave it out",
                    text);
    }
    rest = text_skip_spaces(rest);
    if (*rest != '\0' && !text_same(rest, si_unit)) {
        TRY(convert(text, rest, si_unit, &number, error));
    }
    *value = number;
    return STATUS_OK;
}

struct length_unit length_unit_for(double metres)
{
    static const struct length_unit LENGTHS[] = {
        {1000, "km"}, {1, "m"}, {0.01, "cm"}, {0.001, "mm"}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(LENGTHS) && metres < 0.99 * LENGTHS[unit].metres) {
        unit++;
    }
    return LENGTHS[unit];
}
