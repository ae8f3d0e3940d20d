/* Time travel, replay, the editor, the plots, the game and the map. */
#include <stdlib.h>
#include <string.h>

#include "scenario/scenario.h"
#include "support/seat.h"
#include "support/shell.h"

#include "support/picture.h" /* after seat.h, whose assert_shows we use */

#define FLIP "flip water.droplets=40"
#define ICE "flip water.model=ice"

static const struct app_options PLAIN_OPTIONS = {0};

static void *snapshot_of(const struct seat *seat)
{
    void *snapshot = calloc(1, world_snapshot_size(seat_world(seat)));
    ck_assert_ptr_nonnull(snapshot);
    world_save(seat_world(seat), snapshot);
    return snapshot;
}

/* Frees the snapshot. */
static void assert_state_is(const struct seat *seat, void *snapshot)
{
    void *now = snapshot_of(seat);
    ck_assert(memcmp(now, snapshot, world_snapshot_size(seat_world(seat))) == 0);
    free(now);
    free(snapshot);
}

START_TEST(back_100_frames_and_forward_100_is_exact_through_a_landing)
{
    struct seat seat = seat_open(FLIP " world.dt=1ms", (struct app_options){.breaks = {"contact"}});
    seat_type(&seat, "\n");
    seat_wait_for_rest(&seat);
    assert_shows(&seat, "Paused on contact");
    seat_type(&seat, "J+40\n");
    long long frame = seat_frame(&seat);
    void *before = snapshot_of(&seat);
    seat_type(&seat, "(");
    ck_assert(seat_frame(&seat) == frame - 100);
    ck_assert_int_eq(seat_world(&seat)->bottles[0].flight.phase, PHASE_FLIGHT);
    for (int i = 0; i < 100; i++) {
        seat_type(&seat, ".");
    }
    assert_state_is(&seat, before);

    before = snapshot_of(&seat);
    seat_type(&seat, ">>>");
    ck_assert_int_eq(session_now(seat.app->session).step, 3);
    seat_type(&seat, "<<<<>");
    assert_state_is(&seat, before);
    seat_close(&seat);
}
END_TEST

START_TEST(a_jump_takes_a_frame_or_a_time_and_a_far_one_can_be_stopped)
{
    struct seat seat = seat_open("pendulum", PLAIN_OPTIONS);
    seat_type(&seat, "J500ms\n");
    ck_assert(seat_frame(&seat) == 120);
    seat_type(&seat, "Jsoon\n");
    assert_shows(&seat, "neither a frame nor a time");
    seat_type(&seat, "\0257\n$");
    ck_assert(seat_frame(&seat) == 120);
    seat_type(&seat, "J999999999");
    app_input(seat.app, (struct input){.key = INPUT_ENTER}, 1);
    assert_shows(&seat, "Computing up to");
    seat_type(&seat, "\033");
    ck_assert(app_demand(seat.app) == APP_IDLE && !seat.app->quit);
    seat_close(&seat);
}
END_TEST

START_TEST(it_pauses_when_a_column_crosses_a_value)
{
    struct seat seat = seat_open(FLIP, PLAIN_OPTIONS);
    seat_type(&seat, "!omega<12\n");
    assert_shows(&seat, "omega_rad_s");
    seat_type(&seat, "\025omega_rad_s<12\n\n");
    seat_wait_for_rest(&seat);
    ck_assert(seat_world(&seat)->bodies[0].now.spin < 12);
    seat_type(&seat, ",");
    ck_assert(seat_world(&seat)->bodies[0].now.spin >= 12);
    seat_close(&seat);
}
END_TEST

START_TEST(a_stall_is_no_jump_and_slow_physics_is_owned_up_to)
{
    struct seat seat = seat_open("pendulum", PLAIN_OPTIONS);
    app_pass_time(seat.app, 3600, INFINITY);
    ck_assert(seat_world(&seat)->clock.time <= 0.25 && seat_world(&seat)->clock.dt <= 0.001);
    assert_hides(&seat, "slowed");
    for (int i = 0; i < 10; i++) {
        app_pass_time(seat.app, 0.1, 0);
    }
    assert_shows(&seat, "slowed");
    seat_wait(&seat, 1.5);
    assert_hides(&seat, "slowed");
    seat_close(&seat);
}
END_TEST

START_TEST(a_recording_stays_true_when_the_session_branches)
{
    struct seat seat = seat_open("pendulum", PLAIN_OPTIONS);
    seat_type(&seat, "r");
    assert_shows(&seat, "pendulum.csv");
    seat_wait(&seat, 0.5);
    seat_type(&seat, "al");
    seat_wait(&seat, 0.5);
    seat_type(&seat, "(>>dip");
    seat_wait(&seat, 0.2);
    seat_type(&seat, " ");
    seat_wait(&seat, 0.2);
    seat_type(&seat, "rr");
    assert_shows(&seat, "pendulum-2.csv");
    seat_close(&seat);
    assert_shell(0, "grep -q 'step 2 *= kick' pendulum.ini;"
                    "for name in pendulum pendulum-2; do"
                    "  bottleflip run $name.ini | cmp - $name.csv; done");
}
END_TEST

START_TEST(a_replay_plays_steps_and_seeks_but_cannot_be_changed)
{
    struct recording recording;
    struct error error;
    assert_shell(0, "bottleflip run pendulum --time 1 -o swing.csv");
    assert_ok(recording_open(&recording, "swing.csv", &error), error);
    struct seat seat = seat_open_replay(&recording, PLAIN_OPTIONS);
    seat_wait_for_rest(&seat);
    assert_shows(&seat, "240 of 240");
    assert_hides(&seat, "differently");
    seat_type(&seat, ")>(,h");
    assert_shows(&seat, "129 of 240");
    seat_type(&seat, "a");
    assert_shows(&seat, "cannot be changed");
    seat_click(&seat, 2, 22);
    ck_assert(seat_frame(&seat) == 0);
    seat_close(&seat);
    recording_free(&recording);
}
END_TEST

START_TEST(a_replay_that_computes_differently_shows_what_was_recorded)
{
    struct recording recording;
    struct error error;
    assert_shell(0, "bottleflip run flip --set water.model=ice --time 0.4 -o throw.csv");
    assert_ok(recording_open(&recording, "throw.csv", &error), error);
    recording.scenario.world.gravity *= 2;
    struct seat seat = seat_open_replay(&recording, PLAIN_OPTIONS);
    seat_type(&seat, "$");
    assert_shows(&seat, "computes differently");
    char height[32];
    snprintf(height, sizeof height, "%.4g",
             table_values(&recording.table, "y_m")[recording_row(&recording, 96)]);
    assert_shows(&seat, height);
    seat_type(&seat, "v,");
    assert_shows(&seat, "95 of 96");
    seat_close(&seat);
    recording_free(&recording);
}
END_TEST

START_TEST(the_hand_lets_go_in_a_replay_of_recorded_rows_too)
{
    struct recording recording;
    struct error error;
    assert_shell(0, "bottleflip run toss --set water.model=ice --time 1.2 -o throw.csv");
    assert_ok(recording_open(&recording, "throw.csv", &error), error);
    recording.scenario.world.gravity *= 1.01;
    struct seat seat = seat_open_replay(&recording, PLAIN_OPTIONS);
    seat_type(&seat, "$");
    assert_shows(&seat, "as recorded");
    ck_assert_int_eq(picture_ink(seat.canvas, NULL, COLOUR_SKIN).count, 0);
    seat_type(&seat, "^");
    assert_shows(&seat, "as recorded");
    ck_assert_int_gt(picture_ink(seat.canvas, NULL, COLOUR_SKIN).count, 0);
    seat_close(&seat);
    recording_free(&recording);
}
END_TEST

START_TEST(the_editor_checks_as_typed_applies_live_and_saves)
{
    struct seat seat = seat_open("pendulum", PLAIN_OPTIONS);
    seat_wait(&seat, 0.25);
    seat_type(&seat, "e/chain.stiff\n");
    assert_shows(&seat, "100 N/m");
    seat_type(&seat, "-5");
    assert_shows(&seat, "chain.stiffness:");
    seat_type(&seat, "\n\02540 N/m\n");
    ck_assert(seat_world(&seat)->spec.bottles[0].chain.stiffness == 40 && seat_frame(&seat) == 60);
    seat_type(&seat, "lWsoft\nWsoft\n");
    assert_shows(&seat, "soft.ini exists");
    seat_close(&seat);
    assert_says(0, "stiffness = 41", "bottleflip show soft.ini | grep stiffness");
}
END_TEST

START_TEST(it_warns_before_the_stable_step_is_crossed)
{
    struct seat seat = seat_open("pendulum", PLAIN_OPTIONS);
    seat_wait(&seat, 0.1);
    seat_type(&seat, "e/chain.stiff\n1000\n");
    while (!seat_shows(&seat, "close to the stable step")) {
        ck_assert(world_stable_step(seat_world(&seat)) > seat_world(&seat)->clock.dt);
        seat_type(&seat, "l");
    }
    ck_assert(app_demand(seat.app) == APP_PLAYING);
    seat_type(&seat, "90000\n");
    assert_shows(&seat, "over the stable step");
    ck_assert(app_demand(seat.app) == APP_IDLE);
    seat_close(&seat);
}
END_TEST

START_TEST(the_inspector_shows_a_body_or_a_droplet)
{
    struct seat seat = seat_open(FLIP, PLAIN_OPTIONS);
    seat_type(&seat, "..x");
    assert_shows(&seat, "weight");
    seat_type(&seat, "nnn");
    assert_shows(&seat, "droplet 2 of bottle");
    assert_shows(&seat, "density");
    seat_type(&seat, "m");
    assert_hides(&seat, "droplet 2");
    seat_type(&seat, "mmmmxxNmmn"); /* the water's last droplet is none of the chain's */
    assert_shows(&seat, "droplet 0 of bottle");
    seat_close(&seat);
}
END_TEST

START_TEST(plots_show_any_column_the_throw_before_and_a_measurement)
{
    struct seat seat = seat_open(ICE, PLAIN_OPTIONS);
    seat_type(&seat, "v)");
    assert_shows(&seat, "inertia");
    assert_hides(&seat, "before");
    seat_type(&seat, "\n)");
    assert_shows(&seat, "before");
    seat_type(&seat, "Vjj\n\033");
    assert_shows(&seat, "x, m");
    assert_shell(0, "printf 't (s);angle (deg)\\n0;90\\n0,1;200\\n0,2;300\\n' > filmed.txt");
    seat_type(&seat, "Omissing.txt\n");
    assert_shows(&seat, "missing.txt");
    seat_type(&seat, "\025filmed.txt\n.");
    assert_shows(&seat, "angle, rad");
    assert_shows(&seat, "measured");
    seat_close(&seat);
}
END_TEST

START_TEST(the_picker_opens_a_scene)
{
    struct seat seat = seat_open("pendulum", PLAIN_OPTIONS);
    seat_type(&seat, "\t");
    for (int i = 0; i < builtin_count(); i++) {
        assert_shows(&seat, builtin_name(i));
    }
    seat_type(&seat, "$\n");
    ck_assert_str_eq(session_settings(seat.app->session)->name, builtin_name(builtin_count() - 1));
    seat_close(&seat);
}
END_TEST

START_TEST(the_game_scores_each_throw_once_and_gives_the_scene_back)
{
    struct seat seat = seat_open(ICE " scene.speed=4", PLAIN_OPTIONS);
    double spin = seat_world(&seat)->spec.bottles[0].throw.spin;
    seat_type(&seat, "G]]\n");
    assert_hides(&seat, "Press Enter to throw");
    seat_type(&seat, "\na");
    assert_shows(&seat, "Not in the game");
    seat_wait_for_rest(&seat);
    seat_type(&seat, " [ ");
    assert_shows(&seat, " of 1");
    ck_assert(seat_world(&seat)->spec.bottles[0].throw.spin > spin);
    seat_type(&seat, "G");
    ck_assert(seat_world(&seat)->spec.bottles[0].throw.spin == spin);
    seat_close(&seat);
}
END_TEST

START_TEST(a_cell_of_the_map_is_thrown_on_the_screen)
{
    struct seat seat = seat_open(ICE, PLAIN_OPTIONS);
    struct bottle_spec before = seat_world(&seat)->spec.bottles[0];
    seat_type(&seat, "M");
    while (seat_shows(&seat, "map: 0 of")) {
        app_pass_time(seat.app, 0, 0.01);
    }
    seat_type(&seat, "llkk\n");
    const struct bottle_spec *thrown = &seat_world(&seat)->spec.bottles[0];
    ck_assert(thrown->throw.spin > before.throw.spin && thrown->water.fill > before.water.fill);
    ck_assert(app_demand(seat.app) == APP_PLAYING);
    seat_type(&seat, "M");
    assert_hides(&seat, "map: 0 of");
    seat_type(&seat, "\033kM"); /* other gravity needs another map */
    assert_shows(&seat, "map: 0 of");
    seat_close(&seat);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, back_100_frames_and_forward_100_is_exact_through_a_landing);
    tcase_add_test(tests, a_jump_takes_a_frame_or_a_time_and_a_far_one_can_be_stopped);
    tcase_add_test(tests, it_pauses_when_a_column_crosses_a_value);
    tcase_add_test(tests, a_stall_is_no_jump_and_slow_physics_is_owned_up_to);
    tcase_add_test(tests, a_recording_stays_true_when_the_session_branches);
    tcase_add_test(tests, a_replay_plays_steps_and_seeks_but_cannot_be_changed);
    tcase_add_test(tests, a_replay_that_computes_differently_shows_what_was_recorded);
    tcase_add_test(tests, the_hand_lets_go_in_a_replay_of_recorded_rows_too);
    tcase_add_test(tests, the_editor_checks_as_typed_applies_live_and_saves);
    tcase_add_test(tests, it_warns_before_the_stable_step_is_crossed);
    tcase_add_test(tests, the_inspector_shows_a_body_or_a_droplet);
    tcase_add_test(tests, plots_show_any_column_the_throw_before_and_a_measurement);
    tcase_add_test(tests, the_picker_opens_a_scene);
    tcase_add_test(tests, the_game_scores_each_throw_once_and_gives_the_scene_back);
    tcase_add_test(tests, a_cell_of_the_map_is_thrown_on_the_screen);
    return "tui instrument";
}
