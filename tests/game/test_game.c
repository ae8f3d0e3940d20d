/* Scoring, scatter, levels and advice. The endings are posed, so no test leans on the water. */
#include <string.h>

#include "game/game.h"
#include "support/picture.h"
#include "support/specs.h"
#include "support/suite.h"

static struct world *world_with(enum contents_model model, double fill, double spin)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    struct bottle_spec *bottle = add_bottle(&spec, model);
    bottle->water.fill = fill;
    bottle->water.droplets = 40;
    bottle->throw = (struct throw_spec){
        .spin = spin, .up = 2.5, .height = 0.3, .angle = copysign(PI / 2, spin)};
    return make_world(&spec);
}

/* Both angles are in degrees, in the sense of the spin. */
static const struct world *ending(struct world *world, enum phase phase, double touchdown,
                                  double rest)
{
    struct bottle *bottle = &world->bottles[0];
    double degree = copysign(DEGREE, bottle->spec->throw.spin);
    bottle->flight.phase = phase;
    bottle->flight.touched = true;
    bottle->flight.touchdown_angle = touchdown * degree;
    bottle->flight.touchdown_spin = 5;
    body_set_angle(bottle->body, rest * degree);
    return world;
}

START_TEST(a_miss_is_explained_by_its_physics_either_way_round)
{
    static const struct {
        enum contents_model model;
        double fill, touchdown, rest;
        const char *advice;
    } MISSES[] = {
        {CONTENTS_FLUID, 0.3, 400, 450, "40 deg over, at 5 rad/s. Try "},
        {CONTENTS_FLUID, 0.3, 300, 270, "60 deg short"},
        {CONTENTS_FLUID, 0.3, 150, 90, "210 deg short"},
        {CONTENTS_FLUID, 0.3, 644, 630, "76 deg short"},
        {CONTENTS_FLUID, 0.3, 350, 450, "10 deg short"},
        {CONTENTS_FLUID, 0.8, 360, 450, "Try f for less water"},
        {CONTENTS_FLUID, 0.1, 360, 450, "Try F for more water"},
        {CONTENTS_ICE, 0.3, 360, 450, "Try m until it is fluid"},
    };
    for (int i = 0; i < COUNT_OF(MISSES); i++) {
        struct world *world = world_with(MISSES[i].model, MISSES[i].fill, _i ? -20 : 20);
        char line[ADVICE_SIZE];
        coach_explain(ending(world, PHASE_FALLEN, MISSES[i].touchdown, MISSES[i].rest),
                      &world->bottles[0], line);
        ck_assert_msg(strstr(line, MISSES[i].advice), "'%s' lacks '%s'", line, MISSES[i].advice);
        if (strstr(line, " deg ")) { /* [ makes a clockwise spin faster */
            ck_assert_ptr_nonnull(strchr(line, (strstr(line, "over") != NULL) == !_i ? '[' : ']'));
        }
        world_destroy(world);
    }
}

/* Ice keeps its spin, so the angle at touchdown is known. */
START_TEST(the_overshoot_of_a_real_throw_is_its_spin_times_its_flight)
{
    struct world *world = world_with(CONTENTS_ICE, 0.3, 9.5);
    const struct bottle *bottle = &world->bottles[0];
    run_for(world, 0.7);
    ck_assert(bottle->flight.touched);
    assert_near(coach_overshoot(world, bottle),
                PI / 2 + 9.5 * bottle->flight.touchdown_time - 2 * PI, 0.5 * DEGREE);
    world_destroy(world);
}

START_TEST(landings_build_a_streak_and_a_miss_ends_it)
{
    struct world *world = world_with(CONTENTS_ICE, 0.3, 20);
    struct game game;
    game_start(&game, world, 1);
    game_judge(&game, ending(world, PHASE_UPRIGHT, 350, 360));
    ck_assert(game.score == 10 && game.streak == 1 && game_level(&game) == 2);
    game_judge(&game, ending(world, PHASE_UPRIGHT, 715, 720));
    ck_assert(game.score == 10 + 2 * 40 && strstr(game.message, "Double flip"));
    game_judge(&game, ending(world, PHASE_ON_CAP, 175, 180));
    ck_assert_int_eq(game.score, 90 + 3 * 100);
    game_judge(&game, ending(world, PHASE_UPRIGHT, 10, 0));
    ck_assert(game.score == 390 && game_level(&game) == 4 && game.streak == 0 &&
              strstr(game.message, "never flipped"));

    struct canvas canvas = picture_new(80, 2, GLYPHS_ASCII);
    scoreboard_draw(canvas, &game);
    assert_shows(canvas, "390");
    assert_shows(canvas, "0 (best 3)");
    assert_shows(canvas, "3 of 4");
    canvas_free(&canvas);
    world_destroy(world);
}

static double setting(const struct game *game, const char *key)
{
    struct game_setting settings[GAME_SETTINGS];
    game_settings(game, settings);
    for (int i = 0; i < GAME_SETTINGS; i++) {
        if (strcmp(settings[i].key, key) == 0) {
            return settings[i].value;
        }
    }
    return NAN;
}

START_TEST(scatter_is_seeded_and_grows_with_the_level)
{
    enum {
        THROWS = 2000
    };
    struct world *world = world_with(CONTENTS_ICE, 0.3, -20);
    struct game game;
    game_start(&game, world, 7);
    ck_assert(setting(&game, "throw.spin") == -20 && setting(&game, "throw.up") == 2.5);
    for (game.landings = 2; game.landings <= 10; game.landings += 8) {
        double squares = 0;
        for (game.throws = 0; game.throws < THROWS; game.throws++) {
            squares += square(setting(&game, "throw.spin") / -20 - 1);
        }
        assert_near(sqrt(squares / THROWS), 0.002 * game.landings, 0.0002 * game.landings);
    }
    struct game same = game, other = game;
    other.seed++;
    ck_assert(setting(&same, "throw.up") == setting(&game, "throw.up"));
    ck_assert(setting(&other, "throw.up") != setting(&game, "throw.up"));
    world_destroy(world);
}

START_TEST(later_levels_move_and_tilt_a_table_that_the_bottle_can_stand_on)
{
    struct world *world = world_with(CONTENTS_ICE, 0.3, 20);
    struct game game;
    game_start(&game, world, 1);
    ck_assert(setting(&game, "table.speed") == 0 && setting(&game, "table.tilt") == 0);
    bool moved = false, tilted = false;
    for (; game.landings < 40; game.landings++) {
        moved |= setting(&game, "table.speed") != 0;
        tilted |= setting(&game, "table.tilt") != 0;
        ck_assert(fabs(setting(&game, "table.tilt")) <
                  world->bottles[0].tipping_heights.tipping_lean / 2);
    }
    ck_assert(moved && tilted);
    world_destroy(world);
}

START_TEST(the_aim_stays_within_its_range)
{
    struct world *world = world_with(CONTENTS_ICE, 0.3, 20);
    struct game game;
    game_start(&game, world, 1);
    for (enum game_control control = 0; control < GAME_CONTROLS; control++) {
        game_adjust(&game, control, 1000);
        ck_assert(game.aim[control] == GAME_RANGES[control].high);
        game_adjust(&game, control, -1000);
        ck_assert(game.aim[control] == GAME_RANGES[control].low);
    }
    world_destroy(world);
}

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_miss_is_explained_by_its_physics_either_way_round, 0, 2);
    tcase_add_test(tests, the_overshoot_of_a_real_throw_is_its_spin_times_its_flight);
    tcase_add_test(tests, landings_build_a_streak_and_a_miss_ends_it);
    tcase_add_test(tests, scatter_is_seeded_and_grows_with_the_level);
    tcase_add_test(tests, later_levels_move_and_tilt_a_table_that_the_bottle_can_stand_on);
    tcase_add_test(tests, the_aim_stays_within_its_range);
    return "game";
}
