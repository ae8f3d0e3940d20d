#include "scenario/format1.h"

#include <strings.h>

#include "physics/world.h"

enum {
    TRIAL_DROPLETS = 1000, /* more would not move the centre of mass, and take long to settle */
};

static const struct {
    const char *scene, *assignment;
} RELEASE_1_SCENES[] = {
    {"flip", "throw.spin=21.5"},           {"flip", "throw.up=2.5"},
    {"flip", "throw.forward=0.5"},         {"flip", "throw.height=0.25"},
    {"pendulum", "bottle.shape=cylinder"}, {"ringdown", "bottle.shape=cylinder"},
};

enum status format1_restore(struct scenario *scenario, const char *base, struct error *error)
{
    enum status status = STATUS_OK;
    for (struct parameter each = {0}; status == STATUS_OK && parameter_next(scenario, &each);) {
        if (each.key->in_format_1) {
            status = parameter_set(scenario, each, each.key->in_format_1, error);
        }
    }
    for (int i = 0; status == STATUS_OK && i < COUNT_OF(RELEASE_1_SCENES); i++) {
        if (strcasecmp(base, RELEASE_1_SCENES[i].scene) == 0) {
            status = scenario_assign(scenario, RELEASE_1_SCENES[i].assignment, error);
        }
    }
    return status;
}

bool format1_implies(const struct scenario *scenario, struct parameter parameter)
{
    if (scenario->format != 1 || !parameter.key->in_format_1) {
        return false;
    }
    struct buffer value = {0};
    parameter_write(scenario, parameter, &value);
    bool is_same = strcmp(buffer_text(&value), parameter.key->in_format_1) == 0;
    buffer_free(&value);
    return is_same;
}

bool format1_has_old_water(const struct scenario *scenario)
{
    bool has = false;
    for (int i = 0; i < scenario->world.bottle_count; i++) {
        const struct water_spec *water = &scenario->world.bottles[i].water;
        has |= water->model == CONTENTS_FLUID && water->solver == SOLVER_SPH;
    }
    return has && scenario->format == 1;
}

bool format1_had_scene(const char *base)
{
    return strcasecmp(base, "toss") != 0;
}

static bool swings_with(const struct world_spec *world, enum hand hand)
{
    bool swings = false;
    for (int i = 0; i < world->bottle_count; i++) {
        const struct throw_spec *throw = &world->bottles[i].throw;
        swings |= throw->mode == THROW_SWING && throw->hand == hand;
    }
    return swings;
}

static void give_hand(struct world_spec *world, enum hand hand)
{
    for (int i = 0; i < world->bottle_count; i++) {
        world->bottles[i].throw.hand = hand;
    }
}

static bool can_start_with(const struct world_spec *given, enum hand hand)
{
    struct world_spec spec;
    struct world *world = NULL;
    struct error later; /* a run will say what is wrong */
    if (spec_copy(&spec, given, &later) == STATUS_OK) {
        give_hand(&spec, hand);
        for (int i = 0; i < spec.bottle_count; i++) {
            int *droplets = &spec.bottles[i].water.droplets;
            *droplets = *droplets < TRIAL_DROPLETS ? *droplets : TRIAL_DROPLETS;
        }
        world_create(&spec, (struct world_options){0}, &world, &later);
    }
    bool can = world != NULL;
    world_destroy(world);
    spec_free(&spec);
    return can;
}

bool format1_needs_old_hand(const struct scenario *scenario)
{
    const struct world_spec *world = &scenario->world;
    struct error later;
    return swings_with(world, HAND_PULL) && scenario_check(scenario, &later) == STATUS_OK &&
           !can_start_with(world, HAND_PULL) && can_start_with(world, HAND_CUBIC);
}

void format1_choose_hand(struct scenario *scenario)
{
    scenario->keeps_old_hand = scenario->may_be_old && format1_needs_old_hand(scenario);
    if (scenario->keeps_old_hand) {
        give_hand(&scenario->world, HAND_CUBIC);
    }
}

bool format1_has_old_hand(const struct scenario *scenario)
{
    return scenario->keeps_old_hand && swings_with(&scenario->world, HAND_CUBIC);
}
