#include "support/tracks.h"

#include "base/random.h"
#include "physics/step.h"

static const double AFTER_TOUCHDOWN = 0.3, LONGEST_THROW = 10; /* s */

static enum status follow(struct world *world, struct tracking tracking, struct table *track,
                          struct flight *flight, struct error *error)
{
    const struct bottle *bottle = &world->bottles[0];
    struct random random = random_seeded((uint64_t)tracking.seed, 0);
    double sense = tracking.mirror ? -1 : 1;
    for (bool is_filmed = true; world->clock.time < LONGEST_THROW;) {
        if (is_filmed && world->clock.frame % tracking.every == 0) {
            vec2 base = body_to_world(bottle->body, (vec2){0, 0});
            base.x += tracking.point_noise * random_normal(&random);
            base.y += tracking.point_noise * random_normal(&random);
            double angle = bottle->body->now.angle + tracking.angle_noise * random_normal(&random);
            const double row[] = {world->clock.time * tracking.time_scale, sense * angle,
                                  sense * base.x * tracking.length_scale,
                                  base.y * tracking.length_scale};
            TRY(table_add_row(track, row, error));
        }
        TRY(world_advance_frame(world, error));
        *flight = bottle->flight;
        flight->phase = verdict_if_certain(world, bottle);
        is_filmed =
            !flight->touched || world->clock.time < flight->touchdown_time + AFTER_TOUCHDOWN;
        if (!is_filmed && phase_is_verdict(flight->phase)) {
            break;
        }
    }
    return STATUS_OK;
}

enum status track_simulate(const struct world_spec *spec, struct tracking tracking,
                           struct table *track, struct flight *flight, struct error *error)
{
    if (!table_add(track, "t_s") || !table_add(track, "theta_rad") ||
        !table_add(track, "base_x_m") || !table_add(track, "base_y_m")) {
        return FAIL_MEMORY(error);
    }
    struct world *world;
    TRY(world_create(spec, (struct world_options){0}, &world, error));
    enum status status = follow(world, tracking, track, flight, error);
    world_destroy(world);
    return status;
}
