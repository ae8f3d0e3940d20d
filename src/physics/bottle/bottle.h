/* A bottle: a rigid shell, its contents, and the story of its throw. */
#ifndef PHYSICS_BOTTLE_BOTTLE_H
#define PHYSICS_BOTTLE_BOTTLE_H

#include "physics/bottle/energy_budget.h"
#include "physics/contact/soft_base.h"
#include "physics/contents/contents.h"
#include "physics/throw/hand.h"

/* The numbers are those of the CSV's `phase` column. */
enum phase {
    PHASE_HELD,
    PHASE_FLIGHT,
    PHASE_LANDING,
    PHASE_UPRIGHT,
    PHASE_ON_CAP,
    PHASE_FALLEN,
};

struct flight {
    enum phase phase;
    bool swinging;
    double release_time, release_spin;
    bool touched; /* the four below are from the last instant before the first touch */
    double touchdown_time, touchdown_angle, touchdown_spin;
    double touchdown_speed; /* of the common centre of mass */
    double greatest_lean;   /* from the table's normal, since the first touch */
    double last_touch_time;
    double still_since, still_angle; /* when and how it last came to rest */
};

/* What the hand will do, settled when the world is made. All zeros if it does not swing. */
struct swing {
    double duration; /* s */
    struct point_motion release;
    struct pull pull;
};

/* How high the centre of mass must be to hold each pose on a level table, with any water as low as
 * it can lie, m. Times the weight, these energies decide whether it can still fall or get up. */
struct tipping_heights {
    double upright, on_cap;
    double tipping;      /* the highest on the way from upright to its side */
    double tipping_lean; /* where that is, rad */
};

struct bottle {
    const struct bottle_spec *spec;
    struct vessel vessel;
    struct body *body;         /* the shell, and any ice */
    struct contents *contents; /* NULL with ice or nothing */
    enum contents_model model; /* CONTENTS_NONE if the fill is zero */
    double shell_centre;       /* the empty shell's centre of mass, above the base */
    double shell_inertia;      /* about that centre */
    double water_volume;       /* m^3 */
    double level;              /* that the water, or the ice, reaches in the upright bottle */
    vec2 contents_force;       /* their push on the shell at the last evaluation */
    double contents_torque;
    double stable_step; /* for the contents, as of the frame's start, s */
    struct tipping_heights tipping_heights;
    struct soft_base base;
    struct swing swing;
    struct flight flight;
    struct energy_budget budget;
    struct smooth_push by_air, by_others;
};

/* Builds the bottle in `body`, upright at the origin. Fills in the setup's vessel and volume. */
enum status bottle_init(struct bottle *bottle, struct body *body, struct contents_setup setup,
                        struct error *error);
void bottle_free(struct bottle *bottle);

/* What bottle.cap_mass stands for, also when it is `auto`, kg. */
double bottle_cap_mass(const struct bottle_spec *spec);

/* In the world frame. An empty bottle's "water" is at the shell's centre. */
vec2 bottle_shell_centre(const struct bottle *bottle);
vec2 bottle_water_centre(const struct bottle *bottle);

/* Of the shell and its contents as they were made, in the vessel's frame. */
vec2 bottle_rest_centre(const struct bottle *bottle);

/* Adds the shell and its contents, without their potential energy. */
void bottle_add_totals(const struct bottle *bottle, struct totals *totals);

/* The empty shell and the water or ice apart. Their angular momenta are about the common centre of
 * mass, and add up to the bottle's. */
struct bottle_parts {
    double shell_kinetic, water_kinetic;                   /* J */
    double shell_angular_momentum, water_angular_momentum; /* kg m^2/s */
};

/* `whole` is the bottle's own totals. */
struct bottle_parts bottle_parts_of(const struct bottle *bottle, const struct totals *whole);

/* tipping.c */
struct tipping_heights tipping_heights_of(const struct bottle *bottle);

/* The leans from the vertical at which the centre of mass passes over the rim, with the contents
 * as they lie now, rad. Between -right and +left, its weight turns the bottle back upright. One is
 * negative if the centre of mass is outside the base on that side. */
struct tipping_angles {
    double left, right; /* left is anticlockwise */
};

struct tipping_angles bottle_tipping_angles(const struct bottle *bottle);

/* The same when it is tilted so slowly that its water stays level. Balls and a chain are left out.
 */
double bottle_slow_tipping_angle(const struct bottle *bottle);

void bottle_archive(struct bottle *bottle, struct archive *archive);

/* Of one particle of its loose contents, in the plane of the screen. */
static inline vec2 particle_position(const struct bottle *bottle, int index)
{
    vec3 at = bottle->contents->kind->particle(bottle->contents, bottle->body, index).position;
    return (vec2){at.x, at.y};
}

static inline bool phase_is_verdict(enum phase phase)
{
    return phase >= PHASE_UPRIGHT;
}

/* "held", "in flight", "landing", "upright", "on its cap" or "fallen". */
const char *phase_name(enum phase phase);

#endif
