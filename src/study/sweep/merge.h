/* Joining the shards of a sweep. */
#ifndef STUDY_SWEEP_MERGE_H
#define STUDY_SWEEP_MERGE_H

#include "table/table.h"

/* Fills the empty table `merged` with what the sweep would have written without --shard. The files
 * may come in any order. The message names every shard that is missing, unfinished, repeated or
 * foreign. Free the table after a failure too. */
enum status merge_shards(const char *const *paths, int count, struct table *merged,
                         struct error *error);

#endif
