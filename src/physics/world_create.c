/* From a spec to a world at t = 0. */
#include <stdlib.h>

#include "physics/attach.h"
#include "physics/contact/contacts.h"
#include "physics/throw/throw.h"

/* Each array has one place to spare: for the table, and because calloc(0) may give NULL. */
static enum status allocate_parts(struct world *world, struct error *error)
{
    const struct world_spec *spec = &world->spec;
    int bodies = spec->bottle_count + spec->body_count;
    world->bodies = calloc((size_t)bodies + 1, sizeof *world->bodies);
    world->bottles = calloc((size_t)spec->bottle_count + 1, sizeof *world->bottles);
    world->springs = calloc((size_t)spec->spring_count + 1, sizeof *world->springs);
    world->loads = calloc((size_t)spec->load_count + 1, sizeof *world->loads);
    world->hinges = calloc((size_t)spec->pivot_count + 1, sizeof *world->hinges);
    if (!world->bodies || !world->bottles || !world->springs || !world->loads || !world->hinges) {
        return FAIL_MEMORY(error);
    }
    world->bottle_count = spec->bottle_count;
    world->body_count = bodies;
    return STATUS_OK;
}

static void add_table(struct world *world)
{
    struct body *table = world->table = &world->bodies[world->body_count++];
    *table =
        (struct body){.name = "table", .shape.kind = SHAPE_GROUND, .solid = true, .fixed = true};
    body_set_mass(table, 1, (vec2){0, 0}, 1);
    body_hold(table);
    table->now.position = (vec2){0, world->spec.table.height};
    body_set_angle(table, world->spec.table.tilt);
}

static vec3 launch_velocity(const struct body_spec *spec)
{
    struct rotation elevation = rotation_of(spec->elevation);
    struct rotation azimuth = rotation_of(spec->azimuth);
    return (vec3){
        spec->velocity.x + spec->speed * elevation.cos * azimuth.cos,
        spec->velocity.y + spec->speed * elevation.sin,
        spec->velocity.z + spec->speed * elevation.cos * azimuth.sin,
    };
}

static enum status add_body(struct world *world, int index, struct error *error)
{
    const struct body_spec *spec = &world->spec.bodies[index];
    struct body *body = &world->bodies[world->bottle_count + index];
    *body = (struct body){.name = spec->name, .solid = spec->solid, .fixed = spec->fixed};
    enum status status = shape_init(&body->shape, spec, error);
    if (status != STATUS_OK) {
        error_prefix(error, "body.%s: ", spec->name);
        return status;
    }
    struct area_moments plate = shape_moments(&body->shape);
    body_set_mass(body, spec->mass, plate.centroid,
                  unless_auto(spec->inertia, spec->mass * plate.gyration));

    body_set_angle(body, spec->angle);
    vec2 arm = vec2_rotate(body->centre, body->now.rotation);
    vec3 velocity = launch_velocity(spec);
    body->now.position = vec2_add((vec2){spec->position.x, spec->position.y}, arm);
    body->now.z = spec->position.z;
    body->now.velocity =
        vec2_add_scaled((vec2){velocity.x, velocity.y}, vec2_perp(arm), spec->spin);
    body->now.z_velocity = velocity.z;
    body->now.spin = spec->spin;

    const vec2 *pivot = attach_world_pivot(&world->spec, spec->name);
    if (pivot) {
        body_pin(body, *pivot);
    }
    if (spec->fixed) {
        body_hold(body);
    }
    return STATUS_OK;
}

static enum status add_bottle(struct world *world, int index, struct world_options options,
                              struct error *error)
{
    const struct bottle_spec *spec = &world->spec.bottles[index];
    const vec2 *pivot = attach_world_pivot(&world->spec, spec->name);
    struct contents_setup setup = {
        .world = &world->spec,
        .bottle = spec,
        .pivoted = pivot != NULL,
        .options = &options,
    };
    enum status status = bottle_init(&world->bottles[index], &world->bodies[index], setup, error);
    if (status == STATUS_OK) {
        status = throw_begin(world, &world->bottles[index], pivot, error);
    }
    if (status != STATUS_OK && world->bottle_count > 1) {
        error_prefix(error, "bottle.%s: ", spec->name);
    }
    return status;
}

static enum status populate(struct world *world, struct world_options options, struct error *error)
{
    TRY(allocate_parts(world, error));
    if (world->spec.table.present) {
        add_table(world);
    }
    for (int i = 0; i < world->spec.body_count; i++) {
        TRY(add_body(world, i, error));
    }
    for (int i = 0; i < world->bottle_count; i++) {
        TRY(add_bottle(world, i, options, error));
    }
    TRY(attach_all(world, error));
    TRY(world_retune(world, error));
    for (int i = 0; i < world->body_count; i++) {
        world->bodies[i].before = world->bodies[i].now;
    }
    TRY(contacts_create(world, &world->contacts, error));
    world->last_good = malloc(world_snapshot_size(world));
    return world->last_good ? STATUS_OK : FAIL_MEMORY(error);
}

enum status world_create(const struct world_spec *spec, struct world_options options,
                         struct world **world, struct error *error)
{
    *world = NULL;
    TRY(spec_check_limits(spec, error));
    struct world *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    enum status status = spec_copy(&made->spec, spec, error);
    if (status == STATUS_OK) {
        status = populate(made, options, error);
    }
    if (status != STATUS_OK) {
        world_destroy(made);
        return status;
    }
    *world = made;
    return STATUS_OK;
}

void world_destroy(struct world *world)
{
    if (!world) {
        return;
    }
    if (world->contacts) {
        contacts_destroy(world->contacts);
    }
    for (int i = 0; i < world->bottle_count; i++) {
        bottle_free(&world->bottles[i]);
    }
    for (int i = 0; i < world->body_count; i++) {
        shape_free(&world->bodies[i].shape);
    }
    free(world->last_good);
    free(world->bodies);
    free(world->bottles);
    free(world->springs);
    free(world->loads);
    free(world->hinges);
    spec_free(&world->spec);
    free(world);
}
