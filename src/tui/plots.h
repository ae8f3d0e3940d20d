/* The live plots: columns against time, over the previous throw and any measurement. */
#ifndef TUI_PLOTS_H
#define TUI_PLOTS_H

#include "draw/canvas.h"
#include "table/table.h"
#include "tui/trace.h"

struct app;

enum {
    MAX_PLOTS = 4
};

struct plots {
    bool shown;
    int columns[MAX_PLOTS];
    int count;
    struct column_list choices;
    struct trace trace;
    struct table measured; /* empty if there is none */
};

/* For each new session. */
void plots_open(struct app *app);
void plots_close(struct app *app);

bool plots_has(const struct plots *plots, int column);

/* With no room for it, the oldest plot goes. */
void plots_toggle(struct plots *plots, int column);

/* `names` are between commas. */
enum status plots_choose(struct app *app, const char *names, struct error *error);

/* Takes over a measurement, and plots the columns that it shares with the scene. */
enum status plots_overlay(struct app *app, struct table *table, struct error *error);

void plots_draw(const struct app *app, struct canvas canvas);

#endif
