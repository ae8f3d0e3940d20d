/* Water at rest: its level, its pressure and how still it is. */
#include "validation/cases.h"

enum {
    LAYERS = 6,
    SAMPLES = 24,
    FRAMES_A_SAMPLE = 5,
    MOST_THROWS = 10,
};

static const double RADIUS = 0.031, HEIGHT = 0.18, DEPTH = 0.06; /* m */
static const double STANDING_TIME = 1.5;                         /* s before measuring */
static const double CALMING_TIME = 4;                            /* s from a throw */

/* Sums over droplets, in Pa and m. */
struct layer {
    double count, height, pressure, expected;
};

/* A rough surface has no one height, so the level is that of a true liquid whose centre of mass
 * is as high as the droplets'. */
static double level_of(const struct world *world)
{
    const struct bottle *bottle = &world->bottles[0];
    double centre = water_centre(world).y;
    return bottle->level * centre / vessel_solid_moments(&bottle->vessel, bottle->level).centre;
}

static void add_pressures(const struct world *world, struct layer *layers)
{
    const struct bottle *bottle = &world->bottles[0];
    double weight_density = bottle->spec->water.density * world->spec.gravity;
    for (int i = 0; i < bottle->contents->count; i++) {
        struct particle_report droplet = {0};
        bottle->contents->kind->report(bottle->contents, bottle->body, i, &droplet);
        double height = droplet_place(world, i).y;
        struct layer *layer = &layers[(int)clamp(height / DEPTH * LAYERS, 0, LAYERS - 1)];
        layer->count++;
        layer->height += height;
        layer->pressure += droplet.pressure;
        layer->expected += weight_density * (DEPTH - height);
    }
}

struct stillness measure_still_water(struct report *report, int droplets)
{
    struct rig rig = rig_tank(cylinder_of(RADIUS, HEIGHT), DEPTH / HEIGHT, droplets);
    struct world *world = rig_start(&rig);
    run_until(world, STANDING_TIME);
    struct stillness still = {.level.reference = DEPTH};
    struct layer layers[LAYERS] = {{0}};
    for (int i = 0; i < SAMPLES; i++) {
        run_until(world, world->clock.time + FRAMES_A_SAMPLE / rig.world.fps);
        struct totals water = rig_water_totals(world);
        still.speed += sqrt(2 * water.kinetic / water.mass) / SAMPLES;
        still.level.ours += level_of(world) / SAMPLES;
        add_pressures(world, layers);
    }
    world_destroy(world);

    double on_floor = rig.bottle.water.density * rig.world.gravity * DEPTH;
    for (const struct layer *layer = layers; layer < layers + LAYERS; layer++) {
        double error = fabs(layer->pressure - layer->expected) / layer->count / on_floor;
        still.pressure_error = fmax(still.pressure_error, error);
        curve_add(report, "%.3f %.2f %.2f", 1e3 * layer->height / layer->count,
                  layer->pressure / layer->count, layer->expected / layer->count);
    }
    return still;
}

/* After the first throw that lands upright; NAN if none does. */
static struct finding level_after_flip(int droplets)
{
    struct finding level = {NAN, NAN};
    struct rig rig = rig_flip(droplets);
    for (int seed = 1; seed <= MOST_THROWS && isnan(level.ours); seed++) {
        rig.world.seed = seed;
        struct world *world = rig_start(&rig);
        const struct bottle *bottle = &world->bottles[0];
        while (world->clock.time < CALMING_TIME && bottle->flight.phase <= PHASE_UPRIGHT) {
            next_frame(world);
        }
        level.reference = bottle->level;
        level.ours = bottle->flight.phase == PHASE_UPRIGHT ? level_of(world) : NAN;
        world_destroy(world);
    }
    return level;
}

void validate_still(struct report *report, int droplets)
{
    curve_open(report, "still");
    struct stillness still = measure_still_water(report, droplets);
    curve_close(report);
    row_begin("Still water, level (mm)");
    row_within_share(MUST_PASS, 1e3 * still.level.reference, 1e3 * still.level.ours, 0.01);
    row_begin("Still water, worst layer's pressure error (%%)");
    row_at_most(MUST_PASS, NAN, 100 * still.pressure_error, 5);
    row_begin("Still water, rms speed (mm/s)");
    row_at_most(MUST_PASS, NAN, 1e3 * still.speed, 5);

    struct finding level = level_after_flip(droplets / 4);
    row_begin("Level after a flip, %d droplets (mm)", droplets / 4);
    row_within_share(MUST_PASS, 1e3 * level.reference, 1e3 * level.ours, 0.03);
}
