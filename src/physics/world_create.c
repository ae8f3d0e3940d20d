/* From a spec to a world at t = 0, and from changed parameters to a running one. */
#include <stdlib.h>
#include <string.h>

#include "physics/force/forces.h"
#include "physics/step.h"
#include "physics/throw/throw.h"
#include "physics/world.h"

/* The point of this body's frame that a pivot pins to the world, or NULL. */
static const vec2 *attach_world_pivot(const struct world_spec *spec, const char *body)
{
    for (int i = 0; i < spec->pivot_count; i++) {
        const struct pivot_spec *pivot = &spec->pivots[i];
        if (pivot->other[0] == '\0' && strcmp(pivot->on.body, body) == 0) {
            return &pivot->on.at;
        }
    }
    return NULL;
}

/* An empty name is the world, NULL. */
static enum status find(const struct world *world, const char *name, struct body **body,
                        struct error *error)
{
    int index = world_find_body(world, name);
    if (index < 0 && name[0] != '\0') {
        return FAIL(error, STATUS_BAD_INPUT, "no body is named '%s'", name);
    }
    *body = index < 0 ? NULL : &world->bodies[index];
    return STATUS_OK;
}

static enum status find_required(const struct world *world, const char *name, struct body **body,
                                 struct error *error)
{
    TRY(find(world, name, body, error));
    return *body ? STATUS_OK : FAIL(error, STATUS_BAD_INPUT, "it names no body to act on");
}

static enum status attach_pivot(struct world *world, const struct pivot_spec *spec,
                                struct error *error)
{
    struct body *body;
    struct body *other;
    TRY(find_required(world, spec->on.body, &body, error));
    TRY(find(world, spec->other, &other, error));
    if (other == body) {
        return FAIL(error, STATUS_BAD_INPUT, "it joins '%s' to itself", body->name);
    }
    if (other) {
        vec2 on_other = body_to_local(other, body_to_world(body, spec->on.at));
        body->hinged = other->hinged = true;
        world->hinges[world->hinge_count++] = (struct hinge){body, other, spec->on.at, on_other};
    } else if (attach_world_pivot(&world->spec, body->name) != &spec->on.at) {
        return FAIL(error, STATUS_BAD_INPUT, "another pivot already pins '%s' to the world",
                    body->name);
    }
    return STATUS_OK;
}

static enum status attach_spring(struct world *world, const struct spring_spec *spec,
                                 struct error *error)
{
    struct spring spring = {.spec = spec};
    TRY(find(world, spec->from.body, &spring.from, error));
    TRY(find(world, spec->to.body, &spring.to, error));
    if (spring.from == spring.to) {
        return FAIL(error, STATUS_BAD_INPUT, "both its ends are on %s",
                    spring.from ? spring.from->name : "the world");
    }
    struct body *ends[] = {spring.from, spring.to};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i]) {
            ends[i]->spring_count++;
        }
    }
    spring.length = spring_span(&spring);
    world->springs[world->spring_count++] = spring;
    return STATUS_OK;
}

static enum status attach_load(struct world *world, const struct load_spec *spec,
                               struct error *error)
{
    struct load *load = &world->loads[world->load_count++];
    load->spec = spec;
    return find_required(world, spec->on.body, &load->body, error);
}

static enum status blame(enum status status, const char *section, const char *name,
                         struct error *error)
{
    return EXPLAINED(status, error, "%s.%s: ", section, name);
}

/* Fastens on the pivots, springs and loads, once every body is where it starts. */
static enum status attach_all(struct world *world, struct error *error)
{
    const struct world_spec *spec = &world->spec;
    for (int i = 0; i < spec->pivot_count; i++) {
        const struct pivot_spec *pivot = &spec->pivots[i];
        TRY(blame(attach_pivot(world, pivot, error), "pivot", pivot->name, error));
    }
    for (int i = 0; i < spec->spring_count; i++) {
        const struct spring_spec *spring = &spec->springs[i];
        TRY(blame(attach_spring(world, spring, error), "spring", spring->name, error));
    }
    for (int i = 0; i < spec->load_count; i++) {
        const struct load_spec *load = &spec->loads[i];
        TRY(blame(attach_load(world, load, error), "force", load->name, error));
    }
    return STATUS_OK;
}

static void add_table(struct world *world)
{
    struct body *table = world->table = &world->bodies[world->body_count++];
    *table = (struct body){.name = "table",
                           .shape = {.kind = SHAPE_GROUND, .thickness = INFINITY},
                           .solid = true,
                           .fixed = true};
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
    TRY(EXPLAINED(status, error, "body.%s: ", spec->name));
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

enum status world_retune(struct world *world, struct error *error)
{
    const struct world_spec *spec = &world->spec;
    TRY(step_size_check(spec, error));
    wake(world);
    for (int i = 0; i < world->bottle_count; i++) {
        body_set_surface(&world->bodies[i], spec->bottles[i].surface);
        soft_base_retune(world, &world->bottles[i]);
        throw_retune(world, &world->bottles[i]);
        energy_budget_credit(world, i);
    }
    for (int i = 0; i < spec->body_count; i++) {
        body_retune(&world->bodies[world->bottle_count + i], &spec->bodies[i]);
    }
    if (world->table) {
        body_set_surface(world->table, spec->table.surface);
        world->table->now.velocity =
            vec2_rotate((vec2){spec->table.speed, 0}, world->table->now.rotation);
    }
    health_reset(world);
    return world->clock.step == 0 ? step_size_choose(world, error) : STATUS_OK;
}

static enum status populate(struct world *world, struct world_options options, struct error *error)
{
    const struct world_spec *spec = &world->spec;
    if (!WORLD_ARRAY(world, world->bodies, spec->bottle_count + spec->body_count + 1) ||
        !WORLD_ARRAY(world, world->bottles, spec->bottle_count) ||
        !WORLD_ARRAY(world, world->springs, spec->spring_count) ||
        !WORLD_ARRAY(world, world->loads, spec->load_count) ||
        !WORLD_ARRAY(world, world->hinges, spec->pivot_count)) {
        return FAIL_MEMORY(error);
    }
    world->bottle_count = spec->bottle_count;
    world->body_count = spec->bottle_count + spec->body_count;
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
    TRY(contacts_create(world, error));
    if (!options.is_disposable) {
        world->last_good = world_allocate(world, world_snapshot_size(world), 1);
    }
    return world->out_of_memory ? FAIL_MEMORY(error) : STATUS_OK;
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
    for (int i = 0; i < world->bottle_count; i++) {
        bottle_free(&world->bottles[i]);
    }
    for (int i = 0; i < world->body_count; i++) {
        shape_free(&world->bodies[i].shape);
    }
    for (struct allocation *next; world->allocations; world->allocations = next) {
        next = world->allocations->next;
        free(world->allocations);
    }
    spec_free(&world->spec);
    free(world);
}

bool world_starts_slowly(const struct world_spec *spec, char *text, size_t size)
{
    struct world *world;
    struct error later; /* a run will say what is wrong */
    bool is_tiny = world_create(spec, (struct world_options){0}, &world, &later) == STATUS_OK &&
                   step_size_is_tiny(world, text, size);
    world_destroy(world);
    return is_tiny;
}
