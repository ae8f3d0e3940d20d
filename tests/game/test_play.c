/* The game with real water, played as a player would. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game/game.h"
#include "support/scenes.h"
#include "support/suite.h"

enum {
    MOST_TRIES = 6, /* at one level; most take two, but a landing is partly chance */
};

static struct session *start(struct game *game, int scene)
{
    struct session *session = play_scene(scene ? "flip" : "toss", "water.droplets=200");
    game_start(game, session_world(session), 1);
    return session;
}

/* Returns whether it landed. */
static bool throw_once(struct game *game, struct session *session)
{
    struct game_setting settings[GAME_SETTINGS];
    struct error error;
    game_settings(game, settings);
    for (int i = 0; i < GAME_SETTINGS; i++) {
        char value[32];
        snprintf(value, sizeof value, is_auto(settings[i].value) ? "auto" : "%.17g",
                 settings[i].value);
        assert_ok(session_set(session, settings[i].key, value, &error), error);
    }
    assert_ok(session_reset(session, &error), error);
    const struct world *world = session_world(session);
    while (!phase_is_verdict(world->bottles[0].flight.phase) && world->clock.time < 5) {
        play_frame(session);
        world = session_world(session);
    }
    game_judge(game, world);
    return game->streak > 0;
}

/* The player presses the key that the line names, until the value is nearest to the one it names.
 */
static void follow_advice(struct game *game)
{
    const char *advice = strstr(game->message, "Try ");
    ck_assert_msg(advice && strchr("[]-=", advice[4]), "no key in '%s'", game->message);
    enum game_control control = strchr("[]", advice[4]) ? GAME_SPIN : GAME_POWER;
    int way = strchr("[-", advice[4]) ? -1 : 1;
    double wanted = strtod(strrchr(advice, ' '), NULL);
    do {
        game_adjust(game, control, way);
    } while (way * (wanted - game->aim[control]) > GAME_RANGES[control].step / 2);
}

START_TEST(enter_alone_lands_the_first_throw_but_not_the_second)
{
    struct game game;
    struct session *session = start(&game, _i);
    ck_assert(throw_once(&game, session));
    ck_assert(!throw_once(&game, session));
    ck_assert(game.last_overshoot > 15 * DEGREE &&
              strstr(game.message, _i ? "[ for spin" : "- for power"));
    session_destroy(session);
}

START_TEST(the_key_that_the_coach_names_takes_most_of_the_miss_away)
{
    static const int PRESSES[] = {-20, -14, 12, 24};
    struct game game;
    struct session *session = start(&game, _i % 2);
    game_adjust(&game, _i % 2 ? GAME_SPIN : GAME_POWER, PRESSES[_i / 2]);
    ck_assert(!throw_once(&game, session));
    double before = game.last_overshoot;
    follow_advice(&game);
    throw_once(&game, session);
    ck_assert_msg(fabs(game.last_overshoot + 4 * DEGREE) < fabs(before) / 3,
                  "from %g to %g degrees", before / DEGREE, game.last_overshoot / DEGREE);
    session_destroy(session);
}

START_TEST(the_coach_leads_a_player_through_every_level)
{
    struct game game;
    struct session *session = start(&game, _i);
    while (game_level(&game) <= GAME_TABLES) {
        for (int tries = 1; !throw_once(&game, session); tries++) {
            ck_assert_msg(tries < MOST_TRIES, "%s: %s", game_level_name(&game), game.message);
            follow_advice(&game);
        }
    }
    session_destroy(session);
}

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, enter_alone_lands_the_first_throw_but_not_the_second, 0, 2);
    tcase_add_loop_test(tests, the_key_that_the_coach_names_takes_most_of_the_miss_away, 0, 8);
    tcase_add_loop_test(tests, the_coach_leads_a_player_through_every_level, 0, 2);
    return "playing the game";
}
