/* Each droplet's clearance from the walls, and the friction that they give it. */
#ifndef PHYSICS_WATER_SPH_LOOPS_WALL_H
#define PHYSICS_WATER_SPH_LOOPS_WALL_H

#include "physics/water/sph/loops/distance.h"
#include "physics/water/sph/settings.h"

/* Of the eight droplets from slot `first`, along the world's axes. Exact within `reach`. */
static inline struct wall_distance all_walls(const struct fluid *fluid,
                                             const struct shell_lanes *shell, int first,
                                             float reach, float blend)
{
    const struct walls *walls = &fluid->walls;
    lanes3 point = in_vessel_frame(shell, arm_to(shell, &fluid->droplets, first));
    struct wall_distance wall =
        nearer_wall(side_wall(walls, point, reach, blend), floor_or_lid(walls, point), blend);
    if (walls->vessel->is_box) {
        wall = nearer_wall(wall, front_or_back(walls, point), blend);
    }
    lane_mask present = less(splat(0), fetch(fluid->droplets.present + first));
    wall.distance = choose(present, wall.distance, splat(reach));
    wall.inward = rotate3(wall.inward, shell->cosine, shell->sine);
    return wall;
}

/* For confine.c, with sharp corners. */
LOOP find_clearance(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    struct span span = block_span(block, droplets->slots);
    float reach = (float)(2 * WALL_MARGIN * fluid->scales.spacing);
    lanes least = splat(reach);
    for (int i = span.first; i < span.end; i += LANES) {
        struct wall_distance wall = all_walls(fluid, &shell, i, reach, 0);
        store(droplets->clearance + i, wall.distance);
        store3(droplets->inward, i, wall.inward);
        least = smaller(wall.distance, least);
    }
    fluid->sums[block].clearance = -largest(sub(splat(0), least));
}

/* No slip: the shear stress is viscosity times slip over clearance. It is shared among the droplets
 * within one spacing, the nearer taking more. */
static inline lanes3 wall_friction(const struct scales *scales, lanes clearance, lanes3 slip)
{
    lanes spacing = every(scales->spacing);
    lanes share = positive_part(sub(spacing, clearance));
    lanes grip = divide(share, larger(clearance, mul(splat(0.25F), spacing)));
    return scale3(slip, mul(grip, every(-2 * scales->wall_viscosity / square(scales->spacing))));
}

/* A droplet's image does not push it once it is on the wall itself, so the wall adds a density of
 * its own: a parabola from nothing at CUSHION, going on as a straight line beyond the wall. */
static inline void feel_cushion(const struct droplets *droplets, int first, lanes distance,
                                double spacing)
{
    lanes way_in = positive_part(sub(splat(1), mul(distance, every(1 / (CUSHION * spacing)))));
    lanes bend = smaller(way_in, splat(1));
    lanes parabola = mul(bend, sub(add(way_in, way_in), bend));
    store(droplets->density + first, mul(parabola, every(CUSHION_SHARE)));
    store(droplets->cushion + first, mul(bend, every(2 * CUSHION_SHARE / (CUSHION * spacing))));
}

/* Also puts positions and clearances where neighbours read them. */
LOOP feel_walls(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const struct scales scales = fluid->scales;
    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    struct span span = block_span(block, droplets->slots);
    float blend = (float)(CORNER * scales.spacing);
    lanes per_support = every(1 / scales.support), fastest = splat(0);
    for (int i = span.first; i < span.end; i += LANES) {
        struct wall_distance wall = all_walls(fluid, &shell, i, (float)scales.support, blend);
        lanes clearance = positive_part(wall.distance);
        store(droplets->clearance + i, clearance);
        store3(droplets->inward, i, wall.inward);
        feel_cushion(droplets, i, wall.distance, scales.spacing);
        lanes3 slip = slip_of(&shell, droplets, i);
        store3(droplets->by_wall, i, wall_friction(&scales, clearance, slip));
        fastest = larger(dot3(slip, slip), fastest);

        lanes3 place = scale3(fetch3(droplets->position, i), per_support);
        store_quads(droplets->place_quads + QUAD * i, place.x, place.y, place.z,
                    mul(clearance, per_support));
    }
    fluid->sums[block].speed_squared = largest(fastest);
}

#endif
