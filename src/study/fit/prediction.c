#include "study/fit/prediction.h"

#include <stdio.h>
#include <string.h>

enum {
    CUBIC_FRAMES = 4,
};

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

static enum status record(struct prediction *prediction, struct session *session,
                          const struct probe *probes, size_t frames, bool flight_only,
                          struct error *error)
{
    struct table *table = &prediction->table;
    while (table->row_count < frames) {
        struct reading reading = session_reading(session);
        const struct bottle *bottle = reading.world->bottle_count ? reading.world->bottles : NULL;
        if (bottle && bottle->flight.touched && isnan(prediction->touchdown)) {
            prediction->touchdown = bottle->flight.touchdown_time;
        }
        bool is_down = !isnan(prediction->touchdown) || (bottle && bottle->body->pinned);
        if (flight_only && table->row_count >= CUBIC_FRAMES && is_down) {
            break;
        }
        double row[MAX_PROBES];
        for (int i = 0; i < table->column_count; i++) {
            row[i] = probe_read(probes[i], &reading);
        }
        TRY(table_add_row(table, row, error));
        TRY(session_advance(session, error));
    }
    return STATUS_OK;
}

enum status prediction_make(struct prediction *prediction, const struct scenario *scenario,
                            struct session_options options, const struct probe *probes,
                            int probe_count, double duration, bool flight_only, struct error *error)
{
    *prediction = (struct prediction){.fps = scenario->world.fps, .touchdown = NAN};
    if (!(duration * prediction->fps < MOST_FRAMES)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the measurement spans more than %.0f frames: is its time in seconds? Choose "
                    "a part with --from and --to",
                    MOST_FRAMES);
    }
    for (int i = 0; i < probe_count; i++) {
        TRY(table_add(&prediction->table, "") ? STATUS_OK : FAIL_MEMORY(error));
    }
    struct session *session = NULL;
    TRY(session_create(scenario, options, &session, error));
    size_t frames = (size_t)(fmax(duration, 0) * prediction->fps) + CUBIC_FRAMES;
    enum status status = record(prediction, session, probes, frames, flight_only, error);
    prediction->table.row_count = status == STATUS_OK ? prediction->table.row_count : 0;
    session_destroy(session);
    return status;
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
