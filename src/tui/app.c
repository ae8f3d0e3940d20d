#include "tui/app.h"

#include <stdlib.h>

#include "tui/acts.h"
#include "tui/keys/bindings.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

/* Files and the link come last, so that a mistyped option leaves nothing behind. */
static enum status take_options(struct app *app, struct error *error)
{
    const struct app_options *options = &app->options;
    enum status status = STATUS_OK;
    if (options->game) {
        command_game(app, 0);
    }
    for (int i = 0; status == STATUS_OK && i < MAX_BREAKPOINTS && options->breaks[i]; i++) {
        status = playback_add_breakpoint(app, options->breaks[i], error);
    }
    if (status == STATUS_OK && options->measured) {
        status = plots_overlay(app, options->measured, error);
    }
    if (status == STATUS_OK && options->plots) {
        app->plots.shown = true;
        status = plots_choose(app, options->plots, error);
    }
    if (status == STATUS_OK && options->link_name) {
        status = link_open(options->link_name, &app->coupling.link, error);
    }
    if (status == STATUS_OK && options->record_path) {
        status = live_recording_start(app, options->record_path, options->force, error);
    }
    return status;
}

static void begin(struct app *app)
{
    if (app->options.glyphs == GLYPHS_FINE) {
        command_glyphs(app, 0);
    }
    if (app->options.replay) {
        replay_check(app);
        playback_seek(app, 0);
        if (!app->options.paused) {
            replay_play(app);
        }
    } else if (app->options.paused) {
        playback_pause(app);
    }
    coupling_poll(app);
}

enum status app_create(const struct scenario *scenario, const struct app_options *options,
                       struct app **app, struct error *error)
{
    struct app *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->options = *options;
    made->light_background = options->light_background;
    enum status status = view_create(&made->view, error);
    if (status == STATUS_OK) {
        status = act_open(made, scenario, error);
    }
    if (status == STATUS_OK) {
        status = take_options(made, error);
    }
    if (status != STATUS_OK) {
        app_destroy(made);
        return status;
    }
    begin(made);
    *app = made;
    return STATUS_OK;
}

void app_destroy(struct app *app)
{
    if (!app) {
        return;
    }
    act_close(app);
    link_close(app->coupling.link);
    if (app->replay.replay_pose) {
        world_destroy(app->replay.replay_pose);
    }
    if (app->view) {
        view_destroy(app->view);
    }
    free(app->picker.scenes);
    buffer_free(&app->summary);
    free(app);
}

enum status app_finish(struct app *app, struct buffer *summary, struct error *error)
{
    live_recording_stop(app);
    buffer_add(summary, buffer_text(&app->summary));
    if (app->recording.failed) {
        return FAIL(error, STATUS_FAILED, "a recording stopped early: %s",
                    app->recording.failure.message);
    }
    return STATUS_OK;
}

void command_quit(struct app *app, int amount)
{
    (void)amount;
    app->quit = true;
}

static void escape(struct app *app, bool again)
{
    if (app->dialog) {
        app->dialog = NULL;
    } else if (app->inspecting) {
        command_inspect(app, 0);
    } else if (app->plots.shown) {
        app->plots.shown = false;
    } else if (app->game_mode.on) {
        command_game(app, 0);
    } else if (again) {
        app->quit = true;
    } else {
        app->escaped = true;
        say(app, COLOUR_ACCENT, "Esc again quits");
    }
}

/* Returns how many of the presses it has served. */
static int press(struct app *app, struct input input, int presses)
{
    bool escaped = app->escaped;
    app->escaped = false;
    footer_clear(app);
    if (app->prompt.accept) {
        prompt_input(app, input);
    } else if (app->dialog && app->dialog->input(app, input)) {
        return 1;
    } else if (input.key == INPUT_ESCAPE) {
        escape(app, escaped);
    } else if (input.key == INPUT_CLICK) {
        command_click(app, input);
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
            app->light_background = input.key == INPUT_LIGHT_BACKGROUND;
        }
        return;
    }
    if (input.key == INPUT_RESIZE || input.key == INPUT_REDRAW) {
        return;
    }
    if (app->playback.state == PLAYBACK_SEEKING) {
        playback_pause(app);
        presses -= input.key == INPUT_ESCAPE || input.key == 'p';
    }
    while (presses > 0 && !app->quit) {
        presses -= press(app, input, presses);
    }
}

enum app_demand app_demand(const struct app *app)
{
    bool hidden = app->dialog && app->dialog->hides_scene;
    if (map_is_working(app) || app->playback.state == PLAYBACK_SEEKING) {
        return APP_COMPUTING;
    }
    if (app->playback.state == PLAYBACK_PLAYING && !hidden) {
        return APP_PLAYING;
    }
    return app->coupling.link ? APP_LISTENING : APP_IDLE;
}

void app_pass_time(struct app *app, double elapsed, double budget)
{
    if (map_is_working(app)) {
        map_work(app, budget);
    } else if (app_demand(app) >= APP_PLAYING) {
        footer_pass_time(app, elapsed);
        playback_pass_time(app, elapsed, budget);
    }
    live_recording_pass_time(app, elapsed);
    coupling_poll(app);
}

bool app_has_changed(const struct app *app)
{
    return app->changed;
}

bool app_has_light_background(const struct app *app)
{
    return app->light_background;
}

bool app_has_quit(const struct app *app)
{
    return app->quit;
}

const struct session *app_session(const struct app *app)
{
    return app->session;
}
