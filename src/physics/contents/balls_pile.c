/* How large the balls can be, and where each lies in the first pile. */
#include "physics/contents/balls.h"

enum {
    LANES = 16,        /* places tried on each side of the axis */
    SIZES_TRIED = 200, /* each a little smaller than the last */
};

static const double SHRINK = 0.97;
static const double AUTO_PILE_SHARE = 0.55; /* of the height: the rest is room to move in */

/* Where a ball dropped down the line at `x` meets the `count` balls before it or the wall.
 * INFINITY if it does not fit there. */
static double landing_height(const struct balls *balls, int count, double x)
{
    double radius = balls->points.base.radius;
    double y = radius;
    for (int k = 0; k < count; k++) {
        vec2 other = balls->ball[k].position;
        double rise = square(2 * radius) - square(x - other.x);
        if (rise > 0) {
            y = fmax(y, other.y + sqrt(rise));
        }
    }
    double stride = fmax(radius / 16, balls->vessel->height / 1000);
    while (y + radius <= balls->vessel->height) {
        if (vessel_clearance(balls->vessel, (vec3){x, y, 0}, NULL) >= radius * (1 - 1e-9)) {
            return y;
        }
        y += stride;
    }
    return INFINITY;
}

/* Whether all the balls fit below `ceiling`. */
static bool drop_all(struct balls *balls, double ceiling)
{
    double room = balls->vessel->radius - balls->points.base.radius;
    for (int i = 0; i < balls->points.base.count; i++) {
        vec2 best = {0, INFINITY};
        for (int lane = -LANES; lane <= LANES; lane++) {
            /* A lone ball lies on the axis; more start from a wall, and pack better so. */
            double x = balls->points.base.count == 1 ? 0 : room * lane / LANES;
            double y = landing_height(balls, i, x);
            if (y < best.y) {
                best = (vec2){x, y};
            }
        }
        if (best.y + balls->points.base.radius > ceiling) {
            return false;
        }
        balls->ball[i].position = best;
    }
    return true;
}

enum status balls_pile(struct balls *balls, struct error *error)
{
    const struct vessel *vessel = balls->vessel;
    double widest = vessel->is_box ? fmin(vessel->radius, vessel->half_depth) : vessel->radius;
    double radius = balls->bottle->balls.radius;
    if (!is_auto(radius)) {
        balls->points.base.radius = radius;
        if (radius <= widest && drop_all(balls, vessel->height)) {
            return STATUS_OK;
        }
        return FAIL(error, STATUS_BAD_INPUT,
                    "balls.count = %d and balls.radius = %g m do not fit in a bottle %g m high and "
                    "%g m wide: lower one, or set balls.radius=auto",
                    balls->points.base.count, radius, vessel->height, 2 * widest);
    }
    balls->points.base.radius = widest;
    for (int size = 0; size < SIZES_TRIED; size++) {
        balls->points.base.radius *= SHRINK;
        if (drop_all(balls, AUTO_PILE_SHARE * vessel->height)) {
            return STATUS_OK;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "balls.count = %d finds no room in this bottle's base",
                balls->points.base.count);
}
