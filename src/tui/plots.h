/* The live plots: columns against time, over the previous throw and any measurement. */
#ifndef TUI_PLOTS_H
#define TUI_PLOTS_H

#include "session/session.h"
#include "table/table.h"
#include "tui/playback.h"

/* The recent values of a session's columns, for the live plots, in bounded memory. It keeps every
 * column that fits, so that one chosen later has its past too. */

enum {
    TRACE_COLUMNS = 96,
    TRACE_ROWS = 4096,
};

/* A row starts with these, and goes on with the columns. */
enum trace_field {
    TRACE_FRAME,
    TRACE_THROW, /* the frame at which its throw began */
    TRACE_TIME,
    TRACE_FIELDS,
};

struct trace {
    struct listener listener;
    int columns[TRACE_COLUMNS];
    int column_count;
    int every; /* frames from row to row */
    int row_count;
    double *rows; /* NULL if memory ran out: it then stays empty */
};

/* The rows of one throw. */
struct trace_span {
    const double *first;
    size_t count, stride;
};

/* The trace must stay where it is until it is closed. */
void trace_open(struct trace *trace, struct session *session, const struct column_list *columns);
void trace_close(struct trace *trace, struct session *session);

/* The column's place in a list, or -1. */
int column_place(const int *columns, int count, int column);

/* The column's place in a row, or -1. */
int trace_field_of(const struct trace *trace, int column);

/* Makes room for a column that did not fit, in place of one that is not among `wanted`. */
void trace_follow(struct trace *trace, int column, const int *wanted, int wanted_count);

/* The throw that began at this frame, and the one before it. Either may be empty. */
void trace_find(const struct trace *trace, long long throw_start, struct trace_span *throw,
                struct trace_span *before);

enum {
    MAX_PLOTS = 4
};

struct plots {
    struct session *session;
    struct notice *notice;
    bool shown;
    int columns[MAX_PLOTS];
    int count;
    struct column_list choices;
    struct trace trace;
    struct table measured; /* empty if there is none */
};

/* For each new session. */
void plots_open(struct plots *plots, struct session *session, struct notice *notice);
void plots_close(struct plots *plots);

bool plots_has(const struct plots *plots, int column);

/* With no room for it, the oldest plot goes. */
void plots_toggle(struct plots *plots, int column);

/* `names` are between commas. */
enum status plots_choose(struct plots *plots, const char *names, struct error *error);

/* Takes over a measurement, and plots the columns that it shares with the scene. */
enum status plots_overlay(struct plots *plots, struct table *table, struct error *error);

void plots_draw(const struct plots *plots, const struct playback *playback, struct canvas canvas);

#endif
