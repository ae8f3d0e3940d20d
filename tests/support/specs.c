#include "support/specs.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/suite.h"

static void *with_one_more(void *array, int *count, size_t size)
{
    void *grown = realloc(array, (size_t)++ * count * size);
    if (!grown) {
        abort();
    }
    return grown;
}

#define APPEND(array, count)                                                                       \
    ((array) = with_one_more(array, &(count), sizeof *(array)), &(array)[(count)-1])

struct world_spec plain_world(void)
{
    return (struct world_spec){
        .gravity = 9.81, .dt = AUTO, .fps = 240, .seed = 1, .table.surface = {0.5, AUTO, 0.2}};
}

struct bottle_spec *add_bottle(struct world_spec *spec, enum contents_model model)
{
    struct bottle_spec *bottle = APPEND(spec->bottles, spec->bottle_count);
    *bottle = (struct bottle_spec){
        .name = "bottle",
        .vessel = {.shape = VESSEL_PET, .height = 0.205, .radius = 0.0325},
        .mass = 0.02,
        .centre = AUTO,
        .inertia = AUTO,
        .drag_coefficient = 1,
        .surface = {0.5, AUTO, 0.2},
        .water = {.model = model,
                  .fill = 1.0 / 3,
                  .volume = AUTO,
                  .droplets = 200,
                  .density = 1000,
                  .viscosity = 0.001,
                  .column = AUTO},
        .chain = {.stiffness = 100, .damping = 2, .mass = 0.01, .spacing = 0.012},
        .balls = {.count = 2, .radius = AUTO, .mass = AUTO, .restitution = 0.5},
        .throw = {.height = AUTO, .backswing = -35 * DEGREE},
    };
    if (spec->bottle_count > 1) {
        snprintf(bottle->name, NAME_SIZE, "bottle%d", spec->bottle_count);
    }
    return bottle;
}

struct body_spec *add_body(struct world_spec *spec, const char *name)
{
    struct body_spec *body = APPEND(spec->bodies, spec->body_count);
    *body = (struct body_spec){.radius = 0.05,
                               .width = 0.1,
                               .height = 0.1,
                               .depth = 0.1,
                               .mass = 1,
                               .inertia = AUTO,
                               .solid = true,
                               .surface = {0, AUTO, 1}};
    snprintf(body->name, NAME_SIZE, "%s", name);
    return body;
}

struct spring_spec *add_spring(struct world_spec *spec, const char *from, const char *to)
{
    struct spring_spec *spring = APPEND(spec->springs, spec->spring_count);
    *spring = (struct spring_spec){.name = "coil", .stiffness = 100, .length = AUTO};
    snprintf(spring->from.body, NAME_SIZE, "%s", from);
    snprintf(spring->to.body, NAME_SIZE, "%s", to);
    return spring;
}

struct pivot_spec *add_pivot(struct world_spec *spec, const char *body, vec2 at)
{
    struct pivot_spec *pivot = APPEND(spec->pivots, spec->pivot_count);
    *pivot = (struct pivot_spec){.name = "pin", .on.at = at};
    snprintf(pivot->on.body, NAME_SIZE, "%s", body);
    return pivot;
}

struct load_spec *add_load(struct world_spec *spec, const char *body)
{
    struct load_spec *load = APPEND(spec->loads, spec->load_count);
    *load = (struct load_spec){.name = "push", .end = AUTO};
    snprintf(load->on.body, NAME_SIZE, "%s", body);
    return load;
}

struct world *make_world(struct world_spec *spec)
{
    struct world *world;
    struct error error;
    assert_ok(world_create(spec, (struct world_options){0}, &world, &error), error);
    spec_free(spec);
    return world;
}

void run_for(struct world *world, double seconds)
{
    struct error error;
    for (long frames = lround(seconds * world->spec.fps); frames > 0; frames--) {
        if (world_advance_frame(world, &error) != STATUS_OK) {
            ck_abort_msg("%s", error.message);
        }
    }
}
