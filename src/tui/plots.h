/* The live plots: columns against time, over the previous throw and any measurement. */
#ifndef TUI_PLOTS_H
#define TUI_PLOTS_H

#include "table/table.h"
#include "tui/playback.h"
#include "tui/trace.h"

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
