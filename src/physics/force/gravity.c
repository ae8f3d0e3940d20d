/* Weight, F = m g. The field g is a uniform part plus a planet's, -G M r / |r|^3. Inside the
 * planet, taken as a uniform ball, that falls in proportion to r. */
#include "physics/force/forces.h"

static double distance_from_origin(vec3 point)
{
    return sqrt(square(point.x) + square(point.y) + square(point.z));
}

static vec3 field_at(vec2 uniform, const struct planet_spec *planet, vec3 point)
{
    double pull = 0; /* g / r */
    if (planet->mass > 0) {
        double r = fmax(distance_from_origin(point), planet->radius);
        pull = planet->constant * planet->mass / (r * r * r);
    }
    return (vec3){uniform.x - pull * point.x, uniform.y - pull * point.y, -pull * point.z};
}

vec3 gravity_at(const struct world_spec *spec, vec3 point)
{
    return field_at(spec_gravity(spec), &spec->planet, point);
}

void gravity_apply(const struct world *world, struct force_sums *sums)
{
    vec2 uniform = spec_gravity(&world->spec);
    for (int i = 0; i < world->body_count; i++) {
        struct body *body = sum_for(sums, i);
        if (!body->weightless) {
            vec2 centre = body_centre(body);
            vec3 g =
                field_at(uniform, &world->spec.planet, (vec3){centre.x, centre.y, body->now.z});
            body_add_force(body, (vec2){body->mass * g.x, body->mass * g.y}, centre);
            body->z_force += body->mass * g.z;
        }
    }
}

double gravity_energy(const struct world_spec *spec, double mass, vec3 point)
{
    double potential = -vec2_dot(spec_gravity(spec), (vec2){point.x, point.y});
    const struct planet_spec *planet = &spec->planet;
    if (planet->mass > 0) {
        double r = distance_from_origin(point);
        double shape =
            r >= planet->radius ? 1 / r : (3 - square(r / planet->radius)) / (2 * planet->radius);
        potential -= planet->constant * planet->mass * shape;
    }
    return mass * potential;
}
