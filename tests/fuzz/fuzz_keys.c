/* Any keys, clicks, resizes and waits leave a finite world, a printable screen, and a timeline that
 * plays again to the same state. The first byte chooses the scene. */
#include <stdlib.h>
#include <string.h>

#include "scenario/parameters/parameters.h"
#include "tui/app.h"
#include "tui/input.h"

enum {
    MOST_INPUTS = 60,
    DRAW_EVERY = 6,      /* inputs: as in the program, keys may come faster than pictures */
    MOST_DROPLETS = 100, /* a larger world only makes the search slow */
    MOST_STEPS = 100,    /* a frame, likewise */

    /* A byte below these is a key. Each of them takes the next two bytes too. */
    FIRST_SPECIAL_KEY = 0xc0,
    CLICK = 0xd0,
    RESIZE = 0xd8,
    REPEAT = 0xe0,
    SEQUENCE = 0xe8,
    WAIT = 0xec,
};

static const char *const SCENES[][2] = {
    {"flip", "water.droplets=20"}, {"flip", "water.model=ice"},    {"flip", "water.model=balls"},
    {"pendulum", "world.seed=1"},  {"slosh", "water.droplets=20"}, {"collide", "world.seed=1"},
    {"cannon", "world.seed=1"},    {"orbit", "world.seed=1"},      {"spring", "world.seed=1"},
    {"spinner", "world.seed=1"},   {"impulse", "world.seed=1"},    {"bounce", "world.seed=1"},
};

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

static struct app *open_app(int choice)
{
    const char *const *scene = SCENES[choice % COUNT_OF(SCENES)];
    struct app_options options = {
        .session.history_bytes = 1 << 20, .has_fine_glyphs = true, .no_files = true};
    struct scenario scenario;
    struct app *app = NULL;
    struct error error = {0};
    require(scenario_open(&scenario, scene[0], &error) == STATUS_OK &&
                scenario_assign(&scenario, scene[1], &error) == STATUS_OK &&
                app_create(&scenario, &options, &app, &error) == STATUS_OK,
            error.message);
    scenario_free(&scenario);
    return app;
}

static bool is_light(const struct app *app)
{
    const struct world_spec *next = &session_settings(app->session)->world;
    for (int i = 0; i < next->bottle_count; i++) {
        const struct water_spec *water = &next->bottles[i].water;
        if (water->model == CONTENTS_FLUID && water->droplets > MOST_DROPLETS) {
            return false;
        }
    }
    return session_world(app->session)->clock.steps <= MOST_STEPS;
}

static struct input escape_sequence(const uint8_t *bytes, size_t count, int width)
{
    struct escape escape = {0};
    for (size_t i = 0; i < count && !escape_add(&escape, bytes[i]); i++) {
    }
    return escape_decode(&escape, width);
}

/* Returns the bytes used. */
static size_t act(struct app *app, struct canvas *canvas, const uint8_t *bytes, size_t count)
{
    struct error error;
    if (bytes[0] < CLICK || count < 3) {
        int special = bytes[0] - FIRST_SPECIAL_KEY;
        app_input(app, (struct input){.key = special < 0 ? bytes[0] : INPUT_UP + special % 16}, 1);
        return 1;
    }
    if (bytes[0] < RESIZE) {
        app_input(app, (struct input){INPUT_CLICK, bytes[1] % 100, bytes[2] % 30, false}, 1);
    } else if (bytes[0] < REPEAT) {
        canvas_free(canvas);
        require(canvas_create(canvas, bytes[1] / 2, bytes[2] / 8, GLYPHS_ASCII, &error) ==
                    STATUS_OK,
                "no canvas");
    } else if (bytes[0] < SEQUENCE) {
        app_input(app, (struct input){.key = bytes[1]}, 1 + bytes[2] % 2 * (bytes[1] > '9') * 30);
    } else if (bytes[0] < WAIT) {
        app_input(app, escape_sequence(bytes + 1, count - 1, canvas->width), 1);
    } else {
        app_pass_time(app, bytes[1] / 1000.0, 0.02);
    }
    return 3;
}

static void check_screen(struct app *app, struct canvas canvas)
{
    app_draw(app, canvas);
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        struct canvas_cell cell = canvas.cells[i];
        require(cell.glyph >= ' ' && cell.style.colour < COLOUR_COUNT && cell.wash < COLOUR_COUNT,
                "a cell cannot be shown");
    }
}

/* By way of its text, as a recording goes. */
static void check_replay(const struct session *session)
{
    struct buffer text = {0};
    struct scenario scenario;
    struct session *again = NULL;
    struct error error = {0};
    scenario_write(session_scenario(session), SCENARIO_COMPLETE, &text);
    require(scenario_parse(&scenario, buffer_text(&text), "written", &error) == STATUS_OK &&
                session_create(&scenario, (struct session_options){0}, &again, &error) ==
                    STATUS_OK &&
                session_seek(again, session_now(session), &error) == STATUS_OK,
            error.message);
    scenario_free(&scenario);
    buffer_free(&text);
    struct totals first = world_totals(session_world(session));
    struct totals second = world_totals(session_world(again));
    require(isfinite(totals_energy(&first)), "the energy is not finite");
    require(totals_energy(&first) == totals_energy(&second) &&
                first.angular_momentum == second.angular_momentum,
            "the timeline plays differently");
    session_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct canvas canvas;
    struct error error;
    if (count == 0 || canvas_create(&canvas, 80, 24, GLYPHS_ASCII, &error) != STATUS_OK) {
        return 0;
    }
    struct app *app = open_app(bytes[0]);
    size_t at = 1;
    for (int i = 0; i < MOST_INPUTS && at < count && !app->quit && is_light(app); i++) {
        at += act(app, &canvas, bytes + at, count - at);
        if (i % DRAW_EVERY == 0) {
            check_screen(app, canvas);
        }
    }
    check_screen(app, canvas);
    bool light = is_light(app);
    if (light) {
        check_replay(app->session);
    }
    app_destroy(app);
    canvas_free(&canvas);
    return light ? 0 : -1; /* -1 keeps it out of the corpus */
}
