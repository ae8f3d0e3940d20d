/* Conjugate gradients (Hestenes and Stiefel, 1952), preconditioned by the modified incomplete
 * Cholesky factorisation, MIC(0) (Gustafsson, 1978). With L = D - C - C', where C links each row to
 * earlier ones, the preconditioner is (P - C) P^-1 (P - C'), for a diagonal of pivots P.
 *
 * Since L = (P - C) + (P - C') - (2 P - D), an iteration needs no product with L, but only one
 * sweep each way (Eisenstat, 1981). The residual is kept as (P - C)^-1 (b - L p).
 *
 * The order of the rows is twisted (van der Vorst, 1987): the lower half upwards, the upper half
 * downwards, and the layer between them last. So two threads can sweep the halves at once. */
#include "physics/water/water.h"

enum half {
    LOWER,
    UPPER,
    MIDDLE,
};

enum pass {
    START,
    SWEEP_BACK,
    SWEEP_FORWARD,
};

/* The share of the dropped entries that is moved to the diagonal, and the smallest safe pivot over
 * the diagonal: the usual values. */
static const float MODIFICATION = 0.97F, SMALLEST_PIVOT = 0.25F;
/* A lane whose error has less energy than this is left alone. */
static const float NOTHING = 1e-20F;

/* The rows of a half, in their order: first, first + step, and so on until `end`. */
struct row_order {
    int first, end, step;
};

INLINE struct row_order order_of(const struct poisson *p, enum half half)
{
    return half == LOWER   ? (struct row_order){1, p->middle, 1}
           : half == UPPER ? (struct row_order){p->count, p->upper - 1, -1}
                           : (struct row_order){p->middle, p->upper, 1};
}

INLINE bool is_earlier(enum half half, int side)
{
    bool is_high = side % 2;
    return half == UPPER ? is_high : !is_high || (half == MIDDLE && side / 2 == Y);
}

/* One row of a sweep: (sum + C values) / P, or with `earlier` false, the same with C'. Any
 * neighbour along z is the row that the sweep has only just left, so its value comes as `last`. */
INLINE float8 substitute(float8 sum, const struct poisson_row *row, const float8 *values,
                         float8 last, enum half half, bool earlier)
{
    UNROLL
    for (int side = 0; side < 2 * Z; side++) {
        if (is_earlier(half, side) == earlier) {
            sum += row->conductance[side] * values[row->neighbour[side]];
        }
    }
    float along_z = row->conductance[is_earlier(half, 2 * Z) == earlier ? 2 * Z : 2 * Z + 1];
    return row->inverse_pivot * sum + row->inverse_pivot * along_z * last;
}

/* Row i of L values. */
INLINE float8 times_row(const struct poisson_row *rows, int i, const float8 *values)
{
    float8 sum = rows[i].diagonal * values[i];
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        sum -= rows[i].conductance[side] * values[rows[i].neighbour[side]];
    }
    return sum;
}

INLINE float pivot_of(const struct poisson_row *rows, int i, enum half half)
{
    float pivot = rows[i].diagonal;
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        if (is_earlier(half, side)) {
            const struct poisson_row *before = &rows[rows[i].neighbour[side]];
            enum half beyond = side % 2 ? UPPER : LOWER;
            enum half its_half = half == MIDDLE && side / 2 == Y ? beyond : half;
            float shared = rows[i].conductance[side], dropped = 0;
            UNROLL
            for (int other = 0; other < SIDES; other++) {
                if (!is_earlier(its_half, other) && other / 2 != side / 2) {
                    dropped += before->conductance[other];
                }
            }
            pivot -= shared * (shared + MODIFICATION * dropped) * before->inverse_pivot;
        }
    }
    return pivot > SMALLEST_PIVOT * rows[i].diagonal ? pivot : rows[i].diagonal;
}

/* Factorises, and finds the residual r of the guess. Returns r . P r: about the error's energy. */
INLINE float8 start(const struct poisson p, enum half half)
{
    struct row_order order = order_of(&p, half);
    float8 energy = {0}, residual = {0};
    for (int i = order.first; i != order.end; i += order.step) {
        struct poisson_row *row = &p.rows[i];
        row->pivot = pivot_of(p.rows, i, half);
        row->inverse_pivot = 1 / row->pivot;
        float8 sum = p.residual[i] - times_row(p.rows, i, p.solution);
        p.residual[i] = residual = substitute(sum, row, p.residual, residual, half, true);
        p.direction[i] = all(0);
        energy += row->pivot * residual * residual;
    }
    return energy;
}

/* The next direction d, conjugate to all before it, and the solution's change along it,
 * t = (P - C')^-1 d. Returns t . L t. */
INLINE float8 sweep_back(const struct poisson p, enum half half, float8 kept)
{
    struct row_order order = order_of(&p, half);
    float8 curvature = {0}, change = {0};
    for (int i = order.end - order.step; i != order.first - order.step; i -= order.step) {
        const struct poisson_row *row = &p.rows[i];
        float8 direction = row->pivot * p.residual[i] + kept * p.direction[i];
        change = substitute(direction, row, p.change, change, half, false);
        float8 rest = direction - (2 * row->pivot - row->diagonal) * change;
        p.direction[i] = direction;
        p.change[i] = change;
        p.rest[i] = rest;
        curvature += change * (direction + rest);
    }
    return curvature;
}

/* Goes `length` along the direction. Returns the error's energy. */
INLINE float8 sweep_forward(const struct poisson p, enum half half, float8 length)
{
    struct row_order order = order_of(&p, half);
    float8 energy = {0}, rest = {0};
    for (int i = order.first; i != order.end; i += order.step) {
        const struct poisson_row *row = &p.rows[i];
        rest = substitute(p.rest[i], row, p.rest, rest, half, true);
        float8 change = p.change[i], residual = p.residual[i] - length * (change + rest);
        energy += row->pivot * residual * residual;
        p.rest[i] = rest;
        p.solution[i] += length * change;
        p.residual[i] = residual;
    }
    return energy;
}

/* Unrolled, each half is a constant, and the compiler makes loops for it. */
static void pass_over_half(const struct poisson *p, enum pass pass, enum half half, float8 *value)
{
    UNROLL
    for (enum half each = LOWER; each <= MIDDLE; each++) {
        if (each == half) {
            *value = pass == START        ? start(*p, each)
                     : pass == SWEEP_BACK ? sweep_back(*p, each, *value)
                                          : sweep_forward(*p, each, *value);
        }
    }
}

INLINE float8 pass_over_all(const struct poisson *p, enum pass pass, float8 factor)
{
    float8 values[] = {factor, factor, factor};
    if (pass == SWEEP_BACK) {
        pass_over_half(p, pass, MIDDLE, &values[MIDDLE]);
    }
    if (p->threads > 1) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(p->threads) schedule(static)
#endif
        for (int half = LOWER; half <= UPPER; half++) {
            pass_over_half(p, pass, (enum half)half, &values[half]);
        }
    } else {
        pass_over_half(p, pass, LOWER, &values[LOWER]);
        pass_over_half(p, pass, UPPER, &values[UPPER]);
    }
    if (pass != SWEEP_BACK) {
        pass_over_half(p, pass, MIDDLE, &values[MIDDLE]);
    }
    return values[LOWER] + values[UPPER] + values[MIDDLE];
}

INLINE float8 ratio(float8 a, float8 b)
{
    return where(b > NOTHING, a / larger(b, all(NOTHING)), all(0));
}

static void find_middle_layer(struct poisson *poisson, const int *cell_of, int layer)
{
    poisson->middle = poisson->upper = 1 + poisson->count / 2;
    if (poisson->count == 0) {
        return;
    }
    int first = cell_of[poisson->middle] / layer * layer;
    while (poisson->middle > 1 && cell_of[poisson->middle - 1] >= first) {
        poisson->middle--;
    }
    while (poisson->upper <= poisson->count && cell_of[poisson->upper] < first + layer) {
        poisson->upper++;
    }
}

bool poisson_solve(struct poisson *poisson, const struct grid *grid, const int *cell_of)
{
    find_middle_layer(poisson, cell_of, grid->stride[Y]);
    float8 tolerance = eight(poisson->tolerance), last_energy = {0};
    float8 energy = pass_over_all(poisson, START, all(0));
    for (int iteration = 0; lane_bits(energy > tolerance) != 0; iteration++) {
        if (iteration == poisson->most_iterations) {
            return false;
        }
        float8 curvature = pass_over_all(poisson, SWEEP_BACK, ratio(energy, last_energy));
        last_energy = energy;
        energy = pass_over_all(poisson, SWEEP_FORWARD, ratio(energy, curvature));
    }
    return true;
}
