/* What a throw looks like, from Enter until the water is still; and what the keys do to each scene.
 */
#include <string.h>

#include "support/seat.h"

#include "support/picture.h" /* after seat.h, whose assert_shows we use */

#define TOSS "toss water.droplets=200"
#define STANDING                                                                                   \
    "flip water.droplets=200 throw.spin=0 throw.up=0 throw.forward=0 throw.angle=0 "               \
    "throw.height=auto"

static const struct app_options NO_FILES = {.no_files = true, .has_fine_glyphs = true};

static const struct flight *flight_of(const struct seat *seat)
{
    return &seat_world(seat)->bottles[0].flight;
}

static struct canvas shot_of(struct seat *seat, int shot)
{
    seat_text(seat);
    return seat->app->view.shots[shot].canvas;
}

/* Floods the air from a cell, up to the wall, the cap and the table. Returns the wet cells reached.
 */
static int wet_outside(struct canvas canvas, int column, int row)
{
    struct canvas_cell *cell = canvas_at(canvas, column, row);
    enum colour colour = cell ? cell->style.colour : COLOUR_SHELL;
    if ((colour == COLOUR_SHELL && (!cell || cell->glyph != ' ')) || colour == COLOUR_CAP ||
        colour == COLOUR_GROUND) {
        return 0;
    }
    cell->style.colour = COLOUR_GROUND;
    return (colour >= COLOUR_WATER) + wet_outside(canvas, column - 1, row) +
           wet_outside(canvas, column + 1, row) + wet_outside(canvas, column, row - 1) +
           wet_outside(canvas, column, row + 1);
}

START_TEST(every_picture_has_the_table_the_whole_bottle_and_its_water_close_up)
{
    struct seat seat = seat_open(TOSS, NO_FILES);
    seat_resize(&seat, _i ? 120 : 80, _i ? 40 : 24);
    double scale = seat.app->view.shots[0].camera.scale;
    ck_assert_int_gt(picture_ink(shot_of(&seat, 0), NULL, COLOUR_SKIN).count, 8);
    for (seat_type(&seat, "\n"); !flight_of(&seat)->touched; seat_wait(&seat, 0.03)) {
        struct canvas wide = shot_of(&seat, 0), close = shot_of(&seat, 1);
        ck_assert_int_ge(picture_ink(wide, "=", COLOUR_GROUND).count, wide.width - 2);
        ck_assert_int_ge(picture_ink(wide, "#", COLOUR_CAP).count, 1);
        ck_assert_int_ge(picture_ink(wide, "%w*", COLOUR_COUNT).count, 2);
        ck_assert_int_ge(picture_ink(close, "#", COLOUR_CAP).count, 8);
        ck_assert_int_ge(picture_ink(close, "%w*:", COLOUR_COUNT).count, 30);
        ck_assert_int_eq(picture_ink(close, NULL, COLOUR_SKIN).count, 0);
        ck_assert_int_eq(picture_ink(close, "|/\\_-.'", COLOUR_COUNT).count,
                         picture_ink(close, NULL, COLOUR_SHELL).count);
        ck_assert_msg(wet_outside(wide, 0, 1) + wet_outside(close, 0, 1) == 0, "%s",
                      seat_text(&seat));
        assert_near(seat.app->view.shots[0].camera.scale, scale, 0.1 * scale);
    }
    ck_assert(seat_shows(&seat, "inertia, kg m^2") == (_i == 1));
    seat_close(&seat);
}
END_TEST

START_TEST(it_flies_soon_shows_the_blow_and_ends_with_still_water)
{
    struct seat seat = seat_open(TOSS, NO_FILES);
    seat_type(&seat, "\n");
    seat_wait(&seat, 1.45);
    ck_assert_int_eq(flight_of(&seat)->phase, PHASE_FLIGHT);
    while (!flight_of(&seat)->touched) {
        seat_wait(&seat, 0.03);
    }
    assert_shows(&seat, "((");
    assert_shows(&seat, "it tips at");
    while (!phase_is_verdict(flight_of(&seat)->phase)) {
        seat_wait(&seat, 0.03);
    }
    assert_shows(&seat, "rad/s. Try ");
    ck_assert(app_demand(seat.app) == APP_PLAYING);
    double at_the_verdict = world_totals(seat_world(&seat)).kinetic;
    seat_wait_for_rest(&seat);
    ck_assert_double_lt(world_totals(seat_world(&seat)).kinetic, at_the_verdict / 4);
    ck_assert_int_eq(picture_ink(shot_of(&seat, 1), "o", COLOUR_COUNT).count, 0);
    assert_shows(&seat, "rad/s. Try ");
    seat_close(&seat);
}
END_TEST

START_TEST(one_press_rocks_a_standing_bottle_and_a_few_fell_it)
{
    struct seat seat = seat_open(STANDING, NO_FILES);
    for (int presses = 1; presses <= 3; presses += 2) {
        seat_type(&seat, "\n");
        seat_wait(&seat, 0.5);
        app_input(seat.app, (struct input){.key = _i ? 'D' : 'a'}, presses);
        seat_wait(&seat, 3);
        double lean = flight_of(&seat)->greatest_lean,
               slid = seat_world(&seat)->bodies[0].now.position.x;
        ck_assert_msg(_i             ? slid > 0.015 * presses
                      : presses == 1 ? lean > 3 * DEGREE && lean < 30 * DEGREE
                                     : lean > 60 * DEGREE,
                      "%d presses: a lean of %g deg, and %g m", presses, lean / DEGREE, slid);
    }
    seat_close(&seat);
}
END_TEST

/* The scene half a second after the key, with no words in it. */
static struct seat after_key(const char *scene, const char *key)
{
    char words[64];
    bool has_water = strstr("toss flip slosh dam pair float incline", scene);
    snprintf(words, sizeof words, "%s scene.arrows=none%s", scene,
             has_water ? " water.droplets=200" : "");
    struct seat seat = seat_open(words, NO_FILES);
    seat_type(&seat, "\n");
    seat_wait(&seat, strcmp(scene, "toss") == 0 ? 1.5 : 0.25);
    seat_type(&seat, key);
    seat_wait(&seat, 0.6);
    seat_text(&seat);
    return seat;
}

START_TEST(in_every_scene_one_press_changes_the_picture)
{
    const char *scene = builtin_name(_i);
    const char *key =
        strstr("toss flip slosh dam pair pendulum ringdown spinner", scene) ? "a" : "D";
    struct seat seats[] = {after_key(scene, ""), after_key(scene, key)};
    struct rect view = seats[0].app->view_rect;
    int changed = 0;
    for (int i = 0; i < view.width * view.height; i++) {
        changed += canvas_at(seats[0].canvas, i % view.width, i / view.width)->glyph !=
                   canvas_at(seats[1].canvas, i % view.width, i / view.width)->glyph;
    }
    ck_assert_msg(changed >= 4, "%s: %s changes %d cells", scene, key, changed);
    seat_close(&seats[0]);
    seat_close(&seats[1]);
}
END_TEST

START_TEST(a_held_bottle_passes_its_impulse_to_the_water)
{
    struct seat seat = seat_open("ringdown chain.mode=0", NO_FILES);
    seat_type(&seat, "w");
    assert_near(world_totals(seat_world(&seat)).momentum.y, 0.02, 1e-9);
    ck_assert(seat_world(&seat)->bodies[0].now.velocity.y == 0);
    seat_close(&seat);
}
END_TEST

START_TEST(the_incline_slopes_and_the_cannon_has_a_barrel)
{
    struct seat seat = seat_open("incline water.droplets=40", NO_FILES);
    vec2 slope = bounds_size(picture_ink(shot_of(&seat, 0), "=", COLOUR_GROUND).bounds);
    assert_near(atan2(CELL_ASPECT * slope.y, slope.x), 30 * DEGREE, 4 * DEGREE);
    seat_close(&seat);
    seat = seat_open("cannon", NO_FILES);
    double low = bounds_size(picture_ink(shot_of(&seat, 0), NULL, COLOUR_WALL).bounds).y;
    app_input(seat.app, (struct input){.key = ']'}, 45);
    ck_assert(bounds_size(picture_ink(shot_of(&seat, 0), NULL, COLOUR_WALL).bounds).y > low &&
              low > 0);
    seat_close(&seat);
}
END_TEST

START_TEST(the_reason_names_the_ice)
{
    struct seat seat = seat_open("toss water.model=ice", NO_FILES);
    seat_press(&seat, INPUT_ENTER);
    seat_wait_for_rest(&seat);
    assert_shows(&seat, "deg over, as ice kept");
    assert_shows(&seat, "for power 0.");
    seat_close(&seat);
}
END_TEST

START_TEST(a_corner_of_the_base_is_one_slash_at_any_size)
{
    struct seat seat = seat_open("toss", NO_FILES);
    seat_press(&seat, INPUT_ENTER);
    seat_wait_for_rest(&seat);
    for (int width = 80; width <= 120; width++) {
        seat_resize(&seat, width, 24 + (width - 80) * 2 / 5);
        for (int shot = 0; shot < 2; shot++) {
            const char *text = picture_text(shot_of(&seat, shot));
            ck_assert_msg(!strstr(text, "//") && !strstr(text, "\\\\"), "it is now:\n%s", text);
        }
    }
    seat_close(&seat);
}
END_TEST

/* Ice in a bottle that has not yet been let go, so that no step of the physics comes into them. */
static const struct {
    int degrees;
    enum glyphs glyphs;
    const char *picture;
} CAPTURES[] = {
    {0, GLYPHS_ASCII,
     "                 #######\n"
     "                 #######\n"
     "                  |   |\n"
     "                  /   \\\n"
     "                 /     \\\n"
     "                /       \\\n"
     "               /         \\\n"
     "              |           |\n"
     "              |           |\n"
     "              |           |\n"
     "              |           |\n"
     "              |           |\n"
     "              |           |\n"
     "              |xxxxxxxxxxx|\n"
     "              |XXXXXXXXXXX|\n"
     "              |XXXXXXXXXXX|\n"
     "              |XXXXXXXXXXX|\n"
     "               \\_________/\n"},
    {120, GLYPHS_ASCII,
     "                             .---'\\\n"
     "                         _.-'XXXXXX\\\n"
     "                      .-' XXXXXXXXXX\\\n"
     "                  _.-'     XXXXXXXXXX\\\n"
     "               .-'          XXXXXXXXXX|\n"
     "             _/              XXXXXXX.-\n"
     "            /                 XX_.-'\n"
     "           /                 .-'\n"
     "         ./              _.-'\n"
     "     ##-'             .--\n"
     "    ####   .---------'\n"
     "     ####-'\n"
     "      ###\n"},
    {240, GLYPHS_ASCII,
     "      /'---.\n"
     "     /XXXXXX'-._\n"
     "    /XXXXXXXXXX '-.\n"
     "   /XXXXXXXXXX     '-._\n"
     "  |XXXXXXXXXX          '-.\n"
     "   -.XXXXXXX              \\_\n"
     "     '-._XX                 \\\n"
     "         '-.                 \\\n"
     "            '-._              \\.\n"
     "                --.             '-##\n"
     "                   '---------.   ####\n"
     "                              '-####\n"
     "                                ###\n"},
    {300, GLYPHS_ASCII,
     "                                ###\n"
     "                              .-####\n"
     "                  _.--------''   ####\n"
     "               .-'              .-##\n"
     "           _.-'               /'\n"
     "        .--                  /\n"
     "     .-'XXX                /'\n"
     "   /'XXXXXXX             _/\n"
     "  \\XXXXXXXXXX         .--\n"
     "   \\XXXXXXXXXXx   _.-'\n"
     "    \\XXXXXXXXXX.--\n"
     "     \\XXXXXX.-'\n"
     "      '.---'\n"},
    {270, GLYPHS_FINE,
     "    ⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⣀⡀\n"
     " ⢸⠉⠉▅▆▆▆▆▆▆▌            ⠉⠙⠒⠤⣀\n"
     " ⢸▊████████▌                 ⠉⠓⠒⠢⠤⠤▆▆▆▎\n"
     " ⢸▊████████▌                       ▎██▎\n"
     " ⢸▊████████▌                       ▎██▎\n"
     " ⢸▊████████▌                 ⣀⡤⠤⠔⠒⠒▂▂▂▎\n"
     " ⢸⣀⣀▃▂▂▂▂▂▂▌            ⣀⣠⠤⠒⠉\n"
     "    ⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠉⠁\n"},
};

START_TEST(the_close_up_is_as_it_was_captured)
{
    char words[128];
    snprintf(words, sizeof words,
             "flip water.model=ice water.fill=0.33 throw.height=0.5 throw.angle=%ddeg",
             CAPTURES[_i].degrees);
    struct seat seat = seat_open(
        words, (struct app_options){.glyphs = CAPTURES[_i].glyphs, .has_fine_glyphs = true});
    const char *picture = picture_text(shot_of(&seat, 1));
    ck_assert_msg(strstr(picture, CAPTURES[_i].picture), "it is now:\n%s", picture);
    seat_close(&seat);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_picture_has_the_table_the_whole_bottle_and_its_water_close_up,
                        0, 2);
    tcase_add_test(tests, it_flies_soon_shows_the_blow_and_ends_with_still_water);
    tcase_add_loop_test(tests, one_press_rocks_a_standing_bottle_and_a_few_fell_it, 0, 2);
    tcase_add_loop_test(tests, in_every_scene_one_press_changes_the_picture, 0, builtin_count());
    tcase_add_test(tests, a_held_bottle_passes_its_impulse_to_the_water);
    tcase_add_test(tests, the_reason_names_the_ice);
    tcase_add_test(tests, a_corner_of_the_base_is_one_slash_at_any_size);
    tcase_add_test(tests, the_incline_slopes_and_the_cannon_has_a_barrel);
    tcase_add_loop_test(tests, the_close_up_is_as_it_was_captured, 0, COUNT_OF(CAPTURES));
    return "a throw on the screen";
}
