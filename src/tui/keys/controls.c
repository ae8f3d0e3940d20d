/* The keys that run the experiment and set its parameters. */
#include "tui/app_state.h"
#include "tui/keys/bindings.h"

static const double TILT_STEP = 5;    /* degrees */
static const double GRAVITY_STEP = 1; /* m/s^2 */
static const int REPLAY_STRIDE = 10;  /* frames */

/* What one aiming key changes in a bottle, in the cannon's shot, and in any other body. */
static const struct aim_control {
    const char *bottle_section, *bottle_key;
    double bottle_step;
    const char *shot_key;
    double shot_step;
    const char *body_key;
    double body_step;
} AIM_CONTROLS[GAME_CONTROLS] = {
    [GAME_SPIN] = {"throw", "spin", 0.5, "elevation", DEGREE, "spin", 0.5},
    [GAME_POWER] = {"throw", "up", 0.1, "speed", 1, "speed", 0.5},
    [GAME_FILL] = {"water", "fill", 0.05, "azimuth", DEGREE, NULL, 0},
};

void command_throw(struct app *app)
{
    if (app->replay.recording) {
        playback_play(&app->playback);
    } else if (app->in_game) {
        game_mode_throw(app);
    } else {
        act_throw(&app->playback);
    }
}

void command_reset(struct app *app)
{
    if (app->replay.recording) {
        playback_seek(&app->playback, 0);
    } else if (app->in_game) {
        game_mode_take_bottle(app);
    } else {
        act_reset(&app->playback);
    }
}

/* A change of gravity is meant to be watched, even once the bottle has come to rest. */
static void wake(struct app *app)
{
    if (app->playback.state == PLAYBACK_ENDED) {
        playback_play(&app->playback);
    }
}

void command_tilt(struct app *app, int amount)
{
    if (app->replay.recording) {
        command_frames(app, amount * REPLAY_STRIDE);
        return;
    }
    wake(app);
    act_add(&app->playback, "world.tilt", amount * TILT_STEP * DEGREE);
}

void command_gravity(struct app *app, int amount)
{
    wake(app);
    act_add(&app->playback, "world.gravity", amount * GRAVITY_STEP);
}

void command_normal_gravity(struct app *app)
{
    wake(app);
    if (act_set_number(&app->playback, "world.tilt", 0) &&
        act_set_number(&app->playback, "world.gravity",
                       session_scenario(app->session)->world.gravity)) {
        act_announce(&app->playback, "world.gravity");
    }
}

void command_integrator(struct app *app, int amount)
{
    act_cycle(&app->playback, "world.integrator", amount);
}

/* The chosen body if it is a bottle, else the first bottle. */
static char *bottle_parameter(const struct app *app, const char *section, const char *key,
                              char name[PARAMETER_NAME_SIZE])
{
    const struct world *world = app_world(app);
    int body = app->looks.selected.body;
    if (body > 0 && body < world->bottle_count) {
        snprintf(name, PARAMETER_NAME_SIZE, "%s.%s.%s", section, world->bodies[body].name, key);
    } else {
        snprintf(name, PARAMETER_NAME_SIZE, "%s.%s", section, key);
    }
    return name;
}

static bool has_bottle(struct app *app)
{
    if (app_world(app)->bottle_count == 0) {
        say(&app->notice, COLOUR_WARNING, "This scene has no bottle");
    }
    return app_world(app)->bottle_count > 0;
}

void command_contents(struct app *app, int amount)
{
    char name[PARAMETER_NAME_SIZE];
    if (has_bottle(app) && (session_is_fresh(app->session) || act_reset(&app->playback))) {
        act_cycle(&app->playback, bottle_parameter(app, "water", "model", name), amount);
    }
}

static void aim(struct app *app, enum game_control which, int amount)
{
    const struct aim_control *control = &AIM_CONTROLS[which];
    const struct world *world = app_world(app);
    const char *shot = session_settings(app->session)->aim.body;
    int body = app->looks.selected.body;
    char name[PARAMETER_NAME_SIZE];
    if (app->in_game) {
        game_mode_adjust(app, which, amount);
        return;
    }
    if (*shot) {
        snprintf(name, sizeof name, "body.%s.%s", shot, control->shot_key);
        act_add(&app->playback, name, amount * control->shot_step);
    } else if (body >= world->bottle_count && body < world->body_count && control->body_key) {
        snprintf(name, sizeof name, "body.%s.%s", world->bodies[body].name, control->body_key);
        act_add(&app->playback, name, amount * control->body_step);
    } else if (has_bottle(app)) {
        act_add(&app->playback,
                bottle_parameter(app, control->bottle_section, control->bottle_key, name),
                amount * control->bottle_step);
    }
}

void command_spin(struct app *app, int amount)
{
    aim(app, GAME_SPIN, amount);
}

void command_power(struct app *app, int amount)
{
    aim(app, GAME_POWER, amount);
}

void command_fill(struct app *app, int amount)
{
    aim(app, GAME_FILL, amount);
}

void command_solve_aim(struct app *app)
{
    if (!session_settings(app->session)->aim.body[0]) {
        say(&app->notice, COLOUR_WARNING, "Nothing here to aim at a target: try the cannon scene");
        return;
    }
    if (!act_reset(&app->playback) ||
        !succeeded(&app->notice, session_aim(app->session, &app->notice.error))) {
        return;
    }
    playback_note_act(&app->playback);
    const struct world *world = app_world(app);
    int shot = world_find_body(world, session_settings(app->session)->aim.body);
    const struct body_spec *spec = &world->spec.bodies[shot - world->bottle_count];
    say(&app->notice, COLOUR_GOOD, "Aimed: elevation %.2f deg, azimuth %.2f deg. Enter fires",
        spec->elevation / DEGREE, spec->azimuth / DEGREE);
}

void command_quit(struct app *app)
{
    app->quit = true;
}
