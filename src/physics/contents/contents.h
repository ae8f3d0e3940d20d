/* What a bottle may carry loose inside it: fluid, a chain or balls. Each fills in one table of
 * functions, and the rest of the engine treats them alike. Ice is not here: it is part of the
 * bottle's rigid body. */
#ifndef PHYSICS_CONTENTS_CONTENTS_H
#define PHYSICS_CONTENTS_CONTENTS_H

#include "physics/body/body.h"
#include "physics/bottle/vessel.h"

/* How a world is computed. None of this changes a result. */
struct world_options {
    int threads;        /* 0 means 1 */
    bool without_avx2;  /* even if the processor has it */
    bool is_disposable; /* it is dropped if a step fails, so it need not save each frame's start */
};

/* What contents are made from. The pointers, but for `options`, stay valid for their whole life,
 * and live parameters (gravity, a stiffness) may change behind them between any two steps. */
struct contents_setup {
    const struct world_spec *world;
    const struct bottle_spec *bottle;
    const struct vessel *vessel;
    double volume; /* of water, m^3; above zero */
    bool pivoted;  /* whether the bottle hangs on a pivot instead of being thrown */
    const struct world_options *options;
};

/* One droplet or ball, in the world frame. */
struct particle {
    vec3 position, velocity;
};

struct particle_report {
    double mass;
    double density, pressure; /* of fluid; otherwise 0 */
    struct force_report forces;
};

/* The first member of each kind's own struct. */
struct contents {
    const struct contents_kind *kind;
    int count;        /* of particles */
    int marker_count; /* of fluid, `count` or more: all that `particle` can give */
    double radius;    /* of one, as drawn: for fluid, half the spacing */
    double mass;      /* of all */
    vec2 rest_centre; /* their centre of mass as created, in the vessel's frame */
    double drift;     /* angular momentum that the solver made, and took away again, kg m^2/s */
    bool is_unsolved; /* a Poisson solve of the fluid has run out of iterations */
};

struct contents_kind {
    /* Makes the contents, settled in the upright vessel. */
    enum status (*create)(const struct contents_setup *setup, struct contents **contents,
                          struct error *error);
    void (*destroy)(struct contents *contents);

    /* Once, after create: puts them in the shell, moving rigidly with it (plus water.nudge). */
    void (*place)(struct contents *contents, const struct body *shell);

    /* Before each frame's first step: housekeeping, and the longest step that is stable for the
     * coming frame with world->integrator. It leaves no trace that `archive` does not save, and
     * calling it twice is the same as calling it once. */
    double (*begin_frame)(struct contents *contents, const struct body *shell);

    /* The step that world.dt = auto may take, given that `stable` one, when a blow at this speed
     * (m/s) may come within the frame. If NULL, it is half of the stable one. */
    double (*automatic_step)(const struct contents *contents, double stable, double blow);

    /* Finds their accelerations, with `gravity` among them, and adds their push to the shell's
     * force and torque, which by now hold every other force. */
    void (*accelerate)(struct contents *contents, struct body *shell, vec2 gravity);

    void (*move)(struct contents *contents, struct move move);

    /* Carries them all bodily, as the shell is carried too. */
    void (*shift)(struct contents *contents, vec2 by);

    /* Contents keep inside in one of two ways, and leave the other's functions NULL. Each is called
     * after the integrator's step of `dt`, and after a kick with a `dt` of 0.
     *
     * By equal and opposite impulses, before the contacts and again after them. Returns whether it
     * changed the shell's motion. */
    bool (*confine)(struct contents *contents, struct body *shell, double dt);

    /* Or by a pressure that is solved together with the shell. `project` corrects the shell's
     * motion, and gives it the mobility that it has with the water in it. Contacts then act on the
     * shell, and `advect` moves the water as their impulses require. It returns the whole impulse
     * that the water gave the shell. */
    void (*project)(struct contents *contents, struct body *shell, double dt);
    struct twist (*advect)(struct contents *contents, struct body *shell);

    /* Between the two: whether the shell's motion would take more suction than the water holds. If
     * so the water lets go, and `project` must be called again, from the same motion as before. */
    bool (*tear)(struct contents *contents, struct body *shell);

    /* Adds everything but their potential energy. */
    void (*add_totals)(const struct contents *contents, const struct body *shell,
                       struct totals *totals);

    /* A particle keeps its index for life. */
    struct particle (*particle)(const struct contents *contents, const struct body *shell,
                                int index);
    void (*report)(const struct contents *contents, const struct body *shell, int index,
                   struct particle_report *report);

    /* Between frames only. */
    void (*archive)(struct contents *contents, struct archive *archive);
};

extern const struct contents_kind FLUID_CONTENTS;
extern const struct contents_kind CHAIN_CONTENTS;
extern const struct contents_kind BALLS_CONTENTS;

/* A point that moves in the plane, in the world frame: a droplet of the chain, or a ball. */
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
