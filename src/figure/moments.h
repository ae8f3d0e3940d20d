/* The release and the touchdown: in a scene, or in a run's table, as its column `phase` gives them.
 */
#ifndef FIGURE_MOMENTS_H
#define FIGURE_MOMENTS_H

#include "figure/figure.h"

extern const char *const MOMENT_NAMES[THROW_MOMENT_COUNT];

/* AT_NO_MOMENT for any other text, or NULL. */
enum throw_moment moment_named(const char *text);

/* Plays the scenario up to that moment of its first flight: the first frame in the air, or the
 * first on the table. */
enum status moment_time(const struct scenario *scenario, enum throw_moment moment, double *time,
                        struct error *error);

/* The first or the last row of its first flight. False if it has none, or never touches down. */
bool moment_find(const struct table *run, enum throw_moment moment, size_t *row);

/* Drops the rows before request->from_moment and after request->to_moment. A measurement takes
 * the times of the first run. */
enum status moments_cut(struct figure_source *sources, int count,
                        const struct figure_request *request, struct error *error);

/* Marks those of its moments at which `x`, one of its columns, is a number. */
void moments_mark(struct figure *figure, const struct table *run, const double *x);

#endif
