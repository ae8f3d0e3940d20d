#include "validation/rig.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const double LONGEST_FLIGHT = 10; /* s */

void require(enum status status, const struct error *error)
{
    if (status != STATUS_OK) {
        fprintf(stderr, "validate: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

void open_scene(struct scenario *scenario, const char *name, const char *settings, ...)
{
    char text[256];
    struct error error;
    snprintf(text, sizeof text, "base = %s", name);
    require(scenario_parse(scenario, text, "rig", &error), &error);
    va_list arguments;
    va_start(arguments, settings);
    vsnprintf(text, sizeof text, settings, arguments);
    va_end(arguments);
    for (char *setting = strtok(text, " "); setting; setting = strtok(NULL, " ")) {
        require(scenario_assign(scenario, setting, &error), &error);
    }
}

void open_flip(struct scenario *scenario)
{
    open_scene(scenario, "flip", " ");
}

struct sweep_plan plan_throws(const struct scenario *scenario, int throws, bool is_scattered)
{
    static const char *const SCATTER[] = {"throw.spin=5%", "throw.up=3%", "throw.angle=5deg"};
    struct sweep_plan plan = {.scenario = scenario, .throws = throws};
    struct error error;
    for (int i = 0; is_scattered && i < COUNT_OF(SCATTER); i++) {
        require(plan_add_scatter(&plan, SCATTER[i], &error), &error);
    }
    return plan;
}

static enum status count_throw(void *tally, struct planned_throw throw,
                               const struct outcome *outcome, struct error *error)
{
    (void) throw;
    (void)error;
    tally_add(tally, outcome);
    return STATUS_OK;
}

struct tally count_landings(const struct sweep_plan *plan)
{
    struct tally tally = {0};
    struct error error;
    require(runner_run((struct runner_client){plan, &tally, .take = count_throw}, 1, &error),
            &error);
    return tally;
}

struct rig rig_flip(int droplets)
{
    struct scenario scenario;
    open_flip(&scenario);
    struct rig rig = {.world = scenario.world, .bottle = scenario.world.bottles[0]};
    scenario_free(&scenario);

    rig.bottle.water.droplets = droplets;
    rig.load.end = AUTO;
    memcpy(rig.pivot.on.body, rig.bottle.name, NAME_SIZE);
    memcpy(rig.load.on.body, rig.bottle.name, NAME_SIZE);
    return rig;
}

struct rig rig_tank(struct vessel_spec vessel, double fill, int droplets)
{
    struct rig rig = rig_flip(droplets);
    rig.world.table.present = false;
    rig.world.air.density = 0;
    rig.bottle.vessel = vessel;
    rig.bottle.held = true;
    rig.bottle.water.fill = fill;
    rig.bottle.water.volume = AUTO;
    rig.bottle.throw = (struct throw_spec){.height = AUTO};
    return rig;
}

struct vessel_spec cylinder_of(double radius, double height)
{
    return (struct vessel_spec){.shape = VESSEL_CYLINDER, .radius = radius, .height = height};
}

struct vessel_spec box_of(double width, double height, double depth)
{
    return (struct vessel_spec){
        .shape = VESSEL_BOX, .width = width, .height = height, .depth = depth};
}

struct world *rig_start(const struct rig *rig)
{
    struct rig parts = *rig;
    parts.world.bottles = &parts.bottle;
    parts.world.pivots = &parts.pivot;
    parts.world.loads = &parts.load;
    parts.world.bodies = NULL;
    parts.world.springs = NULL;

    struct world *world;
    struct error error;
    require(world_create(&parts.world, (struct world_options){0}, &world, &error), &error);
    return world;
}

void next_step(struct world *world)
{
    struct error error;
    require(world_step(world, &error), &error);
}

void next_frame(struct world *world)
{
    struct error error;
    require(world_advance_frame(world, &error), &error);
}

void run_until(struct world *world, double time)
{
    while (world->clock.time < time - 0.5 / world->spec.fps) {
        next_frame(world);
    }
}

const struct flight *run_to_touchdown(struct world *world)
{
    const struct flight *flight = &world->bottles[0].flight;
    while (!flight->touched) {
        if (world->clock.time > LONGEST_FLIGHT) {
            require(STATUS_FAILED, &(struct error){"the bottle never came down"});
        }
        next_frame(world);
    }
    return flight;
}

struct totals rig_water_totals(const struct world *world)
{
    const struct bottle *bottle = &world->bottles[0];
    struct totals totals = {0};
    bottle->contents->kind->add_totals(bottle->contents, bottle->body, &totals);
    return totals;
}

vec2 water_centre(const struct world *world)
{
    return body_to_local(&world->bodies[0], rig_water_totals(world).centre);
}

vec2 droplet_place(const struct world *world, int index)
{
    const struct bottle *bottle = &world->bottles[0];
    vec3 at = bottle->contents->kind->particle(bottle->contents, bottle->body, index).position;
    return body_to_local(bottle->body, (vec2){at.x, at.y});
}
