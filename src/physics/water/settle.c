/* Water at rest in the upright vessel: the state that every scene starts from. */
#include "base/random.h"
#include "physics/water/water.h"

static const int TILE = 6; /* cells: see spread_markers() */
static const int SETTLING_STEPS = 12;
static const double SETTLING_STEP = 0.6; /* in grid times */
static const float SPEED_KEPT = 0.6F;    /* in each of them */

/* Steps of 1/p, 1/p^2 and 1/p^3, where p^4 = p + 1, spread points evenly through a cube, however
 * many are taken (Roberts, 2018). So the first markers, which are the droplets on show, are even
 * too. */
static const double EVEN_STEPS[AXES] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};

/* Of the water, or of its column if it starts as one, m. */
static double starting_depth(const struct contents_setup *setup)
{
    double column = setup->bottle->water.column;
    if (is_auto(column)) {
        return vessel_level(setup->vessel, setup->volume);
    }
    return setup->volume / (column * 2 * setup->vessel->half_depth);
}

enum status settle_check(const struct contents_setup *setup, struct error *error)
{
    const struct water_spec *water = &setup->bottle->water;
    const struct vessel *vessel = setup->vessel;
    if (is_auto(water->column)) {
        return STATUS_OK;
    }
    if (!vessel->is_box) {
        return FAIL(error, STATUS_BAD_INPUT, "water.column needs bottle.shape = box");
    }
    if (water->column > 2 * vessel->radius) {
        return FAIL(error, STATUS_BAD_INPUT, "water.column (%g m) is wider than the box (%g m)",
                    water->column, 2 * vessel->radius);
    }
    if (!(starting_depth(setup) <= vessel->height)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "water.column: a column %g m wide would be %g m high, in a box of %g m; "
                    "widen it or use less water",
                    water->column, starting_depth(setup), vessel->height);
    }
    return STATUS_OK;
}

/* A point of the unit cube, and the part of the vessel that the cube stands for. */
struct sower {
    const struct grid *grid;
    double unit[AXES], size[AXES];
};

static struct sower sower_of(const struct water *water)
{
    const struct vessel *vessel = water->setup.vessel;
    double width = unless_auto(water->setup.bottle->water.column, 2 * vessel->radius);
    struct sower sower = {
        &water->grid, .size = {width, starting_depth(&water->setup), vessel_half_depth(vessel)}};
    struct random random = random_seeded((uint64_t)water->setup.world->seed, 0);
    for (int axis = 0; axis < AXES; axis++) {
        sower.unit[axis] = random_between(&random, 0, 1);
    }
    return sower;
}

/* The next point that lies inside, on the grid. */
static vec3 sow(struct sower *sower)
{
    const struct vessel *vessel = sower->grid->vessel;
    vec3 at;
    do {
        for (int axis = 0; axis < AXES; axis++) {
            sower->unit[axis] += EVEN_STEPS[axis] - (sower->unit[axis] + EVEN_STEPS[axis] >= 1);
        }
        at = (vec3){sower->unit[X] * sower->size[X] - vessel->radius,
                    sower->unit[Y] * sower->size[Y], sower->unit[Z] * sower->size[Z]};
    } while (!vessel->is_box &&
             square(at.x) + square(at.z) >= square(vessel_radius_at(vessel, at.y)));
    vec2 flat = grid_from_vessel(sower->grid, (vec2){at.x, at.y});
    return (vec3){flat.x, flat.y, at.z / sower->grid->spacing};
}

static int tile_of(const struct grid *grid, vec3 at)
{
    return (int)at.y / TILE * grid->size[X] + (int)at.x / TILE;
}

/* Markers that start near each other are stored together, which spares the processor's cache. It
 * is a counting sort: the points are made once to count them, and again to store them. */
static void spread_markers(struct water *water)
{
    const struct grid *grid = &water->grid;
    int markers = WIDTH * water->bundle_count;
    int *next_slot = water->cell_of; /* which no step has used yet */
    struct sower counting = sower_of(water), storing = counting;
    for (int marker = 0; marker < markers; marker++) {
        next_slot[1 + tile_of(grid, sow(&counting))]++;
    }
    for (int tile = 1; tile < grid->size[X] * grid->size[Y]; tile++) {
        next_slot[tile] += next_slot[tile - 1];
    }
    for (int marker = 0; marker < markers; marker++) {
        vec3 at = sow(&storing);
        int slot = water->slots[marker] = next_slot[tile_of(grid, at)]++;
        float8 *position = water->bundles[slot / WIDTH].position;
        position[X][slot % WIDTH] = (float)at.x;
        position[Y][slot % WIDTH] = (float)at.y;
        position[Z][slot % WIDTH] = (float)at.z;
    }
}

static void slow_markers(struct water *water, float share)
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
void water_settle(struct water *water)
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
        water->kind.project(&water->contents, &shell, dt);
        water->kind.advect(&water->contents, &shell);
        slow_markers(water, i + 1 < SETTLING_STEPS ? SPEED_KEPT : 0);
    }
    water->agitation = 0;
    water->sums = (struct marker_sums){.place = water->sums.place, .spread = water->sums.spread};
}
