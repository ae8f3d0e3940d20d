/* What goes where on the screen. From the left: the scene, a tool (the editor, the inspector or the
 * plots) and the panel. On a narrow screen a tool takes the panel's place. */

#include "draw/panel.h"
#include "tui/app.h"
#include "tui/keys/bindings.h"

static int rows_for(struct canvas screen, const char *text)
{
    struct canvas no_rows = canvas_part(screen, (struct rect){1, 0, screen.width - 1, 0});
    return int_max(1, canvas_paragraph(no_rows, 0, PLAIN(COLOUR_PLAIN), text));
}

/* The rows to keep free at the foot of a screen. A long message covers more for a while. */
static int footer_rows(const struct playback *playback, struct canvas screen)
{
    bool roomy = screen.height >= 20;
    int watch_rows = rows_for(screen, session_settings(playback->session)->scene.watch);
    return 1 + (playback->replay->recording ? 2 : int_min(watch_rows, 1 + roomy));
}

/* Writes the text so that it ends just above row `below`. A long one covers some of the picture. */
static void footer_draw_text(struct canvas screen, int below, enum colour colour, const char *text)
{
    int rows = int_min(rows_for(screen, text), screen.height / 2);
    canvas_clear(canvas_part(screen, (struct rect){0, below - rows, screen.width, rows}));
    canvas_paragraph(canvas_part(screen, (struct rect){1, below - rows, screen.width - 1, rows}), 0,
                     PLAIN(colour), text);
}

/* The most pressing thing that is true now. With nothing to tell, it says what to watch. */
static void draw_message(struct app *app, struct canvas screen)
{
    const struct playback *playback = &app->playback;
    const struct scene_spec *scene = &session_settings(app->session)->scene;
    char warning[NOTICE_SIZE / 2];
    enum step_risk risk = act_step_risk(playback, warning, sizeof warning);
    bool waiting = playback->state == PLAYBACK_READY, paused = playback->state == PLAYBACK_PAUSED;
    int below = screen.height - 1;
    if (app->replay.recording) {
        replay_draw_bar(&app->replay, playback_frame(playback), screen, --below);
    }
    struct notice line = {0};
    if (app->notice.message[0]) {
        line = app->notice;
    } else if (playback->state == PLAYBACK_SEEKING) {
        say(&line, COLOUR_WARNING, "Computing up to frame %lld. Any key stops here",
            playback->goal);
    } else if (app->replay.posed) {
        say(&line, COLOUR_WARNING, "This release computes differently; showing what was recorded");
    } else if (app->in_game) {
        say(&line, COLOUR_ACCENT, "%s", app->game.message);
    } else if (risk != STEP_SAFE && !(risk == STEP_TINY && paused)) {
        say(&line, COLOUR_WARNING, "%s%s", warning,
            risk == STEP_TINY && waiting ? ". Enter starts" : "");
    } else if (paused) {
        say(&line, COLOUR_ACCENT, "Paused: p goes on, and . and , step a frame");
    } else if (waiting) {
        say(&line, COLOUR_ACCENT,
            "Press Enter to %s.   Tab other scenes   G the game   e edit   v plots",
            act_is_a_throw(playback) ? "throw" : "start");
    } else {
        int top = screen.height - footer_rows(playback, screen);
        canvas_paragraph(canvas_part(screen, (struct rect){1, top, screen.width - 1, below - top}),
                         0, PLAIN(COLOUR_PLAIN), *scene->watch ? scene->watch : scene->title);
        return;
    }
    footer_draw_text(screen, below, line.colour, line.message);
}

/* Why the last answer was refused takes the place of the help. */
static void footer_draw_prompt(const struct prompt *prompt, const struct notice *notice,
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

enum {
    LEAST_WIDTH = 30,
    LEAST_HEIGHT = 8,
    NARROWEST_VIEW = 30,
    GRAPHS_FROM_ROWS = 29, /* for a picture and graphs under it */
    WIDE_PANEL_FROM = 110, /* columns */
    VIEW_BESIDE_TOOL = 44, /* columns that the scene keeps before the panel joins a tool */
};

static struct panel_info info_of(const struct app *app)
{
    const struct scenario *settings = session_settings(app->session);
    return (struct panel_info){
        .scene = app->replay.recording ? "replay" : settings->name,
        .detailed = app->detailed_panel,
        .body = app->looks.selected.body,
        .frame = playback_frame(&app->playback),
        .speed = playback_pace(&app->playback),
        .achieved = app->playback.achieved,
        .paused = app->playback.state == PLAYBACK_PAUSED,
        .recording = app->recording.recorder ? recorder_path(app->recording.recorder) : NULL,
        .next = settings->world.bottles,
        .comparisons = session_comparisons(app->session),
    };
}

/* Under the picture of a throw: its numbers, and graphs in any rows that the picture can spare.
 * Returns the rows that are left for the picture. */
static int draw_under(const struct app *app, const struct panel_info *info, struct canvas canvas,
                      int picture_width)
{
    int rows = canvas.height - STRIP_ROWS;
    int graphs = app->plots.shown || rows < GRAPHS_FROM_ROWS
                     ? 0
                     : int_clamp(rows - picture_width / 4, rows / 5 + 1, rows / 3);
    struct canvas strip = canvas_part(canvas, (struct rect){0, rows, canvas.width, STRIP_ROWS});
    if (app->in_game) {
        scoreboard_draw(strip, &app->game);
    } else {
        strip_draw(strip, app_world(app), info);
    }
    if (graphs > 0) {
        plots_draw(&app->plots, &app->playback,
                   canvas_part(canvas, (struct rect){0, rows - graphs, canvas.width, graphs}));
    }
    return rows - graphs;
}

static bool has_strip(const struct app *app)
{
    const struct world *world = app_world(app);
    return app->in_game ||
           (is_lone_free_bottle(world) && world->table && !app->detailed_panel &&
            !app->replay.posed && comparisons_count(session_comparisons(app->session)) == 0);
}

static int tool_width(const struct app *app, int screen_width)
{
    if (app->dialog == DIALOG_EDITOR) {
        return int_clamp(screen_width * 2 / 5, EDITOR_WIDTH, 2 * EDITOR_WIDTH);
    }
    if (app->inspecting) {
        return INSPECTOR_WIDTH + 2;
    }
    return app->plots.shown ? int_clamp((screen_width - PANEL_WIDTH) * 2 / 5, 38, 100) : 0;
}

static void draw_tool(struct app *app, struct canvas screen, struct canvas tool)
{
    if (app->dialog == DIALOG_EDITOR) {
        editor_draw(&app->editor, screen, tool);
    } else if (app->inspecting) {
        inspector_draw(canvas_box(tool, "Inspector", PLAIN(COLOUR_FAINT)),
                       playback_shown_world(&app->playback), app->looks.selected);
    } else {
        plots_draw(&app->plots, &app->playback,
                   canvas_part(tool, (struct rect){1, 0, tool.width - 1, tool.height}));
    }
}

static void draw_main(struct app *app, struct canvas screen)
{
    int height = screen.height - footer_rows(&app->playback, screen);
    int tool = int_min(tool_width(app, screen.width), screen.width);
    bool strip = has_strip(app);
    int wished = screen.width - tool >= WIDE_PANEL_FROM ? PANEL_WIDTH * 4 / 3 : PANEL_WIDTH;
    int panel =
        !strip && screen.width - tool - wished >= (tool > 0 ? VIEW_BESIDE_TOOL : NARROWEST_VIEW)
            ? wished
            : 0;
    int view = screen.width - tool - panel;

    struct panel_info info = info_of(app);
    link_describe(app->link, &info);
    if (strip) {
        height = draw_under(app, &info,
                            canvas_part(screen, (struct rect){0, 0, screen.width, height}), view);
    }
    app->panel_in_sight = panel > 0 || (strip && tool == 0);
    app->view_rect = (struct rect){0, 0, view, height};
    struct canvas scene = canvas_part(screen, app->view_rect);
    view_draw(&app->view, playback_shown_world(&app->playback), &app->looks, scene);
    for (int i = 0; app->replay.posed && i < COUNT_OF(app->view.shots); i++) {
        replay_draw_water(&app->replay, &app->view.shots[i]);
    }
    if (panel == 0) {
        corner_draw(scene, &info);
    }
    if (tool > 0) {
        draw_tool(app, screen, canvas_part(screen, (struct rect){view, 0, tool, height}));
    }
    struct canvas side = canvas_part(screen, (struct rect){view + tool, 0, panel, height});
    if (panel > 0 && app->replay.posed) {
        replay_draw_row(&app->replay, side);
    } else if (panel > 0) {
        struct canvas spare = panel_draw(side, app_world(app), &info);
        if (!app->plots.shown && spare.height >= SHORTEST_CHART) {
            plots_draw(&app->plots, &app->playback, spare);
        }
    }
    draw_message(app, screen);
    bindings_draw_hints(app,
                        canvas_part(screen, (struct rect){0, screen.height - 1, screen.width, 1}));
}

void app_draw(struct app *app, struct canvas canvas)
{
    app->changed = app->playback.changed = app->notice.changed = false;
    app->view_rect = app->replay.bar = (struct rect){0};
    canvas.glyphs = app->options.glyphs;
    canvas_clear(canvas);
    if (canvas.width < LEAST_WIDTH || canvas.height < LEAST_HEIGHT) {
        char advice[64];
        snprintf(advice, sizeof advice, "too small: needs %dx%d; q quits", LEAST_WIDTH,
                 LEAST_HEIGHT);
        canvas_paragraph(canvas, 0, PLAIN(COLOUR_WARNING), advice);
        return;
    }
    draw_main(app, canvas);
    if (app->dialog == DIALOG_HELP) {
        bindings_draw_help(&app->menu, canvas);
    } else if (app->dialog == DIALOG_SCENES) {
        picker_draw(&app->menu, canvas);
    } else if (app->dialog == DIALOG_PLOTS) {
        plot_menu_draw(&app->menu, &app->plots, canvas, app->view_rect);
    } else if (app->dialog == DIALOG_MAP) {
        map_draw(&app->map, canvas);
        if (app->notice.message[0]) {
            footer_draw_text(canvas, canvas.height - 1, app->notice.colour, app->notice.message);
        }
    }
    if (app->accept) {
        footer_draw_prompt(&app->prompt, &app->notice, canvas);
    }
}
