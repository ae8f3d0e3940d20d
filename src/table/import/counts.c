/* Real throws that someone counted: a table of `fill,throws,upright`. A volume with its unit, or
 * any parameter by its name, may stand in place of the fill. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "table/import/heading.h"
#include "table/import/import.h"
#include "text/units.h"
#include "text/words.h"

#define FILL "water.fill"
#define VOLUME "water.volume"

/* What a column stands for. */
struct counted_axis {
    int column;
    char parameter[HEADING_SIZE];
    double scale; /* to SI */
};

/* In m^3, of the unit that ends a heading such as "volume (ml)" or "water_ml"; 0 if none does. */
static double volume_unit(const char *heading)
{
    for (const char *c = heading; *c; c++) {
        char unit[HEADING_SIZE], one[HEADING_SIZE + 2];
        double volume = 0;
        struct error unused;
        snprintf(one, sizeof one, "1 %s", heading_bare_unit(c, unit));
        if ((c == heading || !is_letter(c[-1])) && is_letter(*unit) &&
            quantity_parse(one, "m^3", &volume, &unused) == STATUS_OK) {
            return volume;
        }
    }
    return 0;
}

/* A volume; "fill (%)", but not "fill height (m)"; or "throw.height (cm)". */
static bool read_axis(const struct table *table, int column, struct counted_axis *axis)
{
    char name[HEADING_SIZE];
    text_lower(heading_copy(name, table->columns[column].name));
    struct heading heading = heading_parse(table->columns[column].name);
    struct unit unit, number = {0};
    bool has_unit = unit_parse(heading.unit, &unit);
    *axis = (struct counted_axis){column, VOLUME, volume_unit(name)};
    if (axis->scale > 0) {
        return true;
    }
    if (strstr(name, "fill") && (!has_unit || unit_same_kind(&unit, &number))) {
        bool in_percent = strchr(name, '%') || strstr(name, "percent");
        *axis = (struct counted_axis){column, FILL, in_percent ? 0.01 : 1};
        return true;
    }
    char *key = heading_copy(axis->parameter, table->columns[column].name);
    size_t length = strcspn(key, " ([");
    has_unit = unit_parse(heading_bare_unit(text_skip_spaces(key + length), name), &unit);
    key[length] = '\0';
    axis->scale = unit_to_si(&unit, 1);
    return has_unit && strchr(key, '.') && !text_ends_with(key, ".");
}

/* A column that changes comes before one that does not, such as the bottle's capacity. A volume
 * beside a fill says the same again. */
static bool comes_before(const struct table *table, const struct counted_axis *a,
                         const struct counted_axis *b)
{
    bool a_changes = table_spread(table, a->column) > 0;
    if (a_changes != (table_spread(table, b->column) > 0)) {
        return a_changes;
    }
    return strcmp(a->parameter, FILL) == 0 && strcmp(b->parameter, VOLUME) == 0;
}

static enum status find_axis(const struct table *table, struct counted_axis *axis,
                             struct error *error)
{
    struct counted_axis other;
    for (int i = 0; i < table->column_count; i++) {
        if (read_axis(table, i, &other) &&
            (!*axis->parameter || comes_before(table, &other, axis))) {
            *axis = other;
        }
    }
    if (!*axis->parameter) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "counted throws need a column 'fill' of numbers (0.33, not 1/3), or a volume "
            "with its unit, as in 'volume (ml)', or a parameter's name over numbers; give a "
            "choice by its number, as in the sweep's file");
    }
    for (int i = 0; i < table->column_count; i++) {
        if (i != axis->column && read_axis(table, i, &other) &&
            !comes_before(table, axis, &other)) {
            return FAIL(
                error, STATUS_BAD_INPUT,
                "the throws could be counted against '%.60s' or '%.60s': keep one of those columns",
                table->columns[axis->column].name, table->columns[i].name);
        }
    }
    return STATUS_OK;
}

static enum status check_row(const char *parameter, double value, double throws, double upright,
                             struct error *error)
{
    if (isnan(throws + upright)) {
        return FAIL(error, STATUS_BAD_INPUT, "a row lacks its count of '%s'",
                    isnan(throws) ? "throws" : "upright");
    }
    if (isnan(value) || !(upright >= 0 && upright <= throws && throws <= INT_MAX) ||
        upright != floor(upright) || throws != floor(throws)) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the row with %g upright of %g throws needs a %s, and whole counts with no more "
            "upright than thrown",
            upright, throws, parameter);
    }
    if (strcmp(parameter, FILL) == 0 && (value < 0 || value > 1)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a fill of %g is no share from 0 to 1: head its column 'fill (%%)' or "
                    "'volume (ml)'",
                    value);
    }
    return STATUS_OK;
}

static enum status add_up(struct table *table, struct table *sweep, struct error *error)
{
    struct counted_axis axis = {0};
    int throws_at = 0, upright_at = 0;
    TRY(find_axis(table, &axis, error));
    TRY(table_choose(table, "throws", &throws_at, error));
    TRY(table_choose(table, "upright", &upright_at, error));
    TRY(table_sort(table, axis.column, error));
    const char *const names[] = {axis.parameter, "throws",   "upright",
                                 "rate",         "rate_low", "rate_high"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        TRY(table_add(sweep, names[i]) ? STATUS_OK : FAIL_MEMORY(error));
    }
    const double *along = table->columns[axis.column].values;
    double all_throws = 0, all_upright = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        double value = along[row] * axis.scale;
        double throws = table_at(table, row, throws_at), upright = table_at(table, row, upright_at);
        TRY(check_row(axis.parameter, value, throws, upright, error));
        all_throws += throws;
        all_upright += upright;
        TRY(check_row(axis.parameter, value, all_throws, all_upright, error));
        if (all_throws > 0 && (row + 1 == table->row_count || along[row + 1] != along[row])) {
            struct rate rate = rate_of((int)all_upright, (int)all_throws);
            double sums[] = {value, all_throws, all_upright, rate.value, rate.low, rate.high};
            TRY(table_add_row(sweep, sums, error));
            all_throws = all_upright = 0;
        }
    }
    return sweep->row_count > 0 ? STATUS_OK : FAIL(error, STATUS_BAD_INPUT, "no throw is counted");
}

bool table_is_counts(const struct table *table)
{
    int found = 0;
    for (int i = 0; i < table->column_count; i++) {
        const char *name = table->columns[i].name;
        found += text_same(name, "throws") || text_same(name, "upright");
    }
    return found == 2 && !table_values(table, "sweep_id") && !table_values(table, "unstable");
}

enum status counts_to_sweep(struct table *table, struct error *error)
{
    struct table sweep = {0};
    enum status status = add_up(table, &sweep, error);
    table_free(table);
    *table = sweep;
    return status;
}
