#include "validation/yardstick.h"

#if !__has_include(<mujoco/mujoco.h>)

struct dry_result mujoco_run(const struct dry_run *run)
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

struct dry_result mujoco_run(const struct dry_run *run)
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
