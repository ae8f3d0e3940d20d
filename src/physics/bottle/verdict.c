/* How a throw ends. The verdict comes from where the bottle comes to rest. */
#include "physics/step.h"

/* At rest means: in touch with something, and turning no further than this. Sliding does not
 * count as moving, or a bottle on a steep table would never be judged. */
static const double STILL_ANGLE = 1 * DEGREE;
static const double LONGEST_HOP = 0.05; /* s out of touch */
static const double STANDING_LEAN = 2 * DEGREE;

/* From the table's normal, 0 to pi. */
static double lean_of(const struct world *world, const struct bottle *bottle)
{
    double ground = world->table ? world->table->now.angle : 0;
    return fabs(wrap_angle(bottle->body->now.angle - ground));
}

/* How long it must keep still: over one period of its water's slosh, 0.43 s for a 500 ml bottle.
 * At an odd angle it may be balancing on an edge, and gets longer to make up its mind. */
static double patience(const struct world *world, const struct bottle *bottle, double lean)
{
    double size = fmax(bottle->vessel.height, 4 * bottle->vessel.radius);
    double time = 3 * sqrt(size / fmax(world->spec.gravity, 0.1));
    bool is_flat =
        lean < STANDING_LEAN || lean > PI - STANDING_LEAN || fabs(lean - PI / 2) < PI / 8;
    return is_flat ? time : 3 * time;
}

static enum phase verdict_at(double lean)
{
    if (lean < STANDING_LEAN) {
        return PHASE_UPRIGHT;
    }
    return lean > PI - STANDING_LEAN ? PHASE_ON_CAP : PHASE_FALLEN;
}

/* Of the common centre of mass, before the step that has just been made: its momentum, less what
 * the contacts and gravity gave it in that step. */
static double speed_before_step(const struct world *world, const struct bottle *bottle)
{
    struct totals totals = {0};
    bottle_add_totals(bottle, &totals);
    vec2 momentum = vec2_sub(totals.momentum, bottle->body->contact_impulse);
    return vec2_length(vec2_add_scaled(vec2_scale(momentum, 1 / totals.mass), spec_up(&world->spec),
                                       world->spec.gravity * world->clock.dt));
}

/* How far into the step that has just been made the bottle met the table, s. */
static double time_to_touch(const struct world *world, const struct body *body)
{
    if (!world->table) {
        return 0;
    }
    const struct motion *before = &body->before, *table = &world->table->now;
    vec2 down = vec2_rotate((vec2){0, -1}, table->rotation);
    vec2 foot = shape_support(&body->shape, vec2_unrotate(down, before->rotation));
    vec2 arm = vec2_rotate(vec2_sub(foot, body->anchor), before->rotation);
    double gap = vec2_dot(vec2_sub(table->position, vec2_add(before->position, arm)), down);
    double closing =
        vec2_dot(vec2_add_scaled(before->velocity, vec2_perp(arm), before->spin), down);
    return closing > 0 ? clamp(gap / closing, 0, world->clock.dt) : 0;
}

void verdict_update(const struct world *world, struct bottle *bottle)
{
    struct flight *flight = &bottle->flight;
    const struct body *body = bottle->body;
    double time = world->clock.time;
    if (flight->phase == PHASE_HELD || !(flight->touched || body->touching)) {
        return;
    }

    bool first_touch = !flight->touched;
    if (first_touch) {
        double wait = time_to_touch(world, body);
        flight->touched = true;
        flight->touchdown_time = time - world->clock.dt + wait;
        flight->touchdown_angle = body->before.angle + body->before.spin * wait;
        flight->touchdown_spin = body->before.spin;
        flight->touchdown_speed = speed_before_step(world, bottle);
    }
    if (body->touching) {
        flight->last_touch_time = time;
    }

    /* Any fresh motion opens the question again, as when a standing bottle is kicked. */
    if (first_touch || time - flight->last_touch_time > LONGEST_HOP ||
        fabs(body->now.angle - flight->still_angle) > STILL_ANGLE) {
        flight->phase = PHASE_LANDING;
        flight->still_since = time;
        flight->still_angle = body->now.angle;
    }
    double lean = lean_of(world, bottle);
    flight->greatest_lean = fmax(flight->greatest_lean, lean);
    if (flight->phase == PHASE_LANDING &&
        time - flight->still_since >= patience(world, bottle, lean)) {
        flight->phase = verdict_at(lean);
    }
}

/* Whether the bottle is alone on a level, still table, with nothing to feed it energy. */
static bool is_left_alone(const struct world *world, const struct bottle *bottle)
{
    const struct world_spec *spec = &world->spec;
    return world->table && world->body_count == 2 && world->spring_count == 0 &&
           world->load_count == 0 && spec->gravity > 0 && spec->tilt == spec->table.tilt &&
           spec->table.speed == 0 && spec->air.wind == 0 && spec->planet.mass == 0 &&
           spec->pool.density == 0 && spec->integrator != INTEGRATOR_EULER &&
           (!bottle->contents || bottle->model == CONTENTS_FLUID);
}

enum phase verdict_if_certain(const struct world *world, const struct bottle *bottle)
{
    if (bottle->flight.phase != PHASE_LANDING || !is_left_alone(world, bottle)) {
        return bottle->flight.phase;
    }
    /* The height to which all its energy could lift its centre of mass. */
    struct totals totals = world_totals(world);
    double table = vec2_dot(world->table->now.position, spec_up(&world->spec));
    double reach = totals_energy(&totals) / (totals.mass * world->spec.gravity) - table;

    /* The margin allows for coarse droplets, which lie a little lower than a true liquid. */
    const struct tipping_heights *heights = &bottle->tipping_heights;
    double margin = bottle->contents ? bottle->contents->radius / 3 : 0;
    margin += soft_base_sag(bottle, totals.mass * world->spec.gravity);
    double lean = lean_of(world, bottle);
    if (lean < heights->tipping_lean && reach + margin < heights->tipping) {
        return PHASE_UPRIGHT;
    }
    if (lean > heights->tipping_lean && reach + margin < fmin(heights->upright, heights->on_cap)) {
        return PHASE_FALLEN;
    }
    return PHASE_LANDING;
}
