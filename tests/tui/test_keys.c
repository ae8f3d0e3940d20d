/* From bytes to keys, and from keys to the world. */
#include <string.h>

#include "base/random.h"
#include "support/seat.h"
#include "tui/dialogs/widgets.h"
#include "tui/input.h"
#include "tui/keys/bindings.h"

#define FLIP "flip water.droplets=40"
#define EMPTY_PENDULUM "pendulum water.model=none throw.angle=0 scene.kick=0.05"

static const struct app_options NO_FILES = {.no_files = true, .has_fine_glyphs = true};

static struct input decode(const char *bytes, int screen_width)
{
    struct escape escape = {0};
    for (; *bytes; bytes++) {
        ck_assert_int_eq(escape_add(&escape, (unsigned char)*bytes), bytes[1] == '\0');
    }
    return escape_decode(&escape, screen_width);
}

START_TEST(escape_sequences_are_one_input_each)
{
    struct input click = decode("[<0;290;12M", 300);
    ck_assert(click.key == INPUT_CLICK && click.column == 289 && click.row == 11);
    click = decode("[M !\"", 80);
    ck_assert(click.key == INPUT_CLICK && click.column == 0 && click.row == 1);
    ck_assert_int_eq(decode("[<0;290;12m", 300).key, INPUT_NONE);
    ck_assert_int_eq(decode("[<65;1;1M", 80).key, INPUT_WHEEL_DOWN);
    ck_assert_int_eq(decode("[D", 80).key, INPUT_LEFT);
    ck_assert_int_eq(decode("[[A", 80).key, INPUT_F1);
    ck_assert_int_eq(decode("[1;5D", 80).key, INPUT_NONE);
    ck_assert_int_eq(decode("]11;rgb:ffff/ffff/dddd\a", 80).key, INPUT_LIGHT_BACKGROUND);
    ck_assert_int_eq(decode("]11;rgb:00/2b/36\033\\", 80).key, INPUT_DARK_BACKGROUND);
}
END_TEST

START_TEST(an_old_mouse_report_that_could_be_two_places_is_dropped)
{
    ck_assert_int_eq(decode("[M \xff!", 223).key, INPUT_CLICK);
    ck_assert_int_eq(decode("[M \xff!", 300).key, INPUT_NONE);
    ck_assert_int_eq(decode("[M \x10!", 300).key, INPUT_NONE);
    ck_assert_int_eq(decode("[M $!", 300).key, INPUT_NONE); /* column 4, or 260 */
}
END_TEST

START_TEST(a_line_is_edited_by_whole_characters)
{
    struct line_edit line;
    line_edit_offer(&line, "offer");
    for (const char *typed = "90°x"; *typed; typed++) {
        line_edit_key(&line, (unsigned char)*typed);
    }
    line_edit_key(&line, INPUT_LEFT);
    line_edit_key(&line, INPUT_BACKSPACE);
    ck_assert_str_eq(line.text, "90x");
    for (int i = 0; i < 2 * LINE_SIZE; i++) {
        line_edit_key(&line, 'a');
    }
    ck_assert_uint_eq(strlen(line.text), LINE_SIZE - 1);
}
END_TEST

START_TEST(every_command_has_a_printable_key_and_no_key_has_two)
{
    bool taken[INPUT_RESIZE] = {false};
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        for (int i = 0; i < KEYS_A_BINDING && binding->keys[i].key; i++) {
            bool printable = false;
            for (int j = 0; j < KEYS_A_BINDING; j++) {
                int key = binding->keys[j].key;
                printable |=
                    key >= ' ' && key <= '~' && binding->keys[j].amount == binding->keys[i].amount;
            }
            ck_assert_msg(printable && !taken[binding->keys[i].key], "%s", binding->help);
            taken[binding->keys[i].key] = true;
        }
    }
}
END_TEST

START_TEST(the_help_starts_simply_and_lists_every_key)
{
    struct seat seat = seat_open(EMPTY_PENDULUM, NO_FILES);
    seat_type(&seat, "?");
    assert_shows(&seat, "Start with these");
    assert_shows(&seat, "%%%  water");
    struct buffer pages = {0};
    buffer_add(&pages, seat_text(&seat));
    seat_press(&seat, INPUT_PAGE_DOWN);
    buffer_add(&pages, seat_text(&seat));
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        char list[KEY_LIST_SIZE];
        ck_assert_msg(strstr(buffer_text(&pages), binding->help), "%s", binding->help);
        ck_assert(strstr(buffer_text(&pages), binding_key_list(binding, list)));
    }
    buffer_free(&pages);
    seat_close(&seat);
}
END_TEST

START_TEST(the_flip_waits_for_enter_and_rests_at_its_verdict)
{
    struct seat seat = seat_open(FLIP, NO_FILES);
    assert_shows(&seat, "Press Enter to throw");
    seat_wait(&seat, 1);
    ck_assert(seat_frame(&seat) == 0 && app_demand(seat.app) == APP_IDLE);
    seat_type(&seat, "\n");
    seat_wait(&seat, 1);
    assert_near(seat_world(&seat)->clock.time, 0.25, 0.005);
    seat_wait_for_rest(&seat);
    ck_assert(phase_is_verdict(seat_world(&seat)->bottles[0].flight.phase));
    seat_type(&seat, " ");
    ck_assert(session_is_fresh(seat.app->session) && app_demand(seat.app) == APP_IDLE);
    seat_close(&seat);
}
END_TEST

START_TEST(keys_set_gravity_integrator_contents_and_aim)
{
    struct seat seat = seat_open(FLIP, NO_FILES);
    struct bottle_spec before = seat_world(&seat)->spec.bottles[0];
    double gravity = seat_world(&seat)->spec.gravity;
    seat_type(&seat, "mlk]]=Fii");
    seat_press(&seat, INPUT_RIGHT);
    const struct world_spec *spec = &seat_world(&seat)->spec;
    assert_near(spec->tilt, 10 * DEGREE, 1e-12);
    assert_near(spec->gravity, gravity + 1, 1e-12);
    assert_near(spec->bottles[0].throw.spin, before.throw.spin + 1, 1e-12);
    assert_near(spec->bottles[0].throw.up, before.throw.up + 0.1, 1e-12);
    assert_near(spec->bottles[0].water.fill, before.water.fill + 0.05, 1e-12);
    ck_assert(spec->integrator == INTEGRATOR_RK4 && spec->bottles[0].water.model == CONTENTS_ICE);
    seat_type(&seat, "0");
    ck_assert(seat_world(&seat)->spec.tilt == 0 && seat_world(&seat)->spec.gravity == gravity);
    seat_type(&seat, "\n");
    seat_wait(&seat, 0.5);
    seat_type(&seat, "[");
    assert_shows(&seat, "from the next throw");
    seat_close(&seat);
}
END_TEST

START_TEST(a_kick_is_whole_and_rapid_kicks_stop_adding_up)
{
    struct seat seat = seat_open(EMPTY_PENDULUM, NO_FILES);
    seat_type(&seat, "pa");
    assert_near(seat_world(&seat)->bodies[0].now.spin, 25, 1e-9);
    app_input(seat.app, (struct input){.key = 'a'}, 200);
    assert_near(seat_world(&seat)->bodies[0].now.spin, 50, 1e-9);
    assert_shows(&seat, "Fast enough");
    seat_type(&seat, "d");
    assert_near(seat_world(&seat)->bodies[0].now.spin, 25, 1e-9);
    seat_close(&seat);
}
END_TEST

START_TEST(a_click_kicks_in_proportion_to_its_distance_from_the_axis)
{
    struct seat seat = seat_open(EMPTY_PENDULUM, NO_FILES);
    double spins[3];
    seat_type(&seat, "p");
    for (int i = 0; i < COUNT_OF(spins); i++) {
        seat_type(&seat, " ");
        seat_click(&seat, 22 + 4 * i, 12);
        spins[i] = seat_world(&seat)->bodies[0].now.spin;
    }
    ck_assert(spins[0] < 0 && spins[2] > 0);
    assert_near(spins[2] - spins[1], spins[1] - spins[0], 1e-9);
    seat_click(&seat, 70, 12); /* on the panel */
    ck_assert(seat_world(&seat)->bodies[0].now.spin == spins[2]);
    seat_close(&seat);
}
END_TEST

START_TEST(keys_address_the_chosen_body)
{
    struct seat seat = seat_open("pair water.model=ice", NO_FILES);
    struct totals first = world_body_totals(seat_world(&seat), 0);
    struct totals second = world_body_totals(seat_world(&seat), 1);
    seat_type(&seat, "bw");
    ck_assert(world_body_totals(seat_world(&seat), 0).momentum.y == first.momentum.y);
    ck_assert(world_body_totals(seat_world(&seat), 1).momentum.y > second.momentum.y);
    seat_close(&seat);
}
END_TEST

START_TEST(a_key_aims_the_cannon)
{
    struct seat seat = seat_open("cannon", NO_FILES);
    const struct scenario *settings = session_settings(seat.app->session);
    struct scenario aimed;
    struct error error;
    assert_ok(scenario_open(&aimed, "cannon", &error), error);
    assert_ok(scenario_aim(&aimed, &error), error);
    int shot = world_find_body(seat_world(&seat), settings->aim.body);
    seat_type(&seat, "]]F*");
    assert_shows(&seat, "Aimed");
    assert_near(seat_world(&seat)->spec.bodies[shot].elevation, aimed.world.bodies[shot].elevation,
                1e-5);
    assert_near(seat_world(&seat)->spec.bodies[shot].azimuth, aimed.world.bodies[shot].azimuth,
                1e-5);
    scenario_free(&aimed);
    seat_close(&seat);
}
END_TEST

START_TEST(esc_closes_what_is_open_and_quits_only_twice_running)
{
    struct seat seat = seat_open(EMPTY_PENDULUM, NO_FILES);
    seat_type(&seat, "v?\033\033\033p\033");
    ck_assert(!seat.app->quit);
    assert_shows(&seat, "Esc again quits");
    seat_type(&seat, "\033");
    ck_assert(seat.app->quit);
    seat_close(&seat);
}
END_TEST

START_TEST(every_size_has_a_layout_or_says_too_small)
{
    static const char *const OPENERS[] = {"", "v", "x", "e", "e\n", "?", "\t", "V", "J", "G"};
    static const int WIDTHS[] = {1, 2, 9, 29, 30, 31, 47, 57, 79, 80, 120, 300};
    static const int HEIGHTS[] = {1, 2, 7, 8, 9, 15, 24, 100};
    struct seat seat = seat_open("flip water.model=ice", NO_FILES);
    seat_type(&seat, OPENERS[_i]);
    for (int i = 0; i < COUNT_OF(WIDTHS) * COUNT_OF(HEIGHTS); i++) {
        int width = WIDTHS[i % COUNT_OF(WIDTHS)], height = HEIGHTS[i / COUNT_OF(WIDTHS)];
        seat_resize(&seat, width, height);
        bool small = width < 30 || height < 8;
        ck_assert(width < 10 || seat_shows(&seat, "too small") == small);
        if (_i == 0 && !small) {
            assert_shows(&seat, "q quit");
        }
    }
    seat_close(&seat);
}
END_TEST

START_TEST(random_keys_leave_a_finite_world_and_an_ascii_screen)
{
    static const char KEYS[] = "\n\n\033\033 pp.,><()^$adwsADhjkl0i[]-=*{}bBnNxvVczZTuyLe/15?";
    struct seat seat = seat_open(_i % 2 ? "collide" : "pendulum", NO_FILES);
    struct random random = random_seeded(4, (uint64_t)_i);
    for (int i = 0; i < 400 && !seat.app->quit; i++) {
        int key = (unsigned char)KEYS[random_bits(&random) % strlen(KEYS)];
        seat_press(&seat, key);
        seat_click(&seat, (int)(random_bits(&random) % 200), (int)(random_bits(&random) % 50));
        seat_wait(&seat, 0.01);
    }
    struct totals totals = world_totals(seat_world(&seat));
    ck_assert(isfinite(totals_energy(&totals)));
    for (const char *at = seat_text(&seat); *at; at++) {
        ck_assert(*at == '\n' || (*at >= ' ' && *at <= '~'));
    }
    seat_close(&seat);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, escape_sequences_are_one_input_each);
    tcase_add_test(tests, an_old_mouse_report_that_could_be_two_places_is_dropped);
    tcase_add_test(tests, a_line_is_edited_by_whole_characters);
    tcase_add_test(tests, every_command_has_a_printable_key_and_no_key_has_two);
    tcase_add_test(tests, the_help_starts_simply_and_lists_every_key);
    tcase_add_test(tests, the_flip_waits_for_enter_and_rests_at_its_verdict);
    tcase_add_test(tests, keys_set_gravity_integrator_contents_and_aim);
    tcase_add_test(tests, a_kick_is_whole_and_rapid_kicks_stop_adding_up);
    tcase_add_test(tests, a_click_kicks_in_proportion_to_its_distance_from_the_axis);
    tcase_add_test(tests, keys_address_the_chosen_body);
    tcase_add_test(tests, a_key_aims_the_cannon);
    tcase_add_test(tests, esc_closes_what_is_open_and_quits_only_twice_running);
    tcase_add_loop_test(tests, every_size_has_a_layout_or_says_too_small, 0, 10);
    tcase_add_loop_test(tests, random_keys_leave_a_finite_world_and_an_ascii_screen, 0, 2);
    return "tui keys";
}
