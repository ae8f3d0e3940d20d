#include "tui/replay.h"

#include <string.h>

#include "draw/panel.h"
#include "text/number.h"

long long replay_first_frame(const struct replay *replay)
{
    return replay->recording->scenario.record.first;
}

long long replay_last_frame(const struct replay *replay)
{
    const struct recording *recording = replay->recording;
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
    return session_last_frame(replay->session) + !session_is_finished(replay->session);
}

long long replay_clamp(const struct replay *replay, long long frame)
{
    if (!replay->recording) {
        return frame;
    }
    long long last = replay_last_frame(replay);
    frame = frame > last ? last : frame;
    return frame < replay_first_frame(replay) ? replay_first_frame(replay) : frame;
}

enum status replay_create_posed(struct replay *replay, struct error *error)
{
    struct world_spec spec;
    TRY(spec_copy(&spec, &session_world(replay->session)->spec, error));
    for (int i = 0; i < spec.bottle_count; i++) {
        spec.bottles[i].water.model = CONTENTS_NONE;
    }
    enum status status = world_create(&spec, (struct world_options){0}, &replay->posed, error);
    spec_free(&spec);
    return status;
}

static double recorded(const struct replay *replay, const char *prefix, const char *name,
                       double otherwise)
{
    char full[2 * COLUMN_NAME_SIZE];
    snprintf(full, sizeof full, "%s%s%s", prefix, *prefix ? "_" : "", name);
    const double *values = table_values(&replay->recording->table, full);
    return values && isfinite(values[replay->row]) ? values[replay->row] : otherwise;
}

static void pose_body(struct body *body, const char *prefix, const struct replay *replay)
{
    struct motion *now = &body->now;
    double classic_angle = recorded(replay, body->name, "theta", now->angle);
    body_set_angle(body, recorded(replay, prefix, "theta_rad", classic_angle));
    vec2 centre = body_centre(body);
    now->position.x += recorded(replay, prefix, "x_m", centre.x) - centre.x;
    now->position.y += recorded(replay, prefix, "y_m", centre.y) - centre.y;
    now->z = recorded(replay, prefix, "z_m", now->z);
    now->velocity.x = recorded(replay, prefix, "vx_m_s", 0);
    now->velocity.y = recorded(replay, prefix, "vy_m_s", 0);
    now->spin = recorded(replay, prefix, "omega_rad_s", 0);
}

void replay_show(struct replay *replay, struct trails *trails, long long frame)
{
    struct world *world = replay->posed;
    long long throw_start = replay->frame - world->clock.frame;
    replay->frame = replay_clamp(replay, frame);
    replay->row = recording_row(replay->recording, replay->frame);
    double fps = world->spec.fps;
    double row_frame = table_at(&replay->recording->table, replay->row, 0);
    double time = clamp(recorded(replay, "", "t_s", row_frame / fps), 0, row_frame / fps);
    world->clock.frame = llround(time * fps) + replay->frame - (long long)row_frame;
    world->clock.time = (double)world->clock.frame / fps;
    for (int i = 0; i < world->body_count; i++) {
        struct body *body = &world->bodies[i];
        const char *prefix = i == 0 && world->bottle_count > 0 ? "" : body->name;
        if (body != world->table) {
            pose_body(body, prefix, replay);
        }
        if (i < world->bottle_count) {
            double phase = recorded(replay, prefix, "phase", PHASE_FLIGHT);
            struct bottle *bottle = &world->bottles[i];
            bottle->flight.phase = (enum phase)clamp(phase, PHASE_HELD, PHASE_FALLEN);
            bottle->flight.swinging = world->clock.time < bottle->swing.duration;
            bottle->flight.release_time = bottle->swing.duration;
        }
    }
    if (replay->frame - world->clock.frame != throw_start) {
        trails_reset(trails);
    }
    trails_observe(trails, world);
}

void replay_draw_bar(struct replay *replay, long long frame, struct canvas screen, int row)
{
    long long first = replay_first_frame(replay), last = replay_last_frame(replay);
    char label[64];
    int digits = snprintf(label, sizeof label, "%lld", last);
    int length = snprintf(label, sizeof label, "%*lld of %lld", digits, frame, last);
    struct rect bar = {2, row, int_max(2, screen.width - length - 5), 1};
    double share = last > first ? (double)(frame - first) / (double)(last - first) : 1;
    int done = (int)round(clamp(share, 0, 1) * (bar.width - 1));

    canvas_put(screen, bar.column - 1, row, '[', PLAIN(COLOUR_FAINT));
    canvas_fill(screen, bar, '-', PLAIN(COLOUR_FAINT));
    canvas_fill(screen, (struct rect){bar.column, row, done, 1}, '=', PLAIN(COLOUR_ACCENT));
    canvas_put(screen, bar.column + done, row, '#', BOLD(COLOUR_ACCENT));
    canvas_put(screen, bar.column + bar.width, row, ']', PLAIN(COLOUR_FAINT));
    canvas_text(screen, bar.column + bar.width + 2, row, PLAIN(COLOUR_PLAIN), label);
    replay->bar = bar;
}

long long replay_frame_at(const struct replay *replay, struct input click)
{
    long long first = replay_first_frame(replay), span = replay_last_frame(replay) - first;
    return first + span * (click.column - replay->bar.column) / (replay->bar.width - 1);
}

void replay_draw_row(const struct replay *replay, struct canvas panel)
{
    enum {
        VALUE_WIDTH = 10
    };
    const struct table *table = &replay->recording->table;
    struct canvas inside = panel_frame(panel);
    canvas_text(inside, 0, 0, BOLD(COLOUR_WARNING), "as recorded");
    for (int column = 0; column < table->column_count; column++) {
        char value[NUMBER_SIZE];
        int width = inside.width - VALUE_WIDTH - 1;
        number_format_rounded(value, table_at(table, replay->row, column),
                              column == 0 ? VALUE_WIDTH : 4);
        canvas_printf(inside, 0, column + 1, PLAIN(COLOUR_PLAIN), "%-*.*s %*s", width, width,
                      table->columns[column].name, VALUE_WIDTH, value);
    }
}

/* A drop at the water's recorded centre of mass, or at each recorded droplet of a chain. */
void replay_draw_water(const struct replay *replay, const struct viewport *shot)
{
    static const double BLOB = 0.6; /* of the bottle's radius */
    const struct table *table = &replay->recording->table;
    const struct bottle *bottle = bottle_of(replay->posed, 0);
    if (!bottle || shot->canvas.width == 0 ||
        replay->recording->scenario.world.bottles[0].water.model == CONTENTS_NONE) {
        return;
    }
    struct style style = PLAIN(colour_shade(COLOUR_WATER, 1));
    vec2 centre = {recorded(replay, "", "water_x_m", NAN), recorded(replay, "", "water_y_m", NAN)};
    if (!isnan(centre.x)) {
        draw_disc(shot, centre, BLOB * bottle->vessel.radius, style, '%');
    }
    for (int i = 0; isnan(centre.x) && i < table->column_count; i++) {
        if (strncmp(table->columns[i].name, "water", strlen("water")) == 0) {
            draw_disc(shot, body_to_world(bottle->body, (vec2){0, table_at(table, replay->row, i)}),
                      0, style, 0);
        }
    }
}
