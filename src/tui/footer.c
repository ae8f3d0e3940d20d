#include "tui/footer.h"

#include <stdarg.h>
#include <string.h>

#include "tui/acts.h"
#include "tui/keys/bindings.h"
#include "tui/state.h"

static const double NEWS_SECONDS = 4;

void say(struct app *app, enum colour colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->footer.message, sizeof app->footer.message, format, arguments);
    va_end(arguments);
    app->footer.colour = colour;
    app->footer.age = 0;
    app->changed = true;
}

bool succeeded(struct app *app, enum status status)
{
    if (status != STATUS_OK) {
        say(app, COLOUR_BAD, "%s", app->error.message);
    }
    return status == STATUS_OK;
}

bool files_allowed(struct app *app)
{
    if (app->options.no_files) {
        say(app, COLOUR_WARNING, "Files are turned off");
    }
    return !app->options.no_files;
}

void footer_clear(struct app *app)
{
    app->footer.message[0] = '\0';
}

void footer_pass_time(struct app *app, double elapsed)
{
    app->footer.age += elapsed;
    if (app->footer.age > NEWS_SECONDS && app->footer.colour == COLOUR_ACCENT) {
        footer_clear(app);
    }
}

static int rows_for(struct canvas screen, const char *text)
{
    struct canvas no_rows = canvas_part(screen, (struct rect){1, 0, screen.width - 1, 0});
    return int_max(1, canvas_paragraph(no_rows, 0, PLAIN(COLOUR_PLAIN), text));
}

static const struct scene_spec *scene_of(const struct app *app)
{
    return &session_settings(app->session)->scene;
}

int footer_rows(const struct app *app, struct canvas screen)
{
    bool roomy = screen.height >= 20;
    return 1 +
           (app->options.replay ? 2 : int_min(rows_for(screen, scene_of(app)->watch), 1 + roomy));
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
static void draw_situation(struct app *app, struct canvas screen, int below, int rows)
{
    const struct scene_spec *scene = scene_of(app);
    const struct playback *playback = &app->playback;
    char line[sizeof app->footer.message];
    enum colour colour = COLOUR_WARNING;
    if (playback->state == PLAYBACK_SEEKING) {
        snprintf(line, sizeof line, "Computing up to frame %lld. Any key stops here",
                 playback->goal);
    } else if (app->replay.replay_pose) {
        snprintf(line, sizeof line, "This release computes differently; showing what was recorded");
    } else if (app->game_mode.on) {
        colour = COLOUR_ACCENT;
        snprintf(line, sizeof line, "%s", app->game_mode.game.message);
    } else if (act_step_risk(app, line, sizeof line) == STEP_SAFE) {
        bool waiting = playback->state == PLAYBACK_READY;
        if (!waiting && playback->state != PLAYBACK_PAUSED) {
            draw_rows(screen, below, rows, COLOUR_PLAIN,
                      *scene->watch ? scene->watch : scene->title);
            return;
        }
        colour = COLOUR_ACCENT;
        snprintf(line, sizeof line, "%s",
                 !waiting              ? "Paused: p goes on, and . and , step a frame"
                 : act_is_a_throw(app) ? "Press Enter to throw"
                                       : "Press Enter to start");
    }
    footer_draw_text(screen, below, colour, line);
}

/* What must stay in sight while something covers the panel. Returns the column where it starts. */
static int draw_panel_digest(const struct app *app, struct canvas line)
{
    char digest[64];
    snprintf(digest, sizeof digest, "%s%s t %.3f s", app->recording.recorder ? " REC" : "",
             app->playback.achieved > 0 ? " slowed" : "", replay_shown_world(app)->clock.time);
    int start = line.width - 1 - (int)strlen(digest);
    canvas_text(line, start, 0, PLAIN(COLOUR_PLAIN), digest);
    return start;
}

void footer_draw(struct app *app, struct canvas screen, bool panel_hidden)
{
    int below = screen.height - 1;
    int rows = footer_rows(app, screen) - 1;
    struct canvas keys = canvas_part(screen, (struct rect){0, below, screen.width, 1});
    if (app->options.replay) {
        replay_draw_bar(app, screen, --below);
        rows--;
    }
    if (app->footer.message[0]) {
        footer_draw_text(screen, below, app->footer.colour, app->footer.message);
    } else {
        draw_situation(app, screen, below, rows);
    }

    const char *name = app->game_mode.on     ? "game"
                       : app->options.replay ? "replay"
                                             : session_settings(app->session)->name;
    int end = panel_hidden && screen.width >= 50 ? draw_panel_digest(app, keys) : keys.width;
    int start = canvas_printf(keys, 0, 0, REVERSED(COLOUR_ACCENT), " %.12s ", name);
    bindings_draw_hints(app, canvas_part(keys, (struct rect){start, 0, end - start, 1}));
}
