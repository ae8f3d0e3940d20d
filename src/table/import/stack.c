#include "table/import/stack.h"

#include <math.h>
#include <stdlib.h>

enum status stack_add(struct stack *stack, size_t first_row, const char *name, struct error *error)
{
    if (stack->count == MAX_STACKED_TRACKS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the time starts again for more than %d tracks: export fewer",
                    MAX_STACKED_TRACKS);
    }
    stack->first_rows[stack->count] = first_row;
    heading_copy(stack->names[stack->count++], name);
    return STATUS_OK;
}

static enum status add_columns(const struct stack *stack, const struct raw_table *raw,
                               struct raw_table *wide, struct error *error)
{
    int width = raw->table.column_count - 1;
    wide->sources = calloc((size_t)stack->count * (size_t)width + 1, sizeof *wide->sources);
    for (int i = 0; i <= stack->count * width; i++) {
        int track = i > 0 ? (i - 1) / width : 0;
        int column = i - track * width;
        if (!wide->sources || !table_add(&wide->table, raw->table.columns[column].name)) {
            return FAIL_MEMORY(error);
        }
        wide->sources[i] = raw->sources[column];
        wide->sources[i].number += track * (raw->sources[width].number - 1);
        heading_copy(wide->sources[i].group, i > 0 ? stack->names[track] : "");
    }
    return STATUS_OK;
}

/* As in a merge sort, each row takes the earliest time that is left, from every track that has it.
 */
static enum status merge_rows(const struct stack *stack, const struct table *tall,
                              struct table *wide, struct error *error)
{
    int width = tall->column_count - 1;
    size_t next[MAX_STACKED_TRACKS], ends[MAX_STACKED_TRACKS];
    for (int i = 0; i < stack->count; i++) {
        next[i] = stack->first_rows[i];
        ends[i] = i + 1 < stack->count ? stack->first_rows[i + 1] : tall->row_count;
    }
    for (size_t left = tall->row_count; left > 0; wide->row_count++) {
        double time = NAN;
        for (int i = 0; i < stack->count; i++) {
            time = next[i] < ends[i] ? fmin(time, table_at(tall, next[i], 0)) : time;
        }
        TRY(table_reserve_row(wide, error));
        wide->columns[0].values[wide->row_count] = time;
        for (int i = 0; i < stack->count; i++) {
            bool has_it = next[i] < ends[i] && !(table_at(tall, next[i], 0) > time);
            for (int j = 1; j <= width; j++) {
                wide->columns[i * width + j].values[wide->row_count] =
                    has_it ? table_at(tall, next[i], j) : NAN;
            }
            next[i] += has_it;
            left -= has_it;
        }
    }
    return STATUS_OK;
}

enum status stack_set_side_by_side(const struct stack *stack, struct raw_table *raw,
                                   struct error *error)
{
    struct raw_table tall = *raw;
    *raw = (struct raw_table){.has_names = true};
    enum status status = add_columns(stack, &tall, raw, error);
    if (status == STATUS_OK) {
        status = merge_rows(stack, &tall.table, &raw->table, error);
    }
    free(tall.sources);
    table_free(&tall.table);
    return status;
}
