#include "physics/water/sph/recoil.h"

#include "base/maths.h"
#include "physics/water/sph/loops.h"
#include "physics/water/sph/settings.h"

/* The push is linear in the recoil until some droplet's pressure reaches or leaves zero, so
 * Newton's method needs only a few rounds. */
static const int MOST_ROUNDS = 8;
static const double CLOSE_ENOUGH = 0.05; /* the last correction, over the recoil */

/* `give` is the recoil for each unit of the blocks' push. */
static void newton_correction(const struct fluid *fluid, const double give[FREEDOMS],
                              double correction[FREEDOMS])
{
    double matrix[FREEDOMS][FREEDOMS];
    for (int row = 0; row < FREEDOMS; row++) {
        double push = 0, stiffness[FREEDOMS] = {0};
        for (int block = 0; block < fluid->blocks; block++) {
            push += fluid->sums[block].push[row];
            for (int column = 0; column < FREEDOMS; column++) {
                stiffness[column] += fluid->sums[block].stiffness[row][column];
            }
        }
        correction[row] = give[row] * push - fluid->recoil[row];
        for (int column = 0; column < FREEDOMS; column++) {
            matrix[row][column] =
                (row == column) + give[row] * square(fluid->scales.sound) * stiffness[column];
        }
    }
    linear_solve(FREEDOMS, &matrix[0][0], correction);
}

/* Twice the energy, for each kilogram of a droplet, of the spring that gives this much. */
static double stored(const double recoil[FREEDOMS], const double give[FREEDOMS])
{
    double sum = 0;
    for (int k = 0; k < FREEDOMS; k++) {
        sum += give[k] > 0 ? square(recoil[k]) / give[k] : 0;
    }
    return sum;
}

void recoil_solve(struct fluid *fluid, const struct body *shell)
{
    fluid->recoil_energy = 0;
    if (!body_is_movable(shell)) {
        return;
    }
    double lag_squared = square(RECOIL_LAG * scales_quickest_time(&fluid->scales, shell));
    double scale = lag_squared * fluid->scales.droplet_mass;
    double give[FREEDOMS] = {scale * shell->inverse_mass, scale * shell->inverse_mass,
                             scale * shell->inverse_inertia};

    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (round > 0) {
            for_each_block(fluid, fluid->loops->sum_recoil);
        }
        double correction[FREEDOMS];
        newton_correction(fluid, give, correction);
        for (int k = 0; k < FREEDOMS; k++) {
            fluid->recoil[k] += correction[k];
        }
        if (stored(correction, give) <= square(CLOSE_ENOUGH) * stored(fluid->recoil, give)) {
            break;
        }
    }
    fluid->recoil_energy = fluid->scales.droplet_mass * stored(fluid->recoil, give) / 2;
}
