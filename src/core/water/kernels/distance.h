/* How far eight points are from each of the vessel's walls. */
#ifndef CORE_WATER_KERNELS_DISTANCE_H
#define CORE_WATER_KERNELS_DISTANCE_H

#include "core/water/kernels/shell.h"

/* One wall, seen from eight points in the vessel's frame. */
struct wall_distance {
    lanes distance; /* negative outside */
    lanes3 inward;
};

static const float TINY_LENGTH = 1e-12F; /* keeps 0 / 0 away */

/* The nearer of two parallel walls, at `low` and `high`. Sets *inward to -1 or 1. */
static inline lanes between_planes(lanes coordinate, double low, double high, lanes *inward)
{
    lanes to_low = sub(coordinate, every(low)), to_high = sub(every(high), coordinate);
    *inward = choose(less(to_low, to_high), splat(1), splat(-1));
    return smaller(to_low, to_high);
}

static inline struct wall_distance floor_or_lid(const struct walls *walls, lanes3 point)
{
    struct wall_distance wall = {.inward = zero3()};
    wall.distance = between_planes(point.y, 0, walls->vessel->height, &wall.inward.y);
    return wall;
}

static inline struct wall_distance front_or_back(const struct walls *walls, lanes3 point)
{
    double half_depth = walls->vessel->half_depth;
    struct wall_distance wall = {.inward = zero3()};
    wall.distance = between_planes(point.z, -half_depth, half_depth, &wall.inward.z);
    return wall;
}

/* Exact within `reach` of the side, and otherwise at least `reach`. */
static inline struct wall_distance side_wall(const struct walls *walls, lanes3 point, float reach)
{
    lanes depth = walls->vessel->is_box ? splat(0) : point.z;
    lanes radius = root(add(mul(point.x, point.x), mul(depth, depth)));
    lanes nearest = splat(reach * reach), gap_radius = splat(0), gap_height = splat(0);
    lanes inside = splat(1); /* or -1 */

    for (int k = 0; k < walls->count; k++) {
        const struct wall_segment *segment = &walls->side[k];
        if (!(mask_bits(less(splat(segment->height - reach), point.y)) &
              mask_bits(less(point.y, splat(segment->top + reach))))) {
            continue;
        }
        lanes along_radius = splat(segment->along_radius),
              along_height = splat(segment->along_height);
        lanes out = sub(radius, splat(segment->radius)), up = sub(point.y, splat(segment->height));
        lanes foot = add(mul(out, along_radius), mul(up, along_height));
        foot = smaller(positive_part(foot), splat(segment->length));
        lanes to_radius = sub(mul(foot, along_radius), out),
              to_height = sub(mul(foot, along_height), up);
        lanes squared = add(mul(to_radius, to_radius), mul(to_height, to_height));

        lane_mask nearer = less(squared, nearest);
        gap_radius = choose(nearer, to_radius, gap_radius);
        gap_height = choose(nearer, to_height, gap_height);
        nearest = smaller(squared, nearest);

        /* Segments go up, so the last that starts below a point is the one level with it. */
        lane_mask beyond = less(mul(up, along_radius), mul(out, along_height));
        inside = choose(less(up, splat(0)), inside, choose(beyond, splat(-1), splat(1)));
    }

    lanes distance = root(nearest);
    lanes per_distance = divide(sub(splat(0), inside), larger(distance, splat(TINY_LENGTH)));
    lanes radial = divide(mul(gap_radius, per_distance), larger(radius, splat(TINY_LENGTH)));
    return (struct wall_distance){
        mul(inside, distance),
        {mul(radial, point.x), mul(gap_height, per_distance), mul(radial, depth)},
    };
}

#endif
