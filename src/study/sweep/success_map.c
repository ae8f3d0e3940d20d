#include "study/sweep/success_map.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/maths.h"
#include "physics/water/sph/settle_cache.h"
#include "platform/clock.h"
#include "study/parallel.h"
#include "study/sweep/plan_parse.h"
#include "study/sweep/tally.h"
#include "text/number.h"

enum {
    MAP_DROPLETS = 200,
    MAP_THROWS = 5,
    LONGEST_SIDE = 41,
    COARSEST_STRIDE = 8,
};

/* One core's throw, which lasts from one slice of time to the next. */
struct seat {
    struct success_map *map;
    struct settle_cache *cache;
    struct trial trial;
    bool busy;
    enum status status;
    struct error error;
};

struct success_map {
    struct scenario scenario;
    struct sweep_plan exact, scattered; /* y is the first axis, and x the second */
    int cells;
    int *order; /* of the cells, coarse to fine */
    struct tally *tallies;
    double *rates;
    int started, done; /* throws */
    struct seat *seats;
    int seat_count;
    double deadline;
};

/* About the scene's own value, on round numbers. */
static enum status add_axis_around(struct sweep_plan *plan, const char *key, double value,
                                   int count, struct error *error)
{
    struct parameter parameter;
    enum status status = parameter_find(plan->scenario, key, &parameter, error);
    if (status != STATUS_OK) {
        return status;
    }
    char text[NUMBER_SIZE];
    double step = 0;
    number_parse(number_format_rounded(text, 1.4 * fabs(value) / (count - 1), 1), &step);
    double first = step * round(value / step - (count - 1) / 2.0);
    double low = parameter.key->low, high = parameter.key->high;

    struct buffer typed = {0};
    buffer_printf(&typed, "%s=%s:", key, number_format_rounded(text, clamp(first, low, high), 9));
    number_format_rounded(text, clamp(first + step * (count - 1), low, high), 9);
    buffer_printf(&typed, "%s:%d", text, count);
    status = typed.failed ? FAIL_MEMORY(error) : plan_add_axis(plan, typed.bytes, error);
    buffer_free(&typed);
    return status;
}

static enum status make_plans(struct success_map *map, int columns, int rows, struct error *error)
{
    struct bottle_spec *bottle = &map->scenario.world.bottles[0];
    if (bottle->water.droplets > MAP_DROPLETS) {
        bottle->water.droplets = MAP_DROPLETS;
    }
    struct sweep_plan *plan = &map->exact;
    *plan = (struct sweep_plan){.scenario = &map->scenario, .throws = MAP_THROWS};

    /* Only water and ice have a fill; with the rest, the throw's power takes its place. */
    enum status status = STATUS_OK;
    if (bottle->water.model == CONTENTS_FLUID || bottle->water.model == CONTENTS_ICE) {
        char typed[40];
        snprintf(typed, sizeof typed, "water.fill=0.1:0.9:%d", rows);
        status = plan_add_axis(plan, typed, error);
    } else {
        status = add_axis_around(plan, "throw.up", fmax(bottle->throw.up, 1), rows, error);
    }
    if (status == STATUS_OK) {
        double spin = fabs(bottle->throw.spin) < 5 ? 20 : bottle->throw.spin;
        status = add_axis_around(plan, "throw.spin", spin, columns, error);
    }
    map->scattered = *plan;
    if (status == STATUS_OK) {
        status = plan_add_scatter(&map->scattered, "throw.spin=3%", error);
    }
    if (status == STATUS_OK) {
        status = plan_add_scatter(&map->scattered, "throw.up=0.05", error);
    }
    return status;
}

static void order_cells(struct success_map *map, int columns)
{
    int placed = 0;
    for (int stride = COARSEST_STRIDE; stride >= 1; stride /= 2) {
        for (int cell = 0; cell < map->cells; cell++) {
            int bits = cell % columns | cell / columns | COARSEST_STRIDE;
            if (bits % stride == 0 && bits % (2 * stride) != 0) {
                map->order[placed++] = cell;
            }
        }
    }
}

static enum status set_up(struct success_map *map, int columns, int rows, struct error *error)
{
    action_list_free(&map->scenario.timeline);
    map->scenario.record.first = 0;
    map->scenario.record.last = AUTO_INTEGER;
    enum status status = make_plans(map, columns, rows, error);
    if (status != STATUS_OK) {
        return status;
    }
    int cores = parallel_capacity();
    map->cells = columns * rows;
    map->order = calloc((size_t)map->cells, sizeof *map->order);
    map->tallies = calloc((size_t)map->cells, sizeof *map->tallies);
    map->rates = calloc((size_t)map->cells, sizeof *map->rates);
    map->seats = calloc((size_t)cores, sizeof *map->seats);
    if (!map->order || !map->tallies || !map->rates || !map->seats) {
        return FAIL_MEMORY(error);
    }
    order_cells(map, columns);
    for (int cell = 0; cell < map->cells; cell++) {
        map->rates[cell] = NAN;
    }
    for (; map->seat_count < cores; map->seat_count++) {
        map->seats[map->seat_count] = (struct seat){.map = map, .cache = settle_cache_create()};
    }
    return STATUS_OK;
}

enum status success_map_create(const struct scenario *scenario, int columns, int rows,
                               struct success_map **map, struct error *error)
{
    *map = NULL;
    if (!scenario_is_throw(scenario)) {
        return FAIL(error, STATUS_BAD_INPUT, "the map needs a bottle that is thrown at a table");
    }
    struct success_map *made = calloc(1, sizeof *made);
    enum status status =
        made ? scenario_copy(&made->scenario, scenario, error) : FAIL_MEMORY(error);
    if (status != STATUS_OK) {
        free(made);
        return status;
    }
    status = set_up(made, (int)clamp(columns, 2, LONGEST_SIDE), (int)clamp(rows, 2, LONGEST_SIDE),
                    error);
    if (status != STATUS_OK) {
        success_map_destroy(made);
        return status;
    }
    *map = made;
    return STATUS_OK;
}

void success_map_destroy(struct success_map *map)
{
    if (!map) {
        return;
    }
    for (int i = 0; i < map->seat_count; i++) {
        trial_end(&map->seats[i].trial);
        settle_cache_destroy(map->seats[i].cache);
    }
    scenario_free(&map->scenario);
    free(map->order);
    free(map->tallies);
    free(map->rates);
    free(map->seats);
    free(map);
}

/* Counts the seat's last throw, and gives it the next. */
static void exchange(void *context)
{
    struct seat *seat = context;
    struct success_map *map = seat->map;
    if (seat->busy) {
        struct tally *tally = &map->tallies[seat->trial.cell];
        tally_add(tally, &seat->trial.outcome);
        if (tally->throws > tally->unstable) {
            map->rates[seat->trial.cell] =
                rate_of(tally->upright, tally->throws - tally->unstable).value;
        }
        map->done++;
    }
    seat->busy = map->started < map->cells * MAP_THROWS;
    if (seat->busy) {
        seat->trial.cell = map->order[map->started % map->cells];
        seat->trial.attempt = map->started++ / map->cells;
    }
}

static void work(void *context, int job)
{
    struct success_map *map = context;
    struct seat *seat = &map->seats[job];
    struct trial *trial = &seat->trial;
    while (seat->status == STATUS_OK) {
        if (!trial_is_over(trial)) {
            seat->status = trial_advance(trial, &seat->error);
        } else {
            parallel_alone(exchange, seat);
            if (!seat->busy) {
                return;
            }
            seat->status = trial_start(trial, trial->attempt == 0 ? &map->exact : &map->scattered,
                                       trial->cell, trial->attempt, seat->cache, &seat->error);
        }
        if (clock_seconds() >= map->deadline) {
            return;
        }
    }
}

enum status success_map_work(struct success_map *map, double seconds, struct error *error)
{
    map->deadline = clock_seconds() + seconds;
    parallel_run(map->seat_count, work, map);
    for (int i = 0; i < map->seat_count; i++) {
        if (map->seats[i].status != STATUS_OK) {
            *error = map->seats[i].error;
            return map->seats[i].status;
        }
    }
    return STATUS_OK;
}

bool success_map_is_done(const struct success_map *map)
{
    return map->done == map->cells * MAP_THROWS;
}

static struct map_axis view_of(const struct sweep_axis *axis)
{
    return (struct map_axis){axis->name, axis->first, axis->last, axis->count};
}

struct map_view success_map_view(const struct success_map *map)
{
    struct map_axis x = view_of(&map->exact.axes[1]), y = view_of(&map->exact.axes[0]);
    int best = most_forgiving(map->rates, (int[]){y.count, x.count}, 2);
    return (struct map_view){.x = x,
                             .y = y,
                             .rates = map->rates,
                             .best_x = best < 0 ? -1 : best % x.count,
                             .best_y = best < 0 ? -1 : best / x.count,
                             .throws_done = map->done,
                             .throws_planned = map->cells * MAP_THROWS};
}

struct map_cell success_map_cell(const struct success_map *map, int x, int y)
{
    const struct sweep_axis *axes = map->exact.axes;
    const struct tally *tally = &map->tallies[y * axes[1].count + x];
    const struct water_spec *water = &map->scenario.world.bottles[0].water;
    return (struct map_cell){.settings = {{axes[1].name, axis_value(&axes[1], x)},
                                          {axes[0].name, axis_value(&axes[0], y)},
                                          {"water.droplets", water->droplets}},
                             .setting_count = water->model == CONTENTS_FLUID ? 3 : 2,
                             .throws = tally->throws,
                             .upright = tally->upright,
                             .unstable = tally->unstable};
}
