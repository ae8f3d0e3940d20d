#include "base/maths.h"
#include "study/convergence.h"
#include "study/sweep/plan.h"
#include "study/sweep/runner.h"
#include "study/sweep/success_map.h"
#include "study/sweep/sweep_log.h"
#include "study/sweep/trial.h"
#include "support/shell.h"
#include "support/suite.h"

static struct scenario flip;
static struct error error;

static void load_flip(void)
{
    assert_ok(scenario_open(&flip, "flip", &error), error);
}

static void free_flip(void)
{
    scenario_free(&flip);
}

static void set(const char *assignment)
{
    assert_ok(scenario_assign(&flip, assignment, &error), error);
}

static struct throw_settings settings_of(const struct sweep_plan *plan, int cell, int attempt)
{
    struct throw_settings settings;
    assert_ok(plan_throw(plan, cell, attempt, NULL, &settings, &error), error);
    return settings;
}

/* To the end, as `run` does. Frees the scenario. */
static struct outcome run_out(struct scenario *scenario, long long *frames)
{
    struct session *session = NULL;
    assert_ok(session_create(scenario, (struct session_options){0}, &session, &error), error);
    while (!session_is_finished(session)) {
        assert_ok(session_advance(session, &error), error);
        ++*frames;
    }
    struct outcome outcome = outcome_of(session_world(session)->bottles);
    session_destroy(session);
    scenario_free(scenario);
    return outcome;
}

/* By its definition, each end p lies z standard errors of p from the share that was seen. */
START_TEST(wilsons_ends_solve_the_score_equation)
{
    for (int tries = 1; tries <= 40; tries += 3) {
        for (int successes = 0; successes <= tries; successes++) {
            struct rate rate = rate_of(successes, tries);
            double z = 1.959964;
            assert_near(rate.value - rate.low, z * sqrt(rate.low * (1 - rate.low) / tries), 1e-7);
            assert_near(rate.high - rate.value, z * sqrt(rate.high * (1 - rate.high) / tries),
                        1e-7);
            ck_assert(rate.low < rate.high);
        }
    }
}
END_TEST

START_TEST(an_unstable_throw_is_no_miss)
{
    struct tally tally = {0};
    tally_add(&tally, &(struct outcome){PHASE_UPRIGHT, .touched = true, .touchdown_angle = 6});
    tally_add(&tally, &(struct outcome){PHASE_LANDING, true, true, .touchdown_angle = 100});
    ck_assert(tally.throws == 2 && tally.upright == 1 && tally.unstable == 1);
    ck_assert(tally.undecided == 0 && tally.touched == 1 && tally.angle_sum == 6);
}
END_TEST

START_TEST(the_most_forgiving_throw_is_deep_among_those_that_land)
{
    /* clang-format off */
    double rates[] = {1, 0, 0, 0, 0,
                      0, 0, 1, 1, 1,
                      0, 0, 1, 1, 1,
                      NAN, 0, 1, 1, 1};
    /* clang-format on */
    ck_assert_int_eq(most_forgiving(rates, (int[]){4, 5}, 2), 13);
    ck_assert_int_eq(most_forgiving((double[]){0.9, 0, 0.5, 0.5, 0.5}, (int[]){5}, 1), 0);
    ck_assert_int_eq(most_forgiving((double[]){0, NAN, 0}, (int[]){3}, 1), -1);
}
END_TEST

START_TEST(a_grid_takes_round_values_with_the_last_axis_fastest)
{
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    assert_ok(plan_add_axis(&plan, "Water.Fill = 10% : 0,9 : 9", &error), error);
    assert_ok(plan_add_axis(&plan, "throw.forward=-0.1:20cm/s:4", &error), error);
    ck_assert_int_eq(plan_cells(&plan), 36);
    struct throw_settings settings = settings_of(&plan, 9, 0);
    ck_assert_str_eq(settings.names[0], "water.fill");
    ck_assert(settings.values[0] == 0.3 && settings.values[1] == 0);
    ck_assert(settings.values[2] == flip.world.seed);
}
END_TEST

START_TEST(scatter_is_normal_independent_and_within_range)
{
    const int n = 4000;
    struct sweep_plan plan = {.scenario = &flip, .throws = n};
    set("throw.up=2");
    set("water.fill=0.95");
    assert_ok(plan_add_axis(&plan, "throw.spin=10:30:2", &error), error);
    assert_ok(plan_add_scatter(&plan, "throw.spin=10%", &error), error);
    assert_ok(plan_add_scatter(&plan, "throw.up=5 cm/s", &error), error);
    assert_ok(plan_add_scatter(&plan, "water.fill=0.2", &error), error);
    double mean = 0, spin_variance = 0, up_variance = 0, covariance = 0;
    for (int attempt = 0; attempt < n; attempt++) {
        struct throw_settings settings = settings_of(&plan, 1, attempt);
        double spin = (settings.values[0] - 30) / 3, up = (settings.values[1] - 2) / 0.05;
        mean += spin / n;
        spin_variance += square(spin) / n;
        up_variance += square(up) / n;
        covariance += spin * up / n;
        ck_assert(settings.values[2] < 1); /* drawn again, not piled up at the limit */
    }
    assert_near(mean, 0, 4 / sqrt(n));
    assert_near(covariance, 0, 4 / sqrt(n));
    assert_near(spin_variance, 1, 4 * sqrt(2.0 / n));
    assert_near(up_variance, 1, 4 * sqrt(2.0 / n));
}
END_TEST

START_TEST(neighbours_share_their_seeds_and_other_sweeps_do_not)
{
    struct sweep_plan plan = {.scenario = &flip, .throws = 9};
    assert_ok(plan_add_axis(&plan, "world.seed=1:2:2", &error), error);
    assert_ok(plan_add_axis(&plan, "throw.spin=10:30:2", &error), error);
    for (int attempt = 0; attempt < plan.throws; attempt++) {
        double seed = settings_of(&plan, 0, attempt).values[0];
        ck_assert(settings_of(&plan, 1, attempt).values[0] == seed);
        for (int other = 0; other < plan.throws; other++) {
            ck_assert(settings_of(&plan, 2, other).values[0] != seed);
        }
    }
}
END_TEST

START_TEST(a_throw_stops_early_with_the_verdict_of_a_whole_run)
{
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    set("water.droplets=80");
    set("throw.forward=0"); /* so that one cell is a plain drop, which is sure to stand */
    assert_ok(plan_add_axis(&plan, "throw.spin=0:21:4", &error), error);
    assert_ok(plan_add_axis(&plan, "throw.angle=0:90deg:2", &error), error);
    assert_ok(plan_add_axis(&plan, "throw.up=0:2.5:2", &error), error);
    long long short_frames = 0, whole_frames = 0;
    int upright = 0;
    for (int cell = 0; cell < plan_cells(&plan); cell++) {
        struct trial trial;
        assert_ok(trial_start(&trial, &plan, cell, 0, &error), error);
        for (; !trial_is_over(&trial); short_frames++) {
            assert_ok(trial_advance(&trial, &error), error);
        }
        struct scenario scenario;
        struct throw_settings settings;
        assert_ok(plan_throw(&plan, cell, 0, &scenario, &settings, &error), error);
        struct outcome whole = run_out(&scenario, &whole_frames);
        ck_assert_int_eq(trial.outcome.phase, whole.phase);
        ck_assert(trial.outcome.touchdown_angle == whole.touchdown_angle);
        upright += whole.phase == PHASE_UPRIGHT;
    }
    ck_assert(upright > 0 && upright < plan_cells(&plan));
    ck_assert_int_lt(short_frames, whole_frames);
}
END_TEST

START_TEST(the_live_map_works_in_slices_and_its_cells_can_be_thrown)
{
    struct success_map *map = NULL;
    set("water.model=ice");
    assert_ok(success_map_create(&flip, 9, 2, &map, &error), error);
    while (success_map_view(map).throws_done == 0) {
        assert_ok(success_map_work(map, 0, &error), error);
    }
    /* With no time to spend, a call makes one frame, so every core's first throw is still young. */
    ck_assert_int_lt(success_map_view(map).throws_done, success_map_view(map).throws_planned);
    while (!success_map_is_done(map)) {
        assert_ok(success_map_work(map, 0.01, &error), error);
    }
    struct heatmap view = success_map_view(map).rates;
    for (int i = 0; i < 18; i++) {
        struct map_cell cell = success_map_cell(map, i % 9, i / 9);
        ck_assert(cell.throws == 5 && view.values[i] == cell.upright / 5.0);
        assert_near(cell.settings[0].value, view.x.first + i % 9 * (view.x.last - view.x.first) / 8,
                    1e-9);
        struct scenario scenario;
        assert_ok(scenario_copy(&scenario, &flip, &error), error);
        for (struct map_setting *s = cell.settings; s < cell.settings + cell.setting_count; s++) {
            assert_ok(scenario_set_number(&scenario, s->key, s->value, &error), error);
        }
        long long frames = 0;
        bool upright = run_out(&scenario, &frames).phase == PHASE_UPRIGHT;
        ck_assert(upright ? cell.upright > 0 : cell.upright < cell.throws);
    }
    success_map_destroy(map);
}
END_TEST

static bool choose_odd(void *context, struct planned_throw *throw)
{
    (void)context;
    return throw->attempt % 2 == 1;
}

static enum status take_until_the_fifth(void *taken, struct planned_throw throw,
                                        const struct outcome *outcome, struct error *failure)
{
    buffer_printf(taken, "%d%s", throw.attempt, outcome->touched ? " " : "?");
    return throw.attempt < 5 ? STATUS_OK : FAIL(failure, STATUS_FAILED, "the disk is full");
}

START_TEST(the_runner_makes_the_chosen_throws_and_stops_at_a_failure)
{
    set("water.model=ice");
    struct sweep_plan plan = {.scenario = &flip, .throws = 9};
    struct buffer taken = {0};
    struct runner_client client = {&plan, &taken, choose_odd, take_until_the_fifth, NULL};
    ck_assert_int_eq(runner_run(client, 1, &error), STATUS_FAILED);
    ck_assert_str_eq(error.message, "the disk is full");
    ck_assert_str_eq(buffer_text(&taken), "1 3 5 ");
    buffer_free(&taken);
}
END_TEST

static void finish_cell(struct sweep_log *log, int cell)
{
    assert_ok(sweep_log_add(log, cell, (double[1]){0}, 0, &(struct outcome){0}, &error), error);
}

START_TEST(a_cell_is_in_the_file_at_once_and_in_its_place_at_the_end)
{
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    struct sweep_log log;
    assert_ok(plan_add_axis(&plan, "throw.spin=1:3:3", &error), error);
    shell_enter();
    assert_shell(0, "ln -s real.csv link.csv");
    struct sweep_files files = {.cells = "link.csv"};
    assert_ok(sweep_log_open(&log, &plan, (struct shard){1, 1}, files, &error), error);
    finish_cell(&log, 2);
    finish_cell(&log, 0);
    ck_assert_str_eq(assert_shell(0, "cut -d, -f1 real.csv"), "throw.spin\n3\n1\n");
    finish_cell(&log, 1);
    assert_ok(sweep_log_close(&log, &error), error);
    ck_assert_str_eq(assert_shell(0, "test -L link.csv; cut -d, -f1 real.csv; ls"),
                     "throw.spin\n1\n2\n3\nlink.csv\nreal.csv\n");
    sweep_log_free(&log);
    shell_leave();
}
END_TEST

/* Explicit Euler feeds a spring energy in proportion to its step; RK4 does not. */
START_TEST(a_coarse_euler_step_is_found_out)
{
    static struct convergence study;
    free_flip();
    assert_ok(scenario_parse(&flip,
                             "[scene]\nlength = 3\n[world]\ngravity = 0\ndt = 0.004\n"
                             "[table]\npresent = no\n[body.bob]\nmass = 1\nx = 1.1\n"
                             "[spring.coil]\nto = bob\nstiffness = 100\nlength = 1\n",
                             "spring", &error),
              error);
    set("world.integrator=euler");
    assert_ok(convergence_study(&flip, &study, &error), error);
    assert_near(study.runs[HALF_STEP].step, study.runs[AS_GIVEN].step / 2, 1e-12);
    ck_assert(convergence_differs(&study, HALF_STEP) && !study.runs[DOUBLE_DROPLETS].made);
    set("world.integrator=rk4");
    assert_ok(convergence_study(&flip, &study, &error), error);
    ck_assert(!convergence_differs(&study, HALF_STEP));
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, load_flip, free_flip);
    tcase_add_test(tests, wilsons_ends_solve_the_score_equation);
    tcase_add_test(tests, an_unstable_throw_is_no_miss);
    tcase_add_test(tests, the_most_forgiving_throw_is_deep_among_those_that_land);
    tcase_add_test(tests, a_grid_takes_round_values_with_the_last_axis_fastest);
    tcase_add_test(tests, scatter_is_normal_independent_and_within_range);
    tcase_add_test(tests, neighbours_share_their_seeds_and_other_sweeps_do_not);
    tcase_add_test(tests, a_throw_stops_early_with_the_verdict_of_a_whole_run);
    tcase_add_test(tests, the_live_map_works_in_slices_and_its_cells_can_be_thrown);
    tcase_add_test(tests, the_runner_makes_the_chosen_throws_and_stops_at_a_failure);
    tcase_add_test(tests, a_cell_is_in_the_file_at_once_and_in_its_place_at_the_end);
    tcase_add_test(tests, a_coarse_euler_step_is_found_out);
    return "study";
}
