/* Particle to grid (Jiang et al., 2015, section 6). Each marker spreads its mass over the eight
 * nearest nodes with trilinear weights. With the mass goes the velocity that the marker's own
 * gradient predicts at that node, v + C (x_node - x): that is what keeps swirls alive. */
#include "physics/water/stencil.h"

INLINE float8 weight(float8 share, int node)
{
    return node == 0 ? 1 - share : share;
}

/* Viscosity. A marker's gradient C moves momentum between nodes just as a stress of C h^2 / 6 dt
 * would, since h^2 / 6 is the variance of its weights. So Newton's stress, nu (C + C'), is applied
 * by taking the share 6 nu dt / h^2 of C + C' off C. A rigid rotation has C + C' = 0. */
INLINE float8 less_stress(const float8 gradient[AXES][AXES], int a, int b, float share)
{
    return gradient[a][b] - share * (gradient[a][b] + gradient[b][a]);
}

INLINE void deposit_momentum(struct grid_water *water, struct block block, int axis)
{
    const struct grid grid = water->grid;
    const float mass = water->marker_volume, viscous = water->step.viscous;
    float *deposits = water->faces[axis].deposits;
    for (const struct bundle *bundle = block.first; bundle < block.end; bundle++) {
        if (axis < water->threads) { /* the first pass of this thread */
            fetch_ahead(water, bundle);
        }
        struct stencil stencil = stencil_of(&grid, bundle->position, axis, 2);
        const float8 *share = stencil.share;
        float8 slope[AXES];
        UNROLL
        for (int b = 0; b < AXES; b++) {
            slope[b] = less_stress(bundle->gradient, axis, b, viscous);
        }
        float8 at_first = bundle->velocity[axis] - slope[X] * share[X] - slope[Y] * share[Y] -
                          slope[Z] * share[Z];
        /* The two nodes along z lie side by side in memory, and are served together. */
        UNROLL
        for (int corner = 0; corner < 4; corner++) {
            int i = corner % 2, j = corner / 2;
            float8 both = mass * weight(share[X], i) * weight(share[Y], j);
            float8 far = both * share[Z], near = both - far;
            float8 velocity = i ? at_first + slope[X] : at_first;
            velocity = j ? velocity + slope[Y] : velocity;
            const float8 four[] = {near, near * velocity, far, far * (velocity + slope[Z])};
            int offset = 2 * (i * grid.stride[X] + j * grid.stride[Y]);
            scatter_fours(deposits + offset, stencil.first, four);
        }
    }
}

INLINE void add_two(float *onto, float first, float second)
{
    float __attribute__((vector_size(8))) sum;
    memcpy(&sum, onto, sizeof sum);
    sum += (__typeof__(sum)){first, second};
    memcpy(onto, &sum, sizeof sum);
}

static void deposit_volume(struct grid_water *water, struct block block)
{
    const struct grid grid = water->grid;
    const float volume = water->marker_volume;
    float *volumes = water->volumes;
    for (const struct bundle *bundle = block.first; bundle < block.end; bundle++) {
        struct stencil stencil = stencil_of(&grid, bundle->position, CENTRES, 1);
        const float8 *share = stencil.share;
        UNROLL
        for (int j = 0; j < 2; j++) {
            float8 all_four = volume * weight(share[Y], j);
            float8 right = all_four * share[X], left = all_four - right;
            const float8 four[] = {left - left * share[Z], left * share[Z],
                                   right - right * share[Z], right * share[Z]};
            float4 of_lane[WIDTH];
            transpose_fours(four, of_lane);
            UNROLL
            for (int lane = 0; lane < WIDTH; lane++) {
                float *at = volumes + stencil.first[lane] + j * grid.stride[Y];
                add_two(at, of_lane[lane][0], of_lane[lane][1]);
                add_two(at + grid.stride[X], of_lane[lane][2], of_lane[lane][3]);
            }
        }
    }
}

/* Each thread serves lattices of its own, so every node is summed in the markers' order. */
void TWIN(markers_to_grid)(struct grid_water *water, int thread)
{
    int threads = water->threads;
    for (int n = 0; n < water->block_count; n++) {
        struct block block = block_of(water, n);
        if (X % threads == thread) {
            deposit_momentum(water, block, X);
        }
        if (Y % threads == thread) {
            deposit_momentum(water, block, Y);
        }
        if (Z % threads == thread) {
            deposit_momentum(water, block, Z);
        }
        if (CENTRES % threads == thread) {
            deposit_volume(water, block);
        }
    }
}
