/* The keys that change the picture and nothing else. */
#include "tui/keys/commands.h"
#include "tui/state.h"

enum {
    FARTHEST_ZOOM = 12
};

void command_camera(struct app *app, int amount)
{
    app->looks.camera = (enum camera_mode)int_wrap((int)app->looks.camera + amount, CAMERA_COUNT);
    app->looks.zoom = 0;
    say(app, COLOUR_ACCENT, "Camera: %s", camera_mode_name(app->looks.camera));
}

void command_zoom(struct app *app, int amount)
{
    app->looks.zoom = int_clamp(app->looks.zoom + amount, -FARTHEST_ZOOM, FARTHEST_ZOOM);
    say(app, COLOUR_ACCENT, "Zoom: %.0f %%", 100 * pow(2, app->looks.zoom / 2.0));
}

void command_glyphs(struct app *app, int amount)
{
    (void)amount;
    if (!app->options.has_fine_glyphs) {
        say(app, COLOUR_WARNING, "Fine glyphs need a UTF-8 locale: try LC_ALL=C.UTF-8");
        return;
    }
    app->glyphs = app->glyphs == GLYPHS_ASCII ? GLYPHS_FINE : GLYPHS_ASCII;
    say(app, COLOUR_ACCENT, "Glyphs: %s", app->glyphs == GLYPHS_ASCII ? "ASCII" : "fine");
}

void command_shading(struct app *app, int amount)
{
    app->looks.shading = (enum shading)int_wrap((int)app->looks.shading + amount, SHADING_COUNT);
    say(app, COLOUR_ACCENT, "Water is shaded by %s", shading_name(app->looks.shading));
}

void command_trail(struct app *app, int amount)
{
    app->looks.trail = (enum trail_mode)int_wrap((int)app->looks.trail + amount, TRAIL_COUNT);
    say(app, COLOUR_ACCENT, "Trail: %s", trail_mode_name(app->looks.trail));
}

void command_arrows(struct app *app, int amount)
{
    static const char *const NAMES[] = {
        [0] = "none",
        [ARROW_VELOCITY] = "velocity",
        [ARROW_FORCES] = "forces",
        [ARROW_VELOCITY | ARROW_FORCES] = "velocity and forces",
        [ARROW_RIM] = "a rim point's velocity and acceleration",
    };
    int arrows = int_wrap(int_min((int)app->looks.arrows, ARROW_RIM) + amount, COUNT_OF(NAMES));
    app->looks.arrows = (unsigned)arrows;
    say(app, COLOUR_ACCENT, "Arrows: %s", NAMES[arrows]);
}

void command_background(struct app *app, int amount)
{
    (void)amount;
    app->light_background = !app->light_background;
    app->options.background_chosen = true;
    say(app, COLOUR_ACCENT, "Colours for a %s background",
        app->light_background ? "light" : "dark");
}

void command_body(struct app *app, int amount)
{
    const struct world *world = app_world(app);
    int body = app->looks.selected.body;
    for (int tried = 0; tried < world->body_count; tried++) {
        body = int_wrap(body + amount, world->body_count);
        if (body < world->bottle_count || body_is_movable(&world->bodies[body])) {
            app->looks.selected = (struct selection){body, -1};
            say(app, COLOUR_ACCENT, "Keys and panel address %s", world->bodies[body].name);
            return;
        }
    }
}

void command_inspect(struct app *app, int amount)
{
    (void)amount;
    app->inspecting = !app->inspecting;
    app->looks.selected.particle = -1;
    if (app->inspecting) {
        say(app, COLOUR_ACCENT, "Click on a body or a droplet, or choose one with b or n");
    }
}

/* After the last droplet comes the bottle itself. */
void command_droplet(struct app *app, int amount)
{
    const struct world *world = replay_shown_world(app);
    struct selection *selected = &app->looks.selected;
    bool is_bottle = selected->body >= 0 && selected->body < world->bottle_count;
    const struct contents *contents = is_bottle ? world->bottles[selected->body].contents : NULL;
    if (!contents) {
        say(app, COLOUR_WARNING, "This body has no loose droplets");
        return;
    }
    selected->particle = int_wrap(selected->particle + 1 + amount, contents->count + 1) - 1;
    app->inspecting = true;
}
