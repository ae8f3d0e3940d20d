#include <stdlib.h>
#include <string.h>

#include "physics/throw/hand.h"
#include "study/predict/trajectory.h"

enum {
    FORCE_FRAMES = 2, /* on each side of a difference */
    WAYPOINTS_AFTER_FOCUS = 120,
};

static const double LONGEST_SWING = 1; /* s: the water has forgotten what came before */
static const double LEAD_IN = 0.4;     /* s, longer than a slosh */
static const double CLOSEST_WAYPOINTS = 0.002, SPREADING = 0.035; /* s, and s for each s */

/* Shares of the weight. A force under the first is none. Errors of the model and of the track may
 * keep it above that, so its first dip counts too if that is under the second. */
static const double NO_FORCE = 0.2, SMALL_FORCE = 0.7;

/* To a micrometre, so that a saved path can be read. */
static double rounded(double value)
{
    return round(value * 1e6) / 1e6 + 0.0;
}

static struct point_motion base_at(const struct trajectory *trajectory, double time)
{
    return pose_about(trajectory_at(trajectory, time), (vec2){0, 0});
}

/* Few clips start with the bottle upright and still, as the model's water does. So a smooth
 * lead-in takes it from there to the first pose: a cubic Hermite curve, for s from 0 to 1. */
static struct point_motion lead_in(struct point_motion first, double s)
{
    first.position = vec2_add_scaled(first.position, first.velocity, LEAD_IN * (s * s - 1) / 2);
    first.angle =
        hermite((struct moving){0, 0}, (struct moving){first.angle, first.spin}, LEAD_IN, s).value;
    return first;
}

void drive_path(const struct trajectory *trajectory, double focus, double end, vec2 shift,
                struct hand_path *path)
{
    double seen = fmax(trajectory->at[0].time, focus - LONGEST_SWING);
    struct point_motion first = base_at(trajectory, seen);
    bool hangs = fabs(first.angle) < 3 * DEGREE && fabs(first.spin) < 0.5;
    double start = hangs ? seen : seen - LEAD_IN;
    double closest = fmax(CLOSEST_WAYPOINTS, (end - focus) / WAYPOINTS_AFTER_FOCUS);

    /* From the end backwards. */
    *path = (struct hand_path){0};
    struct waypoint *next = path->at + MAX_WAYPOINTS;
    for (double time = end; next > path->at && time >= start; path->count++) {
        struct point_motion pose =
            time < seen ? lead_in(first, (time - start) / LEAD_IN) : base_at(trajectory, time);
        vec2 base = vec2_add(pose.position, shift);
        *--next = (struct waypoint){
            rounded(time - end), {rounded(base.x), rounded(base.y)}, rounded(pose.angle)};
        time -= closest + SPREADING * fmax(focus - time, 0);
    }
    size_t count = (size_t)path->count;
    memmove(path->at, next, count * sizeof *next);
    memset(path->at + count, 0, (MAX_WAYPOINTS - count) * sizeof *next);
}

enum status drive_run(const struct world_spec *scene, const struct trajectory *trajectory,
                      double focus, struct drive *drive, struct error *error)
{
    struct hand_path path;
    struct bottle_spec bottle = scene->bottles[0];
    drive_path(trajectory, focus, trajectory_end(trajectory), (vec2){0, 0}, &path);
    hand_path_adopt(&bottle.throw, &path);
    struct world_spec spec = *scene;
    spec.bottles = &bottle;
    spec.table.present = false;

    struct world *world;
    TRY(world_create(&spec, (struct world_options){0}, &world, error));
    const struct bottle *driven = &world->bottles[0];
    int most = (int)(driven->swing.duration * spec.fps) + 2;
    free(drive->at);
    *drive = (struct drive){.at = calloc((size_t)most, sizeof *drive->at)};
    enum status status = drive->at ? STATUS_OK : FAIL_MEMORY(error);
    while (status == STATUS_OK && driven->flight.swinging && drive->count < most) {
        struct totals totals = world_body_totals(world, 0);
        drive->at[drive->count++] = (struct drive_frame){
            world->clock.time - driven->swing.duration + trajectory_end(trajectory), totals.centre,
            vec2_scale(totals.momentum, 1 / totals.mass)};
        status = world_advance_frame(world, error);
    }
    world_destroy(world);
    return status;
}

vec2 drive_force(const struct drive *drive, int frame, double gravity)
{
    struct drive_frame before = drive->at[frame > FORCE_FRAMES ? frame - FORCE_FRAMES : 0];
    struct drive_frame after =
        drive->at[frame + FORCE_FRAMES < drive->count ? frame + FORCE_FRAMES : frame];
    return vec2_add_scaled((vec2){0, 1}, vec2_sub(after.velocity, before.velocity),
                           1 / (gravity * (after.time - before.time)));
}

double drive_release(const struct drive *drive, double from, double gravity)
{
    for (int i = 1; i + 2 < drive->count; i++) {
        double force = vec2_length(drive_force(drive, i, gravity));
        bool is_dip = force <= vec2_length(drive_force(drive, i + 1, gravity)) &&
                      force <= vec2_length(drive_force(drive, i + 2, gravity));
        if (drive->at[i].time >= from && force < (is_dip ? SMALL_FORCE : NO_FORCE)) {
            return drive->at[i].time;
        }
    }
    return NAN;
}

/* One step of Gauss and Newton. The water does not follow a change of the track as a solid would,
 * so the derivatives come from two more drives. */
enum status drive_free_fall(const struct world_spec *scene, struct trajectory *trajectory,
                            double focus, const struct drive *drive, double from,
                            struct free_fall *fall, struct error *error)
{
    struct drive stretched = {0}, raised = {0};
    struct trajectory higher = *trajectory;
    higher.local.y += DRIVE_OFFSET;
    enum status status = drive_run(scene, &higher, focus, &raised, error);
    trajectory_rescale(trajectory, 1 + DRIVE_STRETCH, 1);
    status = status == STATUS_OK ? drive_run(scene, trajectory, focus, &stretched, error) : status;
    trajectory_rescale(trajectory, 1 / (1 + DRIVE_STRETCH), 1);
    struct regression fit = {.terms = 6};
    for (int i = 0; status == STATUS_OK && i < drive->count; i++) {
        double time = drive->at[i].time - from;
        if (time >= 0) { /* each of x and y has a start and a speed of its own */
            vec2 centre = drive->at[i].centre;
            vec2 by_scale = vec2_scale(vec2_sub(centre, stretched.at[i].centre), 1 / DRIVE_STRETCH);
            vec2 by_offset = vec2_scale(vec2_sub(centre, raised.at[i].centre), 1 / DRIVE_OFFSET);
            regression_add(&fit, (double[]){1, time, 0, 0, by_scale.x, by_offset.x}, centre.x);
            regression_add(&fit, (double[]){0, 0, 1, time, by_scale.y, by_offset.y},
                           centre.y + scene->gravity * square(time) / 2);
        }
    }
    regression_solve(&fit);
    *fall = (struct free_fall){1 + fit.factors[4], fit.factors[5], fit.residual};
    free(stretched.at);
    free(raised.at);
    return status;
}
