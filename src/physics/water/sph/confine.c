/* The hard wall behind the soft one. A lone droplet has no pressure to stop it, so whatever ends a
 * step within WALL_MARGIN of a wall has had an inelastic collision with the shell. */
#include "physics/water/sph/loops.h"
#include "physics/water/sph/settings.h"

/* In spacings. No droplet is left nearer to a wall than half of this. */
static const double LAST_GAP = 0.02;

/* A droplet in a corner needs a knock from each wall, and knocks move the walls. */
static const int MOST_ROUNDS = 5;

/* The impulse acts as if it had come at the start of the step: along a line through where the two
 * then were, and moving them by what it adds to their velocities. That keeps angular momentum
 * exactly. It stops the droplet at the margin, and at most reverses its approach, so it adds no
 * energy. */
static void knock(struct fluid *fluid, struct body *shell, int slot, double dt)
{
    struct droplets *droplets = &fluid->droplets;
    struct particle droplet = fluid_droplet(fluid, slot);
    vec3 inward = field3_get(droplets->inward, slot);
    vec2 normal = {inward.x, inward.y};
    vec2 relative = vec2_sub((vec2){droplet.velocity.x, droplet.velocity.y}, shell->now.velocity);
    vec2 arm = vec2_sub((vec2){droplet.position.x, droplet.position.y}, shell->now.position);
    double lever = vec2_cross(vec2_add_scaled(arm, relative, -dt), normal);
    double approach =
        shell->now.spin * lever - vec2_dot(relative, normal) - droplet.velocity.z * inward.z;
    if (!(approach > 0)) {
        return;
    }

    double depth = WALL_MARGIN * fluid->scales.spacing - droplets->clearance[slot];
    double mass = fluid->scales.droplet_mass;
    double shell_mobility =
        shell->inverse_mass * vec2_dot(normal, normal) + shell->inverse_inertia * square(lever);
    double gain = fmin(2 * approach, depth / dt) / (1 + mass * shell_mobility);
    droplets->clearance[slot] += (float)(gain * (1 + mass * shell_mobility) * dt);
    field3_add_scaled(droplets->velocity, slot, inward, gain);
    field3_add_scaled(droplets->position, slot, inward, gain * dt);

    vec2 kick = vec2_scale(normal, -mass * gain * shell->inverse_mass);
    double twist = -mass * gain * lever * shell->inverse_inertia;
    shell->now.velocity = vec2_add(shell->now.velocity, kick);
    shell->now.position = vec2_add_scaled(shell->now.position, kick, dt);
    shell->now.spin += twist;
    shell->now.angle += twist * dt;
}

/* Moves a droplet bodily, and the shell so that the centre of mass and angular momentum stay. */
static void displace(struct fluid *fluid, struct body *shell, int slot, vec3 by)
{
    vec3 velocity = fluid_droplet(fluid, slot).velocity;
    field3_add_scaled(fluid->droplets.position, slot, by, 1);
    if (!shell->touching) {
        vec2 moment = vec2_scale((vec2){by.x, by.y}, fluid->scales.droplet_mass);
        vec2 relative = vec2_sub((vec2){velocity.x, velocity.y}, shell->now.velocity);
        shell->now.position = vec2_add_scaled(shell->now.position, moment, -shell->inverse_mass);
        shell->now.spin -= vec2_cross(moment, relative) * shell->inverse_inertia;
    }
}

/* For what impulses cannot mend, as when a contact has moved the shell bodily. */
static void put_back(struct fluid *fluid, struct body *shell, int slot)
{
    double gap = LAST_GAP * fluid->scales.spacing;
    for (int round = 0; round < 4 * MOST_ROUNDS; round++) {
        vec3 at = fluid_droplet(fluid, slot).position, inward;
        vec2 local = body_to_local(shell, (vec2){at.x, at.y});
        double clearance =
            vessel_clearance(fluid->walls.vessel, (vec3){local.x, local.y, at.z}, &inward);
        if (!(clearance < gap)) {
            return;
        }
        double depth = 2 * gap - clearance;
        vec2 turned = vec2_rotate((vec2){inward.x, inward.y}, shell->now.rotation);
        displace(fluid, shell, slot, (vec3){depth * turned.x, depth * turned.y, depth * inward.z});
    }
}

/* Knocks every droplet of a block that is within the margin; with a `dt` of zero, puts it back. */
static void mend_block(struct fluid *fluid, struct body *shell, int block, double dt)
{
    float margin = (float)((dt > 0 ? WALL_MARGIN : LAST_GAP) * fluid->scales.spacing);
    struct span span = block_span(block, fluid->droplets.count);
    for (int slot = span.first; slot < span.end && fluid->sums[block].clearance < margin; slot++) {
        if (fluid->droplets.clearance[slot] < margin && dt > 0) {
            knock(fluid, shell, slot, dt);
        } else if (fluid->droplets.clearance[slot] < margin) {
            put_back(fluid, shell, slot);
        }
    }
}

/* The farthest that any point of the wall has moved. */
static double wall_travel(const struct vessel *vessel, const struct body *shell, vec2 position,
                          double angle)
{
    double arm = vec2_length(shell->anchor) + vessel->height + vessel->radius;
    return vec2_length(vec2_sub(shell->now.position, position)) +
           arm * fabs(shell->now.angle - angle);
}

bool fluid_confine(struct fluid *fluid, struct body *shell, double dt)
{
    double gap = LAST_GAP * fluid->scales.spacing;
    bool knocked = false;
    fluid_view_shell(fluid, shell);
    for_each_block(fluid, fluid->loops->find_clearance);

    for (int round = 1;; round++) {
        vec2 position = shell->now.position;
        double angle = shell->now.angle;
        bool last = round == MOST_ROUNDS || dt == 0;
        for (int block = 0; block < fluid->blocks; block++) {
            mend_block(fluid, shell, block, last ? 0 : dt);
        }
        double travel = wall_travel(fluid->walls.vessel, shell, position, angle);
        if (travel > 0) {
            knocked = true;
            body_set_angle(shell, shell->now.angle);
            fluid_view_shell(fluid, shell);
        }

        /* Look again at each block that may still hold a droplet too near. */
        bool safe = true;
        for (int block = 0; block < fluid->blocks && !last; block++) {
            fluid->sums[block].clearance -= (float)travel;
            if (fluid->sums[block].clearance < gap) {
                fluid->loops->find_clearance(fluid, block);
                safe = safe && !(fluid->sums[block].clearance < gap);
            }
        }
        if (safe) {
            return knocked;
        }
    }
}
