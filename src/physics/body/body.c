#include "physics/body/body.h"

void body_drop_added_mass(struct body *body)
{
    body->mobility = (struct mobility){.at[ALONG_X][ALONG_X] = body->inverse_mass,
                                       .at[ALONG_Y][ALONG_Y] = body->inverse_mass,
                                       .at[ABOUT_Z][ABOUT_Z] = body->inverse_inertia};
}

/* With W the bare mobility, (1/W + A)^-1 = (1 + W A)^-1 W, which holds also where W is zero. */
void body_take_added_mass(struct body *body, double added_mass[FREEDOMS][FREEDOMS])
{
    const double bare[FREEDOMS] = {body->inverse_mass, body->inverse_mass, body->inverse_inertia};
    for (int k = 0; k < FREEDOMS; k++) {
        double matrix[FREEDOMS * FREEDOMS], column[FREEDOMS] = {0};
        for (int i = 0; i < FREEDOMS; i++) {
            for (int j = 0; j < FREEDOMS; j++) {
                matrix[i * FREEDOMS + j] = (i == j) + bare[i] * added_mass[i][j];
            }
        }
        column[k] = bare[k];
        linear_solve(FREEDOMS, matrix, column);
        for (int i = 0; i < FREEDOMS; i++) {
            body->mobility.at[i][k] = column[i];
        }
    }
    body->mobility.is_coupled = true;
}

static void update_inverses(struct body *body)
{
    vec2 offset = vec2_sub(body->centre, body->anchor);
    double inertia = body->inertia + body->mass * vec2_dot(offset, offset); /* parallel axes */
    body->inverse_mass = body->held || body->pinned ? 0 : 1 / body->mass;
    body->inverse_inertia = body->held ? 0 : 1 / inertia;
    body_drop_added_mass(body);
}

void body_set_mass(struct body *body, double mass, vec2 centre, double inertia)
{
    body->mass = mass;
    body->inertia = inertia;
    body->centre = body->anchor = centre;
    body->held = body->pinned = false;
    body->now = (struct motion){.position = centre, .rotation = {1, 0}};
    body->before = body->now;
    update_inverses(body);
}

void body_set_surface(struct body *body, struct surface surface)
{
    surface.kinetic_friction = unless_auto(surface.kinetic_friction, surface.friction);
    body->surface = surface;
}

void body_retune(struct body *body, const struct body_spec *spec)
{
    body_set_surface(body, spec->surface);
    body->weightless =
        spec->gravity == GRAVITY_OFF || (spec->gravity == GRAVITY_AFTER_KICK && !body->kicked);
}

void body_pin(struct body *body, vec2 local)
{
    body->now.position = body_to_world(body, local);
    body->now.velocity = (vec2){0, 0};
    body->now.z_velocity = 0;
    body->anchor = local;
    body->pinned = true;
    update_inverses(body);
}

void body_hold(struct body *body)
{
    body->held = true;
    update_inverses(body);
}

void body_release(struct body *body)
{
    body->held = false;
    update_inverses(body);
}

/* Newton's second law: a = F / m, and alpha = torque / I. */
void body_move(struct body *body, struct move move)
{
    struct motion *now = &body->now;
    vec2 acceleration = vec2_scale(body->force, body->inverse_mass);
    move_coordinate(move, &now->position.x, &now->velocity.x, acceleration.x, &body->memory[0]);
    move_coordinate(move, &now->position.y, &now->velocity.y, acceleration.y, &body->memory[1]);
    move_coordinate(move, &now->z, &now->z_velocity, body->z_force * body->inverse_mass,
                    &body->memory[2]);

    double angle = now->angle;
    move_coordinate(move, &angle, &now->spin, body->torque * body->inverse_inertia,
                    &body->memory[3]);
    if (angle != now->angle) {
        body_set_angle(body, angle);
    }
}

void body_add_totals(const struct body *body, struct totals *totals)
{
    vec2 centre = body_centre(body);
    vec2 velocity = body_velocity_at(body, centre);
    struct totals own = {
        .inertia = body->inertia,
        .angular_momentum = body->inertia * body->now.spin,
        .kinetic = body->inertia * square(body->now.spin) / 2,
    };
    totals_add_point(&own, body->mass, centre,
                     (vec3){velocity.x, velocity.y, body->now.z_velocity});
    totals_add(totals, &own);
}

void body_archive(struct body *body, struct archive *archive)
{
    ARCHIVE(archive, body->now);
    ARCHIVE(archive, body->held);
    ARCHIVE(archive, body->last_look);
    ARCHIVE(archive, body->kicked);
    ARCHIVE(archive, body->weightless);
    ARCHIVE(archive, body->contact_impulse);
    ARCHIVE(archive, body->touching);
    ARCHIVE(archive, body->is_propped);
    ARCHIVE(archive, body->was_propped);
    if (archive->load_from) {
        update_inverses(body);
    }
}
