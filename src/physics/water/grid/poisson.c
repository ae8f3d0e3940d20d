/* Conjugate gradients (Hestenes and Stiefel, 1952), preconditioned by the modified incomplete
 * Cholesky factorisation, MIC(0) (Gustafsson, 1978). With L = diagonal - C - C', the
 * preconditioner is (P - C) P^-1 (P - C'), for a diagonal of pivots P. */
#include "physics/water/grid/poisson.h"

static const int MOST_ITERATIONS = 200;
/* The share of the dropped entries that is moved to the diagonal, and the smallest safe pivot over
 * the diagonal: the usual values (Bridson, Fluid Simulation for Computer Graphics). */
static const float MODIFICATION = 0.97F;
static const float SMALLEST_PIVOT = 0.25F;
/* A lane whose error has less energy than this is left alone. */
static const float NOTHING = 1e-20F;

static void factorise(struct poisson *poisson)
{
    struct poisson_row *rows = poisson->rows;
    for (int i = 1; i <= poisson->count; i++) {
        float pivot = rows[i].diagonal;
        UNROLL for (int axis = 0; axis < AXES; axis++)
        {
            const struct poisson_row *before = &rows[rows[i].low.row[axis]];
            const float *onward = before->high.conductance;
            float shared = rows[i].low.conductance[axis];
            float dropped = onward[(axis + 1) % AXES] + onward[(axis + 2) % AXES];
            pivot -= shared * (shared + MODIFICATION * dropped) * before->inverse_pivot;
        }
        bool is_safe = pivot > SMALLEST_PIVOT * rows[i].diagonal;
        rows[i].inverse_pivot = 1 / (is_safe ? pivot : rows[i].diagonal);
    }
}

/* The neighbour along z comes last, because a sweep has only just found its value. */
INLINE float8 add_neighbours(float8 sum, const struct side *side, const float8 *values)
{
    return sum + side->conductance[Y] * values[side->row[Y]] +
           side->conductance[X] * values[side->row[X]] +
           side->conductance[Z] * values[side->row[Z]];
}

/* Row i of L values. */
INLINE float8 times_row(const struct poisson_row *rows, int i, const float8 *values)
{
    float8 own = -rows[i].diagonal * values[i];
    return -add_neighbours(add_neighbours(own, &rows[i].low, values), &rows[i].high, values);
}

/* Goes `length` along the direction, and does the preconditioner's forward sweep on the new
 * residual r. Returns r . z, where z is the preconditioned residual: about the error's energy. */
INLINE float8 advance(const struct poisson *poisson, float8 length)
{
    const struct poisson p = *poisson;
    float8 energy = {0};
    for (int i = 1; i <= p.count; i++) {
        p.solution[i] += length * p.direction[i];
        p.residual[i] -= length * p.image[i];
        float8 sum = add_neighbours(p.residual[i], &p.rows[i].low, p.smoothed);
        p.smoothed[i] = p.rows[i].inverse_pivot * sum;
        energy += sum * p.smoothed[i];
    }
    return energy;
}

INLINE void sweep_back(const struct poisson *poisson)
{
    const struct poisson p = *poisson;
    for (int i = p.count; i > 0; i--) {
        p.smoothed[i] +=
            p.rows[i].inverse_pivot * add_neighbours(all(-0.0F), &p.rows[i].high, p.smoothed);
    }
}

/* The next direction d, conjugate to all before it, and its image L d. Returns d . L d. */
INLINE float8 turn(const struct poisson *poisson, float8 kept)
{
    const struct poisson p = *poisson;
    float8 curvature = {0};
    for (int i = 1; i <= p.count; i++) {
        p.direction[i] = p.smoothed[i] + kept * p.direction[i];
        p.image[i] = times_row(p.rows, i, p.smoothed) + kept * p.image[i];
        curvature += p.direction[i] * p.image[i];
    }
    return curvature;
}

INLINE float8 ratio(float8 a, float8 b)
{
    return where(b > NOTHING, a / larger(b, all(NOTHING)), all(0));
}

void TWIN(poisson_solve)(struct poisson *poisson)
{
    factorise(poisson);
    for (int i = 1; i <= poisson->count; i++) {
        poisson->residual[i] -= times_row(poisson->rows, i, poisson->solution);
        poisson->direction[i] = poisson->image[i] = all(0);
    }
    float8 tolerance, length = {0}, last_energy = {0};
    memcpy(&tolerance, poisson->tolerance, sizeof tolerance);
    for (poisson->iterations = 0; poisson->iterations < MOST_ITERATIONS; poisson->iterations++) {
        float8 energy = advance(poisson, length);
        if (lane_bits(energy > tolerance) == 0) {
            break;
        }
        sweep_back(poisson);
        length = ratio(energy, turn(poisson, ratio(energy, last_energy)));
        last_energy = energy;
    }
}
