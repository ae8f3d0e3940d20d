/* The chain's springs and drag. With y the height above the base, droplet j feels along the axis
 *
 *     k (y[j+1] - y[j] - a) - k (y[j] - y[j-1] - a) - c dy[j]/dt
 *
 * where the base stands for the droplet below the first, and the last has no spring above it. */
#include "physics/contents/chain.h"

#include <stdlib.h>

#include "physics/stability.h"

/* Mode n, from 1, moves droplet j, from 1, by sin(j times this). */
static double mode_wavenumber(int mode)
{
    return (2 * mode - 1) * PI / (2 * CHAIN_DROPLETS + 1);
}

/* Each spring carries the droplets above it and `load`. Returns the last droplet's height. */
static double stack_droplets(struct chain *chain, double gravity, double load)
{
    const struct chain_spec *spec = &chain->bottle->chain;
    double height = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        double carried = (CHAIN_DROPLETS - j) * spec->mass * gravity + load;
        height += fmax(0, spec->spacing - carried / spec->stiffness);
        chain->start_height[j] = height;
    }
    return height;
}

/* `gravity` is its part towards the base. If the top is in the way, bisection finds its push. */
static void settle(struct chain *chain, double gravity)
{
    if (stack_droplets(chain, gravity, 0) <= chain->length) {
        return;
    }
    const struct chain_spec *spec = &chain->bottle->chain;
    double low = 0;
    double high = spec->stiffness * spec->spacing + chain->points.base.mass * fabs(gravity);
    for (int halving = 0; halving < 60; halving++) {
        double load = (low + high) / 2;
        *(stack_droplets(chain, gravity, load) > chain->length ? &low : &high) = load;
    }
    stack_droplets(chain, gravity, high);
}

static void excite(struct chain *chain, int mode, double amplitude)
{
    double wavenumber = mode_wavenumber(mode);
    double scale = amplitude / portable_sin(CHAIN_DROPLETS * wavenumber);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        chain->start_height[j] += scale * portable_sin((j + 1) * wavenumber);
    }
    chain_order_heights(chain->start_height, chain->length, 0);
}

static enum status create(const struct contents_setup *setup, struct contents **contents,
                          struct error *error)
{
    const struct bottle_spec *bottle = setup->bottle;
    if (bottle->chain.mode > CHAIN_DROPLETS) {
        return FAIL(error, STATUS_BAD_INPUT, "chain.mode is %d, but the chain has %d modes",
                    bottle->chain.mode, CHAIN_DROPLETS);
    }
    struct chain *chain = calloc(1, sizeof *chain);
    if (!chain) {
        return FAIL_MEMORY(error);
    }
    chain->points.at = chain->droplets;
    chain->world = setup->world;
    chain->bottle = bottle;
    chain->length = setup->vessel->height;
    chain->points.base = (struct contents){.kind = &CHAIN_CONTENTS,
                                           .count = CHAIN_DROPLETS,
                                           .radius = chain->length / (4 * CHAIN_DROPLETS),
                                           .mass = CHAIN_DROPLETS * bottle->chain.mass};

    /* A thrown bottle was upright a moment ago; any other has had time to settle as it is. */
    vec2 gravity = vec2_unrotate(spec_gravity(setup->world), rotation_of(bottle->throw.angle));
    settle(chain, setup->pivoted || bottle->held ? -gravity.y : vec2_length(gravity));
    if (bottle->chain.mode > 0) {
        excite(chain, bottle->chain.mode, bottle->chain.amplitude);
    }
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        chain->points.base.rest_centre.y += chain->start_height[j] / CHAIN_DROPLETS;
    }
    *contents = &chain->points.base;
    return STATUS_OK;
}

static void place(struct contents *contents, const struct body *shell)
{
    struct chain *chain = (struct chain *)contents;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        mass_point_place(&chain->droplets[j], shell, (vec2){0, chain->start_height[j]},
                         chain->bottle->water.nudge);
    }
}

/* The last mode sets the limit. A shell that recoils raises its frequency and its damping. */
static double begin_frame(struct contents *contents, const struct body *shell)
{
    const struct chain *chain = (const struct chain *)contents;
    const struct chain_spec *spec = &chain->bottle->chain;
    double mobility = chain_shell_mobility(shell);
    double stretch = 2 * portable_sin(mode_wavenumber(CHAIN_DROPLETS) / 2);
    double frequency = sqrt(spec->stiffness * (square(stretch) / spec->mass + mobility));
    double damping = spec->damping * (1 / spec->mass + CHAIN_DROPLETS * mobility);
    return stable_step(chain->world->integrator, frequency, damping);
}

/* Of the spring below each droplet, N. The one above the last is zero. */
static void find_tensions(const struct chain *chain, const struct body *shell,
                          double tension[CHAIN_DROPLETS + 1])
{
    const struct chain_spec *spec = &chain->bottle->chain;
    double below = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        double height = body_to_local(shell, chain->droplets[j].position).y;
        tension[j] = spec->stiffness * (height - below - spec->spacing);
        below = height;
    }
    tension[CHAIN_DROPLETS] = 0;
}

static double drag_on(const struct chain *chain, const struct body *shell, int j)
{
    vec2 slip = mass_point_slip(&chain->droplets[j], shell);
    return -chain->bottle->chain.damping * vec2_dot(slip, chain_along(shell));
}

static void accelerate(struct contents *contents, struct body *shell, vec2 gravity)
{
    struct chain *chain = (struct chain *)contents;
    double tension[CHAIN_DROPLETS + 1];
    find_tensions(chain, shell, tension);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        struct mass_point *droplet = &chain->droplets[j];
        double pull = tension[j + 1] - tension[j] + drag_on(chain, shell, j);
        droplet->acceleration = gravity;
        mass_point_push(droplet, chain->bottle->chain.mass, shell,
                        vec2_scale(chain_along(shell), pull));
    }
    chain_add_axis_forces(chain, shell);
}

static void add_totals(const struct contents *contents, const struct body *shell,
                       struct totals *totals)
{
    const struct chain *chain = (const struct chain *)contents;
    const struct chain_spec *spec = &chain->bottle->chain;
    double tension[CHAIN_DROPLETS + 1];
    find_tensions(chain, shell, tension);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        mass_point_add_totals(&chain->droplets[j], spec->mass, totals);
        totals->elastic += square(tension[j]) / (2 * spec->stiffness);
    }
}

static void report(const struct contents *contents, const struct body *shell, int index,
                   struct particle_report *report)
{
    const struct chain *chain = (const struct chain *)contents;
    double tension[CHAIN_DROPLETS + 1];
    find_tensions(chain, shell, tension);
    vec2 along = chain_along(shell);
    *report = (struct particle_report){.mass = chain->bottle->chain.mass};
    mass_point_report(report, "gravity", vec2_scale(spec_gravity(chain->world), report->mass));
    mass_point_report(report, "spring above", vec2_scale(along, tension[index + 1]));
    mass_point_report(report, "spring below", vec2_scale(along, -tension[index]));
    mass_point_report(report, "drag", vec2_scale(along, drag_on(chain, shell, index)));
    mass_point_report(report, "axis", vec2_scale(chain_across(shell), chain->axis_force[index]));
}

static void archive(struct contents *contents, struct archive *archive)
{
    struct chain *chain = (struct chain *)contents;
    mass_points_archive(contents, archive);
    ARCHIVE(archive, chain->axis_force);
    ARCHIVE(archive, chain->supported);
    ARCHIVE(archive, chain->support);
}

const struct contents_kind CHAIN_CONTENTS = {
    .create = create,
    .destroy = mass_points_destroy,
    .place = place,
    .begin_frame = begin_frame,
    .accelerate = accelerate,
    .move = mass_points_move,
    .shift = mass_points_shift,
    .confine = chain_confine,
    .add_totals = add_totals,
    .particle = mass_points_particle,
    .report = report,
    .archive = archive,
};
