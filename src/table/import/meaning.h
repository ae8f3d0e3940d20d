/* What each column of a raw table measures, and of which track. */
#ifndef TABLE_IMPORT_MEANING_H
#define TABLE_IMPORT_MEANING_H

#include <stddef.h>

#include "table/import/import.h"
#include "table/import/raw_table.h"

struct meaning {
    enum measured_quantity quantity;
    char track[HEADING_SIZE];    /* empty for the bottle itself */
    char unit[HEADING_SIZE];     /* as the file gives it; may be empty */
    char new_name[HEADING_SIZE]; /* that --map gives a column of QUANTITY_OTHER */
    bool mapped;
    bool inferred;  /* from more than a plain name, so it gives way to one */
    bool negated;   /* the file's axis points the other way */
    bool in_pixels; /* of a size that is not known, though their directions are */
    bool unwanted;  /* it repeats another column */
};

/* A raw table on its way to being a measurement. */
struct importer {
    struct raw_table raw;
    struct meaning *meanings; /* one for each column */
    const struct import_options *options;
    struct buffer *notes;   /* guesses and doubts that may change a result */
    struct buffer *account; /* the rest of how the file was read; it may be the same buffer */
};

/* These two run in this order. */
enum status meanings_find(struct importer *importer, struct error *error);
enum status columns_convert(struct importer *importer, struct error *error);

/* The index of the column with this meaning, or -1. */
int meaning_find(const struct importer *importer, enum measured_quantity quantity,
                 const char *track);

/* "deg" or "rad" if the numbers can hardly be anything else, with the reason; otherwise NULL. */
const char *angles_evident_unit(const double *angles, size_t count, const char **reason);

struct unwrapping {
    size_t jumps;
    double largest_step; /* that is left between two rows, rad */
};

/* Takes the jumps of a whole turn out of radians that stay within one turn. `times` helps to
 * bridge gaps, and may be NULL. */
struct unwrapping angles_unwrap(double *angles, const double *times, size_t count);

#endif
