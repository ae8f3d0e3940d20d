/* Saving a world, and putting it back. Each part lists its own state once: see archive.h. */
#include "physics/contact/contacts.h"

static size_t archive_world(struct world *world, struct archive archive)
{
    ARCHIVE(&archive, world->clock);
    ARCHIVE(&archive, world->health);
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
    archive_world((struct world *)world, (struct archive){.save_to = snapshot});
}

void world_restore(struct world *world, const void *snapshot)
{
    archive_world(world, (struct archive){.load_from = snapshot});
    for (int i = 0; i < world->body_count; i++) {
        world->bodies[i].before = world->bodies[i].now;
    }
}
