#include "physics/throw/hand.h"

enum {
    PANELS = 8, /* of the quadrature: the path is then right to a micrometre */
};

static const double SHORTEST_PULL = 0.02, LONGEST_PULL = 5; /* s */

/* `s` is the share of the pull that is done. It starts at rest, and ends with a steady spin. */
static double angle_at(const struct pull *pull, double s)
{
    return pull->backswing + pull->release.spin * pull->duration * square(s * s) * (1 - 0.6 * s);
}

/* What the forces 1, s and s^2 along the axis have each added to the centre's motion. */
struct effects {
    vec2 velocity[3], position[3];
};

static struct effects effects_until(const struct pull *pull, double end)
{
    struct effects effects = {0};
    for (int panel = 0; panel < PANELS; panel++) {
        for (int i = 0; i < GAUSS_POINTS; i++) {
            double s = end * (panel + GAUSS_NODE[i]) / PANELS;
            double dt = pull->duration * end * GAUSS_WEIGHT[i] / PANELS;
            vec2 impulse = vec2_rotate((vec2){0, dt}, rotation_of(angle_at(pull, s)));
            for (int power = 0; power < 3; power++) {
                effects.velocity[power] = vec2_add(effects.velocity[power], impulse);
                effects.position[power] =
                    vec2_add_scaled(effects.position[power], impulse, (end - s) * pull->duration);
                impulse = vec2_scale(impulse, s);
            }
        }
    }
    return effects;
}

static vec2 travel_until(const struct pull *pull, double s)
{
    struct effects effects = effects_until(pull, s);
    vec2 travel = {0, -pull->gravity * square(s * pull->duration) / 2};
    travel = vec2_add_scaled(travel, effects.position[0], pull->gravity);
    travel = vec2_add_scaled(travel, effects.position[1], pull->a);
    return vec2_add_scaled(travel, effects.position[2], pull->b);
}

enum status pull_plan(struct pull *pull, struct point_motion release, double backswing,
                      double gravity, struct error *error)
{
    *pull = (struct pull){
        .release = release, .gravity = gravity, .backswing = -copysign(backswing, release.spin)};
    pull->duration = 2.5 * (release.angle - pull->backswing) / release.spin;
    if (!(pull->duration >= SHORTEST_PULL && pull->duration <= LONGEST_PULL)) {
        return FAIL(error, STATUS_BAD_THROW,
                    "no pull of %g to %g s goes from throw.backswing (%.4g deg) to throw.angle "
                    "(%.4g deg) and ends with a throw.spin of %.4g rad/s: change one of them",
                    SHORTEST_PULL, LONGEST_PULL, pull->backswing / DEGREE, release.angle / DEGREE,
                    release.spin);
    }
    /* The velocity at the release gives two equations for a and b. Cramer's rule solves them. */
    struct effects effects = effects_until(pull, 1);
    const vec2 *gained = effects.velocity;
    vec2 wanted = vec2_add_scaled(release.velocity, gained[0], -gravity);
    wanted.y += gravity * pull->duration;
    pull->a = vec2_cross(wanted, gained[2]) / vec2_cross(gained[1], gained[2]);
    pull->b = vec2_cross(gained[1], wanted) / vec2_cross(gained[1], gained[2]);
    pull->travel = travel_until(pull, 1);
    return STATUS_OK;
}

/* The centre moves back on the level, from rest to rest, with the acceleration -g tan(angle). So
 * the bottle trails the hand at first, and swings out as the hand stops. `u` runs from 0 to 1. */
static struct point_motion swing_back(const struct pull *pull, struct point_motion end, double u)
{
    struct rotation lean = rotation_of(pull->backswing);
    double tangent = lean.sin / lean.cos;
    double acceleration = u * u * (-12 + u * (28 - 15 * u));
    double distance = 0.1 + square(u * u) * (-1 + u * (1.4 - 0.5 * u)); /* its second integral */
    end.position.x -= pull->gravity * tangent * square(BACKSWING_TIME) * distance;
    end.angle = portable_atan2(tangent * acceleration, 1);
    return end;
}

struct point_motion pull_pose(const struct pull *pull, double time)
{
    struct point_motion pose = {.local = pull->release.local,
                                .position = vec2_sub(pull->release.position, pull->travel)};
    double pulled = time + pull->duration; /* s */
    if (pulled < 0) {
        return swing_back(pull, pose, fmax(1 + pulled / BACKSWING_TIME, 0));
    }
    pose.position = vec2_add(pose.position, travel_until(pull, pulled / pull->duration));
    pose.angle = angle_at(pull, pulled / pull->duration);
    return pose;
}
