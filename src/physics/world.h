/* A world: bodies and bottles, what joins them, and the clock. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/bottle/bottle.h"

struct spring {
    const struct spring_spec *spec;
    struct body *from, *to; /* NULL: the world */
    double length;          /* at rest, when the spec says AUTO */
};

struct load {
    const struct load_spec *spec;
    struct body *body;
};

/* A pivot between two bodies. One to the world is part of its body: see body_pin. */
struct hinge {
    struct body *a, *b;
    vec2 on_a, on_b; /* the shared point, in each body's frame */
};

struct clock {
    long long frame; /* whole frames since the world was made */
    int step;        /* steps done within the present frame */
    int steps;       /* that the present (or last) frame is cut into */
    double dt;       /* the step in use, s */
    double time;     /* s */
};

/* The books that health.c keeps, in joules. */
struct health {
    double budget; /* the most energy that the world can rightly have */
    double given;  /* as motion, stretch and work, since the books were opened */
    double first_potential;
};

struct allocation {
    struct allocation *next;
    max_align_t items[];
};

struct world {
    struct world_spec spec; /* its own copy; see world_retune */
    struct clock clock;

    /* Bottles' shells first, then the spec's bodies in order, then the table. */
    struct body *bodies;
    struct bottle *bottles;
    struct spring *springs;
    struct load *loads;
    struct hinge *hinges;
    int body_count, bottle_count, spring_count, load_count, hinge_count;
    struct body *table; /* NULL if there is none */

    struct contacts *contacts;
    struct health health;
    bool is_asleep;  /* see sleep.c */
    double woke_at;  /* s */
    void *last_good; /* a snapshot from the start of the frame; NULL if it is disposable */

    struct allocation *allocations; /* see world_allocate */
    bool out_of_memory;
};

/* The world at t = 0: water settled, bottles just leaving the hand (or starting their swing). */
enum status world_create(const struct world_spec *spec, struct world_options options,
                         struct world **world, struct error *error);
void world_destroy(struct world *world);

/* While a world is made: an array of zeros that lasts as long as it does. If memory runs out, the
 * result is NULL and out_of_memory is set. */
void *world_allocate(struct world *world, size_t count, size_t size);
#define WORLD_ARRAY(world, array, count)                                                           \
    ((array) = world_allocate(world, (size_t)(count), sizeof *(array)))

/* Whether the world would start with a step so short that a run crawls, and if so, why. */
bool world_starts_slowly(const struct world_spec *spec, char *text, size_t size);

/* Call after changing live parameters in world->spec. Those are: gravity, tilt, integrator, dt;
 * all of air, planet and pool; the table's surface and speed; every surface, drag and gravity
 * switch; `held`; viscosity; the chain's stiffness and damping; the numbers of springs and loads.
 * Any other needs a new world. */
enum status world_retune(struct world *world, struct error *error);

/* One integrator step, or the rest of the frame. Neither allocates. After STATUS_UNSTABLE the
 * world is back at the start of the frame, its last good one, unless it is disposable. */
enum status world_step(struct world *world, struct error *error);
enum status world_advance_frame(struct world *world, struct error *error);

/* The longest step at which the present integrator is stable; INFINITY if nothing limits it. */
double world_stable_step(const struct world *world);

/* The index of the body with this name, or -1. */
int world_find_body(const struct world *world, const char *name);

/* An impulse (N s) at a point in the world frame, and an angular one (N m s). */
void world_kick(struct world *world, int index, vec2 impulse, vec2 point, double angular_impulse);

/* Of everything that is not fixed; of one body, with its contents if it is a bottle. */
struct totals world_totals(const struct world *world);
struct totals world_body_totals(const struct world *world, int index);

/* Each force on one body now. */
struct force_report world_body_forces(const struct world *world, int index);

/* Snapshots, between frames only. One loads into any world made from the same spec whose live
 * parameters have been put as they were. The size is the same for a world's whole life.
 * With a NULL snapshot, nothing is copied. */
size_t world_snapshot_size(const struct world *world);
void world_save(const struct world *world, void *snapshot);
void world_restore(struct world *world, const void *snapshot);

#endif
