/* What a release stored opens in every later one. Never change the files that these tests read. */
#include <glob.h>

#include "scenario/parameters/parameters.h"
#include "scenario/warnings.h"
#include "support/seat.h"
#include "support/shell.h"

#define STORED "cp -R \"$ROOT\"/tests/format2/recordings/* \"$ROOT\"/tests/fixtures/* .\n"

static struct error error;

START_TEST(every_stored_scenario_runs_and_opens_on_the_screen)
{
    assert_shell(0, "for file in \"$ROOT\"/tests/format[0-9]/recordings/*.ini; do\n"
                    "  name=${file#*/tests/format}; cp \"$file\" \"$(echo $name | tr / -)\"\n"
                    "done; cksum *.ini >sums\n"
                    "for file in *.ini; do\n"
                    "  bottleflip run $file --every 1 >rows 2>log || { cat log; exit 1; }\n"
                    "  test $(tail -n 1 rows | cut -d, -f1) = $(sed -n 's/^last = //p' $file)\n"
                    "done; cksum *.ini | cmp sums");
    glob_t files;
    ck_assert(glob("*.ini", 0, NULL, &files) == 0 && files.gl_pathc >= 27);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct seat seat = seat_open(files.gl_pathv[i], (struct app_options){0});
        seat_type(&seat, ".");
        ck_assert_int_eq(seat_frame(&seat), 1);
        seat_close(&seat);
    }
    globfree(&files);
}
END_TEST

START_TEST(one_line_says_if_the_numbers_will_change)
{
    assert_shell(0, "old=\"$ROOT\"/tests/format1/recordings\n"
                    "bottleflip show \"$old\"/swing.ini -o new.ini 2>log\n"
                    "grep 'earlier release' log; test $(wc -l <log) = 1\n"
                    "grep '^format = 3' new.ini; grep '^mode = path' new.ini\n"
                    "bottleflip show new.ini 2>log >shown; test ! -s log\n"
                    "bottleflip show \"$old\"/orbit.ini 2>log >shown; test ! -s log");
}
END_TEST

/* Its timeline changes the swing, and then gives it up for a release. */
START_TEST(a_cubic_swing_becomes_the_same_path)
{
    struct recording recording;
    struct session *session;
    assert_shell(0, STORED);
    assert_ok(recording_open(&recording, "cubic.csv", &error), error);
    assert_ok(session_create(&recording.scenario, (struct session_options){0}, &session, &error),
              error);
    ck_assert_uint_eq(recording.table.row_count, 8);
    for (size_t row = 0; row < 7; row++) {
        struct moment moment = {(long long)table_at(&recording.table, row, 0), 0};
        assert_ok(session_seek(session, moment, &error), error);
        const struct bottle *bottle = &session_world(session)->bottles[0];
        vec2 centre = bottle_shell_centre(bottle);
        assert_near(bottle->body->now.angle, table_values(&recording.table, "theta_rad")[row],
                    1e-9);
        /* The old water's centre lay up to 2 mm from today's. */
        assert_near(centre.x, table_values(&recording.table, "x_m")[row], 0.003);
        assert_near(centre.y, table_values(&recording.table, "y_m")[row], 0.003);
    }
    ck_assert_int_eq(session_world(session)->spec.bottles[0].throw.mode, THROW_RELEASE);
    session_destroy(session);
    recording_free(&recording);
}
END_TEST

static const char *const HOLDS_RETIRED_KEYS[] = {
    "format = 1\n[bottle.a]\n[water.a]\nsound = 9\n[throw.a]\nmode = swing\nheight = 0.3",
    "format = 2\nbase = toss\nthrow.Hand = Cubic # the old one\nbottle.water.solver = sph",
    "throw.mode = swing\nthrow.swing time = 300 ms",
    "format = 2\nbase = toss\nthrow.hand = cubic\n[compare.it]\ntheory = 2 * throw.swing_time",
};

START_TEST(retired_keys_open_in_any_spelling)
{
    struct scenario scenario;
    struct session *session;
    assert_ok(scenario_parse(&scenario, HOLDS_RETIRED_KEYS[_i], "old", &error), error);
    ck_assert_int_eq(scenario.world.bottles[0].throw.mode, THROW_PATH);
    assert_ok(scenario_set(&scenario, "water.model", "ice", &error), error);
    assert_ok(session_create(&scenario, (struct session_options){0}, &session, &error), error);
    session_destroy(session);
    scenario_free(&scenario);
}
END_TEST

START_TEST(only_stored_files_may_hold_them)
{
    assert_says(2, "no parameter", "bottleflip run flip --set throw.hand=cubic");
    assert_says(2, "new.ini:2",
                "printf 'format = 3\\nwater.solver = sph' >new.ini\n"
                "bottleflip run new.ini");
    assert_says(2, "update bottleflip", "echo 'format = 4' >new.ini; bottleflip run new.ini");
}
END_TEST

START_TEST(recordings_replay_plot_and_film)
{
    struct recording recording;
    assert_shell(0, STORED "for name in cubic recording-1.0; do\n"
                           "  bottleflip plot $name.csv >picture\n"
                           "  bottleflip movie $name.csv --at 0.05 -o $name.png\n"
                           "done\n"
                           "bottleflip plot cubic.csv -o cubic.gp; grep 19.138 cubic.gp");
    assert_ok(recording_open(&recording, "cubic.csv", &error), error);
    struct seat seat = seat_open_replay(&recording, (struct app_options){0});
    seat_type(&seat, "............");
    assert_shows(&seat, "19.1"); /* rad/s as recorded; a rerun has 19.0 */
    seat_close(&seat);
    recording_free(&recording);
}
END_TEST

START_TEST(sweeps_merge_and_plot)
{
    assert_shell(0,
                 "for old in \"$ROOT\"/tests/study/sweep-1.0 \"$ROOT\"/tests/format*/sweeps; do\n"
                 "  bottleflip merge \"$old\"/shard-*.csv -o map.csv --force\n"
                 "  cmp map.csv \"$old\"/map.csv; bottleflip plot map.csv >picture\n"
                 "done; bottleflip plot --phase \"$old\"/each.csv >picture");
}
END_TEST

START_TEST(a_sweep_of_other_physics_is_not_resumed)
{
    assert_says(2, "other physics",
                "head -n 2 \"$ROOT\"/tests/format2/sweeps/map.csv | tee map.csv >kept\n"
                "bottleflip sweep toss --vary throw.spin=8:12:2 --resume -o map.csv");
    assert_shell(0, "cmp map.csv kept");
}
END_TEST

/* So a parameter that is added later changes no sweep's id. */
START_TEST(a_default_is_no_change)
{
    struct scenario scenario;
    struct buffer text = {0};
    assert_ok(scenario_parse(&scenario, "[body.a]\nmass = 1\nx = 2", "new", &error), error);
    scenario_write(&scenario, SCENARIO_CHANGES, &text);
    ck_assert(strstr(text.bytes, "[body.a]") && strstr(text.bytes, "x = 2"));
    ck_assert(!strstr(text.bytes, "mass") && !strstr(text.bytes, "[table]"));
    buffer_free(&text);
    scenario_free(&scenario);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, every_stored_scenario_runs_and_opens_on_the_screen);
    tcase_add_test(tests, one_line_says_if_the_numbers_will_change);
    tcase_add_test(tests, a_cubic_swing_becomes_the_same_path);
    tcase_add_loop_test(tests, retired_keys_open_in_any_spelling, 0, COUNT_OF(HOLDS_RETIRED_KEYS));
    tcase_add_test(tests, only_stored_files_may_hold_them);
    tcase_add_test(tests, recordings_replay_plot_and_film);
    tcase_add_test(tests, sweeps_merge_and_plot);
    tcase_add_test(tests, a_sweep_of_other_physics_is_not_resumed);
    tcase_add_test(tests, a_default_is_no_change);
    return "upgrade";
}
