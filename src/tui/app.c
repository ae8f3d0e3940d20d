#include "tui/app.h"

#include <stdlib.h>

#include "tui/keys/bindings.h"

/* Files and the link come last, so that a mistyped option leaves nothing behind. */
static enum status take_options(struct app *app, const struct app_options *options,
                                struct error *error)
{
    if (options->game) {
        command_game(app);
    }
    for (int i = 0; i < MAX_BREAKPOINTS && options->breaks[i]; i++) {
        TRY(playback_add_breakpoint(&app->playback, options->breaks[i], error));
    }
    if (options->measured) {
        TRY(plots_overlay(&app->plots, options->measured, error));
    }
    if (options->plots) {
        app->plots.shown = true;
        TRY(plots_choose(&app->plots, options->plots, error));
    }
    if (options->link_name) {
        TRY(link_open(options->link_name, &app->link, error));
    }
    if (options->record_path) {
        TRY(live_recording_start(&app->recording, app->session, options->record_path,
                                 options->force, error));
    }
    return STATUS_OK;
}

static void begin(struct app *app, const struct app_options *options)
{
    if (options->glyphs == GLYPHS_FINE && !options->has_fine_glyphs) {
        app->options.glyphs = GLYPHS_ASCII;
        command_glyphs(app); /* which says what it lacks */
    }
    if (app->replay.recording) {
        playback_check_replay(&app->playback);
        playback_seek(&app->playback, 0);
        if (!options->paused) {
            playback_play(&app->playback);
        }
    } else if (options->paused) {
        playback_pause(&app->playback);
    }
    link_serve(app->link, &app->playback);
}

enum status app_create(const struct scenario *scenario, const struct app_options *options,
                       struct app **app, struct error *error)
{
    struct app *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->options = *options;
    made->recording.notice = &made->notice;
    made->replay.recording = options->replay;
    enum status status = app_open(made, scenario, error);
    if (status == STATUS_OK) {
        status = take_options(made, options, error);
    }
    if (status != STATUS_OK) {
        app_destroy(made);
        return status;
    }
    begin(made, options);
    *app = made;
    return STATUS_OK;
}

void app_destroy(struct app *app)
{
    if (!app) {
        return;
    }
    app_close(app);
    link_close(app->link);
    world_destroy(app->replay.posed);
    buffer_free(&app->notice.summary);
    free(app);
}

static void escape(struct app *app, bool again)
{
    if (app->dialog != DIALOG_NONE) {
        app->dialog = DIALOG_NONE;
    } else if (app->inspecting) {
        command_inspect(app);
    } else if (app->plots.shown) {
        app->plots.shown = false;
    } else if (app->in_game) {
        command_game(app);
    } else if (again) {
        app->quit = true;
    } else {
        app->escaped = true;
        say(&app->notice, COLOUR_ACCENT, "Esc again quits");
    }
}

static void take_click(struct app *app, struct input click)
{
    if (rect_holds(app->replay.bar, click.column, click.row)) {
        playback_seek(&app->playback, replay_frame_at(&app->replay, click));
    }
    if (!rect_holds(app->view_rect, click.column, click.row)) {
        return;
    }
    struct selection picked =
        view_pick(&app->view, playback_shown_world(&app->playback), click.column, click.row);
    vec2 point;
    if (picked.body < 0 || !view_cell_to_world(&app->view, click.column, click.row, &point)) {
        say(&app->notice, COLOUR_ACCENT, "Click on a body to %s it",
            app->inspecting ? "inspect" : "kick");
    } else if (app->inspecting) {
        app->looks.selected = picked;
    } else if (bindings_allow(app, LAB_ONLY)) {
        app->looks.selected = (struct selection){picked.body, -1};
        command_kick_at(app, point);
    }
}

static void type_answer(struct app *app, int key)
{
    if (key == INPUT_ENTER) {
        struct line_edit typed = app->prompt.line;
        const char *text = text_unquote(text_trim(typed.text));
        if (!*text || succeeded(&app->notice, app->accept(app, text, &app->notice.error))) {
            app->accept = NULL;
        }
    } else if (key == INPUT_ESCAPE) {
        app->accept = NULL;
    } else {
        line_edit_key(&app->prompt.line, key);
    }
}

/* Returns how many of the presses it has served. */
static int press(struct app *app, struct input input, int presses)
{
    bool escaped = app->escaped;
    app->escaped = false;
    notice_clear(&app->notice);
    if (app->accept) {
        type_answer(app, input.key);
    } else if (command_in_dialog(app, input)) {
        return 1;
    } else if (input.key == INPUT_ESCAPE) {
        escape(app, escaped);
    } else if (input.key == INPUT_CLICK) {
        take_click(app, input);
    } else if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN) {
        command_zoom(app, input.key == INPUT_WHEEL_UP ? 1 : -1);
    } else {
        return bindings_run(app, input.key, presses);
    }
    return 1;
}

void app_input(struct app *app, struct input input, int presses)
{
    if (input.key == INPUT_NONE || input.key == INPUT_RECEIPT) {
        return;
    }
    app->changed = true;
    if (input.key == INPUT_LIGHT_BACKGROUND || input.key == INPUT_DARK_BACKGROUND) {
        if (!app->options.background_chosen) {
            app->options.light_background = input.key == INPUT_LIGHT_BACKGROUND;
        }
        return;
    }
    if (input.key == INPUT_RESIZE || input.key == INPUT_REDRAW || input.key == INPUT_PASTE_END) {
        return;
    }
    /* Pasted text goes only into a line that is being typed, and cannot end it. */
    if (input.pasted && !app->accept &&
        !(app->dialog == DIALOG_EDITOR && app->editor.mode != EDITOR_BROWSING)) {
        say(&app->notice, COLOUR_WARNING, "Pasted text is ignored, unless a prompt asks for it");
        return;
    }
    if (input.pasted &&
        (input.key < ' ' || input.key == INPUT_BACKSPACE || input.key >= INPUT_UP)) {
        return;
    }
    if (app->playback.state == PLAYBACK_SEEKING) {
        playback_pause(&app->playback);
        presses -= input.key == INPUT_ESCAPE || input.key == 'p';
    }
    while (presses > 0 && !app->quit) {
        presses -= press(app, input, presses);
    }
}

static bool map_is_working(const struct app *app)
{
    return app->dialog == DIALOG_MAP && map_has_work(&app->map);
}

enum app_demand app_demand(const struct app *app)
{
    bool hidden =
        app->dialog == DIALOG_HELP || app->dialog == DIALOG_SCENES || app->dialog == DIALOG_MAP;
    if (map_is_working(app) || app->playback.state == PLAYBACK_SEEKING) {
        return APP_COMPUTING;
    }
    if (app->playback.state == PLAYBACK_PLAYING && !hidden) {
        return APP_PLAYING;
    }
    return app->link ? APP_LISTENING : APP_IDLE;
}

/* Scores it in the game, and otherwise says how it went. */
static void report_throw(struct app *app)
{
    const struct world *world = app_world(app);
    if (app->in_game) {
        game_mode_judge(app);
        notice_clear(&app->notice);
    } else if (act_is_a_throw(&app->playback) && world->bottles[0].flight.touched) {
        char advice[ADVICE_SIZE];
        bool upright = world->bottles[0].flight.phase == PHASE_UPRIGHT;
        coach_explain(world, &world->bottles[0], advice);
        say(&app->notice, upright ? COLOUR_GOOD : COLOUR_WARNING, "%s", advice);
    } else {
        say(&app->notice, COLOUR_GOOD, "Done. Enter starts it again, and p twice lets it run on");
    }
}

void app_pass_time(struct app *app, double elapsed, double budget)
{
    if (map_is_working(app)) {
        map_work(&app->map, &app->notice, budget);
        app->changed = true;
    } else if (app_demand(app) >= APP_PLAYING) {
        notice_pass_time(&app->notice, elapsed);
        playback_pass_time(&app->playback, elapsed, budget);
        if (app->playback.throw_ended) {
            report_throw(app);
        }
    }
    live_recording_pass_time(&app->recording, elapsed);
    link_serve(app->link, &app->playback);
}
