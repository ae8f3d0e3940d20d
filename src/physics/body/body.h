/* A rigid body in the plane.
 *
 * Its own frame has the origin at the middle of a circle or box, or of a bottle's base. It turns
 * about its `anchor`: the centre of mass, or the pivot if it is pinned to the world. A pinned body
 * has no inverse mass, and a held or fixed one no inverse inertia either, so forces and impulses
 * need no special cases. */
#ifndef PHYSICS_BODY_BODY_H
#define PHYSICS_BODY_BODY_H

#include <stdbool.h>

#include "physics/archive.h"
#include "physics/body/shape.h"
#include "physics/move.h"
#include "physics/totals.h"

/* The ways in which a body can move. */
enum {
    ALONG_X,
    ALONG_Y,
    ABOUT_Z,
    FREEDOMS
};

/* One number for each freedom: a velocity with its spin, an impulse with its moment, or a rate of
 * change of either. */
struct twist {
    vec2 linear;
    double angular;
};

/* How a body yields: the inverse of its mass matrix. A unit impulse in freedom j, about the anchor,
 * adds at[i][j] to the velocity in freedom i. */
struct mobility {
    double at[FREEDOMS][FREEDOMS];
    bool is_coupled; /* by water; if not, it is the diagonal (1/m, 1/m, 1/I) */
};

static inline struct twist twist_add_scaled(struct twist a, struct twist b, double factor)
{
    return (struct twist){vec2_add_scaled(a.linear, b.linear, factor),
                          a.angular + factor * b.angular};
}

static inline struct twist twist_scale(struct twist a, double factor)
{
    return (struct twist){vec2_scale(a.linear, factor), a.angular * factor};
}

static inline double twist_dot(const double row[FREEDOMS], struct twist a)
{
    return row[ALONG_X] * a.linear.x + row[ALONG_Y] * a.linear.y + row[ABOUT_Z] * a.angular;
}

static inline struct twist mobility_times(const struct mobility *mobility, struct twist impulse)
{
    return (struct twist){
        {twist_dot(mobility->at[ALONG_X], impulse), twist_dot(mobility->at[ALONG_Y], impulse)},
        twist_dot(mobility->at[ABOUT_Z], impulse)};
}

/* Everything about a body that changes. */
struct motion {
    vec2 position, velocity; /* of the anchor */
    double angle, spin;
    struct rotation rotation; /* of `angle`: change them together, with body_set_angle */
    double z, z_velocity;     /* a projectile may leave the plane; contacts ignore z */
};

struct body {
    const char *name;
    struct shape shape;
    struct surface surface; /* with no AUTO left in it */
    bool solid;
    bool fixed, pinned, held;
    bool hinged; /* to another body */
    bool kicked; /* ever, by world_kick */
    bool weightless;
    int spring_count; /* that end on it */

    vec2 centre, anchor; /* in the body's frame */
    double mass;
    double inertia;           /* about the centre of mass */
    double inverse_mass;      /* 0 if pinned, held or fixed */
    double inverse_inertia;   /* about the anchor; 0 if held or fixed */
    struct mobility mobility; /* as contacts feel it */

    struct motion now;
    struct motion before;    /* at the start of the step */
    struct motion last_look; /* see sleep.c */

    vec2 force; /* summed afresh at each evaluation */
    double z_force;
    double torque; /* about the anchor */
    struct move_memory memory[4];

    vec2 contact_impulse;         /* what contacts gave it in the last step, N s */
    bool touching;                /* whether any contact moved it in the last step */
    bool is_propped, was_propped; /* the same but for the table, in this step and the last */
    bool is_soft; /* in this step it meets the table in soft_base.c, and not as a rigid body */

    struct energy_budget *budget; /* where contacts enter their work; NULL unless it is a bottle */
};

static inline struct twist twist_of(const struct motion *motion)
{
    return (struct twist){motion->velocity, motion->spin};
}

/* Over the step of `dt` that took it from `before` to `now`. */
static inline struct twist body_mean_velocity(const struct body *body, double dt)
{
    struct twist travel = {vec2_sub(body->now.position, body->before.position),
                           body->now.angle - body->before.angle};
    return twist_scale(travel, 1 / dt);
}

static inline bool body_is_movable(const struct body *body)
{
    return body->inverse_inertia > 0;
}

static inline void body_set_angle(struct body *body, double angle)
{
    body->now.angle = angle;
    body->now.rotation = rotation_of(angle);
}

static inline vec2 body_to_world(const struct body *body, vec2 local)
{
    vec2 arm = vec2_rotate(vec2_sub(local, body->anchor), body->now.rotation);
    return vec2_add(body->now.position, arm);
}

static inline vec2 body_to_local(const struct body *body, vec2 point)
{
    vec2 arm = vec2_sub(point, body->now.position);
    return vec2_add(body->anchor, vec2_unrotate(arm, body->now.rotation));
}

static inline vec2 body_centre(const struct body *body)
{
    return body_to_world(body, body->centre);
}

/* Here and below, `point` is in the world frame. */
static inline vec2 body_velocity_at(const struct body *body, vec2 point)
{
    vec2 arm = vec2_sub(point, body->now.position);
    return vec2_add_scaled(body->now.velocity, vec2_perp(arm), body->now.spin);
}

static inline void body_add_force(struct body *body, vec2 force, vec2 point)
{
    body->force = vec2_add(body->force, force);
    body->torque += vec2_cross(vec2_sub(point, body->now.position), force);
}

static inline void body_add_impulse(struct body *body, vec2 impulse, vec2 point)
{
    body->now.velocity = vec2_add_scaled(body->now.velocity, impulse, body->inverse_mass);
    body->now.spin +=
        body->inverse_inertia * vec2_cross(vec2_sub(point, body->now.position), impulse);
}

/* Makes a free body of this mass, with its frame on the world's. */
void body_set_mass(struct body *body, double mass, vec2 centre, double inertia);
void body_set_surface(struct body *body, struct surface surface);
/* Takes up a plain body's live parameters. */
void body_retune(struct body *body, const struct body_spec *spec);

/* Pins a point of its frame to the world, keeping the spin. */
void body_pin(struct body *body, vec2 local);
/* No force moves a held body; it keeps whatever velocity it is given. */
void body_hold(struct body *body);
void body_release(struct body *body);

/* Until body_drop_added_mass, the body drags this added mass along when a contact pushes it. The
 * matrix is about the anchor, in the world's axes. */
void body_take_added_mass(struct body *body, double added_mass[FREEDOMS][FREEDOMS]);
void body_drop_added_mass(struct body *body);

void body_move(struct body *body, struct move move);
void body_add_totals(const struct body *body, struct totals *totals);
void body_archive(struct body *body, struct archive *archive);

enum {
    MAX_NAMED_FORCES = 12
};

struct named_force {
    const char *name;
    vec3 force;    /* N */
    double torque; /* about the body's anchor, N m */
};

/* The forces on one body or particle, by name, for the inspector and the arrows. */
struct force_report {
    int count;
    struct named_force forces[MAX_NAMED_FORCES];
};

/* A force that is zero is left out. */
static inline void force_report_add(struct force_report *report, const char *name, vec3 force,
                                    double torque)
{
    if (report->count < MAX_NAMED_FORCES &&
        (force.x != 0 || force.y != 0 || force.z != 0 || torque != 0)) {
        report->forces[report->count++] = (struct named_force){name, force, torque};
    }
}

#endif
