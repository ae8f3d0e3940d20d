#include "physics/bottle/tipping_heights.h"

#include "physics/bottle/bottle.h"

static const double LEAN_STEP = 5 * DEGREE;

/* The centre of the water at rest, when `up` is the vertical in the vessel's frame. */
static vec2 resting_water(const struct bottle *bottle, vec2 up)
{
    double high = bottle->body->shape.radius;
    double low = -high;
    for (int halving = 0; halving < 14; halving++) {
        double middle = (low + high) / 2;
        double volume = vessel_portion_below(&bottle->vessel, up, middle).volume;
        *(volume < bottle->water_volume ? &low : &high) = middle;
    }
    return vessel_portion_below(&bottle->vessel, up, high).centroid;
}

static double centre_height(const struct bottle *bottle, double lean)
{
    const struct body *body = bottle->body;
    vec2 up = vec2_unrotate((vec2){0, 1}, rotation_of(lean));
    vec2 centre = body->centre;
    if (bottle->model == CONTENTS_FLUID) {
        double water = bottle->contents->mass;
        centre = vec2_between(centre, resting_water(bottle, up), water / (water + body->mass));
    }
    vec2 foot = shape_support(&body->shape, vec2_scale(up, -1));
    return vec2_dot(vec2_sub(centre, foot), up);
}

struct tipping_heights tipping_heights_of(const struct bottle *bottle)
{
    struct tipping_heights tipping_heights = {.upright = centre_height(bottle, 0),
                                              .on_cap = centre_height(bottle, PI)};
    tipping_heights.tipping = tipping_heights.upright;
    while (tipping_heights.tipping_lean < PI / 2) {
        double height = centre_height(bottle, tipping_heights.tipping_lean + LEAN_STEP);
        if (height <= tipping_heights.tipping) {
            break;
        }
        tipping_heights.tipping = height;
        tipping_heights.tipping_lean += LEAN_STEP;
    }
    return tipping_heights;
}
