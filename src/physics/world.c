/* A world as a whole: its memory, its bodies by name, its totals, and snapshots of it. */
#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

#include "physics/force/forces.h"
#include "physics/step.h"

void *world_allocate(struct world *world, size_t count, size_t size)
{
    struct allocation *allocation = calloc(1, sizeof *allocation + count * size);
    if (!allocation) {
        world->out_of_memory = true;
        return NULL;
    }
    allocation->next = world->allocations;
    world->allocations = allocation;
    return allocation->items;
}

int world_find_body(const struct world *world, const char *name)
{
    for (int i = 0; i < world->body_count; i++) {
        if (strcmp(world->bodies[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

struct totals world_body_totals(const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    struct totals totals = {0};
    if (index < world->bottle_count) {
        bottle_add_totals(&world->bottles[index], &totals);
        totals.elastic += soft_base_energy(world, &world->bottles[index]);
    } else {
        body_add_totals(body, &totals);
    }
    if (!body->weightless) {
        vec3 centre = {totals.centre.x, totals.centre.y, body->now.z};
        totals.potential += gravity_energy(&world->spec, totals.mass, centre);
    }
    totals.potential += buoyancy_energy(world, index);
    return totals;
}

struct totals world_totals(const struct world *world)
{
    struct totals sum = {0};
    for (int i = 0; i < world->body_count; i++) {
        if (!world->bodies[i].fixed) {
            struct totals part = world_body_totals(world, i);
            totals_add(&sum, &part);
        }
    }
    for (int i = 0; i < world->spring_count; i++) {
        sum.elastic += spring_energy(&world->springs[i]);
    }
    return sum;
}

/* Each part lists its own state once: see archive.h. */
static size_t archive_world(struct world *world, struct archive archive)
{
    ARCHIVE(&archive, world->clock);
    ARCHIVE(&archive, world->health);
    ARCHIVE(&archive, world->is_asleep);
    ARCHIVE(&archive, world->woke_at);
    for (int i = 0; i < world->body_count; i++) {
        body_archive(&world->bodies[i], &archive);
    }
    for (int i = 0; i < world->bottle_count; i++) {
        bottle_archive(&world->bottles[i], &archive);
    }
    contacts_archive(world->contacts, &archive);
    return archive.size;
}

/* Measuring and saving change nothing, which makes their casts safe. */
size_t world_snapshot_size(const struct world *world)
{
    return archive_world((struct world *)world, (struct archive){0});
}

void world_save(const struct world *world, void *snapshot)
{
    assert(world->clock.step == 0);
    archive_world((struct world *)world, (struct archive){.save_to = snapshot});
}

void world_restore(struct world *world, const void *snapshot)
{
    archive_world(world, (struct archive){.load_from = snapshot});
    for (int i = 0; i < world->body_count; i++) {
        world->bodies[i].before = world->bodies[i].now;
    }
}
