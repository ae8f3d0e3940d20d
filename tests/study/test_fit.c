/* Fits to measurements whose true values are known. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "study/fit/fit.h"
#include "support/shell.h"
#include "support/suite.h"

#define ICE "flip --set water.model=ice "
#define ICE_RUN "bottleflip run " ICE "-o run.csv 2>log; "

/* Of the fit that wrote fit.csv. */
static double fitted(const char *name)
{
    char command[100];
    snprintf(command, sizeof command, "grep '^%s,' fit.csv | cut -d, -f2", name);
    return strtod(assert_says(0, "\n", command), NULL);
}

/* run.csv as Tracker would give it: wrapped degrees with 2 of noise, on a clock that starts 0.3 s
 * before the release, while the bottle is still in the hand. */
static void film_the_run(void)
{
    assert_shell(0, "tail -n +2 run.csv | cut -d, -f5 >angles");
    FILE *angles = fopen("angles", "r");
    FILE *video = fopen("video.txt", "w");
    ck_assert(angles && video);
    struct random random = random_seeded(1, 0);
    fputs("bottle\nt\tθ\n", video);
    char line[100];
    for (int frame = -72; frame < 0 || fgets(line, sizeof line, angles); frame++) {
        double angle = frame < 0 ? PI / 2 * square(1 + frame / 72.0) : strtod(line, NULL);
        fprintf(video, "%.6E\t%.6E\n", 0.3 + frame / 240.0,
                wrap_angle(angle + 2 * DEGREE * random_normal(&random)) / DEGREE);
    }
    fclose(angles);
    fclose(video);
}

/* Too slow and too full, which least squares alone would take down a false valley. */
START_TEST(a_flip_is_recovered_from_a_quarter_off)
{
    assert_shell(0,
                 "bottleflip run flip --set throw.spin=20 --set water.fill=0.33 "
                 "--set throw.angle=90deg --set water.droplets=600 --set world.seed=7 -o run.csv");
    film_the_run();
    assert_shell(
        0, "bottleflip fit flip video.txt --free throw.spin,water.fill --set throw.spin=15 "
           "--set water.fill=0.41 --set throw.angle=90deg --set water.droplets=450 -o fit.csv "
           "--save fitted.ini --residuals residuals.csv");
    assert_near(fitted("throw.spin"), 20, 0.03 * 20);
    assert_near(fitted("water.fill"), 0.33, 0.03);
    assert_near(fitted("time_offset"), 0.3, 0.005);

    /* The saved scenario is the very model that was fitted, with the same water. */
    assert_shell(
        0,
        "bottleflip run fitted.ini -o model.csv; tail -n 9 residuals.csv | head -n 1 >row\n"
        "awk -F, 'NR == 1 { t = $1; fitted = $4; next }\n"
        "  FNR > 1 && $2 >= t { exit ($5 - ($2 - t) * $8 - fitted)^2 > 0.003^2 }' row model.csv");
}
END_TEST

/* The shell's centre swings about the parabola, and the camera's origin is unknown. */
START_TEST(positions_give_the_speeds_and_the_saved_scenario_follows_them)
{
    assert_says(0, "took 3 off y_m",
                "bottleflip run " ICE "--set throw.up=3 --set throw.forward=0.4 -o run.csv 2>log\n"
                "awk -F, 'NR == 1 { print \"t x y\" } NR > 1 { print $2 + 7, $3, $4 + 3 }' run.csv "
                ">video.txt\n"
                "bottleflip fit " ICE "video.txt --free throw.up,throw.forward -o fit.csv "
                "--save fitted.ini --residuals residuals.csv");
    assert_near(fitted("throw.up"), 3, 1e-4);
    assert_near(fitted("throw.forward"), 0.4, 1e-4);
    assert_near(fitted("time_offset"), 7, 1e-4);
    assert_says(0, "t_s,file_t_s,x_m,model_x_m,residual_x_m,y_m,", "head -n 1 residuals.csv");
    assert_shell(0, "bottleflip run fitted.ini 2>log | paste -d, - run.csv |\n"
                    "awk -F, '$1 == 100 { miss = $4 - $(4 + NF / 2); seen = 1 }\n"
                    "  END { exit !seen || miss^2 > 1e-8 }'");
}
END_TEST

/* A mass on the law's spring, found here with tiny steps: it is squeezed without loss, and comes
 * back with the share 1 - c u / u0 of the force. The rows are 240 a second, with 0.5 mm of noise.
 * Returns the restitution. */
static double film_a_drop(double stiffness, double damping, struct random *random)
{
    const double mass = 0.02, dt = 1.0 / 240 / 1000;
    double y = random_between(random, 0.08, 0.18), v = 0, blow = 0;
    FILE *video = fopen("drop.csv", "w");
    ck_assert(video);
    fputs("t (s),x (mm),y (mm)\n", video);
    for (int step = -20000 - (int)random_between(random, 0, 1000), i = 0; i < 125000; step++, i++) {
        if (i % 1000 == 0) {
            fprintf(video, "%.5f,%.2f,%.2f\n", i * dt, 0.5 * random_normal(random),
                    70 + 1000 * y + 0.5 * random_normal(random));
        }
        blow = y > 0 && v < 0 ? fmax(-v, 0.05) : blow;
        double push = y < 0 ? -stiffness * y * fmax(1 - damping * fmax(v, 0) / blow, 0) : 0;
        v += step < 0 ? 0 : (push / mass - 9.81) * dt;
        y += v * dt;
    }
    fclose(video);
    double u = 0; /* with no gravity, the spring's work on the way out is that on the way in */
    for (double work = 0; work < 0.5; u += 1e-5) {
        work += 1e-5 * u / (1 - damping * u);
    }
    return u;
}

/* The blows last from 6 ms down to 0.14, and a frame is 4.2. */
START_TEST(a_filmed_drop_gives_the_stiffness_and_the_restitution)
{
    static const struct {
        double stiffness, damping;
        const char *free;
    } DROPS[] = {{6e3, 1.5, "bottle.stiffness"},
                 {25e3, 3, "bottle.stiffness"},
                 {3e3, 2, "table.stiffness"},
                 {1e7, 1.2, "bottle.stiffness"}};
    struct random random = random_seeded(1, (uint64_t)_i);
    double truth = DROPS[_i].stiffness, on_mat = 1 / (1 / truth + 1 / 25e3);
    bool is_mat = *DROPS[_i].free == 't';
    double restitution = film_a_drop(is_mat ? on_mat : truth, DROPS[_i].damping, &random);
    char command[600];
    snprintf(command, sizeof command,
             "sed -n '/^```ini/,/^```$/{/^```/!p;}' \"$ROOT/docs/measurements.md\" >drop.ini\n"
             "bottleflip fit drop.ini drop.csv --free %s,table.restitution,throw.height -o fit.csv "
             "--set air.density=0 --set bottle.mass=20g --set bottle.stiffness=25000 "
             "--set table.stiffness=%s",
             DROPS[_i].free, is_mat ? "10000" : "rigid");
    assert_says(0, truth > 1e6 ? "N/m to rigid" : "N/m", command);
    assert_near(fitted("table.restitution"), restitution, 0.01);
    if (truth < 1e6) {
        double error = strtod(assert_says(0, "\n", "grep stiffness fit.csv | cut -d, -f3"), NULL);
        assert_near(fitted(DROPS[_i].free), truth, 3 * error);
        ck_assert_double_lt(error, 0.4 * truth);
    }
}
END_TEST

/* y = rest + A exp(-gamma t) cos(omega t + phi), with noise. */
static struct table ring(const double *truth, size_t rows, double noise, struct random *random)
{
    struct table table = {.row_count = rows};
    double *times = table_add(&table, "t_s");
    double *values = table_add(&table, "x_m");
    ck_assert(times && values);
    for (size_t row = 0; row < table.row_count; row++) {
        double t = (double)row / 100;
        times[row] = 5 + t;
        values[row] = truth[0] + truth[1] * exp(-truth[2] * t) * cos(truth[3] * t + truth[4]) +
                      noise * random_normal(random);
    }
    return table;
}

/* An honest standard error is the rms distance from the truth. */
START_TEST(ring_downs_are_found_unaided_with_honest_errors)
{
    const int trials = 60;
    double squares[5] = {0};
    struct random random = random_seeded(1, 0);
    for (int trial = 0; trial < trials; trial++) {
        const double truth[] = {0.4, 0.01, random_between(&random, 0.1, 2),
                                random_between(&random, 6, 100), random_between(&random, -3, 3)};
        struct table table = ring(truth, 300, 3e-4, &random);
        struct fit_request request = {.measured = &table, .from = AUTO, .to = AUTO};
        struct fit_result result = {0};
        struct error error;
        assert_ok(fit_ringdown(NULL, &request, &result, &error), error);
        for (int i = 0; i < COUNT_OF(truth); i++) {
            squares[i] += square((result.values[i].value - truth[i]) / result.values[i].error);
        }
        fit_result_free(&result);
        table_free(&table);
    }
    for (int i = 0; i < COUNT_OF(squares); i++) {
        assert_near(sqrt(squares[i] / trials), 1, 0.3);
    }
}
END_TEST

START_TEST(a_long_record_gives_a_fast_brief_wave_and_a_slow_lasting_one)
{
    static const double TRUTHS[][5] = {
        {0.4, 0.01, 1.5, 200, 1}, {0.4, 0.01, 1e-4, 0.02, -2}, {0.4, 0.01, 1e-3, 250, 2}};
    struct random random = random_seeded(1, 0);
    for (int trial = 0; trial < COUNT_OF(TRUTHS); trial++) {
        struct table table = ring(TRUTHS[trial], 100000, 1e-3, &random);
        struct fit_request request = {.measured = &table, .from = AUTO, .to = AUTO};
        struct fit_result result = {0};
        struct error error;
        assert_ok(fit_ringdown(NULL, &request, &result, &error), error);
        for (int i = 0; i < 5; i++) {
            assert_near(result.values[i].value, TRUTHS[trial][i], 4 * result.values[i].error);
        }
        assert_near(result.values[3].value / TRUTHS[trial][3], 1, 1e-3);
        fit_result_free(&result);
        table_free(&table);
    }
}
END_TEST

/* gamma = c / 2m, for the scene's c = 0.02 N s/m and m = 10 g. */
START_TEST(a_ring_down_shows_the_scenes_theory_and_gives_its_springs)
{
    assert_says(0, "1/s; theory 1\n",
                "bottleflip run ringdown --time 2 -o run.csv 2>log\n"
                "bottleflip fit ringdown run.csv --model ringdown -y water_y_m -o fit.csv");
    assert_near(fitted("gamma"), 1, 0.01);
    assert_shell(0, "bottleflip fit ringdown run.csv --free chain.stiffness,chain.damping "
                    "--set chain.stiffness=125 --set chain.damping=0.015 -o fit.csv --force");
    assert_near(fitted("chain.stiffness"), 100, 0.1);
    assert_near(fitted("chain.damping"), 0.02, 2e-4);
}
END_TEST

/* A steady turning cannot tell an earlier start from a larger first angle. */
START_TEST(what_cannot_be_known_gets_a_warning)
{
    assert_shell(0, "bottleflip run " ICE "--set air.density=0 -o run.csv");
    film_the_run();
#define FIT "bottleflip fit " ICE "--set air.density=0 video.txt --from 0.35 "
    assert_says(0, "throw.angle and time_offset cannot be told apart", FIT "--free throw.angle");
    assert_says(0, "bottle.drag_coefficient changes these columns not at all",
                FIT "--free bottle.drag_coefficient");
    assert_says(0, "follows theta_rad poorly", FIT "--mirror --free water.fill");
    assert_says(0, "throw.spin ended far from its start",
                FIT "--slow 0.125 --from 2.4 --offset 2.4 --free throw.spin");
}
END_TEST

/* Thick air slows the spin from 21.5 rad/s, and the gyroscope reads no more than 20. */
START_TEST(rows_at_a_gyroscopes_limit_are_left_out)
{
#define THICK_AIR ICE "--set air.density=100 "
    assert_shell(0,
                 "bottleflip run " THICK_AIR "--set throw.spin=21.5 -o run.csv 2>log\n"
                 "awk -F, 'NR == 1 { print \"t,omega (rad/s)\" }\n"
                 "  NR > 1 && NR < 80 { print $2 \",\" ($8 > 20 ? 20 : $8) }' run.csv >gyro.csv");
    assert_says(0, "of omega_rad_s at the sensor's limit, 1146 degrees a second",
                "bottleflip fit " THICK_AIR "gyro.csv --offset 0 --set throw.spin=19 "
                "--free throw.spin -o fit.csv");
    assert_near(fitted("throw.spin"), 21.5, 1e-3);
}
END_TEST

START_TEST(a_steady_or_coarse_spin_is_not_taken_for_a_limit)
{
    static const double SPINS[][8] = {
        {9, 9, 9, 8, 7, 6, 5, 4}, {9, 9, 9, 9, 9, 9, 5, 4}, {9, 9, 9, 8, 8, 7, 7, 6}};
    for (int i = 0; i < COUNT_OF(SPINS); i++) {
        struct table table = {.row_count = COUNT_OF(SPINS[i])};
        memcpy(table_add(&table, "omega_rad_s"), SPINS[i], sizeof SPINS[i]);
        ck_assert(fit_sensor_limit(&table, 0) == (i == 0 ? 9 : INFINITY));
        table_free(&table);
    }
}
END_TEST

/* A wobble that the model lacks, of 1.5 degrees rms and of 9. */
START_TEST(a_fit_that_is_degrees_off_gets_a_warning_and_no_account_of_the_file)
{
#define WOBBLE(size)                                                                               \
    "awk -F, 'NR == 1 { print \"t,theta\" } NR > 1 && NR < 80 { print $2 \",\" $5 + " size         \
    " * sin(NR) }' run.csv >video.csv\n"                                                           \
    "bottleflip fit " ICE "video.csv --angles rad --offset 0 --free throw.spin"
    assert_shell(0, ICE_RUN WOBBLE("0.037") " 2>said; ! grep -e warning -e video.csv said");
    assert_says(0, "warning: the model misses theta_rad by over 5 degrees", WOBBLE("0.22"));
}
END_TEST

START_TEST(bad_requests_are_refused_with_their_cause)
{
    static const char *const CASES[][2] = {
        {"", "--free"},
        {"--free throw.spn", "did you mean 'throw.spin'"},
        {"--free water.droplets", "cannot be fitted"},
        {"--free bottle.centre", "--set bottle.centre=VALUE"},
        {"--free throw.spin,throw.spin", "twice"},
        {"--free throw.spin --from 50", "spans no time"},
        {"--free throw.spin --offset 50", "too few"},
        {"--free throw.spin -y nothing", "no column is named"},
        {"--free throw.spin --save run.csv --force", "run.csv"},
        {"--free throw.spin --save a --residuals a", "same file"},
        {"--model ringdown", "say which column"},
        {"--model ringdown --free throw.spin", "does not go with"},
    };
    assert_shell(0, ICE_RUN);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char command[200];
        snprintf(command, sizeof command, "bottleflip fit " ICE "run.csv %s", CASES[i][0]);
        assert_says(2, CASES[i][1], command);
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, a_flip_is_recovered_from_a_quarter_off);
    tcase_add_test(tests, positions_give_the_speeds_and_the_saved_scenario_follows_them);
    tcase_add_loop_test(tests, a_filmed_drop_gives_the_stiffness_and_the_restitution, 0, 4);
    tcase_add_test(tests, a_long_record_gives_a_fast_brief_wave_and_a_slow_lasting_one);
    tcase_add_test(tests, ring_downs_are_found_unaided_with_honest_errors);
    tcase_add_test(tests, a_ring_down_shows_the_scenes_theory_and_gives_its_springs);
    tcase_add_test(tests, what_cannot_be_known_gets_a_warning);
    tcase_add_test(tests, rows_at_a_gyroscopes_limit_are_left_out);
    tcase_add_test(tests, a_steady_or_coarse_spin_is_not_taken_for_a_limit);
    tcase_add_test(tests, a_fit_that_is_degrees_off_gets_a_warning_and_no_account_of_the_file);
    tcase_add_test(tests, bad_requests_are_refused_with_their_cause);
    return "fit";
}
