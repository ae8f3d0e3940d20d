#include "tui/plots.h"

#include <stdlib.h>
#include <string.h>

#include "draw/chart.h"

static const double ROWS_A_SECOND = 60; /* of playback at the scene's own speed */

static size_t stride_of(const struct trace *trace)
{
    return (size_t)TRACE_FIELDS + (size_t)trace->column_count;
}

static double *row_at(const struct trace *trace, int row)
{
    return trace->rows + (size_t)row * stride_of(trace);
}

static void add_frame(void *context, const struct session *session)
{
    struct trace *trace = context;
    struct reading reading = session_reading(session);
    if (reading.world->clock.frame % trace->every != 0) {
        return;
    }
    if (trace->row_count == TRACE_ROWS) {
        int dropped = TRACE_ROWS / 4;
        trace->row_count -= dropped;
        memmove(trace->rows, row_at(trace, dropped),
                (size_t)trace->row_count * stride_of(trace) * sizeof(double));
    }
    double *row = row_at(trace, trace->row_count++);
    row[TRACE_FRAME] = (double)reading.frame;
    row[TRACE_THROW] = (double)session_throw_start(session);
    row[TRACE_TIME] = reading.world->clock.time;
    for (int i = 0; i < trace->column_count; i++) {
        row[TRACE_FIELDS + i] = column_read(&reading, trace->columns[i]);
    }
}

static void cut(void *context, long long first, const struct action_list *before)
{
    (void)before;
    struct trace *trace = context;
    while (trace->row_count > 0 &&
           row_at(trace, trace->row_count - 1)[TRACE_FRAME] >= (double)first) {
        trace->row_count--;
    }
}

static void trace_open(struct trace *trace, struct session *session,
                       const struct column_list *columns)
{
    const struct scenario *settings = session_settings(session);
    double frames_a_second = settings->world.fps * settings->scene.speed;
    *trace = (struct trace){
        .listener = {.context = trace, .frame = add_frame, .cut = cut},
        .column_count = columns->count < TRACE_COLUMNS ? columns->count : TRACE_COLUMNS,
        .every = (int)clamp(round(frames_a_second / ROWS_A_SECOND), 1, 1e6),
    };
    for (int i = 0; i < trace->column_count; i++) {
        trace->columns[i] = columns->at[i];
    }
    trace->rows = malloc(TRACE_ROWS * stride_of(trace) * sizeof(double));
    if (trace->rows) {
        session_listen(session, &trace->listener);
    }
}

/* The column's place in a list, or -1. */
static int column_place(const int *columns, int count, int column)
{
    for (int i = 0; i < count; i++) {
        if (columns[i] == column) {
            return i;
        }
    }
    return -1;
}

/* Makes room for a column that did not fit, in place of one that is not among `wanted`. */
static void trace_follow(struct trace *trace, int column, const int *wanted, int wanted_count)
{
    for (int i = trace->column_count - 1;
         i >= 0 && column_place(trace->columns, trace->column_count, column) < 0; i--) {
        if (column_place(wanted, wanted_count, trace->columns[i]) < 0) {
            trace->columns[i] = column;
            for (int row = 0; row < trace->row_count; row++) {
                row_at(trace, row)[TRACE_FIELDS + i] = NAN;
            }
        }
    }
}

/* A column's rows from one time to another, in the throw that began at this frame. */
static struct chart_series series_of(const struct trace *trace, int column, double throw_start,
                                     struct chart_axis times)
{
    int place = column_place(trace->columns, trace->column_count, column);
    struct chart_series series = {.stride = stride_of(trace)};
    for (int i = trace->row_count - 1;
         place >= 0 && i >= 0 && row_at(trace, i)[TRACE_THROW] >= throw_start; i--) {
        const double *row = row_at(trace, i);
        if (row[TRACE_THROW] == throw_start && row[TRACE_TIME] >= times.low &&
            row[TRACE_TIME] <= times.high) {
            series.x = row + TRACE_TIME;
            series.y = row + TRACE_FIELDS + place;
            series.count++;
        }
    }
    return series;
}

/* The frame at which the throw before began, or NAN. One that never left the hand does not count.
 */
static double throw_before(const struct trace *trace, double throw_start)
{
    for (int i = trace->row_count - 1; i > 0; i--) {
        double start = row_at(trace, i)[TRACE_THROW];
        if (start < throw_start && start == row_at(trace, i - 1)[TRACE_THROW]) {
            return start;
        }
    }
    return NAN;
}

enum {
    LABEL_WIDTH = 7,
    WINDOW_ROWS = 512, /* of the trace that an endless scene shows; it turns by halves */
};

static const double LEAST_SPAN = 1e-3;

bool plots_has(const struct plots *plots, int column)
{
    return column_place(plots->columns, plots->count, column) >= 0;
}

void plots_toggle(struct plots *plots, int column)
{
    int place = column_place(plots->columns, plots->count, column);
    if (place >= 0 || plots->count == MAX_PLOTS) {
        int *leaving = &plots->columns[int_max(place, 0)];
        plots->count--;
        memmove(leaving, leaving + 1,
                (size_t)(plots->columns + plots->count - leaving) * sizeof *leaving);
    }
    if (place < 0) {
        trace_follow(&plots->trace, column, plots->columns, plots->count);
        plots->columns[plots->count++] = column;
    }
}

enum status plots_choose(struct plots *plots, const char *names, struct error *error)
{
    plots->count = 0;
    char list[SENTENCE_SIZE + MAX_PLOTS * COLUMN_NAME_SIZE];
    for (char *rest = text_copy_into(list, sizeof list, names); rest && *rest;) {
        int column;
        TRY(column_find(session_world(plots->session), text_next_item(&rest), &column, error));
        if (plots->count == MAX_PLOTS) {
            return FAIL(error, STATUS_BAD_INPUT, "at most %d columns can be plotted", MAX_PLOTS);
        }
        if (!plots_has(plots, column)) {
            plots_toggle(plots, column);
        }
    }
    return STATUS_OK;
}

static void choose_defaults(struct plots *plots)
{
    const struct world *world = session_world(plots->session);
    const char *wished = session_settings(plots->session)->scene.plots;
    struct error ignored;
    if (*wished && plots_choose(plots, wished, &ignored) == STATUS_OK) {
        return;
    }
    char names[3 * COLUMN_NAME_SIZE] = "omega_rad_s,inertia_kg_m2,energy_j";
    if (world->bottle_count == 0 && world->body_count > 0) {
        const char *body = world->bodies[session_focus(plots->session)].name;
        snprintf(names, sizeof names, "%s_x_m,%s_y_m,energy_j", body, body);
    }
    plots_choose(plots, names, &ignored);
}

void plots_open(struct plots *plots, struct session *session, struct notice *notice)
{
    plots->session = session;
    plots->notice = notice;
    if (!succeeded(notice, column_list_create(&plots->choices, &session_world(session)->spec,
                                              COLUMNS_ALL, &notice->error))) {
        plots->choices = (struct column_list){0};
    }
    trace_open(&plots->trace, session, &plots->choices);
    choose_defaults(plots);
}

void plots_close(struct plots *plots)
{
    session_unlisten(plots->session, &plots->trace.listener);
    free(plots->trace.rows);
    column_list_free(&plots->choices);
    table_free(&plots->measured);
    *plots = (struct plots){.shown = plots->shown};
}

/* The columns of the table that the scene has too, the most telling first. */
static int find_shared(const struct plots *plots, const struct table *table, int shared[MAX_PLOTS])
{
    static const char *const TELLING[] = {"theta_rad", "omega_rad_s", "y_m"};
    int count = 0;
    for (int i = 0; i < COUNT_OF(TELLING) + table->column_count; i++) {
        const char *name =
            i < COUNT_OF(TELLING) ? TELLING[i] : table->columns[i - COUNT_OF(TELLING)].name;
        int column;
        struct error ignored;
        if (count < COUNT_OF(TELLING) && table_find(table, name) >= 0 && strcmp(name, "t_s") != 0 &&
            strcmp(name, "frame") != 0 &&
            column_find(session_world(plots->session), name, &column, &ignored) == STATUS_OK &&
            column_place(shared, count, column) < 0) {
            shared[count++] = column;
        }
    }
    return count;
}

enum status plots_overlay(struct plots *plots, struct table *table, struct error *error)
{
    int shared[MAX_PLOTS];
    int count = find_shared(plots, table, shared);
    if (table_find(table, "t_s") < 0 || count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the measurement has no %s: name one with --measured FILE --map",
                    table_find(table, "t_s") < 0 ? "time column" : "column that this scene has");
    }
    table_free(&plots->measured);
    plots->measured = *table;
    *table = (struct table){0};
    plots->count = 0;
    for (int i = 0; i < count; i++) {
        plots_toggle(plots, shared[i]);
    }
    plots->shown = true;
    say(plots->notice, COLOUR_ACCENT, "%zu measured rows lie over the plots",
        plots->measured.row_count);
    return STATUS_OK;
}

/* A posed world has only the recording to be plotted from. */
static struct chart_series recorded_series(const struct recording *recording, const char *name)
{
    const double *x = table_values(&recording->table, "t_s"),
                 *y = table_values(&recording->table, name);
    return (struct chart_series){.count = x && y ? recording->table.row_count : 0, .x = x, .y = y};
}

/* "cue_omega_rad_s" becomes "cue spin, rad/s". */
static void label_for(char label[2 * COLUMN_NAME_SIZE], const char *name, const char *unit)
{
    static const char *const PLAIN_WORDS[][2] = {{"omega", "spin"}, {"theta", "angle"}};
    char words[COLUMN_NAME_SIZE];
    text_copy_into(words, sizeof words, name);
    int end = (int)strlen(name) - (int)strlen(unit) + (strchr(unit, '^') != NULL) - 1;
    if (*unit && end > 0 && words[end] == '_' && words[end + 1] == to_lower(*unit)) {
        words[end] = '\0';
    }
    for (char *at = words; (at = strchr(at, '_'));) {
        *at = ' ';
    }
    for (int i = 0; i < COUNT_OF(PLAIN_WORDS); i++) {
        char *at = strstr(words, PLAIN_WORDS[i][0]);
        if (at) {
            memcpy(at, PLAIN_WORDS[i][1], strlen(PLAIN_WORDS[i][1]) + 1);
        }
    }
    snprintf(label, (size_t)2 * COLUMN_NAME_SIZE, "%s%s%s", words, *unit ? ", " : "", unit);
}

static void draw_chart(const struct plots *plots, const struct playback *playback,
                       struct canvas canvas, int index)
{
    const struct world *world = playback_shown_world(playback);
    bool posed = playback->replay->posed;
    int column = plots->columns[index];
    char name[COLUMN_NAME_SIZE], label[2 * COLUMN_NAME_SIZE];
    label_for(label, column_name(session_world(plots->session), column, name), column_unit(column));

    double window = WINDOW_ROWS * plots->trace.every / world->spec.fps;
    /* The graphs of a throw stay while its water settles. */
    bool judged = is_lone_free_bottle(world) && phase_is_verdict(world->bottles[0].flight.phase);
    double time = judged ? world->bottles[0].flight.still_since : world->clock.time;
    double from = fmax(0, floor(2 * time / window) - 1) * window / 2;
    struct chart_axis times = {NULL, from, from + window};
    double start = (double)session_throw_start(plots->session);

    struct chart_series series[3] = {posed ? recorded_series(playback->replay->recording, name)
                                           : series_of(&plots->trace, column, start, times)};
    int count = 1;
    series[count] = series_of(&plots->trace, column, throw_before(&plots->trace, start), times);
    if (series[count].count > 1 && !posed) {
        series[count].name = "before";
        series[count++].kind = SERIES_GHOST;
    }
    if (table_values(&plots->measured, name)) {
        series[count++] = (struct chart_series){.name = "measured",
                                                .kind = SERIES_POINTS,
                                                .count = plots->measured.row_count,
                                                .x = table_values(&plots->measured, "t_s"),
                                                .y = table_values(&plots->measured, name)};
    }
    struct chart chart = {
        .x = from > 0 && !posed ? times : (struct chart_axis){0},
        .y.label = label,
        .series = series,
        .series_count = count,
        .first_colour = index,
        .least_span = LEAST_SPAN,
        .label_width = LABEL_WIDTH,
        .events = &(struct chart_event){world->clock.time, ""}, /* the cursor */
        .event_count = playback->state == PLAYBACK_PAUSED || posed,
    };
    chart_draw(canvas, &chart);
}

void plots_draw(const struct plots *plots, const struct playback *playback, struct canvas canvas)
{
    bool in_a_row = canvas.width > 8 * canvas.height;
    int count = int_min(plots->count,
                        int_max(1, in_a_row ? canvas.width / 36 : canvas.height / SHORTEST_CHART));
    if (count == 0) {
        canvas_centre(canvas, canvas.height / 2, PLAIN(COLOUR_FAINT), "V chooses what to plot");
    }
    for (int i = 0; i < count; i++) {
        int top = canvas.height * i / count, bottom = canvas.height * (i + 1) / count;
        struct rect part = in_a_row ? (struct rect){1 + canvas.width / count * i, 0,
                                                    canvas.width / count - 2, canvas.height}
                                    : (struct rect){0, top, canvas.width, bottom - top};
        draw_chart(plots, playback, canvas_part(canvas, part), i);
    }
}
