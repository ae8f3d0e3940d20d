#include "tui/acts.h"

#include "physics/step_size.h"
#include "text/number.h"
#include "tui/state.h"

static const double WARNING_SHARE = 0.8; /* of the stable step */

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
    view_reset(app->view);
}

enum status act_open(struct app *app, const struct scenario *scenario, struct error *error)
{
    struct session *session;
    enum status status = session_create(scenario, app->options.session, &session, error);
    if (status != STATUS_OK) {
        return status;
    }
    act_close(app);
    app->session = session;
    take_looks(app, &scenario->scene);
    playback_open(app);
    plots_open(app);
    return STATUS_OK;
}

void act_close(struct app *app)
{
    if (app->session) {
        live_recording_stop(app);
        plots_close(app);
        map_forget(app);
        session_destroy(app->session);
    }
    app->session = NULL;
    app->game_mode.on = false;
    app->editor = (struct editor){0};
}

bool act_open_source(struct app *app, const char *source)
{
    struct scenario scenario;
    if (!succeeded(app, scenario_open(&scenario, source, &app->error))) {
        return false;
    }
    bool opened = succeeded(app, act_open(app, &scenario, &app->error));
    scenario_free(&scenario);
    return opened;
}

static bool acted(struct app *app, enum status status)
{
    if (!succeeded(app, status)) {
        return false;
    }
    playback_note_act(app);
    live_recording_flush(app);
    return true;
}

bool act_reset(struct app *app)
{
    if (!acted(app, session_reset(app->session, &app->error))) {
        return false;
    }
    view_reset(app->view);
    playback_await_start(app);
    return true;
}

bool act_throw(struct app *app)
{
    const struct clock *clock = &app_world(app)->clock;
    bool at_start = clock->frame == 0 && clock->step == 0 && !session_has_pending(app->session);
    if (!at_start && !act_reset(app)) {
        return false;
    }
    playback_play(app);
    return true;
}

bool act_kick(struct app *app, const struct kick *kick)
{
    if (!acted(app, session_kick(app->session, kick, &app->error))) {
        return false;
    }
    if (app->playback.state != PLAYBACK_PAUSED) {
        playback_play(app);
    }
    return true;
}

bool act_set(struct app *app, const char *name, const char *value)
{
    char warning[sizeof app->error.message];
    bool was_unstable = act_step_risk(app, warning, sizeof warning) == STEP_UNSTABLE;
    if (!acted(app, session_set(app->session, name, value, &app->error))) {
        return false;
    }
    map_note_setting(app, name);
    if (session_is_fresh(app->session)) {
        view_reset(app->view);
    }
    if (!was_unstable && act_step_risk(app, warning, sizeof warning) == STEP_UNSTABLE) {
        playback_pause(app);
        say(app, COLOUR_WARNING, "%s. Paused: p runs it all the same", warning);
    }
    return true;
}

bool act_set_number(struct app *app, const char *name, double value)
{
    char text[NUMBER_SIZE];
    return act_number(app, name) == value ||
           act_set(app, name, is_auto(value) ? "auto" : number_format(text, value));
}

double act_number(const struct app *app, const char *name)
{
    const struct scenario *settings = session_settings(app->session);
    struct parameter parameter;
    struct error ignored;
    if (parameter_find(settings, name, &parameter, &ignored) != STATUS_OK) {
        return NAN;
    }
    return parameter_number(settings, parameter);
}

void act_announce(struct app *app, const char *name)
{
    const struct scenario *settings = session_settings(app->session);
    struct parameter parameter;
    if (app->footer.message[0] ||
        parameter_find(settings, name, &parameter, &app->error) != STATUS_OK) {
        return; /* a warning matters more */
    }
    char value[VALUE_SIZE], warning[sizeof app->error.message];
    if (act_step_risk(app, warning, sizeof warning) != STEP_SAFE) {
        say(app, COLOUR_WARNING, "%s = %s\n%s", name, editor_show_value(settings, parameter, value),
            warning);
        return;
    }
    bool waits = !parameter.key->live && session_has_pending(app->session);
    say(app, COLOUR_ACCENT, "%s = %s%s", name, editor_show_value(settings, parameter, value),
        waits ? ", from the next throw or reset" : "");
}

bool act_is_a_throw(const struct app *app)
{
    return session_awaits_verdict(app->session) && session_settings(app->session)->scene.wait;
}

enum step_risk act_step_risk(const struct app *app, char *warning, size_t size)
{
    const struct world *world = app_world(app);
    if (is_auto(world->spec.dt)) {
        return STEP_SAFE;
    }
    double step = 1 / world->spec.fps / step_size_count(world->spec.fps, world->spec.dt);
    double stable = world_stable_step(world);
    if (!(step > WARNING_SHARE * stable)) {
        return STEP_SAFE;
    }
    snprintf(warning, size, "The step, %.4g ms, is %s the stable step, %.4g ms", 1000 * step,
             step > stable ? "over" : "close to", 1000 * stable);
    return step > stable ? STEP_UNSTABLE : STEP_NEAR_LIMIT;
}
