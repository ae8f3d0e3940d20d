/* The smooth part of a step: the forces on the droplets and the shell, and the moves. */
#include "core/water/kernels.h"
#include "core/water/recoil.h"

static void push_shell(const struct fluid *fluid, struct body *shell)
{
    double sum[FREEDOMS] = {0};
    for (int block = 0; block < fluid->blocks; block++) {
        for (int k = 0; k < FREEDOMS; k++) {
            sum[k] += (double)fluid->sums[block].push[k] + fluid->sums[block].friction[k];
        }
    }
    double mass = fluid->scales.droplet_mass;
    shell->force = vec2_add_scaled(shell->force, (vec2){sum[ALONG_X], sum[ALONG_Y]}, mass);
    shell->torque += mass * sum[ABOUT_Z];
}

void fluid_find_forces(struct fluid *fluid, struct body *shell, vec2 gravity)
{
    fluid_view_shell(fluid, shell);
    fluid->gravity = gravity;
    memset(fluid->recoil, 0, sizeof fluid->recoil);

    for_each_block(fluid, fluid->kernels->publish);
    for_each_block(fluid, fluid->kernels->find_density);
    recoil_solve(fluid, shell);
    for_each_block(fluid, fluid->kernels->set_pressure);
    for_each_block(fluid, fluid->kernels->find_acceleration);
    push_shell(fluid, shell);
}

void fluid_move(struct contents *contents, struct move move)
{
    struct fluid *fluid = (struct fluid *)contents;
    struct origin *origin = &fluid->origin;
    move_coordinate(move, &origin->position.x, &origin->velocity.x, 0, &origin->memory[0]);
    move_coordinate(move, &origin->position.y, &origin->velocity.y, 0, &origin->memory[1]);
    fluid->move = move;
    for_each_block(fluid, fluid->kernels->move);
}
