/* How far eight points are from each of the vessel's walls. */
#ifndef PHYSICS_WATER_SPH_LOOPS_DISTANCE_H
#define PHYSICS_WATER_SPH_LOOPS_DISTANCE_H

#include "physics/water/sph/loops/shell.h"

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

/* The nearer of two walls. With a `blend` above zero, the distance is also shortened smoothly where
 * the two differ by less than that. One mirror then does the work of both, and no crease is left
 * for a droplet to rattle in. */
static inline struct wall_distance nearer_wall(struct wall_distance a, struct wall_distance b,
                                               float blend)
{
    lane_mask a_is_nearer = less(a.distance, b.distance);
    struct wall_distance wall = {smaller(a.distance, b.distance),
                                 choose3(a_is_nearer, a.inward, b.inward)};
    if (blend > 0) {
        lanes difference = sub(larger(a.distance, b.distance), wall.distance);
        lanes other = positive_part(sub(splat(0.5F), mul(difference, splat(0.5F / blend))));
        wall.distance = sub(wall.distance, mul(mul(other, other), splat(blend)));
        lanes3 turn = sub3(choose3(a_is_nearer, b.inward, a.inward), wall.inward);
        wall.inward = add_scaled3(wall.inward, turn, other);
    }
    return wall;
}

/* In the plane of radius (x) and height (y), for a point that is `out` and `up` from the segment's
 * lower end. The distance has no sign. */
static inline struct wall_distance one_segment(const struct wall_segment *segment, lanes out,
                                               lanes up)
{
    lanes3 along = {splat(segment->along_radius), splat(segment->along_height), splat(0)};
    lanes foot = add(mul(out, along.x), mul(up, along.y));
    foot = smaller(positive_part(foot), splat(segment->length));
    lanes x = sub(out, mul(foot, along.x)), y = sub(up, mul(foot, along.y));
    lanes distance = root(add(mul(x, x), mul(y, y)));
    lanes per_distance = divide(splat(1), larger(distance, splat(TINY_LENGTH)));
    return (struct wall_distance){distance, {mul(x, per_distance), mul(y, per_distance), splat(0)}};
}

/* Exact within `reach` of the side, and otherwise at least `reach`. */
static inline struct wall_distance side_wall(const struct walls *walls, lanes3 point, float reach,
                                             float blend)
{
    lanes depth = walls->vessel->is_box ? splat(0) : point.z;
    lanes radius = root(add(mul(point.x, point.x), mul(depth, depth)));
    struct wall_distance wall = {splat(reach), zero3()};
    lanes inside = splat(1); /* or -1 */

    for (int k = 0; k < walls->count; k++) {
        const struct wall_segment *segment = &walls->side[k];
        if (!(mask_bits(less(splat(segment->height - reach), point.y)) &
              mask_bits(less(point.y, splat(segment->top + reach))))) {
            continue;
        }
        lanes out = sub(radius, splat(segment->radius)), up = sub(point.y, splat(segment->height));
        wall = nearer_wall(one_segment(segment, out, up), wall, blend * segment->crease);

        /* Segments go up, so the last that starts below a point is the one level with it. */
        lane_mask beyond =
            less(mul(up, splat(segment->along_radius)), mul(out, splat(segment->along_height)));
        inside = choose(less(up, splat(0)), inside, choose(beyond, splat(-1), splat(1)));
    }

    lanes radial = divide(wall.inward.x, larger(radius, splat(TINY_LENGTH)));
    lanes3 away = {mul(radial, point.x), wall.inward.y, mul(radial, depth)};
    return (struct wall_distance){mul(inside, wall.distance), scale3(away, inside)};
}

#endif
