#include "study/predict/predict.h"

#include <stdlib.h>

#include "base/random.h"
#include "study/sweep/runner.h"

static const double LEAST_FPS = 240;    /* the release is found to a frame */
static const double LONGEST_FLIGHT = 5; /* s */

/* The resolution alone moves the angle at touchdown by about this much (docs/validation.md), and
 * the window that lands is only four times as wide. Without it, chances come out too sure. */
static const double SOLVER_ERROR = 3 * DEGREE;

enum status predict_prepare(struct scenario *scene, struct error *error)
{
    struct world_spec *world = &scene->world;
    if (!scenario_is_throw(scene) || world->bottle_count > 1 ||
        world->body_count + world->pivot_count + world->spring_count + world->load_count > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a prediction needs a scene with one free bottle and a table, such as toss");
    }
    if (world->gravity == 0 || world->tilt != 0 || world->table.tilt != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a prediction needs gravity that pulls straight down, and a level table");
    }
    action_list_free(&scene->script);
    action_list_free(&scene->timeline);
    scene->scene.length = AUTO;
    scene->record.first = 0;
    scene->record.last = AUTO_INTEGER;
    if (is_auto(world->dt)) {
        world->fps = fmax(world->fps, LEAST_FPS);
    }
    return STATUS_OK;
}

/* It is let go at x = 0, over the scene's table. */
enum status predict_scenario(const struct scenario *scene, const struct measured_throw *throw,
                             struct scenario *scenario, struct error *error)
{
    const struct trajectory *trajectory = &throw->trajectory;
    vec2 base = pose_about(trajectory_at(trajectory, throw->release), (vec2){0, 0}).position;
    vec2 shift = {-base.x, scene->world.table.height - throw->table};
    struct hand_path path;
    drive_path(trajectory, throw->release, throw->release, shift, &path);
    TRY(scenario_copy(scenario, scene, error));
    hand_path_adopt(&scenario->world.bottles[0].throw, &path);
    return STATUS_OK;
}

static enum status fly(struct world *world, const struct measured_throw *throw,
                       struct flight_forecast *forecast, struct error *error)
{
    const struct bottle *bottle = &world->bottles[0];
    const struct trajectory *trajectory = &throw->trajectory;
    double start = throw->release - bottle->swing.duration, squares = 0;
    int next = trajectory_index(trajectory, throw->release);
    while (!bottle->flight.touched) {
        double time = start + world->clock.time, angle = bottle->body->now.angle;
        if (time > throw->release + LONGEST_FLIGHT) {
            return FAIL(error, STATUS_BAD_INPUT, "the model's bottle never comes down");
        }
        TRY(world_advance_frame(world, error));
        for (; !bottle->flight.touched && next < trajectory->count &&
               trajectory->at[next].time <= start + world->clock.time;
             next++) {
            const struct observation *seen = &trajectory->at[next];
            double share = (seen->time - time) * world->spec.fps;
            double predicted = angle + share * (bottle->body->now.angle - angle);
            squares += square(predicted - seen->angle);
            TRY(table_add_row(&forecast->angles, (double[]){seen->time, predicted, seen->angle},
                              error));
        }
    }
    forecast->rms = sqrt(squares / (double)forecast->angles.row_count);
    forecast->release_spin = bottle->flight.release_spin;
    forecast->touchdown_angle = bottle->flight.touchdown_angle;
    return STATUS_OK;
}

enum status predict_flight(const struct scenario *scene, const struct measured_throw *throw,
                           struct flight_forecast *forecast, struct error *error)
{
    *forecast = (struct flight_forecast){0};
    if (!table_add(&forecast->angles, "t_s") || !table_add(&forecast->angles, "theta_rad") ||
        !table_add(&forecast->angles, "measured_theta_rad")) {
        return FAIL_MEMORY(error);
    }
    struct scenario scenario;
    struct world *world;
    TRY(predict_scenario(scene, throw, &scenario, error));
    enum status status = world_create(&scenario.world, (struct world_options){0}, &world, error);
    scenario_free(&scenario);
    TRY(status);
    status = fly(world, throw, forecast, error);
    world_destroy(world);
    return status;
}

/* One throw that the track could as well have shown. */
struct variant {
    struct scenario scenario;
    struct sweep_plan plan;
};

struct ensemble {
    struct chance_options options;
    struct variant *variants;
    struct tally *tally;
};

/* A parametric bootstrap (Efron, 1979): noise like the track's own moves the smooth curve as far as
 * that curve is likely to lie from the truth. `noisy` has room for every observation. */
static enum status draw_variant(const struct scenario *scene, struct measured_throw throw,
                                int number, struct observation *noisy, struct variant *variant,
                                struct error *error)
{
    struct trajectory *trajectory = &throw.trajectory;
    struct random random = random_seeded((uint64_t)scene->world.seed, (uint64_t)number);
    for (int i = 0; i < trajectory->count; i++) {
        noisy[i] = trajectory->at[i];
        noisy[i].point.x += trajectory->point_noise * random_normal(&random);
        noisy[i].point.y += trajectory->point_noise * random_normal(&random);
        noisy[i].angle += trajectory->angle_noise * random_normal(&random);
    }
    trajectory->at = noisy;
    throw.release += throw.release_error * clamp(random_normal(&random), -3, 3);
    variant->plan = (struct sweep_plan){.scenario = &variant->scenario, .throws = 1};
    TRY(predict_scenario(scene, &throw, &variant->scenario, error));
    variant->scenario.world.bottles[0].throw.angle += SOLVER_ERROR * random_normal(&random);
    return STATUS_OK;
}

/* The runner gives each attempt a seed of its own. */
static bool choose_variant(void *context, struct planned_throw *throw)
{
    throw->plan = &((struct ensemble *)context)->variants[throw->attempt].plan;
    return true;
}

static enum status count_outcome(void *context, struct planned_throw throw,
                                 const struct outcome *outcome, struct error *error)
{
    (void) throw, (void)error;
    const struct ensemble *ensemble = context;
    const struct chance_options *options = &ensemble->options;
    tally_add(ensemble->tally, outcome);
    if (options->progress) {
        options->progress(options->context, ensemble->tally->throws, options->throws);
    }
    return STATUS_OK;
}

enum status predict_chance(const struct scenario *scene, const struct measured_throw *throw,
                           struct chance_options options, struct tally *tally, struct error *error)
{
    *tally = (struct tally){0};
    struct variant *variants = calloc((size_t)options.throws, sizeof *variants);
    struct observation *noisy = calloc((size_t) throw->trajectory.count, sizeof *noisy);
    enum status status = variants && noisy ? STATUS_OK : FAIL_MEMORY(error);
    for (int i = 0; status == STATUS_OK && i < options.throws; i++) {
        status = draw_variant(scene, *throw, i, noisy, &variants[i], error);
    }
    if (status == STATUS_OK) {
        struct sweep_plan plan = {.scenario = scene, .throws = options.throws};
        struct ensemble ensemble = {options, variants, tally};
        struct runner_client client = {
            .plan = &plan, .context = &ensemble, .choose = choose_variant, .take = count_outcome};
        status = runner_run(client, options.jobs, error);
    }
    for (int i = 0; variants && i < options.throws; i++) {
        scenario_free(&variants[i].scenario);
    }
    free(variants);
    free(noisy);
    return status;
}
