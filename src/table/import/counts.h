/* Real throws that someone counted: a table of `fill,throws,upright`. A volume with its unit, or
 * any parameter by its name, may stand in place of the fill. */
#ifndef TABLE_IMPORT_COUNTS_H
#define TABLE_IMPORT_COUNTS_H

#include "table/table.h"

bool table_is_counts(const struct table *table);

/* Gives it the columns of a sweep: the parameter in SI, `throws`, `upright`, and the rate with its
 * interval. Rows of one value, as from several throwers, are added up. */
enum status counts_to_sweep(struct table *table, struct error *error);

#endif
