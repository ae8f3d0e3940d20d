/* The release and the touchdown: in a scene, or in the column `phase` of a run. */
#include "figure/figure.h"
#include "physics/bottle/bottle.h"
#include "session/session.h"
#include "text/words.h"

const char *const MOMENT_NAMES[THROW_MOMENT_COUNT] = {
    [AT_RELEASE] = "release", [AT_TOUCHDOWN] = "touchdown"};

enum throw_moment moment_named(const char *text)
{
    for (enum throw_moment moment = AT_RELEASE; text && moment <= AT_TOUCHDOWN; moment++) {
        if (text_same(text, MOMENT_NAMES[moment])) {
            return moment;
        }
    }
    return AT_NO_MOMENT;
}

static bool has_come(const struct world *world, enum throw_moment moment)
{
    const struct flight *flight = world->bottle_count > 0 ? &world->bottles[0].flight : NULL;
    return flight && (moment == AT_RELEASE ? flight->phase == PHASE_FLIGHT : flight->touched);
}

enum status moment_time(const struct scenario *scenario, enum throw_moment moment, double *time,
                        struct error *error)
{
    struct session *session = NULL;
    TRY(session_create(scenario, (struct session_options){0}, &session, error));
    enum status status = STATUS_OK;
    while (status == STATUS_OK && !has_come(session_world(session), moment)) {
        status = session_is_finished(session)
                     ? FAIL(error, STATUS_BAD_INPUT, "%s has no %s: give a time in seconds",
                            scenario->name, MOMENT_NAMES[moment])
                     : session_advance(session, error);
    }
    *time = (double)session_now(session).frame / scenario->world.fps;
    session_destroy(session);
    return status;
}

/* The first or the last row of its first flight. False if it has none, or never touches down. */
static bool moment_find(const struct table *run, enum throw_moment moment, size_t *row)
{
    const double *phase = table_values(run, "phase");
    if (!phase || !table_values(run, "frame")) {
        return false;
    }
    size_t first = 0;
    while (first < run->row_count && phase[first] != PHASE_FLIGHT) {
        first++;
    }
    size_t end = first;
    while (end < run->row_count && phase[end] == PHASE_FLIGHT) {
        end++;
    }
    *row = moment == AT_RELEASE ? first : end - 1;

    /* A bottle that starts on the table is "in flight" for one row. */
    bool touches = end < run->row_count && phase[end] >= PHASE_LANDING;
    return end > first + 1 && (moment == AT_RELEASE || touches);
}

/* Empties the rows whose `clock` lies beyond the limit, on the side of `sign`. */
static void drop_beyond(struct table *table, const double *clock, double limit, double sign)
{
    for (size_t row = 0; clock && row < table->row_count; row++) {
        bool is_beyond = sign * (clock[row] - limit) > 0;
        for (int i = 0; is_beyond && i < table->column_count; i++) {
            struct table_column *column = &table->columns[i];
            column->values[row] = strcmp(column->name, "phase") == 0 ? column->values[row] : NAN;
        }
    }
}

static enum status cut_at(struct figure_source *sources, int count, enum throw_moment moment,
                          double sign, double offset, struct error *error)
{
    double time = NAN;
    size_t row;
    for (int i = count - 1; i >= 0; i--) {
        const double *times = table_values(&sources[i].table, "t_s");
        time = times && moment_find(&sources[i].table, moment, &row) ? times[row] : time;
    }
    if (isnan(time)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "no run has a %s in that range: it takes a thrown bottle, and the column phase",
                    MOMENT_NAMES[moment]);
    }
    for (struct figure_source *source = sources; source < sources + count; source++) {
        struct table *table = &source->table;
        const double *frames = table_values(table, "frame");
        if (moment_find(table, moment, &row)) {
            drop_beyond(table, frames, frames[row], sign);
        } else if (!table_values(table, "phase")) {
            drop_beyond(table, table_values(table, "t_s"), time + offset, sign);
        }
    }
    return STATUS_OK;
}

enum status moments_cut(struct figure_source *sources, int count,
                        const struct figure_request *request, struct error *error)
{
    if (request->from_moment != AT_NO_MOMENT) {
        TRY(cut_at(sources, count, request->from_moment, -1, request->offset, error));
    }
    if (request->to_moment != AT_NO_MOMENT) {
        TRY(cut_at(sources, count, request->to_moment, 1, request->offset, error));
    }
    return STATUS_OK;
}

void moments_mark(struct figure *figure, const struct table *run, const double *x)
{
    for (enum throw_moment moment = AT_RELEASE; moment <= AT_TOUCHDOWN; moment++) {
        size_t row;
        if (!moment_find(run, moment, &row) || isnan(x[row])) {
            continue;
        }
        /* Runs on one plot have their moments close together, so only the first is named. */
        const char *name = MOMENT_NAMES[moment];
        for (int i = 0; i < figure->event_count; i++) {
            name = figure->events[i].label == MOMENT_NAMES[moment] ? "" : name;
        }
        figure->events[figure->event_count++] = (struct chart_event){x[row], name};
    }
}
