/* The droplets' storage: one array of floats for each quantity, so that eight droplets load at
 * once. Droplets are kept in order of place, so their slots in the arrays change from
 * frame to frame. */
#ifndef PHYSICS_WATER_SPH_DROPLETS_H
#define PHYSICS_WATER_SPH_DROPLETS_H

#include <stdbool.h>

#include "base/vector.h"
#include "physics/archive.h"

enum {
    LANES = 8,  /* droplets worked on at once */
    BLOCK = 64, /* droplets that one thread takes at a time */
    QUAD = 4,   /* floats that a neighbour reads with one load */
};

struct field3 {
    float *x, *y, *z;
};

struct droplets {
    int count;
    int slots; /* count, rounded up to whole lanes */
    int *slot; /* of each droplet */

    /* Along the world's axes, relative to the fluid's travelling origin. */
    struct field3 position, velocity;

    float *relaxation_strain; /* the part of the squeeze that the water has yielded to */

    /* Found by each evaluation of the forces. */
    float *density;                                   /* over the rest density */
    float *pressure;                                  /* over the rest density, m^2/s^2 */
    struct field3 by_pressure, by_viscosity, by_wall; /* accelerations */

    /* Working space, which snapshots leave out. */
    float *clearance;     /* from the walls, m */
    struct field3 inward; /* its gradient */
    float *cushion;       /* fall of the cushion's density with clearance, 1/m */
    struct field3
        density_jacobian; /* fall of `density` as the shell moves along x and y, and as it turns */
    float *present;       /* 1 for a droplet, 0 for a spare slot */
    struct field3 x0, v0, dx, dv; /* as in struct move_memory */
    float *relaxation_strain0, *relaxation_rate;

    /* What neighbours read, a quad for each slot and one more for nobody. */
    float *place_quads;    /* position in supports, then clearance in supports or pressure */
    float *velocity_quads; /* velocity, and nothing */

    float *storage;
    size_t saved_bytes; /* at the start of `storage` */
};

bool droplets_init(struct droplets *droplets, int count);
void droplets_free(struct droplets *droplets);

/* Moves the position, velocity and relaxation strain in each slot i to slot destination[i]. */
void droplets_reorder(struct droplets *droplets, const int *destination);

void droplets_archive(struct droplets *droplets, struct archive *archive);

static inline vec3 field3_get(struct field3 field, int slot)
{
    return (vec3){field.x[slot], field.y[slot], field.z[slot]};
}

static inline void field3_set(struct field3 field, int slot, vec3 value)
{
    field.x[slot] = (float)value.x;
    field.y[slot] = (float)value.y;
    field.z[slot] = (float)value.z;
}

static inline void field3_add_scaled(struct field3 field, int slot, vec3 value, double factor)
{
    vec3 old = field3_get(field, slot);
    field3_set(
        field, slot,
        (vec3){old.x + factor * value.x, old.y + factor * value.y, old.z + factor * value.z});
}

#endif
