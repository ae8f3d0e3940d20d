/* One contact or hinge between two bodies, as a few equations for its impulses. */
#ifndef PHYSICS_CONTACT_CONSTRAINT_H
#define PHYSICS_CONTACT_CONSTRAINT_H

#include "physics/contact/path.h"
#include "physics/world.h"

enum {
    MAX_ROWS = 3,
    FRICTION_ROW = 0,     /* a contact's rows: friction, then a normal row for each point */
    FIRST_NORMAL_ROW = 1, /* a hinge has two rows: along x and along y */
};

/* Relaxing stops when it corrects no speed by more than this, m/s. */
#define SPEED_TOLERANCE 1e-10

/* An impulse along `direction` on body b, and its opposite on body a. */
struct constraint_row {
    vec2 direction;
    double lever[2]; /* its torque about each body's anchor, for each unit */
    double speed;    /* of b relative to a before solving, less the speed that is wanted */
    double impulse;  /* N s */
    double given;    /* the part of `impulse` that the bodies had received before solving */
};

struct constraint {
    int body[2];
    const struct mobility *mobility[2];
    bool is_hinge;
    double friction;   /* the coefficient, static or kinetic, that now applies */
    double spare_grip; /* more that static friction may give, from another stage's load, N s */
    int row_count;
    struct constraint_row rows[MAX_ROWS];
    double response[MAX_ROWS][MAX_ROWS]; /* row i's speed for a unit impulse in row j */
};

/* The table's own, or else the geometric mean of the two. */
struct surface surface_between(const struct body *a, const struct body *b);

/* Both leave `body` to the caller, and want every relative speed to be zero. */
void constraint_init_contact(struct constraint *constraint, const struct instant *a,
                             const struct instant *b, const struct manifold *manifold,
                             double friction);
void constraint_init_hinge(struct constraint *constraint, const struct instant *a,
                           const struct instant *b, vec2 point);

/* The static coefficient if the surfaces were not sliding, and else the kinetic one. */
double friction_at(struct surface surface, double sliding_speed);

static inline bool constraint_moves(const struct constraint *constraint, int side)
{
    return constraint->mobility[side]->at[ABOUT_Z][ABOUT_Z] > 0;
}

static inline bool constraint_joins_movables(const struct constraint *constraint)
{
    return constraint_moves(constraint, 0) && constraint_moves(constraint, 1);
}

/* coulomb.c. `speeds` are the rows' with no impulse at all. False if rounding hides the answer, as
 * it may for a body on a pivot, whose rows all say the same thing. */
bool coulomb_solve(const struct constraint *contact, const double speeds[MAX_ROWS],
                   double impulses[MAX_ROWS]);

/* Below, `changes` holds what solving has so far added to each body's velocity. */

static inline double row_speed_from(const struct constraint_row *row, struct twist a,
                                    struct twist b)
{
    return vec2_dot(vec2_sub(b.linear, a.linear), row->direction) + b.angular * row->lever[1] -
           a.angular * row->lever[0];
}

void constraint_set_impulse(struct constraint *constraint, int row, double impulse,
                            struct twist *changes);

/* Gives it the impulses that satisfy it if no other changes. Returns the size of the correction,
 * as the square of a speed. */
double constraint_relax(struct constraint *constraint, struct twist *changes);
/* The same for friction alone, within `limit` of the impulse `from`. */
void constraint_relax_friction(struct constraint *constraint, double from, double limit,
                               struct twist *changes);

/* Scaling the new impulses by s changes the kinetic energy by s linear + s^2 quadratic. */
struct work {
    double linear, quadratic;
};

void constraint_add_work(const struct constraint *constraint, const struct path *paths,
                         const struct twist *changes, struct work *work);
/* The largest s, up to 1, that adds no energy. */
double work_safe_share(struct work work);

/* Before any is delivered: enters in a bottle's energy budget the work of this share of the new
 * impulses. `changes` is what all that act at this instant will do to bodies a and b. */
void constraint_enter_work(const struct constraint *constraint, const struct path *paths,
                           const struct twist changes[2], double share, double left);

/* Hands this share of the new impulses to the bodies, with `left` of the step to go. */
void constraint_deliver(struct constraint *constraint, struct path *paths, double share,
                        double left);
/* Takes the impulses as mass times displacement, and moves the bodies without speeding them. */
void constraint_displace(const struct constraint *constraint, struct path *paths);

/* islands.c solves many constraints at once. */
struct islands {
    struct constraint *constraints; /* the caller fills these, and their count */
    int count;

    struct twist *changes; /* for each body */
    int *leader;           /* for each body: another of its island, or itself */
    int *first;            /* for each leader: its island's first constraint, or -1 */
    int *next;             /* for each constraint */
    int body_count;
};

void islands_init(struct islands *islands, struct world *world, int capacity);

/* Each row's `impulse` is the first guess. Gives the bodies the impulses, with `left` of the step
 * to go, and never any kinetic energy, even where the iteration has not converged. */
void islands_push(struct islands *islands, struct path *paths, double left);

/* For rows whose `speed` is a distance: moves the bodies. */
void islands_displace(struct islands *islands, struct path *paths);

#endif
