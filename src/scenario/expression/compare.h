/* Theory beside measurement. Each [compare.NAME] section of a scenario holds expressions
 * (expression.h), so that a new experiment needs no C:
 *
 *     [compare.period]
 *     label = period
 *     unit = s
 *     theory = 2 * pi * sqrt(bob.mass / coil.stiffness)
 *     measure = period(bob_x_m)
 *     holds = coil.damping == 0
 *     otherwise = it is damped
 */
#ifndef SCENARIO_EXPRESSION_COMPARE_H
#define SCENARIO_EXPRESSION_COMPARE_H

#include "physics/world.h"
#include "text/suggest.h"

enum {
    MAX_COMPARISONS = 16,
    COMPARE_LABEL_SIZE = 48,
    COMPARE_UNIT_SIZE = 16,
    COMPARE_TEXT_SIZE = 400,
};

/* Any text may be empty. Without a label the name serves. */
struct compare_spec {
    char name[NAME_SIZE];
    char label[COMPARE_LABEL_SIZE];
    char unit[COMPARE_UNIT_SIZE];
    char theory[COMPARE_TEXT_SIZE];
    char measure[COMPARE_TEXT_SIZE];
    char holds[COMPARE_TEXT_SIZE];      /* where the theory does; empty: everywhere */
    char otherwise[COMPARE_LABEL_SIZE]; /* why it does not, as in "the box sinks" */
};

/* Where expressions get their names from. It is used only during the call that takes it. */
struct compare_source {
    const struct world *world;
    const void *context;
    /* A parameter as --set names it, in SI units: a switch is 0 or 1, a choice its index, `auto`
     * NaN. Returns false if there is no such number. */
    bool (*parameter)(const void *context, const char *name, double *value);
    /* Any column of the scene, recorded or not: a handle from 0 up, or -1; and its value now. */
    int (*find_column)(const void *context, const char *name);
    double (*column)(const void *context, int handle);
    /* Offers every parameter's and column's name, for "did you mean". May be NULL. */
    void (*suggest)(const void *context, struct suggestion *suggestion);
};

/* A number that is not known (yet) is NaN. */
struct comparison {
    const char *name, *label, *unit; /* live as long as the comparisons */
    double theory, measured;
    const char *no_theory; /* why the theory does not hold here; NULL if it does */
};

struct comparisons;

/* Compiles the expressions and observes frame 0. Make them afresh with each new world. An error
 * starts with its key, as in "compare.period.theory: ". `count` may be 0. */
enum status comparisons_create(const struct compare_spec *specs, int count,
                               const struct compare_source *source,
                               struct comparisons **comparisons, struct error *error);
void comparisons_destroy(struct comparisons *comparisons);

/* After every frame. It does not allocate. */
void comparisons_observe(struct comparisons *comparisons, const struct compare_source *source);

/* After a kick or a change of parameters: reads the parameters again, and starts each
 * measurement afresh from the next frame. */
void comparisons_disturb(struct comparisons *comparisons, const struct compare_source *source);

/* For snapshots: always the same number of bytes for one scenario, a few hundred a comparison. */
void comparisons_archive(struct comparisons *comparisons, struct archive *archive);

int comparisons_count(const struct comparisons *comparisons);
struct comparison comparisons_get(const struct comparisons *comparisons, int index);

/* One line, as in "period: theory 0.679101 s, measured 0.679312 s (+0.03 %)". */
void comparison_describe(struct comparison comparison, char *line, size_t size);

#endif
