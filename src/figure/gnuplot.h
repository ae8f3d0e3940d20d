/* Saving a figure: it becomes a script that carries its own data, and gnuplot draws that. */
#ifndef FIGURE_GNUPLOT_H
#define FIGURE_GNUPLOT_H

#include "figure/figure.h"
#include "platform/process.h"

/* A curve that dips below 0 by under this share of its height gets no negative part of the axis. */
static const double AXIS_SLACK = 0.01;

/* The commands that draw it, on whatever terminal has been set. If it `thins`, they leave out
 * points that could not be seen. */
void script_add_figure(struct buffer *script, const struct figure *figure, bool thins);

/* Each # in the text stands for the next number. */
void script_add(struct buffer *script, const char *text, const double *numbers);

/* A quoted string that gnuplot takes as text, whatever it holds. */
void script_add_string(struct buffer *script, const char *text);

/* Refuses a path that does not end in .svg, .png, .pdf, or .gp for the script itself. */
enum status gnuplot_check_path(const char *path, struct error *error);

/* Replaces any file at `path`, but only once the figure is whole. */
enum status gnuplot_save(const struct figure *figure, const char *path, struct error *error);

/* Draws these commands on an output that is open, in the format that its name asks for. */
enum status gnuplot_write(const struct buffer *commands, struct output *output,
                          struct error *error);

/* Starts a gnuplot that takes commands from its pipe, and sends what it draws to `onward`, if any.
 */
enum status gnuplot_start(FILE *onward, struct process *gnuplot, struct error *error);

/* Whether another program has filled the draft, with this mark near its end. Neither gnuplot nor
 * ffmpeg always fails when it has not. */
bool draft_ends_with(const struct output *output, const char *ending);

/* Fails if PNG and PDF could not show a letter of the text. */
enum status gnuplot_check_fonts(const char *text, struct error *error);

/* Names the cause, or passes on the last words of a gnuplot that failed. */
enum status gnuplot_failure(struct process_result *result, struct error *error);

#endif
