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

static enum status follow(struct world *world, const struct trajectory *trajectory,
                          struct table *drive, struct error *error)
{
    static const char *const NAMES[] = {"t", "x", "y", "vx", "vy"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (!table_add(drive, NAMES[i])) {
            return FAIL_MEMORY(error);
        }
    }
    const struct bottle *bottle = &world->bottles[0];
    while (bottle->flight.swinging) {
        struct totals totals = world_body_totals(world, 0);
        const double row[] = {world->clock.time - bottle->swing.duration +
                                  trajectory_end(trajectory),

                              totals.centre.x, totals.centre.y, totals.momentum.x / totals.mass,
                              totals.momentum.y / totals.mass};
        TRY(table_add_row(drive, row, error));
        TRY(world_advance_frame(world, error));
    }
    return STATUS_OK;
}

enum status drive_run(const struct world_spec *scene, const struct trajectory *trajectory,
                      double focus, struct table *drive, struct error *error)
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
    enum status status = follow(world, trajectory, drive, error);
    world_destroy(world);
    return status;
}

double drive_force(const struct table *drive, size_t row, double gravity)
{
    size_t before = row > FORCE_FRAMES ? row - FORCE_FRAMES : 0;
    size_t after = row + FORCE_FRAMES < drive->row_count ? row + FORCE_FRAMES : row;
    double changes[DRIVE_VELOCITY_Y + 1];
    for (int i = 0; i < COUNT_OF(changes); i++) {
        changes[i] = table_at(drive, after, i) - table_at(drive, before, i);
    }
    return vec2_length((vec2){changes[DRIVE_VELOCITY_X] / changes[DRIVE_TIME],
                              changes[DRIVE_VELOCITY_Y] / changes[DRIVE_TIME] + gravity});
}

size_t drive_release(const struct table *drive, double from, double gravity)
{
    for (size_t row = 1; row + 2 < drive->row_count; row++) {
        double force = drive_force(drive, row, gravity);
        bool is_dip = force <= drive_force(drive, row + 1, gravity) &&
                      force <= drive_force(drive, row + 2, gravity);
        if (table_at(drive, row, DRIVE_TIME) >= from &&
            force < (is_dip ? SMALL_FORCE : NO_FORCE) * gravity) {
            return row;
        }
    }
    return 0;
}

/* One step of Gauss and Newton. The water does not follow a change of the track as a solid would,
 * so the derivatives come from two more drives. */
enum status drive_free_fall(const struct world_spec *scene, struct trajectory *trajectory,
                            double focus, const struct table *drive, double from,
                            struct free_fall *fall, struct error *error)
{
    const double stretch = DRIVE_STRETCH, offset = DRIVE_OFFSET;
    struct table stretched = {0}, raised = {0};
    struct trajectory higher = *trajectory;
    higher.local.y += offset;
    enum status status = drive_run(scene, &higher, focus, &raised, error);
    trajectory_rescale(trajectory, 1 + stretch, 1);
    status = status == STATUS_OK ? drive_run(scene, trajectory, focus, &stretched, error) : status;
    trajectory_rescale(trajectory, 1 / (1 + stretch), 1);
    struct regression fit = {.terms = 6};
    for (size_t row = 0; status == STATUS_OK && row < drive->row_count; row++) {
        double time = table_at(drive, row, DRIVE_TIME) - from;
        for (int y = 0; y < 2 && time >= 0; y++) {
            double centre = table_at(drive, row, DRIVE_CENTRE_X + y);
            const double terms[] = {1 - y,
                                    (1 - y) * time,
                                    y,
                                    y * time,
                                    (centre - table_at(&stretched, row, DRIVE_CENTRE_X + y)) /
                                        stretch,
                                    (centre - table_at(&raised, row, DRIVE_CENTRE_X + y)) / offset};
            regression_add(&fit, terms, centre + y * scene->gravity * square(time) / 2);
        }
    }
    regression_solve(&fit);
    *fall = (struct free_fall){1 + fit.factors[4], fit.factors[5], fit.residual};
    table_free(&stretched);
    table_free(&raised);
    return status;
}
