#include "physics/throw/throw.h"

static const double CLEARANCE = 0.03; /* m between a pull and the table, with throw.height auto */
enum {
    CLEARANCE_SAMPLES = 200,
};

static void strike_pose(struct body *body, struct point_motion pose)
{
    pose = pose_about(pose, body->anchor);
    body->now.position = pose.position;
    body->now.velocity = pose.velocity;
    body->now.spin = pose.spin;
    body_set_angle(body, pose.angle);
}

/* The point that throw.x and throw.height place: the common centre of mass, or a path's base. A
 * bottle that is held or stood on the table is placed by its axis, wherever its water lies. */
static vec2 placed_point(const struct bottle *bottle)
{
    if (bottle->spec->throw.mode == THROW_PATH) {
        return (vec2){0, 0};
    }
    vec2 centre = bottle_rest_centre(bottle);
    bool is_thrown = !bottle->spec->held && !is_auto(bottle->spec->throw.height);
    return (vec2){is_thrown ? centre.x : 0, centre.y};
}

/* The height of that point at which the bottle, at this angle, just touches the
 * table, or y = 0 if there is none. */
static double touching_height(const struct world *world, const struct bottle *bottle, double x,
                              double angle)
{
    struct table_spec table = world->table ? world->spec.table : (struct table_spec){0};
    vec2 normal = vec2_rotate((vec2){0, 1}, rotation_of(table.tilt));
    vec2 down = vec2_unrotate(vec2_scale(normal, -1), rotation_of(angle));
    vec2 foot = shape_support(&bottle->body->shape, down);
    double reach = vec2_dot(vec2_sub(foot, placed_point(bottle)), down);
    return table.height + (reach - x * normal.x) / normal.y;
}

static struct point_motion release_pose(const struct world *world, const struct bottle *bottle,
                                        double angle)
{
    const struct throw_spec *throw = &bottle->spec->throw;
    double height = unless_auto(throw->height, touching_height(world, bottle, throw->x, angle));
    return (struct point_motion){
        .local = placed_point(bottle),
        .position = {throw->x, height},
        .velocity = {throw->forward, throw->up},
        .angle = angle,
        .spin = throw->spin,
    };
}

static bool is_pulled(const struct bottle_spec *spec)
{
    return spec->throw.mode == THROW_SWING && !spec->held;
}

struct point_motion swing_pose(const struct bottle *bottle, double time)
{
    const struct throw_spec *throw = &bottle->spec->throw;
    const struct swing *swing = &bottle->swing;
    if (throw->mode == THROW_PATH) {
        return hand_path_pose(&throw->path, swing->release, time - swing->duration);
    }
    return pull_pose(&swing->pull, time - swing->duration);
}

/* How far above the table the swing stays at its lowest; negative if it passes through. */
static double least_clearance(const struct world *world, const struct bottle *bottle)
{
    double least = INFINITY;
    for (int i = 0; i <= CLEARANCE_SAMPLES; i++) {
        struct point_motion pose =
            swing_pose(bottle, bottle->swing.duration * i / CLEARANCE_SAMPLES);
        pose = pose_about(pose, placed_point(bottle));
        double touching = touching_height(world, bottle, pose.position.x, pose.angle);
        least = fmin(least, pose.position.y - touching);
    }
    return least;
}

static enum status clear_the_table(const struct world *world, struct bottle *bottle,
                                   struct error *error)
{
    struct swing *swing = &bottle->swing;
    double height = bottle->spec->throw.height;
    double lowest = swing->release.position.y - least_clearance(world, bottle);
    if (world->table && height < lowest) {
        return FAIL(error, STATUS_BAD_THROW,
                    "the swing would pass through the table: throw.height is %.4g m, and this "
                    "throw needs at least %.3f m, or auto",
                    height, ceil(lowest * 1000) / 1000);
    }
    swing->release.position.y = unless_auto(height, lowest + CLEARANCE);
    swing->pull.release = swing->release;
    return STATUS_OK;
}

/* A swing takes whole frames, so that the release does not depend on the step. */
static enum status plan_swing(const struct world *world, struct bottle *bottle, struct error *error)
{
    const struct throw_spec *throw = &bottle->spec->throw;
    struct swing *swing = &bottle->swing;
    double fps = world->spec.fps;
    swing->release = release_pose(world, bottle, throw->angle);
    if (throw->mode == THROW_PATH) {
        if (throw->path.count == 0) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "throw.mode = path needs a throw.path: 'bottleflip predict --save' writes "
                        "a scenario with one");
        }
        swing->duration = fmax(1, ceil(hand_path_duration(&throw->path) * fps - 1e-6)) / fps;
        return STATUS_OK;
    }
    TRY(pull_plan(&swing->pull, swing->release, throw->backswing, world->spec.gravity, error));
    swing->duration = ceil((BACKSWING_TIME + swing->pull.duration) * fps) / fps;
    return clear_the_table(world, bottle, error);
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

double throw_release_height(const struct world *world, const struct bottle *bottle)
{
    /* A pull is lifted until its whole swing clears the table. */
    return bottle->swing.duration > 0
               ? bottle->swing.release.position.y
               : release_pose(world, bottle, bottle->spec->throw.angle).position.y;
}

enum status throw_begin(const struct world *world, struct bottle *bottle, const vec2 *pivot,
                        struct error *error)
{
    const struct throw_spec *throw = &bottle->spec->throw;
    double lowest = touching_height(world, bottle, throw->x, throw->angle);
    if (world->table && !pivot && throw->height < lowest - 1e-4 && !is_pulled(bottle->spec)) {
        return FAIL(error, STATUS_BAD_THROW,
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
    } else if (throw->mode != THROW_RELEASE && !pivot) {
        TRY(plan_swing(world, bottle, error));
        hold_still(bottle);
        strike_pose(bottle->body, swing_pose(bottle, 0));
        bottle->flight.swinging = true;
    } else {
        let_go(world, bottle);
    }
    soft_base_settle(world, bottle);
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
    struct point_motion next = swing_pose(bottle, world->clock.time + dt);
    next = pose_about(next, bottle->body->anchor);
    now->velocity = vec2_scale(vec2_sub(next.position, now->position), 1 / dt);
    now->spin = (next.angle - now->angle) / dt;
}

void throw_end_swing(const struct world *world, struct bottle *bottle)
{
    if (bottle->flight.swinging &&
        world->clock.time > bottle->swing.duration - world->clock.dt / 2) {
        strike_pose(bottle->body, bottle->swing.release);
        /* Water has moved with the hand's mean velocity. A step of no time gives it the last. */
        if (bottle->contents && bottle->contents->kind->project) {
            bottle->contents->kind->project(bottle->contents, bottle->body, 0);
            bottle->contents->kind->advect(bottle->contents, bottle->body);
        }
        let_go(world, bottle);
    }
}

bool throw_grip(const struct bottle *bottle, struct point_motion *cap)
{
    const struct swing *swing = &bottle->swing;
    const struct body *body = bottle->body;
    struct point_motion now = {body->anchor, body->now.position, .angle = body->now.angle};
    *cap = pose_about(bottle->flight.swinging ? now : swing->release,
                      (vec2){0, bottle->vessel.height});
    return bottle->flight.swinging ||
           (swing->duration > 0 && fabs(bottle->flight.release_time - swing->duration) < 1e-9);
}
