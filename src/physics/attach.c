#include "physics/attach.h"

#include <string.h>

#include "physics/force/forces.h"

const vec2 *attach_world_pivot(const struct world_spec *spec, const char *body)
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
    enum status status = find(world, name, body, error);
    if (status == STATUS_OK && !*body) {
        return FAIL(error, STATUS_BAD_INPUT, "it names no body to act on");
    }
    return status;
}

static enum status attach_pivot(struct world *world, const struct pivot_spec *spec,
                                struct error *error)
{
    struct body *body;
    struct body *other;
    enum status status = find_required(world, spec->on.body, &body, error);
    if (status == STATUS_OK) {
        status = find(world, spec->other, &other, error);
    }
    if (status != STATUS_OK) {
        return status;
    }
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
    enum status status = find(world, spec->from.body, &spring.from, error);
    if (status == STATUS_OK) {
        status = find(world, spec->to.body, &spring.to, error);
    }
    if (status != STATUS_OK) {
        return status;
    }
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
    if (status != STATUS_OK) {
        error_prefix(error, "%s.%s: ", section, name);
    }
    return status;
}

enum status attach_all(struct world *world, struct error *error)
{
    const struct world_spec *spec = &world->spec;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < spec->pivot_count; i++) {
        const struct pivot_spec *pivot = &spec->pivots[i];
        status = blame(attach_pivot(world, pivot, error), "pivot", pivot->name, error);
    }
    for (int i = 0; status == STATUS_OK && i < spec->spring_count; i++) {
        const struct spring_spec *spring = &spec->springs[i];
        status = blame(attach_spring(world, spring, error), "spring", spring->name, error);
    }
    for (int i = 0; status == STATUS_OK && i < spec->load_count; i++) {
        const struct load_spec *load = &spec->loads[i];
        status = blame(attach_load(world, load, error), "force", load->name, error);
    }
    return status;
}
