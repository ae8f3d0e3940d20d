/* Conjugate gradients (Hestenes and Stiefel, 1952), preconditioned by the modified incomplete
 * Cholesky factorisation, MIC(0) (Gustafsson, 1978). With L = diagonal - C - C', where C links each
 * row to earlier ones, the preconditioner is (P - C) P^-1 (P - C'), for a diagonal of pivots P.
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
    ADVANCE,
    SWEEP_BACK,
    TURN,
};

static const int MOST_ITERATIONS = 200;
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

/* Adds a row of C values, or with `earlier` false, of C' values. The neighbour along z comes last,
 * because a sweep has only just found its value. */
INLINE float8 add_linked(float8 sum, const struct poisson_row *row, const float8 *values,
                         enum half half, bool earlier)
{
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        if (is_earlier(half, side) == earlier) {
            sum += row->conductance[side] * values[row->neighbour[side]];
        }
    }
    return sum;
}

/* Row i of L values. */
INLINE float8 times_row(const struct poisson_row *rows, int i, const float8 *values)
{
    float8 low = add_linked(-rows[i].diagonal * values[i], &rows[i], values, LOWER, true);
    return -add_linked(low, &rows[i], values, LOWER, false);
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

/* Factorises, and finds the residual of the guess. */
INLINE void start(const struct poisson p, enum half half)
{
    struct row_order order = order_of(&p, half);
    for (int i = order.first; i != order.end; i += order.step) {
        p.rows[i].inverse_pivot = 1 / pivot_of(p.rows, i, half);
        p.residual[i] -= times_row(p.rows, i, p.solution);
        p.direction[i] = p.image[i] = all(0);
    }
}

/* Goes `length` along the direction, and does the preconditioner's forward sweep on the new
 * residual r. Returns r . z, where z is the preconditioned residual: about the error's energy. */
INLINE float8 advance(const struct poisson p, enum half half, float8 length)
{
    struct row_order order = order_of(&p, half);
    float8 energy = {0};
    for (int i = order.first; i != order.end; i += order.step) {
        p.solution[i] += length * p.direction[i];
        p.residual[i] -= length * p.image[i];
        float8 sum = add_linked(p.residual[i], &p.rows[i], p.smoothed, half, true);
        p.smoothed[i] = p.rows[i].inverse_pivot * sum;
        energy += sum * p.smoothed[i];
    }
    return energy;
}

INLINE void sweep_back(const struct poisson p, enum half half)
{
    struct row_order order = order_of(&p, half);
    for (int i = order.end - order.step; i != order.first - order.step; i -= order.step) {
        float8 sum = add_linked(all(-0.0F), &p.rows[i], p.smoothed, half, false);
        p.smoothed[i] += p.rows[i].inverse_pivot * sum;
    }
}

/* The next direction d, conjugate to all before it, and its image L d. Returns d . L d. */
INLINE float8 turn(const struct poisson p, enum half half, float8 kept)
{
    struct row_order order = order_of(&p, half);
    float8 curvature = {0};
    for (int i = order.first; i != order.end; i += order.step) {
        p.direction[i] = p.smoothed[i] + kept * p.direction[i];
        p.image[i] = times_row(p.rows, i, p.smoothed) + kept * p.image[i];
        curvature += p.direction[i] * p.image[i];
    }
    return curvature;
}

INLINE void pass_over(const struct poisson *p, enum pass pass, enum half half, float8 *value)
{
    if (pass == START) {
        start(*p, half);
    } else if (pass == SWEEP_BACK) {
        sweep_back(*p, half);
    } else {
        *value = pass == ADVANCE ? advance(*p, half, *value) : turn(*p, half, *value);
    }
}

/* With a constant half, the compiler makes loops for each. */
static void pass_over_half(const struct poisson *p, enum pass pass, enum half half, float8 *value)
{
    if (half == LOWER) {
        pass_over(p, pass, LOWER, value);
    } else if (half == UPPER) {
        pass_over(p, pass, UPPER, value);
    } else {
        pass_over(p, pass, MIDDLE, value);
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

void poisson_solve(struct poisson *poisson)
{
    float8 tolerance = eight(poisson->tolerance), length = {0}, last_energy = {0};
    pass_over_all(poisson, START, all(0));
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        float8 energy = pass_over_all(poisson, ADVANCE, length);
        if (lane_bits(energy > tolerance) == 0) {
            break;
        }
        pass_over_all(poisson, SWEEP_BACK, all(0));
        length = ratio(energy, pass_over_all(poisson, TURN, ratio(energy, last_energy)));
        last_energy = energy;
    }
}
