/* A spring with a damper: tension T = k (l - l0) + c dl/dt, along the line between its ends. */
#include "physics/force/forces.h"

struct end {
    vec2 position, velocity;
};

static struct end end_of(const struct body *body, vec2 at)
{
    if (!body) {
        return (struct end){.position = at};
    }
    vec2 position = body_to_world(body, at);
    return (struct end){position, body_velocity_at(body, position)};
}

static double rest_length(const struct spring *spring)
{
    return unless_auto(spring->spec->length, spring->length);
}

double spring_span(const struct spring *spring)
{
    return vec2_length(vec2_sub(end_of(spring->to, spring->spec->to.at).position,
                                end_of(spring->from, spring->spec->from.at).position));
}

static void pull(const struct world *world, const struct spring *spring, struct force_sums *sums)
{
    const struct spring_spec *spec = spring->spec;
    struct end from = end_of(spring->from, spec->from.at);
    struct end to = end_of(spring->to, spec->to.at);
    vec2 span = vec2_sub(to.position, from.position);
    double length = vec2_length(span);
    if (length == 0) {
        return; /* with its ends together it has no direction to act in */
    }
    vec2 along = vec2_scale(span, 1 / length);
    double stretching = vec2_dot(vec2_sub(to.velocity, from.velocity), along);
    double tension = spec->stiffness * (length - rest_length(spring)) + spec->damping * stretching;
    if (spring->from) {
        body_add_force(sum_for(sums, (int)(spring->from - world->bodies)),
                       vec2_scale(along, tension), from.position);
    }
    if (spring->to) {
        body_add_force(sum_for(sums, (int)(spring->to - world->bodies)),
                       vec2_scale(along, -tension), to.position);
    }
}

void springs_apply(const struct world *world, struct force_sums *sums)
{
    for (int i = 0; i < world->spring_count; i++) {
        pull(world, &world->springs[i], sums);
    }
}

double spring_energy(const struct spring *spring)
{
    return spring->spec->stiffness * square(spring_span(spring) - rest_length(spring)) / 2;
}

/* The most acceleration that one newton at this point can give it, 1/kg. A body that shares its
 * mass between several springs counts as that many times lighter. */
static double mobility_at(const struct body *body, vec2 at)
{
    if (!body) {
        return 0;
    }
    vec2 arm = vec2_sub(at, body->anchor);
    return body->spring_count * (body->inverse_mass + body->inverse_inertia * vec2_dot(arm, arm));
}

struct stiffness spring_stiffness(const struct spring *spring)
{
    const struct spring_spec *spec = spring->spec;
    double both = mobility_at(spring->from, spec->from.at) + mobility_at(spring->to, spec->to.at);
    return (struct stiffness){spec->stiffness * both, spec->damping * both};
}
