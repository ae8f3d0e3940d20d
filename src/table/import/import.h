/* From a file as a tracker, a phone or a spreadsheet saved it to a table.
 *
 * Messages name the path, and the option that settles an ambiguity. After a failure there is
 * nothing to free. */
#ifndef TABLE_IMPORT_IMPORT_H
#define TABLE_IMPORT_IMPORT_H

#include "table/table.h"
#include "text/number.h"

enum {
    IMPORT_MAX_MAPS = 32,
};

/* The command line's options, as typed. NULL and 0 mean "not given", so `{0}` is a good start. */
struct import_options {
    const char *maps[IMPORT_MAX_MAPS]; /* "NAME=COLUMN"; COLUMN is a name, or a number from 1 */
    int map_count;
    bool spare_ours;     /* these options are for measurements, and leave a recording alone */
    bool brief;          /* notes only the guesses and doubts that may change a result */
    bool mirror;         /* swaps left and right */
    const char *angles;  /* "deg" or "rad", for angles that carry no unit */
    const char *lengths; /* "cm", or "0.4mm" a pixel, for lengths that carry no unit */
    enum decimal_mark decimal;
    const char *track; /* the one of several tracks that is the bottle */
    const char *cap;   /* with `base`: the two tracks that give the bottle's angle */
    const char *base;
    double upright; /* the angle that the file gives an upright bottle, rad */
    double slow;    /* the video plays this many times slower than life */
    double fps;     /* makes times from frame numbers */
};

/* Reads a measurement into SI units, with our column names (t_s, theta_rad, x_m...) where they are
 * known, and angles unwrapped. Our own recordings pass through unchanged. Adds lines to `notes`
 * that tell the user how the file was read. `options` and `notes` may be NULL. */
enum status import_file(const char *path, const struct import_options *options, struct table *table,
                        struct buffer *notes, struct error *error);

/* The same for a file's text; messages do not name a path. */
enum status import_text(const char *text, const struct import_options *options, struct table *table,
                        struct buffer *notes, struct error *error);

/* Whether it holds real throws that someone counted, as `fill,throws,upright`. */
bool table_is_counts(const struct table *table);

/* Gives it the columns of a sweep: the parameter in SI, `throws`, `upright`, and the rate with its
 * interval. Rows of one value, as from several throwers, are added up. */
enum status counts_to_sweep(struct table *table, struct error *error);

#endif
