/* What it takes to tip a bottle over: how high its centre must rise, and how far it must lean. */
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

/* Of the bottle at rest at that lean, in the vessel's frame. */
static vec2 resting_centre(const struct bottle *bottle, vec2 up)
{
    const struct body *body = bottle->body;
    if (bottle->model != CONTENTS_FLUID) {
        return body->centre;
    }
    double water = bottle->contents->mass;
    return vec2_between(body->centre, resting_water(bottle, up), water / (water + body->mass));
}

static double centre_height(const struct bottle *bottle, double lean)
{
    vec2 up = vec2_unrotate((vec2){0, 1}, rotation_of(lean));
    vec2 foot = shape_support(&bottle->body->shape, vec2_scale(up, -1));
    return vec2_dot(vec2_sub(resting_centre(bottle, up), foot), up);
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

/* Rolls the outline to the right, from corner to corner, until the centre is over the one that it
 * stands on. The outline is symmetric, and starts at the left corner of the base. */
static double tipping_angle(const struct shape *outline, vec2 centre)
{
    double lean = 0; /* at which it comes onto the corner */
    for (int i = outline->vertices[0].x < 0 ? 1 : 0; i < outline->count; i++) {
        vec2 corner = outline->vertices[i];
        vec2 side = vec2_sub(outline->vertices[(i + 1) % outline->count], corner);
        double balance = portable_atan2(corner.x - centre.x, centre.y - corner.y);
        double leaves = portable_atan2(side.y, side.x);
        if (balance <= leaves || leaves >= PI / 2) {
            return lean > 0 ? fmax(balance, lean) : balance;
        }
        lean = leaves;
    }
    return lean;
}

struct tipping_angles bottle_tipping_angles(const struct bottle *bottle)
{
    struct totals totals = {0};
    bottle_add_totals(bottle, &totals);
    vec2 centre = body_to_local(bottle->body, totals.centre);
    const struct shape *outline = &bottle->body->shape;
    return (struct tipping_angles){tipping_angle(outline, (vec2){-centre.x, centre.y}),
                                   tipping_angle(outline, centre)};
}

double bottle_slow_tipping_angle(const struct bottle *bottle)
{
    double stands = 0, falls = PI / 2;
    for (int halving = 0; halving < 16; halving++) {
        double lean = (stands + falls) / 2;
        vec2 centre = resting_centre(bottle, vec2_rotate((vec2){0, 1}, rotation_of(lean)));
        *(lean < tipping_angle(&bottle->body->shape, centre) ? &stands : &falls) = lean;
    }
    return stands;
}
