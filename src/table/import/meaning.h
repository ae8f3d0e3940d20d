/* What each column of a raw table measures, and of which track. */
#ifndef TABLE_IMPORT_MEANING_H
#define TABLE_IMPORT_MEANING_H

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

/* These four run in this order. */
enum status meanings_find(struct importer *importer, struct error *error);
enum status tracks_resolve(struct importer *importer, struct error *error);
enum status units_convert(struct importer *importer, struct error *error);
enum status columns_finish(struct importer *importer, struct error *error);

/* Part of meanings_find: turns y over and leaves gaps, for each point that has a likelihood. */
void likelihoods_apply(struct importer *importer);

/* The index of the column with this meaning, or -1. */
int meaning_find(const struct importer *importer, enum measured_quantity quantity,
                 const char *track);

#endif
