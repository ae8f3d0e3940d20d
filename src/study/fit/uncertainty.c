#include "study/fit/uncertainty.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "text/number.h"

static const double ENTANGLED = 0.98; /* correlation of two unknowns */
static const double WAVY = 0.5;       /* correlation of neighbouring residuals */

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static const double *column_of(const struct uncertainty *uncertainty, int index)
{
    return uncertainty->slopes + (size_t)index * uncertainty->problem->residual_count;
}

/* The matrix is symmetric, so row i of its inverse is the x that solves "matrix x = unit i". */
static void invert_normal_matrix(struct uncertainty *uncertainty)
{
    int count = uncertainty->problem->count;
    double normal[MAX_UNKNOWNS * MAX_UNKNOWNS] = {0};
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            normal[i * count + j] = dot(column_of(uncertainty, i), column_of(uncertainty, j),
                                        uncertainty->problem->residual_count);
        }
        /* The small additions keep it invertible when unknowns act alike, or not at all. */
        uncertainty->effect[i] = sqrt(normal[i * count + i]);
        normal[i * count + i] = normal[i * count + i] * (1 + 1e-12) + 1e-100;
    }
    for (int i = 0; i < count; i++) {
        double matrix[COUNT_OF(normal)];
        memcpy(matrix, normal, sizeof matrix);
        uncertainty->inverse[i][i] = 1;
        linear_solve(count, matrix, uncertainty->inverse[i]);
    }
}

/* Residuals that follow one another are worth fewer independent ones, as in an AR(1) process. */
static double widening(const struct uncertainty *uncertainty)
{
    double persistence = clamp(uncertainty->persistence, 0, 1);
    double most = (double)uncertainty->problem->residual_count;
    return sqrt(persistence < 1 ? fmin((1 + persistence) / (1 - persistence), most) : most);
}

enum status uncertainty_measure(struct uncertainty *uncertainty, const struct problem *problem,
                                struct error *error)
{
    size_t rows = problem->residual_count;
    *uncertainty = (struct uncertainty){.problem = problem};
    double *residuals = malloc(rows * ((size_t)problem->count + 2) * sizeof *residuals);
    if (!residuals) {
        return FAIL_MEMORY(error);
    }
    uncertainty->residuals = residuals;
    uncertainty->scratch = residuals + rows;
    uncertainty->slopes = residuals + 2 * rows;

    double values[MAX_UNKNOWNS];
    unknowns_get_values(problem->unknowns, problem->count, values);
    TRY(problem->evaluate(problem->context, values, residuals, error));
    TRY(least_squares_slopes(problem, values, uncertainty->slopes, rows, uncertainty->scratch,
                             error));
    invert_normal_matrix(uncertainty);
    double squares = dot(residuals, residuals, rows);
    uncertainty->persistence = squares > 0 ? dot(residuals, residuals + 1, rows - 1) / squares : 0;
    double scatter = sqrt(squares / (double)(rows - (size_t)problem->count));
    for (int i = 0; i < problem->count; i++) {
        struct unknown *unknown = &problem->unknowns[i];
        double steps = scatter * widening(uncertainty) * sqrt(uncertainty->inverse[i][i]);
        double range = unknown->high - unknown->low;
        unknown->error = uncertainty->effect[i] > 0 ? fmin(steps * unknown->step, range) : range;
    }
    return STATUS_OK;
}

void uncertainty_free(struct uncertainty *uncertainty)
{
    free(uncertainty->residuals);
    *uncertainty = (struct uncertainty){0};
}

double uncertainty_shifts(const struct uncertainty *uncertainty, const double *other,
                          double shifts[MAX_UNKNOWNS])
{
    const struct problem *problem = uncertainty->problem;
    double gradient[MAX_UNKNOWNS] = {0};
    double squares = 0;
    for (size_t row = 0; row < problem->residual_count; row++) {
        double change = other[row] - uncertainty->residuals[row];
        squares += square(change);
        for (int i = 0; i < problem->count; i++) {
            gradient[i] += column_of(uncertainty, i)[row] * change;
        }
    }
    for (int i = 0; i < problem->count; i++) {
        shifts[i] = -dot(uncertainty->inverse[i], gradient, (size_t)problem->count) *
                    problem->unknowns[i].step;
    }
    return sqrt(squares);
}

static void warn_of_unknown(const struct uncertainty *uncertainty, int i, double noise,
                            struct buffer *notes)
{
    const struct unknown *unknowns = uncertainty->problem->unknowns;
    char number[NUMBER_SIZE];
    if (uncertainty->effect[i] <= noise) {
        buffer_printf(notes, "warning: %s changes these columns %s\n", unknowns[i].name,
                      uncertainty->effect[i] > 0
                          ? "less than the droplets' noise does, so its value is a rough one"
                          : "not at all, so its value means nothing");
    }
    if (unknowns[i].value <= unknowns[i].low || unknowns[i].value >= unknowns[i].high) {
        buffer_printf(notes, "warning: %s stopped at the end of its range\n", unknowns[i].name);
    }
    for (int j = i + 1; j < uncertainty->problem->count; j++) {
        double correlation = uncertainty->inverse[i][j] / sqrt(uncertainty->inverse[i][i]) /
                             sqrt(uncertainty->inverse[j][j]);
        if (fabs(correlation) > ENTANGLED) {
            buffer_printf(notes,
                          "warning: %s and %s cannot be told apart (correlation %s): measure one "
                          "of them, and fit the other\n",
                          unknowns[i].name, unknowns[j].name,
                          number_format_rounded(number, correlation, 3));
        }
    }
}

void uncertainty_warn(const struct uncertainty *uncertainty, double noise, struct buffer *notes)
{
    for (int i = 0; i < uncertainty->problem->count; i++) {
        warn_of_unknown(uncertainty, i, noise, notes);
    }
    if (uncertainty->persistence > WAVY) {
        char number[NUMBER_SIZE];
        buffer_printf(notes,
                      "the residual is a smooth misfit, not scatter, so the errors are widened %s "
                      "times\n",
                      number_format_rounded(number, widening(uncertainty), 2));
    }
}
