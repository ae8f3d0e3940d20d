/* The life of the water: making it, placing it, and the housekeeping between steps. */
#include "physics/water/sph/fluid.h"

#include <stdlib.h>

#include "physics/water/sph/loops.h"
#include "physics/water/sph/settings.h"
#include "physics/water/sph/settle.h"

/* With less work than this each, threads spend longer waiting than working. */
static const int FEWEST_BLOCKS_A_THREAD = 4;

static const double MOST_STEPS_A_LISTING = 32;

/* Viscosity acts before it has more than this share of a difference in velocity to even out. */
static const double MOST_SMOOTHING = 0.25;

static const double HARMLESS_SQUEEZE = 0.06, STIFFENING = 4; /* see fluid_automatic_step() */

static void fluid_destroy(struct contents *contents)
{
    struct fluid *fluid = (struct fluid *)contents;
    droplets_free(&fluid->droplets);
    neighbours_free(&fluid->neighbours);
    free(fluid->sums);
    free(fluid->first_block);
    free(fluid);
}

static enum status check_setup(const struct contents_setup *setup, struct error *error)
{
    const struct water_spec *water = &setup->bottle->water;
    const struct vessel *vessel = setup->vessel;
    enum status status = start_check(setup, error);
    if (status != STATUS_OK) {
        return status;
    }
    double narrowest = vessel->is_box ? fmin(vessel->radius, vessel->half_depth) : vessel->radius;
    narrowest = fmin(fmin(2 * narrowest, vessel->height), unless_auto(water->column, INFINITY));
    double fewest = ceil(setup->volume / (narrowest * narrowest * narrowest));
    if (water->droplets < fewest) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "droplets this large do not fit in a space %g m across: water.droplets must "
                    "be at least %.0f",
                    narrowest, fewest);
    }
    return STATUS_OK;
}

static vec2 mean_in_plane(struct field3 field, int count)
{
    vec2 sum = {0, 0};
    for (int i = 0; i < count; i++) {
        sum = vec2_add(sum, (vec2){field.x[i], field.y[i]});
    }
    return vec2_scale(sum, 1.0 / count);
}

static enum status fluid_create(const struct contents_setup *setup, struct contents **contents,
                                struct error *error)
{
    enum status status = check_setup(setup, error);
    if (status != STATUS_OK) {
        return status;
    }
    struct fluid *fluid = calloc(1, sizeof *fluid);
    if (!fluid) {
        return FAIL_MEMORY(error);
    }
    int count = setup->bottle->water.droplets;
    fluid->setup = *setup;
    fluid->loops = loops_for(setup->options->path);
    fluid->scales = scales_of(setup);
    fluid->blocks = (count + BLOCK - 1) / BLOCK;
    int busy_threads = fluid->blocks / FEWEST_BLOCKS_A_THREAD;
    fluid->threads = (int)fmax(1, fmin(setup->options->threads, busy_threads));
    fluid->first_block = calloc((size_t)fluid->threads + 1, sizeof(int));
    fluid->sums = calloc((size_t)fluid->blocks, sizeof *fluid->sums);
    if (!fluid->first_block || !fluid->sums || !droplets_init(&fluid->droplets, count) ||
        !neighbours_init(&fluid->neighbours, &fluid->droplets, fluid->blocks)) {
        fluid_destroy(&fluid->contents);
        return FAIL_MEMORY(error);
    }

    share_out_blocks(fluid);
    walls_init(&fluid->walls, setup->vessel, fluid->scales.support);
    settle(fluid);
    fluid->setup.options = NULL;
    fluid->contents = (struct contents){
        .kind = &SPH_CONTENTS,
        .count = count,
        .marker_count = count,
        .radius = fluid->scales.spacing / 2,
        .mass = fluid->scales.droplet_mass * count,
        .rest_centre = mean_in_plane(fluid->droplets.position, count),
    };
    *contents = &fluid->contents;
    return STATUS_OK;
}

/* Takes the mean off a field, and adds it to `origin`. */
static void recentre(struct field3 field, int count, vec2 *origin)
{
    vec2 mean = mean_in_plane(field, count);
    /* Rounded first, so that the origin gains just what the droplets lose. */
    float x = (float)mean.x, y = (float)mean.y;
    for (int i = 0; i < count; i++) {
        field.x[i] -= x;
        field.y[i] -= y;
    }
    *origin = vec2_add(*origin, (vec2){x, y});
}

/* Lists are made afresh for each frame, from nothing but the state that snapshots hold. */
static void renew_neighbours(struct fluid *fluid, const struct body *shell)
{
    struct droplets *droplets = &fluid->droplets;
    recentre(droplets->position, droplets->count, &fluid->origin.position);
    recentre(droplets->velocity, droplets->count, &fluid->origin.velocity);

    double frame = 1 / fluid->setup.world->fps;
    fluid_view_shell(fluid, shell);
    neighbours_find(fluid, frame / ceil(frame / (MOST_STEPS_A_LISTING * fluid->scales.step)));

    /* An integrator that has just marked the state must mark the droplets in their new order. */
    if (fluid->move.kind == MOVE_MARK) {
        fluid_move(&fluid->contents, fluid->move);
    }
}

static void fluid_accelerate(struct contents *contents, struct body *shell, vec2 gravity)
{
    struct fluid *fluid = (struct fluid *)contents;
    if (!fluid->mid_step && fluid->neighbours.life <= 0) {
        renew_neighbours(fluid, shell);
    }
    fluid->mid_step = true;
    fluid_find_forces(fluid, shell, gravity);
}

static void fluid_shift(struct contents *contents, vec2 by)
{
    struct fluid *fluid = (struct fluid *)contents;
    fluid->origin.position = vec2_add(fluid->origin.position, by);
}

static bool fluid_end_step(struct contents *contents, struct body *shell, double dt)
{
    struct fluid *fluid = (struct fluid *)contents;
    if (fluid->mid_step) {
        fluid->mid_step = false;
        neighbours_age(fluid, dt);
        fluid_weigh(fluid, dt);
        fluid->unsmoothed += dt;
        if (fluid->neighbours.life == 0 ||
            fluid->unsmoothed * scales_viscous_rate(&fluid->scales) > MOST_SMOOTHING) {
            fluid_apply_viscosity(fluid);
        }
    }
    return fluid_confine(fluid, shell, dt);
}

/* Water at rest has crept as far as it will. */
static void find_first_pressures(struct fluid *fluid, struct body shell, vec2 gravity)
{
    struct droplets *droplets = &fluid->droplets;
    fluid_view_shell(fluid, &shell);
    neighbours_find(fluid, fluid->scales.step);
    fluid_find_forces(fluid, &shell, gravity);
    double yield = RELAXATION_STRAIN / (1 + RELAXATION_STRAIN) / square(fluid->scales.sound);
    for (int i = 0; i < droplets->count; i++) {
        droplets->relaxation_strain[i] = (float)(yield * droplets->pressure[i]);
    }
    fluid_find_forces(fluid, &shell, gravity);
}

static void fluid_place(struct contents *contents, const struct body *shell)
{
    struct fluid *fluid = (struct fluid *)contents;
    struct droplets *droplets = &fluid->droplets;
    fluid->origin.position = body_to_world(shell, contents->rest_centre);
    fluid->origin.velocity = body_velocity_at(shell, fluid->origin.position);
    fluid->origin.velocity.x += fluid->setup.bottle->water.nudge;
    for (int i = 0; i < droplets->count; i++) {
        vec3 local = field3_get(droplets->position, i);
        vec2 arm = vec2_rotate(vec2_sub((vec2){local.x, local.y}, contents->rest_centre),
                               shell->now.rotation);
        vec2 velocity = vec2_scale(vec2_perp(arm), shell->now.spin);
        field3_set(droplets->position, i, (vec3){arm.x, arm.y, local.z});
        field3_set(droplets->velocity, i, (vec3){velocity.x, velocity.y, 0});
    }

    /* A bottle that starts in motion has just been thrown, and its water is weightless. */
    vec2 gravity = spec_gravity(fluid->setup.world);
    bool thrown = shell->inverse_mass > 0 && vec2_length(shell->now.velocity) > 0;
    fluid->weight = thrown ? (vec2){0, 0} : gravity;
    find_first_pressures(fluid, *shell, gravity);
}

static double fluid_begin_frame(struct contents *contents, const struct body *shell)
{
    struct fluid *fluid = (struct fluid *)contents;
    const struct water_spec *water = &fluid->setup.bottle->water;
    scales_set_viscosity(&fluid->scales, water->viscosity / water->density);
    fluid->neighbours.life = 0;
    fluid->mid_step = false;
    return scales_stable_step(&fluid->scales, shell, fluid->setup.vessel,
                              fluid->setup.world->integrator);
}

/* A blow squeezes the water by about its speed over that of sound. Squeezed water is stiffer. */
static double fluid_automatic_step(const struct contents *contents, double stable, double blow)
{
    double squeeze = fmin(blow / ((const struct fluid *)contents)->scales.sound, 1);
    return stable / fmax(1, 1 + STIFFENING * (squeeze - HARMLESS_SQUEEZE));
}

static void fluid_archive(struct contents *contents, struct archive *archive)
{
    struct fluid *fluid = (struct fluid *)contents;
    droplets_archive(&fluid->droplets, archive);
    ARCHIVE(archive, fluid->origin.position);
    ARCHIVE(archive, fluid->origin.velocity);
    ARCHIVE(archive, fluid->gravity);
    ARCHIVE(archive, fluid->weight);
    ARCHIVE(archive, fluid->soft_pressure);
    ARCHIVE(archive, fluid->unsmoothed);
    ARCHIVE(archive, fluid->recoil_energy);
}

const struct contents_kind SPH_CONTENTS = {
    .create = fluid_create,
    .destroy = fluid_destroy,
    .place = fluid_place,
    .begin_frame = fluid_begin_frame,
    .automatic_step = fluid_automatic_step,
    .accelerate = fluid_accelerate,
    .move = fluid_move,
    .shift = fluid_shift,
    .confine = fluid_end_step,
    .add_totals = fluid_add_totals,
    .particle = fluid_particle,
    .report = fluid_report,
    .archive = fluid_archive,
};
