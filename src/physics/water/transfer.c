/* Between the markers and the grid (Jiang et al., 2015, section 6). Both transfers use trilinear
 * weights, on the eight nodes of one lattice that surround a marker. */
#include "physics/water/water.h"

static const double FADING_TIME = 0.2; /* in grid times: see transfer_to_grid() */

struct stencil {
    int first[WIDTH];   /* the lowest node, times the floats in a node */
    float8 share[AXES]; /* of the way from that node to the next, along each axis */
};

/* Faces lie at whole numbers along their own axis, and at halves along the others. Within half a
 * cell of the mirror a node and its image are equal, so the one node takes all the weight. */
INLINE struct stencil stencil_of(const struct grid *grid, const float8 position[AXES], int lattice,
                                 int floats)
{
    struct stencil stencil;
    int8 first = {0};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        float8 place = axis == lattice ? position[axis] : position[axis] - 0.5F;
        if (axis == Z && lattice != Z) {
            place = larger(place, all(0));
        }
        int8 node = whole_part(place);
        stencil.share[axis] = place - as_float(node);
        first += node * (axis == Z ? floats : floats * grid->stride[axis]);
    }
    memcpy(stencil.first, &first, sizeof first);
    return stencil;
}

/* Many markers outgrow the processor's near cache. This asks for a bundle before it is needed. */
INLINE void fetch_ahead(const struct water *water, const struct bundle *bundle)
{
    const int ahead = 8; /* bundles */
    if (water->bundles + water->bundle_count - bundle > ahead) {
        UNROLL
        for (size_t byte = 0; byte < sizeof *bundle; byte += CACHE_LINE) {
            __builtin_prefetch((const char *)(bundle + ahead) + byte);
        }
    }
}

/* Particle to grid. Each marker spreads its mass over the eight
 * nearest nodes with trilinear weights. With the mass goes the velocity that the marker's own
 * gradient predicts at that node, v + C (x_node - x): that is what keeps swirls alive. */

INLINE float8 weight(float8 share, int node)
{
    return node == 0 ? 1 - share : share;
}

/* Viscosity. A marker's gradient C moves momentum between nodes just as a stress of C h^2 / 6 dt
 * would, since h^2 / 6 is the variance of its weights. So Newton's stress, nu (C + C'), is applied
 * by taking the share 6 nu dt / h^2 of C + C' off C. A rigid rotation has C + C' = 0. */
INLINE void deposit_momentum(struct water *water, struct block block, int axis)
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
            slope[b] = bundle->gradient[axis][b] -
                       viscous * (bundle->gradient[axis][b] + bundle->gradient[b][axis]);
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

static void deposit_volume(struct water *water, struct block block)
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
static void deposit(struct water *water, int thread)
{
    int threads = water->threads;
    for (int n = 0; n < water->block_count; n++) {
        struct block block = block_of(water, n);
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            if (axis % threads == thread) {
                deposit_momentum(water, block, axis);
            }
        }
        if (CENTRES % threads == thread) {
            deposit_volume(water, block);
        }
    }
}

/* Each pass through the grid smooths away what is finer than a cell, so short steps would make the
 * water thick. Markers therefore keep a share of what the grid cannot hold (FLIP; Brackbill and
 * Ruppel, 1986), such that it fades in a set time whatever the step. They keep that share of their
 * gradients too, or angular momentum would not be conserved. */
void transfer_to_grid(struct water *water)
{
    struct water_step *step = &water->step;
    double h = water->grid.spacing;
    double fading = fmin(FADING_TIME * grid_time(water), square(h) / (32 * water->viscosity));
    fading = fmax(fading, step->dt);
    step->memory = (float)(1 - step->dt / fading);
    step->viscous =
        step->dt > 0 && !step->is_thick ? (float)(6 * water->viscosity * fading / square(h)) : 0;
    in_parallel(water, deposit, water->threads);
}

/* Grid to particle: each marker takes the grid's velocity and its
 * gradient by trilinear interpolation, and moves with the flow. */

/* Sets one part of the velocity, and its gradient. Returns the travel along that axis.
 * The gradient holds energy too: its square, times the variance of the marker's weights. */
INLINE float8 interpolate(const struct grid *grid, const float *flows, struct bundle *bundle,
                          int axis, float memory, float8 *squares)
{
    struct stencil stencil = stencil_of(grid, bundle->position, axis, 2);
    const float8 *share = stencil.share;

    /* First along z, on each of the four edges around the marker. */
    float8 velocity[4], slope[4], travel[4];
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        float8 four[4];
        int offset = corner % 2 * grid->stride[X] + corner / 2 * grid->stride[Y];
        gather_fours(flows + 2 * offset, stencil.first, four);
        slope[corner] = four[2] - four[0];
        velocity[corner] = four[0] + share[Z] * slope[corner];
        travel[corner] = lerp(four[1], four[3], share[Z]);
    }
    float8 low = lerp(velocity[0], velocity[1], share[X]);
    float8 high = lerp(velocity[2], velocity[3], share[X]);
    float8 along_z =
        lerp(lerp(slope[0], slope[1], share[X]), lerp(slope[2], slope[3], share[X]), share[Y]);
    float8 along_x = lerp(velocity[1] - velocity[0], velocity[3] - velocity[2], share[Y]);
    float8 *gradient = bundle->gradient[axis];
    bundle->velocity[axis] = memory * bundle->velocity[axis] + lerp(low, high, share[Y]);
    gradient[X] = memory * gradient[X] + along_x;
    gradient[Y] = memory * gradient[Y] + (high - low);
    gradient[Z] = where(share[Z] > 0, memory * gradient[Z] + along_z, all(0));
    UNROLL
    for (int b = 0; b < AXES; b++) {
        *squares += gradient[b] * gradient[b] * (share[b] - share[b] * share[b]);
    }
    return lerp(lerp(travel[0], travel[1], share[X]), lerp(travel[2], travel[3], share[X]),
                share[Y]);
}

/* From the bottle's axes at the start of the step to those at its end. */
INLINE void turn_back(float8 vector[AXES], float cos, float sin)
{
    float8 x = vector[X], y = vector[Y];
    vector[X] = cos * x + sin * y;
    vector[Y] = cos * y - sin * x;
}

/* A quick test, which few markers fail. The others go to walls.c one by one. */
INLINE int8 is_surely_inside(const struct grid *grid, const float8 position[AXES], float top,
                             float depth)
{
    float floor = (float)(grid->base.y + WALL_MARGIN);
    int8 in_height = (position[Y] > floor) & (position[Y] < top);
    int8 slice = whole_part(where(in_height, position[Y] * (float)SLICES_A_CELL, all(0)));
    const float *safe = grid->safe_radius;
    float8 radius = {safe[slice[0]], safe[slice[1]], safe[slice[2]], safe[slice[3]],
                     safe[slice[4]], safe[slice[5]], safe[slice[6]], safe[slice[7]]};
    float8 x = position[X] - (float)grid->base.x;
    float8 z = grid->vessel->is_box ? all(0) : position[Z];
    return in_height & (x * x + z * z < radius * radius) & (position[Z] < depth);
}

/* A marker is a small blob of mean variance 1/6, so its gradient holds angular momentum too. */
INLINE void add_to_sums(struct block_sums *sums, const struct bundle *bundle, const float anchor[2])
{
    const float8 *v = bundle->velocity;
    float8 x = bundle->position[X] - anchor[X], y = bundle->position[Y] - anchor[Y];
    sums->place[X] += x;
    sums->place[Y] += y;
    sums->velocity[X] += v[X];
    sums->velocity[Y] += v[Y];
    sums->spread += x * x + y * y + 2.0F / 6;
    sums->angular_momentum +=
        x * v[Y] - y * v[X] + (bundle->gradient[Y][X] - bundle->gradient[X][Y]) * (1.0F / 6);
    sums->speed += v[X] * v[X] + v[Y] * v[Y] + v[Z] * v[Z];
}

static void advect_block(struct water *water, int n)
{
    const struct grid grid = water->grid;
    const struct vessel *vessel = grid.vessel;
    const struct water_step *step = &water->step;
    const float cos = (float)step->turn.cos, sin = (float)step->turn.sin;
    const float top = (float)(grid.base.y + vessel->height / grid.spacing - WALL_MARGIN);
    const float depth =
        vessel->is_box ? (float)(vessel->half_depth / grid.spacing - WALL_MARGIN) : INFINITY;

    struct block_sums sums = {0};
    struct block block = block_of(water, n);
    for (struct bundle *bundle = block.first; bundle < block.end; bundle++) {
        fetch_ahead(water, bundle);
        float8 travel[AXES], from[AXES];
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            travel[axis] = interpolate(&grid, water->faces[axis].flows, bundle, axis, step->memory,
                                       &sums.speed);
        }
        turn_back(travel, cos, sin);
        turn_back(bundle->velocity, cos, sin);
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            from[axis] = bundle->position[axis];
            bundle->position[axis] += travel[axis];
        }
        bundle->position[Z] = larger(bundle->position[Z], -bundle->position[Z]); /* its image */

        int doubtful = lane_bits(~is_surely_inside(&grid, bundle->position, top, depth));
        for (; doubtful != 0; doubtful &= doubtful - 1) {
            int lane = __builtin_ctz((unsigned)doubtful);
            vec3 old = {from[X][lane], from[Y][lane], from[Z][lane]};
            wall_confine(water, bundle, lane, old, &sums.on_wall);
        }
        add_to_sums(&sums, bundle, step->anchor);
        float8 squared = travel[X] * travel[X] + travel[Y] * travel[Y] + travel[Z] * travel[Z];
        sums.travel += squared;
        sums.fastest = larger(squared, sums.fastest);
    }
    water->block_sums[n] = sums;
}

static void add_up_blocks(struct water *water)
{
    double share = 1.0 / (WIDTH * water->bundle_count);
    struct marker_sums mean = {0};
    for (int block = 0; block < water->block_count; block++) {
        const struct block_sums *sums = &water->block_sums[block];
        vec2 place = {lane_sum(sums->place[X]), lane_sum(sums->place[Y])};
        vec2 velocity = {lane_sum(sums->velocity[X]), lane_sum(sums->velocity[Y])};
        mean.place = vec2_add_scaled(mean.place, place, share);
        mean.velocity = vec2_add_scaled(mean.velocity, velocity, share);
        mean.spread += share * lane_sum(sums->spread);
        mean.angular_momentum += share * lane_sum(sums->angular_momentum);
        mean.speed += share * lane_sum(sums->speed);
        mean.stirring += share * lane_sum(sums->travel);
        for (int lane = 0; lane < WIDTH; lane++) {
            /* Not fmax: gcc 12 for aarch64 crashes when it makes vectors of that. */
            mean.fastest = sums->fastest[lane] > mean.fastest ? sums->fastest[lane] : mean.fastest;
        }
        mean.on_wall = twist_add_scaled(mean.on_wall, sums->on_wall, share);
    }
    double dt = water->step.dt;
    mean.fastest = dt > 0 ? sqrt(mean.fastest) / dt : water->sums.fastest;
    mean.stirring = dt > 0 ? mean.stirring / square(dt) : water->sums.stirring;
    water->sums = mean;
}

void advect_markers(struct water *water)
{
    in_parallel(water, advect_block, water->block_count);
    add_up_blocks(water);
    water->spin = 0;
}
