#include "study/sweep/success_map.h"

#include <stdlib.h>

#include "platform/clock.h"
#include "study/parallel.h"
#include "study/sweep/runner.h"

enum {
    MAP_DROPLETS = 200,
    MAP_THROWS = 5,
    LONGEST_SIDE = 41,
    COARSEST_STRIDE = 8,
    MOST_CELLS = LONGEST_SIDE * LONGEST_SIDE,
};

struct success_map {
    struct scenario scenario;
    struct sweep_plan exact, scattered; /* y is the first axis, and x the second */
    int cells;
    int order[MOST_CELLS]; /* of the cells, coarse to fine */
    struct tally tallies[MOST_CELLS];
    double rates[MOST_CELLS];
    struct heatmap_tile best; /* the most forgiving cell so far; x is -1 if there is none */
    int done;                 /* throws */
    struct runner *runner;
    double deadline;
};

/* Centres the axis on the scene's own value, with round steps. */
static void spread_around(struct sweep_axis *axis, double value)
{
    const struct key *key = axis->parameter.key;
    int steps = axis->count - 1;
    double step = round_to_digits(1.4 * fabs(value) / steps, 1);
    double first = step * round(value / step - steps / 2.0);
    axis->first = round_to_digits(clamp(first, key->low, key->high), 9);
    axis->last = round_to_digits(clamp(first + step * steps, key->low, key->high), 9);
}

static enum status make_plans(struct success_map *map, int columns, int rows, struct error *error)
{
    const struct bottle_spec *bottle = &map->scenario.world.bottles[0];
    struct sweep_plan *plan = &map->scattered;
    *plan = (struct sweep_plan){.scenario = &map->scenario, .throws = MAP_THROWS};

    /* Only water and ice have a fill; with the rest, the throw's power takes its place. */
    bool has_fill = bottle->water.model == CONTENTS_FLUID || bottle->water.model == CONTENTS_ICE;
    TRY(plan_add_axis(plan, has_fill ? "water.fill=0.1:0.9:2" : "throw.up=1:2:2", error));
    TRY(plan_add_axis(plan, "throw.spin=1:2:2", error));
    plan->axes[0].count = rows;
    plan->axes[1].count = columns;
    if (!has_fill) {
        spread_around(&plan->axes[0], fmax(bottle->throw.up, 1));
    }
    spread_around(&plan->axes[1], fabs(bottle->throw.spin) < 5 ? 20 : bottle->throw.spin);
    map->exact = *plan;
    TRY(plan_add_scatter(plan, "throw.spin=3%", error));
    return plan_add_scatter(plan, "throw.up=0.05", error);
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

/* Every cell gets its first throw, which is not scattered, before any gets a second. */
static bool choose(void *context, struct planned_throw *throw)
{
    const struct success_map *map = context;
    int number = throw->cell * MAP_THROWS + throw->attempt;
    *throw = (struct planned_throw){number < map->cells ? &map->exact : &map->scattered,
                                    map->order[number % map->cells], number / map->cells};
    return true;
}

static enum status take(void *context, struct planned_throw throw, const struct outcome *outcome,
                        struct error *error)
{
    (void)error;
    struct success_map *map = context;
    struct tally *tally = &map->tallies[throw.cell];
    tally_add(tally, outcome);
    if (tally->throws > tally->unstable) {
        map->rates[throw.cell] = rate_of(tally->upright, tally->throws - tally->unstable).value;
    }
    map->done++;
    return STATUS_OK;
}

static bool is_out_of_time(void *map)
{
    return clock_seconds() >= ((struct success_map *)map)->deadline;
}

static enum status set_up(struct success_map *map, int columns, int rows,
                          const struct scenario *scenario, struct error *error)
{
    columns = (int)clamp(columns, 2, LONGEST_SIDE);
    rows = (int)clamp(rows, 2, LONGEST_SIDE);
    TRY(scenario_copy(&map->scenario, scenario, error));
    action_list_free(&map->scenario.timeline);
    struct water_spec *water = &map->scenario.world.bottles[0].water;
    water->droplets = water->droplets < MAP_DROPLETS ? water->droplets : MAP_DROPLETS;
    TRY(make_plans(map, columns, rows, error));
    map->cells = columns * rows;
    map->best.x = -1;
    order_cells(map, columns);
    for (int cell = 0; cell < map->cells; cell++) {
        map->rates[cell] = NAN;
    }
    struct runner_client client = {&map->exact, map, choose, take, is_out_of_time};
    map->runner = runner_create(client, parallel_capacity());
    return map->runner ? STATUS_OK : FAIL_MEMORY(error);
}

enum status success_map_create(const struct scenario *scenario, int columns, int rows,
                               struct success_map **map, struct error *error)
{
    *map = NULL;
    if (!scenario_is_throw(scenario)) {
        return FAIL(error, STATUS_BAD_INPUT, "the map needs a bottle that is thrown at a table");
    }
    *map = calloc(1, sizeof **map);
    enum status status = *map ? set_up(*map, columns, rows, scenario, error) : FAIL_MEMORY(error);
    if (status != STATUS_OK) {
        success_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

void success_map_destroy(struct success_map *map)
{
    if (map) {
        runner_destroy(map->runner);
        scenario_free(&map->scenario);
        free(map);
    }
}

enum status success_map_work(struct success_map *map, double seconds, struct error *error)
{
    map->deadline = clock_seconds() + seconds;
    enum status status = runner_work(map->runner, error);
    int rows = map->exact.axes[0].count, columns = map->exact.axes[1].count;
    int best = most_forgiving(map->rates, (int[]){rows, columns}, 2);
    map->best = (struct heatmap_tile){best % columns, best / columns};
    return status;
}

bool success_map_is_done(const struct success_map *map)
{
    return map->done == map->cells * MAP_THROWS;
}

struct map_view success_map_view(const struct success_map *map)
{
    const struct sweep_axis *y = &map->exact.axes[0], *x = &map->exact.axes[1];
    struct heatmap rates = {.label = "share that lands upright",
                            .x = {x->name, x->first, x->last, x->count},
                            .y = {y->name, y->first, y->last, y->count},
                            .values = map->rates,
                            .high = 1,
                            .fill_gaps = true,
                            .best = map->best.x >= 0 ? &map->best : NULL};
    return (struct map_view){rates, map->done, map->cells * MAP_THROWS};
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
