#include "tui/app_state.h"

#include "scenario/warnings.h"

static void take_looks(struct app *app, const struct scene_spec *scene)
{
    app->looks = (struct view_options){
        .camera = scene->camera,
        .trail = scene->trail,
        .shading = app->looks.shading,
        .arrows = (unsigned)scene->arrows,
        .selected = {session_focus(app->session), -1},
    };
    trails_reset(&app->view.trails);
}

static void show_warnings(struct app *app, const struct scenario *scenario)
{
    struct buffer lines = {0};
    scenario_warnings(scenario, &lines);
    if (lines.length > 0) {
        say(&app->notice, COLOUR_WARNING, "%.*s", (int)lines.length - 1, buffer_text(&lines));
    }
    buffer_free(&lines);
}

enum status app_open(struct app *app, const struct scenario *scenario, struct error *error)
{
    struct session *session;
    TRY(session_create(scenario, app->options.session, &session, error));
    app_close(app);
    app->replay.session = app->session = session;
    app->playback = (struct playback){
        .session = session,
        .trails = &app->view.trails,
        .replay = &app->replay,
        .recording = &app->recording,
        .notice = &app->notice,
        .speed = session_settings(session)->scene.speed,
    };
    app->editor = (struct editor){.playback = &app->playback};
    app->in_game = false;
    take_looks(app, &scenario->scene);
    playback_await_start(&app->playback);
    plots_open(&app->plots, session, &app->notice);
    show_warnings(app, scenario);
    return STATUS_OK;
}

enum status app_open_source(struct app *app, const char *source, struct error *error)
{
    struct scenario scenario;
    TRY(scenario_open(&scenario, source, error));
    enum status status = app_open(app, &scenario, error);
    scenario_free(&scenario);
    return status;
}

void app_close(struct app *app)
{
    if (app->session) {
        live_recording_stop(&app->recording);
        plots_close(&app->plots);
        map_forget(&app->map);
        session_destroy(app->session);
    }
}

void app_ask(struct app *app, const char *label, const char *help, const char *offer,
             prompt_accept *accept)
{
    app->accept = accept;
    app->prompt = (struct prompt){.label = label, .help = help};
    line_edit_offer(&app->prompt.line, offer);
}
