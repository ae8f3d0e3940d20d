#include "physics/water/sph/droplets.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 16, /* floats */
};

/* Lists of neighbours are padded with "nobody", who is this many supports from anyone. */
static const float FAR_AWAY = 1e9F;

/* Hands out arrays from one allocation. With no storage yet, it only counts. */
struct shelf {
    float *storage;
    size_t used;
};

static float *take(struct shelf *shelf, int floats)
{
    float *array = shelf->storage ? shelf->storage + shelf->used : NULL;
    /* Whole cache lines, and at least a set of lanes to spare for reading past the end. */
    shelf->used += ((size_t)floats + LANES + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return array;
}

static void take3(struct shelf *shelf, int floats, struct field3 *field)
{
    field->x = take(shelf, floats);
    field->y = take(shelf, floats);
    field->z = take(shelf, floats);
}

static void lay_out(struct droplets *droplets, struct shelf *shelf)
{
    int slots = droplets->slots;
    take3(shelf, slots, &droplets->position);
    take3(shelf, slots, &droplets->velocity);
    droplets->relaxation_strain = take(shelf, slots);
    droplets->density = take(shelf, slots);
    droplets->pressure = take(shelf, slots);
    take3(shelf, slots, &droplets->by_pressure);
    take3(shelf, slots, &droplets->by_viscosity);
    take3(shelf, slots, &droplets->by_wall);
    droplets->saved_floats = shelf->used;

    droplets->clearance = take(shelf, slots);
    take3(shelf, slots, &droplets->inward);
    take3(shelf, slots, &droplets->density_jacobian);
    droplets->cushion = take(shelf, slots);
    droplets->relaxation_strain0 = take(shelf, slots);
    droplets->relaxation_rate = take(shelf, slots);
    droplets->present = take(shelf, slots);
    take3(shelf, slots, &droplets->x0);
    take3(shelf, slots, &droplets->v0);
    take3(shelf, slots, &droplets->dx);
    take3(shelf, slots, &droplets->dv);
    droplets->place_quads = take(shelf, QUAD * (slots + 1));
    droplets->velocity_quads = take(shelf, QUAD * (slots + 1));
}

bool droplets_init(struct droplets *droplets, int count)
{
    *droplets = (struct droplets){.count = count, .slots = (count + LANES - 1) / LANES * LANES};
    struct shelf measure = {0};
    lay_out(droplets, &measure);
    droplets->storage = calloc(measure.used + CACHE_LINE, sizeof(float));
    droplets->slot = calloc((size_t)count, sizeof(int));
    if (!droplets->storage || !droplets->slot) {
        return false;
    }
    size_t past_line = (uintptr_t)droplets->storage / sizeof(float) % CACHE_LINE;
    lay_out(droplets, &(struct shelf){.storage = droplets->storage + CACHE_LINE - past_line});

    for (int i = 0; i < count; i++) {
        droplets->slot[i] = i;
        droplets->present[i] = 1;
    }
    droplets->place_quads[QUAD * droplets->slots] = FAR_AWAY;
    return true;
}

void droplets_free(struct droplets *droplets)
{
    free(droplets->storage);
    free(droplets->slot);
}

static void reorder_array(float *array, float *spare, const int *destination, int count)
{
    for (int i = 0; i < count; i++) {
        spare[destination[i]] = array[i];
    }
    memcpy(array, spare, (size_t)count * sizeof(float));
}

void droplets_reorder(struct droplets *droplets, const int *destination)
{
    float *arrays[] = {droplets->position.x,       droplets->position.y, droplets->position.z,
                       droplets->velocity.x,       droplets->velocity.y, droplets->velocity.z,
                       droplets->relaxation_strain};
    for (size_t k = 0; k < sizeof arrays / sizeof arrays[0]; k++) {
        reorder_array(arrays[k], droplets->clearance, destination, droplets->count);
    }
    for (int id = 0; id < droplets->count; id++) {
        droplets->slot[id] = destination[droplets->slot[id]];
    }
}

void droplets_archive(struct droplets *droplets, struct archive *archive)
{
    archive_bytes(archive, droplets->position.x, droplets->saved_floats * sizeof(float));
    archive_bytes(archive, droplets->slot, (size_t)droplets->count * sizeof(int));
}
