/* Grid to particle (Jiang et al., 2015, section 6): each marker takes the grid's velocity and its
 * gradient by trilinear interpolation, and moves with the flow. */
#include "physics/water/stencil.h"

/* Sums over a block, lane by lane: see struct marker_sums. */
struct running_sums {
    float8 place[2], velocity[2], spread, whirl, speed, fastest;
};

/* Sets one part of the velocity, and its gradient. Returns the travel along that axis. */
INLINE float8 interpolate(const struct grid *grid, const float *flows, struct bundle *bundle,
                          int axis, float memory)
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

/* A marker is a small blob of variance 1/6, so its gradient holds motion too. */
INLINE void add_to_sums(struct running_sums *sums, const struct bundle *bundle,
                        const float anchor[2])
{
    const float8 *v = bundle->velocity;
    float8 x = bundle->position[X] - anchor[X], y = bundle->position[Y] - anchor[Y];
    float8 strain = {0};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        const float8 *slope = bundle->gradient[axis];
        strain += slope[X] * slope[X] + slope[Y] * slope[Y] + slope[Z] * slope[Z];
    }
    sums->place[X] += x;
    sums->place[Y] += y;
    sums->velocity[X] += v[X];
    sums->velocity[Y] += v[Y];
    sums->spread += x * x + y * y + 2.0F / 6;
    sums->whirl +=
        x * v[Y] - y * v[X] + (bundle->gradient[Y][X] - bundle->gradient[X][Y]) * (1.0F / 6);
    sums->speed += v[X] * v[X] + v[Y] * v[Y] + v[Z] * v[Z] + strain * (1.0F / 6);
}

static struct marker_sums close_sums(const struct running_sums *sums, struct twist on_wall)
{
    struct marker_sums total = {
        .place = {lane_sum(sums->place[X]), lane_sum(sums->place[Y])},
        .velocity = {lane_sum(sums->velocity[X]), lane_sum(sums->velocity[Y])},
        .spread = lane_sum(sums->spread),
        .whirl = lane_sum(sums->whirl),
        .speed = lane_sum(sums->speed),
        .on_wall = on_wall,
    };
    for (int lane = 0; lane < WIDTH; lane++) {
        total.fastest = sums->fastest[lane] > total.fastest ? sums->fastest[lane] : total.fastest;
    }
    return total;
}

void TWIN(grid_to_markers)(struct grid_water *water, int n)
{
    const struct grid grid = water->grid;
    const struct vessel *vessel = grid.vessel;
    const struct water_step *step = &water->step;
    const float cos = (float)step->turn.cos, sin = (float)step->turn.sin;
    const float top = (float)(grid.base.y + vessel->height / grid.spacing - WALL_MARGIN);
    const float depth =
        vessel->is_box ? (float)(vessel->half_depth / grid.spacing - WALL_MARGIN) : INFINITY;

    struct running_sums sums = {0};
    struct twist on_wall = {{0, 0}, 0};
    struct block block = block_of(water, n);
    for (struct bundle *bundle = block.first; bundle < block.end; bundle++) {
        fetch_ahead(water, bundle);
        float8 travel[AXES], from[AXES];
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            travel[axis] = interpolate(&grid, water->faces[axis].flows, bundle, axis, step->memory);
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
            wall_confine(water, bundle, lane, old, &on_wall);
        }
        add_to_sums(&sums, bundle, step->anchor);
        sums.fastest = larger(travel[X] * travel[X] + travel[Y] * travel[Y] + travel[Z] * travel[Z],
                              sums.fastest);
    }
    water->block_sums[n] = close_sums(&sums, on_wall);
}
