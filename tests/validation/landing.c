/* The landing: drops, the law of the base, which flips stand, and whether their rate has converged.
 */
#include "validation/cases.h"

#include "physics/step.h"

static const char *const PRESETS[] = {"330ml", "500ml", "550ml", "1.5l"};
static const double BLOW = 0.02; /* s after the first touch */

static struct world *start(const struct scenario *scenario)
{
    struct world *world;
    struct error error;
    require(world_create(&scenario->world, (struct world_options){0}, &world, &error), &error);
    return world;
}

static bool stands(struct world *world)
{
    while (!phase_is_verdict(verdict_if_certain(world, world->bottles)) && world->clock.time < 20) {
        next_frame(world);
    }
    return verdict_if_certain(world, world->bottles) == PHASE_UPRIGHT;
}

struct leaning_drop measure_leaning_drop(const char *preset, double height, double lean,
                                         int droplets)
{
    struct scenario scenario;
    open_scene(&scenario, "flip", "bottle.preset=%s water.droplets=%d", preset, droplets);
    struct throw_spec *throw = &scenario.world.bottles[0].throw;
    *throw = (struct throw_spec){.angle = lean, .height = AUTO, .up = 1};
    struct world *world = start(&scenario);
    throw->height = world_totals(world).centre.y + height;
    throw->up = 0;
    world_destroy(world);

    world = start(&scenario);
    struct leaning_drop drop = {0};
    double end = run_to_touchdown(world)->touchdown_time + BLOW;
    for (; world->clock.time < end; next_step(world)) {
        drop.spin = fmax(drop.spin, fabs(world->bodies[0].now.spin));
    }
    drop.stands = stands(world);
    world_destroy(world);
    scenario_free(&scenario);
    return drop;
}

static void validate_leaning_drops(int droplets)
{
    static const double LEANS[] = {0.1, 0.5, 1, 1.5, 2, 2.5, 3}, HEIGHTS[] = {0.06, 0.1};
    int stood = 0, drops = 0;
    double least_lean = 0, worst_jump = 0;
    for (int i = 0; i < COUNT_OF(PRESETS) * COUNT_OF(HEIGHTS); i++) {
        double spins[COUNT_OF(LEANS)], most = 0;
        for (int j = 0; j < COUNT_OF(LEANS); j++, drops++) {
            struct leaning_drop drop =
                measure_leaning_drop(PRESETS[i / 2], HEIGHTS[i % 2], LEANS[j] * DEGREE, droplets);
            stood += drop.stands;
            spins[j] = drop.spin;
            most = fmax(most, drop.spin);
        }
        least_lean = fmax(least_lean, spins[0] / most);
        for (int j = 1; j < COUNT_OF(LEANS); j++) {
            worst_jump = fmax(worst_jump, fabs(spins[j] - spins[j - 1]) / most);
        }
    }
    row_begin("Each preset dropped 6 and 10 cm, leaning up to 3 degrees: falls of %d", drops);
    row_at_most(MUST_PASS, NAN, drops - stood, 0);
    /* In proportion to the lean, these would be 1/30 and 1/6. A rigid base gives 1 for both. */
    row_begin("Their spin after the blow, at 0.1 degrees over the most");
    row_at_most(MUST_PASS, NAN, least_lean, 0.1);
    row_begin("Their spin, greatest change in half a degree over the most");
    row_at_most(MUST_PASS, NAN, worst_jump, 0.33);
}

/* The law of docs/physics.md for a flat base, by the midpoint rule in steps of 10 ns. */
static struct blow law_solution(double mass, double stiffness, double damping, double speed,
                                double gravity)
{
    const double h = 1e-8;
    double depth = 0, sinking = speed, fastest = speed, time = 0;
    for (; depth >= 0; time += h) {
        fastest = fmax(fastest, sinking);
        double share = sinking > 0 ? 1 : fmax(0, 1 + damping * sinking / fastest);
        double gain = h * (gravity - share * stiffness * (depth + h * sinking / 2) / mass);
        depth += h * (sinking + gain / 2);
        sinking += gain;
    }
    return (struct blow){time, -sinking / speed};
}

/* The damping is found by shooting, and not from the closed form that the solver uses. */
static double damping_by_shooting(double restitution)
{
    double low = 0, high = 1 / restitution;
    for (int halving = 0; halving < 14; halving++) {
        double damping = (low + high) / 2;
        *(law_solution(1, 1e7, damping, 1, 0).rebound > restitution ? &low : &high) = damping;
    }
    return low;
}

/* Ours comes from the free flights before and after, so the steps need not resolve the blow. */
void measure_flat_drop(double stiffness, double restitution, struct blow *law, struct blow *ours)
{
    const double fall = 0.3;
    struct rig rig = rig_flip(0);
    rig.world.air.density = 0;
    rig.world.table.stiffness = 3 * stiffness;
    rig.bottle.stiffness = 1.5 * stiffness;
    rig.world.table.surface.restitution = restitution;
    rig.world.integrator = INTEGRATOR_VERLET;
    rig.bottle.water.model = CONTENTS_NONE;
    rig.bottle.throw =
        (struct throw_spec){.height = AUTO, .up = sqrt(2 * rig.world.gravity * fall)};
    struct world *world = rig_start(&rig);
    const struct body *shell = world->bodies;
    double g = rig.world.gravity, speed = rig.bottle.throw.up, height;
    run_to_touchdown(world);
    while ((height = body_to_world(shell, (vec2){0, 0}).y) <= 0) {
        next_step(world);
    }
    double leaving = sqrt(square(shell->now.velocity.y) + 2 * g * height);
    double left = world->clock.time - (leaving - shell->now.velocity.y) / g;
    *ours = (struct blow){left - 2 * speed / g, leaving / speed};
    *law = law_solution(shell->mass, stiffness, damping_by_shooting(restitution), speed, g);
    world_destroy(world);
}

void validate_drops(struct report *report, int droplets)
{
    (void)report;
    validate_leaning_drops(droplets / 4);
    for (int i = 0; i < 6; i++) {
        double stiffness = i < 3 ? 5e3 : 25e3, restitution = 0.2 + 0.3 * (i % 3);
        struct blow law, ours;
        measure_flat_drop(stiffness, restitution, &law, &ours);
        row_begin("Flat drop, %g kN/m, restitution %g: contact (ms)", stiffness / 1e3, restitution);
        row_within_share(MUST_PASS, 1e3 * law.time, 1e3 * ours.time, 0.05);
        row_begin("Flat drop, %g kN/m, restitution %g: rebound", stiffness / 1e3, restitution);
        row_within_share(MUST_PASS, law.rebound, ours.rebound, 0.05);
    }
}

struct window {
    int short_of, short_stood; /* 0 to 20 degrees short */
    int far, far_stood;        /* over 35 degrees either way */
};

/* Throws the scene higher and lower, over this range of shares of its upward speed. */
static void scan_window(struct report *report, struct scenario *scenario, double low, double high,
                        int throws, struct window *window)
{
    struct throw_spec *throw = &scenario->world.bottles[0].throw;
    const double up = throw->up;
    for (int i = 0; i < throws; i++) {
        scenario->world.seed = i + 1;
        throw->up = up * (low + (high - low) * (i + 0.5) / throws);
        struct world *world = start(scenario);
        bool stood = stands(world);
        double lean = world->bottles[0].flight.touchdown_angle / DEGREE - 360;
        world_destroy(world);
        curve_add(report, "%.2f %d", lean, stood);
        bool is_short = lean >= -20 && lean <= 0, is_far = fabs(lean) > 35;
        window->short_of += is_short;
        window->short_stood += is_short && stood;
        window->far += is_far;
        window->far_stood += is_far && stood;
    }
    scenario_free(scenario);
}

void validate_window(struct report *report, int droplets)
{
    static const char *const SCENES[] = {"flip", "toss"};
    curve_open(report, "window");
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        struct scenario scenario;
        struct window window = {0};
        open_scene(&scenario, SCENES[i], "water.droplets=%d", droplets / 4);
        scan_window(report, &scenario, 0.2, 1.8, 240, &window);
        curve_break(report);
        row_begin("`%s`, 0 to 20 degrees short: share of %d that stand", SCENES[i],
                  window.short_of);
        row_between(MUST_PASS, NAN, (double)window.short_stood / window.short_of, 0.5, 1);
        row_begin("`%s`, over 35 degrees either way: share of %d", SCENES[i], window.far);
        row_at_most(MUST_PASS, NAN, (double)window.far_stood / window.far, 0.03);
    }
    curve_close(report);
}

static int landed(const struct scenario *scenario, int throws, bool is_scattered)
{
    struct sweep_plan plan = plan_throws(scenario, throws, is_scattered);
    return count_landings(&plan).upright;
}

/* Each column gets the same throws. */
static void validate_rate(const char *scene, int throws, bool is_scattered)
{
    const char *kind = is_scattered ? "scattered throws" : "seeds";
    double percent[3];
    for (int i = 0; i < COUNT_OF(percent); i++) {
        struct scenario scenario;
        open_scene(&scenario, scene, "water.droplets=%d", i == 2 ? 2000 : 200);
        scenario.world.step_divisor = i == 1 ? 4 : 1;
        percent[i] = 100.0 * landed(&scenario, throws, is_scattered) / throws;
        scenario_free(&scenario);
    }
    row_begin("`%s`, %d %s: %% that land, with a quarter step", scene, throws, kind);
    row_within(MUST_PASS, percent[0], percent[1], 8);
    row_begin("`%s`, %d %s: the same, from 200 to 2000 droplets", scene, throws, kind);
    row_within(MUST_PASS, percent[0], percent[2], 8);
}

void validate_scatter(struct report *report, int droplets)
{
    (void)report;
    (void)droplets;
    validate_rate("flip", 200, true);
    validate_rate("toss", 200, true);
}

void validate_seeds(struct report *report, int droplets)
{
    static const char *const SCENES[] = {"flip", "toss"};
    (void)report;
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        validate_rate(SCENES[i], 40, false);
        struct scenario scenario;
        open_scene(&scenario, SCENES[i], "water.droplets=%d", droplets / 4);
        row_begin("`%s` as it comes: seeds of 20 that land", SCENES[i]);
        row_between(MUST_PASS, NAN, landed(&scenario, 20, false), 19, 20);
        scenario_free(&scenario);
    }
}

/* How much the two assumed numbers matter, over their plausible ranges. */
void validate_assumptions(struct report *report, int droplets)
{
    static const char *const SETTINGS[] = {
        "bottle.stiffness=25000",   "bottle.stiffness=13000",    "bottle.stiffness=53000",
        "water.suction_limit=3000", "water.suction_limit=30000", "water.suction_limit=100000",
        "bottle.stiffness=rigid"};
    (void)report;
    for (int i = 0; i < 2 * COUNT_OF(SETTINGS); i++) {
        const char *scene = i % 2 ? "toss" : "flip", *setting = SETTINGS[i / 2];
        struct scenario scenario;
        open_scene(&scenario, scene, "water.droplets=%d %s", droplets / 20, setting);
        row_begin("`%s`, %s: %% of 200 scattered throws that land", scene, setting);
        row_shown(NAN, landed(&scenario, 200, true) / 2.0);
        struct window window = {0};
        scan_window(&(struct report){0}, &scenario, 0.7, 1.1, 80, &window);
        row_begin("`%s`, %s: %% that stand from 0 to 20 degrees short", scene, setting);
        row_shown(NAN, 100.0 * window.short_stood / window.short_of);
    }
}
