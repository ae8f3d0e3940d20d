/* A vessel's volumes, centres of mass and inertias, summed over thin slices across its axis. */
#include "base/quadrature.h"
#include "physics/bottle/vessel.h"

struct slice_sum {
    double amount; /* of volume or area */
    double first;  /* times y */
    double second; /* times x^2 + y^2 */
};

/* `spread` is the slice's mean of x^2. */
static void add_slice(struct slice_sum *sum, double amount, double height, double spread)
{
    sum->amount += amount;
    sum->first += amount * height;
    sum->second += amount * (square(height) + spread);
}

/* A disc, or a box's rectangle, at (radius, height). */
static void add_plate(struct slice_sum *sum, const struct vessel *vessel, vec2 rim, double weight)
{
    if (vessel->is_box) {
        add_slice(sum, weight * 4 * rim.x * vessel->half_depth, rim.y, square(rim.x) / 3);
    } else {
        add_slice(sum, weight * PI * square(rim.x), rim.y, square(rim.x) / 4);
    }
}

/* The edge of that plate. */
static void add_hoop(struct slice_sum *sum, const struct vessel *vessel, vec2 rim, double weight)
{
    if (vessel->is_box) {
        add_slice(sum, weight * 4 * vessel->half_depth, rim.y, square(rim.x));
        add_slice(sum, weight * 4 * rim.x, rim.y, square(rim.x) / 3);
    } else {
        add_slice(sum, weight * 2 * PI * rim.x, rim.y, square(rim.x) / 2);
    }
}

static struct axial_moments moments_of(struct slice_sum sum)
{
    if (!(sum.amount > 0)) {
        return (struct axial_moments){0};
    }
    double centre = sum.first / sum.amount;
    return (struct axial_moments){centre, sum.second / sum.amount - square(centre)};
}

static struct slice_sum solid_below(const struct vessel *vessel, double level)
{
    struct slice_sum sum = {0};
    const vec2 *at = vessel->profile.at;
    for (int i = 1; i < vessel->profile.count && at[i - 1].y < level; i++) {
        vec2 top = at[i];
        if (top.y > level) {
            top = vec2_between(at[i - 1], top, (level - at[i - 1].y) / (top.y - at[i - 1].y));
        }
        for (int k = 0; k < GAUSS_POINTS; k++) {
            add_plate(&sum, vessel, vec2_between(at[i - 1], top, GAUSS_NODE[k]),
                      GAUSS_WEIGHT[k] * (top.y - at[i - 1].y));
        }
    }
    return sum;
}

double vessel_volume_below(const struct vessel *vessel, double level)
{
    return solid_below(vessel, level).amount;
}

double vessel_level(const struct vessel *vessel, double volume)
{
    double low = 0;
    double high = vessel->height;
    for (int halving = 0; halving < 52; halving++) {
        double middle = (low + high) / 2;
        *(vessel_volume_below(vessel, middle) < volume ? &low : &high) = middle;
    }
    return volume > 0 ? high : 0;
}

struct axial_moments vessel_solid_moments(const struct vessel *vessel, double level)
{
    return moments_of(solid_below(vessel, level));
}

/* The lid, and the side from `level` up. */
static void add_wall(struct slice_sum *sum, const struct vessel *vessel, double level)
{
    const vec2 *at = vessel->profile.at;
    add_plate(sum, vessel, at[vessel->profile.count - 1], 1);
    for (int i = 1; i < vessel->profile.count; i++) {
        if (at[i].y < level) {
            continue;
        }
        vec2 low = at[i - 1];
        if (low.y < level) {
            low = vec2_between(low, at[i], (level - low.y) / (at[i].y - low.y));
        }
        double slant = vec2_length(vec2_sub(at[i], low));
        for (int k = 0; k < GAUSS_POINTS; k++) {
            add_hoop(sum, vessel, vec2_between(low, at[i], GAUSS_NODE[k]), GAUSS_WEIGHT[k] * slant);
        }
    }
}

struct axial_moments vessel_shell_moments(const struct vessel *vessel)
{
    struct slice_sum sum = {0};
    add_plate(&sum, vessel, vessel->profile.at[0], 1);
    add_wall(&sum, vessel, 0);
    return moments_of(sum);
}

struct axial_moments vessel_neck_moments(const struct vessel *vessel)
{
    struct slice_sum sum = {0};
    add_wall(&sum, vessel, NECK_HEIGHT * vessel->height);
    return moments_of(sum);
}
