/* Water at rest in the upright vessel: the state that every scene starts from. */
#include "base/random.h"
#include "physics/water/grid/water.h"
#include "physics/water/start.h"

static const int SETTLING_STEPS = 16;
static const double SETTLING_STEP = 0.6; /* in grid times */
static const float SPEED_KEPT = 0.6F;    /* in each of them */

/* Steps of 1/p, 1/p^2 and 1/p^3, where p^4 = p + 1, spread points evenly through a cube, however
 * many are taken (Roberts, 2018). So the first markers, which are the droplets on show, are even
 * too. */
static const double EVEN_STEPS[AXES] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};

static void spread_markers(struct grid_water *water)
{
    const struct vessel *vessel = water->setup.vessel;
    double width = unless_auto(water->setup.bottle->water.column, 2 * vessel->radius);
    double height = starting_depth(&water->setup);
    double depth = vessel->is_box ? vessel->half_depth : vessel->radius;
    struct random random = random_seeded((uint64_t)water->setup.world->seed, 0);
    double unit[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        unit[axis] = random_between(&random, 0, 1);
    }
    for (int marker = 0; marker < WIDTH * water->bundle_count;) {
        for (int axis = 0; axis < AXES; axis++) {
            unit[axis] += EVEN_STEPS[axis] - (unit[axis] + EVEN_STEPS[axis] >= 1);
        }
        vec3 at = {unit[X] * width - vessel->radius, unit[Y] * height, unit[Z] * depth};
        if (vessel->is_box ||
            square(at.x) + square(at.z) < square(vessel_radius_at(vessel, at.y))) {
            vec2 flat = grid_from_vessel(&water->grid, (vec2){at.x, at.y});
            float8 *position = water->bundles[marker / WIDTH].position;
            position[X][marker % WIDTH] = (float)flat.x;
            position[Y][marker % WIDTH] = (float)flat.y;
            position[Z][marker % WIDTH] = (float)(at.z / water->grid.spacing);
            marker++;
        }
    }
}

static void slow_markers(struct grid_water *water, float share)
{
    for (int i = 0; i < water->bundle_count; i++) {
        for (int a = 0; a < AXES; a++) {
            water->bundles[i].velocity[a] *= share;
            for (int b = 0; b < AXES; b++) {
                water->bundles[i].gradient[a][b] *= share;
            }
        }
    }
}

/* The solver itself evens the markers out and levels the surface, in long, damped steps. A column
 * that is to collapse feels no gravity yet. */
void grid_water_settle(struct grid_water *water)
{
    spread_markers(water);
    struct body shell = {0};
    body_set_mass(&shell, 1, (vec2){0, 0}, 1);
    body_hold(&shell);
    double dt = SETTLING_STEP * grid_time(water);
    double gravity = is_auto(water->setup.bottle->water.column) ? EARTH_GRAVITY : 0;
    for (int i = 0; i < SETTLING_STEPS; i++) {
        water->carrier.velocity = (vec2){0, -gravity * dt};
        water->carrier.position = vec2_scale(water->carrier.velocity, dt);
        grid_water_project(&water->contents, &shell, dt);
        grid_water_advect(&water->contents, &shell, dt);
        slow_markers(water, i + 1 < SETTLING_STEPS ? SPEED_KEPT : 0);
    }
    water->sums = (struct marker_sums){.place = water->sums.place, .spread = water->sums.spread};
}
