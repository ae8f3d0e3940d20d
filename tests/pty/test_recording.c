/* Recordings made through a real terminal, however the session ends. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/status.h"
#include "support/pty.h"
#include "support/shell.h"
#include "support/suite.h"

#define RECORDED_PENDULUM "pendulum", "--record", "take.csv"
#define RUNS_THE_SAME "bottleflip run take.ini | cmp - take.csv"

static struct pty *start_playing(struct pty_setup setup)
{
    struct pty *pty = pty_start(setup);
    pty_until(pty, pty_number(pty, "frame") > 10);
    pty_type(pty, "a");
    pty_expect(pty, "Kick");
    return pty;
}

static void finish(struct pty *pty, int exit_code)
{
    ck_assert_int_eq(pty_wait_exit(pty), exit_code);
    pty_free(pty);
}

static void assert_has_frame(double frame)
{
    char command[100];
    snprintf(command, sizeof command, "grep -q '^%.0f,' take.csv", frame);
    assert_shell(0, command);
}

START_TEST(kicks_tilts_and_integrators_run_again_byte_for_byte)
{
    struct pty *pty = pty_start((struct pty_setup){
        .arguments = WORDS("flip", "--set", "water.droplets=60", "--record", "take.csv")});
    pty_expect(pty, "Recording to take.csv");
    static const char *const KEYS[] = {"\r", "a", "\033OC", "i", "w", ",,,>>dp", "i", "F\r", "m\r"};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        pty_type(pty, KEYS[i]);
        pty_run(pty, 0.08);
    }
    pty_type(pty, ".q");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    ck_assert(pty_shows(pty, "recorded take.csv"));
    pty_free(pty);
    assert_shell(0, "for act in kick tilt integrator reset; do grep -q \"^frame.*$act\" take.ini;"
                    "done;" RUNS_THE_SAME);
}
END_TEST

START_TEST(a_signal_leaves_a_whole_recording_and_the_terminal_as_before)
{
    static const int SIGNALS[] = {SIGHUP, SIGTERM, SIGINT, SIGQUIT};
    struct pty *pty = start_playing(
        (struct pty_setup){.arguments = WORDS(RECORDED_PENDULUM), .environment = WORDS(TERMS[_i])});
    double frame = pty_number(pty, "frame");
    kill(pty->program, SIGNALS[_i % COUNT_OF(SIGNALS)]);
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    ck_assert(pty_is_as_before(pty));
    pty_free(pty);
    assert_has_frame(frame);
    assert_shell(0, RUNS_THE_SAME);
}
END_TEST

START_TEST(a_dropped_connection_ends_it_running_or_paused)
{
    struct pty *pty = start_playing((struct pty_setup){.arguments = WORDS(RECORDED_PENDULUM),
                                                       .environment = WORDS(TERMS[_i]),
                                                       .ignore_hang_up = true});
    if (_i % 2) {
        pty_type(pty, "p");
        pty_expect(pty, "Paused");
    }
    double frame = pty_number(pty, "frame");
    pty_hang_up(pty);
    finish(pty, 0);
    assert_has_frame(frame);
    assert_shell(0, RUNS_THE_SAME);
}
END_TEST

START_TEST(kill_9_loses_at_most_the_last_second)
{
    struct pty *pty = start_playing((struct pty_setup){.arguments = WORDS(RECORDED_PENDULUM)});
    double frame = pty_number(pty, "frame") + 10;
    pty_until(pty, pty_number(pty, "frame") > frame + 240);
    kill(pty->program, SIGKILL);
    finish(pty, 128 + SIGKILL);
    assert_has_frame(frame);
    assert_shell(0, "test -z \"$(tail -c 1 take.csv)\"; grep -q '= kick' take.ini;"
                    "bottleflip run take.ini > again.csv;"
                    "cmp -n $(wc -c < again.csv) again.csv take.csv ||"
                    "cmp -n $(wc -c < take.csv) again.csv take.csv");
}
END_TEST

START_TEST(a_full_disk_stops_the_recording_and_not_the_session)
{
    struct pty *pty = pty_start(
        (struct pty_setup){.arguments = WORDS(RECORDED_PENDULUM, "--paused"), .file_limit = 30000});
    pty_expect(pty, "Recording to");
    pty_type(pty, "...p");
    pty_expect(pty, "Recording stopped");
    double frame = pty_number(pty, "frame");
    pty_until(pty, pty_number(pty, "frame") > frame + 20);
    pty_type(pty, "q");
    finish(pty, 1);
    assert_shell(0, "test $(wc -l < take.csv) -gt 1;" RUNS_THE_SAME);
}
END_TEST

START_TEST(a_recording_has_one_writer_and_a_bad_path_starts_nothing)
{
    struct pty *first = start_playing((struct pty_setup){.arguments = WORDS(RECORDED_PENDULUM)});
    const char *const PATHS[][2] = {{"take.csv", "another command is writing take.csv"},
                                    {"none/take.csv", "cannot write none/take.csv"}};
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        struct pty *second = pty_start(
            (struct pty_setup){.arguments = WORDS("pendulum", "--force", "--record", PATHS[i][0])});
        pty_expect(second, PATHS[i][1]);
        finish(second, 1);
    }
    pty_type(first, "q");
    finish(first, 0);
    assert_shell(0, RUNS_THE_SAME);
}
END_TEST

START_TEST(a_full_disk_leaves_no_half_saved_scenario)
{
    struct pty *pty = pty_start(
        (struct pty_setup){.arguments = WORDS("pendulum", "--paused"), .file_limit = 100});
    pty_expect(pty, "q quit");
    pty_type(pty, "W\r");
    pty_expect(pty, "cannot write pendulum.ini");
    ck_assert_str_eq(assert_shell(0, "ls -A"), "");
    pty_free(pty);
}
END_TEST

/* Few machines have such a locale installed, so the test compiles one. */
START_TEST(a_decimal_comma_locale_writes_the_same_bytes)
{
    assert_shell(0, "printf '%s\\n' CHARMAP '<U0000>..<U007F> \\x00' 'END CHARMAP' > ascii;"
                    "printf '%s\\n' LC_NUMERIC 'decimal_point \",\"' 'thousands_sep \".\"'"
                    "  'grouping 3' 'END LC_NUMERIC' > numbers;"
                    "localedef -c -f ./ascii -i ./numbers ./comma || true;"
                    "test $(LOCPATH=. LC_ALL=comma locale decimal_point) = ,");
    struct pty *pty = start_playing((struct pty_setup){
        .arguments = WORDS(RECORDED_PENDULUM), .environment = WORDS("LOCPATH=.", "LC_ALL=comma")});
    pty_type(pty, "lq");
    finish(pty, 0);
    assert_shell(0, "LC_ALL=C " RUNS_THE_SAME);
}
END_TEST

START_TEST(the_classic_columns_go_to_their_own_file_and_replay)
{
    struct pty *pty =
        start_playing((struct pty_setup){.arguments = WORDS("pendulum", "--columns", "classic")});
    pty_type(pty, "q");
    finish(pty, 0);
    assert_says(0, "frame,water0_y,", "cat water_trajectory.csv");
    pty = pty_start((struct pty_setup){.arguments = WORDS("replay", "water_trajectory.csv")});
    pty_expect(pty, "End of the recording");
    pty_type(pty, "q");
    finish(pty, 0);
}
END_TEST

START_TEST(bad_options_are_refused_before_any_file_is_made)
{
    const struct {
        const char *const *arguments;
        int exit_code;
        const char *words;
    } cases[] = {
        {WORDS(RECORDED_PENDULUM, "--break", "omega_rad<3"), 2, "omega_rad_s"},
        {WORDS(RECORDED_PENDULUM, "--plot", "energy"), 2, "energy_j"},
        {WORDS("pendulum", "--record", "nowhere/take.csv"), 1, "nowhere/take"},
        {WORDS("pendulum", "--record", "kept.csv"), 2, "--force"},
    };
    assert_shell(0, "echo mine > kept.csv");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct pty *pty =
            pty_start((struct pty_setup){.arguments = cases[i].arguments, .width = 200});
        ck_assert_int_eq(pty_wait_exit(pty), cases[i].exit_code);
        pty_expect(pty, cases[i].words);
        pty_free(pty);
    }
    assert_shell(0, "test \"$(ls)\" = kept.csv; grep -q mine kept.csv");
}
END_TEST

START_TEST(a_kick_passes_between_two_terminals_and_each_replays_alone)
{
    char name[32];
    snprintf(name, sizeof name, "test-%ld", (long)getpid());
    struct pty *sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = pty_start((struct pty_setup){
            .arguments = WORDS("pendulum", "--paused", "--set", "throw.angle=0", "--link", name,
                               "--record", i ? "take.csv" : "give.csv")});
        pty_expect(sides[i], i ? "connected" : "waiting");
    }
    pty_expect(sides[0], "connected");
    pty_type(sides[0], "a");
    for (int i = 0; i < 2; i++) {
        pty_until(sides[i],
                  pty_number(sides[i], "spin") > 0 && pty_number(sides[i], "total L") == 0.005);
    }
    pty_type(sides[0], "r");
    pty_expect(sides[0], "Recorded");
    pty_free(sides[0]);
    pty_expect(sides[1], "partner died");
    pty_type(sides[1], "q");
    finish(sides[1], 0);
    assert_shell(0, "bottleflip run give.ini | cmp - give.csv;" RUNS_THE_SAME);
}
END_TEST

/* The axis of time ends at 300 s, and not at 1,100. */
START_TEST(an_offset_is_taken_off_a_measurement_as_in_a_fit)
{
    assert_shell(0, "printf 't_s,theta_rad\\n400,0.1\\n700,0.2\\n' >filmed.csv");
    struct pty *pty = pty_start((struct pty_setup){
        .arguments = WORDS("pendulum", "--measured", "filmed.csv", "--offset", "400")});
    pty_expect(pty, " 300\n");
    pty_type(pty, "q");
    finish(pty, 0);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, kicks_tilts_and_integrators_run_again_byte_for_byte);
    tcase_add_loop_test(tests, a_signal_leaves_a_whole_recording_and_the_terminal_as_before, 0,
                        TERM_COUNT);
    tcase_add_loop_test(tests, a_dropped_connection_ends_it_running_or_paused, 0, TERM_COUNT);
    tcase_add_test(tests, kill_9_loses_at_most_the_last_second);
    tcase_add_test(tests, a_full_disk_stops_the_recording_and_not_the_session);
    tcase_add_test(tests, a_recording_has_one_writer_and_a_bad_path_starts_nothing);
    tcase_add_test(tests, a_full_disk_leaves_no_half_saved_scenario);
    tcase_add_test(tests, a_decimal_comma_locale_writes_the_same_bytes);
    tcase_add_test(tests, the_classic_columns_go_to_their_own_file_and_replay);
    tcase_add_test(tests, bad_options_are_refused_before_any_file_is_made);
    tcase_add_test(tests, a_kick_passes_between_two_terminals_and_each_replays_alone);
    tcase_add_test(tests, an_offset_is_taken_off_a_measurement_as_in_a_fit);
    return "recording on a terminal";
}
