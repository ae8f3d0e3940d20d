/* The description of a world: everything that a scenario's parameters say about the physics.
 * SI units and radians. Defaults and ranges are in the parameter table (scenario/parameters). */
#ifndef PHYSICS_SPEC_H
#define PHYSICS_SPEC_H

#include <stdbool.h>

#include "base/status.h"
#include "base/vector.h"

/* Raise it in a release that changes any result, so that no sweep mixes two physics. */
#define PHYSICS_REVISION 3

enum {
    NAME_SIZE = 32,
    MAX_POINTS = 64,
    FEWEST_WAYPOINTS = 3,
    MAX_WAYPOINTS = 256,
    MAX_BODIES = 2000,
    MAX_DROPLETS = 200000,
};

/* A number that the engine works out for itself. */
#define AUTO ((double)NAN)

static inline bool is_auto(double value)
{
    return isnan(value);
}

static inline double unless_auto(double value, double computed)
{
    return is_auto(value) ? computed : value;
}

struct point_list {
    int count;
    vec2 at[MAX_POINTS];
};

/* In the order that the `i` key visits them. */
enum integrator {
    INTEGRATOR_SEMI_IMPLICIT,
    INTEGRATOR_VERLET,
    INTEGRATOR_RK4,
    INTEGRATOR_EULER,
    INTEGRATOR_COUNT,
};

/* In the order that the `m` key visits them. */
enum contents_model {
    CONTENTS_FLUID,
    CONTENTS_ICE,
    CONTENTS_CHAIN,
    CONTENTS_BALLS,
    CONTENTS_NONE,
    CONTENTS_COUNT,
};

enum vessel_shape {
    VESSEL_PET,
    VESSEL_CYLINDER,
    VESSEL_BOX,
    VESSEL_PROFILE,
};

enum throw_mode {
    THROW_RELEASE,
    THROW_SWING,
    THROW_PATH,
};

enum body_shape {
    BODY_CIRCLE,
    BODY_BOX,
    BODY_POLYGON,
};

enum gravity_switch {
    GRAVITY_ON,
    GRAVITY_OFF,
    GRAVITY_AFTER_KICK,
};

struct surface {
    double friction;         /* static coefficient */
    double kinetic_friction; /* AUTO: the same as static */
    double restitution;
};

struct vessel_spec {
    enum vessel_shape shape;
    double height, radius;     /* pet and cylinder; a box uses the height */
    double width, depth;       /* box */
    struct point_list profile; /* x is the radius at height y, from the base up */
    /* They stretch whichever outline that gives. Left at 0, they count as 1. */
    double height_scale, radius_scale;
    double foot_radius; /* of the ring that it stands on; AUTO or 0: as the outline has it */
};

struct water_spec {
    enum contents_model model;
    double fill;          /* share of the vessel's volume */
    double volume;        /* m^3; AUTO: by the fill */
    int droplets;         /* of the fluid */
    double density;       /* kg/m^3 */
    double viscosity;     /* Pa s */
    double suction_limit; /* Pa below the air; AUTO: by the viscosity; 0: none */
    double column;        /* starts as a column this wide at a box's left wall; AUTO: level */
    double nudge;         /* sideways velocity given to the contents at t = 0, m/s */
};

struct chain_spec {
    double stiffness; /* N/m */
    double damping;   /* of each droplet against the bottle, N s/m */
    double mass;      /* of each droplet */
    double spacing;   /* rest length of each spring */
    int mode;         /* normal mode excited at t = 0, from 1; 0 for none */
    double amplitude; /* of that mode, at the last droplet, m */
};

struct balls_spec {
    int count;
    double radius; /* AUTO: as wide as fits */
    double mass;   /* of each; AUTO: together as heavy as the water would be */
    double restitution;
};

struct waypoint {
    double time;
    vec2 base; /* its middle */
    double angle;
};

/* The last waypoint is the release. */
struct hand_path {
    int count;
    struct waypoint at[MAX_WAYPOINTS];
};

/* The motion of the common centre of mass as the bottle leaves the hand; with a path, of the middle
 * of the base. */
struct throw_spec {
    enum throw_mode mode;
    double spin, up, forward;
    double x, height; /* height AUTO: resting on the table */
    double angle;
    double backswing; /* the angle at which a pull starts */
    struct hand_path path;
};

struct bottle_spec {
    char name[NAME_SIZE]; /* "bottle" for the one that needs no name */
    unsigned given;       /* which values a preset must spare; the physics ignores it */
    struct vessel_spec vessel;
    double mass;             /* of the empty shell */
    double cap_mass;         /* the part of that in the cap and the thick neck, or AUTO */
    double centre;           /* its centre of mass above the base, or AUTO */
    double inertia;          /* about that centre, or AUTO */
    double drag_coefficient; /* in air */
    double stiffness;        /* of its base, N/m; AUTO or 0: rigid */
    bool held;               /* still, whatever the throw says */
    struct surface surface;  /* against anything but the table */
    struct water_spec water;
    struct chain_spec chain;
    struct balls_spec balls;
    struct throw_spec throw;
};

struct body_spec {
    char name[NAME_SIZE];
    enum body_shape shape;
    double radius, width, height;
    struct point_list vertices; /* of a convex polygon, in the body's frame */
    double depth;               /* along z; gives the volume for buoyancy */
    double mass, inertia;       /* inertia AUTO: uniform */
    bool fixed;                 /* a wall or a floor: nothing moves it */
    bool solid;                 /* false: passes through everything */
    enum gravity_switch gravity;
    struct surface surface;
    vec3 position, velocity;          /* of the origin of the body's frame */
    double speed, elevation, azimuth; /* a launch, added to `velocity`; azimuth turns x to z */
    double angle, spin;
    double linear_drag;    /* N s/m */
    double quadratic_drag; /* N s^2/m^2 */
    double spin_drag;      /* N m s */
};

/* A point in the frame of a named body, or in the world if the name is empty. */
struct attachment {
    char body[NAME_SIZE];
    vec2 at;
};

struct spring_spec {
    char name[NAME_SIZE];
    struct attachment from, to;
    double stiffness, damping;
    double length; /* at rest; AUTO: as at t = 0 */
};

/* Pins a point of a body, where it is at t = 0, to the world or to another body. */
struct pivot_spec {
    char name[NAME_SIZE];
    struct attachment on;
    char other[NAME_SIZE]; /* empty: the world */
};

/* A force and torque from `start` to `end`, times cos(angular_frequency t + phase). */
struct load_spec {
    char name[NAME_SIZE];
    struct attachment on;
    vec2 force;
    double torque;
    double start, end; /* s; end AUTO: for ever */
    double angular_frequency, phase;
};

/* An endless plane through (0, height). */
struct table_spec {
    unsigned given; /* which values a preset must spare; the physics ignores it */
    bool present;
    struct surface surface; /* of every contact with it */
    double stiffness;       /* under a bottle's base, N/m; AUTO or 0: rigid */
    double height;
    double tilt;  /* anticlockwise */
    double speed; /* along its surface, like a conveyor belt */
};

struct air_spec {
    double density;         /* 0 turns all drag in air off, the bodies' too */
    double wind, crosswind; /* along x and z, m/s */
};

/* Inverse-square gravity towards the origin. */
struct planet_spec {
    double mass; /* 0: none */
    double radius;
    double constant; /* G */
};

/* Still liquid. Its surface passes through (0, level), square to gravity. */
struct pool_spec {
    double density; /* 0: none */
    double level;
    double drag; /* rate at which it slows the volume under the surface, 1/s */
};

struct world_spec {
    double gravity; /* m/s^2 */
    double tilt;    /* gravity turned anticlockwise from straight down: positive pulls right */
    enum integrator integrator;
    double dt;        /* longest step, or AUTO */
    int step_divisor; /* cuts each step into so many, to test convergence; 0 counts as 1 */
    double fps;
    int seed;

    struct table_spec table;
    struct air_spec air;
    struct planet_spec planet;
    struct pool_spec pool;

    /* Each array is the spec's own, from malloc. */
    struct bottle_spec *bottles;
    struct body_spec *bodies;
    struct spring_spec *springs;
    struct pivot_spec *pivots;
    struct load_spec *loads;
    int bottle_count, body_count, spring_count, pivot_count, load_count;
};

enum status spec_copy(struct world_spec *copy, const struct world_spec *spec, struct error *error);
void spec_free(struct world_spec *spec);

/* Refuses more than MAX_BODIES, or MAX_DROPLETS in all. */
enum status spec_check_limits(const struct world_spec *spec, struct error *error);

double spec_suction_limit(const struct water_spec *water);

/* The unit vector against uniform gravity, and that gravity's acceleration. */
vec2 spec_up(const struct world_spec *spec);
vec2 spec_gravity(const struct world_spec *spec);

#endif
