/* Incompressible water: affine particle-in-cell (APIC; Jiang et al., 2015) on a grid that is fixed
 * in the bottle. Markers carry the water. In each step they lend their momentum to the grid, where
 * a pressure keeps the flow from squeezing or tearing. docs/water.md derives it all.
 *
 * This header is the solver's own. The rest of the engine sees FLUID_CONTENTS. */
#ifndef PHYSICS_WATER_WATER_H
#define PHYSICS_WATER_WATER_H

#include "physics/contents/contents.h"
#include "physics/water/float8.h"
#include "physics/water/grid.h"

/* Sets the solver's scales of time, whatever the scene's gravity, m/s^2. */
#define EARTH_GRAVITY 9.81

/* Water that weighs more than this for each kilogram is in a blow, m/s^2. */
#define WEIGHT_IN_A_BLOW (2 * EARTH_GRAVITY)

enum {
    CACHE_LINE = 64,      /* bytes */
    BUNDLES_A_BLOCK = 32, /* a thread takes markers a block at a time */
    SLABS = 8,            /* and cells a slab at a time */
};

/* Eight markers, in the bottle's axes. */
struct bundle {
    float8 position[AXES];       /* on the grid */
    float8 velocity[AXES];       /* m/s, less the carrier's */
    float8 gradient[AXES][AXES]; /* C: of velocity[a] along axis b, m/s a cell */
};

/* Means over all markers, with places in cells from the shell's anchor. */
struct marker_sums {
    vec2 place, velocity;
    double spread, angular_momentum, speed; /* x . x and x cross v in the plane; v . v */
    double stirring;      /* the square of the speed through the grid, (cells/s)^2 */
    double fastest;       /* cells/s */
    struct twist on_wall; /* the velocity that they lost to the wall */
};

/* Sums over a block, lane by lane. Blocks are added in order, so threads change no result. */
struct block_sums {
    float8 place[2], velocity[2], spread, angular_momentum, speed;
    float8 travel, fastest; /* the sum and the greatest of the squares of the travel */
    struct twist on_wall;
};

struct thick_face {
    float4 change; /* that viscosity makes to its velocity, in each lane */
    int at;
};

/* The faces of one axis: an array for each quantity. Masses are in full cells of water, and
 * velocities are relative to the bottle. A face's equation of motion is
 *     w = friction_factor w* - inverse_mass (p_high - p_low). */
struct faces {
    float *deposits; /* pairs: the mass and the momentum that markers leave */
    union {
        struct {
            float *in_liquid; /* 1 or 0 */
            float *share; /* of an outer face, that each of its liquid neighbours takes; else 0 */
            float *handed_mass, *handed_momentum; /* those shares */
            float *velocity;                      /* w*, m/s */
            float *friction_factor;       /* the share of it that the wall's friction leaves */
            float *inverse_mass;          /* 0 outside the liquid */
            float *mass;                  /* with that of the outer faces */
            float *end_velocity, *travel; /* m/s; cells */
        };
        float *singles[10]; /* all those, which hold one number a face */
    };
    float *flows; /* pairs of end_velocity and travel, for the markers to take */
    struct thick_face *thick, *thick_end; /* a list: see viscosity.c */
};

/* Momentum that the water loses to the shell, for each lane of the pressure. */
struct push {
    float4 force[2], moment;
};

/* Slabs too are added in order. */
struct slab_sums {
    struct push by_friction, by_pressure;
    float4 size; /* the squares of the velocities before the solve */
    bool has_air;
};

/* The pressure is solved for several right-hand sides at once, one in each lane. */
enum {
    FLOW_LANE,                          /* stops the markers' flow from squeezing the water */
    MODE_LANES,                         /* the same for a unit velocity in each freedom */
    SHIFT_LANE = MODE_LANES + FREEDOMS, /* spreads crowded markers */
};

/* L[i][neighbour[side]] = -conductance[side], with sides as in grid_neighbour(). */
struct poisson_row {
    int neighbour[SIDES];
    float conductance[SIDES];
    float diagonal;
    float pivot, inverse_pivot; /* of the preconditioner */
};

/* The Poisson equation L p = b, for all lanes at once. Rows count from 1, in the order of their
 * cells. Row 0 is the air, and is zero in every array. */
struct poisson {
    int count;
    int middle, upper; /* the first rows of one layer of cells halfway up, and above it */
    struct poisson_row *rows;
    float8 *solution; /* starts as a guess */
    float8 *residual; /* starts as b */
    float8 *direction, *change, *rest;
    float tolerance[WIDTH]; /* for each lane: the energy of the error that may remain */
    int threads, most_iterations;
};

/* A velocity that is linear in x and y: uniform + spin (-y, x) + expansion (x, y), with x and y in
 * cells from the shell's anchor. */
struct linear_flow {
    float uniform[AXES], spin, expansion;
};

/* The wall's drag in one step, for each unit of relative velocity. */
struct wall_drag {
    float resolved, thin;
    float layer; /* the thickness that shares the thin drag, cells */
};

/* What the stages of one step tell each other. */
struct water_step {
    double dt;
    bool is_held;  /* the shell */
    float memory;  /* the share of their own motion that markers keep: see transfer.c */
    float viscous; /* see transfer.c */
    bool is_thick; /* so that viscosity.c takes over from those two, and from `drag` */
    struct wall_drag drag;
    float reflection; /* see pressure.c */
    float anchor[2];  /* the shell's, on the grid */
    /* The shell's velocity before the pressure: over the step, and at its end. */
    struct twist mean, end;
    struct twist remainder;   /* end - mean, less the same for the carrier */
    struct totals falling;    /* of the water, if nothing touched it */
    struct totals expected;   /* of shell and water, if nothing touches them */
    struct linear_flow wall;  /* the bottle's mean velocity, as the markers count theirs */
    double chord_spin;        /* its spin, sin(turn) / dt, 1/s */
    struct linear_flow kick;  /* what the relative flow has gained since the last step */
    float4 lanes;             /* how much of each lane the final flow holds */
    struct linear_flow frame; /* what makes that flow absolute */
    struct rotation turn;     /* of the bottle in this step */
    float wall_spin;          /* at its end, m/s a cell */
};

struct water {
    struct contents contents;
    struct contents_setup setup;
    char *arrays, *lists;      /* its two allocations */
    struct contents_kind kind; /* with the fastest twins that this processor can run */
    double viscosity;          /* kinematic, m^2/s */
    float marker_volume;       /* in cells */
    int threads;
    struct grid grid;

    /* The state. Between pressure solves every marker falls freely, so the integrator moves just
     * one point, the carrier, and the markers' velocities are counted from its velocity. */
    struct bundle *bundles;
    int bundle_count, block_count;
    int *slots; /* where each marker is stored, in the order that they were made */
    struct mass_point carrier;
    double spin; /* a rigid rotation about the anchor, still to be added to the markers, rad/s */
    struct marker_sums sums;
    struct linear_flow last_wall; /* the bottle's motion that the markers' flow last fitted */
    bool is_struck;               /* by a blow, in the last step or in this one */
    bool is_dammed;               /* as a column that has felt no gravity yet */
    bool is_torn;                 /* whether any cell has a tear_time */
    float agitation;              /* from 0 in still water to 1: see faces.c */
    unsigned char *was_liquid;
    float *tear_time;      /* for which each cell still counts as air, s: see suction.c */
    float4 *pressures;     /* of the last solve, in each cell: the next one's first guess */
    float4 pressure_lanes; /* times those, and summed: the pressure in Pa */

    /* Working space. */
    struct water_step step;
    bool has_air;              /* beside any liquid cell */
    bool shell_has_added_mass; /* only between the two halves of a step */
    struct block_sums *block_sums;
    float *volumes; /* of the markers around each cell's centre */
    int *runs;      /* the first of each eight cells that markers come near */
    int run_count, liquid_count;
    bool *was_run;         /* for every eight cells, in the last step */
    int *row_of, *cell_of; /* between liquid cells and rows of the Poisson equation; air is row 0 */
    int *face_row_of, *face_of; /* the same for the faces of one axis, in a thick liquid */
    float *end_pressure, *shift_pressure; /* in each cell: the final mix, and the shift lane */
    struct slab_sums slabs[SLABS];
    struct faces faces[AXES];
    struct poisson poisson;
};

/* step.c: the two halves of a step, and their twins for AVX2. */
void water_project(struct contents *contents, struct body *shell, double dt);
struct twist water_advect(struct contents *contents, struct body *shell);
__typeof__(water_project) water_project_avx2;
__typeof__(water_advect) water_advect_avx2;

/* Their stages, in order. */
void transfer_to_grid(struct water *water); /* transfer.c */
void find_surface(struct water *water);     /* surface.c */
void add_forces(struct water *water);       /* faces.c */
void solve_pressure(struct water *water);   /* pressure.c */
void diffuse_momentum(struct water *water); /* viscosity.c */
void apply_pressure(struct water *water);   /* faces.c */
void apply_viscosity(struct water *water);  /* viscosity.c */
void extrapolate(struct water *water);      /* faces.c */
void advect_markers(struct water *water);   /* transfer.c */

/* `cell_of` places each row on the grid. Returns false if it ran out of iterations. */
bool poisson_solve(struct poisson *poisson, const struct grid *grid, const int *cell_of);
void mix_pressure_lanes(struct water *water, int slab);

/* coupling.c. The last is for when the shell's motion is final, and returns the water's impulse. */
void coupling_begin(struct water *water, const struct body *shell, double dt);
void coupling_push_shell(struct water *water, struct body *shell);
float4 coupling_end_lanes(const struct water *water, const struct body *shell);
double coupling_weight(const struct water *water, float4 lanes);
struct twist coupling_finish(struct water *water, struct body *shell);

/* suction.c */
bool water_tear(struct contents *contents, struct body *shell);
void heal_tears(struct water *water);

/* drift.c: before the stages, and after them. */
void drift_expect(struct water *water, const struct body *shell);
void drift_correct(struct water *water, struct body *shell, vec2 given);

/* walls.c: puts one marker back inside, if it has left. It has just come from `from`. */
void wall_confine(const struct water *water, struct bundle *bundle, int lane, vec3 from,
                  struct twist *on_wall);

/* settle.c: refuses water that does not fit; fills the upright vessel with water at rest. */
enum status settle_check(const struct contents_setup *setup, struct error *error);
void water_settle(struct water *water);

/* measure.c */
struct totals marker_totals(const struct water *water, vec2 anchor, struct rotation axes);
void water_add_totals(const struct contents *contents, const struct body *shell,
                      struct totals *totals);
struct particle water_particle(const struct contents *contents, const struct body *shell,
                               int index);
void water_report(const struct contents *contents, const struct body *shell, int index,
                  struct particle_report *report);

/* A kick is a step that takes no time. */
static inline const struct motion *start_of_step(const struct body *shell, double dt)
{
    return dt > 0 ? &shell->before : &shell->now;
}

/* The solver's unit of time, sqrt(h / g): about that of the shortest wave on the grid, s. */
static inline double grid_time(const struct water *water)
{
    return sqrt(water->grid.spacing / EARTH_GRAVITY);
}

/* A part is a slab of cells, a block of markers, or a thread's share of the lattices. */
static inline void in_parallel(struct water *water, void (*work)(struct water *, int), int parts)
{
#ifdef _OPENMP
    if (water->threads > 1) {
#pragma omp parallel for num_threads(water->threads) schedule(static)
        for (int part = 0; part < parts; part++) {
            work(water, part);
        }
        return;
    }
#endif
    for (int part = 0; part < parts; part++) {
        work(water, part);
    }
}

struct block {
    struct bundle *first, *end;
};

static inline struct block block_of(const struct water *water, int n)
{
    int end = n + 1 < water->block_count ? (n + 1) * BUNDLES_A_BLOCK : water->bundle_count;
    return (struct block){water->bundles + n * BUNDLES_A_BLOCK, water->bundles + end};
}

/* Where a slab begins, in a list of this length. */
static inline int slab_start(int slab, int length)
{
    return (int)((long long)length * slab / SLABS);
}

INLINE const int *first_run(const struct water *water, int slab)
{
    return water->runs + slab_start(slab, water->run_count);
}

INLINE int8 is_liquid(const struct water *water, int at)
{
    int8 rows;
    memcpy(&rows, water->row_of + at, sizeof rows);
    return rows > 0;
}

/* The velocity that a unit spin about the anchor gives the faces. */
INLINE float8 lever_of(const struct water *water, int axis, int at)
{
    const float *anchor = water->step.anchor;
    return axis == X ? anchor[Y] - eight(water->grid.centre[Y] + at)
                     : eight(water->grid.centre[X] + at) - anchor[X];
}

INLINE float8 linear_flow_at(const struct water *water, const struct linear_flow *flow, int axis,
                             int at)
{
    if (axis == Z) {
        return all(0);
    }
    float8 along = eight(water->grid.centre[axis] + at) - (water->step.anchor[axis] + 0.5F);
    return flow->uniform[axis] + flow->spin * lever_of(water, axis, at) + flow->expansion * along;
}

static inline float lanes_dot(float4 a, float4 b)
{
    float4 product = a * b;
    return (product[0] + product[1]) + (product[2] + product[3]);
}

#endif
