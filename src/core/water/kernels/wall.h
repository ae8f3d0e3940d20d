/* What the walls do to the droplets near them.
 *
 * A droplet by a wall lacks the neighbours that would lie behind it. The wall makes up their
 * `share` of its density, so pressing a droplet to the wall raises its pressure, and the pressure
 * pushes it back down the slope of that share. */
#ifndef CORE_WATER_KERNELS_WALL_H
#define CORE_WATER_KERNELS_WALL_H

#include "core/water/kernels/shell.h"
#include "core/water/settings.h"

/* One wall, seen from eight points in the vessel's frame. */
struct wall_distance {
    lanes distance; /* negative outside */
    lanes3 outward;
};

static const float TINY_LENGTH = 1e-12F; /* keeps 0 / 0 away */

/* The nearer of two parallel walls, at `low` and `high`. Sets *outward to -1 or 1. */
static inline lanes between_planes(lanes coordinate, double low, double high, lanes *outward)
{
    lanes to_low = sub(coordinate, every(low)), to_high = sub(every(high), coordinate);
    *outward = choose(less(to_low, to_high), splat(-1), splat(1));
    return smaller(to_low, to_high);
}

static inline struct wall_distance floor_or_lid(const struct walls *walls, lanes3 point)
{
    struct wall_distance wall = {.outward = zero3()};
    wall.distance = between_planes(point.y, 0, walls->vessel->height, &wall.outward.y);
    return wall;
}

static inline struct wall_distance front_or_back(const struct walls *walls, lanes3 point)
{
    double half_depth = walls->vessel->half_depth;
    struct wall_distance wall = {.outward = zero3()};
    wall.distance = between_planes(point.z, -half_depth, half_depth, &wall.outward.z);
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
    lanes per_distance = divide(inside, larger(distance, splat(TINY_LENGTH)));
    lanes radial = divide(mul(gap_radius, per_distance), larger(radius, splat(TINY_LENGTH)));
    return (struct wall_distance){
        mul(inside, distance),
        {mul(radial, point.x), mul(gap_height, per_distance), mul(radial, depth)},
    };
}

KERNEL find_clearance(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const struct walls *walls = &fluid->walls;
    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    struct span span = block_span(block, droplets->slots);
    float margin = (float)(WALL_MARGIN * fluid->scales.spacing);
    unsigned at_wall = 0;
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 point = in_vessel_frame(&shell, arm_to(&shell, droplets, i));
        lanes clearance = smaller(side_wall(walls, point, 2 * margin).distance,
                                  floor_or_lid(walls, point).distance);
        if (walls->vessel->is_box) {
            clearance = smaller(clearance, front_or_back(walls, point).distance);
        }
        store(droplets->clearance + i, clearance);
        at_wall |= mask_bits(less(clearance, mul(splat(margin), load(droplets->present + i))));
    }
    fluid->sums[block].at_wall = at_wall != 0;
}

/* Of all the walls together. */
struct wall_effect {
    lanes share;
    lanes3 slope; /* the gradient of `share`, 1/m */
    lanes grip;   /* wetted area per volume, over the distance to it, 1/m^2 */
};

/* The share grows as the square of the way in from `reach`. */
struct wall_profile {
    lanes reach, margin, steepness;
};

/* Where walls meet, each takes its share of what the others leave. */
static inline void add_wall(struct wall_effect *effect, struct wall_distance wall,
                            const struct wall_profile *profile)
{
    lanes way_in = positive_part(sub(profile->reach, wall.distance));
    /* Within the margin the slope grows no more, so that the stable step stays long. */
    lanes bending = smaller(way_in, sub(profile->reach, profile->margin));
    lanes half_slope = mul(profile->steepness, bending);
    lanes slope = add(half_slope, half_slope);
    lanes share = mul(half_slope, sub(add(way_in, way_in), bending));

    lanes left = sub(splat(1), effect->share);
    effect->slope =
        add_scaled3(scale3(effect->slope, sub(splat(1), share)), wall.outward, mul(left, slope));
    effect->share = add(effect->share, mul(left, share));
    effect->grip = add(effect->grip, divide(slope, larger(wall.distance, profile->margin)));
}

/* Sets the walls' part of each droplet's density and swelling, and their friction. */
static inline void feel_walls(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const struct walls *walls = &fluid->walls;
    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    struct span span = block_span(block, droplets->slots);
    double spacing = fluid->scales.spacing;
    float reach = (float)(WALL_REACH * spacing);
    struct wall_profile profile = {splat(reach), every(WALL_MARGIN * spacing),
                                   every(WALL_SHARE / square((WALL_REACH - 0.5) * spacing))};
    lanes viscosity = every(fluid->scales.wall_viscosity);
    lanes drag_x = splat(0), drag_y = splat(0), drag_torque = splat(0);

    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 arm = arm_to(&shell, droplets, i), point = in_vessel_frame(&shell, arm);
        struct wall_effect effect = {splat(0), zero3(), splat(0)};
        add_wall(&effect, side_wall(walls, point, reach), &profile);
        add_wall(&effect, floor_or_lid(walls, point), &profile);
        if (walls->vessel->is_box) {
            add_wall(&effect, front_or_back(walls, point), &profile);
        }
        lanes present = load(droplets->present + i);
        lanes3 slope = scale3(rotate3(effect.slope, shell.cosine, shell.sine), present);
        lanes3 slip = slip_of(&shell, droplets, i);
        store(droplets->density + i, mul(effect.share, present));
        store(droplets->swelling + i, dot3(slope, slip));
        store3(droplets->wall_slope, i, slope);
        store(droplets->wall_lever + i, cross_z(arm, slope));

        /* No slip: the shear stress is viscosity times slip over distance. */
        lanes3 drag = scale3(slip, mul(viscosity, effect.grip));
        store3(droplets->by_wall, i, sub3(zero3(), drag));
        drag_x = add(drag_x, drag.x);
        drag_y = add(drag_y, drag.y);
        drag_torque = add(drag_torque, cross_z(arm, drag));
    }
    float *friction = fluid->sums[block].friction;
    friction[ALONG_X] = total(drag_x);
    friction[ALONG_Y] = total(drag_y);
    friction[ABOUT_Z] = total(drag_torque);
}

#endif
