#include "physics/contents/balls.h"

#include <stdlib.h>

#include "physics/stability.h"

enum {
    SETTLE_STEPS = 20000,
};

/* A ball that hits a wall at 5 m/s sinks in by 0.3 of its radius. One the size of a tennis ball
 * then takes 6 ms to rebound. */
static const double DESIGN_SPEED = 5;
static const double DESIGN_SQUEEZE = 0.3;
/* Past this share of its radius, the wall stops it dead. */
static const double DEEPEST_SQUEEZE = 0.6;
static const double MOST_DAMPING_RATIO = 3; /* a restitution of 0.024 */
static const double STEPS_A_RADIAN = 8;     /* of a contact's oscillation, to resolve a bounce */

/* Of a spring and damper that push but never pull: exp(-2 z acos(z) / sqrt(1 - z^2)). */
static double restitution_at(double ratio)
{
    double root = sqrt(fabs(1 - square(ratio)));
    double angle = ratio < 1 ? portable_atan2(root, ratio) : portable_log(ratio + root);
    return portable_exp(-2 * ratio * (root > 0 ? angle / root : 1));
}

static double damping_ratio_for(double restitution)
{
    double low = 0, high = MOST_DAMPING_RATIO;
    for (int halving = 0; halving < 50; halving++) {
        double ratio = (low + high) / 2;
        *(restitution_at(ratio) > restitution ? &low : &high) = ratio;
    }
    return low;
}

static void accelerate(struct contents *contents, struct body *shell, vec2 gravity)
{
    struct balls *balls = (struct balls *)contents;
    for (int i = 0; i < contents->count; i++) {
        struct mass_point *ball = &balls->ball[i];
        ball->acceleration = gravity;
        mass_point_push(ball, balls->mass, shell, balls_force_from_walls(balls, shell, i));
        for (int k = 0; k < i; k++) {
            vec2 change = vec2_scale(balls_force_between(balls, i, k), 1 / balls->mass);
            ball->acceleration = vec2_add(ball->acceleration, change);
            balls->ball[k].acceleration = vec2_sub(balls->ball[k].acceleration, change);
        }
    }
}

/* Lets the pile find its rest in a held, upright shell. The balls keep their speed while they gain
 * it, and are stopped whenever they begin to lose it (kinetic damping). */
static void settle(struct balls *balls, double gravity)
{
    struct body shell = {.now.rotation = {1, 0}};
    double dt = 0.4 * sqrt(balls->mass / balls->stiffness);
    double last_motion = 0;
    balls->damping = 0.2 * sqrt(balls->mass * balls->stiffness);
    for (int step = 0; step < SETTLE_STEPS; step++) {
        accelerate(&balls->points.base, &shell, (vec2){0, -gravity});
        mass_points_move(&balls->points.base, (struct move){MOVE_KICK, dt});
        double motion = 0, unrest = 0;
        for (int i = 0; i < balls->points.base.count; i++) {
            motion += vec2_dot(balls->ball[i].velocity, balls->ball[i].velocity);
            unrest += vec2_length(balls->ball[i].acceleration);
        }
        if (unrest <= 1e-7 * gravity) {
            break;
        }
        for (int i = 0; i < balls->points.base.count && motion < last_motion; i++) {
            balls->ball[i].velocity = (vec2){0, 0};
        }
        last_motion = motion < last_motion ? 0 : motion;
        mass_points_move(&balls->points.base, (struct move){MOVE_DRIFT, dt});
    }
}

static enum status create(const struct contents_setup *setup, struct contents **contents,
                          struct error *error)
{
    const struct balls_spec *spec = &setup->bottle->balls;
    struct balls *balls = calloc(1, sizeof *balls + (size_t)spec->count * sizeof balls->ball[0]);
    if (!balls) {
        return FAIL_MEMORY(error);
    }
    balls->points.at = balls->ball;
    balls->world = setup->world;
    balls->bottle = setup->bottle;
    balls->vessel = setup->vessel;
    balls->corners = vessel_outline(setup->vessel, balls->outline);
    balls->mass =
        unless_auto(spec->mass, setup->bottle->water.density * setup->volume / spec->count);
    balls->points.base = (struct contents){
        .kind = &BALLS_CONTENTS, .count = spec->count, .mass = spec->count * balls->mass};
    enum status status = balls_pile(balls, error);
    if (status != STATUS_OK) {
        free(balls);
        return status;
    }
    double frequency = DESIGN_SPEED / (DESIGN_SQUEEZE * balls->points.base.radius);
    balls->stiffness = balls->mass * square(frequency);
    settle(balls, fabs(setup->world->gravity));
    balls->damping = 2 * damping_ratio_for(spec->restitution) * balls->mass * frequency;
    for (int i = 0; i < spec->count; i++) {
        balls->points.base.rest_centre = vec2_add_scaled(
            balls->points.base.rest_centre, balls->ball[i].position, 1.0 / spec->count);
    }
    *contents = &balls->points.base;
    return STATUS_OK;
}

static void place(struct contents *contents, const struct body *shell)
{
    struct balls *balls = (struct balls *)contents;
    for (int i = 0; i < contents->count; i++) {
        mass_point_place(&balls->ball[i], shell, balls->ball[i].position,
                         balls->bottle->water.nudge);
    }
}

/* The fastest motion is the shell's, rattling between all the balls that a wall can touch. */
static double begin_frame(struct contents *contents, const struct body *shell)
{
    const struct balls *balls = (const struct balls *)contents;
    double height = balls->vessel->height;
    double reach = fmax(shell->anchor.y, height - shell->anchor.y);
    double touches = fmin(contents->count + 1, height / balls->points.base.radius);
    double mobility =
        3 / balls->mass + touches * (shell->inverse_mass + shell->inverse_inertia * square(reach));
    double frequency = sqrt(balls->stiffness * mobility);
    double stable = stable_step(balls->world->integrator, frequency, balls->damping * mobility);
    return fmin(stable, sqrt(balls->mass / balls->stiffness) / STEPS_A_RADIAN);
}

/* The contact forces keep the balls in, unless one is far faster than DESIGN_SPEED. */
static bool confine(struct contents *contents, struct body *shell, double dt)
{
    struct balls *balls = (struct balls *)contents;
    bool knocked = false;
    for (int i = 0; i < contents->count; i++) {
        struct mass_point *ball = &balls->ball[i];
        vec2 centre = body_to_local(shell, ball->position);
        vec3 inward;
        double room = vessel_clearance(balls->vessel, (vec3){centre.x, centre.y, 0}, &inward) -
                      (1 - DEEPEST_SQUEEZE) * contents->radius;
        vec2 normal = vec2_rotate((vec2){inward.x, inward.y}, shell->now.rotation);
        double closing = -vec2_dot(mass_point_slip(ball, shell), normal);
        if (closing > 0 && closing * dt > room) {
            double lever = vec2_cross(vec2_sub(ball->position, shell->now.position), normal);
            double mobility =
                1 / balls->mass + shell->inverse_mass + shell->inverse_inertia * square(lever);
            mass_point_knock(ball, balls->mass, shell, vec2_scale(normal, closing / mobility));
            knocked = body_is_movable(shell);
        }
    }
    return knocked;
}

static void add_totals(const struct contents *contents, const struct body *shell,
                       struct totals *totals)
{
    const struct balls *balls = (const struct balls *)contents;
    for (int i = 0; i < contents->count; i++) {
        mass_point_add_totals(&balls->ball[i], balls->mass, totals);
    }
    totals->elastic += balls_elastic_energy(balls, shell);
}

static void report(const struct contents *contents, const struct body *shell, int index,
                   struct particle_report *report)
{
    const struct balls *balls = (const struct balls *)contents;
    vec2 from_balls = {0, 0};
    for (int k = 0; k < contents->count; k++) {
        from_balls = vec2_add(from_balls, balls_force_between(balls, index, k));
    }
    *report = (struct particle_report){.mass = balls->mass};
    mass_point_report(report, "gravity", vec2_scale(spec_gravity(balls->world), balls->mass));
    mass_point_report(report, "walls", balls_force_from_walls(balls, shell, index));
    mass_point_report(report, "other balls", from_balls);
}

const struct contents_kind BALLS_CONTENTS = {
    .create = create,
    .destroy = mass_points_destroy,
    .place = place,
    .begin_frame = begin_frame,
    .accelerate = accelerate,
    .move = mass_points_move,
    .shift = mass_points_shift,
    .confine = confine,
    .add_totals = add_totals,
    .particle = mass_points_particle,
    .report = report,
    .archive = mass_points_archive,
};
