/* What a sweep throws: a grid of cells, and in each a number of scattered throws. Every throw
 * follows from the plan, its cell and its number alone, so they may be made in any order. */
#ifndef STUDY_SWEEP_PLAN_H
#define STUDY_SWEEP_PLAN_H

#include "scenario/parameters/parameters.h"

enum {
    MAX_AXES = 8,
    MAX_LISTED = 64,
    MAX_SCATTERS = 16,
    MAX_SETTINGS = MAX_AXES + MAX_SCATTERS + 1,
    MAX_TRIES = 500,
    MAX_SWEEP_THROWS = 10000000,
};

enum axis_spacing {
    SPACING_EVEN,
    SPACING_LOGARITHMIC,
    SPACING_LISTED,
};

struct sweep_axis {
    struct parameter parameter;
    char name[PARAMETER_NAME_SIZE];
    double first, last;
    int count;
    enum axis_spacing spacing;
    double listed[MAX_LISTED];
};

/* A normal distribution about the cell's value, cut off at the ends of the parameter's range. */
struct sweep_scatter {
    struct parameter parameter;
    char name[PARAMETER_NAME_SIZE];
    double sigma;
    bool relative; /* sigma is a share of the value */
};

/* Start with `{.scenario = ..., .throws = ...}`. Cells count from 0, the last axis fastest. */
struct sweep_plan {
    const struct scenario *scenario;
    struct sweep_axis axes[MAX_AXES]; /* those of the grid, and then the ranges of --best */
    struct sweep_scatter scatters[MAX_SCATTERS];
    int axis_count, searched_count, scatter_count;
    int throws;    /* in each cell */
    int tries;     /* of each cell's search; 0: as many as suit its ranges */
    int reused_id; /* of a sweep whose best values stand in for the search, or 0 */
};

/* The settings that, made in this order, turn the plan's scenario into one throw. Every throw of a
 * plan has the same names, which point into the plan. */
struct throw_settings {
    const char *names[MAX_SETTINGS];
    double values[MAX_SETTINGS];
    int count;
};

/* To so many significant decimal digits. */
double round_to_digits(double value, int digits);

/* The throws that each cell's search makes. */
static inline int plan_tries(const struct sweep_plan *plan)
{
    int usual = 40 + 48 * plan->searched_count;
    return plan->searched_count == 0 || plan->reused_id ? 0 : plan->tries ? plan->tries : usual;
}

int plan_cells(const struct sweep_plan *plan);
double axis_value(const struct sweep_axis *axis, int index);

/* The value of each axis in a cell. */
void plan_cell_values(const struct sweep_plan *plan, int cell, double *values);

/* A plan of that cell alone, with these values of the searched parameters as its last axes; NULL
 * takes the middle of each range. A plan that searches cannot itself be thrown. */
struct sweep_plan plan_of_cell(const struct sweep_plan *plan, int cell, const double *searched);

/* A throw's scenario, for the caller to free after success. NULL asks for the settings alone. */
enum status plan_throw(const struct sweep_plan *plan, int cell, int attempt,
                       struct scenario *scenario, struct throw_settings *settings,
                       struct error *error);

/* Nine digits that change with anything that could change a result. */
enum status plan_id(const struct sweep_plan *plan, int *id, struct error *error);

/* Puts "with --set KEY=VALUE ...: " in front of a throw's failure, and returns that. */
enum status settings_blame(const struct throw_settings *settings, enum status status,
                           struct error *error);

/* plan_parse.c builds a plan from what a user typed: first the axes, then any search, and then the
 * scatters. */

/* "KEY=FROM:TO:COUNT", "KEY=FROM:TO:COUNT:log" or "KEY=A,B,C". Values may carry units, or be a
 * choice's names. */
enum status plan_add_axis(struct sweep_plan *plan, const char *typed, struct error *error);

/* "KEY=FROM:TO": one of the ranges in which each cell's best throw is sought. */
enum status plan_add_search(struct sweep_plan *plan, const char *typed, struct error *error);

/* "KEY=SIGMA", in the parameter's unit, or as a percentage of its value. */
enum status plan_add_scatter(struct sweep_plan *plan, const char *typed, struct error *error);

/* Refuses a plan that has no verdict to count, a cell that cannot start, or an axis with no effect.
 * Adds a line to `notes` for each scatter that has no effect, and one if the step is tiny. */
enum status plan_check(const struct sweep_plan *plan, struct buffer *notes, struct error *error);

#endif
