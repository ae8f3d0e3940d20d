/* A frozen cylinder: the slope at which it tips, and its flight. */
#include "validation/cases.h"

/* A uniform cylinder on a rough table, under gravity that is turned by `tilt`. */
struct dry_run {
    double radius, height;
    double gravity, tilt;
    struct throw_spec throw; /* of its centre */
    double duration;
};

struct dry_result {
    double angle; /* between -pi and pi */
    vec2 centre;
};

/* The same in MuJoCo, an independent engine. Without its library this gives NAN. */
#if !__has_include(<mujoco/mujoco.h>)

static struct dry_result mujoco_run(const struct dry_run *run)
{
    (void)run;
    return (struct dry_result){NAN, {NAN, NAN}};
}

#else

#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "validation/rig.h"

static const double STEP = 1e-4; /* s */

/* MuJoCo's z is up, so our plane is its x-z plane, and our spin is about its -y. Its contacts are
 * soft: they are made as stiff as the step allows. */
static void describe(FILE *file, const struct dry_run *run)
{
    struct rotation tilt = rotation_of(run->tilt);
    fprintf(file,
            "<mujoco><compiler angle='radian'/>"
            "<option timestep='%g' integrator='RK4' cone='elliptic' gravity='%.17g 0 %.17g'/>"
            "<default><geom friction='1.5' solref='%g 1'/></default>"
            "<worldbody><geom type='plane' size='0 0 1'/>"
            "<body pos='0 0 %.17g' euler='0 %.17g 0'><freejoint/>"
            "<geom type='cylinder' size='%.17g %.17g'/></body></worldbody></mujoco>",
            STEP, run->gravity * tilt.sin, -run->gravity * tilt.cos, 4 * STEP, run->throw.height,
            -run->throw.angle, run->radius, run->height / 2);
}

static mjModel *load(const struct dry_run *run)
{
    char path[] = "/tmp/bottleflip-mujoco-XXXXXX";
    struct error error = {"cannot write MuJoCo's model in /tmp"};
    FILE *file = fdopen(mkstemp(path), "wb");
    mjModel *model = NULL;
    if (file) {
        describe(file, run);
        fclose(file);
        model = mj_loadXML(path, NULL, error.message, sizeof error.message);
        unlink(path);
    }
    require(model ? STATUS_OK : STATUS_FAILED, &error);
    return model;
}

static struct dry_result mujoco_run(const struct dry_run *run)
{
    mjModel *model = load(run);
    mjData *data = mj_makeData(model);
    data->qvel[0] = run->throw.forward;
    data->qvel[2] = run->throw.up;
    data->qvel[4] = -run->throw.spin;
    for (long steps = lround(run->duration / STEP); steps > 0; steps--) {
        mj_step(model, data);
    }
    const double *quaternion = &data->qpos[3];
    struct dry_result result = {wrap_angle(-2 * portable_atan2(quaternion[2], quaternion[0])),
                                {data->qpos[0], data->qpos[2]}};
    mj_deleteData(data);
    mj_deleteModel(model);
    return result;
}

#endif

typedef struct dry_result engine(const struct dry_run *run);

static const double GRAVITY = 9.81;
static const double TOPPLED = 1 * DEGREE;

static struct dry_result our_run(const struct dry_run *run)
{
    struct rig rig = rig_tank(cylinder_of(run->radius, run->height), 1, 0);
    rig.world.gravity = run->gravity;
    rig.world.tilt = run->tilt;
    rig.world.table.present = true;
    rig.world.table.surface = (struct surface){1.5, AUTO, 0};
    rig.bottle.water.model = CONTENTS_ICE;
    rig.bottle.held = false;
    rig.bottle.stiffness = AUTO; /* rigid, as the theory and MuJoCo have it */
    rig.bottle.throw = run->throw;
    struct world *world = rig_start(&rig);
    run_until(world, run->duration);
    struct dry_result result = {wrap_angle(world->bodies[0].now.angle),
                                body_centre(&world->bodies[0])};
    world_destroy(world);
    return result;
}

/* By halving, to 0.003 degrees. */
static double tipping_angle(engine *run_in, double radius, double height)
{
    struct dry_run run = {radius, height, GRAVITY, .throw.height = height / 2, .duration = 1};
    double low = 0;
    double high = PI / 4;
    for (int halving = 0; halving < 14; halving++) {
        run.tilt = (low + high) / 2;
        double angle = run_in(&run).angle;
        if (isnan(angle)) {
            return NAN;
        }
        *(fabs(angle) > TOPPLED ? &high : &low) = run.tilt;
    }
    return (low + high) / 2;
}

struct finding measure_tipping(double radius, double height)
{
    return (struct finding){portable_atan2(radius, height / 2),
                            tipping_angle(our_run, radius, height)};
}

static void report_both(const char *what, struct finding theory, double mujoco, double tolerance)
{
    row_begin("%s, against theory", what);
    row_within(MUST_PASS, theory.reference, theory.ours, tolerance);
    if (isnan(mujoco)) {
        fprintf(stderr, "validate: install MuJoCo (libmujoco-dev) to compare with it too\n");
    } else {
        row_begin("%s, against MuJoCo", what);
        row_within(MUST_PASS, mujoco, theory.ours, tolerance);
    }
}

static struct finding scaled(double reference, double ours, double unit)
{
    return (struct finding){reference / unit, ours / unit};
}

void validate_rigid(struct report *report, int droplets)
{
    (void)report;
    (void)droplets;
    struct dry_run run = {0.031, 0.18, GRAVITY, .duration = 0.5};
    struct finding tipping = measure_tipping(run.radius, run.height);
    report_both("Tipping angle (degrees)", scaled(tipping.reference, tipping.ours, DEGREE),
                tipping_angle(mujoco_run, run.radius, run.height) / DEGREE, 0.1);

    run.throw = (struct throw_spec){.spin = 10, .up = 2.5, .height = 0.25, .angle = PI / 2};
    struct dry_result ours = our_run(&run);
    struct dry_result mujoco = mujoco_run(&run);
    double t = run.duration;
    double angle = wrap_angle(run.throw.angle + run.throw.spin * t);
    double height = run.throw.height + run.throw.up * t - GRAVITY * t * t / 2;
    report_both("Dry flight, angle at 0.5 s (degrees)", scaled(angle, ours.angle, DEGREE),
                mujoco.angle / DEGREE, 0.1);
    report_both("Dry flight, height at 0.5 s (mm)", scaled(height, ours.centre.y, 1e-3),
                1e3 * mujoco.centre.y, 1);
}
