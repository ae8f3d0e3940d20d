/* The tables that bottleflip writes, also after they have been through a spreadsheet. */
#include <string.h>

#include "table/import/heading.h"
#include "table/table.h"
#include "text/words.h"

bool table_is_sweep(const struct table *table)
{
    return table_values(table, "throws") && table_values(table, "upright") &&
           table_values(table, "rate");
}

bool table_is_ours(const struct table *table)
{
    bool has_state = table_values(table, "energy_j") || table_values(table, "id");
    return table_values(table, "sweep_id") ||
           (table_values(table, "frame") &&
            (table_values(table, "bottle_theta") || (table_values(table, "t_s") && has_state)));
}

void table_restore_names(struct table *table)
{
    bool is_retyped = false;
    for (int i = 0; i < table->column_count; i++) {
        const char *name = table->columns[i].name;
        /* A measurement's "Energy (J)" has a bracket. */
        is_retyped |= (phrase_same(name, "sweep_id") || phrase_same(name, "energy_j")) &&
                      !strpbrk(name, "([/,");
    }
    is_retyped = is_retyped && !table_is_ours(table);
    for (int i = 0; is_retyped && i < table->column_count; i++) {
        for (char *c = table->columns[i].name; *c; c++) {
            *c = (char)(*c == ' ' ? '_' : to_lower(*c));
        }
    }
}

/* The rows before a column first changes. */
static size_t first_run(const struct table *table, int column)
{
    size_t row = 1;
    while (row < table->row_count && table_at(table, row, column) == table_at(table, 0, column)) {
        row++;
    }
    return row;
}

/* Only a parameter's name has a dot. The varied ones make a grid of `cells` points, and those that
 * a search chose stand between `format` and `clean`. */
enum status table_restore_axes(struct table *sweep, struct error *error)
{
    int throws = table_find(sweep, "throws"), cell = table_find(sweep, "cell");
    if (cell < 0 || !table_values(sweep, "cells") || sweep->row_count == 0) {
        return STATUS_OK;
    }
    double cells = *table_values(sweep, "cells"), leading = 1, all = 1;
    bool is_in_place = true;
    for (int i = 0; i < sweep->column_count; i++) {
        if (strchr(sweep->columns[i].name, '.')) {
            TRY(table_sort(sweep, i, error));
            double values = 1;
            for (size_t row = 1; row < sweep->row_count; row++) {
                values += table_at(sweep, row, i) > table_at(sweep, row - 1, i);
            }
            all *= values;
            leading *= i < throws ? values : 1;
            is_in_place &=
                i < throws || (i > table_find(sweep, "format") && i < table_find(sweep, "clean"));
        }
    }
    TRY(table_sort(sweep, cell, error));
    if (all != cells || (double)sweep->row_count < cells) {
        return is_in_place && leading <= cells
                   ? STATUS_OK
                   : FAIL(error, STATUS_BAD_INPUT,
                          "its columns were moved, or its values changed, so it does not show what "
                          "was varied: put the varied parameters first, and any of --best just "
                          "before 'clean'");
    }
    /* The first axis changes most slowly. */
    for (int i = 0, axes = 0; i < sweep->column_count; i++) {
        if (strchr(sweep->columns[i].name, '.') && (i < throws || leading < cells)) {
            int place = axes++;
            while (place > 0 && first_run(sweep, place - 1) < first_run(sweep, i) &&
                   table_spread(sweep, i) > 0 && table_spread(sweep, place - 1) > 0) {
                place--;
            }
            table_move(sweep, i, place);
        }
    }
    return STATUS_OK;
}
