#include "tui/app_state.h"

#include "scenario/warnings.h"

/* The picture knows nothing of scenarios, so each has its own names for these, in one order. */
#define SAME(a, b) _Static_assert((int)(a) == (int)(b), #a " is " #b)
SAME(SCENE_CAMERA_FOLLOW, CAMERA_FOLLOW);
SAME(SCENE_CAMERA_WHOLE, CAMERA_SCENE);
SAME(SCENE_TRAIL_PATH, TRAIL_PATH);
SAME(SCENE_TRAIL_STROBE, TRAIL_STROBE);
SAME(SCENE_TRAIL_NONE, TRAIL_NONE);
SAME(SCENE_ARROW_VELOCITY, ARROW_VELOCITY);
SAME(SCENE_ARROW_FORCES, ARROW_FORCES);
SAME(SCENE_ARROW_RIM, ARROW_RIM);

static void take_looks(struct app *app, const struct scene_spec *scene)
{
    app->looks = (struct view_options){
        .camera = (enum camera_mode)scene->camera,
        .trail = (enum trail_mode)scene->trail,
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
    TRY(session_create(scenario, app->session_options, &session, error));
    app_close(app);
    app->replay.session = app->session = session;
    app->playback = (struct playback){
        .session = session,
        .trails = &app->view.trails,
        .replay = &app->replay,
        .recording = &app->recording,
        .notice = &app->notice,
        .on_setting = map_note_setting,
        .context = &app->map,
        .speed = session_settings(session)->scene.speed,
    };
    app->editor = (struct editor){.playback = &app->playback};
    app->game_mode.on = false;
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
