/* An applied force and torque, constant or periodic: F(t) = F cos(angular_frequency t + phase),
 * from a start to an end. */
#include "physics/force/forces.h"

/* The share of the present step for which the load is on. Scaling by it delivers the right
 * impulse even when the load starts or ends within a step. */
static double share_of_step(const struct load_spec *spec, const struct clock *clock)
{
    double from = (spec->start - clock->time) / clock->dt;
    double to = (unless_auto(spec->end, INFINITY) - clock->time) / clock->dt;
    return fmax(0, fmin(to, 1) - fmax(from, 0));
}

void loads_apply(const struct world *world, struct force_sums *sums)
{
    for (int i = 0; i < world->load_count; i++) {
        const struct load_spec *spec = world->loads[i].spec;
        struct body *body = sum_for(sums, (int)(world->loads[i].body - world->bodies));
        double strength = share_of_step(spec, &world->clock) *
                          portable_cos(spec->angular_frequency * sums->time + spec->phase);
        body_add_force(body, vec2_scale(spec->force, strength), body_to_world(body, spec->on.at));
        body->torque += strength * spec->torque;
    }
}

double load_peak_power(const struct load *load)
{
    const struct body *body = load->body;
    vec2 velocity = body_velocity_at(body, body_to_world(body, load->spec->on.at));
    return vec2_length(load->spec->force) * vec2_length(velocity) +
           fabs(load->spec->torque * body->now.spin);
}
