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

#include "scenario/columns.h"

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

/* A number that is not known (yet) is NaN. */
struct comparison {
    const char *name, *label, *unit; /* live as long as the comparisons */
    double theory, measured;
    const char *no_theory; /* why the theory does not hold here; NULL if it does */
};

struct comparisons;
struct scenario;

/* Compiles the expressions and observes frame 0. Make them afresh with each new world. An error
 * starts with its key, as in "compare.period.theory: ". */
enum status comparisons_create(const struct scenario *settings, struct reading reading,
                               struct comparisons **comparisons, struct error *error);
void comparisons_destroy(struct comparisons *comparisons);

/* After every frame. It does not allocate. */
void comparisons_observe(struct comparisons *comparisons, struct reading reading);

/* After a kick or a change of parameters: reads the parameters again, and starts each
 * measurement afresh from the next frame. */
void comparisons_disturb(struct comparisons *comparisons, const struct scenario *settings,
                         const struct world *world);

/* For snapshots: always the same number of bytes for one scenario, under a kilobyte a meter. */
void comparisons_archive(struct comparisons *comparisons, struct archive *archive);

int comparisons_count(const struct comparisons *comparisons);
struct comparison comparisons_get(const struct comparisons *comparisons, int index);

/* One line, as in "period: theory 0.679101 s, measured 0.679312 s (+0.03 %)". */
void comparison_describe(struct comparison comparison, char *line, size_t size);

#endif
