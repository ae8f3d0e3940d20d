#include "physics/water/sph/droplets.h"

#include <stdlib.h>

#include "physics/water/arena.h"

/* Lists of neighbours are padded with "nobody", who is this many supports from anyone. */
static const float FAR_AWAY = 1e9F;

static void place_field(struct arena *arena, struct field3 *field, int floats)
{
    ARENA_PLACE(arena, field->x, floats);
    ARENA_PLACE(arena, field->y, floats);
    ARENA_PLACE(arena, field->z, floats);
}

/* The arena's padding leaves at least a set of lanes to spare, for reading past the end. */
static void place_arrays(struct droplets *droplets, struct arena *arena)
{
    int slots = droplets->slots;
    place_field(arena, &droplets->position, slots);
    place_field(arena, &droplets->velocity, slots);
    ARENA_PLACE(arena, droplets->relaxation_strain, slots);
    ARENA_PLACE(arena, droplets->density, slots);
    ARENA_PLACE(arena, droplets->pressure, slots);
    place_field(arena, &droplets->by_pressure, slots);
    place_field(arena, &droplets->by_viscosity, slots);
    place_field(arena, &droplets->by_wall, slots);
    droplets->saved_bytes = arena->used;

    ARENA_PLACE(arena, droplets->clearance, slots);
    place_field(arena, &droplets->inward, slots);
    place_field(arena, &droplets->density_jacobian, slots);
    ARENA_PLACE(arena, droplets->cushion, slots);
    ARENA_PLACE(arena, droplets->relaxation_strain0, slots);
    ARENA_PLACE(arena, droplets->relaxation_rate, slots);
    ARENA_PLACE(arena, droplets->present, slots);
    place_field(arena, &droplets->x0, slots);
    place_field(arena, &droplets->v0, slots);
    place_field(arena, &droplets->dx, slots);
    place_field(arena, &droplets->dv, slots);
    ARENA_PLACE(arena, droplets->place_quads, QUAD * (slots + 1));
    ARENA_PLACE(arena, droplets->velocity_quads, QUAD * (slots + 1));
}

bool droplets_init(struct droplets *droplets, int count)
{
    *droplets = (struct droplets){.count = count, .slots = (count + LANES - 1) / LANES * LANES};
    struct arena arena = {0};
    place_arrays(droplets, &arena);
    droplets->storage = calloc(arena.used + CACHE_LINE, 1);
    droplets->slot = calloc((size_t)count, sizeof(int));
    if (!droplets->storage || !droplets->slot) {
        return false;
    }
    arena = arena_in(droplets->storage);
    place_arrays(droplets, &arena);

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
    archive_bytes(archive, droplets->position.x, droplets->saved_bytes);
    archive_bytes(archive, droplets->slot, (size_t)droplets->count * sizeof(int));
}
