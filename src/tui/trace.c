#include "tui/trace.h"

#include <stdlib.h>
#include <string.h>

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

static void cut(void *context, long long first)
{
    struct trace *trace = context;
    while (trace->row_count > 0 &&
           row_at(trace, trace->row_count - 1)[TRACE_FRAME] >= (double)first) {
        trace->row_count--;
    }
}

void trace_open(struct trace *trace, struct session *session, const struct column_list *columns)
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

void trace_close(struct trace *trace, struct session *session)
{
    if (trace->rows) {
        session_unlisten(session, &trace->listener);
    }
    free(trace->rows);
    *trace = (struct trace){0};
}

int column_place(const int *columns, int count, int column)
{
    for (int i = 0; i < count; i++) {
        if (columns[i] == column) {
            return i;
        }
    }
    return -1;
}

int trace_field_of(const struct trace *trace, int column)
{
    int index = column_place(trace->columns, trace->column_count, column);
    return index < 0 ? -1 : TRACE_FIELDS + index;
}

void trace_follow(struct trace *trace, int column, const int *wanted, int wanted_count)
{
    for (int i = trace->column_count - 1; i >= 0 && trace_field_of(trace, column) < 0; i--) {
        if (column_place(wanted, wanted_count, trace->columns[i]) < 0) {
            trace->columns[i] = column;
            for (int row = 0; row < trace->row_count; row++) {
                row_at(trace, row)[TRACE_FIELDS + i] = NAN;
            }
        }
    }
}

/* Takes the rows of one throw off the end of the first `end` rows. */
static struct trace_span take_throw(const struct trace *trace, int *end, double throw_start)
{
    int last = *end;
    while (*end > 0 && row_at(trace, *end - 1)[TRACE_THROW] == throw_start) {
        --*end;
    }
    return (struct trace_span){*end < last ? row_at(trace, *end) : NULL, (size_t)(last - *end),
                               stride_of(trace)};
}

void trace_find(const struct trace *trace, long long throw_start, struct trace_span *throw,
                struct trace_span *before)
{
    int end = trace->row_count;
    while (end > 0 && row_at(trace, end - 1)[TRACE_THROW] > (double)throw_start) {
        end--;
    }
    *throw = take_throw(trace, &end, (double)throw_start);
    *before = (struct trace_span){0};
    while (end > 0 && before->count < 2) { /* a throw that never left the hand is no ghost */
        *before = take_throw(trace, &end, row_at(trace, end - 1)[TRACE_THROW]);
    }
}
