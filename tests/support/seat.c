#include "support/seat.h"

#include <string.h>

#include "scenario/parameters/parameters.h"
#include "text/words.h"

static const double TICK = 1.0 / 32; /* s */

static struct seat sit_down(const struct scenario *scenario, struct app_options options)
{
    struct seat seat = {0};
    struct error error;
    if (options.session.history_bytes == 0) {
        options.session.history_bytes = DEFAULT_HISTORY_BYTES;
    }
    assert_ok(app_create(scenario, &options, &seat.app, &error), error);
    seat_resize(&seat, 80, 24);
    return seat;
}

struct seat seat_open(const char *scene, struct app_options options)
{
    char words[256];
    snprintf(words, sizeof words, "%s", scene);
    struct scenario scenario;
    struct error error;
    assert_ok(scenario_open(&scenario, strtok(words, " "), &error), error);
    for (const char *setting; (setting = strtok(NULL, " "));) {
        assert_ok(scenario_assign(&scenario, setting, &error), error);
    }
    struct seat seat = sit_down(&scenario, options);
    scenario_free(&scenario);
    return seat;
}

struct seat seat_open_replay(const struct recording *recording, struct app_options options)
{
    options.replay = recording;
    return sit_down(&recording->scenario, options);
}

void seat_close(struct seat *seat)
{
    app_destroy(seat->app);
    canvas_free(&seat->canvas);
    buffer_free(&seat->text);
}

void seat_resize(struct seat *seat, int width, int height)
{
    struct error error;
    canvas_free(&seat->canvas);
    assert_ok(canvas_create(&seat->canvas, width, height, GLYPHS_ASCII, &error), error);
    app_draw(seat->app, seat->canvas);
}

void seat_press(struct seat *seat, int key)
{
    app_input(seat->app, (struct input){.key = key}, 1);
    while (app_demand(seat->app) == APP_COMPUTING && seat_shows(seat, "Computing up to")) {
        app_pass_time(seat->app, 0, INFINITY);
    }
}

void seat_type(struct seat *seat, const char *keys)
{
    for (; *keys; keys++) {
        seat_press(seat, (unsigned char)*keys);
    }
}

void seat_click(struct seat *seat, int column, int row)
{
    app_draw(seat->app, seat->canvas);
    app_input(seat->app, (struct input){INPUT_CLICK, column, row, false}, 1);
}

void seat_wait(struct seat *seat, double seconds)
{
    for (int tick = 0; tick < seconds / TICK; tick++) {
        app_pass_time(seat->app, TICK, INFINITY);
    }
}

void seat_wait_for_rest(struct seat *seat)
{
    for (int tick = 0; app_demand(seat->app) >= APP_PLAYING; tick++) {
        ck_assert_msg(tick < 100 / TICK, "it never came to rest");
        app_pass_time(seat->app, TICK, INFINITY);
    }
}

const char *seat_text(struct seat *seat)
{
    app_draw(seat->app, seat->canvas);
    buffer_truncate(&seat->text, 0);
    for (int row = 0; row < seat->canvas.height; row++) {
        for (int column = 0; column < seat->canvas.width; column++) {
            utf8_add(&seat->text, canvas_at(seat->canvas, column, row)->glyph);
        }
        buffer_add_char(&seat->text, '\n');
    }
    return buffer_text(&seat->text);
}

bool seat_shows(struct seat *seat, const char *text)
{
    return strstr(seat_text(seat), text) != NULL;
}

const struct world *seat_world(const struct seat *seat)
{
    return session_world(seat->app->session);
}

long long seat_frame(const struct seat *seat)
{
    return session_now(seat->app->session).frame;
}

void check_screen(struct seat *seat, const char *text, bool shown, int line)
{
    if (seat_shows(seat, text) != shown) {
        fputs(buffer_text(&seat->text), stderr);
        ck_abort_msg("line %d: the screen %s '%s'", line, shown ? "lacks" : "shows", text);
    }
}
