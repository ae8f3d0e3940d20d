/* The hard wall behind the soft one. A lone droplet has no pressure to stop it, so whatever ends a
 * step within WALL_MARGIN of a wall has had an inelastic collision with the shell. */
#include "core/water/kernels.h"
#include "core/water/settings.h"

/* In spacings. Knocks move the shell, so a sweep is repeated if they moved it by half of this. A
 * droplet that is still nearer than this is put back. */
static const double LAST_GAP = 0.04;
static const int MOST_SWEEPS = 4;
static const int WALLS_IN_A_CORNER = 3;

struct touch {
    double clearance;
    vec3 inward; /* along the world's axes */
};

static struct touch touch_of(const struct fluid *fluid, const struct body *shell, vec3 position)
{
    vec2 local = body_to_local(shell, (vec2){position.x, position.y});
    vec3 inward;
    double clearance =
        vessel_clearance(fluid->walls.vessel, (vec3){local.x, local.y, position.z}, &inward);
    vec2 turned = vec2_rotate((vec2){inward.x, inward.y}, shell->now.rotation);
    return (struct touch){clearance, {turned.x, turned.y, inward.z}};
}

/* The impulse acts as if it had come at the start of the step: along a line through where the two
 * then were, and moving them by what it adds to their velocities. That keeps angular momentum
 * exactly. It never does more than stop their approach, so it adds no energy. Returns how far it
 * moved the wall. */
static double knock(struct fluid *fluid, struct body *shell, int slot, double dt)
{
    struct particle droplet = fluid_droplet(fluid, slot);
    struct touch touch = touch_of(fluid, shell, droplet.position);
    double depth = WALL_MARGIN * fluid->scales.spacing - touch.clearance;

    vec2 normal = {touch.inward.x, touch.inward.y};
    vec2 relative = vec2_sub((vec2){droplet.velocity.x, droplet.velocity.y}, shell->now.velocity);
    vec2 arm = vec2_sub((vec2){droplet.position.x, droplet.position.y}, shell->now.position);
    double lever = vec2_cross(vec2_add_scaled(arm, relative, -dt), normal);
    double approach =
        shell->now.spin * lever - vec2_dot(relative, normal) - droplet.velocity.z * touch.inward.z;
    if (!(depth > 0 && approach > 0)) {
        return 0;
    }

    double mass = fluid->scales.droplet_mass;
    double shell_mobility =
        shell->inverse_mass * vec2_dot(normal, normal) + shell->inverse_inertia * square(lever);
    double impulse = fmin(approach, depth / dt) / (1 / mass + shell_mobility);
    field3_add_scaled(fluid->droplets.velocity, slot, touch.inward, impulse / mass);
    field3_add_scaled(fluid->droplets.position, slot, touch.inward, impulse / mass * dt);
    if (!body_is_movable(shell)) {
        return 0;
    }

    vec2 kick = vec2_scale(normal, -impulse * shell->inverse_mass);
    double twist = -impulse * lever * shell->inverse_inertia;
    shell->now.velocity = vec2_add(shell->now.velocity, kick);
    shell->now.position = vec2_add_scaled(shell->now.position, kick, dt);
    shell->now.spin += twist;
    body_set_angle(shell, shell->now.angle + twist * dt);
    const struct vessel *vessel = fluid->walls.vessel;
    return (vec2_length(kick) + fabs(twist) * (vessel->height + vessel->radius)) * dt;
}

/* For what impulses cannot mend, as when a contact has moved the shell bodily. */
static void put_back(struct fluid *fluid, const struct body *shell, int slot)
{
    double gap = LAST_GAP * fluid->scales.spacing;
    for (int wall = 0; wall < 4 * WALLS_IN_A_CORNER; wall++) {
        struct touch touch = touch_of(fluid, shell, fluid_droplet(fluid, slot).position);
        if (!(touch.clearance < gap)) {
            return;
        }
        field3_add_scaled(fluid->droplets.position, slot, touch.inward, 2 * gap - touch.clearance);
    }
}

/* Returns how far the wall may have moved. With `dt` zero it only puts droplets back. */
static double sweep(struct fluid *fluid, struct body *shell, double dt)
{
    fluid_view_shell(fluid, shell);
    for_each_block(fluid, fluid->kernels->find_clearance);

    float margin = (float)(WALL_MARGIN * fluid->scales.spacing);
    float gap = (float)(LAST_GAP * fluid->scales.spacing);
    double moved = 0;
    for (int block = 0; block < fluid->blocks; block++) {
        struct span span = block_span(block, fluid->droplets.count);
        for (int slot = span.first; slot < span.end && fluid->sums[block].at_wall; slot++) {
            float clearance = fluid->droplets.clearance[slot];
            /* One that is well past the margin may be past it at a second wall too. */
            int walls = clearance < gap ? WALLS_IN_A_CORNER : clearance < margin;
            for (int wall = 0; wall < walls && dt > 0; wall++) {
                moved += knock(fluid, shell, slot, dt);
            }
            if (clearance < gap) {
                put_back(fluid, shell, slot);
            }
        }
    }
    return moved;
}

bool fluid_confine(struct fluid *fluid, struct body *shell, double dt)
{
    double harmless = LAST_GAP * fluid->scales.spacing / 2;
    double moved = sweep(fluid, shell, dt);
    bool knocked = moved > 0;
    for (int done = 1; moved > harmless; done++) {
        moved = sweep(fluid, shell, done < MOST_SWEEPS ? dt : 0);
    }
    return knocked;
}
