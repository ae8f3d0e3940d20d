#include "study/fit/least_squares.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_CMINPACK
#include <cminpack.h>
#endif

#include "base/maths.h"
#include "text/number.h"

void unknowns_get_values(const struct unknown *unknowns, int count, double values[MAX_UNKNOWNS])
{
    for (int i = 0; i < count; i++) {
        values[i] = unknowns[i].value;
    }
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Evaluates one step to the side, or at `values` if the model refuses that. Gives where it was. */
static enum status evaluate_beside(const struct problem *problem, const double *values, int index,
                                   double side, double *residuals, double *at, struct error *error)
{
    const struct unknown *unknown = &problem->unknowns[index];
    double moved[MAX_UNKNOWNS];
    memcpy(moved, values, (size_t)problem->count * sizeof *moved);
    *at = moved[index] = clamp(values[index] + side * unknown->step, unknown->low, unknown->high);
    enum status status = problem->evaluate(problem->context, moved, residuals, error);
    if (status == STATUS_OK || status == STATUS_FAILED) {
        return status;
    }
    *at = values[index];
    return problem->evaluate(problem->context, values, residuals, error);
}

/* Fills one column of `stride` numbers for each unknown with the change of the residuals over one
 * of its steps, by central differences about `values`. `scratch` holds one set of residuals. */
static enum status find_slopes(const struct problem *problem, const double *values, double *slopes,
                               size_t stride, double *scratch, struct error *error)
{
    if (problem->slopes) {
        problem->slopes(problem, values, slopes, stride);
        return STATUS_OK;
    }
    /* Backwards: a time offset comes last, and can reuse the simulation just made. */
    for (int i = problem->count - 1; i >= 0; i--) {
        double *column = slopes + (size_t)i * stride;
        double above;
        double below;
        TRY(evaluate_beside(problem, values, i, 1, column, &above, error));
        TRY(evaluate_beside(problem, values, i, -1, scratch, &below, error));
        double scale = above > below ? problem->unknowns[i].step / (above - below) : 0;
        for (size_t row = 0; row < problem->residual_count; row++) {
            column[row] = (column[row] - scratch[row]) * scale;
        }
    }
    return STATUS_OK;
}

#ifdef HAVE_CMINPACK

/* cminpack sees each unknown as the number of steps that it has moved, so all have one scale. */
struct search {
    const struct problem *problem;
    double *scratch;
    double last_round[MAX_UNKNOWNS];
    int rounds;
    enum status status;
    struct error *error;
};

static double value_at(const struct unknown *unknown, double steps)
{
    return clamp(unknown->value + steps * unknown->step, unknown->low, unknown->high);
}

static bool is_too_short_a_move(const struct search *search, const double *steps)
{
    bool moves = search->rounds == 0;
    for (int i = 0; i < search->problem->count; i++) {
        moves |= fabs(steps[i] - search->last_round[i]) > search->problem->resolution;
    }
    return !moves;
}

/* An unknown that presses against a limit is left there, so that the others can still move. */
static void hold_at_limits(const struct problem *problem, const double *values,
                           const double *residuals, double *slopes, size_t stride)
{
    for (int i = 0; i < problem->count; i++) {
        double *column = slopes + (size_t)i * stride;
        double gradient = dot(column, residuals, problem->residual_count);
        if (gradient > 0 ? values[i] <= problem->unknowns[i].low
                         : values[i] >= problem->unknowns[i].high) {
            memset(column, 0, problem->residual_count * sizeof *column);
        }
    }
}

/* Returns a negative number to stop the search. */
static int answer(void *context, int rows, int count, const double *steps, double *residuals,
                  double *slopes, int stride, int request)
{
    enum {
        WANTS_RESIDUALS = 1
    };
    struct search *search = context;
    const struct problem *problem = search->problem;
    double values[MAX_UNKNOWNS] = {0};
    for (int i = 0; i < count; i++) {
        values[i] = value_at(&problem->unknowns[i], steps[i]);
    }
    if (request == WANTS_RESIDUALS) {
        if (is_too_short_a_move(search, steps)) {
            return -1;
        }
        search->status = problem->evaluate(problem->context, values, residuals, search->error);
        if (search->status != STATUS_OK && search->status != STATUS_FAILED && search->rounds > 0) {
            search->status = STATUS_OK;
            for (int row = 0; row < rows; row++) {
                residuals[row] = 1e100; /* so bad that the next try is a shorter one */
            }
        }
    } else if (++search->rounds > problem->most_rounds) {
        return -1;
    } else {
        memcpy(search->last_round, steps, (size_t)count * sizeof *steps);
        search->status =
            find_slopes(problem, values, slopes, (size_t)stride, search->scratch, search->error);
        if (search->status == STATUS_OK) {
            hold_at_limits(problem, values, residuals, slopes, (size_t)stride);
        }
    }
    return search->status == STATUS_OK ? 0 : -1;
}

enum status least_squares_solve(const struct problem *problem, bool *settled, struct error *error)
{
    enum {
        SCALES_ARE_GIVEN = 2
    };
    size_t rows = problem->residual_count;
    int count = problem->count;
    if (rows > INT_MAX / MAX_UNKNOWNS) {
        return FAIL(error, STATUS_BAD_INPUT, "too many rows to fit: choose with --from and --to");
    }
    double *memory = malloc(rows * ((size_t)count + 3) * sizeof *memory);
    if (!memory) {
        return FAIL_MEMORY(error);
    }
    double steps[MAX_UNKNOWNS] = {0};
    double scales[MAX_UNKNOWNS];
    double work[4][MAX_UNKNOWNS];
    int pivots[MAX_UNKNOWNS];
    int evaluations[2];
    for (int i = 0; i < count; i++) {
        scales[i] = 1;
    }
    struct search search = {.problem = problem, .scratch = memory, .error = error};
    lmder(answer, &search, (int)rows, count, steps, memory + rows, memory + 3 * rows, (int)rows,
          1e-12, 1e-12, 0, 4 * problem->most_rounds, scales, SCALES_ARE_GIVEN,
          problem->first_stride, 0, &evaluations[0], &evaluations[1], pivots, work[0], work[1],
          work[2], work[3], memory + 2 * rows);
    free(memory);

    for (int i = 0; i < count; i++) {
        problem->unknowns[i].value = value_at(&problem->unknowns[i], steps[i]);
    }
    *settled = search.rounds <= problem->most_rounds && evaluations[0] < 4 * problem->most_rounds;
    return search.status;
}

#else

enum status least_squares_solve(const struct problem *problem, bool *settled, struct error *error)
{
    (void)problem;
    *settled = false;
    return FAIL(error, STATUS_FAILED,
                "fit needs the cminpack library, and this build was made without it: install it "
                "(apt: libcminpack-dev, dnf: cminpack-devel, brew and MSYS2: cminpack), then run "
                "'make clean' and 'make'");
}

#endif

/* The problem made linear about its solution. Unknowns are counted in their steps. */
struct uncertainty {
    const struct problem *problem;
    double *residuals, *slopes;
    double *scratch;                            /* room for one more set of residuals */
    double effect[MAX_UNKNOWNS];                /* the length of each column of slopes */
    double inverse[MAX_UNKNOWNS][MAX_UNKNOWNS]; /* of slopes^T slopes */
    double persistence;                         /* the correlation of one residual with the next */
};

enum {
    OTHER_SEEDS = 3,
};

static const double ENTANGLED = 0.98; /* correlation of two unknowns */
static const double WAVY = 0.5;       /* correlation of neighbouring residuals */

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

static enum status measure(struct uncertainty *uncertainty, struct error *error)
{
    const struct problem *problem = uncertainty->problem;
    size_t rows = problem->residual_count;
    double *residuals = uncertainty->residuals;
    double values[MAX_UNKNOWNS];
    unknowns_get_values(problem->unknowns, problem->count, values);
    TRY(problem->evaluate(problem->context, values, residuals, error));
    TRY(find_slopes(problem, values, uncertainty->slopes, rows, uncertainty->scratch, error));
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

/* Other droplets would have given other values: their scatter belongs in the errors. `noise` is how
 * much the residuals differ from seed to seed. */
static enum status add_seed_scatter(const struct uncertainty *uncertainty, double *noise,
                                    struct error *error)
{
    const struct problem *problem = uncertainty->problem;
    size_t rows = problem->residual_count;
    double values[MAX_UNKNOWNS], *change = uncertainty->scratch;
    unknowns_get_values(problem->unknowns, problem->count, values);
    for (int repeat = 1; repeat <= OTHER_SEEDS; repeat++) {
        problem->reseed(problem->context, repeat);
        TRY(problem->evaluate(problem->context, values, change, error));
        for (size_t row = 0; row < rows; row++) {
            change[row] -= uncertainty->residuals[row];
        }
        *noise += sqrt(dot(change, change, rows)) / OTHER_SEEDS;
        double gradient[MAX_UNKNOWNS] = {0};
        for (int i = 0; i < problem->count; i++) {
            gradient[i] = dot(column_of(uncertainty, i), change, rows);
        }
        for (int i = 0; i < problem->count; i++) {
            struct unknown *unknown = &problem->unknowns[i];
            double shift = dot(uncertainty->inverse[i], gradient, MAX_UNKNOWNS) * unknown->step;
            unknown->error = fmin(sqrt(square(unknown->error) + square(shift) / OTHER_SEEDS),
                                  unknown->high - unknown->low);
        }
    }
    return STATUS_OK;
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

enum status least_squares_assess(const struct problem *problem, struct buffer *notes,
                                 struct error *error)
{
    size_t rows = problem->residual_count;
    double *memory = malloc(rows * ((size_t)problem->count + 2) * sizeof *memory), noise = 0;
    if (!memory) {
        return FAIL_MEMORY(error);
    }
    struct uncertainty uncertainty = {.problem = problem,
                                      .residuals = memory,
                                      .scratch = memory + rows,
                                      .slopes = memory + 2 * rows};
    enum status status = measure(&uncertainty, error);
    if (status == STATUS_OK && problem->reseed) {
        status = add_seed_scatter(&uncertainty, &noise, error);
    }
    free(memory);
    TRY(status);
    for (int i = 0; i < problem->count; i++) {
        warn_of_unknown(&uncertainty, i, problem->is_noisy ? noise : 0, notes);
    }
    if (uncertainty.persistence > WAVY) {
        char number[NUMBER_SIZE];
        buffer_printf(notes,
                      "the residual is a smooth misfit, not scatter, so the errors are widened %s "
                      "times\n",
                      number_format_rounded(number, widening(&uncertainty), 2));
    }
    return STATUS_OK;
}
