/* What every experiment is set up and read with. Any failure ends the program, with its cause. */
#ifndef TESTS_VALIDATION_RIG_H
#define TESTS_VALIDATION_RIG_H

#include "study/sweep/runner.h"

/* A world with one bottle, and room for a pivot and a load: count them in to use them. */
struct rig {
    struct world_spec world;
    struct bottle_spec bottle;
    struct pivot_spec pivot;
    struct load_spec load;
};

/* `settings` is a format for any number of KEY=VALUE between spaces. */
void open_scene(struct scenario *scenario, const char *name, const char *settings, ...)
    PRINTF_LIKE(3, 4);
void open_flip(struct scenario *scenario);

/* A plan of so many throws, by an unsteady hand or with only their seeds apart. */
struct sweep_plan plan_throws(const struct scenario *scenario, int throws, bool is_scattered);
struct tally count_landings(const struct sweep_plan *plan);

/* The built-in flip. Every rig starts from it, so all share its solver settings. */
struct rig rig_flip(int droplets);
/* A held, upright vessel with no table or air. */
struct rig rig_tank(struct vessel_spec vessel, double fill, int droplets);

struct vessel_spec cylinder_of(double radius, double height);
struct vessel_spec box_of(double width, double height, double depth);

struct world *rig_start(const struct rig *rig);
void require(enum status status, const struct error *error);

void next_step(struct world *world);
void next_frame(struct world *world);
void run_until(struct world *world, double time);
/* Until the first touch of the table. */
const struct flight *run_to_touchdown(struct world *world);

/* Of the bottle's contents alone. */
struct totals rig_water_totals(const struct world *world);
/* These two are in the vessel's frame. */
vec2 water_centre(const struct world *world);
vec2 droplet_place(const struct world *world, int index);

#endif
