/* What a newcomer sees at 80x24: all of it, and every warning. */
#include <string.h>

#include "scenario/parameters/parameters.h"
#include "scenario/scenario.h"
#include "support/seat.h"

#define ICE "flip water.model=ice"

static const struct app_options NO_FILES = {.no_files = true};

static struct seat open_scene(int index)
{
    struct scenario scenario;
    struct error error;
    char words[64];
    assert_ok(scenario_open(&scenario, builtin_name(index), &error), error);
    snprintf(words, sizeof words, "%s%s", builtin_name(index),
             scenario.world.bottle_count > 0 ? " water.droplets=40" : "");
    scenario_free(&scenario);
    return seat_open(words, NO_FILES);
}

START_TEST(both_pages_of_every_scenes_panel_are_whole)
{
    for (int i = 0; i < builtin_count(); i++) {
        struct seat seat = open_scene(i);
        const struct session *session = seat.app->session;
        const struct comparisons *comparisons = session_comparisons(session);
        for (int k = 0; k < comparisons_count(comparisons); k++) {
            const struct compare_spec *spec = &session_settings(session)->compares[k];
            assert_shows(&seat, comparisons_get(comparisons, k).label);
            assert_shows(&seat, spec->unit);
            ck_assert_uint_le(strlen(spec->otherwise), 14);
        }
        assert_shows(&seat, "tilt");
        assert_shows(&seat, "integrator");
        assert_hides(&seat, "ang. mom.");
        seat_type(&seat, "P");
        assert_shows(&seat, "inertia");
        assert_shows(&seat, "recording"); /* the first to go for want of room */
        seat_type(&seat, "\t");
        assert_shows(&seat, session_settings(session)->scene.title);
        seat_close(&seat);
    }
}

START_TEST(the_editor_has_room_for_the_help_of_every_parameter)
{
    struct seat seat = seat_open(_i ? "spring" : ICE, NO_FILES);
    seat_type(&seat, "e");
    for (struct parameter each = {0}; parameter_next(session_settings(seat.app->session), &each);) {
        const char *text = seat_text(&seat); /* these are the last words of the help */
        ck_assert_msg(strstr(text, "Acts ") || strstr(text, "No effect"), "%s", text);
        seat_type(&seat, "j");
    }
    seat_close(&seat);
}

/* A solid cylinder tips where tan(lean) = radius / (height / 2): here at 21.8 degrees. */
START_TEST(the_range_of_lean_shows_while_it_lands)
{
    struct seat seat = seat_open(
        ICE " bottle.shape=cylinder bottle.radius=0.04 bottle.height=0.2 water.fill=1"
            " throw.spin=0 throw.up=0 throw.forward=0 throw.angle=10deg throw.height=0.25",
        NO_FILES);
    assert_hides(&seat, "it tips at");
    seat_type(&seat, "\n");
    seat_wait(&seat, 4 * 0.19);
    assert_shows(&seat, " deg; it tips at 22");
    seat_wait_for_rest(&seat);
    assert_hides(&seat, "it tips at");
    seat_close(&seat);
}

START_TEST(a_large_kick_takes_the_theory_off_the_panel)
{
    struct seat seat = seat_open("pendulum", NO_FILES);
    seat_type(&seat, "a");
    seat_wait(&seat, 1);
    assert_hides(&seat, "wide swing");
    seat_type(&seat, "aaaa");
    seat_wait(&seat, 0.05);
    assert_shows(&seat, "wide swing");
    seat_close(&seat);
}

START_TEST(a_tiny_step_shows_before_the_throw)
{
    struct seat seat = seat_open("flip water.model=chain chain.stiffness=1e7", NO_FILES);
    assert_shows(&seat, "The step is tiny");
    assert_shows(&seat, "(chain.stiffness");
    seat_close(&seat);
}

START_TEST(a_file_s_warnings_show_until_the_first_key)
{
    struct scenario scenario;
    struct error error;
    struct seat seat = seat_open(ICE, NO_FILES);
    app_destroy(seat.app);
    assert_ok(
        scenario_parse(&scenario, "format = 1\nwater.droplets = 40\nchain.mode = 2", "", &error),
        error);
    assert_ok(app_create(&scenario, &NO_FILES, &seat.app, &error), error);
    scenario_free(&scenario);
    assert_shows(&seat, "chain.mode has no effect");
    seat_type(&seat, " ");
    assert_hides(&seat, "chain.mode");
    seat_close(&seat);
}

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, both_pages_of_every_scenes_panel_are_whole);
    tcase_add_loop_test(tests, the_editor_has_room_for_the_help_of_every_parameter, 0, 2);
    tcase_add_test(tests, the_range_of_lean_shows_while_it_lands);
    tcase_add_test(tests, a_large_kick_takes_the_theory_off_the_panel);
    tcase_add_test(tests, a_tiny_step_shows_before_the_throw);
    tcase_add_test(tests, a_file_s_warnings_show_until_the_first_key);
    return "first sight";
}
