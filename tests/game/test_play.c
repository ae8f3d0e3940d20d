/* The game with real water, played as a player would. */
#include <stdio.h>
#include <string.h>

#include "game/game.h"
#include "support/scenes.h"
#include "support/suite.h"

enum {
    MOST_TRIES = 12, /* at one level; most take one or two, but a landing is partly chance */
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

/* The player reads only the words of the advice: two presses for "a little", else eight. */
static void follow_advice(struct game *game)
{
    bool less = strstr(game->message, "less spin"), more = strstr(game->message, "more spin");
    ck_assert_msg(less != more, "no advice on spin in '%s'", game->message);
    game_adjust(game, GAME_SPIN, (less ? -1 : 1) * (strstr(game->message, "a little") ? 2 : 8));
}

START_TEST(enter_alone_lands_the_first_throw_but_not_the_second)
{
    struct game game;
    struct session *session = start(&game, _i);
    ck_assert(throw_once(&game, session));
    ck_assert(!throw_once(&game, session));
    ck_assert(game.last_overshoot > 20 * DEGREE && strstr(game.message, "less spin"));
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
        follow_advice(&game);
    }
    session_destroy(session);
}

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, enter_alone_lands_the_first_throw_but_not_the_second, 0, 2);
    tcase_add_loop_test(tests, the_coach_leads_a_player_through_every_level, 0, 2);
    return "playing the game";
}
