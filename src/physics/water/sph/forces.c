/* The smooth part of a step: the forces on the droplets and the shell, and the moves. */
#include "physics/water/sph/loops.h"
#include "physics/water/sph/recoil.h"

/* The water's weight is averaged over this time, s, which leaves out the ringing of sound. */
static const double WEIGHING_TIME = 0.02;
/* Water counts as resting once the shell bears this share of its weight. */
static const double RESTING_SHARE = 0.8;

static void push_shell(struct fluid *fluid, struct body *shell)
{
    double sum[FREEDOMS] = {0};
    for (int block = 0; block < fluid->blocks; block++) {
        for (int k = 0; k < FREEDOMS; k++) {
            sum[k] += fluid->sums[block].on_shell[k];
        }
    }
    vec2 push = {sum[ALONG_X], sum[ALONG_Y]};
    double mass = fluid->scales.droplet_mass;
    shell->force = vec2_add_scaled(shell->force, push, mass);
    shell->torque += mass * sum[ABOUT_Z];
    fluid->weight_now = vec2_scale(push, 1.0 / fluid->droplets.count);
}

void fluid_weigh(struct fluid *fluid, double dt)
{
    vec2 change = vec2_sub(fluid->weight_now, fluid->weight);
    fluid->weight = vec2_add_scaled(fluid->weight, change, dt / (dt + WEIGHING_TIME));
}

/* The pressure under one layer of droplets: nothing in free fall. */
static double soft_pressure(const struct fluid *fluid)
{
    double felt = fmin(vec2_length(fluid->gravity), vec2_length(fluid->weight) / RESTING_SHARE);
    return felt * fluid->scales.spacing;
}

void fluid_find_forces(struct fluid *fluid, struct body *shell, vec2 gravity)
{
    fluid_view_shell(fluid, shell);
    fluid->gravity = gravity;
    fluid->soft_pressure = soft_pressure(fluid);
    memset(fluid->recoil, 0, sizeof fluid->recoil);

    for_each_block(fluid, fluid->loops->feel_walls);
    for_each_block(fluid, fluid->loops->find_density);
    recoil_solve(fluid, shell);
    for_each_block(fluid, fluid->loops->set_pressure);
    for_each_block(fluid, fluid->loops->find_push);
    push_shell(fluid, shell);
}

/* Viscosity between droplets is so slow beside sound that it acts by impulses, every few steps. */
void fluid_apply_viscosity(struct fluid *fluid)
{
    for_each_block(fluid, fluid->loops->publish_motion);
    for_each_block(fluid, fluid->loops->apply_viscosity);
    fluid->unsmoothed = 0;
}

void fluid_move(struct contents *contents, struct move move)
{
    struct fluid *fluid = (struct fluid *)contents;
    struct origin *origin = &fluid->origin;
    move_coordinate(move, &origin->position.x, &origin->velocity.x, 0, &origin->memory[0]);
    move_coordinate(move, &origin->position.y, &origin->velocity.y, 0, &origin->memory[1]);
    fluid->move = move;
    for_each_block(fluid, fluid->loops->move);
}
