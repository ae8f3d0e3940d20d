/* The one table of the operators, functions and meters that an expression may use. */
#ifndef SCENARIO_EXPRESSION_FUNCTIONS_H
#define SCENARIO_EXPRESSION_FUNCTIONS_H

#include <stdbool.h>

#include "scenario/expression/meters.h"

enum {
    MAX_ARGUMENTS = 3,
};

/* Exactly one of the four pointers is set, or else `is_operator`. */
struct function {
    const char *name;
    int fewest, most; /* arguments */
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
    double (*choose)(const double argument[MAX_ARGUMENTS]); /* may be given unknown values */
    void (*measure)(struct meter *meter, struct sample now);
    bool is_operator; /* one that C has too: its name says what it does */
    bool lasting;     /* a meter that a kick or a new setting does not clear */
};

/* Ends with a row that has no name. */
extern const struct function FUNCTIONS[];

/* NULL if there is none. */
const struct function *function_find(const char *name);

/* Never infinite: what is undefined, as 1 / 0 is, is unknown. */
double function_apply(const struct function *function, const double argument[MAX_ARGUMENTS],
                      struct meter *meter, double time);

#endif
