/* As a bottle lands: the range of lean from which its weight turns it back upright. The range
 * widens as the water falls to the base, which is why water helps a landing. */
#include <stdio.h>

#include "draw/scene/viewport.h"

static const double NEAR_THE_TABLE = 0.3; /* of the bottle's height, under its base */
static const double RAY_LENGTH = 0.95;    /* of its height */

/* From the vertical, anticlockwise, between -pi and pi. */
static double lean_of(const struct world *world, const struct bottle *bottle)
{
    return remainder(bottle->body->now.angle - world->spec.tilt, 2 * PI);
}

static bool is_landing(const struct world *world, const struct bottle *bottle)
{
    if (!world->table || fabs(lean_of(world, bottle)) > PI / 3) {
        return false;
    }
    double clearance = body_to_local(world->table, body_to_world(bottle->body, (vec2){0, 0})).y;
    bool falls = vec2_dot(world_totals(world).momentum, spec_up(&world->spec)) < 0;
    return bottle->flight.phase == PHASE_LANDING ||
           (bottle->flight.phase == PHASE_FLIGHT && falls &&
            clearance < NEAR_THE_TABLE * bottle->vessel.height);
}

static struct style style_for(struct tipping_angles range, double lean)
{
    return PLAIN(lean < range.left && lean > -range.right ? COLOUR_GOOD : COLOUR_BAD);
}

/* The rays show where each wall would be when the bottle is about to tip that way. */
void draw_lean_range(const struct viewport *viewport, const struct world *world,
                     const struct bottle *bottle)
{
    if (!is_landing(world, bottle)) {
        return;
    }
    struct tipping_angles range = bottle_tipping_angles(bottle);
    struct pen pen = viewport_pen(viewport, style_for(range, lean_of(world, bottle)));
    vec2 base = body_to_world(bottle->body, (vec2){0, 0});
    vec2 along_table = vec2_rotate((vec2){1, 0}, world->table->now.rotation);
    for (int side = -1; side <= 1; side += 2) {
        double angle = world->spec.tilt + (side < 0 ? range.left : -range.right);
        vec2 foot = vec2_add_scaled(base, along_table, side * bottle->vessel.radius);
        vec2 tip = vec2_add_scaled(foot, (vec2){-sin(angle), cos(angle)},
                                   RAY_LENGTH * bottle->vessel.height);
        pen_line(&pen, viewport_point(viewport, foot), viewport_point(viewport, tip));
    }
}

void draw_lean_caption(struct canvas canvas, const struct world *world, const struct bottle *bottle)
{
    if (!is_landing(world, bottle)) {
        return;
    }
    struct tipping_angles range = bottle_tipping_angles(bottle);
    double lean = lean_of(world, bottle);
    char text[64];
    snprintf(text, sizeof text, " lean %2.0f deg; it tips at %2.0f ", fabs(lean) / DEGREE,
             (lean > 0 ? range.left : range.right) / DEGREE);
    canvas_centre(canvas, 0, style_for(range, lean), text);
}
