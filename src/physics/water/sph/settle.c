#include "physics/water/sph/settle.h"

#include "base/random.h"
#include "physics/water/sph/settings.h"

/* Without gravity water has no level, so it settles as if it had at least this much. */
static const double WEAKEST_GRAVITY = 0.1;

static const double JITTER = 0.1; /* spacings */
static const uint64_t JITTER_STREAM = 0x7761746572;

/* Soft water takes long steps, and so finds its packing cheaply. It is made firmer by stages. */
static const struct {
    double sound;    /* in the speed of a wave, sqrt(gravity depth) */
    double duration; /* in the time of a fall, sqrt(depth / gravity) */
} SOFT_STAGES[] = {{4, 4}, {10, 3}};
static const double FIRM_TIME = 8; /* in the time that sound takes to reach the floor */
static const double DRAG = 3;      /* over each stage's unit of time */

/* Of the usual step: droplets that are scattered at random start far from balance. */
static const double SETTLING_STEP = 0.7;

/* Multiples of these two cover a square more evenly than random numbers: they are the reciprocals
 * of the real root of x^3 = x + 1, and of its square. */
static const double STRIDE_U = 0.7548776662466927, STRIDE_V = 0.5698402909980532;

static double fraction_of(double x)
{
    return x - floor(x);
}

/* Each droplet tops an equal share of the volume. */
static void scatter(struct fluid *fluid, const struct settle_key *key)
{
    const struct vessel *vessel = &key->vessel;
    struct random random = random_seeded((uint64_t)key->seed, JITTER_STREAM);
    double spacing = fluid->scales.spacing;
    double u = random_between(&random, 0, 1), v = random_between(&random, 0, 1);
    for (int i = 0; i < key->count; i++) {
        double level = vessel_level(vessel, key->volume * (i + 0.5) / key->count);
        double inset = fmin(spacing / 3, vessel->height / 2);
        double y = clamp(level + spacing * random_between(&random, -JITTER, JITTER), inset,
                         vessel->height - inset);
        double radius = vessel_radius_at(vessel, y), reach = fmax(radius - inset, radius / 2);
        u = fraction_of(u + STRIDE_U);
        v = fraction_of(v + STRIDE_V);
        vec3 at = {0, y, 0};
        if (vessel->is_box) {
            double deep = fmax(vessel->half_depth - inset, vessel->half_depth / 2);
            at.x = clamp((2 * u - 1) * radius, -reach, reach);
            at.z = clamp((2 * v - 1) * vessel->half_depth, -deep, deep);
        } else {
            double out = fmin(radius * sqrt(u), reach);
            at.x = out * portable_cos(2 * PI * v);
            at.z = out * portable_sin(2 * PI * v);
        }
        field3_set(fluid->droplets.position, i, at);
    }
}

static void slow_down(struct droplets *droplets, float factor)
{
    for (int i = 0; i < droplets->count; i++) {
        droplets->velocity.x[i] *= factor;
        droplets->velocity.y[i] *= factor;
        droplets->velocity.z[i] *= factor;
    }
}

/* Runs the water in a held shell, with a drag of `rate` (1/s) on every droplet. */
static void relax(struct fluid *fluid, double gravity, double duration, double rate)
{
    enum {
        STEPS_A_LISTING = 10
    };
    struct body shell = {.now.rotation = {1, 0}};
    double dt = SETTLING_STEP * fluid->scales.step;
    for (int step = 0; step * dt < duration; step++) {
        if (step == 0 || fluid->neighbours.life == 0) {
            fluid_view_shell(fluid, &shell);
            neighbours_find(fluid, STEPS_A_LISTING * dt);
        }
        fluid_find_forces(fluid, &shell, (vec2){0, -gravity});
        fluid_move(&fluid->contents, (struct move){MOVE_KICK, dt});
        slow_down(&fluid->droplets, (float)(1 / (1 + rate * dt)));
        fluid_move(&fluid->contents, (struct move){MOVE_DRIFT, dt});
        fluid_confine(fluid, &shell, dt);
        neighbours_age(fluid, dt);
    }
    slow_down(&fluid->droplets, 0);
}

/* How much more the water is squeezed, on average, than if its surface were at the lid. */
static double excess_squeeze(const struct fluid *fluid, const struct settle_key *key)
{
    const struct droplets *droplets = &fluid->droplets;
    double excess = 0;
    for (int i = 0; i < droplets->count; i++) {
        double depth = key->vessel.height - droplets->position.y[i];
        excess += droplets->pressure[i] - key->gravity * depth;
    }
    return (1 + RELAXATION_STRAIN) * excess / (droplets->count * square(key->sound));
}

static void settle_afresh(struct fluid *fluid, const struct settle_key *key)
{
    struct scales scales = fluid->scales;
    double depth = fmax(vessel_level(&key->vessel, key->volume), 4 * scales.spacing);
    double fall = sqrt(depth / key->gravity), crossing = depth / key->sound;
    walls_init(&fluid->walls, &key->vessel, scales.support);
    scales_set_viscosity(&fluid->scales, 0);
    fluid->weight = (vec2){0, -key->gravity};
    scatter(fluid, key);

    for (int i = 0; i < COUNT_OF(SOFT_STAGES); i++) {
        scales_set_sound(&fluid->scales, fmin(SOFT_STAGES[i].sound * depth / fall, key->sound));
        relax(fluid, key->gravity, SOFT_STAGES[i].duration * fall, DRAG / fall);
    }
    scales_set_sound(&fluid->scales, key->sound);
    relax(fluid, key->gravity, FIRM_TIME * crossing, DRAG / crossing);

    /* The walls take a little too much room. In a full bottle that would put all the water under
     * a pressure that makes it stiff, so there each droplet counts for that much less. */
    double excess = excess_squeeze(fluid, key);
    if (excess > 0) {
        scales.kernel_scale /= 1 + excess;
        fluid->scales.kernel_scale = scales.kernel_scale;
        relax(fluid, key->gravity, FIRM_TIME * crossing, DRAG / crossing);
    }

    fluid->scales = scales;
    walls_init(&fluid->walls, fluid->setup.vessel, scales.support);
}

static struct settle_key key_of(const struct fluid *fluid)
{
    const struct contents_setup *setup = &fluid->setup;
    struct settle_key key = {
        .vessel = *setup->vessel,
        .volume = setup->volume,
        .gravity = fmax(fabs(setup->world->gravity), WEAKEST_GRAVITY),
        .sound = fluid->scales.sound,
        .count = fluid->droplets.count,
        .seed = setup->world->seed,
    };
    double column = setup->bottle->water.column;
    if (!is_auto(column)) {
        key.vessel.volume *= column / 2 / key.vessel.radius;
        key.vessel.radius = column / 2;
        for (int i = 0; i < key.vessel.profile.count; i++) {
            key.vessel.profile.at[i].x = column / 2;
        }
    }
    return key;
}

void settle(struct fluid *fluid)
{
    struct droplets *droplets = &fluid->droplets;
    struct settle_key key = key_of(fluid);
    if (!settle_cache_fetch(fluid->setup.options->cache, &key, fluid)) {
        settle_afresh(fluid, &key);
        settle_cache_keep(fluid->setup.options->cache, &key, fluid);
    }

    float to_left_wall = (float)(key.vessel.radius - fluid->setup.vessel->radius);
    for (int i = 0; i < droplets->count; i++) {
        droplets->position.x[i] += to_left_wall;
        field3_set(droplets->velocity, i, (vec3){0, 0, 0});
        droplets->relaxation_strain[i] = 0;
        droplets->slot[i] = i;
    }
}
