#include "study/sweep/sweep_format.h"

#include <string.h>

#include "text/number.h"

static const char *const CELL_NAMES[CELL_COLUMNS] = {
    "throws",     "upright", "unstable", "rate",     "rate_low", "rate_high", "touchdown_angle_rad",
    "spin_ratio", "cell",    "cells",    "sweep_id", "format",   "shard",     "shards"};

static const char *const THROW_NAMES[THROW_COLUMNS] = {
    "cell", "throw", "phase", "unstable", "touchdown_angle_rad", "spin_ratio", "sweep_id"};

void format_cell_header(struct sheet *sheet, const struct sweep_plan *plan, struct shard shard)
{
    for (int a = 0; a < plan->axis_count; a++) {
        sheet_add_column(sheet, plan->axes[a].name);
    }
    for (int column = 0; column < (shard.count > 1 ? CELL_COLUMNS : CELL_SHARD); column++) {
        sheet_add_column(sheet, CELL_NAMES[column]);
    }
}

/* A spreadsheet keeps 15 digits, so a file that has been through one still holds these. */
static double shorten(double value)
{
    char text[NUMBER_SIZE];
    number_parse(number_format_rounded(text, value, 12), &value);
    return value;
}

void format_cell_row(double row[MAX_ROW], const struct sweep_plan *plan, int id, struct shard shard,
                     int cell, const struct tally *tally)
{
    struct rate rate = rate_of(tally->upright, tally->throws - tally->unstable);
    int touched = tally->touched > 0 ? tally->touched : 1;
    const double results[CELL_COLUMNS] = {
        [CELL_THROWS] = tally->throws,
        [CELL_UPRIGHT] = tally->upright,
        [CELL_UNSTABLE] = tally->unstable,
        [CELL_RATE] = shorten(rate.value),
        [CELL_RATE_LOW] = shorten(rate.low),
        [CELL_RATE_HIGH] = shorten(rate.high),
        [CELL_TOUCHDOWN_ANGLE] = shorten(tally->angle_sum / touched),
        [CELL_SPIN_RATIO] = shorten(tally->spin_ratio_sum / touched),
        [CELL_NUMBER] = cell + 1,
        [CELL_TOTAL] = plan_cells(plan),
        [CELL_SWEEP_ID] = id,
        [CELL_FORMAT] = SWEEP_FORMAT,
        [CELL_SHARD] = shard.number,
        [CELL_SHARDS] = shard.count,
    };
    plan_cell_values(plan, cell, row);
    memcpy(row + plan->axis_count, results, sizeof results);
}

void format_throw_header(struct sheet *sheet, const struct throw_settings *settings)
{
    for (int i = 0; i < settings->count; i++) {
        sheet_add_column(sheet, settings->names[i]);
    }
    for (int column = 0; column < THROW_COLUMNS; column++) {
        sheet_add_column(sheet, THROW_NAMES[column]);
    }
}

void format_throw_row(double row[MAX_ROW], const struct throw_settings *settings, int id, int cell,
                      int attempt, const struct outcome *outcome)
{
    const double results[THROW_COLUMNS] = {
        [THROW_CELL] = cell + 1,
        [THROW_NUMBER] = attempt + 1,
        [THROW_PHASE] = outcome->phase,
        [THROW_UNSTABLE] = outcome->unstable,
        [THROW_TOUCHDOWN_ANGLE] = outcome->touchdown_angle,
        [THROW_SPIN_RATIO] = outcome->spin_ratio,
        [THROW_SWEEP_ID] = id,
    };
    memcpy(row, settings->values, (size_t)settings->count * sizeof *row);
    memcpy(row + settings->count, results, sizeof results);
}

int cells_axis_count(const struct sheet *sheet)
{
    return sheet_find(sheet, CELL_NAMES[CELL_THROWS]);
}

const double *cells_results(const struct sheet *sheet, int row)
{
    return sheet_row(sheet, row) + cells_axis_count(sheet);
}

struct shard cells_shard(const struct sheet *sheet, int row)
{
    if (sheet->width - cells_axis_count(sheet) < CELL_COLUMNS) {
        return (struct shard){1, 1};
    }
    const double *results = cells_results(sheet, row);
    return (struct shard){(int)results[CELL_SHARD], (int)results[CELL_SHARDS]};
}

static bool is_whole(double value, double low, double high)
{
    return value >= low && value <= high && value == floor(value);
}

static bool makes_sense(const double *results, int count)
{
    bool sound = is_whole(results[CELL_TOTAL], 1, MAX_SWEEP_THROWS) &&
                 is_whole(results[CELL_NUMBER], 1, results[CELL_TOTAL]) &&
                 is_whole(results[CELL_THROWS], 1, MAX_SWEEP_THROWS) &&
                 is_whole(results[CELL_UNSTABLE], 0, results[CELL_THROWS]) &&
                 is_whole(results[CELL_UPRIGHT], 0, results[CELL_THROWS] - results[CELL_UNSTABLE]);
    if (!sound || count == CELL_SHARD) {
        return sound;
    }
    return is_whole(results[CELL_SHARDS], 1, MAX_SWEEP_THROWS) &&
           results[CELL_SHARD] ==
               shard_of_cell((int)results[CELL_NUMBER] - 1, (int)results[CELL_SHARDS]);
}

static enum status check_columns(const struct sheet *sheet, const char *path, struct error *error)
{
    int format = sheet_find(sheet, CELL_NAMES[CELL_FORMAT]);
    if (format >= 0 && sheet->rows > 0 && sheet_row(sheet, 0)[format] > SWEEP_FORMAT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is in sweep format %.0f, and this bottleflip reads up to %d: upgrade it",
                    path, sheet_row(sheet, 0)[format], SWEEP_FORMAT);
    }
    if (sheet_find(sheet, THROW_NAMES[THROW_NUMBER]) >= 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s lists throws (--each), not a sweep's cells", path);
    }
    int axes = cells_axis_count(sheet);
    int count = sheet->width - axes;
    bool known = axes >= 0 && axes <= MAX_AXES && (count == CELL_SHARD || count == CELL_COLUMNS);
    for (int column = 0; known && column < count; column++) {
        known = sheet_find(sheet, CELL_NAMES[column]) == axes + column;
    }
    return known
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "%s %s", path,
                      sheet->width == 0
                          ? "is empty"
                          : "has other columns than a sweep writes, or has them in another order");
}

enum status format_check_cells(const struct sheet *sheet, const char *path, struct error *error)
{
    enum status status = check_columns(sheet, path, error);
    int axes = cells_axis_count(sheet);
    for (int row = 0; row < sheet->rows && status == STATUS_OK; row++) {
        const double *first = sheet_row(sheet, 0) + axes;
        const double *results = sheet_row(sheet, row) + axes;
        if (!makes_sense(results, sheet->width - axes)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: row %d is damaged", path, row + 1);
        }
        if (results[CELL_SWEEP_ID] != first[CELL_SWEEP_ID] ||
            results[CELL_TOTAL] != first[CELL_TOTAL]) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: row %d is from another sweep than row 1",
                        path, row + 1);
        }
    }
    return status;
}
