/* Sessions: whatever a user does, the recording's scenario gives the same CSV again. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "scenario/parameters/parameters.h"
#include "session/breakpoint.h"
#include "session/recording.h"
#include "support/shell.h"
#include "support/suite.h"

static const char *const SCENES[] = {"flip", "pendulum", "pair", "collide", "impulse", "spring"};

static struct error error;

static struct session *open_session(const char *scene, size_t history_bytes)
{
    struct scenario scenario;
    struct session *session = NULL;
    assert_ok(scenario_open(&scenario, scene, &error), error);
    for (int i = 0; i < scenario.world.bottle_count; i++) {
        scenario.world.bottles[i].water.droplets = 30;
    }
    struct session_options options = {.history_bytes = history_bytes};
    assert_ok(session_create(&scenario, options, &session, &error), error);
    scenario_free(&scenario);
    return session;
}

static void go_to(struct session *session, long long frame)
{
    assert_ok(session_seek(session, (struct moment){frame, 0}, &error), error);
}

static const char *one_of(struct random *random, const char *const *words, int count)
{
    return words[random_bits(random) % (uint64_t)count];
}

/* An act may be refused, and a step may run away: both must leave the recording true. */
static void do_something(struct session *session, struct random *random)
{
    static const char *const INTEGRATORS[] = {"semi-implicit", "verlet", "rk4", "euler"};
    static const char *const MODELS[] = {"fluid", "ice", "chain", "balls", "none"};
    static const char *const STEPS[] = {"auto", "4 ms", "1e-9", "auto"};
    static const char *const TILTS[] = {"10 deg", "-0.3", "0"};
    struct moment now = session_now(session);
    struct kick kick = {
        .impulse = {0.01 * random_normal(random), 0.01 * random_normal(random)},
        .spin = 1e-4 * random_normal(random),
        .off_centre = random_bits(random) % 2,
        .at = {0.01, 0.05},
    };
    strcpy(kick.body, session_world(session)->bodies[session_focus(session)].name); /* NOLINT */
    switch (random_bits(random) % 14) {
    case 0:
    case 1:
        session_kick(session, &kick, &error);
        break;
    case 2:
        session_set(session, "world.tilt", one_of(random, TILTS, 3), &error);
        break;
    case 3:
        session_set(session, "world.integrator", one_of(random, INTEGRATORS, 4), &error);
        break;
    case 4:
        session_set(session, "water.model", one_of(random, MODELS, 5), &error);
        break;
    case 5:
        session_set(session, "world.dt", one_of(random, STEPS, 4), &error);
        break;
    case 6:
        session_reset(session, &error);
        break;
    case 7:
        session_step(session, &error);
        break;
    case 8:
        session_step_back(session, &error);
        break;
    case 9:
        now.frame -= (long long)(random_bits(random) % 12);
        session_seek(session, now, &error);
        break;
    default:
        now.frame += (long long)(random_bits(random) % 15);
        session_seek(session, now, &error);
    }
}

START_TEST(a_random_session_runs_again_byte_for_byte)
{
    struct random random = random_seeded((uint64_t)_i, 0);
    const size_t histories[] = {DEFAULT_HISTORY_BYTES, 20000, 0};
    struct session *session =
        open_session(SCENES[_i % COUNT_OF(SCENES)], histories[_i / COUNT_OF(SCENES) % 3]);
    struct recorder *recorder = NULL;
    struct recorder_options options = {"live.csv", "live-drops.csv", .may_branch = true};
    int start = (int)(random_bits(&random) % 2) * 10;
    for (int i = 0; i < 50; i++) {
        if (i == start) {
            assert_ok(recorder_start(session, options, &recorder, &error), error);
        }
        do_something(session, &random);
        if (recorder && i % 7 == 0) {
            assert_ok(recorder_flush(recorder, &error), error);
        }
    }
    assert_ok(recorder_stop(recorder, &error), error);
    bool has_bottle = session_world(session)->bottle_count > 0;
    session_destroy(session);
    assert_shell(0, has_bottle ? "bottleflip run live.ini --droplets drops.csv -o again.csv;"
                                 "cmp live-drops.csv drops.csv"
                               : "bottleflip run live.ini -o again.csv");
    assert_shell(0, "cmp live.csv again.csv; cmp live.ini again.ini; grep -q '^frame' live.ini");
}
END_TEST

static char *state_of(const struct session *session)
{
    struct reading reading = session_reading(session);
    struct column_list columns;
    struct buffer text = {0};
    assert_ok(column_list_create(&columns, &reading.world->spec, COLUMNS_ALL, &error), error);
    for (int i = 0; i < columns.count; i++) {
        buffer_printf(&text, "%a ", column_read(&reading, columns.at[i]));
    }
    column_list_free(&columns);
    return text.bytes;
}

START_TEST(any_frame_comes_back_exactly_with_any_memory_for_snapshots)
{
    enum {
        FRAMES = 180
    };
    const size_t histories[] = {DEFAULT_HISTORY_BYTES, 30000, 0};
    struct session *session = open_session(SCENES[_i % COUNT_OF(SCENES)], histories[_i % 3]);
    char *states[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to(session, frame);
        if (frame == 40) {
            assert_ok(session_set(session, "world.integrator", "verlet", &error), error);
        }
        states[frame] = state_of(session);
    }
    const int visits[] = {170, 3, 41, 39, 40, 179, 0, 150, 149};
    for (int i = 0; i < COUNT_OF(visits); i++) {
        go_to(session, visits[i]);
        char *state = state_of(session);
        ck_assert_msg(strcmp(state, states[visits[i]]) == 0, "frame %d differs", visits[i]);
        free(state);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        free(states[frame]);
    }
    session_destroy(session);
}
END_TEST

static double column(const struct session *session, const char *name)
{
    struct reading reading = session_reading(session);
    int index = 0;
    assert_ok(column_find(reading.world, name, &index, &error), error);
    return column_read(&reading, index);
}

static void run_until(struct session *session, const char *condition)
{
    struct breakpoint breakpoint;
    assert_ok(breakpoint_parse(session, condition, &breakpoint, &error), error);
    for (int hit = -1; hit < 0;) {
        assert_ok(session_step_until(session, &breakpoint, 1, &hit, &error), error);
        ck_assert_int_lt(session_now(session).frame, 2400);
    }
}

START_TEST(breakpoints_stop_where_a_projectile_should_be)
{
    assert_shell(0, "printf '[body.ball]\\ny=1.05\\nvy=4.905\\nx=0\\nvx=1\\n' >ball.ini");
    struct session *session = open_session("ball.ini", 0);
    run_until(session, "apex");
    assert_near(column(session, "t_s"), 0.5, 0.005);
    run_until(session, "ball_x_m > 75 cm");
    assert_near(column(session, "t_s"), 0.75, 0.005);
    run_until(session, "contact");
    assert_near(column(session, "t_s"), 0.5 + sqrt(0.25 + 2 / 9.81), 0.005);
    struct breakpoint breakpoint;
    ck_assert_int_eq(breakpoint_parse(session, "apx", &breakpoint, &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "did you mean 'apex'"));
    session_destroy(session);
}
END_TEST

START_TEST(a_recording_is_read_back_and_a_changed_number_is_noticed)
{
    assert_shell(0, "bottleflip run bounce --time 0.1 --every 2 -o a.csv;"
                    "sed '4s/^4,[^,]*/4,7/' a.csv | head -c -5 >b.csv; cp a.ini b.ini");
    struct recording recording;
    assert_ok(recording_open(&recording, "b.ini", &error), error);
    ck_assert_uint_eq(recording.table.row_count, 12); /* the torn last row is left out */
    ck_assert_double_eq(table_at(&recording.table, recording_row(&recording, 7), 0), 6);
    struct session *session = open_session("b.ini", 0);
    for (int frame = 0; frame < 8; frame++) {
        go_to(session, frame);
        ck_assert_int_eq(recording_differs(&recording, session, &error), frame == 4);
    }
    ck_assert_ptr_nonnull(strstr(error.message, "t_s was recorded as 7"));
    session_destroy(session);
    recording_free(&recording);

    assert_shell(0, "sed -i 3s/,/,x/ b.csv; rm a.ini");
    ck_assert_int_eq(recording_open(&recording, "b.csv", &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "b.csv"));
    ck_assert_int_eq(recording_open(&recording, "a.csv", &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "without its scenario"));
}
END_TEST

START_TEST(a_recording_loses_no_column_in_silence)
{
    struct recording recording;
    assert_shell(
        0, "bottleflip run bounce --time 0.1 -o a.csv; for f in b c d; do cp a.ini $f.ini; done\n"
           "sed -E '2,$s/[^,]*$/(0.08)/' a.csv >b.csv\n"
           "sed -E '2,$s/[^,]*$/0.08-/' a.csv >c.csv\n"
           "sed '1s/$/,remark/; 2,$s/$/,take 2/' a.csv >d.csv");
    ck_assert_int_eq(recording_open(&recording, "b.csv", &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "line 2: '(0.08)' in the column"));
    ck_assert_int_eq(recording_open(&recording, "c.csv", &error), STATUS_BAD_INPUT);
    assert_ok(recording_open(&recording, "d.csv", &error), error);
    recording_free(&recording);
}
END_TEST

START_TEST(what_is_far_away_leaves_a_flight_alone)
{
    static const char *const FAR[] = {
        "[spring.weak]\nfrom = a\nto_x = 5\nto_y = 2\nstiffness = 0.01",
        "[pivot.pin]\nbody = a\nother = b",
        "[pool]\ndensity = 1000\nlevel = -5",
    };
    char command[400];
    snprintf(
        command, sizeof command,
        "printf 'base = flip\nwater.model = ice\nair.density = 0\nworld.dt = 0.001\n"
        "[body.a]\nx = 5\ny = 1\n[body.b]\nx = 6\ny = 1\n' >a.ini\n"
        "(cat a.ini; echo '%s') >b.ini\n"
        "for name in a b; do bottleflip run $name.ini --time 0.3 | cut -d, -f1-8 >$name; done\n"
        "cmp a b",
        FAR[_i]);
    assert_shell(0, command);
}
END_TEST

START_TEST(a_recording_with_its_names_as_words_keeps_its_columns)
{
    struct recording recording;
    assert_shell(
        0, "bottleflip run flip --set water.model=ice --set throw.spin=7 --time 0.01 -o a.csv\n"
           "sed -i '1s/omega_rad_s/Omega Rad S/' a.csv");
    assert_ok(recording_open(&recording, "a.csv", &error), error);
    ck_assert_double_eq(table_values(&recording.table, "omega_rad_s")[0], 7);
    recording_free(&recording);
}
END_TEST

const char *add_tests(TCase *tests)
{
    const char *wanted = getenv("SESSION_SEEDS");
    int seeds = wanted ? (int)strtol(wanted, NULL, 10) : 36;
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, a_random_session_runs_again_byte_for_byte, 0, seeds);
    tcase_add_loop_test(tests, any_frame_comes_back_exactly_with_any_memory_for_snapshots, 0,
                        COUNT_OF(SCENES));
    tcase_add_test(tests, breakpoints_stop_where_a_projectile_should_be);
    tcase_add_test(tests, a_recording_is_read_back_and_a_changed_number_is_noticed);
    tcase_add_test(tests, a_recording_loses_no_column_in_silence);
    tcase_add_loop_test(tests, what_is_far_away_leaves_a_flight_alone, 0, 3);
    tcase_add_test(tests, a_recording_with_its_names_as_words_keeps_its_columns);
    return "sessions";
}
