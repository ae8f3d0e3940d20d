/* The little language of [compare.NAME] sections, which bottleflip(5) describes:
 *
 *     m = bob.mass; k = coil.stiffness; 2 * pi * sqrt(m / k)
 *     period(bob_x_m)
 *
 * An expression is compiled to a list of terms, each of which uses only earlier ones. Evaluating
 * it is one pass down that list, once a frame. A value that is not known is NaN. */
#ifndef SCENARIO_EXPRESSION_EXPRESSION_H
#define SCENARIO_EXPRESSION_EXPRESSION_H

#include "scenario/expression/compare.h"
#include "scenario/expression/functions.h"

enum {
    EXPRESSION_NAME_SIZE = 80,
};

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
    char parameter[EXPRESSION_NAME_SIZE];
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

/* After a failure there is nothing to free. */
enum status expression_compile(struct expression *expression, const char *text,
                               const struct compare_source *source, struct error *error);
void expression_free(struct expression *expression);

/* Reads the parameters again, and makes the meters forget what they have seen. */
void expression_restart(struct expression *expression, const struct compare_source *source);

void expression_observe(struct expression *expression, const struct compare_source *source);
double expression_value(const struct expression *expression);
void expression_archive(struct expression *expression, struct archive *archive);

#endif
