#include "tui/footer.h"

#include <string.h>

#include "tui/acts.h"

static int rows_for(struct canvas screen, const char *text)
{
    struct canvas no_rows = canvas_part(screen, (struct rect){1, 0, screen.width - 1, 0});
    return int_max(1, canvas_paragraph(no_rows, 0, PLAIN(COLOUR_PLAIN), text));
}

int footer_rows(const struct playback *playback, struct canvas screen)
{
    bool roomy = screen.height >= 20;
    int watch_rows = rows_for(screen, session_settings(playback->session)->scene.watch);
    return 1 + (playback->replay->recording ? 2 : int_min(watch_rows, 1 + roomy));
}

static void draw_rows(struct canvas screen, int below, int rows, enum colour colour,
                      const char *text)
{
    canvas_clear(canvas_part(screen, (struct rect){0, below - rows, screen.width, rows}));
    canvas_paragraph(canvas_part(screen, (struct rect){1, below - rows, screen.width - 1, rows}), 0,
                     PLAIN(colour), text);
}

void footer_draw_text(struct canvas screen, int below, enum colour colour, const char *text)
{
    draw_rows(screen, below, int_min(rows_for(screen, text), screen.height / 2), colour, text);
}

/* With no message, the line tells the most pressing thing that is true now. */
static void draw_situation(const struct playback *playback, const struct game *game,
                           struct canvas screen, int below, int rows)
{
    const struct scene_spec *scene = &session_settings(playback->session)->scene;
    char line[NOTICE_SIZE], warning[NOTICE_SIZE / 2];
    enum step_risk risk = act_step_risk(playback, warning, sizeof warning);
    bool waiting = playback->state == PLAYBACK_READY, paused = playback->state == PLAYBACK_PAUSED;
    enum colour colour = COLOUR_WARNING;
    if (playback->state == PLAYBACK_SEEKING) {
        snprintf(line, sizeof line, "Computing up to frame %lld. Any key stops here",
                 playback->goal);
    } else if (playback->replay->posed) {
        snprintf(line, sizeof line, "This release computes differently; showing what was recorded");
    } else if (game) {
        colour = COLOUR_ACCENT;
        snprintf(line, sizeof line, "%s", game->message);
    } else if (risk == STEP_TINY && waiting) {
        snprintf(line, sizeof line, "%s. Enter starts", warning);
    } else if (risk != STEP_SAFE && !(risk == STEP_TINY && paused)) {
        snprintf(line, sizeof line, "%s", warning);
    } else if (waiting || paused) {
        colour = COLOUR_ACCENT;
        snprintf(line, sizeof line, "%s",
                 paused                     ? "Paused: p goes on, and . and , step a frame"
                 : act_is_a_throw(playback) ? "Press Enter to throw"
                                            : "Press Enter to start");
    } else {
        draw_rows(screen, below, rows, COLOUR_PLAIN, *scene->watch ? scene->watch : scene->title);
        return;
    }
    footer_draw_text(screen, below, colour, line);
}

/* What must stay in sight while something covers the panel. Returns the column where it starts. */
static int draw_panel_digest(const struct playback *playback, struct canvas line)
{
    char digest[64];
    snprintf(digest, sizeof digest, "%s%s t %.3f s", playback->recording->recorder ? " REC" : "",
             playback->achieved > 0 ? " slowed" : "", playback_shown_world(playback)->clock.time);
    int start = line.width - 1 - (int)strlen(digest);
    canvas_text(line, start, 0, PLAIN(COLOUR_PLAIN), digest);
    return start;
}

struct canvas footer_draw(const struct playback *playback, const struct game *game,
                          struct canvas screen, bool panel_hidden)
{
    int below = screen.height - 1;
    int rows = footer_rows(playback, screen) - 1;
    struct canvas keys = canvas_part(screen, (struct rect){0, below, screen.width, 1});
    if (playback->replay->recording) {
        replay_draw_bar(playback->replay, playback_frame(playback), screen, --below);
        rows--;
    }
    if (playback->notice->message[0]) {
        footer_draw_text(screen, below, playback->notice->colour, playback->notice->message);
    } else {
        draw_situation(playback, game, screen, below, rows);
    }

    const char *name = game                          ? "game"
                       : playback->replay->recording ? "replay"
                                                     : session_settings(playback->session)->name;
    int end = panel_hidden && screen.width >= 50 ? draw_panel_digest(playback, keys) : keys.width;
    int start = canvas_printf(keys, 0, 0, REVERSED(COLOUR_ACCENT), " %.12s ", name);
    return canvas_part(keys, (struct rect){start, 0, end - start, 1});
}

void footer_draw_prompt(const struct prompt *prompt, const struct notice *notice,
                        struct canvas screen)
{
    int last = screen.height - 1;
    bool refused = notice->message[0];
    footer_draw_text(screen, last, refused ? notice->colour : COLOUR_FAINT,
                     refused ? notice->message : prompt->help);
    canvas_clear(canvas_part(screen, (struct rect){0, last, screen.width, 1}));
    line_edit_draw(&prompt->line, canvas_part(screen, (struct rect){1, last, screen.width - 2, 1}),
                   prompt->label, PLAIN(COLOUR_PLAIN));
}
