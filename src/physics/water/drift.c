/* The grid keeps momentum, angular momentum and the centre of mass only nearly. Here they are put
 * right, and the size of the correction is kept on show. */
#include "physics/water/water.h"

/* The totals at the end of the step, if nothing but gravity acted on the water. */
void drift_expect(struct water *water, const struct body *shell)
{
    struct water_step *step = &water->step;
    const struct motion *start = start_of_step(shell, step->dt);
    struct totals totals = marker_totals(water, start->position, start->rotation);
    vec2 own = vec2_sub(vec2_scale(totals.momentum, 1 / totals.mass), water->carrier.velocity);
    totals.centre = vec2_add(totals.centre, water->carrier.position);
    totals.centre = vec2_add_scaled(totals.centre, own, step->dt);
    step->falling = step->expected = totals;
    body_add_totals(shell, &step->expected);
}

/* In flight, one rigid motion is added to shell and water together. */
static void correct_flight(struct water *water, struct body *shell, struct totals found)
{
    const struct totals *expected = &water->step.expected;
    body_add_totals(shell, &found);
    double missing = expected->angular_momentum - found.angular_momentum;
    double spin = missing / found.inertia;
    vec2 velocity = vec2_scale(vec2_sub(expected->momentum, found.momentum), 1 / found.mass);
    velocity =
        vec2_add_scaled(velocity, vec2_perp(vec2_sub(shell->now.position, found.centre)), spin);

    shell->now.position = vec2_add(shell->now.position, vec2_sub(expected->centre, found.centre));
    shell->now.velocity = vec2_add(shell->now.velocity, velocity);
    shell->now.spin += spin;
    water->carrier.velocity = shell->now.velocity;
    water->spin = spin;
    water->contents.drift -= missing;
}

void drift_correct(struct water *water, struct body *shell, vec2 given)
{
    struct totals found = marker_totals(water, shell->now.position, shell->now.rotation);
    bool flies = shell->inverse_mass > 0 && !shell->touching && !shell->hinged;
    if (flies && water->step.dt > 0) {
        correct_flight(water, shell, found);
        return;
    }
    /* When something else holds the shell, the water alone takes up the error in its momentum. */
    vec2 missing = vec2_sub(vec2_sub(water->step.falling.momentum, given), found.momentum);
    water->carrier.velocity = vec2_add_scaled(water->carrier.velocity, missing, 1 / found.mass);
}
