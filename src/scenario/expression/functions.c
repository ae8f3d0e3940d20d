#include "scenario/expression/functions.h"

#include <string.h>

#include "base/maths.h"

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

static double negate(double x)
{
    return -x;
}

static double deny(double x)
{
    return x == 0;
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

const struct function FUNCTIONS[] = {
    {"+", 2, 2, .is_operator = true},
    {"-", 2, 2, .is_operator = true},
    {"*", 2, 2, .is_operator = true},
    {"/", 2, 2, .is_operator = true},
    {"^", 2, 2, .of_two = power},
    {"<", 2, 2, .is_operator = true},
    {"<=", 2, 2, .is_operator = true},
    {">", 2, 2, .is_operator = true},
    {">=", 2, 2, .is_operator = true},
    {"==", 2, 2, .is_operator = true},
    {"and", 2, 2, .is_operator = true},
    {"or", 2, 2, .is_operator = true},
    {"0-", 1, 1, .of_one = negate},

    {"not", 1, 1, .of_one = deny},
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
    } else if (known && function->is_operator) {
        value = operate(function->name, argument[0], argument[1]);
    } else if (known) {
        value = function->of_one ? function->of_one(argument[0])
                                 : function->of_two(argument[0], argument[1]);
    }
    return isfinite(value) ? value : UNKNOWN;
}
