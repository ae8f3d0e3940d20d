#include "study/sweep/sweep_format.h"

#include <string.h>

#include "scenario/sections.h"
#include "table/splitter.h"
#include "text/file.h"

/* clang-format off */
static const char *const CELL_NAMES[CELL_COLUMNS] = {
    "throws", "upright", "unstable", "rate", "rate_low", "rate_high", "touchdown_angle_rad",
    "spin_ratio", "cell", "cells", "sweep_id", "format", "shard", "shards", [CELL_CLEAN] = "clean"};
/* clang-format on */

static void add(struct sweep_row *row, const char *name, double value)
{
    row->names[row->count] = name;
    row->values[row->count++] = value;
}

struct sweep_row format_cell(const struct sweep_plan *plan, int id, struct shard shard, int cell,
                             const double *best, const struct tally *tally)
{
    struct rate rate = rate_of(tally->upright, tally->throws - tally->unstable);
    int touched = tally->touched > 0 ? tally->touched : 1;
    const double results[] = {
        [CELL_THROWS] = tally->throws,
        [CELL_UPRIGHT] = tally->upright,
        [CELL_UNSTABLE] = tally->unstable,
        [CELL_RATE] = rate.value,
        [CELL_RATE_LOW] = rate.low,
        [CELL_RATE_HIGH] = rate.high,
        [CELL_TOUCHDOWN_ANGLE] = tally->angle_sum / touched,
        [CELL_SPIN_RATIO] = tally->spin_ratio_sum / touched,
        [CELL_NUMBER] = cell + 1,
        [CELL_TOTAL] = plan_cells(plan),
        [CELL_SWEEP_ID] = id,
        [CELL_FORMAT] = SWEEP_FORMAT,
        [CELL_SHARD] = shard.number,
        [CELL_SHARDS] = shard.count,
    };
    struct sweep_row row = {0};
    plan_cell_values(plan, cell, row.values);
    for (int a = 0; a < plan->axis_count; a++) {
        add(&row, plan->axes[a].name, row.values[a]);
    }
    /* A spreadsheet keeps 15 digits, so a file that has been through one still holds these. */
    for (int column = 0; column <= (shard.count > 1 ? CELL_SHARDS : CELL_FORMAT); column++) {
        add(&row, CELL_NAMES[column], round_to_digits(results[column], 12));
    }
    for (int k = 0; k < plan->searched_count; k++) {
        add(&row, plan->axes[plan->axis_count + k].name, best[k]);
    }
    add(&row, CELL_NAMES[CELL_CLEAN], tally->clean);
    return row;
}

struct sweep_row format_throw(const struct throw_settings *settings, int id, int cell, int attempt,
                              const struct outcome *outcome)
{
    struct sweep_row row = {0};
    for (int i = 0; i < settings->count; i++) {
        add(&row, settings->names[i], settings->values[i]);
    }
    add(&row, "cell", cell + 1);
    add(&row, "throw", attempt + 1);
    add(&row, "phase", outcome->phase);
    add(&row, "unstable", outcome->unstable);
    add(&row, "touchdown_angle_rad", outcome->touchdown_angle);
    add(&row, "spin_ratio", outcome->spin_ratio);
    add(&row, "sweep_id", id);
    add(&row, "touchdown_spin_rad_s", outcome->touchdown_spin);
    add(&row, "touchdown_speed_m_s", outcome->touchdown_speed);
    add(&row, "clean", outcome_is_clean(outcome));
    return row;
}

enum status sweep_sort(struct table *table, struct error *error)
{
    int cell = cells_find(table, CELL_NUMBER);
    return cell < 0 ? STATUS_OK : table_sort(table, cell, error);
}

int cells_axis_count(const struct table *cells)
{
    return table_find(cells, CELL_NAMES[CELL_THROWS]);
}

int cells_find(const struct table *cells, enum cell_column column)
{
    if (column != CELL_BEST) {
        return table_find(cells, CELL_NAMES[column]);
    }
    /* Only a parameter's name has a dot. */
    for (int at = cells_axis_count(cells) + 1; at < cells->column_count; at++) {
        if (strchr(cells->columns[at].name, '.')) {
            return at;
        }
    }
    return -1;
}

const double *cells_column(const struct table *cells, enum cell_column column)
{
    int at = cells_find(cells, column);
    return at < 0 ? NULL : cells->columns[at].values;
}

struct shard cells_shard(const struct table *cells)
{
    const double *number = cells_column(cells, CELL_SHARD);
    const double *count = cells_column(cells, CELL_SHARDS);
    return number && count ? (struct shard){(int)*number, (int)*count} : (struct shard){1, 1};
}

/* Each result goes to the end in its turn, which leaves the varied parameters in front. */
void cells_restore_order(struct table *cells)
{
    int format = cells_find(cells, CELL_FORMAT), clean = cells_find(cells, CELL_CLEAN);
    const char *best[MAX_SETTINGS];
    int best_count = 0;
    for (int i = format + 1; format >= 0 && i < clean && best_count < MAX_SETTINGS; i++) {
        best[best_count] = cells->columns[i].name;
        best_count += strchr(cells->columns[i].name, '.') != NULL;
    }
    for (int column = 0; column < CELL_COLUMNS; column++) {
        for (int i = 0; i < (column == CELL_BEST ? best_count : 1); i++) {
            int at = table_find(cells, column == CELL_BEST ? best[i] : CELL_NAMES[column]);
            if (at >= 0) {
                table_move(cells, at, cells->column_count - 1);
            }
        }
    }
}

static bool is_whole(double value, double low, double high)
{
    return value >= low && value <= high && value == floor(value);
}

static bool makes_sense(const double *results, bool is_shard)
{
    bool sound =
        is_whole(results[CELL_TOTAL], 1, MAX_SWEEP_THROWS) &&
        is_whole(results[CELL_NUMBER], 1, results[CELL_TOTAL]) &&
        is_whole(results[CELL_THROWS], 1, MAX_SWEEP_THROWS) &&
        is_whole(results[CELL_UNSTABLE], 0, results[CELL_THROWS]) &&
        is_whole(results[CELL_UPRIGHT], 0, results[CELL_THROWS] - results[CELL_UNSTABLE]) &&
        is_whole(results[CELL_CLEAN], 0, results[CELL_UPRIGHT]);
    if (!sound || !is_shard) {
        return sound;
    }
    return is_whole(results[CELL_SHARDS], 1, MAX_SWEEP_THROWS) &&
           results[CELL_SHARD] ==
               shard_of_cell((int)results[CELL_NUMBER] - 1, (int)results[CELL_SHARDS]);
}

static enum status check_columns(const struct table *cells, const int places[CELL_COLUMNS],
                                 const char *path, struct error *error)
{
    const double *format = cells_column(cells, CELL_FORMAT);
    if (format && cells->row_count > 0 && *format > SWEEP_FORMAT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is in sweep format %.0f, and this bottleflip reads up to %d: upgrade it",
                    path, *format, SWEEP_FORMAT);
    }
    if (table_find(cells, "throw") >= 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s lists throws (--each), not a sweep's cells", path);
    }
    int next = cells_axis_count(cells);
    for (int i = 0; i < next; i++) {
        if (!strchr(cells->columns[i].name, '.')) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s: the column '%.40s' stands where a sweep has only parameters", path,
                        cells->columns[i].name);
        }
    }
    bool known =
        next >= 0 && next <= MAX_AXES && (places[CELL_SHARD] < 0) == (places[CELL_SHARDS] < 0);
    for (int column = 0; known && column < CELL_COLUMNS; column++) {
        bool is_left_out = column >= CELL_SHARD && places[column] < 0;
        known = is_left_out || places[column] == next++;
        while (column == CELL_BEST && next < places[CELL_CLEAN] &&
               strchr(cells->columns[next].name, '.')) {
            next++;
        }
    }
    return known && next == cells->column_count
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "%s %s", path,
                      cells->column_count == 0
                          ? "is empty"
                          : "has other columns than a sweep writes, or has them in another order");
}

enum status format_check_cells(const struct table *cells, const char *path, struct error *error)
{
    int places[CELL_COLUMNS];
    for (int column = 0; column < CELL_COLUMNS; column++) {
        places[column] = cells_find(cells, (enum cell_column)column);
    }
    TRY(check_columns(cells, places, path, error));
    int axes = cells_axis_count(cells);
    for (size_t row = 0; row < cells->row_count; row++) {
        double results[CELL_COLUMNS] = {0};
        for (int column = 0; column < CELL_COLUMNS; column++) {
            results[column] = places[column] < 0 ? 0 : table_at(cells, row, places[column]);
        }
        if (!makes_sense(results, places[CELL_SHARD] >= 0)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: row %zu is damaged", path, row + 1);
        }
        if (results[CELL_SWEEP_ID] != table_at(cells, 0, axes + CELL_SWEEP_ID) ||
            results[CELL_TOTAL] != table_at(cells, 0, axes + CELL_TOTAL)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: row %zu is from another sweep than row 1",
                        path, row + 1);
        }
    }
    return STATUS_OK;
}

enum {
    MAX_WIDTH = 64,
};

struct sweep_line {
    struct csv_field fields[MAX_WIDTH];
    int width; /* up to the last field that is not blank */
};

static void split(struct splitter *splitter, struct sweep_line *line)
{
    line->width = 0;
    for (int i = 0; i < MAX_WIDTH && splitter_next_field(splitter, &line->fields[i]); i++) {
        struct csv_field *field = &line->fields[i];
        field->text = text_trim(text_unquote(text_trim(field->store))); /* curly quotes too */
        line->width = *field->text ? i + 1 : line->width;
    }
}

/* Its names may have been retyped, as "Sweep ID". */
static enum status read_names(struct table *table, const struct sweep_line *line,
                              struct error *error)
{
    for (int i = 0; i < line->width; i++) {
        char name[PARAMETER_NAME_SIZE];
        name_normalise(name, line->fields[i].text, '_');
        TRY(table_add(table, name) ? STATUS_OK : FAIL_MEMORY(error));
    }
    return STATUS_OK;
}

static enum status read_row(struct table *table, const struct sweep_line *line, struct error *error)
{
    if (line->width != table->column_count) {
        return FAIL(error, STATUS_BAD_INPUT, "%d values under %d names", line->width,
                    table->column_count);
    }
    double row[MAX_WIDTH];
    for (int i = 0; i < line->width; i++) {
        if (!number_parse(line->fields[i].text, &row[i])) {
            return FAIL(error, STATUS_BAD_INPUT, "'%.40s' in the column '%s' is not a number",
                        line->fields[i].text, table->columns[i].name);
        }
    }
    return table_add_row(table, row, error);
}

/* A last row without its line end is torn if it lacks a field, or may lack part of its last one.
 * That one is `clean`, or else the same in every row. */
static bool is_torn(const struct table *table, const struct sweep_line *line)
{
    double last = 0, upright = 0;
    if (line->width != table->column_count) {
        return line->width < table->column_count;
    }
    if (!number_parse(line->fields[line->width - 1].text, &last)) {
        return true;
    }
    if (cells_find(table, CELL_CLEAN) != line->width - 1) {
        return table->row_count > 0 && last != table_at(table, 0, line->width - 1);
    }
    int at = cells_find(table, CELL_UPRIGHT); /* another digit would have to stay within this */
    return at >= 0 && number_parse(line->fields[at].text, &upright) && last > 0 &&
           10 * last <= upright;
}

/* After a power cut a file may end in zeros, where its last rows never reached the disk. */
static size_t length_before_zeros(const struct buffer *bytes)
{
    const char *text = buffer_text(bytes);
    size_t length = bytes->length;
    while (length > 0 && text[length - 1] == '\0') {
        length--;
    }
    if (length == bytes->length || length > strlen(text)) {
        return bytes->length; /* UTF-16 has zeros throughout */
    }
    const char *line_end = strrchr(text, '\n');
    return line_end ? (size_t)(line_end + 1 - text) : 0;
}

/* Unlike a measurement, a sweep's file must be whole, so nothing is guessed. */
enum status sweep_read(struct table *table, const char *path, struct error *error)
{
    struct buffer text = {0};
    TRY(file_read(path, 2047 * MEBIBYTE, "a sweep", &text, error));
    buffer_truncate(&text, length_before_zeros(&text));
    enum status status = decode_text(&text, error);
    TRY(EXPLAINED(status, error, "%s: ", path));
    const char *first_separator = strpbrk(buffer_text(&text), ",;\t");
    const char separator[2] = {*(first_separator ? first_separator : ",")};
    struct splitter splitter = {buffer_text(&text), separator, .marks = DECIMAL_EITHER};
    while (status == STATUS_OK && splitter_next_row(&splitter)) {
        struct sweep_line line;
        bool is_comment = splitter_take_comment(&splitter);
        split(&splitter, &line);
        if (line.width == 0 || is_comment || text_starts_with(line.fields[0].text, "sep=")) {
            continue;
        }
        if (table->column_count == 0) {
            status = read_names(table, &line, error);
            if (status == STATUS_OK && !cells_column(table, CELL_SWEEP_ID)) {
                status = FAIL(error, STATUS_BAD_INPUT,
                              "%s is not a sweep: line %zu names no column sweep_id", path,
                              splitter.line);
            }
        } else if (*splitter.at != '\0' || !is_torn(table, &line)) {
            status = read_row(table, &line, error);
            status = EXPLAINED(status, error, "%s:%zu: ", path, splitter.line);
        }
    }
    buffer_free(&text);
    return status;
}
