#include "physics/force/forces.h"

enum {
    HAS_POTENTIAL = -1,
};

static const struct {
    const char *name;
    void (*apply)(const struct world *world, struct force_sums *sums);
    int source; /* for its work on a bottle: see energy_budget.h */
} FORCES[] = {
    {"weight", gravity_apply, HAS_POTENTIAL},
    {"air drag", air_drag_apply, WORK_BY_AIR},
    {"drag", drag_apply, WORK_BY_AIR},
    {"buoyancy", buoyancy_apply, HAS_POTENTIAL},
    {"pool drag", pool_drag_apply, WORK_BY_OTHERS},
    {"spring", springs_apply, WORK_BY_OTHERS},
    {"applied", loads_apply, WORK_BY_OTHERS},
};

static void clear_forces(struct body *body)
{
    body->force = (vec2){0, 0};
    body->z_force = body->torque = 0;
}

static void accelerate_contents(const struct world *world, struct bottle *bottle)
{
    struct body *shell = bottle->body;
    vec2 force = shell->force;
    double torque = shell->torque;
    vec2 centre = body_centre(shell);
    vec3 gravity = gravity_at(&world->spec, (vec3){centre.x, centre.y, 0});
    bottle->contents->kind->accelerate(bottle->contents, shell, (vec2){gravity.x, gravity.y});
    bottle->contents_force = vec2_sub(shell->force, force);
    bottle->contents_torque = shell->torque - torque;
}

/* Adding the sum after a force, and taking away the sum before it, leaves that force alone. */
static void tally_forces(struct world *world, int source, double sign)
{
    for (int i = 0; source != HAS_POTENTIAL && i < world->bottle_count; i++) {
        struct bottle *bottle = &world->bottles[i];
        struct smooth_push *push = source == WORK_BY_AIR ? &bottle->by_air : &bottle->by_others;
        struct twist sum = {bottle->body->force, bottle->body->torque};
        push->force = twist_add_scaled(push->force, sum, sign);
    }
}

void forces_evaluate(struct world *world, double time)
{
    struct force_sums sums = {.bodies = world->bodies, .count = world->body_count, .time = time};
    for (int i = 0; i < world->body_count; i++) {
        clear_forces(&world->bodies[i]);
    }
    for (struct bottle *b = world->bottles; b < world->bottles + world->bottle_count; b++) {
        b->by_air.force = b->by_others.force = (struct twist){{0, 0}, 0};
    }
    for (int i = 0; i < COUNT_OF(FORCES); i++) {
        tally_forces(world, FORCES[i].source, -1);
        FORCES[i].apply(world, &sums);
        tally_forces(world, FORCES[i].source, 1);
    }
    for (int i = 0; i < world->bottle_count; i++) {
        if (world->bottles[i].contents) {
            accelerate_contents(world, &world->bottles[i]);
        }
    }
}

/* The pivot supplies whatever the other forces lack to keep the centre of mass on its circle. */
static void report_pivot(const struct body *body, struct force_report *report)
{
    vec2 others = {0, 0};
    double torque = 0;
    for (int i = 0; i < report->count; i++) {
        others = vec2_add(others, (vec2){report->forces[i].force.x, report->forces[i].force.y});
        torque += report->forces[i].torque;
    }
    vec2 arm = vec2_sub(body_centre(body), body->now.position);
    vec2 acceleration = vec2_add_scaled(vec2_scale(arm, -square(body->now.spin)), vec2_perp(arm),
                                        torque * body->inverse_inertia);
    vec2 force = vec2_sub(vec2_scale(acceleration, body->mass), others);
    force_report_add(report, "pivot", (vec3){force.x, force.y, 0}, 0);
}

struct force_report world_body_forces(const struct world *world, int index)
{
    struct force_report report = {0};
    const struct body *body = &world->bodies[index];
    struct body copy = *body, other = *body;
    struct force_sums sums = {&copy, index, 1, &other, world->clock.time};
    for (int i = 0; i < COUNT_OF(FORCES); i++) {
        clear_forces(&copy);
        FORCES[i].apply(world, &sums);
        force_report_add(&report, FORCES[i].name, (vec3){copy.force.x, copy.force.y, copy.z_force},
                         copy.torque);
    }
    if (index < world->bottle_count) {
        const struct bottle *bottle = &world->bottles[index];
        force_report_add(&report, "contents",
                         (vec3){bottle->contents_force.x, bottle->contents_force.y, 0},
                         bottle->contents_torque);
    }
    vec2 contact = vec2_scale(body->contact_impulse, 1 / world->clock.dt);
    force_report_add(&report, "contact", (vec3){contact.x, contact.y, 0}, 0);
    if (body->pinned) {
        report_pivot(body, &report);
    }
    return report;
}
