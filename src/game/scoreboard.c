#include "game/game.h"

#include "draw/panel.h"

/* The gauge of the last touchdown reaches this far either side of upright. */
static const double WIDEST_MISS = 90 * DEGREE;

/* The column of a gauge, between its two end marks, for a share from 0 to 1. */
static int gauge_column(struct canvas inside, double share)
{
    return 2 + (int)(clamp(share, 0, 1) * (inside.width - 5) + 0.5);
}

static void show_gauge(struct canvas inside, int row, const char *ends, struct style ends_style)
{
    canvas_fill(inside, (struct rect){2, row, inside.width - 4, 1}, canvas_glyph(inside, '.', u'·'),
                PLAIN(COLOUR_FAINT));
    canvas_put(inside, 0, row, (unsigned char)ends[0], ends_style);
    canvas_put(inside, inside.width - 1, row, (unsigned char)ends[1], ends_style);
}

/* The keys for less and more stand at the gauge's ends. A bar marks the last aim that landed. */
static void show_control(struct canvas inside, int row, const struct game *game,
                         enum game_control control)
{
    static const struct {
        const char *name, *keys, *unit;
        double factor;
        int decimals;
    } looks[GAME_CONTROLS] = {
        {"spin", "[]", "rad/s", 1, 2},
        {"power", "-=", "m/s", 1, 2},
        {"fill", "fF", "%", 100, 0},
    };
    panel_row(inside, row, looks[control].name, PLAIN(COLOUR_PLAIN), BOLD(COLOUR_PLAIN), "%.*f %s",
              looks[control].decimals, looks[control].factor * game->aim[control],
              looks[control].unit);

    struct game_range range = GAME_RANGES[control];
    double span = range.high - range.low;
    int aim = gauge_column(inside, (game->aim[control] - range.low) / span);
    show_gauge(inside, row + 1, looks[control].keys, REVERSED(COLOUR_ACCENT));
    canvas_fill(inside, (struct rect){2, row + 1, aim - 1, 1}, canvas_glyph(inside, '#', u'█'),
                PLAIN(COLOUR_ACCENT));
    canvas_put(inside, gauge_column(inside, (game->proven[control] - range.low) / span), row + 1,
               '|', BOLD(COLOUR_GOOD));
}

static void show_last_throw(struct canvas inside, int row, const struct game *game)
{
    bool landed = game->last_verdict != PHASE_FALLEN;
    panel_row(inside, row, "last touchdown", PLAIN(COLOUR_PLAIN), PLAIN(COLOUR_PLAIN), "%+.0f deg",
              game->last_overshoot / DEGREE);
    show_gauge(inside, row + 1, "<>", PLAIN(COLOUR_FAINT));
    canvas_put(inside, gauge_column(inside, 0.5), row + 1, '|', PLAIN(COLOUR_PLAIN));
    canvas_put(inside, gauge_column(inside, 0.5 + game->last_overshoot / (2 * WIDEST_MISS)),
               row + 1, landed ? 'O' : 'X', BOLD(landed ? COLOUR_GOOD : COLOUR_BAD));
    panel_row(inside, row + 2, "under", PLAIN(COLOUR_FAINT), PLAIN(COLOUR_FAINT), "over");
}

void scoreboard_draw(struct canvas canvas, const struct game *game, const struct world *world)
{
    struct canvas inside = panel_frame(canvas);
    int gap = canvas.height >= 20;
    int row = 0;
    char label[32];
    panel_row(inside, row++, "score", PLAIN(COLOUR_PLAIN), BOLD(COLOUR_WARNING), "%d", game->score);
    panel_row(inside, row++, "streak", PLAIN(COLOUR_PLAIN), BOLD(COLOUR_GOOD), "%d (best %d)",
              game->streak, game->best_streak);
    panel_row(inside, row++, "landed", PLAIN(COLOUR_PLAIN), PLAIN(COLOUR_PLAIN), "%d of %d",
              game->landings, game->throws);
    row += gap;
    snprintf(label, sizeof label, "level %d", game_level(game));
    panel_row(inside, row++, label, BOLD(COLOUR_ACCENT), PLAIN(COLOUR_ACCENT), "%s",
              game_level_name(game));
    panel_row(inside, row++, "shaky hand", PLAIN(COLOUR_PLAIN), PLAIN(COLOUR_PLAIN), "%.1f %%",
              100 * game_scatter(game));
    row += gap;
    for (enum game_control control = 0; control < GAME_CONTROLS; control++, row += 2) {
        show_control(inside, row, game, control);
    }
    row += gap;
    panel_row(inside, row++, "spinning at", PLAIN(COLOUR_PLAIN), PLAIN(COLOUR_PLAIN), "%.1f rad/s",
              fabs(world->bodies[0].now.spin));
    if (game->throws > 0) {
        show_last_throw(inside, row + gap, game);
    }
}
