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

enum {
    MAX_PLOTS = 4,
    SHORTEST_CHART = 5, /* rows */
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
