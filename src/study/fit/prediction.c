#include "study/fit/prediction.h"

#include <stdio.h>
#include <string.h>

#include "study/sweep/trial.h"

enum {
    CUBIC_FRAMES = 4,
};

static const double SHORTEST_FLIGHT = 0.05; /* s */
static const double LONGEST_FLIGHT = 10;
static const double MOST_FRAMES = 1e7;

enum status probe_find(const struct world *world, const char *name, struct probe *probe,
                       struct error *error)
{
    static const char *const POINTS[] = {"base_x_m", "base_y_m", "cap_x_m", "cap_y_m"};
    for (int i = 0; i < COUNT_OF(POINTS) && world->bottle_count > 0; i++) {
        if (strcmp(name, POINTS[i]) == 0) {
            *probe = (struct probe){.kind = i < 2 ? PROBE_BASE : PROBE_CAP, .is_y = i % 2};
            return STATUS_OK;
        }
    }
    *probe = (struct probe){.kind = PROBE_COLUMN};
    if (strcmp(name, "bottle_theta") == 0) {
        name = "theta_rad";
    }
    enum status status = column_find(world, name, &probe->column, error);
    for (int i = 0; i < world->body_count && status != STATUS_OK; i++) {
        char prefixed[2 * COLUMN_NAME_SIZE];
        struct error unused;
        snprintf(prefixed, sizeof prefixed, "%s_%s", world->bodies[i].name, name);
        if (body_is_movable(&world->bodies[i]) &&
            column_find(world, prefixed, &probe->column, &unused) == STATUS_OK) {
            return STATUS_OK;
        }
    }
    return status;
}

static double probe_read(struct probe probe, struct reading *reading)
{
    if (probe.kind == PROBE_COLUMN) {
        return column_read(reading, probe.column);
    }
    const struct bottle *bottle = &reading->world->bottles[0];
    vec2 local = {0, probe.kind == PROBE_CAP ? bottle->vessel.height : 0};
    vec2 point = body_to_world(bottle->body, local);
    return probe.is_y ? point.y : point.x;
}

enum status prediction_make(struct prediction *prediction, const struct scenario *scenario,
                            struct session_options options, const struct probe *probes,
                            int probe_count, double duration, bool flight_only, struct error *error)
{
    prediction_free(prediction);
    double fps = scenario->world.fps;
    if (!(duration * fps < MOST_FRAMES)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the measurement spans more than %.0f frames: is its time in seconds? Choose "
                    "a part with --from and --to",
                    MOST_FRAMES);
    }
    size_t frames = (size_t)(fmax(duration, 0) * fps) + CUBIC_FRAMES;
    struct table *table = &prediction->table;
    *prediction = (struct prediction){{.row_count = frames}, fps};
    for (int i = 0; i < probe_count; i++) {
        if (!table_add(table, "")) {
            prediction_free(prediction);
            return FAIL_MEMORY(error);
        }
    }

    struct session *session = NULL;
    enum status status = session_create(scenario, options, &session, error);
    for (size_t frame = 0; frame < frames && status == STATUS_OK; frame++) {
        struct reading reading = session_reading(session);
        if (flight_only && frame >= CUBIC_FRAMES && reading.world->bottles[0].flight.touched) {
            table->row_count = frame;
            break;
        }
        for (int i = 0; i < probe_count; i++) {
            table->columns[i].values[frame] = probe_read(probes[i], &reading);
        }
        status = session_advance(session, error);
    }
    session_destroy(session);
    if (status != STATUS_OK) {
        prediction_free(prediction);
    }
    return status;
}

void prediction_free(struct prediction *prediction)
{
    table_free(&prediction->table);
}

double prediction_at(const struct prediction *prediction, int probe, double time)
{
    double frames = time * prediction->fps;
    double last = (double)(prediction->table.row_count - 1);
    double first = clamp(floor(frames) - 1, 0, last - 3);
    const double *at = prediction->table.columns[probe].values + (size_t)first;
    double a = at[0], b = at[1], c = at[2], d = at[3];
    if (frames < 0 || frames > last) {
        return frames < 0 ? a + frames * (b - a) : d + (frames - last) * (d - c);
    }
    double u = frames - first; /* Newton's forward differences */
    return a + u * (b - a + (u - 1) / 2 * (c - 2 * b + a + (u - 2) / 3 * (d - 3 * (c - b) - a)));
}

enum status predict_touchdown(const struct scenario *scenario, struct session_options options,
                              double *time, struct error *error)
{
    *time = NAN;
    if (!scenario_is_throw(scenario)) {
        return STATUS_OK;
    }
    struct session *session = NULL;
    enum status status = session_create(scenario, options, &session, error);
    while (status == STATUS_OK) {
        const struct world *world = session_world(session);
        const struct flight *flight = &world->bottles[0].flight;
        if (flight->touched && flight->touchdown_time > SHORTEST_FLIGHT) {
            *time = flight->touchdown_time;
        }
        if (flight->touched || world->bottles[0].body->pinned ||
            world->clock.time > LONGEST_FLIGHT) {
            break;
        }
        status = session_advance(session, error);
    }
    session_destroy(session);
    return status;
}
