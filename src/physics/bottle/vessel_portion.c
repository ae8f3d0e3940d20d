/* The part of a tilted vessel that lies under a level surface: what it displaces in a pool, and
 * where its own water would come to rest. */
#include "base/quadrature.h"
#include "physics/bottle/vessel.h"

struct surface_plane {
    vec2 up;
    double level;
};

struct portion_sum {
    double volume;
    vec2 moment;
};

/* Each slice across the axis is a disc, cut by a chord. */
static void add_discs(struct portion_sum *sum, vec2 from, vec2 to, struct surface_plane plane)
{
    vec2 uphill = {copysign(1, plane.up.x), 0};
    for (int k = 0; k < GAUSS_POINTS; k++) {
        vec2 rim = vec2_between(from, to, GAUSS_NODE[k]);
        double chord = (plane.level - rim.y * plane.up.y) / fmax(fabs(plane.up.x), 1e-12);
        struct area_moments wet = circle_moments_below(rim.x, uphill, chord);
        double volume = wet.area * GAUSS_WEIGHT[k] * (to.y - from.y);
        sum->volume += volume;
        sum->moment = vec2_add_scaled(sum->moment, (vec2){wet.centroid.x, rim.y}, volume);
    }
}

/* How far along a piece of wall the surface crosses it, on one side of the axis; else 0. */
static double crossing(vec2 from, vec2 to, double side, struct surface_plane plane)
{
    vec2 up = {side * plane.up.x, plane.up.y};
    double from_depth = plane.level - vec2_dot(from, up);
    double to_depth = plane.level - vec2_dot(to, up);
    return from_depth * to_depth < 0 ? from_depth / (from_depth - to_depth) : 0;
}

struct portion vessel_portion_below(const struct vessel *vessel, vec2 up, double level)
{
    if (vessel->is_box) {
        vec2 outline[MAX_VERTICES];
        int count = vessel_outline(vessel, outline);
        struct area_moments face = polygon_moments_below(outline, count, up, level);
        return (struct portion){2 * vessel->half_depth * face.area, face.centroid};
    }

    /* Each cone is summed in three parts, dry, partly wet and wet, so that each is smooth. */
    struct surface_plane plane = {up, level};
    struct portion_sum sum = {0};
    for (int i = 1; i < vessel->profile.count; i++) {
        vec2 from = vessel->profile.at[i - 1];
        vec2 to = vessel->profile.at[i];
        double left = crossing(from, to, -1, plane);
        double right = crossing(from, to, 1, plane);
        vec2 cuts[] = {from, vec2_between(from, to, fmin(left, right)),
                       vec2_between(from, to, fmax(left, right)), to};
        for (int part = 1; part < COUNT_OF(cuts); part++) {
            if (cuts[part].y > cuts[part - 1].y) {
                add_discs(&sum, cuts[part - 1], cuts[part], plane);
            }
        }
    }
    if (!(sum.volume > 0)) {
        return (struct portion){0};
    }
    return (struct portion){sum.volume, vec2_scale(sum.moment, 1 / sum.volume)};
}
