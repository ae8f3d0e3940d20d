/* A point that moves in the plane, in the world frame: a droplet of the chain, or a ball's centre.
 */
#ifndef PHYSICS_CONTENTS_MASS_POINT_H
#define PHYSICS_CONTENTS_MASS_POINT_H

#include "physics/contents/contents.h"

struct mass_point {
    vec2 position, velocity, acceleration;
    struct move_memory memory[2];
};

/* Puts it at `local` in the shell, moving with it, and by `nudge` (m/s) to the right. */
static inline void mass_point_place(struct mass_point *point, const struct body *shell, vec2 local,
                                    double nudge)
{
    point->position = body_to_world(shell, local);
    point->velocity = body_velocity_at(shell, point->position);
    point->velocity.x += nudge;
}

static inline void mass_point_move(struct mass_point *point, struct move move)
{
    move_coordinate(move, &point->position.x, &point->velocity.x, point->acceleration.x,
                    &point->memory[0]);
    move_coordinate(move, &point->position.y, &point->velocity.y, point->acceleration.y,
                    &point->memory[1]);
}

/* Its velocity as the shell sees it, in the world's directions. */
static inline vec2 mass_point_slip(const struct mass_point *point, const struct body *shell)
{
    return vec2_sub(point->velocity, body_velocity_at(shell, point->position));
}

/* A force on it from the shell, which gets the opposite one at the same place. */
static inline void mass_point_push(struct mass_point *point, double mass, struct body *shell,
                                   vec2 force)
{
    point->acceleration = vec2_add_scaled(point->acceleration, force, 1 / mass);
    body_add_force(shell, vec2_scale(force, -1), point->position);
}

/* The same for an impulse. */
static inline void mass_point_knock(struct mass_point *point, double mass, struct body *shell,
                                    vec2 impulse)
{
    point->velocity = vec2_add_scaled(point->velocity, impulse, 1 / mass);
    body_add_impulse(shell, vec2_scale(impulse, -1), point->position);
}

static inline void mass_point_add_totals(const struct mass_point *point, double mass,
                                         struct totals *totals)
{
    totals_add_point(totals, mass, point->position,
                     (vec3){point->velocity.x, point->velocity.y, 0});
}

static inline void mass_point_report(struct particle_report *report, const char *name, vec2 force)
{
    force_report_add(&report->forces, name, (vec3){force.x, force.y, 0}, 0);
}

/* Contents that are made of mass points begin with this, and share the functions below. */
struct mass_points {
    struct contents base;
    struct mass_point *at; /* base.count of them, within the same allocation */
};

void mass_points_destroy(struct contents *contents);
void mass_points_move(struct contents *contents, struct move move);
void mass_points_shift(struct contents *contents, vec2 by);
struct particle mass_points_particle(const struct contents *contents, const struct body *shell,
                                     int index);
void mass_points_archive(struct contents *contents, struct archive *archive);

#endif
