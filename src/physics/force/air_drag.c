/* Air drag on a bottle, F = -rho C_d A |u| u / 2, with the flows along and across its axis taken
 * apart. The side is cut into strips, each meeting the air at its own speed, so that spin is
 * slowed too. Lift is left out. */
#include "physics/force/forces.h"

static const int STRIPS = 8;

static double end_area(const struct vessel *vessel)
{
    return vessel->is_box ? 4 * vessel->radius * vessel->half_depth : PI * square(vessel->radius);
}

static double side_width(const struct vessel *vessel, double height)
{
    return 2 * (vessel->is_box ? vessel->half_depth : vessel_radius_at(vessel, height));
}

/* On an area at this height of the axis, which faces along `normal`. */
static void drag_on(const struct air_spec *air, const struct bottle *bottle, double height,
                    vec2 normal, double area, struct body *sum)
{
    vec2 point = body_to_world(bottle->body, (vec2){0, height});
    vec2 velocity = vec2_sub(body_velocity_at(bottle->body, point), (vec2){air->wind, 0});
    double u = vec2_dot(velocity, normal);
    double force = -air->density * bottle->spec->drag_coefficient * area * fabs(u) * u / 2;
    body_add_force(sum, vec2_scale(normal, force), point);
}

void air_drag_apply(const struct world *world, struct force_sums *sums)
{
    const struct air_spec *air = &world->spec.air;
    for (int i = 0; air->density > 0 && i < world->bottle_count; i++) {
        const struct bottle *bottle = &world->bottles[i];
        const struct vessel *vessel = &bottle->vessel;
        vec2 across = vec2_rotate((vec2){1, 0}, bottle->body->now.rotation);
        drag_on(air, bottle, 0, vec2_perp(across), end_area(vessel), sum_for(sums, i));

        double strip = vessel->height / STRIPS;
        for (int k = 0; k < STRIPS; k++) {
            double height = (k + 0.5) * strip;
            drag_on(air, bottle, height, across, side_width(vessel, height) * strip,
                    sum_for(sums, i));
        }
    }
}

struct stiffness air_drag_stiffness(const struct world *world, int index)
{
    const struct bottle *bottle = &world->bottles[index];
    const struct vessel *vessel = &bottle->vessel;
    const struct body *body = bottle->body;
    double area = end_area(vessel) + side_width(vessel, vessel->height / 2) * vessel->height;
    double speed = vec2_length(body->now.velocity) + fabs(body->now.spin) * vessel->height +
                   fabs(world->spec.air.wind);
    double mobility = body->inverse_mass + body->inverse_inertia * square(vessel->height / 2);
    double quadratic_drag = world->spec.air.density * bottle->spec->drag_coefficient * area / 2;
    double slope = fmax(2 * quadratic_drag * speed, terminal_slope(world, body, quadratic_drag));
    return (struct stiffness){.rate = slope * mobility};
}
