#include "tui/replay.h"

#include "draw/panel.h"
#include "text/number.h"
#include "tui/replay_pose.h"
#include "tui/state.h"

static long long first_frame(const struct app *app)
{
    return app->options.replay->scenario.record.first;
}

long long replay_last_frame(const struct app *app)
{
    const struct recording *recording = app->options.replay;
    const struct scenario *scenario = &recording->scenario;
    long long last = scenario->record.last;
    if (recording->table.row_count > 0) {
        long long recorded =
            (long long)table_at(&recording->table, recording->table.row_count - 1, 0);
        return recorded > last ? recorded : last;
    }
    if (last != AUTO_INTEGER) {
        return last;
    }
    /* A plain scenario does not say when it ends: that shows on getting there. */
    return session_last_frame(app->session) + !session_is_finished(app->session);
}

long long replay_clamp(const struct app *app, long long frame)
{
    if (!app->options.replay) {
        return frame;
    }
    long long last = replay_last_frame(app);
    frame = frame > last ? last : frame;
    return frame < first_frame(app) ? first_frame(app) : frame;
}

const struct world *replay_shown_world(const struct app *app)
{
    return app->replay.replay_pose ? app->replay.replay_pose : app_world(app);
}

void replay_check(struct app *app)
{
    struct error difference;
    if (app->options.replay && !app->replay.replay_pose &&
        recording_differs(app->options.replay, app->session, &difference)) {
        replay_fall_back(app, &difference);
    }
}

bool replay_fall_back(struct app *app, const struct error *reason)
{
    struct error why = *reason;
    if (!app->options.replay || app->options.replay->table.row_count == 0 ||
        !succeeded(app,
                   replay_pose_create(app_world(app), &app->replay.replay_pose, &app->error))) {
        return false;
    }
    app->looks.selected.particle = -1;
    app->replay.frame = session_now(app->session).frame;
    replay_show(app, app->replay.frame);
    say(app, COLOUR_WARNING, "This release computes differently; showing what was recorded (%s)",
        why.message);
    return true;
}

static size_t row_shown(const struct app *app)
{
    return recording_row(app->options.replay, app->replay.frame);
}

void replay_show(struct app *app, long long frame)
{
    struct world *world = app->replay.replay_pose;
    long long throw_start = app->replay.frame - world->clock.frame;
    app->replay.frame = replay_clamp(app, frame);
    replay_pose_set(world, app->options.replay, row_shown(app), app->replay.frame);
    if (app->replay.frame - world->clock.frame != throw_start) {
        view_reset(app->view);
    }
    view_observe(app->view, world);
}

void replay_play(struct app *app)
{
    long long frame = playback_frame(app);
    if (frame >= replay_last_frame(app) || frame < first_frame(app)) {
        playback_seek(app, 0);
    }
    if (app->playback.state == PLAYBACK_SEEKING) {
        app->playback.after_seeking = PLAYBACK_PLAYING;
    } else {
        playback_play(app);
    }
}

void replay_draw_bar(struct app *app, struct canvas screen, int row)
{
    long long first = first_frame(app), last = replay_last_frame(app);
    char label[64];
    int digits = snprintf(label, sizeof label, "%lld", last);
    int length = snprintf(label, sizeof label, "%*lld of %lld", digits, playback_frame(app), last);
    struct rect bar = {2, row, int_max(2, screen.width - length - 5), 1};
    double share =
        last > first ? (double)(playback_frame(app) - first) / (double)(last - first) : 1;
    int done = (int)round(clamp(share, 0, 1) * (bar.width - 1));

    canvas_put(screen, bar.column - 1, row, '[', PLAIN(COLOUR_FAINT));
    canvas_fill(screen, bar, '-', PLAIN(COLOUR_FAINT));
    canvas_fill(screen, (struct rect){bar.column, row, done, 1}, '=', PLAIN(COLOUR_ACCENT));
    canvas_put(screen, bar.column + done, row, '#', BOLD(COLOUR_ACCENT));
    canvas_put(screen, bar.column + bar.width, row, ']', PLAIN(COLOUR_FAINT));
    canvas_text(screen, bar.column + bar.width + 2, row, PLAIN(COLOUR_PLAIN), label);
    app->replay.bar = bar;
}

bool replay_click(struct app *app, struct input click)
{
    struct rect bar = app->replay.bar;
    if (!rect_holds(bar, click.column, click.row)) {
        return false;
    }
    long long span = replay_last_frame(app) - first_frame(app);
    playback_seek(app, first_frame(app) + span * (click.column - bar.column) / (bar.width - 1));
    return true;
}

void replay_draw_row(const struct app *app, struct canvas panel)
{
    enum {
        VALUE_WIDTH = 10
    };
    const struct recording *recording = app->options.replay;
    size_t row = row_shown(app);
    struct canvas inside = panel_frame(panel);
    canvas_text(inside, 0, 0, BOLD(COLOUR_WARNING), "as recorded");
    for (int column = 0; column < recording->table.column_count; column++) {
        char name[COLUMN_NAME_SIZE], value[NUMBER_SIZE];
        snprintf(name, sizeof name, "%.*s", inside.width - VALUE_WIDTH - 1,
                 recording->table.columns[column].name);
        number_format_rounded(value, table_at(&recording->table, row, column),
                              column == 0 ? VALUE_WIDTH : 4);
        panel_row(inside, column + 1, name, PLAIN(COLOUR_PLAIN), value, PLAIN(COLOUR_PLAIN));
    }
}

void replay_draw_water(const struct app *app, struct canvas view)
{
    for (int row = 0; row < view.height; row++) {
        for (int column = 0; column < view.width; column++) {
            vec2 point;
            if (canvas_at(view, column, row)->glyph == ' ' &&
                view_cell_to_world(app->view, column, row, &point) &&
                replay_pose_is_wet(app->replay.replay_pose, app->options.replay, row_shown(app),
                                   point)) {
                canvas_put(view, column, row, '~', PLAIN(COLOUR_WATER));
            }
        }
    }
}
