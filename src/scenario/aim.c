/* Aiming as a gunner does, by trial shots. For any elevation, a few shots find the azimuth that
 * cancels the drift. A golden-section search then finds an elevation that overshoots, with the
 * flat solution below it and the lob above, and bisection closes in on one of them. */
#include <stdlib.h>
#include <string.h>

#include "scenario/sections.h"

enum {
    MOST_FRAMES = 100000, /* of one shot */
    DRIFT_SHOTS = 8,
    SEARCH_STEPS = 24,
    HALVINGS = 40,
};

static const double PRECISION = 1e-7; /* of the distance to the target */
static const double STEEPEST = 89.9 * DEGREE;

/* The projectile, alone with the forces on it. */
struct firing_range {
    struct world_spec spec;
    struct body_spec shot;
    vec3 target;
    double bearing;  /* the azimuth of the line of sight */
    double distance; /* to the target, in a straight line */
    enum status status;
    struct error *error;
};

/* Where a shot passes nearest to the target: over it, and towards greater azimuth. */
struct miss {
    double over, aside;
};

/* From the target: x along the line of sight, y up, z aside. */
static vec3 seen_from_target(const struct firing_range *range, const struct body *body)
{
    vec2 centre = body_centre(body);
    vec2 ground = {centre.x - range->target.x, body->now.z - range->target.z};
    ground = vec2_unrotate(ground, rotation_of(range->bearing));
    return (vec3){ground.x, centre.y - range->target.y, ground.y};
}

static struct miss follow_shot(struct firing_range *range, struct world *world)
{
    vec3 from = seen_from_target(range, &world->bodies[0]);
    struct miss nearest = {INFINITY, 0};
    double sign = -1;
    for (int frame = 0; frame < MOST_FRAMES && range->status == STATUS_OK; frame++) {
        range->status = world_advance_frame(world, range->error);
        vec3 to = seen_from_target(range, &world->bodies[0]);
        vec2 start = {from.x, from.y}, path = {to.x - from.x, to.y - from.y};
        double share = clamp(-vec2_dot(start, path) / fmax(vec2_dot(path, path), 1e-300), 0, 1);
        double distance = vec2_length(vec2_add_scaled(start, path, share));
        if (distance < nearest.over) {
            nearest = (struct miss){distance, from.z + share * (to.z - from.z)};
        }
        if (from.x < 0 && to.x >= 0 && vec2_cross(path, start) > 0) {
            sign = 1;
        }
        bool receding = share == 0;
        bool may_fall_back = range->spec.gravity > 0 && (path.y > 0 || to.y > 0);
        if (receding && !may_fall_back) {
            break;
        }
        from = to;
    }
    nearest.over *= sign;
    return nearest;
}

static struct miss fire(struct firing_range *range)
{
    struct miss miss = {0, 0};
    struct world *world = NULL;
    if (range->status == STATUS_OK) {
        range->status = world_create(&range->spec, (struct world_options){0}, &world, range->error);
    }
    if (range->status == STATUS_OK) {
        miss = follow_shot(range, world);
        world_destroy(world);
    }
    return miss;
}

/* Corrects the azimuth by the secant method, and returns the last shot's miss. */
static struct miss fire_true(struct firing_range *range, double elevation)
{
    struct body_spec *aim = &range->shot;
    aim->elevation = elevation;
    struct miss miss = fire(range);
    double leverage = range->distance; /* metres aside for each radian */
    for (int i = 0; i < DRIFT_SHOTS && fabs(miss.aside) > PRECISION * range->distance; i++) {
        double azimuth = clamp(aim->azimuth - miss.aside / leverage, range->bearing - PI / 3,
                               range->bearing + PI / 3);
        double turned = azimuth - aim->azimuth, before = miss.aside;
        if (turned == 0) {
            break;
        }
        aim->azimuth = azimuth;
        miss = fire(range);
        leverage = fmax((miss.aside - before) / turned, range->distance / 100);
    }
    return miss;
}

/* Returns how far over the target it goes: if not at all, the range's shot is the best there is. */
static double find_overshoot(struct firing_range *range)
{
    const double golden = (sqrt(5) - 1) / 2;
    double near = -STEEPEST, far = STEEPEST;
    double best = near + golden * (far - near);
    double best_over = fire_true(range, best).over;
    for (int i = 0; i < SEARCH_STEPS && best_over <= 0; i++) {
        /* `best` lies nearer to `far`; the trial mirrors it. */
        double trial = near + far - best;
        double over = fire_true(range, trial).over;
        if (over > best_over) {
            far = best;
            best = trial;
            best_over = over;
        } else {
            near = far;
            far = trial;
        }
    }
    range->shot.elevation = best;
    return best_over;
}

static enum status solve(struct firing_range *range, const struct aim_spec *spec,
                         struct body_spec *shot)
{
    range->shot.azimuth = range->bearing;
    double over = find_overshoot(range);
    if (range->status == STATUS_OK && over < 0) {
        return FAIL(range->error, STATUS_BAD_INPUT,
                    "%s is out of reach: the best shot falls %.3g m short; raise %s.speed",
                    spec->target, -over, spec->body);
    }
    double beyond = range->shot.elevation, short_of = spec->high ? STEEPEST : -STEEPEST;
    struct miss miss = {over, 0};
    for (int i = 0; i < HALVINGS && fabs(miss.over) > PRECISION * range->distance; i++) {
        miss = fire_true(range, (beyond + short_of) / 2);
        *(miss.over > 0 ? &beyond : &short_of) = range->shot.elevation;
    }
    double missed = vec2_length((vec2){miss.over, miss.aside});
    if (range->status == STATUS_OK && missed > 1e3 * PRECISION * range->distance) {
        return FAIL(range->error, STATUS_BAD_INPUT,
                    "no %s reaches %s: the best passes %.3g m from it; try aim.high=%s",
                    spec->high ? "lob" : "flat shot", spec->target, missed,
                    spec->high ? "no" : "yes");
    }
    TRY(range->status);
    shot->elevation = range->shot.elevation + 0.0;
    shot->azimuth = wrap_angle(range->shot.azimuth) + 0.0;
    return STATUS_OK;
}

enum status scenario_aim(struct scenario *scenario, struct error *error)
{
    const struct world_spec *world = &scenario->world;
    const struct aim_spec *spec = &scenario->aim;
    int from = part_find(scenario, PART_BODY, spec->body);
    int to = part_find(scenario, PART_BODY, spec->target);
    if (from < 0 || to < 0 || from == to || world->bodies[from].fixed) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "there is nothing to aim: aim.body must name a free body, and aim.target another body");
    }
    struct body_spec *shot = &world->bodies[from];
    const struct body_spec *target = &world->bodies[to];
    vec2 ground = {target->position.x - shot->position.x, target->position.z - shot->position.z};
    if (vec2_length(ground) == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is straight above or below %s: move one of them",
                    spec->target, spec->body);
    }
    struct firing_range range = {
        .spec = *world,
        .shot = *shot,
        .target = target->position,
        .bearing = portable_atan2(ground.y, ground.x),
        .distance = vec2_length((vec2){vec2_length(ground), target->position.y - shot->position.y}),
        .error = error,
    };
    range.spec.table.present = false;
    range.spec.bodies = &range.shot;
    range.spec.body_count = 1;
    range.spec.bottle_count = range.spec.spring_count = range.spec.pivot_count = 0;
    range.spec.load_count = 0;
    range.spec.loads = calloc((size_t)world->load_count + 1, sizeof *world->loads);
    if (!range.spec.loads) {
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < world->load_count; i++) {
        if (strcmp(world->loads[i].on.body, shot->name) == 0) {
            range.spec.loads[range.spec.load_count++] = world->loads[i];
        }
    }
    enum status status = solve(&range, spec, shot);
    free(range.spec.loads);
    return status;
}
