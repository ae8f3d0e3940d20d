/* One step of the water. The integrator has moved it and its shell as if neither were there. */
#include "physics/water/water.h"

static const double FADING_TIME = 0.12; /* in grid times: see set_memory() */

static void run_stage(struct water *water, water_stage *stage, int parts)
{
    if (water->threads <= 1) {
        for (int part = 0; part < parts; part++) {
            stage(water, part);
        }
        return;
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(water->threads) schedule(static)
#endif
    for (int part = 0; part < parts; part++) {
        stage(water, part);
    }
}

#define FASTEST(stage) PICK_TWIN(water->use_avx2, stage)

/* Each pass through the grid smooths away what is finer than a cell, so short steps would make the
 * water thick. Markers therefore keep a share of what the grid cannot hold (FLIP; Brackbill and
 * Ruppel, 1986), such that it fades in a set time whatever the step. They keep that share of their
 * gradients too, or angular momentum would not be conserved. */
static void set_memory(struct water *water)
{
    struct water_step *step = &water->step;
    double h = water->grid.spacing;
    double fading = fmin(FADING_TIME * grid_time(water), square(h) / (32 * water->viscosity));
    fading = fmax(fading, step->dt);
    step->memory = (float)(1 - step->dt / fading);
    step->viscous = step->dt > 0 ? (float)(6 * water->viscosity * fading / square(h)) : 0;
}

static void add_up_blocks(struct water *water)
{
    double share = 1.0 / (WIDTH * water->bundle_count);
    struct marker_sums mean = {0};
    for (int block = 0; block < water->block_count; block++) {
        const struct marker_sums *sums = &water->block_sums[block];
        mean.place = vec2_add_scaled(mean.place, sums->place, share);
        mean.velocity = vec2_add_scaled(mean.velocity, sums->velocity, share);
        mean.spread += share * sums->spread;
        mean.angular_momentum += share * sums->angular_momentum;
        mean.speed += share * sums->speed;
        mean.fastest = fmax(mean.fastest, sums->fastest);
        mean.on_wall = twist_add_scaled(mean.on_wall, sums->on_wall, share);
    }
    double dt = water->step.dt;
    mean.fastest = dt > 0 ? sqrt(mean.fastest) / dt : water->sums.fastest;
    water->sums = mean;
}

/* The surface needs only the volumes. They are the quickest lattice to fill, so their thread finds
 * the surface while the others finish. */
static void transfer_and_find_surface(struct water *water, int thread)
{
    FASTEST(markers_to_grid)(water, thread);
    if (CENTRES % water->threads == thread) {
        FASTEST(surface_find)(water);
    }
}

void water_project(struct contents *contents, struct body *shell, double dt)
{
    struct water *water = (struct water *)contents;
    coupling_begin(water, shell, dt);
    set_memory(water);
    drift_expect(water, shell);

    run_stage(water, transfer_and_find_surface, water->threads);
    run_stage(water, FASTEST(faces_find_liquid), SLABS);
    run_stage(water, FASTEST(faces_find_outer), SLABS);
    run_stage(water, FASTEST(faces_set_equations), SLABS);
    run_stage(water, pressure_assemble, SLABS);
    pressure_solve(water);
    run_stage(water, pressure_push_shell, SLABS);
    coupling_push_shell(water, shell);
}

/* Between the two, contacts have acted on the shell. */
struct twist water_advect(struct contents *contents, struct body *shell)
{
    struct water *water = (struct water *)contents;
    struct twist given = coupling_finish(water, shell);
    run_stage(water, pressure_mix_lanes, SLABS);
    run_stage(water, FASTEST(faces_apply_pressure), SLABS);
    run_stage(water, FASTEST(faces_extrapolate), SLABS);
    run_stage(water, FASTEST(grid_to_markers), water->block_count);

    add_up_blocks(water);
    water->carrier.position = (vec2){0, 0};
    water->carrier.velocity = shell->now.velocity;
    water->spin = 0;
    drift_correct(water, shell, given);
    return given;
}
