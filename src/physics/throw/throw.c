#include "physics/throw/throw.h"

/* A point of the bottle's frame, where it is in the world, and how the bottle moves about it. */
struct point_motion {
    vec2 local, position, velocity;
    double angle, spin;
};

static struct point_motion pose_about(struct point_motion pose, vec2 local)
{
    vec2 arm = vec2_rotate(vec2_sub(local, pose.local), rotation_of(pose.angle));
    pose.local = local;
    pose.position = vec2_add(pose.position, arm);
    pose.velocity = vec2_add_scaled(pose.velocity, vec2_perp(arm), pose.spin);
    return pose;
}

static void strike_pose(struct body *body, struct point_motion pose)
{
    pose = pose_about(pose, body->anchor);
    body->now.position = pose.position;
    body->now.velocity = pose.velocity;
    body->now.spin = pose.spin;
    body_set_angle(body, pose.angle);
}

/* The point that throw.x and throw.height place: the common centre of mass. A bottle that is held
 * or stood on the table is placed by its axis, wherever its water lies. */
static vec2 placed_point(const struct bottle *bottle)
{
    vec2 centre = bottle_rest_centre(bottle);
    bool is_thrown = !bottle->spec->held && !is_auto(bottle->spec->throw.height);
    return (vec2){is_thrown ? centre.x : 0, centre.y};
}

/* The height of that point at which the bottle, at this angle, just touches the
 * table, or y = 0 if there is none. */
static double touching_height(const struct world *world, const struct bottle *bottle, double angle)
{
    struct table_spec table = world->table ? world->spec.table : (struct table_spec){0};
    vec2 normal = vec2_rotate((vec2){0, 1}, rotation_of(table.tilt));
    vec2 down = vec2_unrotate(vec2_scale(normal, -1), rotation_of(angle));
    vec2 foot = shape_support(&bottle->body->shape, down);
    double reach = vec2_dot(vec2_sub(foot, placed_point(bottle)), down);
    return table.height + (reach - bottle->spec->throw.x * normal.x) / normal.y;
}

static struct point_motion release_pose(const struct world *world, const struct bottle *bottle,
                                        double angle)
{
    const struct throw_spec *throw = &bottle->spec->throw;
    double height = unless_auto(throw->height, touching_height(world, bottle, angle));
    return (struct point_motion){
        .local = placed_point(bottle),
        .position = {throw->x, height},
        .velocity = {throw->forward, throw->up},
        .angle = angle,
        .spin = throw->spin,
    };
}

/* Whole frames, so that the release does not depend on the step. */
static double swing_duration(const struct world *world, const struct bottle *bottle)
{
    double fps = world->spec.fps;
    return fmax(1, floor(bottle->spec->throw.swing_time * fps + 0.5)) / fps;
}

/* The bottle starts at rest, hanging upright from the cap. Its angle follows the one cubic that
 * ends in the release's angle and spin, which for a slow swing includes a backswing. The hand
 * speeds up smoothly to the velocity that the cap has at the release. */
static struct point_motion swing_pose(const struct world *world, const struct bottle *bottle,
                                      double time)
{
    struct point_motion end = release_pose(world, bottle, bottle->spec->throw.angle);
    end = pose_about(end, (vec2){0, bottle->vessel.height});
    double duration = swing_duration(world, bottle);
    double s = time / duration;
    double travelled = s * s * s * (1 - s / 2) - 0.5; /* in durations at the final velocity */
    return (struct point_motion){
        .local = end.local,
        .position = vec2_add_scaled(end.position, end.velocity, travelled * duration),
        .angle = s * s * (end.angle * (3 - 2 * s) + end.spin * duration * (s - 1)),
    };
}

static void let_go(const struct world *world, struct bottle *bottle)
{
    body_release(bottle->body);
    bottle->flight = (struct flight){
        .phase = bottle->body->pinned ? PHASE_HELD : PHASE_FLIGHT,
        .release_time = world->clock.time,
        .release_spin = bottle->body->now.spin,
    };
}

static void hold_still(struct bottle *bottle)
{
    body_hold(bottle->body);
    bottle->body->now.velocity = (vec2){0, 0};
    bottle->body->now.spin = 0;
    bottle->flight = (struct flight){.phase = PHASE_HELD};
}

/* It is placed upright and then turned, so that the pivot's place does not depend on the angle. */
static void hang(const struct world *world, struct bottle *bottle, vec2 pivot)
{
    struct body *body = bottle->body;
    strike_pose(body, release_pose(world, bottle, 0));
    body_pin(body, pivot);
    body_set_angle(body, bottle->spec->throw.angle);
}

enum status throw_begin(const struct world *world, struct bottle *bottle, const vec2 *pivot,
                        struct error *error)
{
    const struct throw_spec *throw = &bottle->spec->throw;
    double lowest = touching_height(world, bottle, throw->angle);
    if (world->table && !pivot && throw->height < lowest - 1e-4) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "throw.height of %.4g m starts the bottle inside the table: it must be at "
                    "least %.4g m, or auto",
                    throw->height, lowest);
    }

    if (pivot) {
        hang(world, bottle, *pivot);
    } else {
        strike_pose(bottle->body, release_pose(world, bottle, throw->angle));
    }
    if (bottle->spec->held) {
        hold_still(bottle);
    } else if (throw->mode == THROW_SWING && !pivot) {
        strike_pose(bottle->body, swing_pose(world, bottle, 0));
        hold_still(bottle);
        bottle->flight.swinging = true;
    } else {
        let_go(world, bottle);
    }
    bottle->body->before = bottle->body->now;
    if (bottle->contents) {
        bottle->contents->kind->place(bottle->contents, bottle->body);
    }
    return STATUS_OK;
}

void throw_retune(const struct world *world, struct bottle *bottle)
{
    bool was_held = bottle->body->held && !bottle->flight.swinging;
    if (bottle->spec->held && !was_held) {
        hold_still(bottle);
    } else if (!bottle->spec->held && was_held) {
        let_go(world, bottle);
    }
}

/* A held body keeps its velocity, so the hand gives it the one that ends the step on the path. */
void throw_steer(const struct world *world, struct bottle *bottle)
{
    if (!bottle->flight.swinging) {
        return;
    }
    struct motion *now = &bottle->body->now;
    double dt = world->clock.dt;
    struct point_motion next = swing_pose(world, bottle, world->clock.time + dt);
    next = pose_about(next, bottle->body->anchor);
    now->velocity = vec2_scale(vec2_sub(next.position, now->position), 1 / dt);
    now->spin = (next.angle - now->angle) / dt;
}

void throw_end_swing(const struct world *world, struct bottle *bottle)
{
    if (bottle->flight.swinging &&
        world->clock.time > swing_duration(world, bottle) - world->clock.dt / 2) {
        strike_pose(bottle->body, release_pose(world, bottle, bottle->spec->throw.angle));
        let_go(world, bottle);
    }
}
