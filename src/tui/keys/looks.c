/* The keys that change the picture and nothing else. */
#include "tui/app_state.h"
#include "tui/keys/bindings.h"

enum {
    FARTHEST_ZOOM = 12
};

void command_camera(struct app *app, int amount)
{
    static const char *const NAMES[CAMERA_COUNT] = {"auto", "follow", "scene"};
    app->looks.camera = (enum scene_camera)int_wrap((int)app->looks.camera + amount, CAMERA_COUNT);
    app->looks.zoom = 0;
    say(&app->notice, COLOUR_ACCENT, "Camera: %s", NAMES[app->looks.camera]);
}

void command_zoom(struct app *app, int amount)
{
    app->looks.zoom = int_clamp(app->looks.zoom + amount, -FARTHEST_ZOOM, FARTHEST_ZOOM);
    say(&app->notice, COLOUR_ACCENT, "Zoom: %.0f %%", 100 * pow(2, app->looks.zoom / 2.0));
}

void command_glyphs(struct app *app)
{
    if (!app->options.has_fine_glyphs) {
        say(&app->notice, COLOUR_WARNING, "Fine glyphs need a UTF-8 locale: try LC_ALL=C.UTF-8");
        return;
    }
    app->options.glyphs = app->options.glyphs == GLYPHS_ASCII ? GLYPHS_FINE : GLYPHS_ASCII;
    say(&app->notice, COLOUR_ACCENT, "Glyphs: %s",
        app->options.glyphs == GLYPHS_ASCII ? "ASCII" : "fine");
}

void command_shading(struct app *app, int amount)
{
    static const char *const NAMES[SHADING_COUNT] = {"depth", "speed"};
    app->looks.shading = (enum shading)int_wrap((int)app->looks.shading + amount, SHADING_COUNT);
    say(&app->notice, COLOUR_ACCENT, "Water is shaded by %s", NAMES[app->looks.shading]);
}

void command_trail(struct app *app, int amount)
{
    static const char *const NAMES[TRAIL_COUNT] = {"auto", "path", "strobe", "none"};
    app->looks.trail = (enum scene_trail)int_wrap((int)app->looks.trail + amount, TRAIL_COUNT);
    say(&app->notice, COLOUR_ACCENT, "Trail: %s", NAMES[app->looks.trail]);
}

void command_arrows(struct app *app, int amount)
{
    static const char *const NAMES[] = {
        [0] = "none",
        [SCENE_ARROW_VELOCITY] = "velocity",
        [SCENE_ARROW_FORCES] = "forces",
        [SCENE_ARROW_VELOCITY | SCENE_ARROW_FORCES] = "velocity and forces",
        [SCENE_ARROW_RIM] = "a rim point's velocity and acceleration",
    };
    int arrows =
        int_wrap(int_min((int)app->looks.arrows, SCENE_ARROW_RIM) + amount, COUNT_OF(NAMES));
    app->looks.arrows = (unsigned)arrows;
    say(&app->notice, COLOUR_ACCENT, "Arrows: %s", NAMES[arrows]);
}

void command_background(struct app *app)
{
    app->options.light_background = !app->options.light_background;
    app->options.background_chosen = true;
    say(&app->notice, COLOUR_ACCENT, "Colours for a %s background",
        app->options.light_background ? "light" : "dark");
}

void command_body(struct app *app, int amount)
{
    const struct world *world = app_world(app);
    int body = app->looks.selected.body;
    for (int tried = 0; tried < world->body_count; tried++) {
        body = int_wrap(body + amount, world->body_count);
        if (body < world->bottle_count || body_is_movable(&world->bodies[body])) {
            app->looks.selected = (struct selection){body, -1};
            say(&app->notice, COLOUR_ACCENT, "Keys and panel address %s", world->bodies[body].name);
            return;
        }
    }
}

/* On a narrow screen a tool has taken the panel's place, so it makes way. */
void command_panel(struct app *app)
{
    app->detailed_panel = !app->detailed_panel || !app->panel_in_sight;
    if (!app->panel_in_sight) {
        app->inspecting = app->plots.shown = false;
    }
}

void command_inspect(struct app *app)
{
    app->inspecting = !app->inspecting;
    app->looks.selected.particle = -1;
    if (app->inspecting) {
        say(&app->notice, COLOUR_ACCENT, "Click on a body or a droplet, or choose one with b or n");
    }
}

/* After the last droplet comes the bottle itself. */
void command_droplet(struct app *app, int amount)
{
    struct selection *selected = &app->looks.selected;
    const struct bottle *bottle = bottle_of(playback_shown_world(&app->playback), selected->body);
    const struct contents *contents = bottle ? bottle->contents : NULL;
    if (!contents) {
        say(&app->notice, COLOUR_WARNING, "This body has no loose droplets");
        return;
    }
    int chosen = selected->particle < contents->count ? selected->particle : -1;
    selected->particle = int_wrap(chosen + 1 + amount, contents->count + 1) - 1;
    app->inspecting = true;
}

void command_plots(struct app *app)
{
    app->plots.shown = !app->plots.shown || app->inspecting;
    app->inspecting = false;
    if (app->plots.shown) {
        say(&app->notice, COLOUR_ACCENT,
            "Plots, with the throw before as a ghost. V chooses the columns");
    }
}
