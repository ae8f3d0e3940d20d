/* The one table of the operators, functions and meters that an expression may use. */
#include <string.h>

#include "scenario/expression/expression.h"

/* The operators that C has too, each known by its first character. */
static double operate(const char *symbol, double x, double y)
{
    bool or_equal = symbol[1] == '=' && x == y;
    switch (symbol[0]) {
    case '+':
        return x + y;
    case '-':
        return x - y;
    case '*':
        return x * y;
    case '/':
        return x / y;
    case '<':
        return x < y || or_equal;
    case '>':
        return x > y || or_equal;
    case '=':
        return x == y;
    case '0': /* a sign */
        return -x;
    case 'n': /* not */
        return x == 0;
    case 'a': /* and */
        return x != 0 && y != 0;
    default: /* or */
        return x != 0 || y != 0;
    }
}

static double length(double x, double y)
{
    return sqrt(x * x + y * y);
}

static double tangent(double x)
{
    return portable_sin(x) / portable_cos(x);
}

static double arcsine(double x)
{
    return portable_atan2(x, sqrt(1 - x * x));
}

static double arccosine(double x)
{
    return portable_atan2(sqrt(1 - x * x), x);
}

static double arctangent(double x)
{
    return portable_atan2(x, 1);
}

static double logarithm(double x)
{
    return x > 0 ? portable_log(x) : UNKNOWN;
}

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

/* Small whole powers are exact, and take a negative base. */
static double power(double base, double exponent)
{
    if (exponent != floor(exponent) || fabs(exponent) > 64) {
        return base == 0 && exponent > 0 ? 0
               : base > 0                ? portable_exp(exponent * portable_log(base))
                                         : UNKNOWN;
    }
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++) {
        product *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

static double branch(const double argument[MAX_ARGUMENTS])
{
    if (isnan(argument[0])) {
        return UNKNOWN;
    }
    return argument[0] != 0 ? argument[1] : argument[2];
}

static double first_known(const double argument[MAX_ARGUMENTS])
{
    return isnan(argument[0]) ? argument[1] : argument[0];
}

/* The meters. Each updates meter->reading, and function_apply then moves `now` into meter->last. */

/* A turning point counts once the value has come back by this share of the swing that led to it,
 * so that ripples do not. */
static const double TURNED = 0.1;
/* A swing this much smaller than another is noise beside it. */
static const double NOISE = 0.02;
/* A swing this much larger than the last starts a new oscillation. */
static const double SURGE = 4;
/* Of the value itself: rounding errors are no swing at all. */
static const double ROUNDING = 1e-11;

void meter_clear(struct meter *meter)
{
    const struct sample none = {UNKNOWN, UNKNOWN, UNKNOWN};
    *meter = (struct meter){.reading = UNKNOWN, .last = none, .before_last = none};
}

/* Adds a point to the meter's line, and returns its slope. Counting from the first point keeps the
 * sums of squares from cancelling. */
static double extend_line(struct meter *meter, double x, double y)
{
    if (meter->line.count == 0) {
        meter->line.terms = 2;
        meter->origin = (vec2){x, y};
    }
    regression_add(&meter->line, (double[]){1, x - meter->origin.x}, y - meter->origin.y);
    regression_solve(&meter->line);
    return meter->line.count > 1 ? meter->line.factors[1] : UNKNOWN;
}

static void meter_first(struct meter *meter, struct sample now)
{
    if (isnan(meter->reading)) {
        meter->reading = now.value;
    }
}

static void meter_latest(struct meter *meter, struct sample now)
{
    meter->reading = now.value;
}

static void meter_previous(struct meter *meter, struct sample now)
{
    if (now.value != meter->last.value) {
        meter->reading = meter->last.value;
    }
}

static void meter_highest(struct meter *meter, struct sample now)
{
    meter->reading = fmax(meter->reading, now.value);
}

static void meter_lowest(struct meter *meter, struct sample now)
{
    meter->reading = fmin(meter->reading, now.value);
}

static void meter_mean(struct meter *meter, struct sample now)
{
    extend_line(meter, now.time, now.value);
    meter->reading = meter->origin.y + meter->line.projections[0] / meter->line.count;
}

static void meter_rate(struct meter *meter, struct sample now)
{
    meter->reading = (now.value - meter->last.value) / (now.time - meter->last.time);
}

static void meter_slope(struct meter *meter, struct sample now)
{
    meter->reading = extend_line(meter, now.time, now.value);
}

static void meter_crossing(struct meter *meter, struct sample now)
{
    double before = meter->last.value;
    if (isnan(meter->reading) && before > 0 && now.value <= 0) {
        double share = before / (before - now.value);
        meter->reading = meter->last.other + share * (now.other - meter->last.other);
    }
}

/* If the last sample is a maximum (sign 1) or a minimum (sign -1), the vertex of the parabola
 * through it and its two neighbours, which is far more exact than a frame. */
static bool find_vertex(const struct meter *meter, struct sample now, double sign,
                        struct sample *vertex)
{
    double rise = meter->last.value - meter->before_last.value;
    double fall = meter->last.value - now.value;
    if (!(sign * rise > 0 && sign * fall >= 0)) {
        return false;
    }
    double frames = (rise - fall) / (2 * (rise + fall));
    vertex->time = meter->last.time + frames * (now.time - meter->last.time);
    vertex->value = meter->last.value + frames * (rise - fall) / 4;
    return true;
}

static void meter_peak(struct meter *meter, struct sample now)
{
    struct sample vertex;
    if (find_vertex(meter, now, 1, &vertex)) {
        meter->reading = vertex.value;
    }
}

/* Returns true at each new turning point, whose time is then in `when`. The swing that leads
 * to the first is only part of one. */
static bool follow_swings(struct meter *meter, struct sample now, double *when)
{
    struct swings *swings = &meter->swings;
    if (isnan(meter->last.value)) {
        swings->turn = swings->reach = now.value;
    }
    if (swings->direction == 0) {
        if (fabs(now.value - swings->turn) > ROUNDING * fabs(now.value)) {
            swings->direction = now.value > swings->turn ? 1 : -1;
        }
        return false;
    }
    struct sample vertex;
    if (find_vertex(meter, now, swings->direction, &vertex) &&
        swings->direction * (vertex.value - swings->reach) > 0) {
        swings->reach = vertex.value;
        swings->reached = vertex.time;
    }
    double swing = swings->direction * (swings->reach - swings->turn);
    if (swing <= 0 || swings->direction * (swings->reach - now.value) <= TURNED * swing) {
        return false;
    }
    if (swing > SURGE * swings->swing && swing > swings->largest / SURGE) {
        swings->turning_count = 0;
        swings->died_away = false;
        meter->line = (struct regression){0};
    }
    swings->died_away = swings->died_away || swing < NOISE * swings->largest;
    swings->swing = swing;
    swings->turning_count++;
    swings->largest = fmax(swings->largest, swing);
    swings->turn = swings->reach;
    swings->direction = -swings->direction;
    *when = swings->reached;
    return true;
}

static void meter_period(struct meter *meter, struct sample now)
{
    const struct swings *swings = &meter->swings;
    double when = 0;
    if (follow_swings(meter, now, &when) && !swings->died_away && swings->turning_count % 2 == 1) {
        meter->reading = extend_line(meter, meter->line.count, when);
    }
}

static void meter_amplitude(struct meter *meter, struct sample now)
{
    double when = 0;
    if (follow_swings(meter, now, &when) && meter->swings.turning_count > 1) {
        meter->reading = meter->swings.swing / 2;
    }
}

static void meter_decay(struct meter *meter, struct sample now)
{
    const struct swings *swings = &meter->swings;
    double when = 0;
    if (follow_swings(meter, now, &when) && !swings->died_away && swings->turning_count > 1) {
        meter->reading = -extend_line(meter, when, portable_log(swings->swing));
    }
}

/* A longer symbol comes before the one that it starts with. */
const struct function FUNCTIONS[] = {
    {"or", 2, 2, .binding = 1},
    {"and", 2, 2, .binding = 2},
    {"<=", 2, 2, .binding = 3},
    {">=", 2, 2, .binding = 3},
    {"==", 2, 2, .binding = 3},
    {"<", 2, 2, .binding = 3},
    {">", 2, 2, .binding = 3},
    {"+", 2, 2, .binding = 4},
    {"-", 2, 2, .binding = 4, .alias = "−"},
    {"^", 2, 2, .of_two = power, .binding = POWER_BINDING, .alias = "**"},
    {"*", 2, 2, .binding = 5, .alias = "×"},
    {"/", 2, 2, .binding = 5},
    {"0-", 1, 1, .binding = 0},
    {"not", 1, 1, .binding = 0},

    {"abs", 1, 1, .of_one = fabs},
    {"sign", 1, 1, .of_one = sign},
    {"floor", 1, 1, .of_one = floor},
    {"sqrt", 1, 1, .of_one = sqrt},
    {"exp", 1, 1, .of_one = portable_exp},
    {"ln", 1, 1, .of_one = logarithm},
    {"sin", 1, 1, .of_one = portable_sin},
    {"cos", 1, 1, .of_one = portable_cos},
    {"tan", 1, 1, .of_one = tangent},
    {"asin", 1, 1, .of_one = arcsine},
    {"acos", 1, 1, .of_one = arccosine},
    {"atan", 1, 1, .of_one = arctangent},
    {"tanh", 1, 1, .of_one = portable_tanh},
    {"atan2", 2, 2, .of_two = portable_atan2},
    {"hypot", 2, 2, .of_two = length},
    {"min", 2, 2, .of_two = fmin},
    {"max", 2, 2, .of_two = fmax},
    {"if", 2, 3, .choose = branch},
    {"either", 2, 2, .choose = first_known},

    {"first", 1, 1, .measure = meter_first},
    {"latest", 1, 1, .measure = meter_latest},
    {"keep", 1, 1, .measure = meter_latest, .lasting = true},
    {"previous", 1, 1, .measure = meter_previous},
    {"highest", 1, 1, .measure = meter_highest},
    {"lowest", 1, 1, .measure = meter_lowest},
    {"mean", 1, 1, .measure = meter_mean},
    {"rate", 1, 1, .measure = meter_rate},
    {"slope", 1, 1, .measure = meter_slope},
    {"crossing", 2, 2, .measure = meter_crossing},
    {"peak", 1, 1, .measure = meter_peak},
    {"period", 1, 1, .measure = meter_period},
    {"amplitude", 1, 1, .measure = meter_amplitude},
    {"decay", 1, 1, .measure = meter_decay},
    {0},
};

const struct function *function_find(const char *name)
{
    for (const struct function *function = FUNCTIONS; function->name; function++) {
        if (strcmp(function->name, name) == 0) {
            return function;
        }
    }
    return NULL;
}

double function_apply(const struct function *function, const double argument[MAX_ARGUMENTS],
                      struct meter *meter, double time)
{
    bool known = !isnan(argument[0]) && (function->most < 2 || !isnan(argument[1]));
    double value = UNKNOWN;
    if (function->choose) {
        value = function->choose(argument);
    } else if (function->measure) {
        if (known) {
            struct sample now = {time, argument[0], argument[1]};
            function->measure(meter, now);
            meter->before_last = meter->last;
            meter->last = now;
        }
        value = meter->reading;
    } else if (known) {
        double x = argument[0], y = argument[1];
        value = function->of_one   ? function->of_one(x)
                : function->of_two ? function->of_two(x, y)
                                   : operate(function->name, x, y);
    }
    return isfinite(value) ? value : UNKNOWN;
}
