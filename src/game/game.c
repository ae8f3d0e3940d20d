#include "game/game.h"

#include <stdio.h>

#include "base/random.h"
#include "draw/panel.h"

enum {
    POINTS_A_FLIP = 10,
    CAP_BONUS = 10, /* times the points */
};

const struct game_range GAME_RANGES[GAME_CONTROLS] = {
    [GAME_SPIN] = {0, 60, 0.25},
    [GAME_POWER] = {0.2, 5, 0.05},
    [GAME_FILL] = {0.05, 1, 0.02},
};

/* The standard deviation of spin and power, as a share of each. */
static const double SCATTER_A_LANDING = 0.002;
static const double MOST_SCATTER = 0.04;

/* The table of each level, as changes to the scene's own. Each differs enough in height from the
 * one before that the same throw misses it. After the last they start again from the second. */
static const struct level {
    const char *name;
    double speed; /* m/s */
    double tilt;
    double drop; /* m; in a longer fall the bottle turns farther */
} LEVELS[GAME_TABLES] = {
    {"steady table", 0, 0, 0},
    {"lower table", 0, 0, 0.25},
    {"moving table", 0.2, 0, 0},
    {"tilted table", 0, 3 * DEGREE, 0.25},
    {"table runs back", -0.2, 0, 0},
    {"lower, moving", 0.2, 0, 0.25},
    {"tilted, moving", 0.3, -4 * DEGREE, 0},
};

static double within_range(enum game_control control, double value)
{
    return clamp(value, GAME_RANGES[control].low, GAME_RANGES[control].high);
}

void game_start(struct game *game, const struct world *world, int seed)
{
    const struct bottle *bottle = &world->bottles[0];
    const struct bottle_spec *spec = bottle->spec;
    *game = (struct game){
        .seed = seed,
        .sense = spec->throw.spin < 0 ? -1 : 1,
        .table = world->spec.table,
        .swings = spec->throw.mode == THROW_SWING,
        .height = spec->throw.height,
        .hand_height = bottle->flight.swinging && is_auto(spec->throw.height)
                           ? bottle->swing.release.position.y
                           : NAN,
        .aim = {fabs(spec->throw.spin), spec->throw.up,
                unless_auto(spec->water.volume / bottle->vessel.volume, spec->water.fill)},
        .message = "Press Enter to throw. Land it upright, and the table changes.",
    };
    for (enum game_control control = 0; control < GAME_CONTROLS; control++) {
        game->aim[control] = within_range(control, game->aim[control]);
    }
}

void game_adjust(struct game *game, enum game_control control, int steps)
{
    double value = game->aim[control] + steps * GAME_RANGES[control].step;
    game->aim[control] = within_range(control, round(value * 1000) / 1000);
}

int game_level(const struct game *game)
{
    return 1 + game->landings;
}

static const struct level *level_of(const struct game *game)
{
    int level = game_level(game);
    return &LEVELS[level == 1 ? 0 : 1 + (level - 2) % (GAME_TABLES - 1)];
}

const char *game_level_name(const struct game *game)
{
    return level_of(game)->name;
}

/* The standard deviation of the next throw's spin and power, as a share of each. */
static double game_scatter(const struct game *game)
{
    return fmin(SCATTER_A_LANDING * game->landings, MOST_SCATTER);
}

void game_settings(const struct game *game, struct game_setting settings[GAME_SETTINGS])
{
    struct random random = random_seeded((uint64_t)game->seed, (uint64_t)game->throws);
    double spin = game->aim[GAME_SPIN] * (1 + game_scatter(game) * random_normal(&random));
    double power = game->aim[GAME_POWER] * (1 + game_scatter(game) * random_normal(&random));
    const struct level *level = level_of(game);
    /* A hand that keeps just above the table would go down with it. So the hand goes up instead. */
    bool hand_rises = level->drop > 0 && !isnan(game->hand_height);
    settings[0] = (struct game_setting){"throw.spin", game->sense * spin};
    settings[1] = (struct game_setting){"throw.up", power};
    settings[2] = (struct game_setting){"water.fill", game->aim[GAME_FILL]};
    settings[3] =
        (struct game_setting){"table.height", game->table.height - (hand_rises ? 0 : level->drop)};
    settings[4] = (struct game_setting){"table.tilt", game->table.tilt + level->tilt};
    settings[5] = (struct game_setting){"table.speed", game->table.speed + level->speed};
    settings[6] = (struct game_setting){"throw.height", hand_rises ? game->hand_height + level->drop
                                                                   : game->height};
}

static void reward(struct game *game, int flips, bool on_cap)
{
    int points = POINTS_A_FLIP * flips * flips * (game->streak + 1) * (on_cap ? CAP_BONUS : 1);
    double old_drop = level_of(game)->drop;
    game->score += points;
    game->landings++;
    game->streak++;
    game->best_streak = game->streak > game->best_streak ? game->streak : game->best_streak;

    const char *feat = on_cap       ? "On its cap"
                       : flips > 2  ? "Multiple flip"
                       : flips == 2 ? "Double flip"
                                    : "Landed";
    double fall = level_of(game)->drop - old_drop;
    snprintf(game->message, sizeof game->message, "%s! +%d. Next: %s, %.0f cm %s. Try %s %s", feat,
             points, game_level_name(game), 100 * fabs(fall), fall > 0 ? "down" : "up",
             fall > 0 ? "less" : "more", game->swings ? "power" : "spin");
}

void game_judge(struct game *game, const struct world *world)
{
    const struct bottle *bottle = &world->bottles[0];
    enum phase phase = bottle->flight.phase;
    bool stands = phase == PHASE_UPRIGHT || phase == PHASE_ON_CAP;
    int flips = coach_flips(world, bottle);
    game->throws++;
    game->last_overshoot = coach_overshoot(world, bottle);
    if (stands && flips > 0) {
        reward(game, flips, phase == PHASE_ON_CAP);
        return;
    }
    game->streak = 0;
    if (stands || phase == PHASE_FALLEN || fabs(game->last_overshoot) > PI / 4) {
        coach_explain(world, bottle, game->message);
    } else {
        snprintf(game->message, sizeof game->message, "Given up before it came to rest");
    }
}

/* How the last throw came down, up to a quarter turn short or over. */
static void draw_touchdown(struct canvas gauge, const struct game *game)
{
    bool landed = game->streak > 0;
    int start = canvas_text(gauge, 0, 0, PLAIN(COLOUR_FAINT), "short ");
    canvas_text(gauge, start, 0, PLAIN(COLOUR_FAINT), "......|...... over");
    canvas_put(gauge, start + 6 + (int)lround(6 * clamp(game->last_overshoot / (PI / 2), -1, 1)), 0,
               landed ? 'O' : 'X', BOLD(landed ? COLOUR_GOOD : COLOUR_BAD));
}

void scoreboard_draw(struct canvas strip, const struct game *game)
{
    int column =
        canvas_printf(strip, 0, 0, REVERSED(COLOUR_ACCENT), " level %d ", game_level(game));
    column = canvas_printf(strip, column, 0, BOLD(COLOUR_WARNING), " score %d  ", game->score);
    strip_item(strip, column, 0, "", "streak %d (best %d)  landed %d of %d  %s  shake %.1f%%",
               game->streak, game->best_streak, game->landings, game->throws, game_level_name(game),
               100 * game_scatter(game));
    column = strip_item(strip, 1, 1, "[ ]", "spin %.2f", game->aim[GAME_SPIN]);
    column = strip_item(strip, column, 1, "- =", "power %.2f", game->aim[GAME_POWER]);
    column = strip_item(strip, column, 1, "f F", "fill %.0f%%", 100 * game->aim[GAME_FILL]);
    if (game->throws > 0) {
        draw_touchdown(canvas_part(strip, (struct rect){column + 2, 1, strip.width, 1}), game);
    }
}
