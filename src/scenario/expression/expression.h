/* The little language of [compare.NAME] sections, which bottleflip(5) describes:
 *
 *     m = bob.mass; k = coil.stiffness; 2 * pi * sqrt(m / k)
 *     period(bob_x_m)
 *
 * An expression is compiled to a list of terms, each of which uses only earlier ones. Evaluating
 * it is one pass down that list, once a frame. A value that is not known is NaN. */
#ifndef SCENARIO_EXPRESSION_EXPRESSION_H
#define SCENARIO_EXPRESSION_EXPRESSION_H

#include "scenario/parameters/parameters.h"

#define UNKNOWN ((double)NAN)

struct sample {
    double time, value;
    double other; /* the second argument, if there is one */
};

/* The turning points of something that oscillates. */
struct swings {
    double direction;        /* 1 while it rises, -1 while it falls, 0 until it moves */
    double reach, reached;   /* the farthest that it has gone that way, and when */
    double turn;             /* its value at the last turning point */
    double swing, largest;   /* from one turning point to the next: the last, and of all */
    long long turning_count; /* turning points so far */
    bool died_away;          /* into noise, so that period and decay keep their last reading */
};

/* A function that watches a value from frame to frame, as an instrument would. It is given only the
 * frames in which its arguments are known. */
struct meter {
    double reading;
    struct sample last, before_last;
    struct regression line; /* through what it has seen, about the first such point */
    vec2 origin;
    struct swings swings;
};

void meter_clear(struct meter *meter);

enum {
    MAX_ARGUMENTS = 3,
    EXPRESSION_NAME_SIZE = 80,
    POWER_BINDING = 6, /* the only one that is tighter than a sign: -x^2 is -(x^2) */
};

/* Exactly one of the four pointers is set, except in an operator that C has too. */
struct function {
    const char *name;
    int fewest, most; /* arguments */
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
    double (*choose)(const double argument[MAX_ARGUMENTS]); /* may be given unknown values */
    void (*measure)(struct meter *meter, struct sample now);
    const char *alias; /* an operator's other symbol, or NULL */
    int binding;       /* of one between two values: the higher, the tighter */
    bool lasting;      /* a meter that a kick or a new setting does not clear */
};

/* Starts with the operators that bind, and ends with a row that has no name. */
extern const struct function FUNCTIONS[];

/* NULL if there is none. */
const struct function *function_find(const char *name);

/* Never infinite: what is undefined, as 1 / 0 is, is unknown. */
double function_apply(const struct function *function, const double argument[MAX_ARGUMENTS],
                      struct meter *meter, double time);

enum term_kind {
    TERM_NUMBER,
    TERM_PARAMETER,
    TERM_COLUMN,
    TERM_ELAPSED,
    TERM_CALL, /* of a function, an operator or a meter */
};

struct term {
    enum term_kind kind;
    double value;
    struct parameter parameter;
    int column;
    const struct function *function;
    int arguments[MAX_ARGUMENTS]; /* indices of terms; -1 where none is given */
    struct meter meter;
};

/* All zeros is the empty expression, whose value is never known. */
struct expression {
    struct term *terms;
    int count;
    int result;        /* the term that holds the value */
    double start_time; /* of the first frame that it observed; NaN before that */
};

/* Its names are the parameters of `scenario` and the columns of `world`. The caller frees `terms`,
 * after a failure too. */
enum status expression_compile(struct expression *expression, const char *text,
                               const struct scenario *scenario, const struct world *world,
                               struct error *error);

#endif
